/* The ground grid. */
#include "base/vector.h"

#include <burin/sketch.h>

enum { MOST_CELLS = 20, PIECES = 12, MAJOR_EVERY = 5 }; /* Cells from the middle to the rim. */

double brn_grid_step(double radius) {
    double least = radius / MOST_CELLS, power = least > 0 ? pow(10, floor(log10(least))) : 0;
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void brn_grid(BrnSketch *s, BrnDVec3 middle, double radius, bool z_up) {
    int up = z_up ? 2 : 1;
    double step = brn_grid_step(radius);
    brn_push(s);
    brn_stroke_width(s, 1);
    for (int side = 1; side <= 2 && step > 0; side++) {
        int across = (up + side) % 3, along = 3 - up - across;
        for (int line = -MOST_CELLS; line <= MOST_CELLS; line++) {
            double number = rint(brn_along(middle, across) / step) + line,
                   aside = (number * step - brn_along(middle, across)) / radius;
            if (fabs(aside) >= 1)
                continue;
            double half = sqrt(1 - aside * aside), strength = fmod(number, MAJOR_EVERY) == 0 ? 0.075 : 0.032;
            BrnDVec3 center = brn_with_along(middle, across, number * step);
            for (int piece = 0; piece < PIECES; piece++) {
                double from = half * (2.0 * piece / PIECES - 1), to = from + 2 * half / PIECES;
                double fade = 1 - brn_smoothstep(0.25F, 1, (float)hypot(aside, (from + to) / 2));
                brn_stroke(s, number == 0 ? brn_alpha(brn_axis_color(along), (float)(0.3 * fade))
                                          : brn_rgba(0.9F, 0.94F, 1, (float)(strength * fade)));
                brn_line3(s, brn_with_along(center, along, brn_along(center, along) + from * radius),
                          brn_with_along(center, along, brn_along(center, along) + to * radius));
            }
        }
    }
    brn_pop(s);
}
