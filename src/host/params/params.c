#include "host/params/params.h"

#include "base/status.h"
#include "base/text.h"

#include <string.h>

/* A sketch asks for the same one again, or else for the next, so the search starts at the last that was found. */
BrnParam *brn_params_find(BrnParams *params, const char *name, bool adds) {
    uint32_t count = params->all.count;
    for (uint32_t tried = 0, i = params->last_found; tried < count; tried++, i = i + 1 < count ? i + 1 : 0)
        if (!strcmp(params->all.items[i]->name, name))
            return params->all.items[params->last_found = i];
    bool has_room = adds && *name && strlen(name) < BRN_MAX_PARAM_NAME && count < BRN_MAX_PARAMS;
    BrnParam *param = has_room && BRN_RESERVE(params->all, 1) ? calloc(1, sizeof *param) : NULL;
    if (param) {
        brn_copy_text(param->name, sizeof param->name, name);
        params->all.items[params->last_found = params->all.count++] = param;
    }
    return param;
}

bool brn_param_give(BrnParam *param, BrnGiver giver, const char *text) {
    char *copy = text ? strdup(text) : NULL;
    free(param->given[giver]);
    param->given[giver] = copy;
    return copy || !text;
}

BrnStatus brn_params_set(BrnParams *params, const char *setting, BrnError *err) {
    const char *equals = strchr(setting, '=');
    char name[BRN_MAX_PARAM_NAME + 1];
    brn_print_text(name, sizeof name, "%.*s", equals ? (int)(equals - setting) : 0, setting);
    BrnParam *param = equals ? brn_params_find(params, name, true) : NULL;
    if (!param)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a parameter is set as name=value, not as \"%s\"", setting);
    return brn_param_give(param, BRN_BY_SETTING, equals + 1) ? BRN_OK : brn_fail(err, BRN_NO_MEMORY, "memory ran out");
}

const BrnParam *brn_params_unclaimed(const BrnParams *params, BrnGiver giver) {
    for (uint32_t i = 0; i < params->all.count; i++) {
        const BrnParam *param = params->all.items[i];
        if (!param->known && (param->given[giver] || (giver == BRN_BY_FILE && param->keys.count)))
            return param;
    }
    return NULL;
}

const char *brn_param_given(const BrnParam *param) {
    for (int giver = BRN_BY_PANEL; giver > BRN_BY_FILE; giver--)
        if (param->given[giver])
            return param->given[giver];
    return param->keys.count ? NULL : param->given[BRN_BY_FILE];
}

void brn_params_edited(BrnParams *params, const BrnParam *param) {
    params->unsaved = true;
    params->edits++;
    params->stale_setup |= param->in_setup;
}

void brn_params_undeclare(BrnParams *params, bool is_new_code) {
    params->is_new_code = is_new_code;
    for (uint32_t i = 0; i < params->all.count; i++) {
        BrnParam *param = params->all.items[i];
        param->declared = param->in_setup = param->menu = false;
        param->step = param->smoothing = 0;
        *param->icon = '\0';
        if (param->keys_from_code)
            brn_param_clear_keys(param);
    }
    params->declared_count = 0;
    params->stale_setup = false;
}

void brn_params_order(const BrnParams *params, uint32_t order[BRN_MAX_PARAMS]) {
    for (uint32_t i = 0; i < params->all.count; i++)
        if (params->all.items[i]->declared)
            order[params->all.items[i]->place] = i;
}

void brn_params_free(BrnParams *params) {
    for (uint32_t i = 0; i < params->all.count; i++) {
        BrnParam *param = params->all.items[i];
        for (int giver = 0; giver < BRN_GIVER_COUNT; giver++)
            free(param->given[giver]);
        brn_param_clear_keys(param);
        free(param->keys.items);
        free(param->choices);
        free(param);
    }
    free(params->all.items);
    *params = (BrnParams){0};
}
