/* What a composed prim says: its metadata, its relationships, and its attributes at any time. */
#include "formats/usd/stage/stage.h"

#include <stdarg.h>
#include <stdio.h>

void brn_usd_fail(BrnUsd *usd, const BrnUsdPath *path, const char *format, ...) {
    char problem[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    brn_format_fail(usd->job, BRN_CORRUPT, "%.200s: %s", brn_usd_path_text(usd, path), problem);
}

void brn_usd_note(BrnUsd *usd, const BrnUsdPath *path, const char *note) {
    enum { MOST_NAMED = 3 };
    static const char counts = 0;
    uint32_t *earlier = brn_usd_index_slot(usd, &counts, note, strlen(note));
    if (*earlier == MOST_NAMED)
        return;
    uint32_t *known = brn_usd_index_slot(usd, earlier, (const void *)&path, sizeof(const BrnUsdPath *));
    if (*known != BRN_SCENE_NONE)
        return;
    *known = ++*earlier; /* The first is 0. */
    if (*earlier < MOST_NAMED)
        brn_scene_note(usd->job->scene, "%.200s: %s", brn_usd_path_text(usd, path), note);
    else
        brn_scene_note(usd->job->scene, "more prims: %s", note);
}

static const BrnUsdSpec *spec_of(const BrnUsdStage *stage, const BrnUsdOpinion *opinion, const char *property) {
    brn_usd_spend(stage->usd, 1, 1);
    return property ? brn_usd_spec_find(stage->usd, &opinion->spec->properties, property) : opinion->spec;
}

BrnUsdValue *brn_usd_metadata(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *property,
                              const char *field) {
    BrnUsdValue *value = NULL;
    for (size_t i = 0; i < prim->opinion_count && !value; i++)
        value = brn_usd_field_find(spec_of(stage, &prim->opinions[i], property), field);
    return value;
}

const char *brn_usd_type_of(const BrnUsdStage *stage, const BrnUsdPrim *prim) {
    const char *type = "";
    for (size_t i = 0; i < prim->opinion_count && !*type; i++)
        type = brn_usd_text_or(brn_usd_field_find(spec_of(stage, &prim->opinions[i], NULL), "typeName"), "");
    return type;
}

bool brn_usd_is_present(const BrnUsdStage *stage, const BrnUsdPrim *prim) {
    double specifier = BRN_USD_OVER;
    for (const BrnUsdOpinion *o = prim->opinions; o < prim->opinions + prim->opinion_count && specifier == BRN_USD_OVER;
         o++) {
        specifier = brn_usd_number_or(brn_usd_field_find(spec_of(stage, o, NULL), "specifier"), BRN_USD_OVER);
        if (specifier == BRN_USD_CLASS && brn_usd_is_inherited(o)) /* Inheriting from a class does not make one. */
            specifier = BRN_USD_OVER;
    }
    return specifier == BRN_USD_DEF && brn_usd_number_or(brn_usd_metadata(stage, prim, NULL, "active"), 1) != 0;
}

bool brn_usd_has_schema(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name) {
    BrnUsdList schemas = brn_usd_compose_list(stage->usd, prim->opinions, prim->opinion_count, NULL, "apiSchemas");
    for (size_t i = 0; i < schemas.count; i++)
        if (!strcmp(schemas.entries[i].item.text, name))
            return true;
    return false;
}

BrnUsdList brn_usd_targets(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name) {
    return brn_usd_compose_list(stage->usd, prim->opinions, prim->opinion_count, name, "targetPaths");
}

BrnUsdList brn_usd_connections(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name) {
    return brn_usd_compose_list(stage->usd, prim->opinions, prim->opinion_count, name, "connectionPaths");
}

BrnUsdPrim *brn_usd_first_target(BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name) {
    BrnUsdList targets = brn_usd_targets(stage, prim, name);
    return targets.count ? brn_usd_prim_at(stage, targets.entries->item.path) : NULL;
}

BrnUsdAttribute brn_usd_attribute(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name) {
    for (const BrnUsdOpinion *o = prim->opinions; o < prim->opinions + prim->opinion_count; o++) {
        const BrnUsdSpec *spec = spec_of(stage, o, name);
        BrnUsdValue *value = brn_usd_field_find(spec, "timeSamples");
        if (brn_usd_open(value, BRN_USD_SAMPLES) && value->count)
            return (BrnUsdAttribute){value, o};
        if (brn_usd_field_find(spec, "spline"))
            brn_usd_note(stage->usd, prim->path, "animation by splines is not read; export time samples");
        value = brn_usd_field_find(spec, "default");
        if (value)
            return (BrnUsdAttribute){
                brn_usd_open(value, BRN_USD_NOTHING) || brn_usd_open(value, BRN_USD_SAMPLES) ? NULL : value, o};
    }
    return (BrnUsdAttribute){0};
}

double brn_usd_sample_time(BrnUsdAttribute attribute, size_t index) {
    BrnUsdClock clock = attribute.opinion->clock;
    return clock.offset + clock.scale * ((const BrnUsdSample *)attribute.value->data)[index].time;
}

/* The values on both sides of a time. */
typedef struct Span {
    BrnUsdValue *before, *after;
    double share;
} Span;

static Span span_at(BrnUsdAttribute attribute, double time) {
    size_t count = brn_usd_sample_count(attribute), low = 0;
    if (count == 0)
        return (Span){attribute.value, NULL, 0};
    BrnUsdSample *samples = (BrnUsdSample *)attribute.value->data;
    time = (time - attribute.opinion->clock.offset) / attribute.opinion->clock.scale;
    for (size_t high = count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(samples[middle].time <= time ? &low : &high) = middle;
    }
    Span span = {&samples[low].value, NULL, 0};
    if (low + 1 == count || !(time > samples[low].time))
        return span;
    BrnUsdValue *a = span.before, *b = &samples[low + 1].value;
    if (brn_usd_open(a, BRN_USD_NUMBERS) && brn_usd_open(b, BRN_USD_NUMBERS) && a->scalar >= BRN_FLOAT32 &&
        a->type != BRN_USD_INT64 && a->type == b->type && a->count == b->count)
        span = (Span){a, b, (time - samples[low].time) / (samples[low + 1].time - samples[low].time)};
    return span;
}

BrnUsdValue *brn_usd_held_at(BrnUsdAttribute attribute, double time) { return span_at(attribute, time).before; }

void brn_usd_slerp(const double from[4], const double to[4], double share, double out[4]) {
    double cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    double a = 1 - share, b = share;
    if (fabs(cosine) < 1 - 1e-5) {
        double angle = acos(fabs(cosine));
        a = sin(a * angle) / sin(angle);
        b = sin(b * angle) / sin(angle);
    }
    for (int k = 0; k < 4; k++)
        out[k] = a * from[k] + (cosine < 0 ? -b : b) * to[k];
}

static void blend(Span span, size_t element, uint32_t width, double *out) {
    double to[16] = {0};
    for (uint32_t k = 0; k < width; k++) {
        out[k] = brn_usd_number_at(span.before, element * width + k);
        to[k] = span.after ? brn_usd_number_at(span.after, element * width + k) : 0;
    }
    if (span.after && width == 4 && brn_usd_is_quaternion(span.before->type))
        brn_usd_slerp(out, to, span.share, out);
    else
        for (uint32_t k = 0; span.after && k < width; k++)
            out[k] += span.share * (to[k] - out[k]);
}

bool brn_usd_element_at(BrnUsdAttribute attribute, double time, size_t element, uint32_t width, double *out) {
    Span span = span_at(attribute, time);
    const BrnUsdValue *value = span.before ? brn_usd_open(span.before, BRN_USD_NUMBERS) : NULL;
    if (!value || value->width != width || element >= value->count)
        return false;
    blend(span, element, width, out);
    return true;
}

const BrnUsdValue *brn_usd_get_array(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name,
                                     uint32_t width) {
    Span span = span_at(brn_usd_attribute(stage, prim, name), stage->start);
    if (!brn_usd_open(span.before, BRN_USD_NUMBERS) || span.before->width != width || span.before->count == 0)
        return NULL;
    if (!span.after)
        return span.before;
    void **slot = brn_usd_slot(stage->usd, span.before, &span.share, sizeof span.share);
    if (*slot)
        return *slot;
    BrnUsdValue *between = *slot = brn_usd_copy(stage->usd, span.before, sizeof *span.before);
    double *numbers = BRN_USD_NEW(stage->usd, double, between->count *width);
    for (size_t i = 0; i < between->count; i++)
        blend(span, i, width, numbers + i * width);
    between->scalar = BRN_FLOAT64;
    between->data = numbers;
    return between;
}

const BrnUsdValue *brn_usd_get_texts(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name) {
    const BrnUsdValue *texts =
        brn_usd_open(brn_usd_held_at(brn_usd_attribute(stage, prim, name), stage->start), BRN_USD_TEXTS);
    return texts && texts->count ? texts : NULL;
}

const char *brn_usd_get_text(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name,
                             const char *otherwise) {
    const BrnUsdValue *texts = brn_usd_get_texts(stage, prim, name);
    return texts ? brn_usd_text_at(texts, 0) : otherwise;
}

double brn_usd_get_number(const BrnUsdStage *stage, const BrnUsdPrim *prim, const char *name, double otherwise) {
    brn_usd_element_at(brn_usd_attribute(stage, prim, name), stage->start, 0, 1, &otherwise);
    return otherwise;
}
