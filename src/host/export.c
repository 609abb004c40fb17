#include "base/status.h"
#include "formats/image/image.h"
#include "host/native/services.h"
#include "host/offscreen.h"

#include <string.h>

static BrnStatus draw_and_write(BrnOffscreen *offscreen, int frame, const char *path, bool linear, BrnOutput *output,
                                BrnError *err) {
    BrnStatus status = BRN_OK;
    for (int i = -1; status == BRN_OK && i < frame; i++)
        status = brn_offscreen_frame(offscreen, NULL, err);
    for (uint32_t i = 0; status == BRN_OK && i < offscreen->stage.services->images.count; i++)
        if (brn_file_same(offscreen->stage.services->images.items[i], path))
            status = brn_fail(err, BRN_BAD_ARGUMENT, "%s: the sketch reads this image; choose another output", path);
    if (status == BRN_OK && brn_streams_read(&offscreen->stage.services->streams, path))
        status = brn_fail(err, BRN_BAD_ARGUMENT,
                          "%s: is a model's file, which is never overwritten; choose another output", path);
    BrnPixels pixels;
    if (status == BRN_OK)
        status = brn_offscreen_read(offscreen, linear ? BRN_PIXELS_LINEAR : BRN_PIXELS_SRGB8, &pixels, err);
    if (status != BRN_OK)
        return status;
    return linear ? brn_exr_write(output, pixels.width, pixels.height, pixels.data, err)
                  : brn_png_write(output, pixels.width, pixels.height, pixels.data, err);
}

BrnStatus brn_export(const BrnSketchDesc *desc, int frame, const char *path, BrnExportResult *result, BrnError *err) {
    if (!path || frame < 0)
        return brn_fail(err, BRN_BAD_ARGUMENT, "an export needs a path, and a frame from 0 up");
    bool linear = !strcasecmp(brn_path_extension(path), ".exr");
    if (!linear && strcasecmp(brn_path_extension(path), ".png") != 0)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s: a sketch is exported as .png or .exr", path);
    BrnOutput *output = NULL;
    BrnOffscreen *offscreen = NULL;
    BrnStatus status = brn_output_open(path, &output, err); /* First, so that no long work is lost to a bad path. */
    if (status == BRN_OK)
        status = brn_offscreen_open(desc, &offscreen, err);
    if (status == BRN_OK)
        status = draw_and_write(offscreen, frame, path, linear, output, err);
    if (status == BRN_OK && result) {
        *result = (BrnExportResult){.width = (int)offscreen->picture.desc.width,
                                    .height = (int)offscreen->picture.desc.height};
        memcpy(result->device, offscreen->stage.device.name, sizeof result->device);
    }
    brn_offscreen_close(offscreen);
    if (status == BRN_OK)
        return brn_output_commit(&output, 1, err);
    brn_output_discard(output);
    return status;
}
