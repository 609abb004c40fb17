/* Forms as Bullet's shapes. It knows a box and a ball, and of any other only the bounds. */
#include "physics/bullet/shapes.h"

#include "physics/bullet/inside.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <LinearMath/btConvexHullComputer.h>

#include <memory>
#include <new>

namespace {

struct Bounds final : btEmptyShape {
    Bounds() { m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE; }

    void getAabb(const btTransform &place, btVector3 &low, btVector3 &high) const override {
        BrnMatrix frame = from_bullet(place);
        BrnDVec3 from, to;
        brn_shape_box(static_cast<const BrnForm *>(getUserPointer()), &frame, &from, &to);
        low = to_bullet(from), high = to_bullet(to);
    }
};

std::unique_ptr<btCollisionShape> shape_for(const BrnShapeSummary &summary) {
    if (summary.radius > 0)
        return std::make_unique<btSphereShape>(summary.radius);
    if (summary.half.x > 0) {
        auto box = std::make_unique<btBoxShape>(to_bullet(summary.half));
        box->setMargin(0);
        return box;
    }
    return std::make_unique<Bounds>();
}

/* Scaled to about a unit, since Bullet's tolerances are absolute. */
struct Scaled final : btConvexInternalShape {
    BrnSupport *support;
    const void *set;
    btVector3 center;
    double size;

    Scaled(BrnSupport *of, const void *what, BrnDVec3 at, double across)
        : support(of), set(what), center(to_bullet(at)), size(across) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE, m_collisionMargin = 0;
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &way) const override {
        return (to_bullet(support(set, from_bullet(way))) - center) / size;
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *ways, btVector3 *out,
                                                           int count) const override {
        for (int i = 0; i < count; i++)
            out[i] = localGetSupportingVertexWithoutMargin(ways[i]);
    }
    void calculateLocalInertia(btScalar /*mass*/, btVector3 &inertia) const override { inertia.setZero(); }
    const char *getName() const override { return "scaled"; }
};

} // namespace

struct BrnBulletShape {
    std::unique_ptr<btCollisionShape> shape;
};

btCollisionShape *brn_bullet_collision_shape(const BrnBulletShape *shape) { return shape->shape.get(); }

BrnBulletShape *brn_bullet_shape_create(const BrnShapeSummary *summary) try {
    std::unique_ptr<btCollisionShape> shape = shape_for(*summary);
    shape->setUserPointer(const_cast<BrnForm *>(summary->form));
    return new BrnBulletShape{std::move(shape)};
} catch (const std::bad_alloc &) {
    return nullptr;
}

void brn_bullet_shape_free(BrnBulletShape *shape) { delete shape; }

bool brn_bullet_hull(const float *points, int count, void (*visit)(void *context, int a, int b, int c),
                     void *context) try {
    /* The sign of the volume says which way round its faces run. */
    btConvexHullComputer hull;
    hull.compute(points, 3 * sizeof(float), count, 0, 0);
    auto each_triangle = [&hull](auto take) {
        for (int face = 0; face < hull.faces.size(); face++) {
            const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
            int apex = first->getSourceVertex();
            for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
                 edge = edge->getNextEdgeOfFace())
                take(apex, edge->getSourceVertex(), edge->getTargetVertex());
        }
    };
    double volume = 0;
    each_triangle([&](int a, int b, int c) {
        const btVector3 &origin = hull.vertices[0];
        volume += (hull.vertices[a] - origin).triple(hull.vertices[b] - origin, hull.vertices[c] - origin);
    });
    each_triangle([&](int a, int b, int c) {
        const btAlignedObjectArray<int> &numbers = hull.original_vertex_index;
        visit(context, numbers[a], numbers[volume < 0 ? c : b], numbers[volume < 0 ? b : c]);
    });
    return true;
} catch (const std::bad_alloc &) {
    return false;
}

bool brn_bullet_way_out(BrnSupport *support, const void *a, const void *b, BrnDVec3 center, double size,
                        BrnDVec3 *normal, BrnDVec3 *on_a) {
    Scaled first(support, a, center, size), second(support, b, center, size);
    const btTransform &still = btTransform::getIdentity();
    btGjkEpaSolver2::sResults found;
    if (!btGjkEpaSolver2::Penetration(&first, still, &second, still, {0.6, 0.7, 0.4}, found, false) ||
        !(found.normal.length2() > 0.5))
        return false;
    *normal = from_bullet(-found.normal.normalized());
    *on_a = from_bullet(found.witnesses[0] * size + first.center);
    return true;
}
