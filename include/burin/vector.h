/* Points and transforms in space. */
#ifndef BURIN_VECTOR_H
#define BURIN_VECTOR_H

typedef struct BrnVec3 {
    float x, y, z;
} BrnVec3;

typedef struct BrnDVec3 {
    double x, y, z;
} BrnDVec3;

typedef struct BrnMatrix {
    BrnDVec3 x, y, z; /* Where the axes go. */
    BrnDVec3 translation;
} BrnMatrix;

/* Through the point. What lies on the side that the normal points to is cut away. A zero normal: no plane. */
typedef struct BrnPlane {
    BrnDVec3 point, normal;
} BrnPlane;

#endif
