/* The contacts that Bullet's latest step solved. */
#ifndef BRN_PHYSICS_BULLET_SUPPORTS_H
#define BRN_PHYSICS_BULLET_SUPPORTS_H

#include "physics/bullet/bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BrnBulletSupport {
    void *a, *b;            /* The bodies' owners. */
    BrnDVec3 point, normal; /* As the step began. The normal is from b. */
    double gap, friction;
    double pressed, rubbed; /* The impulses along the normal and across it. */
} BrnBulletSupport;

void brn_bullet_supports(BrnBulletWorld *world, void (*visit)(void *context, const BrnBulletSupport *support),
                         void *context);

#ifdef __cplusplus
}
#endif

#endif
