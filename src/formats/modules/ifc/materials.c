/* Materials, which in IFC say what a thing is made of, and styles, which say how it looks. */
#include "formats/common/srgb.h"
#include "formats/modules/ifc/model.h"

enum { DEEPEST = 5 }; /* The longest chain that the schemas allow. A damaged file may have a cycle. */

static size_t add_materials(const BrnIfcEntity *entity, const BrnIfcEntity **out, size_t count, int depth) {
    static const char *const ways[] = {"ForLayerSet",          "ForProfileSet", "MaterialLayers", "MaterialProfiles",
                                       "MaterialConstituents", "Materials",     "Material"};
    if (brn_ifc_is(entity, "IfcMaterial")) {
        for (size_t i = 0; i < count; i++)
            if (out[i] == entity)
                return count;
        if (count < BRN_IFC_MOST_MATERIALS)
            out[count++] = entity;
        return count;
    }
    for (size_t w = 0; entity && depth < DEEPEST && w < sizeof ways / sizeof *ways; w++) {
        BrnIfcValue parts = brn_ifc_get(entity, ways[w]);
        for (size_t i = 0; i < parts.count; i++)
            count = add_materials(brn_ifc_item(parts, i).entity, out, count, depth + 1);
    }
    return count;
}

size_t brn_ifc_materials(const BrnIfcModel *model, const BrnIfcEntity *element,
                         const BrnIfcEntity *out[BRN_IFC_MOST_MATERIALS]) {
    if (!brn_ifc_linked(model, element, BRN_IFC_MATERIAL, 0))
        element = brn_ifc_linked(model, element, BRN_IFC_TYPE, 0);
    size_t count = 0;
    const BrnIfcEntity *material = NULL;
    for (size_t i = 0; (material = brn_ifc_linked(model, element, BRN_IFC_MATERIAL, i)); i++)
        count = add_materials(material, out, count, 0);
    return count;
}

static const BrnIfcEntity *shading_of(const BrnIfcEntity *style) {
    BrnIfcValue parts = brn_ifc_get(style, "Styles");
    for (size_t i = 0; i < parts.count; i++)
        if (brn_ifc_is(brn_ifc_item(parts, i).entity, "IfcSurfaceStyleShading"))
            return brn_ifc_item(parts, i).entity;
    return NULL;
}

static const BrnIfcEntity *style_within(const BrnIfcEntity *entity, int depth) {
    static const char *const ways[] = {"Styles", "Items", "Representations"};
    if (brn_ifc_is(entity, "IfcSurfaceStyle"))
        return shading_of(entity) ? entity : NULL;
    for (size_t w = 0; entity && depth < DEEPEST && w < sizeof ways / sizeof *ways; w++) {
        BrnIfcValue parts = brn_ifc_get(entity, ways[w]);
        for (size_t i = 0; i < parts.count; i++) {
            const BrnIfcEntity *style = style_within(brn_ifc_item(parts, i).entity, depth + 1);
            if (style)
                return style;
        }
    }
    return NULL;
}

const BrnIfcEntity *brn_ifc_style(const BrnIfcModel *model, const BrnIfcEntity *entity) {
    const BrnIfcEntity *holder = NULL, *style = NULL;
    for (size_t i = 0; !style && (holder = brn_ifc_linked(model, entity, BRN_IFC_STYLE, i)); i++)
        style = style_within(holder, 0);
    return style ? style : style_within(entity, 0);
}

static BrnIfcPaint paint_of(const BrnIfcEntity *style) {
    const BrnIfcEntity *shading = shading_of(style), *colour = brn_ifc_follow(shading, "SurfaceColour");
    if (!colour)
        return (BrnIfcPaint){NULL, {0.8, 0.8, 0.8, 1}};
    return (BrnIfcPaint){brn_ifc_text(style, "Name"),
                         {brn_ifc_get(colour, "Red").number, brn_ifc_get(colour, "Green").number,
                          brn_ifc_get(colour, "Blue").number, 1 - brn_ifc_get(shading, "Transparency").number}};
}

static bool is_same_paint(const BrnIfcPaint *a, const BrnIfcPaint *b) {
    return a->name == b->name && a->color[0] == b->color[0] && a->color[1] == b->color[1] &&
           a->color[2] == b->color[2] && a->color[3] == b->color[3];
}

uint32_t brn_ifc_use_style(BrnWorker *worker, BrnIfcMesh *mesh, const BrnIfcEntity *style) {
    BrnIfcPaint paint = paint_of(style);
    for (size_t i = 0; i < mesh->paints.count; i++)
        if (is_same_paint((const BrnIfcPaint *)mesh->paints.items + i, &paint))
            return (uint32_t)i;
    *BRN_LIST_ADD(worker, &mesh->paints, BrnIfcPaint, 1) = paint;
    return (uint32_t)mesh->paints.count - 1;
}

uint32_t brn_ifc_add_paint(BrnIfcModel *model, BrnIfcPaint paint) {
    for (int k = 0; k < 3; k++)
        paint.color[k] = brn_srgb_decode(brn_min(brn_max(paint.color[k], 0), 1));
    uint32_t index = brn_cad_add_material(model->writer, paint.name, paint.color);
    /* IFC has open surfaces, which are seen from both sides. */
    brn_json_set(model->job, brn_json_item(model->job->scene->document, "materials", index), "doubleSided",
                 json_true());
    return index;
}
