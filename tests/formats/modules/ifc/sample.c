#include "formats/modules/ifc/sample.h"

static struct {
    FILE *out;
    char *text;
    size_t size;
    int count;
    bool is_2x3;
} file;

int ifc_add(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    (void)fprintf(file.out, "#%d=", ++file.count);
    for (const char *c = text; *c; c++) {
        if (*c == '@')
            (void)fprintf(file.out, "'%022d',$", file.count);
        else if (*c == '{' && file.is_2x3)
            c += strcspn(c, "}");
        else if (*c != '{' && *c != '}')
            (void)fputc(*c, file.out);
    }
    (void)fputs(";\n", file.out);
    free(text);
    return file.count;
}

void ifc_begin(const char *schema, int length_unit) {
    file.out = open_memstream(&file.text, &file.size);
    assert_non_null(file.out);
    file.count = 0;
    file.is_2x3 = !strcmp(schema, "IFC2X3");
    (void)fprintf(file.out,
                  "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
                  "FILE_SCHEMA(('%s'));\nENDSEC;\nDATA;\n",
                  schema);
    ifc_add("IFCCARTESIANPOINT((0.,0.,0.))");
    ifc_add("IFCAXIS2PLACEMENT3D(#%d,$,$)", ORIGIN);
    ifc_add("IFCDIRECTION((0.,0.,1.))");
    ifc_add("IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#%d,$)", AT_ORIGIN);
    ifc_add("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)");
    ifc_add("IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)");
    int dimensions = ifc_add("IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)");
    int factor = ifc_add("IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(304.8),#%d)", MILLIMETRE);
    ifc_add("IFCCONVERSIONBASEDUNIT(#%d,.LENGTHUNIT.,'FOOT',#%d)", dimensions, factor);
    ifc_add("IFCPROJECT(@,'project',$,$,$,$,(#%d),#%d)", MODEL, ifc_add("IFCUNITASSIGNMENT((#%d))", length_unit));
    ifc_add("IFCSITE(@,'site',$,$,$,$,$,.ELEMENT.,$,$,$,$,$)");
    ifc_add("IFCBUILDING(@,'building',$,$,$,$,$,.ELEMENT.,$,$,$)");
    ifc_add("IFCBUILDINGSTOREY(@,'storey',$,$,#%d,$,$,.ELEMENT.,$)", STOREY + 3);
    assert_int_equal(ifc_placement(1, 2, 3), STOREY + 3);
    for (int whole = PROJECT; whole < STOREY; whole++)
        ifc_add("IFCRELAGGREGATES(@,$,$,#%d,(#%d))", whole, whole + 1);
}

const char *ifc_end(const char *name) {
    (void)fputs("ENDSEC;\nEND-ISO-10303-21;\n", file.out);
    assert_int_equal(fclose(file.out), 0);
    const char *path = test_write_text(name, file.text);
    free(file.text);
    return path;
}

static int point(double x, double y, double z) { return ifc_add("IFCCARTESIANPOINT((%.9f,%.9f,%.9f))", x, y, z); }

int ifc_axes(double x, double y, double z) { return ifc_add("IFCAXIS2PLACEMENT3D(#%d,$,$)", point(x, y, z)); }

int ifc_placement(double x, double y, double z) { return ifc_add("IFCLOCALPLACEMENT($,#%d)", ifc_axes(x, y, z)); }

int ifc_extrusion(int profile, int axes, double depth) {
    return ifc_add("IFCEXTRUDEDAREASOLID(#%d,#%d,#%d,%.9f)", profile, axes, UP, depth);
}

int ifc_box(int axes, double x, double y, double z) {
    int centre = ifc_add("IFCAXIS2PLACEMENT2D(#%d,$)", ifc_add("IFCCARTESIANPOINT((%.9f,%.9f))", x / 2, y / 2));
    return ifc_extrusion(ifc_add("IFCRECTANGLEPROFILEDEF(.AREA.,$,#%d,%.9f,%.9f)", centre, x, y), axes, z);
}

enum { LONGEST_LIST = 4096 };

static void append(char list[LONGEST_LIST], int entity) {
    size_t length = strlen(list);
    (void)snprintf(list + length, LONGEST_LIST - length, "%s#%d", length ? "," : "", entity);
}

int ifc_loop(const double *points, int count) {
    char list[LONGEST_LIST] = "";
    for (const double *p = points; p < points + 3 * count; p += 3)
        append(list, point(p[0], p[1], p[2]));
    return ifc_add("IFCPOLYLOOP((%s))", list);
}

static int face(const BrnDVec3 *points, int count, char sense) {
    return ifc_add("IFCFACE((#%d))",
                   ifc_add("IFCFACEOUTERBOUND(#%d,.%c.)", ifc_loop((const double *)points, count), sense));
}

int ifc_faceted_prism(const double *outline, int count, double height, BrnDVec3 offset) {
    BrnDVec3 low[300] = {0}, high[300] = {0};
    for (int i = 0; i < count; i++) {
        low[i] = brn_d3_add(offset, (BrnDVec3){outline[2 * i], outline[2 * i + 1], 0});
        high[i] = brn_d3_add(low[i], (BrnDVec3){0, 0, height});
    }
    char list[LONGEST_LIST] = "";
    append(list, face(low, count, 'F'));
    append(list, face(high, count, 'T'));
    for (int i = 0; i < count; i++)
        append(list, face((BrnDVec3[]){low[i], low[(i + 1) % count], high[(i + 1) % count], high[i]}, 4, 'T'));
    return ifc_add("IFCFACETEDBREP(#%d)", ifc_add("IFCCLOSEDSHELL((%s))", list));
}

int ifc_style(const char *name, const char *rgb, double transparency) {
    int shading = ifc_add("IFCSURFACESTYLERENDERING(#%d,%f,$,$,$,$,$,$,.FLAT.)", ifc_add("IFCCOLOURRGB($,%s)", rgb),
                          transparency);
    int style = ifc_add("IFCSURFACESTYLE('%s',.BOTH.,(#%d))", name, shading);
    return file.is_2x3 ? ifc_add("IFCPRESENTATIONSTYLEASSIGNMENT((#%d))", style) : style;
}

int ifc_body(int item) { return ifc_add("IFCSHAPEREPRESENTATION(#%d,'Body',$,(#%d))", MODEL, item); }

int ifc_map(int item) { return ifc_add("IFCREPRESENTATIONMAP(#%d,#%d)", AT_ORIGIN, ifc_body(item)); }

int ifc_mapped(int map, const char *target) {
    return ifc_add("IFCMAPPEDITEM(#%d,#%d)", map,
                   ifc_add("IFCCARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM(%s)", target));
}

int ifc_product(const char *class_name, const char *name, int placement, int body) {
    int shape = ifc_add("IFCPRODUCTDEFINITIONSHAPE($,$,(#%d))", body);
    return ifc_add("%s(@,'%s',$,$,#%d,#%d,${,$})", class_name, name, placement, shape);
}

int ifc_wall(const char *name, int placement, int item) {
    int wall = ifc_product("IFCWALL", name, placement, ifc_body(item));
    ifc_add("IFCRELCONTAINEDINSPATIALSTRUCTURE(@,$,$,(#%d),#%d)", wall, STOREY);
    return wall;
}

int ifc_opening(int host, int placement, int item) {
    int opening = ifc_product("IFCOPENINGELEMENT", "opening", placement, ifc_body(item));
    ifc_add("IFCRELVOIDSELEMENT(@,$,$,#%d,#%d)", host, opening);
    return opening;
}

json_t *ifc_node(const BrnScene *scene, const char *name) {
    const json_t *nodes = test_json(scene, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const char *own = json_string_value(json_object_get(json_array_get(nodes, i), "name"));
        if (own && !strcmp(own, name))
            return json_array_get(nodes, i);
    }
    return NULL;
}

const BrnPlacement *ifc_object(const BrnScene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->placement_count; i++)
        if (json_array_get(test_json(scene, "nodes"), scene->placements[i].node) == ifc_node(scene, name))
            return &scene->placements[i];
    fail_msg("%s is not drawn", name);
    return NULL;
}

const BrnSceneMesh *ifc_mesh(const BrnScene *scene, const char *name) {
    return &scene->meshes[ifc_object(scene, name)->mesh];
}

double ifc_volume(const BrnScene *scene, const char *name) {
    assert_int_equal(test_open_edges(ifc_mesh(scene, name)->data), 0);
    return test_volume(ifc_mesh(scene, name)->data) * fabs(brn_matrix_determinant(&ifc_object(scene, name)->matrix));
}

void ifc_assert_box(const BrnScene *scene, const char *name, BrnDVec3 low, BrnDVec3 high) {
    BrnDVec3 a = {INFINITY, INFINITY, INFINITY}, b = brn_d3_scale(a, -1);
    for (size_t c = 0; c < 3 * (size_t)ifc_mesh(scene, name)->data.triangle_count; c++) {
        BrnDVec3 p = test_placed_corner(scene, (uint32_t)(ifc_object(scene, name) - scene->placements), c);
        a = brn_d3_min(a, (BrnDVec3){p.x, -p.z, p.y});
        b = brn_d3_max(b, (BrnDVec3){p.x, -p.z, p.y});
    }
    if (!(brn_d3_distance(a, low) < 2e-6 && brn_d3_distance(b, high) < 2e-6))
        fail_msg("%s is from %f %f %f to %f %f %f", name, a.x, a.y, a.z, b.x, b.y, b.z);
}

void ifc_assert_property(const BrnScene *scene, const char *name, const char *path, const char *expected) {
    const char *text = json_string_value(json_object_get(ifc_node(scene, name), BRN_SCENE_PROPERTIES));
    assert_non_null(text);
    json_t *sets = json_loads(text, 0, NULL);
    json_t *wanted = json_load_file(test_write_json("expected.json", "%s", expected), JSON_DECODE_ANY, NULL);
    if (!json_equal(test_json_at(sets, path), wanted))
        fail_msg("expected %s at %s in %s", expected, path, text);
    json_decref(sets);
    json_decref(wanted);
}
