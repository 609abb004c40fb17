/* Textures whose channels are not where glTF has them. */
#include "formats/usd/stages.h"

#include <png.h>

/* Two pixels, side by side. */
static void write_png(const char *name, const uint8_t *pixels, uint32_t format) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = format};
    assert_true(png_image_write_to_file(&image, test_path(name), 0, pixels, 0, NULL));
}

static void assert_pixels(BrnScene *scene, const char *slot, const uint8_t *expected, size_t size) {
    json_t *texture = json_array_get(test_json(scene, "textures"), (size_t)test_number(scene, slot));
    json_t *source = json_array_get(test_json(scene, "images"), test_plain_index(texture, "source"));
    BrnBytes png = scene->views[test_plain_index(source, "bufferView")];
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t pixels[16];
    assert_true(png_image_begin_read_from_memory(&image, png.data, png.size));
    image.format = PNG_FORMAT_RGBA;
    assert_int_equal(4 * image.width * image.height, size);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels, expected, size);
    brn_scene_destroy(scene);
}

#define METAL "materials/0/pbrMetallicRoughness/metallicRoughnessTexture/index"
#define COLOR "materials/0/pbrMetallicRoughness/baseColorTexture/index"

static void channels_are_gathered_decoded_and_scaled(void **state) {
    (void)state;
    write_png("rgb.png", (uint8_t[]){10, 20, 30, 188, 50, 60}, PNG_FORMAT_RGB);
    write_png("grey.png", (uint8_t[]){0, 200}, PNG_FORMAT_GRAY);
    assert_pixels(
        read_stage(SHADED(
            "float inputs:roughness.connect = <../A.outputs:r> float inputs:metallic.connect = <../B.outputs:r>",
            TEXTURE("A", "rgb.png", "token inputs:sourceColorSpace = 'sRGB'")
                TEXTURE("B", "grey.png", "float4 inputs:scale = (-1, 1, 1, 1) float4 inputs:bias = (1, 0, 0, 0)"))),
        METAL, (uint8_t[]){255, 1, 255, 255, 255, 128, 55, 255}, 8);
    assert_pixels(read_stage(SHADED("float inputs:roughness.connect = <../A.outputs:g> float inputs:metallic = 0.5",
                                    TEXTURE("A", "rgb.png", ""))),
                  METAL, (uint8_t[]){255, 20, 255, 255, 255, 50, 255, 255}, 8);
    assert_pixels(
        read_stage(SHADED(
            "color3f inputs:diffuseColor.connect = <../A.outputs:rgb> float inputs:opacity.connect = <../B.outputs:r>",
            TEXTURE("A", "rgb.png", "") TEXTURE("B", "grey.png", ""))),
        COLOR, (uint8_t[]){10, 20, 30, 0, 188, 50, 60, 200}, 8);
    assert_pixels(
        read_stage(
            SHADED("normal3f inputs:normal.connect = <../A.outputs:rgb>",
                   TEXTURE("A", "rgb.png", "float4 inputs:scale = (2, -2, 2, 1) float4 inputs:bias = (-1, 1, -1, 0)"))),
        "materials/0/normalTexture/index", (uint8_t[]){10, 235, 30, 255, 188, 205, 60, 255}, 8);
}

static void an_image_that_fits_is_not_touched(void **state) {
    (void)state;
    write_png("grey.png", (uint8_t[]){0, 200}, PNG_FORMAT_GRAY);
    BrnScene *scene = read_stage(
        SHADED("float inputs:roughness.connect = <../A.outputs:r> float inputs:opacity.connect = <../A.outputs:a>",
               TEXTURE("A", "grey.png", "")));
    size_t size = 0;
    char *file = test_read_file(test_path("grey.png"), &size);
    assert_int_equal(test_view(scene, "images/0/bufferView").size, size);
    assert_memory_equal(test_view(scene, "images/0/bufferView").data, file, size);
    assert_null(test_json(scene, "materials/0/alphaMode"));
    free(file);
    brn_scene_destroy(scene);
}

static void tga_is_read_from_the_bottom_and_in_runs(void **state) {
    (void)state;
    static const uint8_t tga[] = {0, 0, 10, [12] = 2, 0, 2, 0, 24, 0, 0x82, 1, 2, 3, 0, 4, 5, 6};
    static const char stage[] =
        SHADED("color3f inputs:diffuseColor.connect = <../A.outputs:rgb>", TEXTURE("A", "a.TGA", ""));
    test_write_file("a.TGA", tga, sizeof tga);
    assert_pixels(read_stage(stage), COLOR, (uint8_t[]){3, 2, 1, 255, 6, 5, 4, 255, 3, 2, 1, 255, 3, 2, 1, 255}, 16);
    for (size_t size = 0; size < sizeof tga; size++) {
        test_write_file("a.TGA", tga, size);
        BrnScene *scene = read_stage(stage);
        assert_true(!test_json(scene, COLOR) && test_notes_with(scene, "\"a.TGA\"") == 1);
        brn_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_are_gathered_decoded_and_scaled),
        cmocka_unit_test(an_image_that_fits_is_not_touched),
        cmocka_unit_test(tga_is_read_from_the_bottom_and_in_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
