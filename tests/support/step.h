/* Writes small STEP files, without a CAD kernel. Entities are known by their #number. Lengths are in the file's unit.
 */
#ifndef BRN_TEST_SUPPORT_STEP_H
#define BRN_TEST_SUPPORT_STEP_H

#include <stdbool.h>
#include <stdio.h>

/* Writes `name` in the test's folder and returns its path: an assembly of a "block" of 30 x 20 x 10 mm, a "plate" of
 * 80 x 40 x 2 mm with rounded corners and three holes, a "ball" of radius 10 mm, and a cylindrical "pin" placed twice.
 */
const char *test_write_step_parts(const char *name);
/* Skips the test if this build cannot read STEP. */
void test_require_step(void);

typedef struct TestStep {
    FILE *out;
    const char *path;
    int last, context, unit;
    int first_face, last_face; /* Of the newest solid. The last is a prism's top. */
} TestStep;

typedef struct TestProduct {
    int definition, representation, origin;
} TestProduct;

typedef struct TestOccurrence {
    int usage, relationship, shape;
} TestOccurrence;

TestStep test_step_begin(const char *name, bool in_inches); /* Otherwise in millimetres. */
const char *test_step_finish(TestStep *step);               /* Returns the path. */
__attribute__((format(printf, 2, 3))) int test_step_add(TestStep *step, const char *format, ...);

/* Solids. The first two start at the origin, and the others are centred on the z axis. */
int test_step_box(TestStep *step, double x, double y, double z);
int test_step_plate(TestStep *step, const double size[3], double radius, int holes); /* Of its corners and holes. */
int test_step_cylinder(TestStep *step, double radius, double height);
int test_step_cone(TestStep *step, double radius, double top_radius, double height); /* The first is the larger. */
int test_step_sphere(TestStep *step, double radius);

/* With no solids, it is an assembly. */
TestProduct test_step_product(TestStep *step, const char *name, const int *solids, int count);
/* Turns the child about z, in radians, and then moves it along x. */
TestOccurrence test_step_place(TestStep *step, TestProduct parent, TestProduct child, const char *name, double angle,
                               double x);

#endif
