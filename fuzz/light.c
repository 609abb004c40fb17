/* The readers of panoramas and of lamps' profiles. */
#include "formats/light/light.h"
#include "support/test.h"
#include "targets.h"

#include <math.h>
#include <stdlib.h>

static bool run(BrnStatus (*decode)(BrnBytes, const char *, BrnLightImage *, BrnError *), BrnBytes input) {
    BrnLightImage image;
    BrnError err = {0};
    bool is_read = decode(input, "input", &image, &err) == BRN_OK;
    assert_true(is_read || *err.message);
    for (size_t i = 0; is_read && i < (size_t)3 * image.width * image.height; i++)
        assert_true(image.rgb[i] >= 0 && isfinite(image.rgb[i]));
    free(image.rgb);
    return is_read;
}

static bool run_hdr(BrnBytes input) { return run(brn_hdr_decode, input); }
static bool run_ies(BrnBytes input) { return run(brn_ies_decode, input); }

#define SEED(text) take((BrnBytes){(const uint8_t *)(text), sizeof(text) - 1})

static void seed_hdr(FuzzTakeSeed *take) {
    SEED("#?\r\n# A comment\r\n\r\n-Y 2 +X 1\r\n\1\1\1\xff\0\0\0\0");
    SEED("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=2\n\n+Y 1 +X 2\n\x80\x40\x20\x81\x10\x20\x30\x70");
    SEED("#?RGBE\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x84\x40\4\1\2\3\4\x88\x20\x88\x81");
}

static void seed_ies(FuzzTakeSeed *take) {
    SEED("TILT=NONE\r\n1 1 1 2 3 1 1 0 0 0 1 1 5 90 180 90 180 270 1 2 3 4 5 6\r\nEND\r\n");
    SEED("IESNA:LM-63-2002\n[TEST] 1\nTILT=NONE\n1 -1 1 3 2 1 2 0 0 0\n1 1 5\n0 45 90\n0 90\n8 4 0\n8 2 0\n");
    SEED("TILT=INCLUDE\n1\n2\n0 90\n1 1\n1,1000,1,2,3,1,1,0,0,0,1,1,5,0,180,0,120,240,1,2,3,4,5,6");
}

const FuzzTarget FUZZ_HDR = {"hdr", run_hdr, seed_hdr};
const FuzzTarget FUZZ_IES = {"ies", run_ies, seed_ies};
