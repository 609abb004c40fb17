/* An SDL window, and the surface that shows a stage's device in it. */
#ifndef BRN_HOST_WINDOW_SCREEN_H
#define BRN_HOST_WINDOW_SCREEN_H

#include "host/stage.h"

#include <SDL3/SDL.h>

typedef struct BrnScreen {
    SDL_Window *window;
    WGPUSurfaceConfiguration surface;
    bool started;
    bool out_of_date; /* The window does not have the canvas's picture. */
} BrnScreen;

/* Opens the stage's device too. The window is `extra` points wider than the canvas. To be closed even if this fails. */
BrnStatus brn_screen_open(BrnScreen *screen, BrnStage *stage, const BrnRunOptions *options, float extra, BrnError *err);
/* Changes the window's width by that many points, as far as its display allows. */
void brn_screen_widen(const BrnScreen *screen, float points);
BrnStatus brn_screen_follow_size(BrnScreen *screen, BrnStage *stage, BrnError *err);
double brn_screen_refresh_seconds(const BrnScreen *screen);
/* Renders the frame, and shows it unless the window cannot take it now. */
BrnStatus brn_screen_show(BrnScreen *screen, BrnStage *stage, BrnFrame frame, BrnError *err);
void brn_screen_close(BrnScreen *screen); /* After the stage. */

#endif
