/* contact_sheet OUT.png PICTURE...: square pictures in rows of four, each over its name. */
#include <burin/sketch.h>

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 4, SIDE = 300, GAP = 16, CAPTION = 30 };

static char **pictures;
static int count;

static void setup(BrnSketch *s) {
    int rows = (count + COLUMNS - 1) / COLUMNS;
    brn_size(s, GAP + COLUMNS * (SIDE + GAP), (float)(GAP + rows * (SIDE + CAPTION)));
    brn_background(s, brn_gray(1));
    brn_fill(s, brn_gray(0.25F));
    brn_text_size(s, 13);
    for (int i = 0; i < count; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        float x = (float)(GAP + column * (SIDE + GAP)), y = (float)(GAP + row * (SIDE + CAPTION));
        const char *slash = strrchr(pictures[i], '/'), *name = slash ? slash + 1 : pictures[i];
        brn_image(s, brn_image_load(s, pictures[i]), x, y, SIDE, SIDE);
        brn_textf(s, x, y + SIDE + 17, "%.*s.c", (int)strcspn(name, "."), name);
    }
}

int main(int argc, char **argv) {
    pictures = argv + 2;
    count = argc - 2;
    BrnError err = {.message = "usage: contact_sheet OUT.png PICTURE..."};
    if (count > 0 && brn_export(&(BrnSketchDesc){.setup = setup}, 0, argv[1], NULL, &err) == BRN_OK)
        return 0;
    (void)fprintf(stderr, "%s\n", err.message);
    return 1;
}
