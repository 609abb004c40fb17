/* What the native host does for models: building, cancelling, and decoding their images. */
#include "sketch/support/canvas.h"

#include "base/tasks.h"
#include "compile/streamable.h"
#include "formats/image/image.h"
#include "host/native/services.h"

#include <unistd.h>

static const char SQUARE[] =
    "mtllib square.mtl\nusemtl paint\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";

static const char *write_png(const char *name, uint8_t red) {
    BrnOutput *output = NULL;
    assert_int_equal(brn_output_open(test_path(name), &output, NULL), BRN_OK);
    assert_int_equal(brn_png_write(output, 1, 1, (uint8_t[]){red, 2, 3, 4}, NULL), BRN_OK);
    assert_int_equal(brn_output_commit(&output, 1, NULL), BRN_OK);
    return test_path(name);
}

static const char *write_square(void) {
    write_png("paint.png", 1);
    test_write_text("square.mtl", "newmtl paint\nmap_Kd paint.png\n");
    return test_write_text("square.obj", SQUARE);
}

static BrnStatus open_whole(BrnStreams *streams, const char *path, BrnStreamFrame *frame, BrnError *err) {
    BrnStream *stream = NULL;
    *frame = (BrnStreamFrame){0};
    BrnStatus status = brn_streams_open(streams, &(BrnStreamDesc){.location = path}, &stream, err);
    while (status == BRN_OK && !frame->whole) {
        brn_stream_wait(stream, 1);
        status = brn_stream_update(stream, NULL, frame, err);
    }
    brn_streams_close(streams, stream);
    return status;
}

static void a_package_streams_as_it_is_and_any_other_model_once_it_is_built(void **state) {
    (void)state;
    const char *source = write_square();
    BrnModel *model = NULL;
    assert_int_equal(brn_model_open(source, NULL, &model, NULL), BRN_OK);
    const char *names[] = {"plain.glb", "plain.gltf", "built.glb", "built.gltf", "square.obj"};
    for (int i = 0; i < 4; i++)
        assert_int_equal(i < 2 ? brn_model_save(model, test_path(names[i]), NULL)
                               : brn_build_to_file(model, test_path(names[i]), NULL, NULL, NULL),
                         BRN_OK);
    brn_model_close(model);
    size_t entries = test_folder_entries();
    BrnStreams streams = {0};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(brn_readiness(test_path(names[i])), *names[i] == 'b' ? BRN_READY : BRN_UNBUILT);
        BrnStreamFrame frame;
        assert_int_equal(open_whole(&streams, test_path(names[i]), &frame, NULL), BRN_OK);
        assert_true(frame.high[0] == 2 && frame.high[1] == 3);
    }
    assert_int_equal(test_folder_entries(), entries);
    brn_streams_free(&streams);
}

static void a_failed_build_is_the_failure_of_its_stream(void **state) {
    (void)state;
    const char *path = test_write_text("broken.obj", "v 0 0 0\nf 1 2 3\n");
    BrnStreams streams = {0};
    BrnStreamFrame frame;
    BrnError streamed, built;
    assert_int_not_equal(open_whole(&streams, path, &frame, &streamed), BRN_OK);
    assert_int_not_equal(brn_build_file(path, test_path("broken.glb"), NULL, NULL, &built), BRN_OK);
    assert_string_equal(streamed.message, built.message);
    brn_streams_free(&streams);
}

static void cancel_in_stage(void *flag, const char *stage, double done) {
    (void)done;
    *(atomic_bool *)flag = *(atomic_bool *)flag || !strcmp(stage, "build");
}

static void a_build_is_cancelled_midway_and_by_closing(void **state) {
    (void)state;
    const char *path = write_square();
    static atomic_bool cancelled;
    BrnBuilt built;
    brn_job_cancel_when(&cancelled);
    BrnStatus status =
        brn_built_make(path, &(BrnBuildOptions){.listener = {NULL, cancel_in_stage, &cancelled}}, &built, NULL);
    brn_job_cancel_when(NULL);
    assert_true(status != BRN_OK && built.sources && !built.bytes);
    brn_built_free(&built);

    BrnStreams streams = {0};
    BrnStream *open[3];
    for (int i = 0; i < 3; i++) {
        BrnStreamFrame frame;
        assert_int_equal(brn_streams_open(&streams, &(BrnStreamDesc){.location = path}, &open[i], NULL), BRN_OK);
        assert_int_equal(brn_stream_update(open[i], NULL, &frame, NULL), BRN_OK); /* A read now waits for the build. */
    }
    for (int i = 0; i < 3; i++)
        brn_streams_close(&streams, open[i]);
    assert_int_equal(streams.buildings.count, 0);
    brn_streams_free(&streams);
}

static void load_square(BrnSketch *s) {
    brn_size(s, 8, 8);
    brn_model_load(s, "square.obj");
}

static void an_export_does_not_replace_a_texture_of_a_model_in_its_assets(void **state) {
    (void)state;
    write_square();
    BrnSketchDesc desc = {.setup = load_square, .assets = test_folder()};
    BrnError err;
    assert_int_equal(brn_export(&desc, 0, test_path("paint.png"), NULL, &err), BRN_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "is a model's file"));
    assert_true(test_files_equal(test_path("paint.png"), write_png("again.png", 1)));
}

static void each_image_is_decoded_or_refused_or_dropped(void **state) {
    (void)state;
    enum { COUNT = 60 };
    BrnDecoders decoders;
    BrnDecoding decodings[COUNT] = {0};
    brn_decoders_init(&decoders);
    for (int i = 0; i < COUNT; i++) {
        const char *path = write_png(i % 2 ? "odd.png" : "even.png", (uint8_t)i);
        decodings[i].bytes = (uint8_t *)test_read_file(path, &decodings[i].size);
        decodings[i].size = i == 1 ? 20 : decodings[i].size;
        assert_int_equal(unlink(path), 0);
    }
    for (int i = 0; i < COUNT; i++) {
        brn_decoders_begin(&decoders, &decodings[i]);
        if (i % 3 == 0)
            brn_decoders_end(&decoders, &decodings[i]);
    }
    assert_true(decoders.thread_count >= 1 && decoders.thread_count <= BRN_DECODER_THREADS);
    for (int i = 0; i < COUNT; i++) {
        while (i % 3 && !decodings[i].done)
            usleep(1000);
        if (i == 1)
            assert_true(!decodings[i].rgba && strstr(decodings[i].error.message, "PNG"));
        else if (i % 3)
            assert_memory_equal(decodings[i].rgba, ((uint8_t[]){(uint8_t)i, 2, 3, 4}), 4);
        if (i % 3)
            brn_decoders_end(&decoders, &decodings[i]);
        free(decodings[i].rgba);
    }
    assert_int_equal(decoders.unfinished, 0);
    brn_decoders_free(&decoders);
}

RUN_TESTS(TEST(a_package_streams_as_it_is_and_any_other_model_once_it_is_built),
          TEST(a_failed_build_is_the_failure_of_its_stream), TEST(a_build_is_cancelled_midway_and_by_closing),
          TEST(an_export_does_not_replace_a_texture_of_a_model_in_its_assets),
          TEST(each_image_is_decoded_or_refused_or_dropped))
