/* A package's objects: which one a ray meets, and what it is called. */
#include "compile/work.h"
#include "stream/pick.h"

#include <math.h>

typedef struct Picking {
    BrnWork work;
    BrnReader *reader;
    const BrnRay *ray;
    BrnHit hit;
} Picking;

static void pick_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Picking *picking = context;
    BrnError error;
    brn_work_require(worker, &picking->work, brn_pick_ray(worker, picking->reader, picking->ray, &picking->hit, &error),
                     &error);
}

BrnStatus brn_package_pick(BrnPackage *package, const BrnRay *ray, BrnHit *out, BrnError *err) {
    *out = (BrnHit){.object = BRN_NO_OBJECT, .distance = INFINITY};
    double length = hypot(hypot(ray->direction[0], ray->direction[1]), ray->direction[2]);
    if (!(length > 0) || !isfinite(length + ray->origin[0] + ray->origin[1] + ray->origin[2]))
        return brn_fail(err, BRN_BAD_ARGUMENT, "a ray needs a finite origin and a finite direction that is not zero");
    Picking picking = {.work = {.name = package->model->name}, .reader = &package->reader, .ray = ray};
    BrnStatus status = brn_work_run(&picking.work, 1, pick_task, &picking, err);
    if (status == BRN_OK)
        *out = picking.hit;
    return status;
}

const char *brn_package_object_name(const BrnPackage *package, uint32_t object) {
    const BrnScene *scene = package->model->scene;
    const char *name = object < scene->placement_count ? brn_scene_object_name(scene, object) : "";
    return *name ? name : NULL;
}
