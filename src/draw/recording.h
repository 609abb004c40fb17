/* What was drawn, in the order of the calls and in the canvas's units. It knows of no resolution and no GPU.
 *
 * Discs and boxes are complete marks. Everything else is a command, which stands between two marks. */
#ifndef BRN_DRAW_RECORDING_H
#define BRN_DRAW_RECORDING_H

#include "draw/mark.h"
#include "draw/resource.h"
#include "draw/space/solid.h"
#include "geometry/path/stroke.h"

#include <burin/sketch/style.h>
#include <burin/sketch/text.h>

/* What a picture's numbers are taken for. */
typedef enum BrnPictureUse { BRN_USE_PAINT, BRN_USE_COLOR, BRN_USE_DATA, BRN_USE_COUNT } BrnPictureUse;

static inline BrnPictureUse brn_use_of_map(BrnMap map) {
    return map == BRN_MAP_COLOR || map == BRN_MAP_EMISSIVE || map == BRN_MAP_SHEEN || map == BRN_MAP_SPECULAR_COLOR ||
                   map == BRN_MAP_TRANSLUCENT_COLOR
               ? BRN_USE_COLOR
               : BRN_USE_DATA;
}

typedef struct BrnNode BrnNode;

typedef struct BrnPicture {
    BrnResource resource;
    int width, height;
    uint8_t stale;   /* A bit for each use for which it has changed since the renderer last took it. */
    bool disposable; /* The renderer frees the pixels once none is. */
    bool edited;
    bool has_halves;                /* Of light, in place of bytes. No handle of the sketch's names such a one. */
    float mean_light, stored_scale; /* As in a BrnBakedPicture, or 0. */
    uint8_t *rgba;
    BrnNode *node; /* In place of those, if the GPU makes it. */
} BrnPicture;

/* The normal blend for a faint background, made strong enough that halves do not round it away. */
#define BRN_BLEND_FADE (BRN_BLEND_BURN + 1)

typedef struct BrnRetained BrnRetained;

typedef enum BrnCommandKind {
    BRN_COMMAND_STATE,
    BRN_COMMAND_BEGIN_CLIP, /* Fills, strokes and glyphs up to the end make the next clip. Clips count from 1. */
    BRN_COMMAND_END_CLIP,
    BRN_COMMAND_SHOT,
    /* Each of the rest takes its transform, paint and flags from the mark that follows it. */
    BRN_COMMAND_OUTLINE, /* A shape of lines and conics, which stays one mark. */
    BRN_COMMAND_FILL,
    BRN_COMMAND_STROKE, /* Its ink is in the mark's fill. */
    BRN_COMMAND_GLYPHS,
    BRN_COMMAND_BATCH,
} BrnCommandKind;

typedef struct BrnDrawState {
    BrnBlend blend;
    uint32_t clip;
    BrnPicture *picture;
} BrnDrawState;

typedef struct BrnLineStyle {
    float width, miter_limit, dash_offset;
    uint8_t join, cap;
    uint8_t align, rule; /* One that is not centred is twice as wide, and clipped by the path's own fill. */
    BrnRange dashes, profile, widths; /* In the numbers. Widths has one for each segment, or none. */
} BrnLineStyle;

typedef struct BrnCommand {
    BrnCommandKind kind;
    uint32_t mark; /* How many come before it. */
    union {
        BrnDrawState state;
        struct {
            uint32_t parent;
            bool outside;
        } clip;
        struct {
            BrnRange segments;
            BrnLineStyle line;
        } path;
        struct {
            BrnRange glyphs;
            float size;
            BrnRange letters; /* If they are kept. The glyphs' bytes then count from their start. */
        } text;
        BrnRetained *batch;
        uint32_t shot;
    };
} BrnCommand;

typedef struct BrnRecording {
    bool cleared; /* It starts by replacing the canvas with the background. */
    BrnColor background;
    BrnMarks marks;
    BRN_ARRAY(BrnCommand) commands;
    BrnPaints paints;
    BrnWords words;
    BrnPath segments;
    BRN_ARRAY(float) numbers;
    BRN_ARRAY(BrnGlyph) glyphs;
    BRN_ARRAY(char) letters;
    BRN_ARRAY(BrnShot) shots;
    BRN_ARRAY(BrnSolid) solids;
    BRN_ARRAY(BrnSolidStyle) finishes;
    BRN_ARRAY(BrnOutfit) outfits;
    BRN_ARRAY(BrnSolidExtra) extras;
    BRN_ARRAY(BrnPlacedLamp) lamps;
    BRN_ARRAY(BrnPlacedDecal) decals;
    BRN_ARRAY(BrnShadowView) shadow_views;
    BRN_ARRAY(BrnResource *) held;
    size_t held_bytes;
    uint32_t blends; /* A bit for each that it uses, those of its batches included. */

    /* For the recorder. */
    BrnDrawState state;
    uint32_t clip_count;
    BrnRange last_path;
} BrnRecording;

struct BrnRetained {
    BrnResource resource;
    BrnRecording recording;
};

/* What a recording holds, if it is of that kind, and otherwise NULL. */
BrnPicture *brn_resource_picture(BrnResource *resource);
const BrnRetained *brn_resource_batch(const BrnResource *resource);

/* Whether it may leave an opaque canvas transparent. */
static inline bool brn_recording_erases(const BrnRecording *recording) {
    return recording->blends >> BRN_BLEND_ERASE & 1;
}

static inline const float *brn_recorded_numbers(const BrnRecording *recording, BrnRange range) {
    return range.count ? recording->numbers.items + range.first : NULL;
}

static inline BrnStroke brn_recorded_stroke(const BrnRecording *recording, const BrnLineStyle *line, float tolerance) {
    return (BrnStroke){.width = line->width,
                       .miter_limit = line->miter_limit,
                       .join = line->join,
                       .cap = line->cap,
                       .dashes = brn_recorded_numbers(recording, line->dashes),
                       .profile = brn_recorded_numbers(recording, line->profile),
                       .dash_count = line->dashes.count,
                       .profile_count = line->profile.count,
                       .dash_offset = line->dash_offset,
                       .tolerance = tolerance};
}

/* Keeps the resource alive for as long as the recording is. False if memory ran out. */
bool brn_recording_hold(BrnRecording *recording, BrnResource *resource);
static inline bool brn_recording_hold_picture(BrnRecording *recording, BrnPicture *picture) {
    return !picture || brn_recording_hold(recording, &picture->resource);
}

static inline const BrnSolidExtra *brn_solid_extra(const BrnRecording *recording, const BrnSolid *solid) {
    return solid->extra ? &recording->extras.items[solid->extra - 1] : NULL;
}

/* True if memory ran out, or an array reached its limit, so that something is missing. */
bool brn_recording_failed(const BrnRecording *recording);
/* What it takes now, with what it holds. */
size_t brn_recording_bytes(const BrnRecording *recording);
/* Differs, all but surely, between recordings that draw different pictures. */
uint64_t brn_recording_digest(const BrnRecording *recording);
void brn_recording_empty(BrnRecording *recording); /* Keeps its memory. */
void brn_recording_free(BrnRecording *recording);

#endif
