/* The right column: how the model is displayed, and the facts of the selection, or else of the model. */
#include "studio/viewer.h"

#include <string.h>

static const double pixel_stops[] = {BRN_FINEST, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16};
enum { LAST_STOP = sizeof pixel_stops / sizeof *pixel_stops - 1 };

/* Every row is counted, and those in sight become widgets. */
typedef struct Facts {
    BrnStudio *studio;
    uint32_t count;
    bool describes;
} Facts;

static void add_row(Facts *facts, BrnWidgetKind kind, const char *name, const char *value, const char *tip) {
    BrnScroll scroll = facts->studio->viewing.property_scroll;
    if (facts->describes && facts->count - scroll.first < scroll.room)
        brn_panel_add(&facts->studio->panel,
                      (BrnWidget){0, BRN_REGION_RIGHT, kind, BRN_IN_LIST, .text = name, .detail = value, .tip = tip});
    facts->count++;
}

static void add_heading(Facts *facts, const char *text) { add_row(facts, BRN_WIDGET_HEADING, text, NULL, NULL); }

static void add_fact(Facts *facts, const char *name, const char *value) {
    if (*value)
        add_row(facts, BRN_WIDGET_VALUE, name, value, NULL);
}

static BrnPhrase length_words(const Facts *facts, double length, int digits) {
    return brn_length_words(length, facts->studio->viewing.contents.in_metres, digits);
}

static void list_model(Facts *facts) {
    const BrnViewing *viewing = &facts->studio->viewing;
    add_fact(facts, "Objects", brn_count_words(viewing->model.frame.object_count).text);
    add_fact(facts, "Triangles", brn_count_words(viewing->contents.placed_triangles).text);
    add_fact(facts, "Materials", brn_count_words(viewing->contents.material_count).text);
    for (int axis = 0; axis < 3; axis++)
        add_fact(facts, brn_words("Size along %c", 'x' + axis).text,
                 length_words(facts, brn_along(brn_d3_sub(viewing->high, viewing->low), axis), 4).text);
    if (!viewing->contents.in_metres)
        add_fact(facts, "Unit", "Not given");
    if (viewing->view.grid)
        add_fact(facts, "Grid cell", length_words(facts, brn_grid_step(brn_studio_grid_radius(viewing)), 2).text);
}

static void list_object(Facts *facts, BrnSelection selection) {
    static const char *const kinds[] = {"Other", "Plane", "Cylinder", "Sphere"};
    BrnStream *stream = facts->studio->viewing.model.stream;
    BrnObjectInfo object;
    if (brn_studio_has(facts->studio, brn_stream_object(stream, selection.first, &object))) {
        add_fact(facts, "Triangles", brn_count_words(object.triangles).text);
        add_row(
            facts, BRN_WIDGET_VALUE, "Finest level",
            object.finest_error > 0
                ? brn_words("± %s", length_words(facts, brn_rounded_bound(object.finest_error), 2).text).text
                : "Exact",
            "Its certified distance from the source. The selected object is held at this level, as far as the budget allows.");
        if (object.cad_tolerance > 0)
            add_row(facts, BRN_WIDGET_VALUE, "CAD tolerance", length_words(facts, object.cad_tolerance, 3).text,
                    "How near the true surface the CAD kernel was asked to keep. It is no proof.");
    }
    BrnCadFace face;
    if (selection.face == UINT32_MAX ||
        !brn_studio_has(facts->studio, brn_stream_face(stream, selection.first, selection.face, &face)))
        return;
    add_heading(facts, brn_words("Face %u", selection.face).text);
    add_fact(facts, "Kind", kinds[face.kind <= BRN_FACE_SPHERE ? face.kind : 0]);
    if (face.kind == BRN_FACE_CYLINDER || face.kind == BRN_FACE_SPHERE) {
        add_fact(facts, "Radius", length_words(facts, face.radius, 6).text);
        add_fact(facts, "Diameter", length_words(facts, 2.0 * face.radius, 6).text);
    }
    if (face.kind == BRN_FACE_PLANE || face.kind == BRN_FACE_CYLINDER)
        add_fact(facts, face.kind == BRN_FACE_PLANE ? "Normal" : "Axis",
                 brn_words("%g, %g, %g", rint(face.axis[0] * 1e3) / 1e3 + 0, rint(face.axis[1] * 1e3) / 1e3 + 0,
                           rint(face.axis[2] * 1e3) / 1e3 + 0)
                     .text);
    if (face.entity)
        add_fact(facts, "Entity", brn_words("#%u", face.entity).text);
}

static void list_selection(Facts *facts) {
    const BrnViewing *viewing = &facts->studio->viewing;
    BrnSelection selection = viewing->view.selection;
    bool has_node = selection.node < viewing->outline.node_count;
    if (has_node) {
        BrnTreeNode node = brn_stream_node(viewing->model.stream, selection.node);
        add_fact(facts, "Class", node.class_name);
        add_fact(facts, "Id", node.id);
    }
    if (selection.count == 1)
        list_object(facts, selection);
    else
        add_fact(facts, "Objects", brn_count_words(selection.count).text);
    const BrnProperty *rows = NULL;
    uint32_t count = 0;
    if (!has_node ||
        !brn_studio_has(facts->studio, brn_stream_properties(viewing->model.stream, selection.node, &rows, &count)))
        return;
    for (uint32_t i = 0; i < count; i++) {
        if (!i || strcmp(rows[i].set, rows[i - 1].set) != 0)
            add_heading(facts, *rows[i].set ? rows[i].set : "Properties");
        add_row(facts, BRN_WIDGET_VALUE, rows[i].name, rows[i].value, NULL);
    }
}

static void describe_display(BrnStudio *studio) {
    double pixels = studio->viewing.view.pixels;
    brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_RIGHT, BRN_WIDGET_HEADING, .text = "Display"});
    for (int coloring = 0; coloring <= BRN_COLOR_BY_OBJECT; coloring++)
        brn_studio_add_button(studio, BRN_REGION_RIGHT, BRN_ID_COLORING + coloring, BRN_JOINED);
    int stop = 0;
    while (stop < LAST_STOP && pixel_stops[stop] < pixels)
        stop++;
    brn_panel_add(
        &studio->panel,
        (BrnWidget){BRN_ID_PIXELS, BRN_REGION_RIGHT, BRN_WIDGET_SLIDER, .value = (float)stop / LAST_STOP,
                    .text = "Pixel error", .detail = pixels > 0 ? brn_words("%g px", pixels).text : "Finest",
                    .tip =
                        "How wrong the picture may be. A level that is drawn stays until it is 1.5 times as wrong."});
    brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_RIGHT, .kind = BRN_WIDGET_SEPARATOR});
}

void brn_studio_describe_inspector(BrnStudio *studio) {
    BrnViewing *viewing = &studio->viewing;
    BrnSelection selection = viewing->view.selection;
    describe_display(studio);
    brn_studio_describe_measurement(studio);
    bool has_node = selection.node < viewing->outline.node_count, selected = has_node || selection.count;
    BrnPhrase spare =
        selection.count == 1 ? brn_words("Object %u", selection.first) : brn_words(selected ? "Selection" : "Model");
    const char *name =
        has_node ? brn_studio_node_name(brn_stream_node(viewing->model.stream, selection.node), selection.node, &spare)
                 : spare.text;
    brn_panel_add(&studio->panel,
                  (BrnWidget){BRN_ID_SELECTION, BRN_REGION_RIGHT, selected ? BRN_WIDGET_TITLE : BRN_WIDGET_HEADING,
                              .icon = !selected              ? BRN_ICON_NONE
                                      : selection.count == 1 ? BRN_ICON_CUBE
                                                             : BRN_ICON_LAYERS,
                              .text = name});
    void (*list)(Facts *) = selected ? list_selection : list_model;
    Facts counted = {.studio = studio};
    list(&counted);
    brn_scroll_limit(&viewing->property_scroll, counted.count);
    brn_panel_add(&studio->panel, (BrnWidget){BRN_ID_PROPERTIES, BRN_REGION_RIGHT, BRN_WIDGET_LIST,
                                              .first = viewing->property_scroll.first, .count = counted.count});
    list(&(Facts){studio, .describes = true});
}

void brn_studio_take_inspector_event(BrnStudio *studio, const BrnEvent *event) {
    BrnViewing *viewing = &studio->viewing;
    if (event->id == BRN_ID_PROPERTIES && event->kind == BRN_EVENT_SCROLL)
        viewing->property_scroll = (BrnScroll){event->first, event->count};
    if (event->id == BRN_ID_PIXELS && event->kind == BRN_EVENT_SLIDE) {
        double pixels = pixel_stops[(int)rintf(event->value * LAST_STOP)];
        studio->redraws |= pixels != viewing->view.pixels;
        viewing->view.pixels = pixels;
    }
}
