#include "host/text/fonts.h"

#include "base/file.h"
#include "base/status.h"
#include "host/bundled.h"

#include FT_OUTLINE_H
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static BrnStatus open_file(BrnFonts *fonts, const char *path, long index, uint32_t *id, BrnError *err) {
    for (*id = 0; *id < fonts->files.count; ++*id)
        if (fonts->files.items[*id].index == index && !strcmp(fonts->files.items[*id].path, path))
            return BRN_OK;
    BrnFontFile file = {.index = index};
    if ((!fonts->library && FT_Init_FreeType(&fonts->library)) || !BRN_RESERVE(fonts->files, 1))
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", path);
    if (access(path, R_OK) != 0)
        return brn_fail(err, BRN_IO,
                        "%s: there is no such font file, or it may not be read; the default font stands in", path);
    if (FT_New_Face(fonts->library, path, index, &file.face))
        return brn_fail(err, BRN_CORRUPT, "%s: is not a font, or is damaged; the default font stands in", path);
    file.path = strdup(path);
    if (!file.path || !FT_IS_SCALABLE(file.face) || FT_Set_Char_Size(file.face, 0, file.face->units_per_EM, 72, 72)) {
        FT_Done_Face(file.face);
        free(file.path);
        return brn_fail(err, BRN_UNSUPPORTED, "%s: has bitmaps and no outlines; the default font stands in", path);
    }
    file.has_ascii = true;
    for (FT_ULong character = ' '; character <= '~'; character++)
        file.has_ascii &= FT_Get_Char_Index(file.face, character) != 0;
    file.shaper = hb_ft_font_create_referenced(file.face);
    hb_ft_font_set_load_flags(file.shaper, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    fonts->files.items[fonts->files.count++] = file;
    return BRN_OK;
}

static FcConfig *system_fonts(BrnFonts *fonts) {
    if (fonts->config)
        return fonts->config;
    /* The library's own default names the folder that it was built in. */
    const char *file = getenv("FONTCONFIG_FILE");
    fonts->config = FcConfigCreate();
    FcConfigParseAndLoadFromMemory(
        fonts->config, (const FcChar8 *)"<fontconfig><cachedir prefix='xdg'>fontconfig</cachedir></fontconfig>",
        FcFalse);
    FcConfigParseAndLoad(fonts->config, (const FcChar8 *)(file ? file : "/etc/fonts/fonts.conf"), FcFalse);
    FcConfigBuildFonts(fonts->config);
    char bundled[PATH_MAX];
    if (brn_bundled_path("fonts", bundled))
        FcConfigAppFontAddDir(fonts->config, (const FcChar8 *)bundled);
    return fonts->config;
}

/* The fonts with outlines, the best match first. Takes the pattern. */
static FcFontSet *sorted_fonts(BrnFonts *fonts, FcPattern *pattern) {
    FcResult result;
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(system_fonts(fonts), pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcFontSet *sorted = FcFontSort(fonts->config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    return sorted;
}

static BrnStatus open_match(BrnFonts *fonts, const FcPattern *match, uint32_t *id, BrnError *err) {
    FcChar8 *path = (FcChar8 *)"";
    int index = 0;
    FcPatternGetString(match, FC_FILE, 0, &path);
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    return open_file(fonts, (const char *)path, index, id, err);
}

static bool is_of_family(const FcPattern *font, const char *family) {
    FcChar8 *own = NULL;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &own) == FcResultMatch; i++)
        if (!strcasecmp((const char *)own, family))
            return true;
    return false;
}

/* Generic names take the bundled families, so that a sketch looks the same on every machine. */
static const char *family_for_generic(const char *family) {
    return !strcasecmp(family, "serif")                                                   ? "DejaVu Serif"
           : !strcasecmp(family, "monospace") || !strcasecmp(family, "mono")              ? "DejaVu Sans Mono"
           : !strcasecmp(family, "sans-serif") || !strcasecmp(family, "sans") || !*family ? "DejaVu Sans"
                                                                                          : NULL;
}

static BrnStatus open_named(BrnFonts *fonts, const char *name, uint32_t *id, BrnError *err) {
    /* The family is taken as it is typed, since a pattern would end it at a hyphen. */
    char family[256];
    size_t length = strcspn(name, ":");
    (void)snprintf(family, sizeof family, "%.*s", (int)(length < sizeof family ? length : sizeof family), name);
    const char *generic = family_for_generic(family), *wanted = generic ? generic : family;
    FcPattern *pattern = FcNameParse((const FcChar8 *)name + length);
    if (pattern)
        FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)wanted);
    FcFontSet *sorted = pattern ? sorted_fonts(fonts, pattern) : NULL;
    BrnStatus status =
        sorted && sorted->nfont && (generic || is_of_family(sorted->fonts[0], wanted))
            ? open_match(fonts, sorted->fonts[0], id, err)
            : brn_fail(
                  err, BRN_IO,
                  "there is no font \"%s\"; `fc-list : family` lists those installed, and the default font stands in",
                  name);
    if (sorted)
        FcFontSetDestroy(sorted);
    return status;
}

static BrnStatus open_default(BrnFonts *fonts, uint32_t *id, BrnError *err) {
    char path[PATH_MAX];
    BrnStatus status = BRN_OK;
    if (!fonts->default_face)
        status = brn_bundled_path("fonts/DejaVuSans.ttf", path) ? open_file(fonts, path, 0, id, err)
                                                                : open_named(fonts, "sans-serif", id, err);
    if (status == BRN_OK && !fonts->default_face)
        fonts->default_face = *id + 1;
    *id = fonts->default_face - 1;
    return status;
}

static bool names_a_file(const char *name) {
    static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (!strcasecmp(brn_path_extension(name), extensions[i]))
            return true;
    return strchr(name, '/');
}

BrnStatus brn_fonts_open(BrnFonts *fonts, const char *name, BrnFace *out, BrnError *err) {
    uint32_t id = 0;
    BrnStatus status = !name                ? open_default(fonts, &id, err)
                       : names_a_file(name) ? open_file(fonts, name, 0, &id, err)
                                            : open_named(fonts, name, &id, err);
    if (status != BRN_OK)
        return status;
    FT_Face face = fonts->files.items[id].face;
    float em = face->units_per_EM;
    *out = (BrnFace){id, (float)face->ascender / em, fabsf((float)face->descender) / em, (float)face->height / em};
    return BRN_OK;
}

bool brn_fonts_has(const BrnFonts *fonts, uint32_t face, uint32_t character) {
    return FT_Get_Char_Index(fonts->files.items[face].face, character);
}

uint32_t brn_fonts_covering(BrnFonts *fonts, uint32_t face, uint32_t character) {
    uint32_t other = face;
    if (brn_fonts_has(fonts, face, character) ||
        (open_default(fonts, &other, NULL) == BRN_OK && brn_fonts_has(fonts, other, character)))
        return other;
    FcPattern *sans = fonts->fallbacks ? NULL : FcNameParse((const FcChar8 *)":family=sans-serif:color=false");
    if (sans)
        fonts->fallbacks = sorted_fonts(fonts, sans);
    for (int i = 0; fonts->fallbacks && i < fonts->fallbacks->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(fonts->fallbacks->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, character) &&
            open_match(fonts, fonts->fallbacks->fonts[i], &other, NULL) == BRN_OK)
            return other;
    }
    return face;
}

typedef struct Tracing {
    BrnPath *path;
    uint32_t first;
    float scale;
} Tracing;

#define IN_EMS(point) (float)(point)->x *((Tracing *)context)->scale, -(float)(point)->y *((Tracing *)context)->scale

static void close_contour(const Tracing *tracing) {
    if (tracing->path->count > tracing->first)
        brn_path_close(tracing->path);
}

static int move_to(const FT_Vector *to, void *context) {
    close_contour(context);
    brn_path_move(((Tracing *)context)->path, IN_EMS(to));
    return 0;
}

static int line_to(const FT_Vector *to, void *context) {
    brn_path_line(((Tracing *)context)->path, IN_EMS(to));
    return 0;
}

static int quad_to(const FT_Vector *control, const FT_Vector *to, void *context) {
    brn_path_quad(((Tracing *)context)->path, IN_EMS(control), IN_EMS(to));
    return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *context) {
    brn_path_cubic(((Tracing *)context)->path, IN_EMS(first), IN_EMS(second), IN_EMS(to));
    return 0;
}

void brn_fonts_outline(BrnFonts *fonts, uint32_t face, uint32_t glyph, BrnPath *path) {
    FT_Face font = fonts->files.items[face].face;
    if (FT_Load_Glyph(font, glyph, FT_LOAD_NO_SCALE) || font->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return;
    /* A doubled outline keeps the points that TrueType implies between two controls exact. */
    Tracing tracing = {path, path->count, 0.5F / (float)font->units_per_EM};
    FT_Outline_Decompose(&font->glyph->outline, &(FT_Outline_Funcs){move_to, line_to, quad_to, cubic_to, .shift = 1},
                         &tracing);
    close_contour(&tracing);
}

void brn_fonts_free(BrnFonts *fonts) {
    for (uint32_t i = 0; i < fonts->files.count; i++) {
        hb_font_destroy(fonts->files.items[i].shaper);
        FT_Done_Face(fonts->files.items[i].face);
        free(fonts->files.items[i].path);
    }
    free(fonts->files.items);
    if (fonts->fallbacks)
        FcFontSetDestroy(fonts->fallbacks);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    if (fonts->library)
        FT_Done_FreeType(fonts->library);
}
