/* The ground grid: lines at round coordinates, just under the model, which fade out toward a circle. */
#include "studio/viewer.h"

enum { MOST_CELLS = 20, PIECES = 12, MAJOR_EVERY = 5 }; /* Cells from the middle to the rim. */

static double reach_of(const BrnViewing *viewing) {
    BrnDVec3 size = brn_d3_sub(viewing->high, viewing->low);
    return fmax(1.1 * brn_d3_length(brn_with_along(size, brn_up_axis(&viewing->view), 0)), 0.8 * brn_d3_length(size));
}

double brn_studio_grid_step(const BrnViewing *viewing) {
    double least = reach_of(viewing) / MOST_CELLS, power = least > 0 ? pow(10, floor(log10(least))) : 0;
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void brn_studio_draw_grid(const BrnViewing *viewing, BrnSketch *s) {
    int up = brn_up_axis(&viewing->view);
    double reach = reach_of(viewing), step = brn_studio_grid_step(viewing);
    BrnDVec3 middle =
        brn_with_along(brn_d3_lerp(viewing->low, viewing->high, 0.5), up, brn_along(viewing->low, up) - reach / 500);
    brn_stroke_width(s, 1);
    for (int side = 1; side <= 2 && step > 0; side++) {
        int across = (up + side) % 3, along = 3 - up - across;
        for (int line = -MOST_CELLS; line <= MOST_CELLS; line++) {
            double number = rint(brn_along(middle, across) / step) + line,
                   aside = (number * step - brn_along(middle, across)) / reach;
            if (fabs(aside) >= 1)
                continue;
            double half = sqrt(1 - aside * aside), strength = fmod(number, MAJOR_EVERY) == 0 ? 0.075 : 0.032;
            BrnDVec3 center = brn_with_along(middle, across, number * step);
            for (int piece = 0; piece < PIECES; piece++) {
                double from = half * (2.0 * piece / PIECES - 1), to = from + 2 * half / PIECES;
                double fade = 1 - brn_smoothstep(0.25F, 1, (float)hypot(aside, (from + to) / 2));
                brn_stroke(s, number == 0 ? brn_alpha(brn_axis_color(along), (float)(0.3 * fade))
                                          : brn_rgba(0.9F, 0.94F, 1, (float)(strength * fade)));
                brn_line3(s, brn_with_along(center, along, brn_along(center, along) + from * reach),
                          brn_with_along(center, along, brn_along(center, along) + to * reach));
            }
        }
    }
}
