/* From a prim's transform operations to its node. The first operation is the outermost. */
#include "base/prefix.h"
#include "base/trig.h"
#include "formats/usd/read/reader.h"

typedef struct Operation {
    const char *kind; /* Up to a colon or the end: "rotateXYZ:tilt". */
    bool is_inverted;
} Operation;

typedef struct Stack {
    Operation *operations;
    BrnUsdAttribute *attributes;
    size_t count;
    bool ignores_parent, is_animated, has_shear;
} Stack;

/* In scratch memory. */
static Stack read_stack(BrnUsdReader *r, const BrnUsdPlace *place) {
    const BrnUsdValue *order = place->has_transform ? brn_usd_get_texts(r->stage, place->prim, "xformOpOrder") : NULL;
    if (!order)
        return (Stack){0};
    brn_usd_spend(r->usd, order->count, 32);
    Stack stack = {BRN_SCRATCH(r->job->worker, Operation, order->count),
                   .attributes = BRN_SCRATCH(r->job->worker, BrnUsdAttribute, order->count)};
    for (size_t i = 0; i < order->count; i++) {
        const char *name = brn_usd_text_at(order, i);
        if (!strcmp(name, "!resetXformStack!"))
            stack = (Stack){stack.operations, stack.attributes, .ignores_parent = true};
        bool is_inverted = brn_starts_with(name, "!invert!");
        name += is_inverted ? strlen("!invert!") : 0;
        BrnUsdAttribute attribute = brn_usd_attribute(r->stage, place->prim, name);
        if (!attribute.value || !brn_starts_with(name, "xformOp:"))
            continue;
        stack.operations[stack.count] = (Operation){name + strlen("xformOp:"), is_inverted};
        stack.attributes[stack.count++] = attribute;
        stack.is_animated |= brn_usd_sample_count(attribute) > 1;
    }
    return stack;
}

bool brn_usd_matrix_at(BrnUsdAttribute attribute, double time, size_t element, BrnMatrix *out) {
    double m[16];
    if (!brn_usd_element_at(attribute, time, element, 16, m))
        return false;
    *out = (BrnMatrix){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    return true;
}

static BrnMatrix turn_about(int axis, double degrees) {
    double sine = brn_sin_turns(degrees / 360), cosine = brn_cos_turns(degrees / 360);
    int a = (axis + 1) % 3, b = (axis + 2) % 3;
    double m[12] = {0};
    m[4 * axis] = 1;
    m[4 * a] = m[4 * b] = cosine;
    m[3 * a + b] = sine;
    m[3 * b + a] = -sine;
    return brn_matrix_of(m);
}

/* `axes` follows the kind's name. With one, the value is one number, and otherwise one for each of x, y and z. */
static size_t read_along(BrnUsdAttribute attribute, double time, const char *axes, double values[3]) {
    size_t count = strspn(axes, "XYZ");
    brn_usd_element_at(attribute, time, 0, count == 1 ? 1 : 3, values + (count == 1 ? *axes - 'X' : 0));
    return count;
}

static BrnMatrix matrix_of(const char *kind, BrnUsdAttribute attribute, double time) {
    BrnGltfPose pose = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    BrnMatrix matrix = BRN_MATRIX_IDENTITY;
    if (brn_starts_with(kind, "transform")) {
        brn_usd_matrix_at(attribute, time, 0, &matrix);
        return matrix;
    }
    if (brn_starts_with(kind, "rotate")) {
        const char *axes = kind + strlen("rotate");
        double degrees[3] = {0};
        size_t count = read_along(attribute, time, axes, degrees);
        for (size_t i = 0; i < count && i < 3; i++) { /* The first named is the first applied. */
            BrnMatrix turn = turn_about(axes[i] - 'X', degrees[axes[i] - 'X']);
            matrix = brn_matrix_multiply(&turn, &matrix);
        }
        return matrix;
    }
    if (brn_starts_with(kind, "translate"))
        read_along(attribute, time, kind + strlen("translate"), pose.translation);
    else if (brn_starts_with(kind, "scale"))
        read_along(attribute, time, kind + strlen("scale"), pose.scale);
    else if (brn_starts_with(kind, "orient"))
        brn_usd_element_at(attribute, time, 0, 4, pose.rotation);
    return brn_matrix_compose(pose.translation, pose.rotation, pose.scale);
}

static BrnMatrix matrix_at(const Stack *stack, double time) {
    BrnMatrix whole = BRN_MATRIX_IDENTITY;
    for (size_t i = 0; i < stack->count; i++) {
        BrnMatrix matrix = matrix_of(stack->operations[i].kind, stack->attributes[i], time);
        if (stack->operations[i].is_inverted)
            matrix = brn_matrix_determinant(&matrix) == 0 ? BRN_MATRIX_IDENTITY
                                                          : brn_matrix_relative(&matrix, BRN_MATRIX_IDENTITY);
        whole = brn_matrix_multiply(&whole, &matrix);
    }
    return whole;
}

static void pose_at(void *context, double time, double *out) {
    Stack *stack = context;
    BrnMatrix matrix = matrix_at(stack, time);
    BrnGltfPose pose;
    stack->has_shear |= !brn_convert_pose(&matrix, &pose);
    memcpy(out, &pose, sizeof pose);
}

/* The place that the prim's transform is relative to. */
static BrnUsdPlace *frame_of(BrnUsdPlace *place, const Stack *stack) {
    BrnUsdPlace *frame = place->parent;
    while (stack->ignores_parent && frame->parent && frame->parent->gathered == place->gathered)
        frame = frame->parent;
    return frame;
}

void brn_usd_locate(BrnUsdReader *r, BrnUsdPlace *place) {
    size_t mark = brn_scratch_mark(r->job->worker);
    Stack stack = read_stack(r, place);
    BrnMatrix local = matrix_at(&stack, r->stage->start);
    place->world = brn_matrix_multiply(&frame_of(place, &stack)->world, &local);
    if (stack.is_animated && place->gathered)
        brn_usd_note(r->usd, place->prim->path, "animation in a PointInstancer's prototype was read at the start");
    brn_scratch_release(r->job->worker, mark);
}

uint32_t brn_usd_add_node(BrnUsdReader *r, uint32_t parent, const char *name, const BrnMatrix *matrix) {
    brn_usd_spend(r->usd, 1, BRN_USD_JSON_BYTES + (name ? strlen(name) : 0));
    return brn_convert_node(&r->out, parent, name, matrix);
}

/* A pose has no shear, so a stack that makes any takes a node for each operation. */
static uint32_t add_stack(BrnUsdReader *r, const BrnUsdPrim *prim, uint32_t parent, const char *name, Stack stack) {
    BrnMatrix rest = matrix_at(&stack, r->stage->start);
    if (!stack.is_animated)
        return brn_usd_add_node(r, parent, name, &rest);
    BrnUsdKeys keys = brn_usd_sample(
        r, &(BrnUsdCurve){pose_at, &stack, BRN_USD_POSE_WIDTH, stack.attributes, stack.count, .is_pose = true});
    if (stack.has_shear && stack.count > 1) {
        brn_usd_drop_keys(r, &keys);
        for (size_t i = 0; i < stack.count; i++)
            parent = add_stack(r, prim, parent, i + 1 == stack.count ? name : NULL,
                               (Stack){stack.operations + i, stack.attributes + i, 1,
                                       .is_animated = brn_usd_sample_count(stack.attributes[i]) > 1});
        return parent;
    }
    if (stack.has_shear) {
        brn_usd_note(r->usd, prim->path, "an animated matrix has shear, which was left out");
        const double *first = keys.values.items;
        rest = brn_matrix_compose(first, first + 3, first + 7);
    }
    uint32_t node = brn_usd_add_node(r, parent, name, &rest);
    brn_usd_animate_pose(r, node, &keys, &rest);
    return node;
}

uint32_t brn_usd_node(BrnUsdReader *r, BrnUsdPlace *place) {
    if (place->node != BRN_SCENE_NONE)
        return place->node;
    size_t mark = brn_scratch_mark(r->job->worker);
    Stack stack = read_stack(r, place);
    const char *name = brn_usd_text_or(brn_usd_metadata(r->stage, place->prim, NULL, "displayName"), "");
    place->node = add_stack(r, place->prim, brn_usd_node(r, frame_of(place, &stack)),
                            *name ? name : place->prim->path->name, stack);
    brn_scratch_release(r->job->worker, mark);
    return place->node;
}
