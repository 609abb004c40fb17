/* The text is parts between '~'. Each is a letter, and then numbers between '_'. */
#include "studio/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double FARTHEST = 1e14; /* Drawing refuses numbers from 1e15. */

enum { EDGES = 1, GRID = 2, ORTHOGRAPHIC = 4, Z_UP = 8, ALL_MODES = 15, MOST_NUMBERS = 6, LONGEST_RUN = 24 };

typedef struct Writer {
    char *at, *end;
} Writer;

static void put(Writer *writer, const char *before, double number, int digits) {
    int length = snprintf(writer->at, (size_t)(writer->end - writer->at), "%s%.*g", before, digits, number + 0.0);
    char *plus = strchr(writer->at, '+'); /* Of an exponent. In a URL it may stand for a space. */
    if (plus)
        memmove(plus, plus + 1, strlen(plus));
    writer->at += length - (plus != NULL);
}

static void put_index(Writer *writer, const char *before, uint32_t index) {
    put(writer, before, index == UINT32_MAX ? -1.0 : index, 10);
}

/* To a hundred-thousandth of the eye's distance, which is far below a pixel. */
static void put_place(Writer *writer, const char *before, double place, double distance) {
    double digits = place == 0 ? 0 : 6 + ceil(log10(fabs(place) / distance));
    put(writer, before, digits < 1 ? 0 : place, (int)fmax(fmin(digits, 17), 1));
}

static double rounded_degrees(double radians) { return rint(remainder(radians / BRN_DEGREE, 360) * 1000) / 1000; }

bool brn_view_state_write(const BrnViewState *view, char *text, size_t size) {
    Writer writer = {text, text + size};
    BrnOrbitPose pose = view->orbit.pose;
    put_place(&writer, "c", pose.target.x, pose.distance);
    put_place(&writer, "_", pose.target.y, pose.distance);
    put_place(&writer, "_", pose.target.z, pose.distance);
    put(&writer, "_", pose.distance, 6);
    put(&writer, "_", rounded_degrees(pose.yaw), 6);
    put(&writer, "_", rounded_degrees(pose.pitch), 6);
    put_index(&writer, "~m",
              view->edges * EDGES | view->grid * GRID | view->orbit.orthographic * ORTHOGRAPHIC |
                  view->orbit.z_up * Z_UP);
    put_index(&writer, "_", view->coloring);
    put(&writer, "_", fmax(view->pixels, 0), 6);
    if (view->section.on) {
        put(&writer, "~s", view->section.axis, 1);
        put(&writer, "_", view->section.position, 15);
        put(&writer, "_", view->section.flipped, 1);
    }
    if (view->selection.count || view->selection.node != UINT32_MAX) {
        put_index(&writer, "~o", view->selection.first);
        put_index(&writer, "_", view->selection.count);
        put_index(&writer, "_", view->selection.face);
        put_index(&writer, "_", view->selection.node);
    }
    const uint32_t *bounds = view->hidden.bounds;
    for (uint32_t i = 0; i < view->hidden.count; i += 2) {
        if (writer.end - writer.at <= LONGEST_RUN)
            return false;
        put(&writer, i ? "_" : "~h", bounds[i] - (i ? bounds[i - 1] : 0), 10);
        put(&writer, "_", bounds[i + 1] - bounds[i], 10);
    }
    return true;
}

/* Moves past the number and the '_' after it. */
static bool take_number(const char **text, double *number) {
    size_t length = strspn(*text, "0123456789.-e");
    char *end = NULL;
    *number = strtod(*text, &end);
    if (!length || end != *text + length || !(fabs(*number) <= FARTHEST))
        return false;
    *text = end + (*end == '_');
    return true;
}

static bool is_whole(double number, double least, double most) {
    return number >= least && number <= most && number == floor(number);
}

static uint32_t index_of(double number) { return number < 0 ? UINT32_MAX : (uint32_t)number; }

static void read_hidden(BrnViewState *view, const char *text, uint32_t object_count) {
    double end = 0, gap = 0, length = 0;
    while (take_number(&text, &gap) && take_number(&text, &length) && is_whole(gap, 0, object_count - end) &&
           is_whole(length, 0, object_count - end - gap)) {
        end += gap + length;
        brn_runs_set(&view->hidden, (uint32_t)(end - length), (uint32_t)end, true);
    }
}

static void read_part(BrnViewState *view, char letter, const char *text, uint32_t object_count) {
    double n[MOST_NUMBERS];
    int count = 0;
    while (count < MOST_NUMBERS && take_number(&text, &n[count]))
        count++;
    if (*text && *text != '~')
        return;
    if (letter == 'c' && count == 6 && n[3] > 0 && fabs(n[4]) <= 360 && fabs(n[5]) <= 90) {
        view->orbit.pose = (BrnOrbitPose){{n[0], n[1], n[2]}, n[3], n[4] * BRN_DEGREE, n[5] * BRN_DEGREE};
    } else if (letter == 'm' && count == 3 && is_whole(n[0], 0, ALL_MODES) && is_whole(n[1], 0, BRN_COLOR_BY_OBJECT) &&
               (n[2] == 0 || (n[2] >= 1.0 / BRN_LEAST_PIXELS_SHARE && n[2] <= BRN_MOST_PIXELS))) {
        int modes = (int)n[0];
        view->edges = modes & EDGES, view->grid = modes & GRID;
        view->orbit.orthographic = modes & ORTHOGRAPHIC, view->orbit.z_up = modes & Z_UP;
        view->coloring = (BrnColoring)n[1];
        view->pixels = n[2] > 0 ? n[2] : BRN_FINEST;
    } else if (letter == 's' && count == 3 && is_whole(n[0], 0, 2) && is_whole(n[2], 0, 1)) {
        view->section = (BrnCutting){true, n[2] != 0, (int)n[0], n[1]};
    } else if (letter == 'o' && count == 4 && is_whole(n[0], 0, object_count) &&
               is_whole(n[1], 0, object_count - n[0]) && is_whole(n[2], -1, UINT32_MAX) &&
               is_whole(n[3], -1, UINT32_MAX)) {
        view->selection =
            (BrnSelection){index_of(n[0]), index_of(n[1]), index_of(n[1] == 1 ? n[2] : -1), index_of(n[3])};
    }
}

void brn_view_state_read(BrnViewState *view, const char *text, uint32_t object_count) {
    while (*text) {
        if (*text == 'h')
            read_hidden(view, text + 1, object_count);
        else
            read_part(view, *text, text + 1, object_count);
        text += strcspn(text, "~");
        text += *text == '~';
    }
}
