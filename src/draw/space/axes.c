/* The axis widget: a ball at each end of each axis, which looks from there when it is clicked. The middle gives the
 * isometric view. Its letters are strokes, so that it needs no font. */
#include "draw/canvas.h"

#include <burin/sketch.h>

#define DARK 0x111317
#define GROUND 0x292c33

enum { ARM = 30, BALL = 8, FROM_CORNER = 56, LEAST_AREA = 220 };

typedef struct Ball {
    BrnVec2 at;
    double nearness;
    int axis;
    bool positive;
    BrnOrbitView view;
} Ball;

BrnColor brn_axis_color(int axis) { return brn_hex(axis == 0 ? 0xee6b6e : axis == 1 ? 0x86c766 : 0x62a8ff); }

static bool is_shown(BrnCamera camera) { return camera.width >= LEAST_AREA && camera.height >= LEAST_AREA; }
static BrnVec2 center_of(BrnCamera camera) {
    return (BrnVec2){camera.x + camera.width - FROM_CORNER, camera.y + FROM_CORNER};
}

/* From the farthest. */
static void place_balls(BrnCamera camera, bool z_up, Ball balls[6]) {
    static const BrnOrbitView views[2][6] = {
        {BRN_VIEW_RIGHT, BRN_VIEW_LEFT, BRN_VIEW_TOP, BRN_VIEW_BOTTOM, BRN_VIEW_FRONT, BRN_VIEW_BACK},
        {BRN_VIEW_RIGHT, BRN_VIEW_LEFT, BRN_VIEW_BACK, BRN_VIEW_FRONT, BRN_VIEW_TOP, BRN_VIEW_BOTTOM}};
    BrnMatrix frame = brn_matrix_looking(camera.eye, camera.target, camera.up);
    BrnVec2 center = center_of(camera);
    for (int i = 0; i < 6; i++) {
        int axis = i / 2, place = i;
        double reach = i % 2 ? -ARM : ARM;
        Ball ball = {{center.x + (float)(reach * brn_along(frame.x, axis)),
                      center.y - (float)(reach * brn_along(frame.y, axis))},
                     reach * brn_along(frame.z, axis),
                     axis,
                     reach > 0,
                     views[z_up][i]};
        for (; place && balls[place - 1].nearness > ball.nearness; place--)
            balls[place] = balls[place - 1];
        balls[place] = ball;
    }
}

int brn_axes_view_at(BrnCamera camera, bool z_up, float x, float y) {
    BrnVec2 center = center_of(camera);
    if (!is_shown(camera) || hypotf(x - center.x, y - center.y) > ARM + BALL + 4)
        return -1;
    Ball balls[6];
    place_balls(camera, z_up, balls);
    for (int i = 5; i >= 0; i--) /* The one that is looked along already gives the opposite view. */
        if (hypotf(x - balls[i].at.x, y - balls[i].at.y) <= BALL + 2)
            return (int)balls[balls[i].nearness > ARM - 1e-3 ? 0 : i].view;
    return BRN_VIEW_ISOMETRIC;
}

static void draw_letter(BrnSketch *s, int axis, BrnVec2 at) {
    static const float strokes[3][3][4] = {{{-1, -1, 1, 1}, {1, -1, -1, 1}, {0, 0, 0, 0}},
                                           {{-1, -1, 0, 0}, {1, -1, 0, 0}, {0, 0, 0, 1}},
                                           {{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}}};
    brn_stroke(s, brn_hex(DARK));
    brn_stroke_width(s, 1.7F);
    for (int i = 0; i < 3; i++) {
        const float *stroke = strokes[axis][i];
        brn_line(s, at.x + 2.6F * stroke[0], at.y + 3.2F * stroke[1], at.x + 2.6F * stroke[2], at.y + 3.2F * stroke[3]);
    }
}

void brn_axes(BrnSketch *s, BrnCamera camera, bool z_up, int lit) {
    if (!is_shown(camera))
        return;
    Ball balls[6];
    place_balls(camera, z_up, balls);
    BrnVec2 center = center_of(camera);
    brn_push(s);
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_no_stroke(s);
    brn_fill(s, brn_alpha(brn_hex(DARK), 0.8F));
    if (lit >= 0)
        brn_circle(s, center.x, center.y, ARM + BALL + 4);
    for (int i = 0; i < 6; i++) {
        Ball ball = balls[i];
        BrnColor color = (int)ball.view == lit ? brn_gray(1) : brn_axis_color(ball.axis);
        BrnColor faded = brn_mix(color, brn_hex(GROUND), 0.4F);
        brn_stroke(s, ball.positive ? color : faded);
        brn_stroke_width(s, ball.positive ? 1.75F : 1.25F);
        brn_fill(s, ball.positive ? color : brn_mix(color, brn_hex(GROUND), 0.82F));
        if (ball.positive)
            brn_line(s, center.x, center.y, ball.at.x, ball.at.y);
        brn_circle(s, ball.at.x, ball.at.y, ball.positive ? BALL - 1 : BALL - 2);
        if (ball.positive)
            draw_letter(s, ball.axis, ball.at);
    }
    brn_pop(s);
}

void brn_guides(BrnSketch *s, BrnOrbit *orbit) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnCamera camera = brn_camera_filled(canvas);
    bool clicked = brn_released(s, BRN_MOUSE_LEFT) &&
                   hypotf(s->released_at.x - s->pressed_at.x, s->released_at.y - s->pressed_at.y) < BALL / 2.0F;
    int view = clicked ? brn_axes_view_at(camera, orbit->z_up, s->released_at.x, s->released_at.y) : -1;
    for (int i = 0; i <= BRN_VIEW_ISOMETRIC && (brn_down(s, BRN_KEY_CONTROL) || brn_released(s, BRN_KEY_CONTROL)); i++)
        view = brn_pressed(s, '1' + i) ? i : view;
    if (view >= 0)
        brn_orbit_look(orbit, (BrnOrbitView)view);
    if (!canvas->shows_guides)
        return;
    brn_push(s);
    brn_reset_transform(s);
    brn_blend(s, BRN_BLEND_NORMAL);
    BrnDVec3 middle = brn_with_along(camera.target, orbit->z_up ? 2 : 1, 0);
    brn_grid(s, middle, 3 * brn_d3_distance(camera.eye, middle), orbit->z_up);
    brn_axes(s, camera, orbit->z_up, brn_axes_view_at(camera, orbit->z_up, s->mouse.x, s->mouse.y));
    brn_pop(s);
}
