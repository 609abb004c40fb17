#include "studio/panel/panel.h"

#include <string.h>

void brn_panel_begin(BrnPanel *panel) { panel->widget_count = panel->event_count = panel->text_bytes = 0; }

static const char *keep_text(BrnPanel *panel, const char *text) {
    char *copy = panel->texts + panel->text_bytes;
    brn_copy_text(copy, BRN_LONGEST_TEXT, text ? text : "");
    char *end = copy;
    for (; *end; end++)
        if ((unsigned char)*end < ' ')
            *end = ' ';
    panel->text_bytes += (uint32_t)(end - copy) + 1;
    return copy;
}

void brn_panel_add(BrnPanel *panel, BrnWidget widget) {
    if (panel->widget_count == BRN_MOST_WIDGETS || panel->text_bytes > BRN_PANEL_TEXT_BYTES - 4 * BRN_LONGEST_TEXT)
        return;
    widget.text = keep_text(panel, widget.text);
    widget.detail = keep_text(panel, widget.detail);
    widget.tip = keep_text(panel, widget.tip);
    widget.key = keep_text(panel, widget.key);
    panel->widgets[panel->widget_count++] = widget;
}

/* FNV-1a. */
static uint64_t digest_more(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return digest;
}

void brn_panel_end(BrnPanel *panel) {
    uint64_t digest = digest_more(0xcbf29ce484222325U, panel->texts, panel->text_bytes);
    for (uint32_t i = 0; i < panel->widget_count; i++)
        digest = digest_more(digest, &panel->widgets[i], offsetof(BrnWidget, y) + sizeof(float));
    panel->revision += digest != panel->digest;
    panel->digest = digest;
}

void brn_panel_send(BrnPanel *panel, const BrnEvent *event) {
    uint32_t at = panel->event_count;
    if (at && event->kind >= BRN_EVENT_SLIDE && panel->events[at - 1].id == event->id &&
        panel->events[at - 1].kind == event->kind)
        at--;
    if (at == BRN_MOST_EVENTS)
        return;
    panel->events[at] = *event;
    panel->events[at].text[BRN_FIELD_BYTES - 1] = '\0';
    panel->events[at].value = event->value > 1 ? 1 : event->value > 0 ? event->value : 0;
    panel->event_count = at + 1;
}

const BrnWidget *brn_panel_find(const BrnPanel *panel, uint32_t id) {
    for (uint32_t i = 0; id && i < panel->widget_count; i++)
        if (panel->widgets[i].id == id)
            return &panel->widgets[i];
    return NULL;
}
