/* Someone who uses a Studio that draws into memory, and models whose every answer is known. */
#ifndef BRN_TEST_STUDIO_USER_H
#define BRN_TEST_STUDIO_USER_H

#include "support/folder.h"
#include "support/test.h"

#include "studio/ids.h"
#include "studio/studio.h"

#include <string.h>

enum { WIDTH = 1100, HEIGHT = 600 };

/* Unlit cubes of 2 m, which are objects 0 to 3 in this order:
 *
 *     Ground floor: "West wall", red, at x = -3, with the property "Fire rating"; and "Tür <b>", green, at the origin
 *     Upper floor:  "East wall", red, at x = 3; and "Back wall", blue, at z = -4 */
const char *walls_package(void);
enum { GROUND_FLOOR, WEST_WALL, DOOR, UPPER_FLOOR, EAST_WALL, BACK_WALL }; /* Its nodes. */
/* ROW_LENGTH such cubes, 3 m apart along x, from "Cube 0" on, under the one node "Row". */
const char *row_package(void);
enum { ROW_LENGTH = 300 };
/* CROWD_SIZE cubes, whose records take many requests. */
const char *crowd_package(void);
enum { CROWD_SIZE = 8000 };
/* A sphere of radius 1 and 110,592 triangles, without a unit. It is too large to come in the first request. */
const char *ball_package(void);
const char *package_of(const char *model);

/* Orthographic, without a grid, from +z, and 14.6 m high. */
#define FROM_THE_FRONT "c0_0_0_20_0_0~m4_0_1"

extern BrnStudio *studio;
extern BrnSketch *sketch;

void start(BrnStudioDesc desc);
void step(void);   /* One frame. */
void settle(void); /* Frames, until it is at rest. */
bool last_frame_drew(void);

/* Each of these then settles. */
void send_event(BrnEvent event);
void press(uint32_t id);
void key(int key);
void type(const char *text);
void point_at(BrnVec2 at);
void click(BrnVec2 at);
void drag(int button, BrnVec2 from, BrnVec2 to);
void scroll(BrnVec2 at, float notches);

BrnVec2 place(double x, double y, double z); /* Where the last frame showed it. */
const BrnWidget *widget(uint32_t id);        /* Fails if there is none. */
const char *value_of(const char *name);      /* The detail of the first value with that text, or "". */
const char *rows(void);                      /* The tree's, each followed by "|". */
uint32_t color_at(BrnVec2 at);               /* 0xRRGGBB. */

void check_has(const char *text, const char *part, bool wanted, int line);
#define assert_has(text, part) check_has(text, part, true, __LINE__)
#define assert_lacks(text, part) check_has(text, part, false, __LINE__)

/* Fails if any drawing call was reported. */
int finish(void **state);
int close_sketch(void **state);
#define TEST(name) cmocka_unit_test_teardown(name, finish)
#define RUN_TESTS(...)                                                                                                 \
    int main(void) {                                                                                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                               \
        return cmocka_run_group_tests(tests, NULL, close_sketch);                                                      \
    }

#endif
