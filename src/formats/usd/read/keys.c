/* From time samples to the channels of the scene's one animation.
 *
 * USD blends the numbers that were authored, so two samples can make a wheel turn twice, and glTF's keys at the same
 * times would not. Where the two disagree, keys are added, down to one for each frame. */
#include "base/sort.h"
#include "formats/usd/read/reader.h"

#include <float.h>

#define TOLERANCE 1e-5
#define FRAME_SECONDS (1.0 / 24)
enum { ROTATION = 3, SCALE = 7, EVALUATION_BYTES = 64 };

typedef struct Sampling {
    BrnUsdReader *r;
    const BrnUsdCurve *curve;
    BrnUsdKeys keys;
} Sampling;

/* In scratch memory. */
static double *evaluate(const Sampling *s, double time) {
    const BrnUsdCurve *curve = s->curve;
    brn_usd_spend(s->r->usd, 1, EVALUATION_BYTES * curve->attribute_count + sizeof(float) * curve->width);
    double *values = BRN_SCRATCH_ZERO(s->r->job->worker, double, curve->width);
    curve->evaluate(curve->context, time, values);
    return values;
}

static double *last_values(const BrnUsdKeys *keys) {
    return (double *)keys->values.items + (keys->times.count - 1) * keys->width;
}

static double dot(const double *a, const double *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

/* Gives a rotation unit length, on the same side as another. */
static void align(double *q, const double *other) {
    double length = copysign(sqrt(dot(q, q)), dot(q, other));
    for (int k = 0; k < 4; k++)
        q[k] = length == 0 ? k == 3 : q[k] / length;
}

static bool is_straight_at(const Sampling *s, double from, double to, const double *end, double share) {
    const double *start = last_values(&s->keys);
    double *actual = evaluate(s, from + share * (to - from)), turned[4] = {0};
    if (s->curve->is_pose) {
        brn_usd_slerp(start + ROTATION, end + ROTATION, share, turned);
        align(actual + ROTATION, turned);
        if (fabs(dot(start + ROTATION, end + ROTATION)) < 0.5) /* Near half a turn, a player may go either way. */
            return false;
    }
    for (size_t k = 0; k < s->curve->width; k++) {
        bool turns = s->curve->is_pose && k >= ROTATION && k < SCALE;
        double blended = turns ? turned[k - ROTATION] : start[k] + share * (end[k] - start[k]);
        if (fabs(blended - actual[k]) >
            TOLERANCE * (turns ? 1 : fabs(end[k] - start[k]) + TOLERANCE * fabs(end[k])) + 1e-12)
            return false;
    }
    return true;
}

static void add_keys_until(Sampling *s, double time) {
    BrnWorker *worker = s->r->job->worker;
    size_t mark = brn_scratch_mark(worker), count = s->keys.times.count;
    double *values = evaluate(s, time), from = count ? ((const double *)s->keys.times.items)[count - 1] : time;
    double middle = from / 2 + time / 2;
    middle = floor(middle) > from ? floor(middle) : middle; /* Whole time codes are what the author saw. */
    bool may_split = !s->curve->is_straight && middle > from && middle < time &&
                     time - from > 1.001 * FRAME_SECONDS * s->r->stage->codes_per_second;
    /* Whole turns pass unseen at any simple fraction, so the second is irrational. */
    if (may_split && !(is_straight_at(s, from, time, values, 0.5) && is_straight_at(s, from, time, values, 1 / M_PI))) {
        brn_scratch_release(worker, mark);
        add_keys_until(s, middle);
        add_keys_until(s, time);
        return;
    }
    if (s->curve->is_pose)
        align(values + ROTATION, count ? last_values(&s->keys) + ROTATION : (const double[]){0, 0, 0, 1});
    *BRN_LIST_ADD(worker, &s->keys.times, double, 1) = time;
    memcpy(BRN_LIST_ADD(worker, &s->keys.values, double, s->keys.width), values, s->keys.width * sizeof *values);
    brn_scratch_release(worker, mark);
}

BrnUsdKeys brn_usd_sample(BrnUsdReader *r, const BrnUsdCurve *curve) {
    const BrnUsdStage *stage = r->stage;
    size_t mark = brn_scratch_mark(r->job->worker), count = 1;
    for (size_t a = 0; a < curve->attribute_count; a++)
        count += brn_usd_sample_count(curve->attributes[a]);
    brn_usd_spend(r->usd, count, sizeof(double));
    double *times = BRN_SCRATCH(r->job->worker, double, count), *next = times;
    *next++ = stage->start;
    for (size_t a = 0; a < curve->attribute_count; a++)
        for (size_t i = 0; i < brn_usd_sample_count(curve->attributes[a]); i++)
            *next++ = brn_min(brn_max(brn_usd_sample_time(curve->attributes[a], i), stage->start), stage->end);
    brn_sort_doubles(times, count);
    if (!((times[count - 1] - stage->start) / stage->codes_per_second < 1e9))
        brn_format_fail(r->job, BRN_UNSUPPORTED, "an animation lasts over 1,000,000,000 seconds; correct its times");
    Sampling s = {r, curve, {.width = curve->width}};
    for (size_t i = 0; i < count; i++)
        if (i == 0 || times[i] > times[i - 1])
            add_keys_until(&s, times[i]);
    brn_scratch_release(r->job->worker, mark);
    return s.keys;
}

void brn_usd_drop_keys(BrnUsdReader *r, BrnUsdKeys *keys) {
    brn_drop(r->job->worker, keys->times.items);
    brn_drop(r->job->worker, keys->values.items);
}

/* Instances, and the joints of a skeleton, have many equal arrays. */
static json_int_t shared_accessor(BrnUsdReader *r, const float *values, size_t count, uint32_t width) {
    static const char by_width[5] = {0};
    uint32_t *index = brn_usd_index_slot(r->usd, &by_width[width], values, count * width * sizeof *values);
    if (*index == BRN_SCENE_NONE)
        *index = brn_convert_accessor(&r->out, values, count, BRN_FLOAT32, width);
    return *index;
}

/* The channel has `width` of each key's numbers, from `first`. */
static void add_channel(BrnUsdReader *r, uint32_t node, const char *path, const BrnUsdKeys *keys, size_t first,
                        size_t width, const double *rest) {
    BrnFormatJob *job = r->job;
    size_t mark = brn_scratch_mark(job->worker), count = keys->times.count;
    float *times = BRN_SCRATCH(job->worker, float, count), *values = BRN_SCRATCH(job->worker, float, count *width);
    bool changes = false, rests = true;
    for (size_t i = 0; i < count; i++) {
        double seconds = (((const double *)keys->times.items)[i] - r->stage->start) / r->stage->codes_per_second;
        times[i] = brn_maxf((float)seconds, i ? nextafterf(times[i - 1], INFINITY) : 0);
        for (size_t k = 0; k < width; k++) {
            float *value = &values[i * width + k];
            brn_usd_store(BRN_FLOAT32, ((const double *)keys->values.items)[i * keys->width + first + k], value);
            changes |= *value != values[k];
            rests &= fabs(*value - rest[k]) <= FLT_EPSILON * fabs(rest[k]);
        }
    }
    count = changes ? count : 1;
    if (!rests) {
        brn_usd_spend(r->usd, 2, BRN_USD_JSON_BYTES);
        if (!r->animation)
            brn_json_add(job, r->out.document, "animations", r->animation = json_object());
        bool are_scalars = !strcmp(path, "weights");
        json_int_t input = shared_accessor(r, times, count, 1);
        json_int_t output =
            shared_accessor(r, values, are_scalars ? count * width : count, are_scalars ? 1 : (uint32_t)width);
        json_int_t sampler =
            brn_json_add(job, r->animation, "samplers", json_pack("{sIsI}", "input", input, "output", output));
        brn_json_add(job, r->animation, "channels",
                     json_pack("{sIs{sIss}}", "sampler", sampler, "target", "node", (json_int_t)node, "path", path));
    }
    brn_scratch_release(job->worker, mark);
}

void brn_usd_animate_pose(BrnUsdReader *r, uint32_t node, BrnUsdKeys *keys, const BrnMatrix *rest) {
    BrnGltfPose pose;
    brn_convert_pose(rest, &pose);
    align(pose.rotation, (const double *)keys->values.items + ROTATION);
    add_channel(r, node, "translation", keys, 0, 3, pose.translation);
    add_channel(r, node, "rotation", keys, ROTATION, 4, pose.rotation);
    add_channel(r, node, "scale", keys, SCALE, 3, pose.scale);
    brn_usd_drop_keys(r, keys);
}

void brn_usd_animate_weights(BrnUsdReader *r, uint32_t node, BrnUsdKeys *keys) {
    const double *first = keys->values.items;
    brn_usd_spend(r->usd, keys->width, 32);
    for (size_t k = 0; k < keys->width; k++)
        brn_json_add(r->job, brn_usd_node_json(r, node), "weights", json_real(isfinite(first[k]) ? first[k] : 0));
    add_channel(r, node, "weights", keys, 0, keys->width, first);
    brn_usd_drop_keys(r, keys);
}
