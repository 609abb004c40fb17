/* Text on a page, set from a type case. */
#ifndef BRN_HOST_WEB_TYPE_H
#define BRN_HOST_WEB_TYPE_H

#include "base/array.h"
#include "host/text/type_case.h"

/* The zero value has no fonts. */
typedef struct BrnWebType {
    BrnTypeCase *block; /* From malloc. */
    const BrnCaseLine *lines;
    const BrnCaseOutline *outlines;
    const BrnCaseFont *fonts;
    const BrnShapedGlyph *glyphs;
    const BrnSegment *segments;
    BRN_ARRAY(BrnShapedGlyph) line;
} BrnWebType;

void brn_web_type_open(BrnWebType *type, BrnTypeCase *block);               /* Takes it. May be NULL. */
const BrnFace *brn_web_type_face(const BrnWebType *type, const char *name); /* Or NULL. */
/* A line that was not baked is set a character at a time, from left to right. */
bool brn_web_type_shape(BrnWebType *type, const BrnLineRequest *request, BrnShapedLine *out);
void brn_web_type_outline(const BrnWebType *type, uint32_t face, uint32_t index, BrnPath *path);

#endif
