#include "formats/common/resources.h"
#include "formats/usd/read/mesh.h"
#include "formats/usd/usd.h"

#define USUAL_METRES 0.01

static uint32_t add_view(BrnConversion *c, const void *data, size_t size) {
    brn_usd_spend(((BrnUsdReader *)c)->usd, 1, size + (size_t)2 * BRN_USD_JSON_BYTES);
    return brn_resource_add_view(c->job, (BrnBytes){memcpy(brn_format_scene_alloc(c->job, size, 1), data, size), size});
}

/* Only the root layer's unit and axis count: USD converts nothing that it references. */
BrnMatrix brn_usd_to_metres_and_y_up(BrnUsdReader *r) {
    const BrnUsdSpec *settings = r->stage->settings;
    double s = r->metres = brn_usd_number_or(brn_usd_field_find(settings, "metersPerUnit"), USUAL_METRES);
    const char *up = brn_usd_text_or(brn_usd_field_find(settings, "upAxis"), "Y");
    if (!(s > 1e-30 && s < 1e30))
        brn_format_fail(r->job, BRN_CORRUPT, "metersPerUnit is %g; make it a length above 0", s);
    if (strcmp(up, "Y") != 0 && strcmp(up, "Z") != 0)
        brn_format_fail(r->job, BRN_CORRUPT, "upAxis is \"%.20s\"; make it \"Y\" or \"Z\"", up);
    return *up == 'Z' ? (BrnMatrix){.x.x = s, .y.z = -s, .z.y = s} : (BrnMatrix){.x.x = s, .y.y = s, .z.z = s};
}

/* What is left out is the likeliest cause, and a failure has no notes. */
static _Noreturn void fail_empty(BrnFormatJob *job) {
    const char *note = brn_scene_note_at(job->scene, 0);
    brn_format_fail(job, BRN_UNSUPPORTED, "places no meshes%s%s",
                    note ? ": " : "; export it with polygons that are visible, and are neither guides nor proxies",
                    note ? note : "");
}

void brn_usd_read(BrnFormatJob *job, BrnBytes file) {
    BrnUsd usd = brn_usd_begin(job);
    BrnUsdStage stage = brn_usd_stage_open(&usd, brn_usd_model_asset(&usd, file));
    BrnUsdReader r = {{job, job->scene->document, .add_view = add_view}, job, &usd, .stage = &stage};
    job->scene->in_metres = true;
    BrnUsdPlace root = {NULL, stage.root, .world = brn_usd_to_metres_and_y_up(&r)};
    root.node = brn_usd_add_node(&r, BRN_SCENE_NONE, NULL, &root.world);
    brn_usd_list_children(&stage, stage.root);
    for (size_t i = 0; i < stage.root->child_count; i++)
        if (brn_usd_is_present(&stage, stage.root->children[i]))
            brn_usd_visit(&r, &root, stage.root->children[i]);
    brn_usd_deform(&r, 0, true);
    if (job->drafts.count == 0)
        fail_empty(job);
    brn_usd_end(&usd);
}
