/* Each storey is a square of bays. A bay has a slab, two walls, one with a window's opening, and two beams, all with
 * sizes of their own; and a column, a window, a table and two stools, which are types. Lengths are in millimetres. */
#include "building.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>

enum { BAY = 6000, STOREY = 3500, PER_BAY = 10, MOST_BAYS_ACROSS = 20 };

/* The numbers of the entities that the header writes. */
enum { ORIGIN = 1, AT_ORIGIN, UP, ALONG_X, ALONG_Y, MODEL, BODY, UNIT, UNITS, PROJECT, SITE, BUILDING, FIRST_FREE };

typedef struct Type {
    const char *class_name;
    unsigned type, map;
} Type;

typedef struct Building {
    FILE *out;
    unsigned next;
    unsigned concrete, plaster, steel, glass, wood; /* Styles. */
    Type column, window, table, stool;
    unsigned storey_placement;
    uint32_t elements, wanted;
    unsigned members[MOST_BAYS_ACROSS * MOST_BAYS_ACROSS * PER_BAY], member_count; /* Of the storey. */
    const Type *member_types[MOST_BAYS_ACROSS * MOST_BAYS_ACROSS * PER_BAY];
} Building;

/* Writes an entity and returns its number. */
__attribute__((format(printf, 2, 3))) static unsigned add(Building *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(b->out, "#%u=", b->next);
    (void)vfprintf(b->out, format, arguments);
    (void)fputs(";\n", b->out);
    va_end(arguments);
    return b->next++;
}

/* The GlobalId and owner of the next entity, which is the argument of its first conversion. */
#define ROOT "('%022u',$,"

static unsigned add_style(Building *b, const char *name, const char *colour, double transparency) {
    unsigned shading = add(b, "IFCSURFACESTYLESHADING(#%u,%.1f)", add(b, "IFCCOLOURRGB($,%s)", colour), transparency);
    return add(b, "IFCSURFACESTYLE('%s',.BOTH.,(#%u))", name, shading);
}

static unsigned add_axes(Building *b, double x, double y, double z) {
    if (x == 0 && y == 0 && z == 0)
        return AT_ORIGIN;
    return add(b, "IFCAXIS2PLACEMENT3D(#%u,$,$)", add(b, "IFCCARTESIANPOINT((%.1f,%.1f,%.1f))", x, y, z));
}

static unsigned add_placement(Building *b, unsigned parent, double x, double y, double z) {
    return add(b, "IFCLOCALPLACEMENT(#%u,#%u)", parent, add_axes(b, x, y, z));
}

static unsigned add_rectangle(Building *b, double x, double y) {
    return add(b, "IFCRECTANGLEPROFILEDEF(.AREA.,$,$,%.3f,%.3f)", x, y);
}

static unsigned add_circle(Building *b, double radius) {
    return add(b, "IFCCIRCLEPROFILEDEF(.AREA.,$,$,%.1f)", radius);
}

static unsigned add_solid(Building *b, unsigned profile, unsigned axes, double depth, unsigned style) {
    unsigned solid = add(b, "IFCEXTRUDEDAREASOLID(#%u,#%u,#%u,%.3f)", profile, axes, UP, depth);
    if (style)
        add(b, "IFCSTYLEDITEM(#%u,(#%u),$)", solid, style);
    return solid;
}

static void write_list(Building *b, const unsigned *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        (void)fprintf(b->out, "%c#%u", i ? ',' : '(', numbers[i]);
    (void)fputc(')', b->out);
}

static unsigned add_body(Building *b, const char *kind, const unsigned *items, size_t count) {
    (void)fprintf(b->out, "#%u=IFCSHAPEREPRESENTATION(#%u,'Body','%s',", b->next, BODY, kind);
    write_list(b, items, count);
    (void)fputs(");\n", b->out);
    return b->next++;
}

static unsigned add_shape(Building *b, const char *kind, unsigned item) {
    return add(b, "IFCPRODUCTDEFINITIONSHAPE($,$,(#%u))", add_body(b, kind, &item, 1));
}

static Type add_type(Building *b, const char *class_name, const char *name, const char *ending, const unsigned *items,
                     size_t count) {
    unsigned map = add(b, "IFCREPRESENTATIONMAP(#%u,#%u)", AT_ORIGIN, add_body(b, "SweptSolid", items, count));
    unsigned model = add(b, "IFCPROPERTYSINGLEVALUE('ModelLabel',$,IFCLABEL('%s'),$)", name);
    unsigned set = add(b, "IFCPROPERTYSET" ROOT "'Pset_ManufacturerTypeInformation',$,(#%u))", b->next, model);
    return (Type){class_name,
                  add(b, "%sTYPE" ROOT "'%s',$,$,(#%u),(#%u),$,$,%s)", class_name, b->next, name, set, map, ending),
                  map};
}

static void add_types(Building *b) {
    unsigned items[5] = {add_solid(b, add_circle(b, 200), AT_ORIGIN, STOREY - 200, b->concrete)};
    b->column = add_type(b, "IFCCOLUMN", "Round column", ".COLUMN.", items, 1);
    items[0] = add_solid(b, add_rectangle(b, 2000, 20), AT_ORIGIN, 1400, b->glass);
    b->window = add_type(b, "IFCWINDOW", "Fixed window", ".WINDOW.,.SINGLE_PANEL.,$,$", items, 1);
    unsigned leg = add_rectangle(b, 50, 50);
    for (int k = 0; k < 4; k++)
        items[k] = add_solid(b, leg, add_axes(b, k & 1 ? 700 : -700, k & 2 ? 350 : -350, 0), 700, b->steel);
    unsigned top = add_rectangle(b, 1600, 800);
    items[4] = add_solid(b, top, add_axes(b, 0, 0, 700), 40, b->wood);
    b->table = add_type(b, "IFCFURNITURE", "Table", ".FACTORY.,.TABLE.", items, 5);
    items[0] = add_solid(b, add_circle(b, 30), AT_ORIGIN, 420, b->steel);
    unsigned seat = add_circle(b, 180);
    items[1] = add_solid(b, seat, add_axes(b, 0, 0, 420), 40, b->wood);
    b->stool = add_type(b, "IFCFURNITURE", "Stool", ".FACTORY.,.CHAIR.", items, 2);
}

static unsigned add_element(Building *b, const char *class_name, const char *name, unsigned placement, unsigned shape,
                            const Type *type) {
    unsigned element = add(b, "%s" ROOT "'%s %u',$,$,#%u,#%u,$,%s)", class_name, b->next, name, b->elements, placement,
                           shape, type == &b->window ? "1400.,2000.,$,$,$" : "$");
    unsigned reference = add(b, "IFCPROPERTYSINGLEVALUE('Reference',$,IFCIDENTIFIER('E-%u'),$)", b->elements);
    add(b, "IFCPROPERTYSINGLEVALUE('LoadBearing',$,IFCBOOLEAN(.%c.),$)", !type || type == &b->column ? 'T' : 'F');
    unsigned set = add(b, "IFCPROPERTYSET" ROOT "'Common',$,(#%u,#%u))", b->next, reference, reference + 1);
    add(b, "IFCRELDEFINESBYPROPERTIES" ROOT "$,$,(#%u),#%u)", b->next, element, set);
    b->member_types[b->member_count] = type;
    b->members[b->member_count++] = element;
    b->elements++;
    return element;
}

static void add_occurrence(Building *b, const Type *type, const char *name, double x, double y, double z) {
    if (b->elements == b->wanted)
        return;
    unsigned target = add(b, "IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#%u,$,$)", ORIGIN);
    unsigned shape = add_shape(b, "MappedRepresentation", add(b, "IFCMAPPEDITEM(#%u,#%u)", type->map, target));
    add_element(b, type->class_name, name, add_placement(b, b->storey_placement, x, y, z), shape, type);
}

/* Two small lengths, which together no other element has. */
static double first_trim(const Building *b) { return b->elements / PER_BAY % 1000 * 0.02; }
static double second_trim(const Building *b) { return floor(b->elements / (1000.0 * PER_BAY)) * 0.02; }

static void add_box(Building *b, const char *class_name, const char *name, const double place[3], const double size[3],
                    unsigned style) {
    if (b->elements == b->wanted)
        return;
    unsigned solid =
        add_solid(b, add_rectangle(b, size[0] - first_trim(b), size[1] - second_trim(b)), AT_ORIGIN, size[2], style);
    unsigned placement = add_placement(b, b->storey_placement, place[0], place[1], place[2]);
    add_element(b, class_name, name, placement, add_shape(b, "SweptSolid", solid), NULL);
}

static void add_opening(Building *b, double x, double y) {
    unsigned shape = add_shape(b, "SweptSolid", add_solid(b, add_rectangle(b, 2000, 400), AT_ORIGIN, 1400, 0));
    unsigned placement = add_placement(b, b->storey_placement, x, y, 900);
    unsigned opening = add(b, "IFCOPENINGELEMENT" ROOT "$,$,$,#%u,#%u,$,.OPENING.)", b->next, placement, shape);
    add(b, "IFCRELVOIDSELEMENT" ROOT "$,$,#%u,#%u)", b->next, b->members[b->member_count - 1], opening);
}

static void add_beam(Building *b, double x, double y, bool along_x) {
    if (b->elements == b->wanted)
        return;
    unsigned profile =
        add(b, "IFCISHAPEPROFILEDEF(.AREA.,$,$,%.3f,%.1f,8.,12.,$,$,$)", 150 + second_trim(b), along_x ? 300.0 : 260.0);
    unsigned axes =
        add(b, "IFCAXIS2PLACEMENT3D(#%u,#%u,#%u)", ORIGIN, along_x ? ALONG_X : ALONG_Y, along_x ? ALONG_Y : ALONG_X);
    unsigned shape = add_shape(b, "SweptSolid", add_solid(b, profile, axes, BAY - 400 - first_trim(b), b->steel));
    add_element(b, "IFCBEAM", "Beam", add_placement(b, b->storey_placement, x, y, STOREY - 350), shape, NULL);
}

static void add_bay(Building *b, double x, double y) {
    double mx = x + BAY / 2.0, my = y + BAY / 2.0;
    add_box(b, "IFCWALL", "Wall", (double[]){mx, y, 0}, (double[]){BAY - 400, 200, STOREY - 500}, b->plaster);
    add_opening(b, mx, y);
    add_occurrence(b, &b->window, "Window", mx, y, 900);
    add_box(b, "IFCSLAB", "Slab", (double[]){mx, my, -200}, (double[]){BAY, BAY, 200}, b->concrete);
    add_occurrence(b, &b->column, "Column", x, y, 0);
    add_box(b, "IFCWALL", "Wall", (double[]){x, my, 0}, (double[]){120, BAY - 400, STOREY - 500}, b->plaster);
    add_occurrence(b, &b->table, "Table", mx, my, 0);
    add_beam(b, x + 200, y, true);
    add_occurrence(b, &b->stool, "Stool", mx, my + 700, 0);
    add_beam(b, x, y + 200, false);
    add_occurrence(b, &b->stool, "Stool", mx, my - 700, 0);
}

static void add_relation(Building *b, const char *class_name, const unsigned *related, size_t count,
                         unsigned relating) {
    if (count == 0)
        return;
    (void)fprintf(b->out, "#%u=%s" ROOT "$,$,", b->next, class_name, b->next);
    write_list(b, related, count);
    (void)fprintf(b->out, ",#%u);\n", relating);
    b->next++;
}

static void add_storey(Building *b, unsigned level, unsigned across) {
    b->storey_placement = add(b, "IFCLOCALPLACEMENT($,#%u)", add_axes(b, 0, 0, (double)level * STOREY));
    unsigned storey = add(b, "IFCBUILDINGSTOREY" ROOT "'Level %u',$,$,#%u,$,$,.ELEMENT.,%.1f)", b->next, level,
                          b->storey_placement, (double)level * STOREY);
    add(b, "IFCRELAGGREGATES" ROOT "$,$,#%u,(#%u))", b->next, BUILDING, storey);
    b->member_count = 0;
    for (unsigned row = 0; row < across; row++)
        for (unsigned column = 0; column < across && b->elements < b->wanted; column++)
            add_bay(b, (double)column * BAY, (double)row * BAY);
    add_relation(b, "IFCRELCONTAINEDINSPATIALSTRUCTURE", b->members, b->member_count, storey);
    const Type *types[] = {&b->column, &b->window, &b->table, &b->stool};
    for (int t = 0; t < 4; t++) {
        unsigned typed[sizeof b->members / sizeof *b->members], count = 0;
        for (unsigned i = 0; i < b->member_count; i++)
            if (b->member_types[i] == types[t])
                typed[count++] = b->members[i];
        add_relation(b, "IFCRELDEFINESBYTYPE", typed, count, types[t]->type);
    }
}

void building_write(FILE *out, uint32_t elements) {
    (void)fputs("ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\n"
                "FILE_NAME('building.ifc','2000-01-01T00:00:00',(''),(''),'','Burin','');\n"
                "FILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n"
                "#1=IFCCARTESIANPOINT((0.,0.,0.));\n#2=IFCAXIS2PLACEMENT3D(#1,$,$);\n"
                "#3=IFCDIRECTION((0.,0.,1.));\n#4=IFCDIRECTION((1.,0.,0.));\n#5=IFCDIRECTION((0.,1.,0.));\n"
                "#6=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,0.01,#2,$);\n"
                "#7=IFCGEOMETRICREPRESENTATIONSUBCONTEXT('Body','Model',*,*,*,*,#6,$,.MODEL_VIEW.,$);\n"
                "#8=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);\n#9=IFCUNITASSIGNMENT((#8));\n"
                "#10=IFCPROJECT('0000000000000000000010',$,'Project',$,$,$,$,(#6),#9);\n"
                "#11=IFCSITE('0000000000000000000011',$,'Site',$,$,$,$,$,.ELEMENT.,$,$,$,$,$);\n"
                "#12=IFCBUILDING('0000000000000000000012',$,'Building',$,$,$,$,$,.ELEMENT.,$,$,$);\n",
                out);
    Building b = {out, FIRST_FREE, .wanted = elements};
    add(&b, "IFCRELAGGREGATES" ROOT "$,$,#%u,(#%u))", b.next, PROJECT, SITE);
    add(&b, "IFCRELAGGREGATES" ROOT "$,$,#%u,(#%u))", b.next, SITE, BUILDING);
    b.concrete = add_style(&b, "Concrete", "0.65,0.65,0.62", 0);
    b.plaster = add_style(&b, "Plaster", "0.92,0.88,0.8", 0);
    b.steel = add_style(&b, "Steel", "0.3,0.35,0.42", 0);
    b.glass = add_style(&b, "Glass", "0.5,0.75,0.9", 0.6);
    b.wood = add_style(&b, "Wood", "0.7,0.5,0.3", 0);
    add_types(&b);
    unsigned across = (unsigned)fmin(ceil(cbrt((double)elements / PER_BAY)), MOST_BAYS_ACROSS);
    for (unsigned level = 0; b.elements < elements; level++)
        add_storey(&b, level, across);
    (void)fputs("ENDSEC;\nEND-ISO-10303-21;\n", out);
}
