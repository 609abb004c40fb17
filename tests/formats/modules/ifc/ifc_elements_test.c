#include "formats/modules/ifc/sample.h"

#include <zip.h>

static const char *const SCHEMAS[] = {"IFC2X3", "IFC4", "IFC4X3_ADD2"};

static int cube(void) { return ifc_box(AT_ORIGIN, 1, 1, 1); }
static int wall(const char *name, int item) { return ifc_wall(name, ifc_placement(0, 0, 0), item); }

static void assert_child(const BrnScene *scene, const char *parent, const char *child) {
    const json_t *children = json_object_get(ifc_node(scene, parent), "children");
    for (size_t i = 0; i < json_array_size(children); i++)
        if (json_array_get(test_json(scene, "nodes"), json_integer_value(json_array_get(children, i))) ==
            ifc_node(scene, child))
            return;
    fail_msg("%s is not under %s", child, parent);
}

static void elements_are_under_their_containers(void **state) {
    (void)state;
    for (int s = 0; s < 3; s++) {
        ifc_begin(SCHEMAS[s], METRE);
        int volume = ifc_add("IFCPRODUCTDEFINITIONSHAPE($,$,(#%d))", ifc_body(cube()));
        int space = ifc_add("IFCSPACE(@,'space',$,$,#%d,#%d,$,.ELEMENT.,.INTERNAL.,$)", ifc_placement(4, 4, 4), volume);
        ifc_add("IFCRELAGGREGATES(@,$,$,#%d,(#%d))", STOREY, space);
        ifc_add("IFCRELASSIGNSTOGROUP(@,$,$,(#%d),$,#%d)", space, ifc_add("IFCZONE(@,'zone',$,${,$})"));
        int part = ifc_product("IFCMEMBER", "part", ifc_placement(7, 8, 9), ifc_body(cube()));
        int whole = ifc_product("IFCBEAM", "whole", ifc_placement(5, 5, 5),
                                ifc_body(ifc_mapped(ifc_map(cube()), "$,$,#1,0.5,$,0.25,1.")));
        ifc_add("IFCRELAGGREGATES(@,$,$,#%d,(#%d))", whole, part);
        ifc_add("IFCRELCONTAINEDINSPATIALSTRUCTURE(@,$,$,(#%d),#%d)", whole, space);
        ifc_product("IFCCOLUMN", "stray", ifc_placement(0, 0, 0), ifc_body(cube()));
        ifc_product("IFCWALL", "clearance", ifc_placement(0, 0, 0),
                    ifc_add("IFCSHAPEREPRESENTATION(#%d,'Clearance',$,(#%d))", MODEL, cube()));
        BrnScene *scene = test_read(ifc_end("tree.ifc"));
        const char *line[] = {"tree.ifc", "project", "site", "building", "storey", "space", "whole", "part"};
        for (int i = 1; i < 8; i++)
            assert_child(scene, line[i - 1], line[i]);
        assert_child(scene, "project", "stray");
        assert_child(scene, "project", "zone");
        assert_int_equal(scene->placement_count, 3);
        assert_null(brn_scene_note_at(scene, 0));
        ifc_assert_box(scene, "part", (BrnDVec3){7, 8, 9}, (BrnDVec3){8, 9, 10});
        assert_string_equal(json_string_value(test_json_at(ifc_node(scene, "part"), "extras/class")), "IfcMember");
        assert_string_equal(json_string_value(test_json_at(ifc_node(scene, "site"), "extras/id")),
                            "0000000000000000000012");
        assert_string_equal(json_string_value(test_json(scene, "nodes/0/extras/source/schema")), SCHEMAS[s]);
        ifc_assert_property(scene, "space", "Attributes/Groups", "['zone']");
        brn_scene_destroy(scene);
    }
}

static int single(const char *name, const char *value) {
    return ifc_add("IFCPROPERTYSINGLEVALUE('%s',$,%s,$)", name, value);
}

static void integers_past_32_bits_keep_their_digits(void **state) {
    (void)state;
    ifc_begin("IFC4", METRE);
    int element = wall("wall", cube()), p = single("Expires", "IFCTIMESTAMP(2208988800)");
    single("Text", "IFCLABEL('it''s (4006381333931) /*')");
    single("Code", "IFCINTEGER( -4006381333931 )");
    single("Serial", "IFCINTEGER(123456789012345678901)");
    single("Real", "IFCREAL(0.12345678901)");
    ifc_add("IFCRELDEFINESBYPROPERTIES(@,$,$,(#%d),#%d)", element,
            ifc_add("IFCPROPERTYSET(@,'Set',$,(#%d,#%d,#%d,#%d,#%d))", p, p + 1, p + 2, p + 3, p + 4));
    BrnScene *scene = test_read(ifc_end("integers.ifc"));
    ifc_assert_property(scene, "wall", "Set",
                        "{'Expires':2208988800,'Text':'it\\u0027s (4006381333931) /*','Code':-4006381333931,"
                        "'Serial':'123456789012345678901','Real':0.12345678901}");
    brn_scene_destroy(scene);
}

static void an_occurrence_overrides_its_types_properties(void **state) {
    (void)state;
    for (int s = 0; s < 3; s++) {
        ifc_begin(SCHEMAS[s], MILLIMETRE);
        int element = wall("wall", cube()), p = single("Rating", "IFCLABEL('type')");
        single("External", "IFCBOOLEAN(.T.)");
        int shared = ifc_add("IFCPROPERTYSET(@,'Common',$,(#%d,#%d))", p, p + 1);
        int type = ifc_add("IFCWALLTYPE(@,'Brick 240',$,$,(#%d),$,$,$,.SHEAR.)", shared);
        ifc_add("IFCRELDEFINESBYTYPE(@,$,$,(#%d),#%d)", element, type);
        int layer = ifc_add("IFCMATERIALLAYER(#%d,240.,${,$,$,$,$})", ifc_add("IFCMATERIAL('Brick'{,$,$})"));
        ifc_add("IFCRELASSOCIATESMATERIAL(@,$,$,(#%d),#%d)", type, ifc_add("IFCMATERIALLAYERSET((#%d),${,$})", layer));
        p = single("Rating", "IFCLABEL('own')");
        single("Count", "IFCINTEGER(3)");
        single("Unset", "$");
        single("Sure", "IFCLOGICAL(.U.)");
        ifc_add("IFCPROPERTYENUMERATEDVALUE('Status',$,(IFCLABEL('NEW')),$)");
        ifc_add("IFCPROPERTYBOUNDEDVALUE('Range',$,IFCREAL(2.),IFCREAL(1.),${,$})");
        ifc_add("IFCPROPERTYSINGLEVALUE('Span',$,IFCLENGTHMEASURE(2.5),#%d)", FOOT);
        ifc_add("IFCCOMPLEXPROPERTY('Both',$,'',(#%d,#%d))", p, p + 1);
        int own = ifc_add("IFCPROPERTYSET(@,'Common',$,(#%d,#%d,#%d,#%d,#%d,#%d,#%d,#%d))", p, p + 1, p + 2, p + 3,
                          p + 4, p + 5, p + 6, p + 7);
        ifc_add("IFCRELDEFINESBYPROPERTIES(@,$,$,(#%d),#%d)", element, own);
        int quantities =
            ifc_add("IFCELEMENTQUANTITY(@,'Qto',$,$,(#%d))", ifc_add("IFCQUANTITYLENGTH('Width',$,$,240.5{,$})"));
        ifc_add("IFCRELDEFINESBYPROPERTIES(@,$,$,(#%d),#%d)", element, quantities);
        BrnScene *scene = test_read(ifc_end("properties.ifc"));
        ifc_assert_property(scene, "wall", "",
                            "{'Attributes':{'PredefinedType':'SHEAR','Type':'Brick 240','Materials':['Brick']},"
                            "'Common':{'Rating':'own','External':true,'Count':3,'Unset':null,'Sure':'UNKNOWN',"
                            "'Status':['NEW'],'Range':{'UpperBoundValue':2.0,'LowerBoundValue':1.0},"
                            "'Span':{'Value':2.5,'Unit':'FOOT'},'Both':{'Rating':'own','Count':3}},"
                            "'Qto':{'Width':240.5}}");
        ifc_assert_property(scene, "properties.ifc", "Units/LENGTHUNIT", "'MILLIMETRE'");
        brn_scene_destroy(scene);
    }
}

static void text_is_decoded(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"T\\X2\\00FC\\X0\\r \\X2\\58C1\\X0\\", "Tür 壁"},
        {"\\X\\E4 \\S\\d it''s a\\\\b", "ä ä it's a\\b"},
        {"\\X4\\0001F3E0\\X0\\", "🏠"},
        {"pair \\X2\\D83CDFE0\\X0\\", "pair 🏠"},
        {"Стена 🏠 raw", "Стена 🏠 raw"},
        {"Latin \xe9", "Latin é"},
    };
    ifc_begin("IFC4", METRE);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        wall(names[i][0], cube());
    BrnScene *scene = test_read(ifc_end("text.ifc"));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_string_equal(brn_scene_object_name(scene, i), names[i][1]);
    brn_scene_destroy(scene);
}

static json_t *material_of(const BrnScene *scene, const char *name) {
    return json_array_get(test_json(scene, "materials"), scene->parts[ifc_mesh(scene, name)->first_part].material);
}

static void colours_come_from_styles_and_then_materials(void **state) {
    (void)state;
    for (int s = 0; s < 3; s++) {
        ifc_begin(SCHEMAS[s], METRE);
        int glass = ifc_style("glass", "0.,0.5,1.", 0.75), item = cube();
        ifc_add("IFCSTYLEDITEM(#%d,(#%d),$)", item, glass);
        int styled = wall("styled", item), plain = wall("plain", cube()),
            material = ifc_add("IFCMATERIAL('Brick'{,$,$})");
        int look = ifc_add("IFCSTYLEDITEM($,(#%d),$)", ifc_style("brick", "1.,0.,0.", 0));
        ifc_add("IFCMATERIALDEFINITIONREPRESENTATION($,$,(#%d),#%d)",
                ifc_add("IFCSTYLEDREPRESENTATION(#%d,$,$,(#%d))", MODEL, look), material);
        ifc_add("IFCRELASSOCIATESMATERIAL(@,$,$,(#%d,#%d),#%d)", styled, plain, material);
        item = ifc_mapped(ifc_map(cube()), "$,$,#1,$,$,$,$");
        ifc_add("IFCSTYLEDITEM(#%d,(#%d),$)", item, glass);
        wall("mapped", item);
        BrnScene *scene = test_read(ifc_end("colours.ifc"));
        json_t *found = material_of(scene, "styled");
        const json_t *colour = test_json_at(found, "pbrMetallicRoughness/baseColorFactor");
        assert_double_equal(json_number_value(json_array_get(colour, 1)), 0.214, 0.001);
        assert_double_equal(json_number_value(json_array_get(colour, 3)), 0.25, 1e-9);
        assert_string_equal(json_string_value(json_object_get(found, "alphaMode")), "BLEND");
        assert_ptr_equal(material_of(scene, "mapped"), found);
        assert_string_equal(json_string_value(json_object_get(material_of(scene, "plain"), "name")), "brick");
        brn_scene_destroy(scene);
    }
}

static void each_element_that_fails_is_named(void **state) {
    (void)state;
    for (int s = 0; s < 3; s++) {
        ifc_begin(SCHEMAS[s], METRE);
        wall("sound", cube());
        int flat = wall("flat", ifc_box(AT_ORIGIN, 1, 1, 0));
        wall("no profile", ifc_add("IFCEXTRUDEDAREASOLID($,#%d,#%d,1.)", AT_ORIGIN, UP));
        ifc_opening(wall("uncut", cube()), ifc_placement(0, 0, 0), ifc_box(AT_ORIGIN, 0, 1, 1));
        ifc_opening(wall("cut away", cube()), ifc_placement(-1, -1, -1), ifc_box(AT_ORIGIN, 3, 3, 3));
        int item = cube();
        ifc_wall("adrift", ifc_add("IFCLOCALPLACEMENT(#%d,#%d)", item + 1, AT_ORIGIN), item);
        int map = ifc_add("IFCDIRECTION((1.,0.,0.))") + 4, endless = ifc_mapped(map, "$,$,#1,$,$,$,$");
        assert_int_equal(ifc_map(endless), map);
        wall("endless", endless);
        int good = cube(), bad = ifc_box(AT_ORIGIN, 1, 1, 0);
        ifc_product("IFCBEAM", "half", ifc_placement(0, 0, 0),
                    ifc_add("IFCSHAPEREPRESENTATION(#%d,'Body',$,(#%d,#%d))", MODEL, good, bad));
        wall("dangling", 99999);
        ifc_add("IFCWALL(@,'bodiless',$,$,$,#88888,${,$})");
        BrnScene *scene = test_read(ifc_end("broken.ifc"));
        char first[100];
        (void)snprintf(first, sizeof first, "IfcWall %022d \"flat\" is missing: Non-positive extrusion height", flat);
        const char *notes[] = {first,
                               "\"no profile\" is missing",
                               "\"uncut\" is incomplete",
                               "\"cut away\" is missing",
                               "is relative to itself",
                               "maps itself",
                               "\"half\" is incomplete",
                               "\"dangling\" is missing",
                               "\"bodiless\" is damaged",
                               "#99999"};
        for (size_t i = 0; i < sizeof notes / sizeof *notes; i++)
            if (test_notes_with(scene, notes[i]) != 1)
                fail_msg("expected %s in %s", notes[i], json_dumps(scene->notes, JSON_INDENT(1)));
        assert_int_equal(test_notes_with(scene, "sound"), 0);
        assert_int_equal(scene->placement_count, 3);
        assert_non_null(ifc_node(scene, "flat"));
        brn_scene_destroy(scene);
    }
}

static const char *write_cube(void) {
    ifc_begin("IFC4", METRE);
    wall("wall", cube());
    return ifc_end("cube.ifc");
}

static void damaged_files_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *path = write_cube();
    test_refused(test_copy_with(path, "bad.ifc", "END-ISO-10303-21;", ""), "is truncated");
    test_refused(test_copy_with(path, "bad.ifc", "'IFC4'", "'IFC4X2'"), "has the schema \"IFC4X2\"");
    test_refused(test_copy_with(path, "bad.ifc", "FILE_SCHEMA", "FILE"), "has no FILE_SCHEMA");
    test_refused(test_copy_with(path, "bad.ifc", "IFCPROJECT(", "IFCPROJEKT("), "IfcProject");
    test_refused(test_copy_with(path, "bad.ifc", "IFCUNITASSIGNMENT((#5))", "IFCUNITASSIGNMENT((#999))"),
                 "unit of length");
    test_refused(test_copy_with(path, "bad.ifc", "IFCWALL(", "IFCWAL("), "IFCWAL");
    test_refused(test_write_text("bad.ifc", "PK\3\4"), "damaged zip archive");
    assert_true(test_damaged_copies(path, "cube.ifc", 40) >= 8);
}

/* With the file under each of the names, which end with NULL. */
static const char *write_zip(const char *file, const char *const *names, int compression) {
    const char *path = test_path("cube.ifcZIP");
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(zip);
    for (; *names; names++) {
        zip_source_t *source = zip_source_file(zip, file, 0, -1);
        zip_int64_t index = source ? zip_file_add(zip, *names, source, 0) : -1;
        assert_true(index >= 0 && !zip_set_file_compression(zip, (zip_uint64_t)index, compression, 0));
    }
    assert_int_equal(zip_close(zip), 0);
    return path;
}

static void an_ifczip_is_its_one_model(void **state) {
    (void)state;
    const char *cube = write_cube();
    BrnScene *scene = test_read(
        write_zip(cube, (const char *const[]){"__MACOSX/._a.ifc", "notes.txt", "site/A.IFC", NULL}, ZIP_CM_DEFLATE));
    assert_true(scene->placement_count == 1 && fabs(test_volume(scene->meshes[0].data) - 1) < 1e-6);
    brn_scene_destroy(scene);
    test_refused(write_zip(cube, (const char *const[]){"a.ifcXML", NULL}, ZIP_CM_DEFLATE), "holds 0 .ifc files");
    test_refused(write_zip(cube, (const char *const[]){"a.ifc", "b.ifc", NULL}, ZIP_CM_DEFLATE), "holds 2 .ifc files");
    size_t size = 0;
    char *bytes = test_read_file(write_zip(cube, (const char *const[]){"a.ifc", NULL}, ZIP_CM_STORE), &size);
    bytes[size / 2] ^= 1;
    test_refused(test_write_file("bad.ifczip", bytes, size), "its packed model is damaged");
    free(bytes);
}

static void text_may_grow_many_times_as_it_is_escaped(void **state) {
    (void)state;
    char name[2001] = "";
    for (size_t i = 0; i < 2000; i += 2)
        memcpy(name + i, "\xc3\xa9", 3);
    ifc_begin("IFC4", METRE);
    wall("short", cube());
    BrnScene *scene = test_read(test_copy_with(ifc_end("short.ifc"), "long.ifc", "short", name));
    assert_string_equal(brn_scene_object_name(scene, 0), name);
    brn_scene_destroy(scene);
}

static void files_are_read_as_people_save_them(void **state) {
    (void)state;
    char *text = test_read_file(write_cube(), NULL), saved[8192] = "\xef\xbb\xbf", *end = saved + 3;
    for (const char *c = text; *c; *end++ = *c++)
        if (*c == '\n')
            *end++ = '\r';
    free(text);
    BrnScene *scene =
        test_read(test_copy_with(test_write_text("crlf.ifc", saved), "Дом 家 1.IFC", "FILE_SCHEMA(('IFC4'));",
                                 "/* FILE_SCHEMA(('old')); */ FILE_SCHEMA (( 'ifc4' ));"));
    assert_double_equal(ifc_volume(scene, "wall"), 1, 1e-6);
    assert_child(scene, "Дом 家 1.IFC", "project");
    assert_null(brn_scene_note_at(scene, 0));
    brn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_are_under_their_containers),
        cmocka_unit_test(integers_past_32_bits_keep_their_digits),
        cmocka_unit_test(an_occurrence_overrides_its_types_properties),
        cmocka_unit_test(text_is_decoded),
        cmocka_unit_test(colours_come_from_styles_and_then_materials),
        cmocka_unit_test(each_element_that_fails_is_named),
        cmocka_unit_test(damaged_files_are_refused_with_the_cause),
        cmocka_unit_test(an_ifczip_is_its_one_model),
        cmocka_unit_test(text_may_grow_many_times_as_it_is_escaped),
        cmocka_unit_test(files_are_read_as_people_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
