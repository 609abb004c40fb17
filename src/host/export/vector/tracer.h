/* Turns a recording into a vector document. What has no form there is noted, for a patch of pixels to stand in. */
#ifndef BRN_HOST_EXPORT_VECTOR_TRACER_H
#define BRN_HOST_EXPORT_VECTOR_TRACER_H

#include "draw/text/typesetter.h"
#include "formats/vector/document.h"
#include "geometry/path/stroke.h"

typedef struct BrnImageUse {
    const BrnPicture *picture;
    BrnPaint paint; /* Only its tint, part and options. */
} BrnImageUse;

typedef struct BrnTracer {
    BrnDocument document;
    const BrnOutlines *outlines;
    BRN_ARRAY(BrnImageUse) image_uses; /* One for each of the document's images. */
    BRN_ARRAY(bool) unsound_clips;     /* For each of its clips: it cannot be written, or its parent cannot. */

    /* What is being traced. */
    const BrnRecording *recording;
    BrnAffine to_page;
    BrnDrawState state; /* With the document's clip. */

    BRN_ARRAY(uint32_t) lacking;                         /* The frame's marks that have no vector form, in order. */
    const char *lack;                                    /* The first kind of thing that had none, or NULL. */
    uint32_t patch_marks, patch_commands, patch_figures; /* How many of each come before the patch. */

    BrnPath scratch;
    BrnSlice last_path;
    BrnSegments last_source;
    BrnPolygons polygons;
    BrnFlatContour contour;
    BrnStroker stroker;
} BrnTracer;

/* tracer.c */
void brn_trace(BrnTracer *tracer, const BrnRecording *recording, BrnAffine to_page, BrnBox2 canvas);
void brn_tracer_free(BrnTracer *tracer);
/* Returns its number. */
uint32_t brn_tracer_clip(BrnTracer *tracer, const BrnFigure *member, uint32_t parent, bool outside);
BrnFigure brn_tracer_rectangle(BrnTracer *tracer, BrnBox2 box, BrnAffine to_page);

/* Each of the rest that returns a text says what has no vector form, or is NULL. */

/* figures.c. `command` is NULL for a disc or a box. */
const char *brn_trace_mark(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command);
/* Adds to the last clip. False if the member would need more than the even-odd rule, outside. */
bool brn_trace_member(BrnTracer *tracer, const BrnMark *mark, const BrnCommand *command);
BrnBox2 brn_figure_bounds(const BrnDocument *document, const BrnFigure *figure);

/* dyes.c */
typedef struct BrnTracedInk {
    BrnColor color;
    const BrnPaint *paint; /* Or NULL. */
    bool is_image;
} BrnTracedInk;

/* Adds the figure in that ink, under the state's blend. `line` is that of a stroke, or NULL. */
const char *brn_trace_inked(BrnTracer *tracer, BrnFigure figure, BrnTracedInk ink, const BrnFigure *line);
const char *brn_trace_image(BrnTracer *tracer, BrnFigure figure, const BrnPaint *paint); /* images.c */
void brn_tracer_add(BrnTracer *tracer, BrnFigure figure, BrnDye dye);

#endif
