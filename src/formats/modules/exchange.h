/* What the library and its modules say to each other. This header is also C++.
 *
 * A module that is a program has one file as its standard input: a BrnExchange, then the request, then padding. It
 * appends its reply, and sets `finished` last, so a crash leaves that false. Its arguments are Burin's version and the
 * model's path. */
#ifndef BRN_FORMATS_MODULES_EXCHANGE_H
#define BRN_FORMATS_MODULES_EXCHANGE_H

#include <burin/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct BrnExchange {
    uint64_t request_bytes;
    uint64_t memory_bytes, seconds; /* The limits that the program puts on itself. */
    BrnError error;                 /* BRN_NO_MEMORY: it reached memory_bytes. */
    bool started, finished;
} BrnExchange;

/* burin_draco. A request is any number of these, each followed by its BrnDracoAttributes and then its stream. The reply
 * to each is a BrnDracoCounts, 32-bit indices, and then each attribute, with elements padded to four bytes. */
typedef struct BrnDracoRequest {
    uint64_t stream_bytes;
    uint32_t attribute_count;
    uint32_t mesh, primitive; /* For messages. */
    uint32_t wants_triangles;
} BrnDracoRequest;

typedef struct BrnDracoAttribute {
    uint32_t id;
    uint32_t type; /* A BrnScalar. */
    uint32_t components, stride;
} BrnDracoAttribute;

typedef struct BrnDracoCounts {
    uint32_t vertices, triangles;
} BrnDracoCounts;

/* burin_assimp and burin_3mf. The request is the model. The reply is a glTF buffer, then JSON, then the buffer's size
 * in 64 bits. The JSON has the glTF "document", "notes", and "rounding": each mesh's position error. */

/* burin_step and burin_ifc. The request is this, then the model. The reply is laid out as above, but its buffer holds a
 * BrnCadRecord for each mesh, and then each node's properties as a C string. Lengths are in metres. */
typedef struct BrnCadRequest {
    double tolerance, angle;         /* The second is in radians. */
    uint32_t in_diagonals;           /* The tolerance is a share of the model's diagonal. */
    uint32_t threads;                /* 0: one for each core. The reply does not depend on it. */
    uint64_t ask_count;              /* Above 0: that many BrnCadAsk follow in place of the model. */
    uint32_t part_count, link_count; /* See below. */
} BrnCadRequest;

/* A STEP file may name others, which the module does not open. While any is unanswered, its reply has only "wanted":
 * for each, the number of the file that names it, from 0 for the model, and the name. It is then asked again, with this
 * before the model: in 64 bits, each part file's size and, for every name so far, the file's number or all ones; and
 * then the part files. */
#define BRN_CAD_NO_FILE UINT64_MAX

/* Asks burin_step to tessellate a shape again. The reply is a BrnCadRecord for each, and nothing else. */
typedef struct BrnCadAsk {
    double tolerance, angle, origin[3];
    /* From the first ask to each face's material in 32 bits, all ones to leave the face out, and then the shape. */
    uint64_t offset, face_count, shape_bytes;
} BrnCadAsk;

/* Followed by arrays, each padded to 8 bytes: the parts' materials; positions, normals and rows; indices and the
 * triangles' parts; faces; edge ends and edge points; the shape. */
typedef struct BrnCadRecord {
    uint32_t vertex_count, triangle_count, face_count, edge_count, part_count, unused;
    uint64_t shape_bytes;
    double tolerance, rounding, origin[3];
} BrnCadRecord;

/* burin_meshopt.so is loaded into the process, and exports one of these. A filter that it lacks is NULL. */
#define BRN_MESHOPT_SYMBOL "brn_meshopt_codecs"
typedef struct BrnMeshoptCodecs {
    /* Attributes, triangles and indices. 0 is success. */
    int (*modes[3])(void *out, size_t count, size_t stride, const unsigned char *stream, size_t stream_bytes);
    /* Octahedral, quaternion, exponential and colour. */
    void (*filters[4])(void *values, size_t count, size_t stride);
    int newest_attribute_version;
} BrnMeshoptCodecs;

#endif
