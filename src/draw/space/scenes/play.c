/* Animations, sampled as glTF says. */
#include "draw/space/scenes/posed.h"

#include <stdio.h>
#include <string.h>

/* The keys on each side of a time. */
typedef struct Span {
    const BrnBakedChannel *channel;
    const float *before, *after;
    double share, seconds;
} Span;

static Span span_at(const BrnBakedScene *baked, const BrnBakedChannel *channel, double seconds) {
    const float *times = (const float *)((const char *)baked + channel->times.at),
                *values = (const float *)((const char *)baked + channel->values.at);
    size_t low = 0, high = channel->times.count,
           stride = (size_t)channel->width * (channel->curve == BRN_CHANNEL_CUBIC ? 3 : 1);
    while (high - low > 1)
        *(times[(low + high) / 2] <= seconds ? &low : &high) = (low + high) / 2;
    high = high == channel->times.count || channel->curve == BRN_CHANNEL_STEP ? low : high;
    double length = (double)times[high] - times[low];
    values += channel->curve == BRN_CHANNEL_CUBIC ? channel->width : 0;
    return (Span){channel, values + low * stride, values + high * stride,
                  length > 0 ? brn_max(seconds - times[low], 0) / length : 0, length};
}

static double value_of(const Span *span, uint32_t i) {
    double t = span->share, before = span->before[i], after = span->after[i];
    if (span->channel->curve != BRN_CHANNEL_CUBIC)
        return before + t * (after - before);
    double leaving = span->before[span->channel->width + i] * span->seconds,
           arriving = (span->after - span->channel->width)[i] * span->seconds;
    return before + t * t * (3 - 2 * t) * (after - before) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

static void normalize(double turn[4]) {
    double length = hypot(hypot(turn[0], turn[1]), hypot(turn[2], turn[3]));
    for (int i = 0; i < 4; i++)
        turn[i] = length > 0 ? turn[i] / length : i == 3;
}

/* By the shorter way, at an even rate. */
static void turn_toward(double from[4], double to[4], double share) {
    normalize(from), normalize(to);
    double cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3],
           angle = acos(brn_min(fabs(cosine), 1));
    double keeps = angle < 1e-4 ? 1 - share : sin((1 - share) * angle) / sin(angle),
           takes = angle < 1e-4 ? share : sin(share * angle) / sin(angle);
    for (int i = 0; i < 4; i++)
        from[i] = keeps * from[i] + copysign(takes, cosine) * to[i];
}

static void apply(BrnPosed *posed, const Span *span, double share) {
    const BrnBakedChannel *channel = span->channel;
    BrnPose *pose = &posed->stance.nodes[channel->node].pose;
    if (channel->path == BRN_CHANNEL_WEIGHTS) {
        float *weights = posed->stance.weights + posed->nodes[channel->node].first_weight;
        for (uint32_t i = 0; i < channel->width; i++)
            weights[i] += (float)(share * (value_of(span, i) - weights[i]));
    } else if (channel->path == BRN_CHANNEL_TURN) {
        double turn[4], next[4];
        for (uint32_t i = 0; i < 4; i++)
            turn[i] = channel->curve == BRN_CHANNEL_CUBIC ? value_of(span, i) : span->before[i],
            next[i] = span->after[i];
        turn_toward(turn, next, channel->curve == BRN_CHANNEL_CUBIC ? 0 : span->share);
        turn_toward(pose->turn, turn, share);
    } else {
        BrnDVec3 *field = channel->path == BRN_CHANNEL_PLACE ? &pose->place : &pose->scale;
        *field = brn_d3_lerp(*field, brn_xyz(value_of(span, 0), value_of(span, 1), value_of(span, 2)), share);
    }
}

static void report_animations(BrnCanvas *canvas, const char *call, const BrnBakedScene *baked) {
    char problem[200] = "the scene has no such animation";
    const BrnBakedAnimation *all = BRN_BAKED(baked, BrnBakedAnimation, baked->animations);
    for (uint32_t i = 0; all && i < baked->animations.count; i++) {
        size_t used = strlen(problem);
        (void)snprintf(problem + used, sizeof problem - used, "%s \"%s\"", i ? "," : "; it has",
                       (const char *)baked + all[i].name.at);
    }
    brn_report(canvas, call, problem);
}

static const BrnBakedAnimation *find_animation(BrnSketch *s, const char *call, const BrnPosed *posed, int animation) {
    if (posed && (uint32_t)animation < posed->baked->animations.count)
        return BRN_BAKED_AT(posed->baked, BrnBakedAnimation, posed->baked->animations, animation);
    if (posed)
        report_animations(brn_canvas(s), call, posed->baked);
    return NULL;
}

void brn_scene_play(BrnSketch *s, BrnSceneId scene, int animation, double seconds, float share) {
    BrnPosed *posed = brn_find_posed(brn_canvas(s), __func__, scene);
    const BrnBakedAnimation *found = find_animation(s, __func__, posed, animation);
    if (!found || !BRN_CHECK_NUMBERS(brn_canvas(s), (float)seconds, share))
        return;
    if (found->seconds > 0 && (seconds < 0 || seconds > found->seconds))
        seconds -= found->seconds * floor(seconds / found->seconds);
    const BrnBakedChannel *channels = BRN_BAKED(posed->baked, BrnBakedChannel, found->channels);
    for (uint32_t i = 0; channels && i < found->channels.count; i++) {
        Span span = span_at(posed->baked, &channels[i], seconds);
        apply(posed, &span, brn_minf(brn_maxf(share, 0), 1));
    }
    posed->is_placed = false;
}

BrnAnimation brn_scene_animation(BrnSketch *s, BrnSceneId scene, int animation) {
    const BrnPosed *posed = brn_find_posed(brn_canvas(s), __func__, scene);
    const BrnBakedAnimation *found = find_animation(s, __func__, posed, animation);
    return found ? (BrnAnimation){(const char *)posed->baked + found->name.at, found->seconds} : (BrnAnimation){"", 0};
}

int brn_scene_find_animation(BrnSketch *s, BrnSceneId scene, const char *name) {
    for (int i = 0, count = brn_scene_info(s, scene).animations; name && i < count; i++)
        if (!strcmp(brn_scene_animation(s, scene, i).name, name))
            return i;
    return -1;
}
