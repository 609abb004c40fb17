#include "support/step.h"

#include "formats/formats.h"
#include "support/folder.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

#define REAL "%.16E"

enum { MOST_CORNERS = 8, LIST_BYTES = 1024 };

int test_step_add(TestStep *step, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    assert_true(fprintf(step->out, "#%d=", ++step->last) > 0 && vfprintf(step->out, format, arguments) > 0 &&
                fputs(";\n", step->out) >= 0);
    va_end(arguments);
    return step->last;
}

TestStep test_step_begin(const char *name, bool in_inches) {
    TestStep step = {.path = test_path(name)}, *s = &step;
    step.out = fopen(step.path, "we");
    assert_non_null(step.out);
    (void)fputs("ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
                "FILE_SCHEMA(('AUTOMOTIVE_DESIGN { 1 0 10303 214 3 1 1 }'));\nENDSEC;\nDATA;\n",
                step.out);
    test_step_add(s, "APPLICATION_CONTEXT('mechanical design')");
    test_step_add(s, "PRODUCT_CONTEXT('',#1,'mechanical')");
    test_step_add(s, "PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design')");
    test_step_add(s, "(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))");
    test_step_add(s, "(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT())");
    step.unit = test_step_add(s, "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))");
    if (in_inches) {
        test_step_add(s, "LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#6)");
        test_step_add(s, "DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)");
        step.unit = test_step_add(s, "(CONVERSION_BASED_UNIT('INCH',#7)LENGTH_UNIT()NAMED_UNIT(#8))");
    }
    int accuracy = test_step_add(s, "UNCERTAINTY_MEASURE_WITH_UNIT(LENGTH_MEASURE(1.E-07),#%d,'','')", step.unit);
    step.context = test_step_add(s,
                                 "(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT((#%d))"
                                 "GLOBAL_UNIT_ASSIGNED_CONTEXT((#%d,#4,#5))REPRESENTATION_CONTEXT('',''))",
                                 accuracy, step.unit);
    return step;
}

const char *test_step_finish(TestStep *step) {
    assert_true(fputs("ENDSEC;\nEND-ISO-10303-21;\n", step->out) >= 0 && !fclose(step->out));
    return step->path;
}

/* A list's text starts after its first comma. */
static void append(char list[LIST_BYTES], int entity) {
    size_t used = strlen(list);
    assert_true(snprintf(list + used, LIST_BYTES - used, ",#%d", entity) < (int)(LIST_BYTES - used));
}

static int point(TestStep *s, BrnDVec3 p) {
    return test_step_add(s, "CARTESIAN_POINT('',(" REAL "," REAL "," REAL "))", p.x, p.y, p.z);
}

static int direction(TestStep *s, BrnDVec3 d) {
    return test_step_add(s, "DIRECTION('',(" REAL "," REAL "," REAL "))", d.x, d.y, d.z);
}

static int frame(TestStep *s, BrnDVec3 origin, BrnDVec3 z, BrnDVec3 x) {
    int first = point(s, origin);
    direction(s, brn_d3_unit(z));
    direction(s, brn_d3_unit(x));
    return test_step_add(s, "AXIS2_PLACEMENT_3D('',#%d,#%d,#%d)", first, first + 1, first + 2);
}

static const BrnDVec3 ORIGIN = {0, 0, 0}, X = {1, 0, 0}, Z = {0, 0, 1};

static int upright(TestStep *s, double x, double y, double z) { return frame(s, (BrnDVec3){x, y, z}, Z, X); }

static int line(TestStep *s, BrnDVec3 from, BrnDVec3 to) {
    int start = point(s, from);
    int vector = test_step_add(s, "VECTOR('',#%d,1.)", direction(s, brn_d3_unit(brn_d3_sub(to, from))));
    return test_step_add(s, "LINE('',#%d,#%d)", start, vector);
}

static char letter(bool truth) { return truth ? 'T' : 'F'; }

static int edge(TestStep *s, int from, int to, int curve, bool along) {
    return test_step_add(s, "EDGE_CURVE('',#%d,#%d,#%d,.%c.)", from, to, curve, letter(along));
}

/* A negative edge is followed backward. */
static int bound(TestStep *s, const int *edges, int count, bool forward) {
    char list[LIST_BYTES] = "";
    for (int i = 0; i < count; i++)
        append(list, test_step_add(s, "ORIENTED_EDGE('',*,*,#%d,.%c.)", abs(edges[i]), letter(edges[i] > 0)));
    return test_step_add(s, "FACE_BOUND('',#%d,.%c.)", test_step_add(s, "EDGE_LOOP('',(%s))", list + 1),
                         letter(forward));
}

/* Where an outline starts a line, or an arc about a centre. The solid is on the left. */
typedef struct Corner {
    double x, y;
    double radius, centre_x, centre_y; /* Negative: clockwise. */
} Corner;

typedef struct Prism {
    double height;
    char faces[LIST_BYTES], caps[2][LIST_BYTES];
} Prism;

static void add_face(TestStep *s, char *faces, const char *bounds, int surface, bool along) {
    s->last_face = test_step_add(s, "ADVANCED_FACE('',(%s),#%d,.%c.)", bounds + 1, surface, letter(along));
    s->first_face = *faces ? s->first_face : s->last_face;
    append(faces, s->last_face);
}

static void add_outline(TestStep *s, Prism *prism, const Corner *corners, int count) {
    BrnDVec3 at[2][MOST_CORNERS];
    int vertices[2][MOST_CORNERS], rims[2][MOST_CORNERS], posts[MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < 2; k++) {
            at[k][i] = (BrnDVec3){corners[i].x, corners[i].y, k * prism->height};
            vertices[k][i] = test_step_add(s, "VERTEX_POINT('',#%d)", point(s, at[k][i]));
        }
        posts[i] = edge(s, vertices[0][i], vertices[1][i], line(s, at[0][i], at[1][i]), true);
    }
    for (int i = 0; i < count; i++) {
        Corner c = corners[i];
        int next = (i + 1) % count, centres[2];
        for (int k = 0; k < 2; k++) {
            centres[k] = upright(s, c.centre_x, c.centre_y, k * prism->height);
            int curve = c.radius == 0 ? line(s, at[k][i], at[k][next])
                                      : test_step_add(s, "CIRCLE('',#%d," REAL ")", centres[k], fabs(c.radius));
            rims[k][i] = edge(s, vertices[k][i], vertices[k][next], curve, c.radius >= 0);
        }
        BrnDVec3 outward = brn_d3_cross(brn_d3_sub(at[0][next], at[0][i]), Z);
        int surface = c.radius == 0
                          ? test_step_add(s, "PLANE('',#%d)", frame(s, at[0][i], outward, Z))
                          : test_step_add(s, "CYLINDRICAL_SURFACE('',#%d," REAL ")", centres[0], fabs(c.radius));
        char bounds[LIST_BYTES] = "";
        append(bounds, bound(s, (const int[]){rims[0][i], posts[next], -rims[1][i], -posts[i]}, 4, true));
        add_face(s, prism->faces, bounds, surface, c.radius >= 0);
    }
    for (int k = 0; k < 2; k++)
        append(prism->caps[k], bound(s, rims[k], count, k));
}

static int solid(TestStep *s, const char *faces) {
    return test_step_add(s, "MANIFOLD_SOLID_BREP('',#%d)", test_step_add(s, "CLOSED_SHELL('',(%s))", faces + 1));
}

static int close_prism(TestStep *s, Prism *prism) {
    for (int k = 0; k < 2; k++)
        add_face(s, prism->faces, prism->caps[k],
                 test_step_add(s, "PLANE('',#%d)", upright(s, 0, 0, k * prism->height)), k);
    return solid(s, prism->faces);
}

int test_step_box(TestStep *step, double x, double y, double z) {
    Prism prism = {.height = z};
    add_outline(step, &prism, (const Corner[]){{.x = 0}, {.x = x}, {.x = x, .y = y}, {.y = y}}, 4);
    return close_prism(step, &prism);
}

int test_step_plate(TestStep *step, const double size[3], double radius, int holes) {
    double x = size[0], y = size[1], r = radius;
    const Corner outline[] = {{.x = r},
                              {x - r, 0, r, x - r, r},
                              {.x = x, .y = r},
                              {x, y - r, r, x - r, y - r},
                              {.x = x - r, .y = y},
                              {r, y, r, r, y - r},
                              {.x = 0, .y = y - r},
                              {0, r, r, r, r}};
    Prism prism = {.height = size[2]};
    add_outline(step, &prism, outline, 8);
    for (int i = 1; i <= holes; i++)
        add_outline(step, &prism, &(Corner){x * i / (holes + 1) + r, y / 2, -r, x * i / (holes + 1), y / 2}, 1);
    return close_prism(step, &prism);
}

int test_step_cylinder(TestStep *step, double radius, double height) {
    Prism prism = {.height = height};
    add_outline(step, &prism, &(Corner){.x = radius, .radius = radius}, 1);
    return close_prism(step, &prism);
}

int test_step_cone(TestStep *step, double radius, double top_radius, double height) {
    Prism prism = {.height = height};
    const BrnDVec3 ends[] = {{-radius, 0, 0}, {-top_radius, 0, height}};
    int vertices[2], rims[2];
    for (int k = 0; k < 2; k++) {
        vertices[k] = test_step_add(step, "VERTEX_POINT('',#%d)", point(step, ends[k]));
        int circle = test_step_add(step, "CIRCLE('',#%d," REAL ")", upright(step, 0, 0, ends[k].z), -ends[k].x);
        rims[k] = edge(step, vertices[k], vertices[k], circle, true);
        append(prism.caps[k], bound(step, &rims[k], 1, k));
    }
    /* As exporters write it: with the rounding error of sin(pi) across it. */
    int seam = edge(step, vertices[0], vertices[1],
                    line(step, brn_d3_add(ends[0], (BrnDVec3){0, radius * 4e-16, 0}), ends[1]), true);
    char bounds[LIST_BYTES] = "";
    append(bounds, bound(step, (const int[]){rims[0], seam, -rims[1], -seam}, 4, true));
    int axis = frame(step, brn_d3_scale(Z, height / 2), brn_d3_scale(Z, -1), X);
    add_face(step, prism.faces, bounds,
             test_step_add(step, "CONICAL_SURFACE('',#%d," REAL "," REAL ")", axis, (radius + top_radius) / 2,
                           atan((radius - top_radius) / height)),
             true);
    return close_prism(step, &prism);
}

int test_step_sphere(TestStep *step, double radius) {
    char faces[LIST_BYTES] = "", bounds[LIST_BYTES] = "";
    int pole = test_step_add(step, "VERTEX_POINT('',#%d)", point(step, brn_d3_scale(Z, -radius)));
    append(bounds, test_step_add(step, "FACE_BOUND('',#%d,.T.)", test_step_add(step, "VERTEX_LOOP('',#%d)", pole)));
    add_face(step, faces, bounds,
             test_step_add(step, "SPHERICAL_SURFACE('',#%d," REAL ")", upright(step, 0, 0, 0), radius), true);
    return solid(step, faces);
}

TestProduct test_step_product(TestStep *step, const char *name, const int *solids, int count) {
    TestProduct product = {.origin = frame(step, ORIGIN, Z, X)};
    char items[LIST_BYTES] = "";
    for (int i = 0; i < count; i++)
        append(items, solids[i]);
    product.representation =
        test_step_add(step, "SHAPE_REPRESENTATION('',(#%d%s),#%d)", product.origin, items, step->context);
    test_step_add(step, "PRODUCT('%s-id','%s','',(#2))", name, name);
    test_step_add(step, "PRODUCT_DEFINITION_FORMATION('','',#%d)", step->last);
    product.definition = test_step_add(step, "PRODUCT_DEFINITION('design','',#%d,#3)", step->last);
    test_step_add(step, "PRODUCT_DEFINITION_SHAPE('','',#%d)", product.definition);
    test_step_add(step, "SHAPE_DEFINITION_REPRESENTATION(#%d,#%d)", step->last, product.representation);
    return product;
}

TestOccurrence test_step_place(TestStep *step, TestProduct parent, TestProduct child, const char *name, double angle,
                               double x) {
    int target = frame(step, brn_d3_scale(X, x), Z, (BrnDVec3){cos(angle), sin(angle), 0});
    test_step_add(step, "ITEM_DEFINED_TRANSFORMATION('','',#%d,#%d)", child.origin, target);
    TestOccurrence made;
    made.relationship = test_step_add(step,
                                      "(REPRESENTATION_RELATIONSHIP('','',#%d,#%d)REPRESENTATION_RELATIONSHIP_WITH_"
                                      "TRANSFORMATION(#%d)SHAPE_REPRESENTATION_RELATIONSHIP())",
                                      child.representation, parent.representation, step->last);
    made.usage = test_step_add(step, "NEXT_ASSEMBLY_USAGE_OCCURRENCE('','%s','',#%d,#%d,$)", name, parent.definition,
                               child.definition);
    made.shape = test_step_add(step, "PRODUCT_DEFINITION_SHAPE('','',#%d)", made.usage);
    test_step_add(step, "CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(#%d,#%d)", made.relationship, made.shape);
    return made;
}

const char *test_write_step_parts(const char *name) {
    static const char *const names[] = {"block", "plate", "ball", "pin"};
    static const double places[] = {0, 40, 140, 160};
    TestStep step = test_step_begin(name, false);
    int solids[4];
    solids[0] = test_step_box(&step, 30, 20, 10);
    solids[1] = test_step_plate(&step, (const double[]){80, 40, 2}, 5, 3);
    solids[2] = test_step_sphere(&step, 10);
    solids[3] = test_step_cylinder(&step, 4, 25);
    TestProduct whole = test_step_product(&step, "parts", NULL, 0), part;
    for (int i = 0; i < 4; i++) {
        part = test_step_product(&step, names[i], &solids[i], 1);
        test_step_place(&step, whole, part, "", 0, places[i]);
    }
    test_step_place(&step, whole, part, "second pin", 1, 175);
    return test_step_finish(&step);
}

void test_require_step(void) {
    BrnScene *scene = NULL;
    BrnError err = {0};
    if (brn_scene_read(test_write_text("probe.step", "?"), NULL, &scene, &err) == BRN_UNSUPPORTED)
        skip();
}
