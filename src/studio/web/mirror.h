/* Hands panels to web/studio/panel.js, which makes elements of them. Enums cross by name, so it knows no numbers. */
#ifndef BRN_STUDIO_WEB_MIRROR_H
#define BRN_STUDIO_WEB_MIRROR_H

#include "studio/panel/panel.h"

void brn_mirror_theme(void);
void brn_mirror_panel(const BrnPanel *panel);
/* `value` is a slider's, or the first row of a list. */
BrnEvent brn_mirror_event(uint32_t id, const char *kind, double value, uint32_t count, const char *text);

#endif
