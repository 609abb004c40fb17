#include "host/window/tools/typing.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_LINES = 20 };

void brn_typing_open(BrnTyping *typing, const char *text, bool has_lines) {
    brn_typing_close(typing);
    *typing = (BrnTyping){strdup(text), has_lines ? 0 : (uint32_t)strlen(text), .has_lines = has_lines};
}

#define FORGET(steps)                                                                                                  \
    while ((steps).count)                                                                                              \
    free((steps).items[--(steps).count].text)

void brn_typing_close(BrnTyping *typing) {
    FORGET(typing->done);
    FORGET(typing->undone);
    free(typing->done.items);
    free(typing->undone.items);
    free(typing->text);
    *typing = (BrnTyping){0};
}

uint32_t brn_line_start(const char *text, uint32_t at) {
    while (at && text[at - 1] != '\n')
        at--;
    return at;
}

static uint32_t line_end(const char *text, uint32_t at) { return at + (uint32_t)strcspn(text + at, "\r\n"); }

/* A CRLF is one step. */
static uint32_t step(const char *text, uint32_t at, bool forward) {
    if (forward)
        return !text[at] ? at : at + (!strncmp(text + at, "\r\n", 2) ? 2 : brn_character_bytes(text + at));
    at -= at > 0;
    while (at && ((text[at] & 0xc0) == 0x80 || !strncmp(text + at - 1, "\r\n", 2)))
        at--;
    return at;
}

static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_' || c & 0x80; }

static uint32_t step_word(const char *text, uint32_t at, bool forward) {
    do
        at = step(text, at, forward);
    while (at && is_in_word(text[at]) && is_in_word(text[at - 1]));
    return at;
}

static uint32_t step_lines(const char *text, uint32_t at, int lines) {
    uint32_t start = brn_line_start(text, at), column = 0;
    for (uint32_t i = start; i < at; i = step(text, i, true))
        column++;
    for (; lines < 0 && start; lines++)
        start = brn_line_start(text, start - 1);
    for (; lines > 0 && strchr(text + start, '\n'); lines--)
        start = (uint32_t)(strchr(text + start, '\n') + 1 - text);
    for (uint32_t end = line_end(text, start); column && start < end; column--)
        start = step(text, start, true);
    return start;
}

static void replace(BrnTyping *typing, const char *with) {
    uint32_t from = SDL_min(typing->caret, typing->anchor), to = SDL_max(typing->caret, typing->anchor);
    int length = (int)(typing->has_lines ? strlen(with) : strcspn(with, "\r\n"));
    char *text = NULL;
    if ((from == to && !length) || !BRN_RESERVE(typing->done, 1) ||
        asprintf(&text, "%.*s%.*s%s", (int)from, typing->text, length, with, typing->text + to) < 0)
        return;
    bool in_word = from == to && length == 1 && is_in_word(*with);
    if (typing->done.count == BRN_UNDO_STEPS) {
        free(typing->done.items[0].text);
        memmove(typing->done.items, typing->done.items + 1, --typing->done.count * sizeof(BrnTypingStep));
    }
    if (in_word && typing->in_word)
        free(typing->text);
    else
        typing->done.items[typing->done.count++] = (BrnTypingStep){typing->text, typing->caret};
    FORGET(typing->undone);
    typing->text = text;
    typing->caret = typing->anchor = from + (uint32_t)length;
    typing->in_word = in_word;
}

static void undo(BrnTyping *typing, bool again) {
    __typeof__(typing->done) *from = again ? &typing->undone : &typing->done,
                             *to = again ? &typing->done : &typing->undone;
    if (!from->count || !BRN_RESERVE(*to, 1))
        return;
    to->items[to->count++] = (BrnTypingStep){typing->text, typing->caret};
    BrnTypingStep before = from->items[--from->count];
    typing->text = before.text;
    typing->caret = typing->anchor = before.caret;
}

/* With the file's own line ending, and the indent of the line that it breaks. */
static void break_line(BrnTyping *typing) {
    uint32_t start = brn_line_start(typing->text, typing->caret);
    size_t indent = SDL_min(strspn(typing->text + start, " \t"), typing->caret - start);
    char lead[128];
    (void)snprintf(lead, sizeof lead, "%s%.*s", strstr(typing->text, "\r\n") ? "\r\n" : "\n", (int)indent,
                   typing->text + start);
    replace(typing, lead);
}

static void take_shortcut(BrnTyping *typing, SDL_Keycode key, bool shifted) {
    uint32_t from = SDL_min(typing->caret, typing->anchor), to = SDL_max(typing->caret, typing->anchor);
    char *moved = key == SDLK_V                                   ? SDL_GetClipboardText()
                  : from < to && (key == SDLK_C || key == SDLK_X) ? SDL_strndup(typing->text + from, to - from)
                                                                  : NULL;
    if (moved && key != SDLK_V)
        SDL_SetClipboardText(moved);
    if (moved && key != SDLK_C)
        replace(typing, key == SDLK_V ? moved : "");
    SDL_free(moved);
    if (key == SDLK_A)
        typing->anchor = 0, typing->caret = (uint32_t)strlen(typing->text);
    if (key == SDLK_Z || key == SDLK_Y)
        undo(typing, shifted || key == SDLK_Y);
}

/* False for a key that does not move the caret. */
static bool move_caret(BrnTyping *typing, SDL_Keycode key, bool far) {
    const char *text = typing->text;
    uint32_t *caret = &typing->caret;
    if (key == SDLK_LEFT || key == SDLK_RIGHT)
        *caret = (far ? step_word : step)(text, *caret, key == SDLK_RIGHT);
    else if (key == SDLK_UP || key == SDLK_DOWN)
        *caret = step_lines(text, *caret, key == SDLK_UP ? -1 : 1);
    else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN)
        *caret = step_lines(text, *caret, key == SDLK_PAGEUP ? -PAGE_LINES : PAGE_LINES);
    else if (key == SDLK_HOME)
        *caret = far ? 0 : brn_line_start(text, *caret);
    else if (key == SDLK_END)
        *caret = far ? (uint32_t)strlen(text) : line_end(text, *caret);
    else
        return false;
    return true;
}

void brn_typing_take(BrnTyping *typing, const SDL_Event *event) {
    if (event->type == SDL_EVENT_TEXT_INPUT) {
        replace(typing, event->text.text);
        return;
    }
    SDL_Keycode key = event->key.key;
    bool control = event->key.mod & SDL_KMOD_CTRL, shifted = event->key.mod & SDL_KMOD_SHIFT;
    if (move_caret(typing, key, control)) {
        typing->anchor = shifted ? typing->anchor : typing->caret;
        typing->in_word = false;
    } else if (key == SDLK_BACKSPACE || key == SDLK_DELETE) {
        if (typing->caret == typing->anchor)
            typing->anchor = (control ? step_word : step)(typing->text, typing->caret, key == SDLK_DELETE);
        replace(typing, "");
    } else if (control) {
        take_shortcut(typing, key, shifted);
        typing->in_word = false;
    } else if (typing->has_lines && (key == SDLK_RETURN || key == SDLK_KP_ENTER)) {
        break_line(typing);
    } else if (typing->has_lines && key == SDLK_TAB) {
        replace(typing, "    ");
    }
}
