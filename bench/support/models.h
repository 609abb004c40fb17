/* Seeded stand-ins for the kinds of model that users bring. All have positions and normals. */
#ifndef BRN_BENCH_SUPPORT_MODELS_H
#define BRN_BENCH_SUPPORT_MODELS_H

#include <burin/model.h>

#include <stdbool.h>

/* A knot covered in scales, with noise on every vertex. A little over this many triangles. */
BrnSurface bench_scan(uint32_t triangles);

/* One gear shaft of about 250,000 triangles, with flat faces, sharp edges, fillets and long thin triangles. */
BrnSurface bench_machined(void);

/* 400 turned parts of many sizes in one mesh, of about 250,000 triangles. */
BrnSurface bench_assembly(void);

/* Writes a scene of this many distinct meshes of 60 triangles: turned parts, with hard edges or shaded smooth. */
void bench_write_tiny_meshes(uint32_t count, bool hard, const char *path);

#endif
