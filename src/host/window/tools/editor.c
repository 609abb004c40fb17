/* The sketch's code, over its picture. Saving writes the file, and the reload follows as from any other editor. */
#include "host/window/tools/tools.h"

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "formats/formats.h"
#include "host/script/recipe.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { LINE = 19, GUTTER = 52, TOP = 34, LONGEST_LINE = 512, TAB = 4 };

static bool is_edited(const BrnEditor *editor) {
    return editor->typing.text && strcmp(editor->typing.text, editor->saved) != 0;
}

static bool load(BrnSession *session) {
    BrnEditor *editor = &session->tools->editor;
    uint32_t caret = editor->typing.caret;
    char *text = NULL;
    size_t size = 0;
    BrnError err;
    editor->stamp = brn_file_stamp(editor->path);
    if (brn_text_load(editor->path, &text, &size, &err) != BRN_OK) {
        brn_session_say(session, "%s", err.message);
        return false;
    }
    free(editor->saved);
    editor->saved = text;
    brn_typing_open(&editor->typing, text, true);
    editor->typing.caret = editor->typing.anchor = brn_line_start(text, SDL_min(caret, (uint32_t)strlen(text)));
    return editor->typing.text;
}

void brn_editor_toggle(BrnSession *session) {
    BrnEditor *editor = &session->tools->editor;
    brn_copy_text(editor->path, sizeof editor->path, session->live->main_file);
    editor->shown = !editor->shown && (editor->typing.text || load(session));
}

/* Where it cannot go into the file, the text goes beside it. */
static void save_beside(BrnSession *session, const char *why) {
    BrnEditor *editor = &session->tools->editor;
    char wanted[PATH_MAX + 16], chosen[PATH_MAX];
    int descriptor = -1;
    BrnError err = {.message = "the edited code could not be written"};
    brn_print_text(wanted, sizeof wanted, "%s" BRN_UNSAVED_ENDING, editor->path);
    bool written = brn_file_create_new(wanted, chosen, &descriptor, &err) == BRN_OK &&
                   brn_write_all(descriptor, editor->typing.text, strlen(editor->typing.text));
    if (descriptor >= 0)
        close(descriptor);
    if (written)
        brn_session_say(session, "%s: %s, so the edited code is in %s", editor->path, why, chosen);
    else
        brn_session_say(session, "%s", err.message);
    if (written)
        load(session);
}

void brn_editor_save(BrnSession *session) {
    BrnEditor *editor = &session->tools->editor;
    if (!is_edited(editor))
        return;
    if (brn_file_stamp(editor->path) != editor->stamp) {
        save_beside(session, "was changed elsewhere");
        return;
    }
    BrnOutput *output = NULL;
    BrnError err;
    char *copy = strdup(editor->typing.text);
    BrnStatus status = brn_output_open(editor->path, &output, &err);
    if (status == BRN_OK) {
        brn_output_print(output, "%s", editor->typing.text);
        status = brn_output_commit(&output, 1, &err);
    }
    if (status != BRN_OK)
        brn_session_say(session, "%s", err.message);
    if (status == BRN_OK && copy) {
        editor->stamp = brn_file_stamp(editor->path);
        free(editor->saved);
        editor->saved = copy;
    } else {
        free(copy);
    }
}

void brn_editor_close(BrnSession *session) {
    BrnEditor *editor = &session->tools->editor;
    if (is_edited(editor))
        save_beside(session, "was not saved");
    brn_typing_close(&editor->typing);
    free(editor->saved);
}

/* The length of the token that starts there, up to the end of its line. *in_comment lasts from line to line. */
static size_t token_at(const char *at, bool *in_comment, uint32_t *color) {
    size_t rest = strcspn(at, "\r\n"), length = brn_character_bytes(at);
    *color = brn_shades[BRN_SHADE_TEXT].color;
    if (*in_comment || !strncmp(at, "/*", 2) || !strncmp(at, "//", 2)) {
        bool is_block = *in_comment || at[1] == '*';
        const char *end = is_block ? memmem(at, rest, "*/", 2) : NULL;
        *in_comment = is_block && !end;
        *color = brn_shades[BRN_SHADE_MUTED].color;
        return end ? (size_t)(end + 2 - at) : rest;
    }
    if (*at == '"' || *at == '\'') {
        while (length < rest && at[length] != *at)
            length += at[length] == '\\' ? 2 : 1;
        *color = 0x86c766;
        return SDL_min(length + 1, rest);
    }
    bool is_number = isdigit((unsigned char)*at), is_word = isalpha((unsigned char)*at) || *at == '_';
    while ((is_number || is_word) && (isalnum((unsigned char)at[length]) || at[length] == (is_number ? '.' : '_')))
        length++;
    if (is_number || !strncasecmp(at, "brn", 3))
        *color = brn_shades[is_number ? BRN_SHADE_WARNING : BRN_SHADE_ACCENT].color;
    return length;
}

static float column_of(const char *line, const char *at) {
    int column = 0;
    for (; line < at; line += brn_character_bytes(line))
        column += *line == '\t' ? TAB : 1;
    return (float)column;
}

typedef struct Sheet {
    BrnSketch *s;
    BrnTyping *typing;
    float left, advance;
} Sheet;

static void draw_line(const Sheet *sheet, const char *line, int number, float y, bool *in_comment, bool is_seen) {
    BrnSketch *s = sheet->s;
    const BrnTyping *typing = sheet->typing;
    const char *end = line + strcspn(line, "\r\n"), *caret = typing->text + typing->caret,
               *anchor = typing->text + typing->anchor;
    const char *from = SDL_max(SDL_min(caret, anchor), line), *to = SDL_min(SDL_max(caret, anchor), end);
    if (is_seen && from < to)
        brn_paint_area(s,
                       (BrnArea){sheet->left + sheet->advance * column_of(line, from), y,
                                 sheet->advance * column_of(from, to), LINE},
                       0, BRN_SHADE_CHOSEN);
    if (is_seen && caret >= line && caret <= end)
        brn_paint_area(s, (BrnArea){rintf(sheet->left + sheet->advance * column_of(line, caret)), y, 2, LINE}, 0,
                       BRN_SHADE_TEXT);
    char text[LONGEST_LINE];
    for (const char *at = line; at < end;) {
        uint32_t color = 0;
        size_t length = token_at(at, in_comment, &color);
        if (is_seen && at - line < LONGEST_LINE && (length > 1 || *at != ' ')) {
            brn_copy_text(text, SDL_min(length + 1, sizeof text), at);
            brn_fill(s, brn_hex(color));
            brn_text(s, text, sheet->left + sheet->advance * column_of(line, at), y + 14);
        }
        at += length;
    }
    if (is_seen) {
        brn_print_text(text, sizeof text, "%d", number + 1);
        brn_paint_area(s, (BrnArea){0, y, GUTTER - 6, LINE}, 0, BRN_SHADE_WELL);
        brn_paint_text(s, text, (BrnArea){0, y + 1, GUTTER - 12, LINE}, BRN_RIGHT, BRN_SHADE_FAINT);
    }
}

static void point_at(const Sheet *sheet, int row, float x, bool extends) {
    BrnTyping *typing = sheet->typing;
    const char *line = typing->text, *at = NULL;
    for (; row > 0 && strchr(line, '\n'); row--)
        line = strchr(line, '\n') + 1;
    for (at = line; *at && !strchr("\r\n", *at) && sheet->left + sheet->advance * (column_of(line, at) + 0.5F) < x;)
        at += brn_character_bytes(at);
    typing->caret = (uint32_t)(at - typing->text);
    typing->anchor = extends ? typing->anchor : typing->caret;
    typing->in_word = false;
}

static void follow_input(BrnEditor *editor, Sheet *sheet, BrnArea page) {
    const BrnSketch *s = sheet->s;
    const char *text = editor->typing.text, *caret = text + editor->typing.caret;
    float caret_row = 0, last_row = 0, rows = floorf(page.height / LINE);
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'))
        last_row++, caret_row += end < caret ? 1.0F : 0.0F;
    if (brn_area_holds(page, s->mouse.x, s->mouse.y))
        editor->scroll -= 3 * s->scroll_y;
    if (editor->follows_caret)
        editor->scroll = brn_clamp(editor->scroll, caret_row - rows + 1, caret_row);
    editor->follows_caret = false;
    editor->scroll = brn_clamp(editor->scroll, 0, last_row);
    sheet->left -= brn_maxf(sheet->advance * (column_of(text + brn_line_start(text, editor->typing.caret), caret) + 2) +
                                GUTTER - page.width,
                            0);
    bool pressed = brn_pressed(s, BRN_MOUSE_LEFT);
    BrnPointer at = pressed ? s->pressed_at : s->mouse;
    if ((pressed || brn_down(s, BRN_MOUSE_LEFT)) && brn_area_holds(page, s->pressed_at.x, s->pressed_at.y))
        point_at(sheet, (int)(floorf(editor->scroll) + (at.y - page.y) / LINE), at.x,
                 !pressed || SDL_GetModState() & SDL_KMOD_SHIFT);
}

void brn_draw_editor(BrnSession *session, BrnArea area) {
    BrnEditor *editor = &session->tools->editor;
    BrnSketch *s = session->tools->controls.s;
    if (!is_edited(editor) && brn_file_stamp(editor->path) != editor->stamp)
        load(session);
    if (!editor->typing.text)
        return;
    char title[PATH_MAX + 64];
    brn_print_text(title, sizeof title, "%s%s      Ctrl+S runs it, and Esc hides it", brn_path_name(editor->path),
                   is_edited(editor) ? " •" : "");
    brn_fill(s, brn_alpha(brn_shade(BRN_SHADE_WELL), 0.8F));
    brn_rect(s, area.x, area.y, area.width, area.height);
    brn_paint_text(s, title, (BrnArea){GUTTER, area.y, area.width - GUTTER, TOP}, BRN_LEFT, BRN_SHADE_MUTED);
    brn_push(s);
    brn_font(s, "monospace");
    brn_text_size(s, 14);
    Sheet sheet = {s, &editor->typing, GUTTER, brn_text_layout(s, "m", 0, 0).width};
    BrnArea page = {area.x, area.y + TOP, area.width, area.height - TOP};
    follow_input(editor, &sheet, page);
    bool in_comment = false;
    int row = 0, first = (int)editor->scroll;
    for (const char *line = editor->typing.text; line && (float)((row - first + 1) * LINE) <= page.height; row++) {
        draw_line(&sheet, line, row, page.y + (float)((row - first) * LINE), &in_comment, row >= first);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    brn_pop(s);
}
