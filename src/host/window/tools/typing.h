/* Text that is being edited, with a caret, a selection and undo. It serves the panel's fields and the editor. */
#ifndef BRN_HOST_WINDOW_TOOLS_TYPING_H
#define BRN_HOST_WINDOW_TOOLS_TYPING_H

#include "base/array.h"

#include <SDL3/SDL.h>

enum { BRN_UNDO_STEPS = 200 };

typedef struct BrnTypingStep {
    char *text;
    uint32_t caret;
} BrnTypingStep;

/* The zero value is closed. */
typedef struct BrnTyping {
    char *text;
    uint32_t caret, anchor; /* What lies between them is selected. */
    bool has_lines;
    bool in_word; /* Letters that follow are undone with the last. */
    BRN_ARRAY(BrnTypingStep) undone, done;
} BrnTyping;

void brn_typing_open(BrnTyping *typing, const char *text, bool has_lines);
/* A key that goes down, or typed text. */
void brn_typing_take(BrnTyping *typing, const SDL_Event *event);
uint32_t brn_line_start(const char *text, uint32_t at);
void brn_typing_close(BrnTyping *typing);

#endif
