/* Radiance panoramas and IES profiles. */
#include "formats/light/light.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(text) ((BrnBytes){(const uint8_t *)(text), sizeof(text) - 1})
#define IES_HEAD(counts) "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 " counts " 2 0 0 0\n1 1 5\n"

static BrnLightImage image;
static BrnError err;

static int free_image(void **state) {
    (void)state;
    free(image.rgb);
    image.rgb = NULL;
    return 0;
}

static BrnStatus hdr(BrnBytes file) { return free_image(NULL), brn_hdr_decode(file, "a.hdr", &image, &err); }
static BrnStatus ies(BrnBytes file) { return free_image(NULL), brn_ies_decode(file, "a.ies", &image, &err); }

static void a_panorama_may_be_flat_or_packed_exposed_and_upside_down(void **state) {
    (void)state;
    assert_int_equal(hdr(BYTES("#?RADIANCE\r\nEXPOSURE= 2\r\n\r\n+Y 2 +X 1\r\n\x80\x40\x20\x83\0\0\0\0")), BRN_OK);
    assert_true(image.rgb[0] == 0);
    assert_float_equal(image.rgb[3], 2, 0.01);
    assert_float_equal(image.rgb[5], 0.5, 0.01);
    assert_int_equal(hdr(BYTES("#?RGBE\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x84\x40\4\1\2\3\x20\x88\x20\x88\x81")), BRN_OK);
    assert_float_equal(image.rgb[3 * 3 + 1], 0.5, 0.01);
    assert_float_equal(image.rgb[3 * 7 + 1], 0.25, 0.01);
}

static float toward(double plane, double rise) {
    return image.rgb[3 * ((size_t)(plane / 360 * BRN_PROFILE_HEIGHT) * BRN_PROFILE_WIDTH +
                          (size_t)(rise / 180 * BRN_PROFILE_WIDTH))];
}

static void a_profile_is_completed_by_its_symmetry(void **state) {
    (void)state;
    assert_int_equal(ies(BYTES(IES_HEAD("2 1 1") "0 90\n0\n40 0\n")), BRN_OK);
    assert_float_equal(toward(200, 45), 0.5, 0.01);
    assert_true(toward(0, 120) == 0);
    assert_int_equal(ies(BYTES(IES_HEAD("2 2 1") "0 180\n0 180\n8 8\n0 0\n")), BRN_OK);
    assert_float_equal(toward(45, 10), 0.75, 0.02);
    assert_float_equal(toward(315, 10), 0.75, 0.02);
    assert_int_equal(
        ies(BYTES(
            "\xef\xbb\xbftilt=INCLUDE\r\n1\r\n2\r\n0 90\r\n1 1\r\n1,9,1,2,3,1,1,0,0,0,1,1,5,0,180,0,120,240,4,4,0,0,2,2\r\n\x1a")),
        BRN_OK);
    assert_float_equal(toward(300, 10), 0.75, 0.02);
}

#define assert_refused(status, words) assert_true((status) != BRN_OK && strstr(err.message, words))

static void faults_are_named(void **state) {
    (void)state;
    assert_refused(hdr(BYTES("#?RGBE\n\n-Y 2 +X 1\n\1\1\1\1\1")), "a.hdr: row 1");
    assert_refused(hdr(BYTES("#?RGBE\n\n-Y 99999 +X 99999\n")), "make it smaller");
    assert_refused(hdr(BYTES("#?RGBE\n\n-Y 8000 +X 16000\n")), "cut short");
    assert_refused(hdr(BYTES("#?RGBE\nFORMAT=32-bit_rle_xyze\n\n")), "XYZ");
    assert_refused(ies(BYTES("a lamp\n")), "no TILT");
    assert_refused(ies(BYTES(IES_HEAD("2 1 2") "0 90\n0\n40 0\n")), "type C");
    assert_refused(ies(BYTES(IES_HEAD("2 1 1") "0 90\n0\n40\n")), "a number");
    assert_refused(ies(BYTES(IES_HEAD("2 1 1") "0 90\n0\n0 0\n")), "no light");
    assert_refused(ies(BYTES(IES_HEAD("2 1 1") "0 90\n0\n40,5 10,5\n")), "decimal commas");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_panorama_may_be_flat_or_packed_exposed_and_upside_down),
                                       cmocka_unit_test(a_profile_is_completed_by_its_symmetry),
                                       cmocka_unit_test(faults_are_named)};
    return cmocka_run_group_tests(tests, NULL, free_image);
}
