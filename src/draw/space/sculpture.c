/* A sculpture is recorded as steps for a stack machine (solid.h), and drawn as the box that holds it. */
#include "draw/ink.h"
#include "draw/record.h"

#include <float.h>

static const BrnDVec3 NOWHERE = {INFINITY, INFINITY, INFINITY};

static BrnOpenSculpture *innermost(BrnCanvas *canvas) {
    return &canvas->space.sculptor.open[canvas->space.sculptor.depth - 1];
}
static BrnDVec3 cube(double side) { return brn_xyz(side, side, side); }

/* It may only understate, or a ray would step through the surface. */
static double least_stretch(const BrnMatrix *matrix) {
    BrnMatrix inverse = brn_matrix_relative(matrix, BRN_MATRIX_IDENTITY);
    return 1 / brn_matrix_stretch(&inverse);
}

/* `matrix` leads from the step's coordinates to those of the sculpture that it joins, which may be NULL. */
static BrnWord *add_step(BrnCanvas *canvas, uint32_t kind, const BrnOpenSculpture *joined, const BrnMatrix *matrix) {
    BrnWord *step = BRN_ADD(canvas->space.sculptor.words, BRN_SCULPT_WORDS);
    if (!step)
        return NULL;
    BrnSculpt sculpt = joined ? joined->sculpt : (BrnSculpt){0};
    BrnMatrix m = brn_matrix_relative(matrix, BRN_MATRIX_IDENTITY);
    memset(step, 0, BRN_SCULPT_WORDS * sizeof *step);
    step[0] = (BrnWord){(float)kind, (float)sculpt.way, (float)sculpt.seam, sculpt.size};
    brn_matrix_rows(&m, step + 1);
    step[4].w = (float)least_stretch(matrix);
    step[5].x = sculpt.steps ? (float)sculpt.steps : 4;
    step[9].w = FLT_MAX / 2;
    return step;
}

static void add_box(BrnOpenSculpture *open, const BrnMatrix *matrix, BrnDVec3 low, BrnDVec3 high) {
    BrnSculpt sculpt = open->sculpt;
    brn_matrix_box(matrix, &low, &high);
    bool is_first = open->low.x > open->high.x;
    if (is_first || sculpt.way == BRN_SCULPT_ADD || sculpt.way == BRN_SCULPT_MORPH)
        open->low = brn_d3_min(open->low, low), open->high = brn_d3_max(open->high, high);
    bool swells = sculpt.way == BRN_SCULPT_ADD || sculpt.way >= BRN_SCULPT_TONGUE;
    if (swells && !is_first) /* However many seams meet, they stay within one size of the shapes. */
        open->margin = brn_maxf(open->margin, sculpt.size);
}

static const char *fault_of(const BrnSculpture *of) {
    const float sizes[] = {of->shell,
                           of->ripple_size,
                           of->noise_size,
                           of->stretch.x,
                           of->stretch.y,
                           of->stretch.z,
                           of->spacing.x,
                           of->spacing.y,
                           of->spacing.z,
                           (float)of->folds,
                           (float)of->repeats[0],
                           (float)of->repeats[1],
                           (float)of->repeats[2]};
    if (!brn_all_sound(sizes, sizeof sizes / sizeof *sizes) ||
        !brn_all_sound(BRN_FLOATS(of->grow, of->ripple, of->noise, of->twist, of->bend)))
        return BRN_UNSOUND;
    if (!brn_none_negative(sizes, sizeof sizes / sizeof *sizes))
        return "a size or a count is negative";
    if ((of->ripple != 0 && of->ripple_size == 0) || (of->noise != 0 && of->noise_size == 0))
        return "a ripple or a noise needs a size";
    for (int axis = 0; axis < 3; axis++)
        if (of->repeats[axis] > 1 && brn_along(brn_d3_from(of->spacing), axis) == 0)
            return "a grid needs a spacing";
    return NULL;
}

void brn_begin_sculpture(BrnSketch *s, BrnSculpture sculpture) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnSculptor *sculptor = &canvas->space.sculptor;
    BrnMatrix frame = canvas->pen.space->transform;
    if (sculptor->refused || brn_matrix_determinant(&frame) == 0 ||
        !BRN_CHECK(canvas, !brn_canvas_gathers(canvas) || sculptor->depth, BRN_GATHERING) ||
        !BRN_CHECK(canvas, sculptor->depth < BRN_MAX_SCULPTURE_DEPTH, "more than 8 are open")) {
        sculptor->refused++;
        return;
    }
    if (!BRN_CHECK(canvas, !fault_of(&sculpture), fault_of(&sculpture)))
        sculpture = (BrnSculpture){0};
    if (!sculptor->depth) {
        BRN_EMPTY(sculptor->words);
        sculptor->shape_count = 0;
    }
    BrnMatrix within = sculptor->depth ? brn_matrix_relative(&innermost(canvas)->frame, frame) : BRN_MATRIX_IDENTITY;
    sculptor->open[sculptor->depth++] = (BrnOpenSculpture){
        sculpture, frame, within, NOWHERE, brn_d3_scale(NOWHERE, -1), .first_word = sculptor->words.count};
    BrnWord *step = add_step(canvas, BRN_STEP_BEGIN, NULL, &within);
    if (step) {
        step[5] = (BrnWord){0, sculpture.twist, sculpture.bend,
                            (float)(sculpture.mirror_x + 2 * sculpture.mirror_y + 4 * sculpture.mirror_z)};
        step[6] = (BrnWord){sculpture.stretch.x / 2, sculpture.stretch.y / 2, sculpture.stretch.z / 2,
                            (float)sculpture.folds};
        step[7] = (BrnWord){(float)sculpture.repeats[0], (float)sculpture.repeats[1], (float)sculpture.repeats[2], 0};
        step[8] = (BrnWord){sculpture.spacing.x, sculpture.spacing.y, sculpture.spacing.z, 0};
    }
    brn_canvas_enter(canvas);
}

/* Grows its box by what is done to it, and returns how much faster than a distance its field may then change. */
static double finish_box(BrnOpenSculpture *open) {
    const BrnSculpture *of = &open->sculpture;
    BrnDVec3 margin = cube(open->margin + brn_maxf(of->grow, 0) + of->shell / 2 + fabsf(of->ripple) + fabsf(of->noise));
    margin = brn_d3_add(margin, brn_d3_scale(brn_d3_from(of->stretch), 0.5));
    BrnDVec3 low = brn_d3_sub(open->low, margin), high = brn_d3_add(open->high, margin),
             far = brn_d3_max(high, brn_d3_scale(low, -1));
    if (of->mirror_x || of->mirror_y || of->mirror_z || of->folds > 1 || of->twist != 0 || of->bend != 0 ||
        of->repeats[0] + of->repeats[1] + of->repeats[2]) {
        far.x = of->folds > 1 ? far.z = hypot(far.x, far.z) : far.x;
        for (int axis = 0; axis < 3; axis++)
            far = brn_with_along(far, axis,
                                 brn_along(far, axis) +
                                     brn_along(brn_d3_from(of->spacing), axis) * brn_max(of->repeats[axis] - 1, 0) / 2);
        far.x = of->twist != 0 ? far.z = hypot(far.x, far.z) : far.x;
        far.x = of->bend != 0 ? far.y = hypot(far.x, far.y) : far.x;
        high = far, low = brn_d3_scale(far, -1);
    }
    open->low = low, open->high = high;
    double slope = 1 + (of->ripple != 0 ? 2 * M_PI * fabsf(of->ripple) / of->ripple_size : 0) +
                   (of->noise != 0 ? 3 * fabsf(of->noise) / of->noise_size : 0);
    return slope * hypot(1, of->twist * far.z) * (1 + fabsf(of->bend) * far.x / 2);
}

static void draw_sculpture(BrnCanvas *canvas, const BrnOpenSculpture *whole) {
    const BrnSculptor *sculptor = &canvas->space.sculptor;
    BrnDVec3 size = brn_d3_sub(whole->high, whole->low), centre = brn_d3_lerp(whole->low, whole->high, 0.5);
    size = brn_d3_add(size, cube(0.04 * brn_d3_length(size)));
    BrnWord *words =
        sculptor->words.failed ? NULL : BRN_ADD(canvas->recording.words, BRN_SCULPT_HEAD + sculptor->words.count);
    if (!words) {
        brn_report(canvas, "brn_end_sculpture", "memory ran out");
        return;
    }
    words[0] = (BrnWord){(float)size.x, (float)size.y, (float)size.z, (float)sculptor->words.count};
    words[1] = (BrnWord){(float)centre.x, (float)centre.y, (float)centre.z, 0};
    memcpy(words + BRN_SCULPT_HEAD, sculptor->words.items, sculptor->words.count * sizeof *words);
    BrnInk ink = brn_ink_of(
        brn_alpha(brn_gray(1), canvas->pen.fill.kind == BRN_INK_COLOR ? brn_ink_color(canvas->pen.fill.color).a : 1));
    brn_record_mesh(
        canvas, "brn_end_sculpture", brn_primitive(&canvas->space, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_BOX}),
        brn_matrix_multiply(&whole->frame,
                            &(BrnMatrix){.x.x = size.x, .y.y = size.y, .z.z = size.z, .translation = centre}),
        &ink,
        (BrnDrawn){
            .sculpture = {(uint32_t)(words - canvas->recording.words.items), BRN_SCULPT_HEAD + sculptor->words.count}});
}

void brn_end_sculpture(BrnSketch *s) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnSculptor *sculptor = &canvas->space.sculptor;
    if (sculptor->refused) {
        sculptor->refused--;
        return;
    }
    if (!BRN_CHECK(canvas, sculptor->depth, "it has no brn_begin_sculpture"))
        return;
    brn_canvas_leave(canvas, __func__);
    BrnOpenSculpture ended = sculptor->open[--sculptor->depth], *outer = sculptor->depth ? innermost(canvas) : NULL;
    if (ended.low.x > ended.high.x) {
        sculptor->words.count = ended.first_word;
        return;
    }
    const BrnSculpture *of = &ended.sculpture;
    double slope = finish_box(&ended);
    BrnWord *step = add_step(canvas, BRN_STEP_END, outer, &ended.within);
    if (step) {
        step[6] = (BrnWord){of->grow, of->shell, (float)slope, 0};
        step[7] = (BrnWord){of->ripple, of->ripple_size, of->noise, of->noise_size};
    }
    if (outer)
        add_box(outer, &ended.within, ended.low, ended.high);
    else
        draw_sculpture(canvas, &ended);
}

void brn_canvas_end_sculptures(BrnCanvas *canvas) {
    while (canvas->space.sculptor.depth || canvas->space.sculptor.refused) {
        brn_report(canvas, "brn_begin_sculpture", "it has no brn_end_sculpture");
        brn_end_sculpture(&canvas->sketch);
    }
}

void brn_sculpt(BrnSketch *s, BrnSculpt sculpt) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!canvas->space.sculptor.refused &&
        BRN_CHECK(canvas, canvas->space.sculptor.depth, "it belongs in a sculpture") &&
        BRN_CHECK_SIZES(canvas, sculpt.size, (float)sculpt.steps) &&
        BRN_CHECK_CHOICE(canvas, sculpt.way, BRN_SCULPT_PIPE) &&
        BRN_CHECK_CHOICE(canvas, sculpt.seam, BRN_SEAM_COLUMNS))
        innermost(canvas)->sculpt = sculpt;
}

/* The fields of the rest understate it, so leaving one out where it is far away could move a seam. */
static bool is_true_distance(const BrnFieldShape *shape, const BrnMatrix *matrix) {
    bool is_ball = shape->sizes.x == shape->sizes.y && shape->sizes.y == shape->sizes.z;
    return (shape->kind == BRN_STEP_ELLIPSOID ? is_ball : shape->kind <= BRN_STEP_LINK) &&
           brn_matrix_stretch(matrix) < 1.001 * least_stretch(matrix);
}

static double radius_of(const BrnFieldShape *shape) {
    double rounding = shape->kind == BRN_STEP_BOX         ? shape->sizes.w
                      : shape->kind == BRN_STEP_ELLIPSOID ? shape->sizes.x
                                                          : 0;
    return brn_d3_distance(shape->reach, cube(rounding)) + rounding;
}

void brn_sculpt_shape(BrnCanvas *canvas, const char *call, BrnFieldShape shape) {
    BrnSculptor *sculptor = &canvas->space.sculptor;
    const float sizes[] = {shape.sizes.x, shape.sizes.y, shape.sizes.z, shape.sizes.w};
    if (!brn_all_sound(sizes, 4) || !brn_none_negative(sizes, 4)) {
        brn_report(canvas, call, brn_all_sound(sizes, 4) ? "a size is negative" : BRN_UNSOUND);
        return;
    }
    bool is_alone = !sculptor->depth && !sculptor->refused;
    if (is_alone)
        brn_begin_sculpture(&canvas->sketch, (BrnSculpture){0});
    BrnMatrix own =
        shape.matrix ? brn_matrix_multiply(&canvas->pen.space->transform, shape.matrix) : canvas->pen.space->transform;
    if (sculptor->shape_count >= BRN_MAX_SCULPTURE_SHAPES) {
        brn_report(canvas, call, "a sculpture has more than 256 shapes");
    } else if (sculptor->depth && !sculptor->refused && brn_matrix_determinant(&own) != 0 &&
               canvas->pen.fill.kind != BRN_INK_NONE) {
        BrnOpenSculpture *open = innermost(canvas);
        BrnMatrix within = brn_matrix_relative(&open->frame, own);
        BrnWord *step = add_step(canvas, shape.kind, open, &within);
        BrnWord color = brn_premultiplied(
            canvas->pen.fill.kind == BRN_INK_COLOR ? brn_alpha(brn_ink_color(canvas->pen.fill.color), 1) : brn_gray(1));
        if (step)
            step[4] = (BrnWord){color.x, color.y, color.z, step[4].w}, step[6] = shape.sizes;
        if (step && open->sculpt.way == BRN_SCULPT_ADD && is_true_distance(&shape, &within))
            step[9] = (BrnWord){(float)within.translation.x, (float)within.translation.y, (float)within.translation.z,
                                (float)(radius_of(&shape) * brn_matrix_stretch(&within)) + open->sculpt.size};
        add_box(open, &within, brn_d3_scale(shape.reach, -1), shape.reach);
        sculptor->shape_count++;
    }
    if (is_alone)
        brn_end_sculpture(&canvas->sketch);
}

#define SHAPE(kind, ...) brn_sculpt_shape(brn_canvas(s), __func__, (BrnFieldShape){BRN_STEP_##kind, __VA_ARGS__})

void brn_rounded_box(BrnSketch *s, float width, float height, float depth, float radius) {
    BrnVec3 half = {width / 2, height / 2, depth / 2};
    SHAPE(BOX, {half.x, half.y, half.z, brn_minf(brn_minf(half.x, half.y), brn_minf(half.z, radius))},
          .reach = brn_d3_from(half));
}

void brn_ellipsoid(BrnSketch *s, float x_radius, float y_radius, float z_radius) {
    SHAPE(ELLIPSOID, {x_radius, y_radius, z_radius, 0}, .reach = {x_radius, y_radius, z_radius});
}

void brn_capsule(BrnSketch *s, float radius, float length) {
    SHAPE(BOX, {radius, length / 2 + radius, radius, radius}, .reach = {radius, length / 2 + radius, radius});
}

void brn_rod(BrnSketch *s, BrnDVec3 from, BrnDVec3 to, float radius) {
    if (!BRN_CHECK(brn_canvas(s), brn_point_sound(from) && brn_point_sound(to), BRN_UNSOUND))
        return;
    float half = (float)brn_d3_distance(from, to) / 2;
    BrnMatrix matrix = half > 0 ? brn_matrix_looking(from, to, brn_xyz(0, 1, 0)) : BRN_MATRIX_IDENTITY;
    matrix.translation = brn_d3_lerp(from, to, 0.5);
    SHAPE(BOX, {radius, radius, half + radius, radius}, {radius, radius, half + radius}, &matrix);
}

void brn_octahedron(BrnSketch *s, float radius) { SHAPE(OCTAHEDRON, {.x = radius}, .reach = cube(radius)); }
void brn_hex_prism(BrnSketch *s, float radius, float height) {
    SHAPE(HEX_PRISM, {radius, .y = height / 2}, .reach = {1.155 * radius, height / 2, radius});
}
void brn_pyramid(BrnSketch *s, float side, float height) {
    SHAPE(PYRAMID, {side / 2, .y = height / 2}, .reach = {side / 2, height / 2, side / 2});
}

void brn_torus_arc(BrnSketch *s, float radius, float tube_radius, float radians) {
    SHAPE(TORUS, {radius, tube_radius, radians / 2, 0},
          .reach = {radius + tube_radius, tube_radius, radius + tube_radius});
}

void brn_link(BrnSketch *s, float radius, float tube_radius, float length) {
    SHAPE(LINK, {radius, tube_radius, length / 2, 0},
          .reach = {radius + tube_radius, length / 2 + radius + tube_radius, tube_radius});
}
