/* The axis widget: a ball at each end of each axis, which looks from there when it is clicked. The middle gives the
 * isometric view. Its letters are strokes, since a page draws no text on the canvas. */
#include "studio/projector.h"
#include "studio/viewer.h"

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
static void place_balls(const BrnStudio *studio, Ball balls[6]) {
    static const BrnOrbitView views[2][6] = {
        {BRN_VIEW_RIGHT, BRN_VIEW_LEFT, BRN_VIEW_TOP, BRN_VIEW_BOTTOM, BRN_VIEW_FRONT, BRN_VIEW_BACK},
        {BRN_VIEW_RIGHT, BRN_VIEW_LEFT, BRN_VIEW_BACK, BRN_VIEW_FRONT, BRN_VIEW_TOP, BRN_VIEW_BOTTOM}};
    BrnProjector projector = brn_projector(studio->camera);
    BrnVec2 center = center_of(studio->camera);
    for (int i = 0; i < 6; i++) {
        int axis = i / 2, place = i;
        double reach = i % 2 ? -ARM : ARM;
        Ball ball = {{center.x + (float)(reach * brn_along(projector.right, axis)),
                      center.y - (float)(reach * brn_along(projector.up, axis))},
                     reach * brn_along(projector.back, axis),
                     axis,
                     reach > 0,
                     views[studio->viewing.view.orbit.z_up][i]};
        for (; place && balls[place - 1].nearness > ball.nearness; place--)
            balls[place] = balls[place - 1];
        balls[place] = ball;
    }
}

int brn_studio_view_at(const BrnStudio *studio, BrnPointer at) {
    BrnVec2 center = center_of(studio->camera);
    if (!is_shown(studio->camera) || hypotf(at.x - center.x, at.y - center.y) > ARM + BALL + 4)
        return -1;
    Ball balls[6];
    place_balls(studio, balls);
    for (int i = 5; i >= 0; i--) /* The one that is looked along already gives the opposite view. */
        if (hypotf(at.x - balls[i].at.x, at.y - balls[i].at.y) <= BALL + 2)
            return (int)balls[balls[i].nearness > ARM - 1e-3 ? 0 : i].view;
    return BRN_VIEW_ISOMETRIC;
}

static void draw_letter(BrnSketch *s, int axis, BrnVec2 at) {
    static const float strokes[3][3][4] = {{{-1, -1, 1, 1}, {1, -1, -1, 1}, {0, 0, 0, 0}},
                                           {{-1, -1, 0, 0}, {1, -1, 0, 0}, {0, 0, 0, 1}},
                                           {{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}}};
    brn_stroke(s, brn_shade(BRN_SHADE_WELL));
    brn_stroke_width(s, 1.7F);
    for (int i = 0; i < 3; i++) {
        const float *stroke = strokes[axis][i];
        brn_line(s, at.x + 2.6F * stroke[0], at.y + 3.2F * stroke[1], at.x + 2.6F * stroke[2], at.y + 3.2F * stroke[3]);
    }
}

void brn_studio_draw_axes(const BrnStudio *studio, BrnSketch *s) {
    if (!is_shown(studio->camera))
        return;
    Ball balls[6];
    place_balls(studio, balls);
    BrnVec2 center = center_of(studio->camera);
    brn_push(s);
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_no_stroke(s);
    brn_fill(s, brn_alpha(brn_shade(BRN_SHADE_WELL), 0.8F));
    if (studio->hovered_view >= 0)
        brn_circle(s, center.x, center.y, ARM + BALL + 4);
    for (int i = 0; i < 6; i++) {
        Ball ball = balls[i];
        BrnColor color = (int)ball.view == studio->hovered_view ? brn_gray(1) : brn_axis_color(ball.axis);
        BrnColor faded = brn_mix(color, brn_shade(BRN_SHADE_BACKDROP), 0.4F);
        brn_stroke(s, ball.positive ? color : faded);
        brn_stroke_width(s, ball.positive ? 1.75F : 1.25F);
        brn_fill(s, ball.positive ? color : brn_mix(color, brn_shade(BRN_SHADE_BACKDROP), 0.82F));
        if (ball.positive)
            brn_line(s, center.x, center.y, ball.at.x, ball.at.y);
        brn_circle(s, ball.at.x, ball.at.y, ball.positive ? BALL - 1 : BALL - 2);
        if (ball.positive)
            draw_letter(s, ball.axis, ball.at);
    }
    brn_pop(s);
}
