/* A binary FBX file that the tests read and the fuzzer starts from. */
#ifndef BRN_TEST_FORMATS_MODULES_ASSIMP_BINARY_FBX_H
#define BRN_TEST_FORMATS_MODULES_ASSIMP_BINARY_FBX_H

#include "formats/models.h"

typedef struct BinaryFbx {
    char bytes[2048];
    uint32_t size;
} BinaryFbx;

#define BINARY_FBX_HEADER {"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27}

/* A record with its properties. Returns where it starts, for end_record. */
static inline uint32_t begin_record(BinaryFbx *fbx, const char *name, uint32_t count, const void *properties,
                                    uint32_t size) {
    uint32_t start = fbx->size;
    char *at = mempcpy(fbx->bytes + start, (uint32_t[]){0, count, size}, 12);
    *at++ = (char)strlen(name);
    fbx->size = (uint32_t)((char *)mempcpy(mempcpy(at, name, strlen(name)), properties, size) - fbx->bytes);
    return start;
}

static inline void end_record(BinaryFbx *fbx, uint32_t start, bool has_children) {
    fbx->size += has_children ? 13 : 0;
    memcpy(fbx->bytes + start, &fbx->size, 4);
}

#define BEGIN(name, count, properties) begin_record(&fbx, name, count, properties, sizeof(properties) - 1)
#define LEAF(name, count, properties) end_record(&fbx, BEGIN(name, count, properties), false)
#define ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define LINK(child, parent) LEAF("C", 3, "S\2\0\0\0OO" ID(child) ID(parent))

/* A triangle whose vertices are a deflated array that claims to hold `claimed` numbers. It has nine. It is placed
 * with a material, and without. A sun of half strength shines on it. */
static inline const char *write_binary_fbx(uint32_t claimed) {
    BinaryFbx fbx = BINARY_FBX_HEADER;
    uint32_t section = BEGIN("FBXHeaderExtension", 0, "");
    LEAF("FBXVersion", 1, "I\xe8\x1c\0\0");
    end_record(&fbx, section, true);
    section = BEGIN("Objects", 0, "");
    uint32_t object = BEGIN("Geometry", 3, ID("\1") "S\0\0\0\0S\4\0\0\0Mesh");
    char vertices[] = "d....\1\0\0\0\x12\0\0\0\x78\x9c\x63\x60\xc0\x07\x3e\xd8\xe3\x95\x46\x92\x07\x00\x3d\x56\x02\x5f";
    memcpy(vertices + 1, &claimed, 4);
    LEAF("Vertices", 1, vertices);
    LEAF("PolygonVertexIndex", 1, "i\3\0\0\0\0\0\0\0\14\0\0\0\0\0\0\0\1\0\0\0\xfd\xff\xff\xff");
    end_record(&fbx, object, true);
    object = BEGIN("Model", 3, ID("\2") "S\0\0\0\0S\4\0\0\0Mesh");
    LEAF("Version", 1, "I\xe8\0\0\0");
    end_record(&fbx, object, true);
    object = BEGIN("Model", 3, ID("\3") "S\0\0\0\0S\4\0\0\0Mesh");
    LEAF("Version", 1, "I\xe8\0\0\0");
    end_record(&fbx, object, true);
    object = BEGIN("Material", 3, ID("\4") "S\0\0\0\0S\0\0\0\0");
    LEAF("Version", 1, "I\x66\0\0\0");
    end_record(&fbx, object, true);
    object = BEGIN("Model", 3, ID("\5") "S\12\0\0\0sun\0\1ModelS\5\0\0\0Light");
    LEAF("Version", 1, "I\xe8\0\0\0");
    end_record(&fbx, object, true);
    object = BEGIN("NodeAttribute", 3, ID("\6") "S\0\0\0\0S\5\0\0\0Light");
    uint32_t properties = BEGIN("Properties70", 0, "");
    LEAF("P", 5, "S\11\0\0\0LightTypeS\4\0\0\0enumS\0\0\0\0S\0\0\0\0I\1\0\0\0");
    LEAF("P", 5, "S\11\0\0\0IntensityS\6\0\0\0NumberS\0\0\0\0S\0\0\0\0D\0\0\0\0\0\0\x49\x40");
    end_record(&fbx, properties, true);
    end_record(&fbx, object, true);
    end_record(&fbx, section, true);
    section = BEGIN("Connections", 0, "");
    LINK("\2", "\0");
    LINK("\3", "\0");
    LINK("\1", "\2");
    LINK("\1", "\3");
    LINK("\4", "\3");
    LINK("\5", "\0");
    LINK("\6", "\5");
    end_record(&fbx, section, true);
    return test_write_file("binary.fbx", fbx.bytes, fbx.size + 13);
}

#endif
