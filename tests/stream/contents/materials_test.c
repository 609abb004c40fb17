/* Materials and images, from glTF through a package to a stream. */
#include "samples.h"

#define ONE_NODE "{'mesh':0}"

/* As the stream gives it, without a request after those that open the package. */
static BrnMaterial material_of(const char *json) {
    BrnPackage *package = build_in_memory(open_model(sample_file("material.gltf", ONE_NODE, json)));
    BrnStream *stream = stream_package(package);
    BrnMaterial material;
    assert_false(brn_stream_material(stream, 0, &material));
    while (!update(stream).opened) {
    }
    assert_true(brn_stream_material(stream, 0, &material));
    brn_stream_close(stream);
    brn_package_close(package);
    return material;
}

static void assert_floats(const float *values, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i] - expected[i]) < 1e-5F))
            fail_msg("number %zu is %g, not %g", i, values[i], expected[i]);
}

#define ASSERT_FLOATS(values, ...)                                                                                     \
    assert_floats(values, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

static void an_empty_material_has_the_defaults_of_gltf(void **state) {
    (void)state;
    BrnMaterial m = material_of("{}");
    ASSERT_FLOATS(m.color, 1, 1, 1, 1);
    ASSERT_FLOATS(m.emissive, 0, 0, 0);
    assert_true(m.metallic == 1 && m.roughness == 1 && m.normal_scale == 1 && m.occlusion_strength == 1);
    assert_true(m.alpha_cutoff == 0.5F && m.alpha_mode == BRN_ALPHA_OPAQUE && !m.double_sided && !m.unlit);
    for (int map = 0; map < BRN_MAP_COUNT; map++)
        assert_int_equal(m.maps[map].image, UINT32_MAX);
}

static void factors_maps_and_extensions_arrive(void **state) {
    (void)state;
    BrnMaterial m = material_of(
        "{'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'emissiveFactor':[1,0.5,0],"
        "'extensions':{'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'emissiveStrength':4}},"
        "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'metallicFactor':0.5,'roughnessFactor':0.75,"
        "'baseColorTexture':{'index':1,'extensions':{'KHR_texture_transform':"
        "{'texCoord':1,'offset':[5,7],'scale':[2,3],'rotation':1.57079632679}}},'metallicRoughnessTexture':{'index':2}},"
        "'normalTexture':{'index':0,'scale':-2,'texCoord':1},'occlusionTexture':{'index':0,'strength':0.125},"
        "'emissiveTexture':{'index':0,'texCoord':2}}");
    ASSERT_FLOATS(m.color, 0.1F, 0.2F, 0.3F, 0.4F);
    ASSERT_FLOATS(m.emissive, 4, 2, 0);
    assert_true(m.metallic == 0.5F && m.roughness == 0.75F && m.normal_scale == -2 && m.occlusion_strength == 0.125F);
    assert_true(m.alpha_cutoff == 0.25F && m.alpha_mode == BRN_ALPHA_MASK && m.double_sided && m.unlit);

    const BrnMapUse *color = &m.maps[BRN_MAP_COLOR], *normal = &m.maps[BRN_MAP_NORMAL];
    assert_true(color->image == 1 && color->uv_set == 1 && color->pixelated);
    assert_true(color->wrap_u == BRN_WRAP_CLAMP && color->wrap_v == BRN_WRAP_MIRROR);
    ASSERT_FLOATS(color->transform, 0, -2, 3, 0, 5, 7); /* A quarter turn takes u to -v, and v to u. */
    assert_true(normal->image == 0 && normal->uv_set == 1 && !normal->pixelated && normal->wrap_u == BRN_WRAP_REPEAT);
    ASSERT_FLOATS(normal->transform, 1, 0, 0, 1, 0, 0);
    assert_int_equal(m.maps[BRN_MAP_METAL_ROUGH].image, 2); /* The PNG, where there is also a WebP. */
    assert_int_equal(m.maps[BRN_MAP_OCCLUSION].image, 0);
    assert_int_equal(m.maps[BRN_MAP_EMISSIVE].image, UINT32_MAX); /* No page has that set of UVs. */
}

static void values_that_break_the_rules_of_gltf_are_mended(void **state) {
    (void)state;
    BrnMaterial m = material_of("{'alphaMode':3,'alphaCutoff':1e300,'emissiveFactor':'red','normalTexture':{'index':9},"
                                "'occlusionTexture':{'index':-1},'pbrMetallicRoughness':{'baseColorFactor':[-1,2],"
                                "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                                "{'scale':[1e300,-1e300],'rotation':1e300}}}}}");
    ASSERT_FLOATS(m.color, 0, 1, 1, 1);
    assert_true(m.maps[BRN_MAP_NORMAL].image == UINT32_MAX && m.maps[BRN_MAP_OCCLUSION].image == UINT32_MAX);
}

#define GLOSSY(members) "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{" members "}}}"

static void specular_glossiness_keeps_plastic_and_metal_apart(void **state) {
    (void)state;
    BrnMaterial m =
        material_of(GLOSSY("'diffuseFactor':[0.8,0,0,1],'specularFactor':[0.04,0.04,0.04],'glossinessFactor':0.75"));
    ASSERT_FLOATS(m.color, 0.8F, 0, 0, 1);
    assert_true(m.metallic == 0 && m.roughness == 0.25F);
    m = material_of(GLOSSY("'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.77,0.34]"));
    ASSERT_FLOATS(m.color, 1, 0.77F, 0.34F, 1);
    assert_true(m.metallic == 1);
    m = material_of(GLOSSY("'diffuseTexture':{'index':2},'specularGlossinessTexture':{'index':0}"));
    assert_true(m.maps[BRN_MAP_COLOR].image == 2 && m.maps[BRN_MAP_METAL_ROUGH].image == UINT32_MAX);
    assert_true(m.metallic == 0 && m.roughness == 0.5F);
}

#define GLASS(members)                                                                                                 \
    "{'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}},'pbrMetallicRoughness':{" members "}}"

static void glass_is_not_opaque(void **state) {
    (void)state;
    BrnMaterial clear = material_of(GLASS("'metallicFactor':0"));
    BrnMaterial dark = material_of(GLASS("'metallicFactor':0,'baseColorFactor':[0,0,0,0]"));
    assert_true(clear.alpha_mode == BRN_ALPHA_BLEND && dark.alpha_mode == BRN_ALPHA_BLEND);
    ASSERT_FLOATS(clear.color, 1, 1, 1, 0.2F);
    ASSERT_FLOATS(dark.color, 0, 0, 0, 0.6F);
    assert_int_equal(material_of(GLASS("'metallicFactor':1")).alpha_mode, BRN_ALPHA_OPAQUE);
    assert_int_equal(material_of(GLASS("'metallicRoughnessTexture':{'index':0}")).alpha_mode, BRN_ALPHA_BLEND);
}

static void many_materials_do_not_swell_the_head(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static char json[COUNT * 24];
    for (int i = 0, length = 0; i < COUNT; i++)
        length += snprintf(json + length, sizeof json - (size_t)length, "%s{'alphaCutoff':%d}", i ? "," : "", i);
    BrnPackage *package = build_in_memory(open_model(sample_file("many.gltf", ONE_NODE, json)));
    assert_true(package->reader.root.head_bytes < 70000);
    BrnStream *stream = stream_package(package);
    BrnMaterial material;
    for (uint32_t i = 0; i < COUNT; i += 499) {
        AWAIT(stream, brn_stream_material(stream, i, &material));
        assert_true(material.alpha_cutoff == (float)i);
    }
    assert_true(brn_stream_material(stream, COUNT, &material));
    assert_true(material.double_sided && material.color[0] == 0.5F && material.maps[0].image == UINT32_MAX);
    brn_stream_close(stream);
    brn_package_close(package);
}

static void assert_images(BrnStream *stream) {
    static const char *const files[] = {TEST_IMAGE, WEBP_IMAGE, TEST_IMAGE, ""};
    for (uint32_t i = 0; i < 4; i++) {
        uint8_t *bytes = NULL;
        size_t size = 0;
        AWAIT(stream, brn_stream_take_image(stream, i, &bytes, &size));
        assert_int_equal(size, strlen(files[i]));
        assert_true(size ? !memcmp(bytes, files[i], size) : !bytes);
        free(bytes);
    }
    assert_int_equal(brn_stream_contents(stream).image_count, 3);
    brn_stream_close(stream);
}

static size_t copies_in(const char *name, const char *text) {
    size_t size = 0, count = 0;
    char *bytes = test_read_file(test_path(name), &size);
    for (char *at = bytes; (at = memmem(at, size - (size_t)(at - bytes), text, strlen(text))); at++)
        count++;
    free(bytes);
    return count;
}

/* A glTF reader and a stream both find the images, in the one copy that `binary` has of each. */
static void assert_stored_once(const char *name, const char *binary) {
    assert_images(stream_file(test_path(name)));
    BrnScene *scene = test_read(test_path(name));
    test_assert_image(scene);
    assert_memory_equal(test_view(scene, "images/1/bufferView").data, WEBP_IMAGE, strlen(WEBP_IMAGE));
    assert_null(brn_scene_note_at(scene, 0));
    brn_scene_destroy(scene);
    assert_int_equal(copies_in(binary, TEST_IMAGE), 1);
    assert_int_equal(copies_in(binary, WEBP_IMAGE), 1);
}

static void images_are_stored_once_however_the_package_is_made(void **state) {
    (void)state;
    const char *source = sample_file("images.gltf", ONE_NODE, "{}"), *built = build_to_file(source, "built.glb", 1);
    assert_stored_once("built.glb", "built.glb");
    assert_true(test_files_equal(built, build_to_file(source, "threads.glb", 4)));
    build_to_file(source, "pair.gltf", 0);
    assert_stored_once("pair.gltf", "pair.bin");
    build_to_file(built, "rebuilt.glb", 0);
    assert_stored_once("rebuilt.glb", "rebuilt.glb");

    BrnPackage *package = build_in_memory(open_model(source));
    assert_images(stream_package(package));
    assert_int_equal(brn_package_save(package, test_path("memory.glb"), NULL), BRN_OK);
    assert_true(test_files_equal(built, test_path("memory.glb")));
    char byte = 0;
    assert_int_equal(brn_package_read(package, package->payload.size, 1, &byte, NULL), BRN_CORRUPT);
    brn_package_close(package);

    assert_int_equal(brn_package_open(test_path("pair.gltf"), NULL, &package, NULL), BRN_OK);
    assert_int_equal(brn_package_save(package, test_path("saved.glb"), NULL), BRN_OK);
    assert_stored_once("saved.glb", "saved.glb");

    /* An image that someone has put into the document since is not lost. */
    BrnScene *scene = package->model->scene;
    scene->views[(size_t)test_number(scene, "images/0/bufferView")].size--;
    assert_int_equal(brn_package_save(package, test_path("edited.glb"), NULL), BRN_OK);
    brn_package_close(package);
    scene = test_read(test_path("edited.glb"));
    assert_int_equal(test_view(scene, "images/0/bufferView").size, strlen(TEST_IMAGE) - 1);
    brn_scene_destroy(scene);
}

static void a_damaged_image_is_never_handed_over(void **state) {
    (void)state;
    BrnPackage *package = build_in_memory(open_model(sample_file("damaged.gltf", ONE_NODE, "{}")));
    ((uint8_t *)package->owned_payload)[package->reader.directory.images[1].offset + 20] ^= 1;
    BrnError err;
    assert_int_equal(brn_audit(package, NULL, NULL, &err), BRN_CORRUPT);
    assert_non_null(strstr(err.message, "digest"));
    BrnStream *stream = stream_package(package);
    uint8_t *bytes = NULL;
    size_t size = 0;
    BrnStreamFrame frame = {0};
    for (int i = 0; i < 100 && !frame.problem; i++, frame = update(stream))
        assert_false(brn_stream_take_image(stream, 1, &bytes, &size));
    assert_true(frame.problem && strstr(frame.problem, "digest"));
    brn_stream_close(stream);
    brn_package_close(package);
}

/* Such as one that replaces the file while it is being streamed. */
static void a_package_that_differs_only_in_a_colour_has_other_slices(void **state) {
    (void)state;
    BrnPackage *a = build_in_memory(open_model(sample_file("a.gltf", ONE_NODE, "{'alphaCutoff':0.1}")));
    BrnPackage *b = build_in_memory(open_model(sample_file("b.gltf", ONE_NODE, "{'alphaCutoff':0.2}")));
    const BrnRoot *root = &a->reader.root;
    assert_int_equal(root->identity, b->reader.root.identity);
    BrnSlice slice = brn_table_slice(&root->tables[BRN_TABLE_MATERIALS], 0);
    BrnMaterialRecord record;
    assert_int_equal(
        brn_slice_decode(root, BRN_TABLE_MATERIALS, slice, b->payload.data + slice.offset, &record, "", NULL),
        BRN_CORRUPT);
    brn_package_close(a);
    brn_package_close(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_material_has_the_defaults_of_gltf),
        cmocka_unit_test(factors_maps_and_extensions_arrive),
        cmocka_unit_test(values_that_break_the_rules_of_gltf_are_mended),
        cmocka_unit_test(specular_glossiness_keeps_plastic_and_metal_apart),
        cmocka_unit_test(glass_is_not_opaque),
        cmocka_unit_test(many_materials_do_not_swell_the_head),
        cmocka_unit_test(images_are_stored_once_however_the_package_is_made),
        cmocka_unit_test(a_damaged_image_is_never_handed_over),
        cmocka_unit_test(a_package_that_differs_only_in_a_colour_has_other_slices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
