/* After its TILT line, the file is one run of numbers, however its lines are broken. */
#include "formats/light/light.h"

#include "base/text.h"
#include "formats/common/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ANGLES = 10000 };

typedef struct Numbers {
    size_t count;
    double *values;
} Numbers;

typedef struct Reading {
    BrnFormatJob job; /* First, since the task is given this. */
    BrnBytes file;
    BrnLightImage *out;
} Reading;

/* A comma parts numbers here, so it is never a decimal one. */
static void copy_next_word(BrnText *text, char *zeroed, size_t size) {
    while (text->at < text->end && (brn_is_space(*text->at) || *text->at == ','))
        text->at++;
    memcpy(zeroed, text->at, (size_t)(text->end - text->at) < size ? (size_t)(text->end - text->at) : size - 1);
}

static double next_number(BrnText *text) {
    char word[64] = "", *end = NULL;
    copy_next_word(text, word, sizeof word);
    double value = brn_parse_double(word, &end);
    if (end == word || !(fabs(value) < 1e30))
        brn_text_unexpected(text, "a number");
    text->at += end - word;
    return value;
}

static size_t next_count(BrnText *text) {
    double count = next_number(text);
    if (count < 1 || count > MOST_ANGLES || count != floor(count))
        brn_text_fail(text, "a count of angles must be a whole number from 1 to %d", MOST_ANGLES);
    return (size_t)count;
}

static Numbers next_numbers(BrnText *text, size_t count, bool rising) {
    if (count > (size_t)(text->end - text->at))
        brn_text_fail(text, "the file is cut short; copy it again");
    Numbers numbers = {count, BRN_SCRATCH(text->job->worker, double, count)};
    for (size_t i = 0; i < count; i++) {
        numbers.values[i] = next_number(text);
        if (rising && i && numbers.values[i] < numbers.values[i - 1])
            brn_text_fail(text, "the angles do not rise; is a count wrong, or are there decimal commas?");
    }
    return numbers;
}

static void skip_header(BrnText *text) {
    while (brn_text_seek(text) && (text->end - text->at < 4 || !brn_word_is((BrnWord){text->at, 4}, "tilt")))
        brn_text_end_line(text);
    if (text->at == text->end)
        brn_format_fail(text->job, BRN_CORRUPT, "has no TILT line, so it is not an IES file");
    BrnWord line = brn_text_rest(text);
    brn_text_end_line(text);
    if (line.length < 7 || !brn_word_is((BrnWord){line.start + line.length - 7, 7}, "include"))
        return;
    next_number(text);
    next_numbers(text, 2 * next_count(text), false);
}

/* The place of an angle among those measured, with a fraction. */
static double place_among(Numbers angles, double angle) {
    size_t i = 0;
    while (i + 1 < angles.count && angles.values[i + 1] <= angle)
        i++;
    return (double)i + (i + 1 < angles.count && angle > angles.values[i]
                            ? (angle - angles.values[i]) / (angles.values[i + 1] - angles.values[i])
                            : 0);
}

/* The range of the planes says which symmetry gives the rest. */
static double plane_for(Numbers planes, double degrees) {
    double first = planes.values[0], last = planes.values[planes.count - 1];
    if (first == 90 && last == 270)
        return place_among(planes, 90 + fabs(remainder(degrees - 90, 360)));
    if (last <= 180)
        return place_among(planes, fabs(remainder(degrees, last <= 90 ? 180 : 360)));
    return degrees > last ? (double)planes.count - 1 + (degrees - last) / (360 + first - last)
                          : place_among(planes, degrees);
}

static void resample(Numbers rises, Numbers planes, Numbers candelas, double peak, float *rgb) {
    for (size_t x = 0; x < BRN_PROFILE_WIDTH; x++) {
        double degrees = 180 * ((double)x + 0.5) / BRN_PROFILE_WIDTH, rise = place_among(rises, degrees);
        for (size_t y = 0;
             degrees >= rises.values[0] && degrees <= rises.values[rises.count - 1] && y < BRN_PROFILE_HEIGHT; y++) {
            double plane = plane_for(planes, 360 * ((double)y + 0.5) / BRN_PROFILE_HEIGHT), sum = 0;
            for (size_t corner = 0; corner < 4; corner++) {
                size_t column = (size_t)rise + corner % 2, row = (size_t)plane + corner / 2;
                sum += (1 - fabs(rise - (double)column)) * (1 - fabs(plane - (double)row)) *
                       candelas.values[row % planes.count * rises.count + column % rises.count];
            }
            float *pixel = rgb + 3 * (y * BRN_PROFILE_WIDTH + x);
            pixel[0] = pixel[1] = pixel[2] = (float)(fmax(sum, 0) / peak);
        }
    }
}

static void read_profile(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Reading *reading = context;
    reading->job.worker = worker;
    BrnText text = brn_text_open(&reading->job, reading->job.path, reading->file);
    skip_header(&text);
    next_numbers(&text, 3, false);
    size_t rise_count = next_count(&text), plane_count = next_count(&text);
    if (next_number(&text) != 1)
        brn_text_fail(&text, "its photometry is not of type C; convert it to that");
    next_numbers(&text, 7, false);
    Numbers rises = next_numbers(&text, rise_count, true), planes = next_numbers(&text, plane_count, true);
    Numbers candelas = next_numbers(&text, rise_count * plane_count, false);
    char word[8] = "", *end = NULL;
    copy_next_word(&text, word, sizeof word);
    if (brn_parse_double(word, &end), end != word)
        brn_text_fail(&text, "has more numbers than its counts say; is a count wrong, or are there decimal commas?");
    double peak = 0;
    for (size_t i = 0; i < candelas.count; i++)
        peak = fmax(peak, candelas.values[i]);
    if (!(peak > 0))
        brn_format_fail(&reading->job, BRN_CORRUPT, "gives no light in any direction");
    *reading->out = (BrnLightImage){BRN_PROFILE_WIDTH, BRN_PROFILE_HEIGHT,
                                    calloc((size_t)BRN_PROFILE_WIDTH * BRN_PROFILE_HEIGHT, 3 * sizeof(float))};
    if (!reading->out->rgb)
        brn_job_abandon(worker);
    resample(rises, planes, candelas, peak, reading->out->rgb);
}

BrnStatus brn_ies_decode(BrnBytes file, const char *name, BrnLightImage *out, BrnError *err) {
    *out = (BrnLightImage){0};
    Reading reading = {{.path = name, .scene = &(BrnScene){0}, .read.threads = 1}, file, out};
    return brn_format_run(&reading.job, read_profile, err);
}
