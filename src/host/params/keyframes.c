#include "host/params/params.h"

#include <string.h>

const char *const brn_ease_names[] = {"smooth", "linear", "in", "out", "in-out", "back", "elastic", "bounce", "hold"};

int brn_param_key_at(const BrnParam *param, float seconds) {
    int low = -1, high = (int)param->keys.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(param->keys.items[middle].seconds <= seconds ? &low : &high) = middle;
    }
    return low;
}

void brn_param_remove_key(BrnParam *param, uint32_t index) {
    BrnKeyframe *key = &param->keys.items[index];
    free(key->value);
    memmove(key, key + 1, (--param->keys.count - index) * sizeof *key);
}

bool brn_param_add_key(BrnParam *param, BrnKeyframe key) {
    key.value = param->keys.count < BRN_MAX_KEYFRAMES && BRN_RESERVE(param->keys, 1) ? strdup(key.value) : NULL;
    if (!key.value)
        return false;
    int before = brn_param_key_at(param, key.seconds);
    if (before >= 0 && param->keys.items[before].seconds == key.seconds)
        brn_param_remove_key(param, (uint32_t)before--);
    BrnKeyframe *place = &param->keys.items[before + 1];
    memmove(place + 1, place, (param->keys.count++ - (uint32_t)(before + 1)) * sizeof key);
    *place = key;
    return true;
}

void brn_param_clear_keys(BrnParam *param) {
    while (param->keys.count)
        free(param->keys.items[--param->keys.count].value);
    param->keys_from_code = false;
}

static void mix(BrnParamKind kind, double *from, const double *to, float share) {
    if (kind == BRN_PARAM_COLOR) {
        BrnColor color =
            brn_mix(brn_rgba((float)from[0], (float)from[1], (float)from[2], (float)from[3]),
                    brn_rgba((float)to[0], (float)to[1], (float)to[2], (float)to[3]), brn_clamp(share, 0, 1));
        from[0] = color.r, from[1] = color.g, from[2] = color.b, from[3] = color.a;
        return;
    }
    for (int i = 0; i < 4 && kind != BRN_PARAM_TOGGLE && kind != BRN_PARAM_CHOICE; i++)
        from[i] += (to[i] - from[i]) * share;
}

const char *brn_param_keyed_value(const BrnParam *param, float seconds, BrnParamValue *out) {
    int index = brn_param_key_at(param, seconds);
    const BrnKeyframe *key = &param->keys.items[index < 0 ? 0 : index];
    if (!brn_param_parse(param, key->value, out))
        return key->value;
    if (index < 0 || (uint32_t)index + 1 == param->keys.count)
        return NULL;
    BrnParamValue next;
    if (!brn_param_parse(param, key[1].value, &next))
        return key[1].value;
    const float *handles = key->handles;
    float t = (seconds - key->seconds) / (key[1].seconds - key->seconds);
    float share =
        key->has_handles ? brn_bezier_ease(handles[0], handles[1], handles[2], handles[3], t) : brn_ease(key->ease, t);
    if (share != 0)
        mix(param->kind, out->numbers, next.numbers, share);
    return NULL;
}
