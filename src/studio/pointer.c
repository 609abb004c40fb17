/* The pointer on the model's part of the canvas: a click picks or measures, and a drag or the wheel moves the camera.
 */
#include "studio/viewer.h"

static int view_at(const BrnStudio *studio, BrnPointer at) {
    return brn_axes_view_at(studio->camera, studio->viewing.view.orbit.z_up, at.x, at.y);
}

static const float CLICK_REACH = 4, DOUBLE_CLICK_SECONDS = 0.4F;

static BrnStreamHit pick(const BrnStudio *studio, const BrnSketch *s, BrnPointer at) {
    const BrnViewing *viewing = &studio->viewing;
    if (!viewing->drawn)
        return (BrnStreamHit){.object = BRN_NO_OBJECT};
    BrnRay ray = brn_ray(s, at.x, at.y);
    if (studio->camera.ortho_height > 0) { /* It also shows what is behind the eye. */
        double back = brn_d3_distance(studio->camera.eye, viewing->low) + brn_d3_distance(viewing->low, viewing->high);
        for (int axis = 0; axis < 3; axis++)
            ray.origin[axis] -= back * ray.direction[axis];
    }
    return brn_stream_pick(viewing->model.stream, 0, &ray);
}

static bool is_near(BrnPointer a, BrnPointer b) { return hypotf(a.x - b.x, a.y - b.y) <= CLICK_REACH; }

static void click(BrnStudio *studio, const BrnSketch *s, BrnPointer at) {
    BrnViewing *viewing = &studio->viewing;
    int view = view_at(studio, at);
    bool again = s->time - studio->clicked_at < DOUBLE_CLICK_SECONDS + s->dt && is_near(at, studio->clicked);
    studio->clicked = at;
    studio->clicked_at = again ? -INFINITY : s->time;
    studio->redraws = true;
    if (studio->help_open) {
        studio->help_open = false;
    } else if (view >= 0) {
        brn_studio_look(studio, s, (BrnOrbitView)view);
    } else if (viewing->measuring) {
        brn_ruler_touch(&viewing->ruler, pick(studio, s, at));
    } else if (again) {
        brn_studio_fit(studio, s);
    } else {
        BrnStreamHit hit = pick(studio, s, at);
        brn_studio_select(studio, hit.object == BRN_NO_OBJECT ? BRN_NO_SELECTION
                                                              : (BrnSelection){hit.object, 1, hit.face, UINT32_MAX});
    }
}

static void hover(BrnStudio *studio, const BrnSketch *s, bool on_canvas) {
    BrnRuler *ruler = &studio->viewing.ruler;
    bool idle = on_canvas && !studio->viewing.view.orbit.motion.button;
    int view = idle ? view_at(studio, s->mouse) : -1;
    studio->redraws |= view != studio->hovered_view;
    studio->hovered_view = view;
    if (ruler->pending_ends && idle && (s->mouse.x != s->previous_mouse.x || s->mouse.y != s->previous_mouse.y)) {
        ruler->pending.ends[1] = pick(studio, s, s->mouse);
        int ends = ruler->pending.ends[1].object == BRN_NO_OBJECT ? 1 : 2;
        studio->redraws |= ends + ruler->pending_ends > 2;
        ruler->pending_ends = ends;
    }
}

void brn_studio_take_pointer(BrnStudio *studio, const BrnSketch *s) {
    BrnOrbit *orbit = &studio->viewing.view.orbit;
    BrnArea area = {orbit->x, orbit->y, orbit->width, orbit->height};
    bool free = !studio->panel.takes_pointer, on_canvas = free && brn_area_holds(area, s->mouse.x, s->mouse.y);
    hover(studio, s, on_canvas);

    bool pans = brn_pressed(s, BRN_MOUSE_RIGHT) || brn_pressed(s, BRN_MOUSE_MIDDLE) ||
                (brn_pressed(s, BRN_MOUSE_LEFT) && brn_down(s, BRN_KEY_SHIFT));
    if (on_canvas && (pans || s->scroll_y != 0)) {
        BrnStreamHit hit = pick(studio, s, pans ? s->pressed_at : s->mouse);
        if (hit.object != BRN_NO_OBJECT)
            brn_orbit_focus(orbit, hit.position);
    }

    /* The rig sees the pointer stand still until it has gone too far for a click. */
    BrnSketch input = *s;
    if (brn_pressed(s, BRN_MOUSE_LEFT))
        studio->clicking = free && brn_area_holds(area, s->pressed_at.x, s->pressed_at.y);
    bool held = brn_down(s, BRN_MOUSE_LEFT);
    studio->clicking &= is_near(held ? s->mouse : s->released_at, s->pressed_at);
    if (studio->clicking)
        input.mouse = input.released_at = s->pressed_at;
    if (studio->clicking && !held)
        click(studio, s, s->pressed_at);
    studio->clicking &= held;
    orbit->ignores_input = !free;
    brn_orbit_update(&input, orbit);
}
