#!/usr/bin/env node
// A real window, on a display of the test's own, takes input and shows what it drew.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { burin, folder, program } from "./support/script.mjs";

const xdotool = program("xdotool");
const server = spawn(program("Xvfb"), [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "900x700x24",
    "-fbdir",
    folder,
    "-nolisten",
    "tcp",
    "-noreset",
    "-nocursor",
]);
process.on("exit", () => server.kill("SIGKILL"));
const env = {
    ...process.env,
    DISPLAY: `:${Number.parseInt(await once(server.stdout, "data"), 10)}`,
    WAYLAND_DISPLAY: undefined,
};
const act = (words) => execFileSync(xdotool, words.split(" "), { env, encoding: "utf8", timeout: 60000 }).trim();

// The screen is a file in XWD's format.
function pixel(x, y) {
    const screen = readFileSync(join(folder, "Xvfb_screen0"));
    const start = screen.readUInt32BE(0) + 12 * screen.readUInt32BE(76);
    return screen.readUInt32LE(start + y * screen.readUInt32BE(48) + 4 * x) & 0xffffff;
}

async function expectPixel(x, y, color) {
    for (let tries = 0; tries < 600 && pixel(x, y) !== color; tries++) await sleep(100);
    assert.equal(pixel(x, y).toString(16), color.toString(16), `at ${x}, ${y}`);
}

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

async function open(settings) {
    const running = spawn(burin, ["run", sketch, "--size", "200x200"], {
        env: { ...env, ...settings },
        stdio: "inherit",
    });
    const exited = once(running, "exit");
    const window = act("search --sync --onlyvisible --name window.c");
    act(`windowmove --sync ${window} 0 0 windowfocus --sync ${window}`);
    return { window, exited };
}

const { window, exited } = await open({});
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

const dense = await open({ SDL_VIDEO_X11_SCALING_FACTOR: "2" });
await expectPixel(380, 20, 0xffffff);
act("mousemove 300 300 mousedown 1");
await expectPixel(312, 300, 0xff0000);
act("mouseup 1 type Q");
assert.deepEqual(await dense.exited, [0, null]);

execFileSync(burin, ["run", sketch, "--frames", "3"], { env, timeout: 60000 });

// `burin view` builds a model and shows it: a green sheet, which lies across the middle of the window.
writeFileSync(join(folder, "sheet.mtl"), "newmtl green\nKd 0 1 0\n");
const sheet = join(folder, "sheet.obj");
writeFileSync(sheet, "mtllib sheet.mtl\nusemtl green\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
const viewer = spawn(burin, ["view", sheet, "--size", "800x500"], { env, stdio: "inherit" });
process.on("exit", () => viewer.kill("SIGKILL"));
const isGreen = (color) => ((color >> 8) & 255) > 2 * (color >> 16) + 32;
for (let tries = 0; tries < 600 && !isGreen(pixel(450, 350)); tries++) await sleep(100);
assert.ok(isGreen(pixel(450, 350)));
process.exit(0);
