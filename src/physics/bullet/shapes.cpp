/* Forms as Bullet's shapes, for its broad phase, rays and sweeps. Each asks its form, and copies nothing. None has a
 * margin outside the surface that is drawn. */
#include "physics/bullet/shapes.h"

#include "physics/bullet/inside.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btConvexHullComputer.h>

#include <memory>
#include <new>
#include <vector>

namespace {

void form_box(const BrnForm *form, const btTransform &place, btVector3 &low, btVector3 &high) {
    BrnMatrix frame = from_bullet(place);
    BrnDVec3 from, to;
    brn_shape_box(form, &frame, &from, &to);
    low = to_bullet(from), high = to_bullet(to);
}

struct Convex : btConvexInternalShape {
    explicit Convex(double rounding) { m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE, m_collisionMargin = rounding; }

    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *ways, btVector3 *out,
                                                           int count) const final {
        for (int i = 0; i < count; i++)
            out[i] = localGetSupportingVertexWithoutMargin(ways[i]);
    }
    void calculateLocalInertia(btScalar /*mass*/, btVector3 &inertia) const final { inertia.setZero(); }
    const char *getName() const final { return "convex"; }
};

struct Piece final : Convex {
    const BrnForm *form;
    int piece;

    Piece(const BrnForm *of, int number) : Convex(brn_shape_rounding(of, number)), form(of), piece(number) {}

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &way) const override {
        return to_bullet(brn_shape_support(form, piece, from_bullet(way)));
    }
    /* Bullet's own adds the margin twice. */
    void getAabb(const btTransform &place, btVector3 &low, btVector3 &high) const override {
        if (getUserPointer()) {
            form_box(form, place, low, high);
            return;
        }
        for (int axis = 0; axis < 3; axis++) {
            const btVector3 &way = place.getBasis()[axis];
            low[axis] = place(localGetSupportingVertexWithoutMargin(-way))[axis] - m_collisionMargin;
            high[axis] = place(localGetSupportingVertexWithoutMargin(way))[axis] + m_collisionMargin;
        }
    }
};

struct Sheet final : btConcaveShape {
    const BrnForm *form;
    int piece;
    btVector3 scaling{1, 1, 1};

    Sheet(const BrnForm *of, int number) : form(of), piece(number) { m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; }

    static void pass_on(void *callback, const BrnDVec3 corners[3], int triangle) {
        btVector3 points[] = {to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2])};
        static_cast<btTriangleCallback *>(callback)->processTriangle(points, 0, triangle);
    }

    /* Bullet asks for all that is in the box around a ray or a sweep, which may be most of a landscape. */
    void processAllTriangles(btTriangleCallback *callback, const btVector3 &low, const btVector3 &high) const override {
        btVector3 travel(0, 0, 0), ahead(0, 0, 0), behind(0, 0, 0);
        const double whole = 1, *share = &whole;
        if (const auto *ray = dynamic_cast<btTriangleRaycastCallback *>(callback)) {
            travel = ray->m_to - ray->m_from, share = &ray->m_hitFraction;
        } else if (const auto *sweep = dynamic_cast<btTriangleConvexcastCallback *>(callback)) {
            travel = (sweep->m_convexShapeTo.getOrigin() - sweep->m_convexShapeFrom.getOrigin()) *
                     sweep->m_triangleToWorld.getBasis();
        }
        ahead.setMax(travel), behind.setMin(travel);
        brn_shape_triangles(form, piece, from_bullet(low - behind), from_bullet(high - ahead), from_bullet(travel),
                            share, pass_on, callback);
    }
    void getAabb(const btTransform &place, btVector3 &low, btVector3 &high) const override {
        form_box(form, place, low, high);
    }
    void setLocalScaling(const btVector3 & /*scaling*/) override {}
    const btVector3 &getLocalScaling() const override { return scaling; }
    void calculateLocalInertia(btScalar /*mass*/, btVector3 &inertia) const override { inertia.setZero(); }
    const char *getName() const override { return "sheet"; }
};

std::unique_ptr<btCollisionShape> piece_shape(const BrnForm *form, int piece) {
    if (brn_shape_rounding(form, piece) < 0)
        return std::make_unique<Sheet>(form, piece);
    return std::make_unique<Piece>(form, piece);
}

struct Pieces final : btCompoundShape {
    const BrnForm *form;
    std::vector<std::unique_ptr<btCollisionShape>> pieces;

    Pieces(const BrnForm *of, int count) : btCompoundShape(false, count), form(of) {
        pieces.reserve(static_cast<size_t>(count));
        for (int64_t i = 0; i < count; i++) { /* Scattered by a prime, since pieces in order make a tree like a list. */
            pieces.push_back(piece_shape(form, static_cast<int>(i * 2654435761 % count)));
            addChildShape(btTransform::getIdentity(), pieces.back().get());
        }
        createAabbTreeFromChildren();
    }
    void getAabb(const btTransform &place, btVector3 &low, btVector3 &high) const override {
        form_box(form, place, low, high);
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
    if (summary.piece_count == 1)
        return piece_shape(summary.form, 0);
    return std::make_unique<Pieces>(summary.form, summary.piece_count);
}

/* Scaled to about a unit, since Bullet's tolerances are absolute. */
struct Scaled final : Convex {
    BrnSupport *support;
    const void *set;
    btVector3 center;
    double size;

    Scaled(BrnSupport *of, const void *what, BrnDVec3 at, double across)
        : Convex(0), support(of), set(what), center(to_bullet(at)), size(across) {}

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &way) const override {
        return (to_bullet(support(set, from_bullet(way))) - center) / size;
    }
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
