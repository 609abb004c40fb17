/* The page codec. A page is the triangles of one group's clusters, and decodes with nothing else.
 *
 * Positions come back bit for bit. Every other attribute is rounded by a function of its value and BrnPageQuality
 * alone, so a wedge has the same bytes in every page that holds it. Triangles keep their cluster and their winding, but
 * not their order or first corner. */
#ifndef BRN_PACKAGE_PAGE_H
#define BRN_PACKAGE_PAGE_H

#include <burin/mesh.h>

#include <stdbool.h>

enum {
    BRN_PAGE_CLUSTERS = 64,
    BRN_PAGE_CLUSTER_TRIANGLES = 128,
    BRN_PAGE_CLUSTER_VERTICES = 255,
    BRN_PAGE_TRIANGLES = BRN_PAGE_CLUSTERS * BRN_PAGE_CLUSTER_TRIANGLES,
    BRN_PAGE_VERTICES = BRN_PAGE_CLUSTERS * BRN_PAGE_CLUSTER_VERTICES,
    BRN_PAGE_MAX_BYTES = 4 << 20,
};

/* A decoded page. Its arrays lie in the memory that was given to the decoder. */
typedef struct BrnPage {
    BrnMeshData mesh;        /* Cluster after cluster. They share vertices. Always has parts. */
    const uint32_t *objects; /* 1 per triangle in the scene's pages. NULL in a mesh's. */
    uint32_t cluster_count;
    uint32_t first_triangle[BRN_PAGE_CLUSTERS + 1];
} BrnPage;

/* The size of the decoder's memory: a few megabytes, of which it touches what the page needs. Align it as malloc does.
 */
size_t brn_page_decoder_bytes(void);

/* False if the bytes are not a page. Otherwise every index is in range and every value finite, whatever the bytes. */
bool brn_page_decode(const uint8_t *bytes, size_t size, void *memory, BrnPage *out);

enum { BRN_PAGE_HEADER_BYTES = 12 };

/* The bits of BrnRoot.required that a package needs if it holds the page with this header. */
uint32_t brn_page_required_features(const uint8_t header[BRN_PAGE_HEADER_BYTES]);

/* The same for every page of a hierarchy. */
typedef struct BrnPageQuality {
    uint8_t direction_bits; /* For each octahedral coordinate of a normal or tangent: 2 to 16. */
    uint8_t color_bits;     /* For the square root of each channel: 1 to 16. */
    int8_t uv_exponents[2]; /* UV0 and UV1 are rounded to multiples of 2 to this power. */
    float grid;             /* A hint, or 0: positions that are multiples of it, rounded to floats, take fewer bytes. */
} BrnPageQuality;

/* Clusters as the simplifier hands them over: BrnLodGeometry in lod/lod.h describes the fields. */
typedef struct BrnPageSource {
    uint32_t cluster_count;
    const uint32_t *vertex_counts, *triangle_counts;
    const uint32_t *wedges; /* Below BRN_PAGE_VERTICES. */
    const float *positions;
    const float *attributes[BRN_ATTRIBUTE_COUNT];
    const uint8_t *corners;
    const uint32_t *parts, *objects; /* Either may be NULL. */
    BrnPageQuality quality;
} BrnPageSource;

size_t brn_page_encoder_bytes(void);

/* Returns the page, which lies in `memory`, and its size. */
const uint8_t *brn_page_encode(const BrnPageSource *source, void *memory, size_t *size);

#endif
