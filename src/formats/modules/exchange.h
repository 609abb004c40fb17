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

/* A file in a zip archive. */
typedef struct BrnZipEntry {
    char *name;
    uint8_t *data;
    uint64_t name_bytes, size; /* The first counts the NUL. */
} BrnZipEntry;

enum { BRN_ZIP_PROBLEM_BYTES = 256 };

/* burin_usd.so is loaded too. None of these holds anything once it returns. */
#define BRN_USD_SYMBOL "brn_usd_codecs"
typedef struct BrnUsdCodecs {
    /* LZ4's blocks. Each returns the size of its result, which is not above 0 on failure. */
    int (*compress)(const char *from, char *to, int size, int room);
    int (*decompress)(const char *from, char *to, int size, int room);
    int (*compressed_bound)(int size);
    uint32_t (*crc32)(uint32_t crc, const void *data, size_t size);
    /* Returns how many entries an archive has, or -1 with a problem. Of the first `count`, each that has a `name` gets
     * its name and data, and each other its sizes. */
    int64_t (*unzip)(const void *archive, size_t size, BrnZipEntry *entries, uint64_t count,
                     char problem[BRN_ZIP_PROBLEM_BYTES]);
} BrnUsdCodecs;

/* And so is burin_pixels.so. Pixels are four bytes each, in rows from the top. Results are from malloc, or NULL. */
#define BRN_PIXELS_SYMBOL "brn_pixel_codecs"
typedef struct BrnPixelCodecs {
    uint8_t *(*decode)(const void *file, size_t size, int *width, int *height); /* PNG, JPEG or WebP. */
    uint8_t *(*encode_png)(int width, int height, const uint8_t *rgba, size_t *size);
} BrnPixelCodecs;

#endif
