/* From an element to the shapes that it places. A representation's own items are one shape, which every element that
 * maps it shares. An element with openings is cut as a whole, and so is a shape of its own. */
#include "formats/modules/ifc/model.h"

#include <strings.h>

enum { DEEPEST = 64 }; /* Of placements and of mapped items. A damaged file may have a cycle. */

typedef struct Walk {
    BrnIfcModel *model;
    BrnIfcElement *element;
    bool joined; /* Items are added to one shape, which the caller makes. */
    bool looped;
} Walk;

static bool fail(Walk *walk, const char *what, const BrnIfcEntity *entity) {
    BrnFormatJob *job = walk->model->job;
    const char *cause = brn_ifc_take_problem(job->worker);
    if (!walk->element->problem)
        walk->element->problem = brn_format_string(job, "#%u, an %s, %s%s%s", brn_ifc_number(entity),
                                                   brn_ifc_class(entity), what, cause ? ": " : "", cause ? cause : "");
    return false;
}

static bool read_matrix(Walk *walk, const BrnIfcEntity *owner, const BrnIfcEntity *transform, BrnMatrix *out) {
    double numbers[12];
    if (transform && brn_ifc_matrix(walk->model->file, transform, numbers)) {
        *out = brn_ifc_load_matrix(numbers);
        if (isnormal(brn_matrix_determinant(out)) && brn_d3_length(out->translation) < 1e15)
            return true;
    }
    return fail(walk, "has no valid transform", owner);
}

static bool read_placement(Walk *walk, const BrnIfcEntity *placement, int depth, BrnMatrix *out) {
    BrnIfcModel *model = walk->model;
    *out = BRN_MATRIX_IDENTITY;
    if (!placement)
        return true;
    uint32_t number = brn_ifc_number(placement), known = brn_ifc_recall(model->known_frames, &number, sizeof number);
    if (known != BRN_CAD_NONE) {
        *out = ((const BrnMatrix *)model->frames.items)[known];
        return true;
    }
    if (depth == DEEPEST)
        return fail(walk, "is relative to itself", placement);
    BrnMatrix outer, inner;
    bool is_local = brn_ifc_is(placement, "IfcLocalPlacement"); /* The library resolves the others in full. */
    if (!read_placement(walk, is_local ? brn_ifc_follow(placement, "PlacementRelTo") : NULL, depth + 1, &outer) ||
        !read_matrix(walk, placement, is_local ? brn_ifc_follow(placement, "RelativePlacement") : placement, &inner))
        return false;
    *out = brn_matrix_multiply(&outer, &inner);
    if (depth > 0) {
        brn_ifc_remember(model, model->known_frames, &number, sizeof number, model->frames.count);
        *BRN_LIST_ADD(model->job->worker, &model->frames, BrnMatrix, 1) = *out;
    }
    return true;
}

static bool is_one_of(const char *word, const char *const *words) {
    while (word && *words && strcasecmp(word, *words) != 0)
        words++;
    return word && *words;
}

/* 0 for an axis, a footprint, a clearance and the like. */
static int rank_as_body(const BrnIfcEntity *representation) {
    static const char *const others[] = {"Axis",      "FootPrint", "Box",      "Annotation", "Profile",  "Plan", "CoG",
                                         "Reference", "Clearance", "Lighting", "Outline",    "Boundary", NULL};
    const char *name = brn_ifc_text(representation, "RepresentationIdentifier");
    if (!name || !*name)
        name = brn_ifc_text(brn_ifc_follow(representation, "ContextOfItems"), "ContextIdentifier");
    if (!brn_ifc_is(representation, "IfcShapeRepresentation") || is_one_of(name, others))
        return 0;
    const BrnIfcEntity *context = brn_ifc_follow(representation, "ContextOfItems");
    bool for_drawings =
        is_one_of(brn_ifc_text(context, "TargetView"),
                  (const char *const[]){"PLAN_VIEW", "REFLECTED_PLAN_VIEW", "SECTION_VIEW", "ELEVATION_VIEW", NULL});
    return for_drawings ? 1 : name && !strcasecmp(name, "Body") ? 3 : 2;
}

static bool has_surfaces(const BrnIfcEntity *item) {
    static const char *const others[] = {"IfcCurve",
                                         "IfcPoint",
                                         "IfcGeometricCurveSet",
                                         "IfcBoundingBox",
                                         "IfcTextLiteral",
                                         "IfcStyledItem",
                                         "IfcAnnotationFillArea",
                                         "IfcPlacement",
                                         "IfcLightSource",
                                         "IfcEdge",
                                         "IfcVertex",
                                         "IfcCurveSegment",
                                         NULL};
    return !brn_ifc_is_any(item, others);
}

static void add_item(BrnIfcModel *model, const BrnIfcEntity *item, const BrnMatrix *matrix, const BrnIfcEntity *style) {
    BrnIfcPlaced *placed = BRN_LIST_ADD(model->job->worker, &model->items, BrnIfcPlaced, 1);
    placed->item = item;
    memcpy(placed->matrix, matrix, sizeof placed->matrix);
    const BrnIfcEntity *own = brn_ifc_style(model, item);
    *BRN_LIST_ADD(model->job->worker, &model->item_styles, const BrnIfcEntity *, 1) = own ? own : style;
}

/* Of the items from `first` on. */
static uint32_t add_shape(Walk *walk, size_t first, size_t opening_count, double enlargement) {
    BrnIfcModel *model = walk->model;
    const char *name = brn_ifc_text(brn_ifc_linked(model, walk->element->entity, BRN_IFC_TYPE, 0), "Name");
    *BRN_LIST_ADD(model->job->worker, &model->shapes, BrnIfcShape, 1) =
        (BrnIfcShape){(uint32_t)first, (uint32_t)(model->items.count - first), (uint32_t)opening_count, enlargement,
                      .name = name ? name : brn_ifc_text(walk->element->entity, "Name")};
    return (uint32_t)model->shapes.count - 1;
}

static void add_piece(Walk *walk, uint32_t shape, BrnMatrix matrix) {
    *BRN_LIST_ADD(walk->model->job->worker, &walk->model->pieces, BrnIfcPiece, 1) = (BrnIfcPiece){shape, matrix};
    walk->element->piece_count++;
}

static void add_own_items(BrnIfcModel *model, BrnIfcValue items, const BrnMatrix *matrix, const BrnIfcEntity *style) {
    for (size_t i = 0; i < items.count; i++) {
        const BrnIfcEntity *item = brn_ifc_item(items, i).entity;
        if (item && !brn_ifc_is(item, "IfcMappedItem") && has_surfaces(item))
            add_item(model, item, matrix, style);
    }
}

static void add_shared_piece(Walk *walk, const BrnIfcEntity *representation, BrnMatrix matrix,
                             const BrnIfcEntity *style) {
    BrnIfcModel *model = walk->model;
    /* An enlarged shape needs a finer tessellation. Powers of two let similar scales share one. */
    double stretch = brn_matrix_stretch(&matrix) * (1 - 1e-6);
    uint32_t doublings = stretch > 1 ? (uint32_t)ilogb(stretch) + 1 : 0;
    uint32_t key[] = {brn_ifc_number(representation), brn_ifc_number(style), doublings};
    uint32_t shape = brn_ifc_recall(model->known_shapes, key, sizeof key);
    if (shape == BRN_CAD_NONE) {
        size_t first = model->items.count;
        add_own_items(model, brn_ifc_get(representation, "Items"), &BRN_MATRIX_IDENTITY, style);
        if (first == model->items.count)
            return;
        shape = add_shape(walk, first, 0, ldexp(1, (int)doublings));
        brn_ifc_remember(model, model->known_shapes, key, sizeof key, shape);
    }
    add_piece(walk, shape, matrix);
}

static void add_representation(Walk *walk, const BrnIfcEntity *representation, BrnMatrix matrix,
                               const BrnIfcEntity *style, int depth) {
    BrnIfcValue items = brn_ifc_get(representation, "Items");
    walk->looped |= depth == DEEPEST;
    if (walk->looped || !items.count) {
        fail(walk, walk->looped ? "maps itself" : "has no items", representation);
        return;
    }
    if (walk->joined)
        add_own_items(walk->model, items, &matrix, style);
    else
        add_shared_piece(walk, representation, matrix, style);
    for (size_t i = 0; i < items.count; i++) {
        const BrnIfcEntity *item = brn_ifc_item(items, i).entity, *map = brn_ifc_follow(item, "MappingSource");
        BrnMatrix origin, target;
        if (!brn_ifc_is(item, "IfcMappedItem") ||
            !read_matrix(walk, item, brn_ifc_follow(map, "MappingOrigin"), &origin) ||
            !read_matrix(walk, item, brn_ifc_follow(item, "MappingTarget"), &target))
            continue;
        BrnMatrix mapped = brn_matrix_multiply(&target, &origin);
        const BrnIfcEntity *own = brn_ifc_style(walk->model, item);
        add_representation(walk, brn_ifc_follow(map, "MappedRepresentation"), brn_matrix_multiply(&matrix, &mapped),
                           own ? own : style, depth + 1);
    }
}

/* A product may have its body at several levels of detail, each in its own context. The first is used. */
static void add_body(Walk *walk, const BrnIfcEntity *product, BrnMatrix matrix, const BrnIfcEntity *style) {
    BrnIfcValue all = brn_ifc_get(brn_ifc_follow(product, "Representation"), "Representations");
    const BrnIfcEntity *context = NULL;
    int best = 0;
    for (size_t i = 0; i < all.count; i++) {
        const BrnIfcEntity *representation = brn_ifc_item(all, i).entity;
        if (rank_as_body(representation) > best) {
            best = rank_as_body(representation);
            context = brn_ifc_follow(representation, "ContextOfItems");
        }
    }
    for (size_t i = 0; best && i < all.count; i++) {
        const BrnIfcEntity *representation = brn_ifc_item(all, i).entity;
        if (rank_as_body(representation) == best && brn_ifc_follow(representation, "ContextOfItems") == context)
            add_representation(walk, representation, matrix, style, 0);
    }
}

/* An element's openings cut its parts too. */
static void add_openings(Walk *walk) {
    BrnIfcModel *model = walk->model;
    const BrnIfcEntity *host = walk->element->entity, *opening = NULL;
    for (int depth = 0; depth < DEEPEST && (depth == 0 || brn_ifc_is(host, "IfcElement")); depth++) {
        for (size_t i = 0; (opening = brn_ifc_linked(model, host, BRN_IFC_OPENING, i)); i++) {
            BrnMatrix matrix;
            if (read_placement(walk, brn_ifc_follow(opening, "ObjectPlacement"), 0, &matrix))
                add_body(walk, opening, brn_matrix_relative(&walk->element->matrix, matrix), NULL);
        }
        host = brn_ifc_linked(model, host, BRN_IFC_WHOLE, 0);
    }
}

static const BrnIfcEntity *material_style(const BrnIfcModel *model, const BrnIfcEntity *element) {
    const BrnIfcEntity *materials[BRN_IFC_MOST_MATERIALS], *style = NULL;
    for (size_t i = 0, count = brn_ifc_materials(model, element, materials); i < count && !style; i++)
        style = brn_ifc_style(model, materials[i]);
    return style;
}

static void forget_items(BrnIfcModel *model, size_t first) { model->items.count = model->item_styles.count = first; }

void brn_ifc_place_element(BrnIfcModel *model, BrnIfcElement *element) {
    static const char *const unseen[] = {
        "IfcSpace", "IfcSpatialZone", "IfcExternalSpatialElement", "IfcVirtualElement", "IfcAnnotation", "IfcGrid",
        NULL};
    Walk walk = {model, element, .joined = true};
    element->first_piece = (uint32_t)model->pieces.count;
    brn_ifc_take_log();
    if (!read_placement(&walk, brn_ifc_follow(element->entity, "ObjectPlacement"), 0, &element->matrix) ||
        brn_ifc_is_any(element->entity, unseen) || !brn_ifc_follow(element->entity, "Representation"))
        return;
    /* An opening may have no body, as in a file that has cut it already, and the element can then be shared. */
    size_t first = model->items.count;
    add_openings(&walk);
    walk.joined = model->items.count > first;
    forget_items(model, first);
    add_body(&walk, element->entity, BRN_MATRIX_IDENTITY, material_style(model, element->entity));
    size_t first_opening = model->items.count;
    if (!walk.joined || first_opening == first)
        return;
    add_openings(&walk);
    add_piece(&walk, add_shape(&walk, first, model->items.count - first_opening, 1), BRN_MATRIX_IDENTITY);
}
