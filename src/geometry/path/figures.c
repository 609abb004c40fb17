/* Every outline runs clockwise. */
#include "geometry/path/figures.h"

static const BrnVec2 ORIGIN = {0, 0}, RIGHT = {1, 0}, DOWN = {0, 1}, LEFT = {-1, 0}, UP = {0, -1};
static const float TURN = (float)(2 * M_PI), ROOT_HALF = (float)M_SQRT1_2;

static BrnVec2 mirrored(BrnVec2 p) { return (BrnVec2){-p.x, p.y}; }
static BrnVec2 flipped(BrnVec2 p) { return (BrnVec2){p.x, -p.y}; }

typedef struct Wheel {
    BrnVec2 centre;
    float radius; /* 0 for a sharp corner, which may be concave. */
} Wheel;

/* The outward normal of the line that leaves one wheel and touches the next. */
static BrnVec2 belt_normal(Wheel from, Wheel to, BrnVec2 otherwise) {
    BrnVec2 between = brn_v2_sub(to.centre, from.centre);
    float length = brn_v2_length(between);
    if (length == 0)
        return otherwise;
    float along = brn_minf(brn_maxf((from.radius - to.radius) / length, -1), 1);
    return brn_v2_turn(brn_v2_unit(between, RIGHT), (BrnVec2){along, -sqrtf(1 - along * along)});
}

/* A taut belt around wheels, of which at least two have different centres. */
static void belt(BrnPath *path, const Wheel *wheels, int count) {
    BrnVec2 arriving = UP;
    for (int i = 0; i < count; i++)
        arriving = belt_normal(wheels[i], wheels[(i + 1) % count], arriving);
    for (int i = 0; i < count; i++) {
        BrnVec2 leaving = belt_normal(wheels[i], wheels[(i + 1) % count], arriving);
        brn_path_circle_arc(path, wheels[i].centre, wheels[i].radius, arriving, leaving);
        arriving = leaving;
    }
    brn_path_close(path);
}

void brn_figure_ellipse(BrnPath *path, float rx, float ry) {
    brn_path_move(path, rx, 0);
    for (BrnVec2 from = RIGHT; path->count < 5 && !path->failed; from = brn_v2_right(from)) {
        BrnVec2 to = brn_v2_right(from);
        brn_path_conic(path, (BrnVec2){(from.x + to.x) * rx, (from.y + to.y) * ry}, ROOT_HALF,
                       (BrnVec2){to.x * rx, to.y * ry});
    }
    brn_path_close(path);
}

void brn_figure_box(BrnPath *path, float width, float height, float corner_radius) {
    float radius = brn_minf(corner_radius, brn_minf(width, height) / 2), x = width / 2 - radius,
          y = height / 2 - radius;
    const BrnVec2 centres[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}}, normals[] = {LEFT, UP, RIGHT, DOWN, LEFT};
    for (int i = 0; i < 4; i++)
        brn_path_circle_arc(path, centres[i], radius, normals[i], normals[i + 1]);
    brn_path_close(path);
}

void brn_figure_star(BrnPath *path, float outer_radius, float inner_radius, int points) {
    int corners = inner_radius < 0 ? points : 2 * points;
    double cosine = brn_cos_turns(1.0 / corners), sine = brn_sin_turns(1.0 / corners), x = 0, y = -1;
    for (int i = 0; i < corners; i++) {
        double radius = i % 2 && inner_radius >= 0 ? inner_radius : outer_radius, next_x = x * cosine - y * sine;
        brn_path_line(path, (float)(x * radius), (float)(y * radius));
        y = x * sine + y * cosine;
        x = next_x;
    }
    brn_path_close(path);
}

void brn_figure_trapezoid(BrnPath *path, float top_width, float bottom_width, float height, float skew) {
    const BrnVec2 corners[] = {{(skew - top_width) / 2, -height / 2},
                               {(skew + top_width) / 2, -height / 2},
                               {(bottom_width - skew) / 2, height / 2},
                               {(-bottom_width - skew) / 2, height / 2}};
    brn_path_polyline(path, corners, 4, true);
}

void brn_figure_stairs(BrnPath *path, float width, float height, int steps) {
    for (int i = 0; i <= steps; i++) {
        float done = (float)i / (float)steps - 0.5F, next = i < steps ? (float)(i + 1) / (float)steps - 0.5F : -0.5F;
        brn_path_line(path, width * done, -height * done);
        brn_path_line(path, width * done, -height * next);
    }
    brn_path_close(path);
}

/* The outline runs into each of the two inner lines and back, so they take the stroke and leave the fill whole. */
void brn_figure_cool_s(BrnPath *path, float height) {
    static const BrnVec2 half[] = {{0, -5}, {2, -3}, {2, -1}, {1, 0}, {0, -1},
                                   {0, -3}, {0, -1}, {1, 0},  {2, 1}, {2, 3}};
    for (int i = 0; i < 20; i++)
        brn_path_line_to(path, brn_v2_scale(half[i % 10], i < 10 ? height / 10 : -height / 10));
    brn_path_close(path);
}

void brn_figure_rhombus(BrnPath *path, float width, float height, float corner_radius) {
    float radius = brn_minf(corner_radius, brn_minf(width, height) / 2), x = width / 2 - radius,
          y = height / 2 - radius;
    if (x == 0 || y == 0)
        brn_figure_box(path, width, height, radius);
    else
        belt(path, (Wheel[]){{{0, -y}, radius}, {{x, 0}, radius}, {{0, y}, radius}, {{-x, 0}, radius}}, 4);
}

/* The outward normal where a tip's circle, `reach` along +y from the waist, touches the side's. The side's own radius
 * is not used, since it grows without bound as the shape gets thin. */
static BrnVec2 shoulder_normal(float half_width, float reach, float tip_radius) {
    float waist = half_width - tip_radius, sum = reach * reach + waist * waist;
    return (BrnVec2){(reach * reach - waist * waist) / sum, 2 * reach * waist / sum};
}

/* A circular arc from the path's end, of less than half a turn, that leaves at a heading. */
static void arc_from_heading(BrnPath *path, BrnVec2 heading, BrnVec2 to) {
    if (!path->count)
        return;
    BrnVec2 from = BRN_LAST(*path).to, chord = brn_v2_sub(to, from);
    float weight = brn_v2_dot(heading, brn_v2_unit(chord, heading));
    brn_path_conic(path, brn_v2_step(from, heading, brn_v2_length(chord) / (2 * weight)), weight, to);
}

/* From the left of the waist, over a tip `length` above it, to the right. `way` is -1 to turn all that half round. */
static void pointed_arch(BrnPath *path, float half_width, float length, float tip_radius, float way) {
    BrnVec2 tip = {0, way * (tip_radius - length)};
    BrnVec2 normal = brn_v2_scale(flipped(shoulder_normal(half_width, length - tip_radius, tip_radius)), way);
    if (!path->count)
        brn_path_move(path, -way * half_width, 0);
    arc_from_heading(path, brn_v2_scale(UP, way), brn_v2_step(tip, mirrored(normal), tip_radius));
    brn_path_circle_arc(path, tip, tip_radius, mirrored(normal), normal);
    arc_from_heading(path, brn_v2_right(normal), (BrnVec2){way * half_width, 0});
}

void brn_figure_vesica(BrnPath *path, float width, float height, float corner_radius) {
    float waist = brn_minf(width, height) / 2, length = brn_maxf(width, height) / 2;
    if (corner_radius >= waist) {
        brn_figure_box(path, width, height, corner_radius);
        return;
    }
    pointed_arch(path, waist, length, corner_radius, 1);
    pointed_arch(path, waist, length, corner_radius, -1);
    brn_path_close(path);
    if (width > height)
        brn_path_transform(path, 0, brn_affine_frame(ORIGIN, DOWN));
}

/* A half circle below and a pointed arch above, drawn four high to three wide and then stretched. */
void brn_figure_egg(BrnPath *path, float width, float height) {
    pointed_arch(path, 3, 5, 1.6F, 1);
    brn_path_circle_arc(path, ORIGIN, 3, RIGHT, LEFT);
    brn_path_close(path);
    brn_path_transform(path, 0, (BrnAffine){.a = width / 6, .d = height / 8, .ty = height / 8});
}

/* Four arms, each `reach` long, turned by `axis`. */
static void arms(BrnPath *path, float reach, float half, float radius, BrnVec2 axis) {
    for (int arm = 0; arm < 4; arm++, axis = brn_v2_right(axis)) {
        BrnVec2 side = brn_v2_right(axis), other = brn_v2_scale(side, -1), end = brn_v2_scale(axis, reach - radius);
        brn_path_circle_arc(path, brn_v2_step(end, other, half - radius), radius, other, axis);
        brn_path_circle_arc(path, brn_v2_step(end, side, half - radius), radius, axis, side);
        brn_path_circle_arc(path, brn_v2_scale(brn_v2_add(axis, side), half), 0, side, side);
    }
    brn_path_close(path);
}

void brn_figure_cross(BrnPath *path, float size, float thickness, float corner_radius) {
    if (thickness >= size)
        brn_figure_box(path, size, size, corner_radius);
    else
        arms(path, size / 2, thickness / 2, brn_minf(corner_radius, brn_minf(thickness, size - thickness) / 2), RIGHT);
}

void brn_figure_rounded_x(BrnPath *path, float size, float thickness) {
    float radius = brn_minf(thickness / 2, size / 2 / (1 + ROOT_HALF)); /* Any thicker, and the arms would vanish. */
    arms(path, (size / 2 - radius) / ROOT_HALF + radius, radius, radius, (BrnVec2){ROOT_HALF, ROOT_HALF});
}

void brn_figure_blobby_cross(BrnPath *path, float size, float tip_radius) {
    float radius = brn_minf(tip_radius, size / 4), reach = size / 2 - radius;
    BrnVec2 axis = RIGHT;
    for (int arm = 0; arm < 4; arm++, axis = brn_v2_right(axis)) {
        BrnVec2 side = brn_v2_right(axis);
        brn_path_circle_arc(path, brn_v2_scale(axis, reach), radius, brn_v2_scale(side, -1), side);
        if (reach > radius)
            brn_path_conic(path, brn_v2_scale(brn_v2_add(axis, side), radius), 1,
                           brn_v2_step(brn_v2_scale(side, reach), axis, radius));
    }
    brn_path_close(path);
}

void brn_figure_moon(BrnPath *path, float radius, float bite_radius, float offset, float corner_radius) {
    float apart = fabsf(offset), thickest = radius + apart - bite_radius;
    if (thickest <= 0)
        return;
    if (bite_radius == 0 || apart >= radius + bite_radius) {
        brn_figure_ellipse(path, radius, radius);
    } else if (apart + bite_radius <= radius) { /* A hole. */
        brn_figure_ellipse(path, radius, radius);
        brn_path_move(path, apart + bite_radius, 0);
        brn_path_arc(path, apart, 0, bite_radius, bite_radius, 0, -TURN);
        brn_path_close(path);
    } else {
        /* A horn's circle touches both: its centre is where the two, moved in by its radius, cross. */
        float horn = brn_minf(corner_radius, 0.49F * thickest), outer = radius - horn, inner = bite_radius + horn;
        float x = (apart * apart + (outer - inner) * (outer + inner)) / (2 * apart);
        BrnVec2 centre = {x, sqrtf(brn_maxf((outer - x) * (outer + x), 0))}, bite = {apart, 0};
        BrnVec2 rim = brn_v2_unit(centre, RIGHT), hollow = brn_v2_unit(brn_v2_sub(bite, centre), RIGHT);
        brn_path_circle_arc(path, ORIGIN, radius, rim, LEFT);
        brn_path_circle_arc(path, ORIGIN, radius, LEFT, flipped(rim));
        brn_path_circle_arc(path, flipped(centre), horn, flipped(rim), flipped(hollow));
        brn_path_circle_arc(path, bite, -bite_radius, mirrored(hollow), LEFT);
        brn_path_circle_arc(path, bite, -bite_radius, LEFT, brn_v2_scale(hollow, -1));
        brn_path_circle_arc(path, centre, horn, hollow, rim);
        brn_path_close(path);
    }
    if (offset < 0)
        brn_path_transform(path, 0, brn_affine_frame(ORIGIN, LEFT));
}

void brn_figure_capsule(BrnPath *path, float radius0, float radius1, float length) {
    if (length > 1.0001F * fabsf(radius0 - radius1)) {
        belt(path, (Wheel[]){{ORIGIN, radius0}, {{length, 0}, radius1}}, 2);
        return;
    }
    brn_figure_ellipse(path, brn_maxf(radius0, radius1), brn_maxf(radius0, radius1));
    brn_path_transform(path, 0, brn_affine_frame((BrnVec2){radius1 > radius0 ? length : 0, 0}, RIGHT));
}

/* A square on its corner, with a half circle on each upper side. */
void brn_figure_heart(BrnPath *path, float width) {
    float radius = width / (2 + 2 * ROOT_HALF), step = radius * ROOT_HALF, lobes = (radius - 3 * step) / 2;
    BrnVec2 outer = {ROOT_HALF, ROOT_HALF}, inner = {-ROOT_HALF, -ROOT_HALF};
    brn_path_move(path, 0, lobes + 3 * step);
    brn_path_circle_arc(path, (BrnVec2){-step, lobes}, radius, mirrored(outer), mirrored(inner));
    brn_path_circle_arc(path, (BrnVec2){step, lobes}, radius, inner, outer);
    brn_path_close(path);
}

void brn_figure_cut_disk(BrnPath *path, float radius, float cut) {
    if (cut >= radius) {
        brn_figure_ellipse(path, radius, radius);
    } else if (cut > -radius) {
        BrnVec2 end = {sqrtf((radius - cut) * (radius + cut)) / radius, cut / radius};
        brn_path_circle_arc(path, ORIGIN, radius, mirrored(end), UP);
        brn_path_circle_arc(path, ORIGIN, radius, UP, end);
        brn_path_close(path);
    }
}

void brn_figure_horseshoe(BrnPath *path, float radius, float thickness, float opening, float arm_length) {
    BrnVec2 end = brn_v2_at_turns(0.25 - brn_turns(brn_minf(opening, TURN)) / 2), onward = brn_v2_right(end);
    float outer = radius + thickness / 2, inner = brn_maxf(radius - thickness / 2, 0);
    if (onward.x < 0) /* Arms that lean together stop where they would meet. */
        arm_length = brn_minf(arm_length, inner * end.x / -onward.x);
    BrnVec2 arm = brn_v2_scale(onward, arm_length);
    brn_path_circle_arc(path, ORIGIN, outer, mirrored(end), UP);
    brn_path_circle_arc(path, ORIGIN, outer, UP, end);
    if (arm_length > 0) {
        brn_path_line_to(path, brn_v2_step(arm, end, outer));
        brn_path_line_to(path, brn_v2_step(arm, end, inner));
    }
    brn_path_circle_arc(path, ORIGIN, -inner, end, UP);
    brn_path_circle_arc(path, ORIGIN, -inner, UP, mirrored(end));
    if (arm_length > 0) {
        brn_path_line_to(path, mirrored(brn_v2_step(arm, end, inner)));
        brn_path_line_to(path, mirrored(brn_v2_step(arm, end, outer)));
    }
    brn_path_close(path);
}

void brn_figure_parabola(BrnPath *path, float width, float height) {
    brn_path_move(path, -width / 2, height / 2);
    brn_path_quad(path, -width / 4, -height / 2, 0, -height / 2);
    brn_path_quad(path, width / 4, -height / 2, width / 2, height / 2);
    brn_path_close(path);
}

void brn_figure_tunnel(BrnPath *path, float width, float height) {
    float rise = brn_minf(width / 2, height);
    brn_path_move(path, -width / 2, height / 2);
    brn_path_arc(path, 0, rise - height / 2, width / 2, rise, -TURN / 2, 0);
    if (rise < height)
        brn_path_line(path, width / 2, height / 2);
    brn_path_close(path);
}
