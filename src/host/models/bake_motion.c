#include "host/models/bakery.h"

#include <string.h>

static BrnBakedArray bake_skin(BrnBakery *bakery, size_t index) {
    BrnFormatJob *job = &bakery->job;
    const json_t *skin = brn_json_item(job->scene->document, "skins", index);
    BrnJsonPath where = brn_json_element_path("", "skins", index);
    size_t count = brn_json_count(skin, "joints"), bound = 0;
    const float *binds = json_object_get(skin, "inverseBindMatrices")
                             ? brn_bakery_floats(bakery, skin, where.text, "inverseBindMatrices", 16, &bound)
                             : NULL;
    if (binds && bound < count)
        brn_gltf_fail(job, where.text, "inverseBindMatrices", "has fewer elements than the skin has joints");
    BrnBakedJoint *joints = BRN_SCRATCH_ZERO(job->worker, BrnBakedJoint, count);
    for (size_t i = 0; i < count; i++) {
        const float *m = binds ? binds + 16 * i : NULL;
        joints[i].inverse_bind =
            m ? (BrnMatrix){brn_d3_load(m), brn_d3_load(m + 4), brn_d3_load(m + 8), brn_d3_load(m + 12)}
              : BRN_MATRIX_IDENTITY;
        joints[i].node =
            bakery->numbers[brn_gltf_index(job, brn_json_item(skin, "joints", i), where.text, "joints[]", "nodes")];
    }
    return brn_bakery_add(bakery, joints, count, sizeof *joints);
}

static uint32_t place_among(const char *word, const char *const *words, uint32_t count) {
    uint32_t place = 0;
    while (place < count && (!word || strcmp(word, words[place]) != 0))
        place++;
    return place;
}

/* It has no width if it moves nothing of the scene. */
static BrnBakedChannel bake_channel(BrnBakery *bakery, const json_t *animation, const json_t *json, const char *where,
                                    float *seconds) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"}, *const curves[] = {
                                                                                            "STEP", "LINEAR",
                                                                                            "CUBICSPLINE"};
    BrnFormatJob *job = &bakery->job;
    const json_t *target = json_object_get(json, "target");
    const json_t *sampler =
        brn_json_item(animation, "samplers", brn_gltf_integer(job, json, where, "sampler", BRN_GLTF_REQUIRED));
    uint32_t node = brn_gltf_optional_index(job, target, where, "node", "nodes");
    BrnBakedChannel channel = {
        .node = node == BRN_SCENE_NONE ? node : bakery->numbers[node],
        .path = place_among(json_string_value(json_object_get(target, "path")), paths, 4),
        .curve = place_among(json_string_value(json_object_get(sampler, "interpolation")), curves, 3)};
    if (channel.node == BRN_BAKED_NONE || channel.path > BRN_CHANNEL_WEIGHTS)
        return channel;
    bool morphs = channel.path == BRN_CHANNEL_WEIGHTS;
    channel.curve = channel.curve > BRN_CHANNEL_CUBIC ? BRN_CHANNEL_LINEAR : channel.curve;
    channel.width = morphs ? ((const BrnBakedNode *)bakery->nodes.items)[channel.node].weight_count
                    : channel.path == BRN_CHANNEL_TURN ? 4
                                                       : 3;
    size_t mark = brn_scratch_mark(job->worker), keys = 0, elements = 0;
    const float *times = brn_bakery_floats(bakery, sampler, where, "input", 1, &keys);
    const float *values = brn_bakery_floats(bakery, sampler, where, "output", morphs ? 1 : channel.width, &elements);
    size_t numbers = keys * channel.width * (channel.curve == BRN_CHANNEL_CUBIC ? 3 : 1);
    if (channel.width && (!keys || elements * (morphs ? 1 : channel.width) != numbers))
        brn_gltf_fail(job, where, "samplers[]", "does not have a value for each of its times");
    channel.times = brn_bakery_add(bakery, times, keys, sizeof *times);
    channel.values = brn_bakery_add(bakery, values, numbers, sizeof *values);
    *seconds = keys ? brn_maxf(*seconds, times[keys - 1]) : *seconds;
    brn_scratch_release(job->worker, mark);
    return channel;
}

static BrnBakedAnimation bake_animation(BrnBakery *bakery, size_t index) {
    const json_t *json = brn_json_item(bakery->job.scene->document, "animations", index);
    BrnBakedAnimation animation = {.name = brn_bakery_name(bakery, json)};
    BrnBakedChannel *channels = BRN_SCRATCH(bakery->job.worker, BrnBakedChannel, brn_json_count(json, "channels"));
    size_t kept = 0;
    for (size_t i = 0; i < brn_json_count(json, "channels"); i++) {
        channels[kept] = bake_channel(bakery, json, brn_json_item(json, "channels", i),
                                      brn_json_element_path("", "animations", index).text, &animation.seconds);
        kept += channels[kept].width > 0;
    }
    animation.channels = brn_bakery_add(bakery, channels, kept, sizeof *channels);
    return animation;
}

void brn_bake_skins_and_animations(BrnBakery *bakery) {
    const json_t *document = bakery->job.scene->document;
    size_t skin_count = brn_json_count(document, "skins"), animation_count = brn_json_count(document, "animations");
    BrnBakedArray *skins = BRN_SCRATCH(bakery->job.worker, BrnBakedArray, skin_count);
    BrnBakedAnimation *animations = BRN_SCRATCH(bakery->job.worker, BrnBakedAnimation, animation_count);
    for (size_t i = 0; i < skin_count; i++)
        skins[i] = bake_skin(bakery, i);
    for (size_t i = 0; i < animation_count; i++)
        animations[i] = bake_animation(bakery, i);
    bakery->scene.skins = brn_bakery_add(bakery, skins, skin_count, sizeof *skins);
    bakery->scene.animations = brn_bakery_add(bakery, animations, animation_count, sizeof *animations);
}
