#!/usr/bin/env node
// A real window, on a display of the test's own, takes input and shows what it drew.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { act, env, expectPixel, show } from "./support/display.mjs";
import { burin, folder } from "./support/script.mjs";

const sketch = join(folder, "window.c");
writeFileSync(
    sketch,
    `#include <burin/sketch.h>
    void brn_setup(BrnSketch *s) {
        brn_size(s, 100, 100);
        brn_background(s, brn_hex(0x203040));
        brn_no_stroke(s);
        brn_rect(s, 90, 0, 10, 10);
    }
    void brn_draw(BrnSketch *s) {
        brn_fill(s, brn_hex(brn_down(s, 'g') ? 0x00ff00 : 0xff0000));
        if (brn_down(s, BRN_MOUSE_LEFT)) brn_circle(s, s->mouse.x, s->mouse.y, 4);
        if (s->scroll_y > 0) brn_rect(s, 0, 90, 10, 10);
        if (s->typed[0] == 'Q') brn_quit(s);
    }`,
);

const open = (settings) => show(burin, ["run", sketch, "--size", "200x200"], "window.c", settings);

const { window, exited } = open({});
await expectPixel(190, 10, 0xffffff);
act("mousemove 40 60 mousedown 1");
await expectPixel(40, 60, 0xff0000);
act("keydown g");
await expectPixel(40, 60, 0x00ff00);
act("mouseup 1 keyup g click 4");
await expectPixel(10, 190, 0xff0000);

// The canvas is fitted between margins of its background, keeps its picture, and still has the mouse in its own units.
act(`windowsize --sync ${window} 800 400`);
await expectPixel(700, 200, 0x203040);
await expectPixel(580, 20, 0xffffff);
act("mousemove 400 300 mousedown 1");
await expectPixel(412, 300, 0xff0000);
act("mouseup 1 type Q");
assert.deepEqual(await exited, [0, null]);

const dense = open({ SDL_VIDEO_X11_SCALING_FACTOR: "2" });
await expectPixel(380, 20, 0xffffff);
act("mousemove 300 300 mousedown 1");
await expectPixel(312, 300, 0xff0000);
act("mouseup 1 type Q");
assert.deepEqual(await dense.exited, [0, null]);

execFileSync(burin, ["run", sketch, "--frames", "3"], { env, timeout: 60000 });
process.exit(0);
