/* Exports, picture files, input, and the pass graph. */
#include "sketch/support/canvas.h"

#include "formats/image/image.h"
#include "host/offscreen.h"
#include "host/window/input.h"

#include <ImfCRgbaFile.h>
#include <turbojpeg.h>

static void small(BrnSketch *s) {
    brn_size(s, 40, 20);
    brn_background(s, brn_hex(0x0000ff));
    brn_no_stroke(s);
}

static void specks(BrnSketch *s) {
    brn_fill(s, brn_oklch(0.8F, 0.1F, brn_noise(s, s->time, 0, 0)));
    for (int i = 0; i < 100; i++) /* Enough that earlier frames are rendered on the way. */
        brn_star(s, brn_random(s, 0, 40), brn_random(s, 0, 20), 1, 0.4F, 5);
}

static const char *exported(BrnSketchDesc desc, int frame, const char *name) {
    BrnError err;
    if (brn_export(&desc, frame, test_path(name), NULL, &err))
        fail_msg("%s", err.message);
    return test_path(name);
}

static void the_same_seed_and_frame_give_the_same_bytes(void **state) {
    (void)state;
    BrnSketchDesc desc = {small, specks, .seed = 7};
    const char *first = exported(desc, 5, "first.png");
    assert_true(test_files_equal(first, exported(desc, 5, "again.png")));
    assert_false(test_files_equal(first, exported(desc, 4, "earlier.png")));
    desc.seed = 8;
    assert_false(test_files_equal(first, exported(desc, 5, "other.png")));
}

static void left_half(BrnSketch *s) {
    brn_fill(s, brn_brighten(brn_rgb(1, 0, 0), 4));
    brn_rect(s, -50, -50, 50 + s->width / 2, 500);
}

static void resizable(BrnSketch *s) {
    small(s);
    brn_resizable(s);
}

static void a_size_scales_the_canvas_and_the_background_fills_the_rest(void **state) {
    (void)state;
    const BrnSketchDesc descs[] = {{small, left_half, .width = 80, .height = 80},
                                   {small, left_half, .width = 80, .height = 80, .render_scale = 3},
                                   {resizable, left_half, .width = 80, .height = 80}};
    for (int i = 0; i < 3; i++) {
        BrnDecodedImage image;
        assert_int_equal(brn_image_read(exported(descs[i], 0, "sized.png"), &image, NULL), BRN_OK);
        assert_true(image.width == 80 && image.height == 80);
        for (int at = 0; at < 80 * 80; at++) {
            bool red = at % 80 < 40 && (i == 2 || (at >= 20 * 80 && at < 60 * 80));
            assert_memory_equal(image.rgba + 4 * at, ((uint8_t[]){red ? 255 : 0, 0, red ? 0 : 255, 255}), 4);
        }
        free(image.rgba);
    }
}

static void an_exr_holds_the_light(void **state) {
    (void)state;
    static ImfRgba pixels[20][40];
    ImfInputFile *file = ImfOpenInputFile(exported((BrnSketchDesc){.setup = small, .draw = left_half}, 0, "light.EXR"));
    assert_non_null(file);
    assert_true(ImfInputSetFrameBuffer(file, pixels[0], 1, 40) && ImfInputReadPixels(file, 0, 19));
    ImfCloseInputFile(file);
    assert_near(ImfHalfToFloat(pixels[19][3].r), 4, 0.02);
    assert_near(ImfHalfToFloat(pixels[19][3].b), 0, 0);
    assert_near(ImfHalfToFloat(pixels[2][30].b) + ImfHalfToFloat(pixels[2][30].a), 2, 0);
}

static void loads_its_output(BrnSketch *s) { brn_image(s, brn_image_load(s, "kept.png"), 0, 0, 9, 9); }

static void a_refused_export_leaves_the_folder_as_it_was(void **state) {
    (void)state;
    BrnSketchDesc desc = {small, left_half, .assets = test_folder()};
    const char *kept = exported(desc, 0, "kept.png"), *copy = exported(desc, 0, "copy.png");
    size_t entries = test_folder_entries();
    assert_int_equal(brn_export(&desc, 0, test_path("picture.jpg"), NULL, NULL), BRN_BAD_ARGUMENT);
    assert_int_equal(brn_export(&desc, 0, test_path("absent/picture.png"), NULL, NULL), BRN_IO);
    desc.draw = loads_its_output;
    assert_int_equal(brn_export(&desc, 0, kept, NULL, NULL), BRN_BAD_ARGUMENT);
    desc.width = BRN_MAX_EXPORT_SIDE + 1;
    assert_int_equal(brn_export(&desc, 0, copy, NULL, NULL), BRN_UNSUPPORTED);
    assert_true(test_files_equal(kept, copy));
    assert_int_equal(test_folder_entries(), entries);
}

/* 16 by 8, black but for its top left quarter. */
static void write_jpeg(const char *name, uint8_t orientation, size_t cut) {
    uint8_t gray[8][16] = {0},
            file[2048] = {0xff, 0xd8, 0xff, 0xe1, 0, 34, 'E',  'x', 'i', 'f', 0, 0, 'I', 'I', 42,         0,
                          8,    0,    0,    0,    1, 0,  0x12, 1,   3,   0,   1, 0, 0,   0,   orientation},
            *jpeg = NULL;
    for (int y = 0; y < 4; y++)
        memset(gray[y], 255, 8);
    size_t size = 0;
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_GRAY);
    assert_int_equal(tj3Compress8(encoder, gray[0], 16, 0, 8, TJPF_GRAY, &jpeg, &size), 0);
    memcpy(file + 38, jpeg + 2, size - 2);
    test_write_file(name, file, cut < size + 36 ? cut : size + 36);
    tj3Free(jpeg);
    tj3Destroy(encoder);
}

static void a_photograph_is_turned_as_its_exif_says(void **state) {
    (void)state;
    const int corners[] = {0, 0, 1, 3, 2, 0, 1, 3, 2}; /* Where the first pixel shows: 1 is right, and 2 is bottom. */
    BrnSketch *s = fresh(BLACK);
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        write_jpeg("photo.jpg", orientation, SIZE_MAX);
        BrnImage image = brn_image_load(s, "photo.jpg");
        assert_int_equal(brn_image_load(s, "photo.jpg").generation, image.generation);
        assert_int_equal(image.width, orientation < 5 ? 16 : 8);
        for (int corner = 0; corner < 4; corner++)
            assert_near(brn_image_get(s, image, corner & 1 ? 99 : 0, corner & 2 ? 99 : 0).g,
                        corner == corners[orientation], 0.02);
        brn_image_free(s, image);
    }
    BrnBytes file;
    BrnDecodedImage texture; /* Which glTF does not turn. */
    assert_int_equal(brn_file_map(test_path("photo.jpg"), &file, NULL), BRN_OK);
    assert_int_equal(brn_image_decode(file, "a texture", &texture, NULL), BRN_OK);
    assert_int_equal(texture.width, 16);
    free(texture.rgba);
    brn_file_unmap(file);
}

static void damaged_images_are_refused_by_name(void **state) {
    (void)state;
    /* One pixel of #336699, lossless. */
    static const uint8_t webp[] = {0x52, 0x49, 0x46, 0x46, 0x1e, 0x00, 0x00, 0x00, 0x57, 0x45, 0x42, 0x50, 0x56,
                                   0x50, 0x38, 0x4c, 0x11, 0x00, 0x00, 0x00, 0x2f, 0x00, 0x00, 0x00, 0x00, 0x07,
                                   0x50, 0xb3, 0xce, 0x34, 0xb3, 0xff, 0x81, 0x88, 0xe8, 0x7f, 0x00, 0x00};
    BrnDecodedImage image;
    BrnError err;
    assert_int_equal(brn_image_read(test_write_file("dot.webp", webp, sizeof webp), &image, NULL), BRN_OK);
    assert_memory_equal(image.rgba, ((uint8_t[]){0x33, 0x66, 0x99, 255}), 4);
    free(image.rgba);
    size_t size = 0;
    char *png = test_read_file(exported((BrnSketchDesc){.setup = small, .draw = specks}, 0, "whole.png"), &size);
    for (size_t cut = 0; cut < 300; cut++) {
        write_jpeg("cut.jpg", 6, cut);
        const char *paths[] = {test_path("cut.jpg"), test_write_file("cut.png", png, cut),
                               test_write_file("cut.webp", webp, cut % 30)};
        for (int i = 0; i < 3; i++) {
            assert_int_not_equal(brn_image_read(paths[i], &image, &err), BRN_OK);
            assert_non_null(strstr(err.message, "/cut."));
        }
    }
    free(png);
}

static void events_become_a_frame_of_input(void **state) {
    (void)state;
    BrnSketch s = {0};
    const BrnAffine halved = {0.5F, 0, 0, 0.5F, -10, 0};
    const SDL_Event events[] = {
        {.key = {.type = SDL_EVENT_KEY_DOWN, .key = SDLK_A, .down = true}},
        {.key = {.type = SDL_EVENT_KEY_DOWN, .key = SDLK_F3, .down = true}},
        {.key = {.type = SDL_EVENT_KEY_UP, .key = SDLK_F3}},
        {.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "é"}},
        {.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = 2}},
        {.paxis = {.type = SDL_EVENT_PEN_AXIS, .x = 40, .y = 60, .axis = SDL_PEN_AXIS_PRESSURE, .value = 0.3F}},
        {.button =
             {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .which = SDL_PEN_MOUSEID, .button = SDL_BUTTON_LEFT, .down = true}},
        {.pmotion = {.type = SDL_EVENT_PEN_MOTION, .x = 50, .y = 60}},
        {.motion = {.type = SDL_EVENT_MOUSE_MOTION, .which = SDL_PEN_MOUSEID, .x = 50, .y = 60}},
    };
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        brn_input_take(&s, &events[i], halved);
    assert_true(brn_down(&s, 'A') && brn_pressed(&s, 'a') && brn_pressed(&s, BRN_MOUSE_LEFT));
    assert_true(!brn_down(&s, BRN_KEY_F1 + 2) && brn_pressed(&s, BRN_KEY_F1 + 2) && brn_released(&s, BRN_KEY_F1 + 2));
    assert_true(s.mouse.x == 15 && s.mouse.y == 30 && s.mouse.pressure == 0.3F && s.trail_count == 2 &&
                s.scroll_y == 2);
    assert_string_equal(s.typed, "é");
    brn_input_end_frame(&s);
    brn_input_take(&s, &events[0], halved); /* A key that repeats. */
    assert_true(brn_down(&s, 'a') && !brn_pressed(&s, 'a') && !s.trail_count && !*s.typed && s.previous_mouse.x == 15);
    for (int i = 0; i < 1000; i++) {
        brn_input_take(&s, &events[3], halved);
        brn_input_take(&s, &events[7], halved);
    }
    assert_true(s.trail_count <= BRN_MAX_TRAIL && strlen(s.typed) == BRN_MAX_TYPED - 2);
}

static void a_resized_canvas_keeps_its_picture(void **state) {
    (void)state;
    static Light before;
    BrnStage *stage = &shared_offscreen()->stage;
    const uint32_t sizes[][2] = {{30, 50}, {500, 60}, {2 * SIDE, 2 * SIDE}};
    for (int i = 0; i < 3; i++) { /* Smaller, then another shape, and then larger, which alone may blur it. */
        brn_star(fresh(BLACK), 100, 100, 90, 20, 30);
        before = *read_light();
        stage->canvas->resizable = i == 1;
        brn_stage_fit(stage, sizes[i][0], sizes[i][1], 1);
        assert_int_equal(brn_offscreen_flush(shared_offscreen(), NULL), BRN_OK);
        brn_stage_fit(stage, SIDE, SIDE, 1);
        assert_near(largest_difference(read_light(), &before), 0, i < 2 ? 0.002 : 0.35);
    }
}

static void hairline(BrnSketch *s) {
    brn_background(s, brn_gray(*(const float *)s->user));
    brn_stroke(s, brn_gray(1 - *(const float *)s->user));
    brn_stroke_width(s, 0.5F);
    brn_line(s, 0, 5.5F, 40, 5.5F);
}

static void overlays(BrnSketch *s) {
    brn_blend(s, BRN_BLEND_OVERLAY);
    brn_circle(s, 5, 5, 3);
}

static void count_pass(const BrnGraph *graph, const BrnPass *pass, WGPURenderPassEncoder encoder) {
    (void)graph, (void)encoder;
    ++*(int *)pass->context;
}

static void the_graph_drops_unread_passes_and_shares_textures(void **state) {
    (void)state;
    BrnGpu *gpu = &shared_offscreen()->stage.renderer.gpu;
    BrnTextureDesc desc = {8, 8, BRN_LIGHT_FORMAT, 1};
    BrnTexture kept = brn_texture_create(gpu, desc, 1);
    BrnGraph graph = {0};
    int encoded = 0;
    BrnTarget last = 0;
    for (int i = 0; i < 7; i++) { /* A chain of six, and one more that nothing reads. */
        BrnTarget next = i == 5 ? brn_graph_import(&graph, &kept) : brn_graph_transient(&graph, desc);
        brn_graph_add(
            &graph,
            (BrnPass){.label = "link", .color = next, .inputs = {last}, .encode = count_pass, .context = &encoded});
        last = next;
    }
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    brn_graph_run(&graph, gpu, NULL, &encoder);
    assert_int_equal(encoded, 6);
    assert_int_equal(graph.pool.count, 2);
    wgpuCommandEncoderRelease(encoder);
    brn_graph_free(&graph);
    brn_texture_release(&kept);
}

static void a_render_scale_keeps_the_weight_of_ink(void **state) {
    (void)state;
    for (int paper = 0; paper < 2; paper++) {
        BrnDecodedImage image;
        BrnSketchDesc desc = {small, hairline, &(float){(float)paper}, .render_scale = 4};
        assert_int_equal(brn_image_read(exported(desc, 0, "hairline.png"), &image, NULL), BRN_OK);
        assert_near(image.rgba[4 * (5 * 40 + 20)], paper ? 127.5 : 187.5, 0.6);
        free(image.rgba);
    }
}

static void frames_that_read_the_canvas_do_not_pile_up_toward_its_limit(void **state) {
    (void)state;
    for (int frame = 0; frame < 3; frame++)
        overlays(next_frame());
    assert_int_equal(shared_offscreen()->stage.canvas->recording.marks.count, 1);
}

RUN_TESTS(TEST(frames_that_read_the_canvas_do_not_pile_up_toward_its_limit),
          TEST(a_render_scale_keeps_the_weight_of_ink), TEST(the_same_seed_and_frame_give_the_same_bytes),
          TEST(a_size_scales_the_canvas_and_the_background_fills_the_rest), TEST(an_exr_holds_the_light),
          TEST(a_refused_export_leaves_the_folder_as_it_was), TEST(a_photograph_is_turned_as_its_exif_says),
          TEST(damaged_images_are_refused_by_name), TEST(events_become_a_frame_of_input),
          TEST(a_resized_canvas_keeps_its_picture), TEST(the_graph_drops_unread_passes_and_shares_textures))
