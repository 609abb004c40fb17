#!/usr/bin/env node
// Saving a sketch while it runs, and the panel beside it.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { act, eventually, expectPixel, pixel, show } from "./support/display.mjs";
import { readPicture } from "./support/pictures.mjs";
import { burin, folder } from "./support/script.mjs";
import { assertNear, FIRST_LINE, pixelAt, run, sized, sketch } from "./support/sketches.mjs";

process.chdir(folder);
after(() => setTimeout(process.exit, 100));
const start = (words, title = words.split(" ")[0]) => show(burin, ["run", ...words.split(" ")], title);
async function close({ running, exited }, status = 0) {
    running.kill("SIGTERM");
    assert.deepEqual(await exited, [status, null]);
}

test("a save keeps the canvas, clock, random numbers, parameters and state", async () => {
    const version = (n) =>
        sketch(
            "kept.c",
            `struct { int frames; float sum; } *kept = brn_state(s, "kept", sizeof *kept);
            static int forgotten;
            kept->sum += brn_random(s, 0, 1);
            float knob = brn_param(s, "knob", 1, 0, 9);
            if (s->reloaded || s->frame == 30)
                fprintf(stderr, "[${n} %d %d %d %g %g %.9g]", s->frame, kept->frames, forgotten, s->time, knob, kept->sum);
            kept->frames++, forgotten++;
            brn_rect(s, ${20 * n}, 0, 20, 20);`,
            sized(100, 100),
        );
    const told = async (n) => (await live.said(new RegExp(`\\[${n} (.*?)\\]`)))[1].split(" ").map(Number);
    version(0);
    const live = start("kept.c --no-tools --set knob=7");
    const before = await told(0);
    version(1);
    const [frame, frames, forgotten, time, knob, sum] = await told(1);
    assert.ok(frame > 30 && time > before[3]);
    assert.deepEqual([frames, forgotten, knob], [frame, 0, 7]);
    await expectPixel(30, 10, 0xffffff);
    assert.equal(pixel(10, 10), 0xffffff);
    await close(live);

    sketch("sum.c", `static float sum; sum += brn_random(s, 0, 1); fprintf(stderr, "%.9g ", sum);`);
    assert.equal(Number(run(0, `export sum.c -o sum.svg --frame ${frame}`).stderr.split(" ")[frame]), sum);
});

test("with --restart, a save cleans up and starts from frame 0", async () => {
    const version = (n) =>
        sketch(
            "afresh.c",
            `int *frames = brn_state(s, "frames", sizeof *frames);
            fprintf(stderr, "[${n} %d %d]", s->frame, (*frames)++);`,
            `void brn_cleanup(BrnSketch *s) { fputs("[cleaned ${n}]", stderr); } ${sized(64, 64)}`,
        );
    version(0);
    const live = start("afresh.c --no-tools --restart");
    await live.said(/\[0 3 3\]/);
    version(1);
    await live.said(/\[cleaned 0\][^[]*\[1 0 0\]/);
    await close(live);
});

test("a typo, a crash and an endless loop are shown with their lines, and mended by a save", async () => {
    const version = (body) =>
        sketch("mended.c", `${body}\nbrn_rect(s, 100 * fmodf(s->time, 2), 0, 4, 4);`, sized(400, 300));
    version("brn_background(s, brn_hex(0xff0000));");
    const live = start("mended.c");
    await expectPixel(5, 295, 0xff0000);
    version("brn_backgruond(s, brn_hex(0x00ff00));");
    await live.said(new RegExp(`mended.c:${FIRST_LINE}:.*error.*brn_backgruond`));
    await eventually(() => pixel(5, 295) !== 0xff0000);
    for (const color of [0xffffff, 0xff0000]) await expectPixel(100, 2, color);

    version("*(volatile int *)s->user = 1;");
    await live.said(new RegExp(`mended.c:${FIRST_LINE}: crashed`));
    version(`fputs("looping", stderr); for (volatile int on = 1; on;) {}`);
    await live.said(/looping/);
    version("brn_background(s, brn_hex(0x0000ff));");
    await expectPixel(5, 295, 0x0000ff);
    await close(live);
});

test("the files of a folder, their headers and their images all reload", async () => {
    mkdirSync("parts");
    const paint = (name, color) => {
        sketch("swatch.c", `brn_background(s, brn_hex(${color}));`);
        run(0, `export swatch.c -o ${name} --size 8x8`);
    };
    paint("parts/tile.png", 0x112233);
    writeFileSync("parts/ink.h", "#define INK 0xff0000\n");
    const shapes = (x) => `#include <burin/sketch.h>\n#include "ink.h"
        void shapes(BrnSketch *s) { brn_fill(s, brn_hex(INK)); brn_rect(s, ${x}, 0, 20, 20); }`;
    writeFileSync("parts/shapes.c", shapes(0));
    sketch(
        "parts/sketch.c",
        "brn_image(s, tile, 0, 0, 100, 100); shapes(s);",
        `void shapes(BrnSketch *s); static BrnImage tile; ${sized(100, 100, 'tile = brn_image_load(s, "tile.png");')}`,
    );
    const live = start("parts --no-tools", "sketch.c");
    await expectPixel(10, 10, 0xff0000);
    writeFileSync("parts/ink.h", "#define INK 0x00ff00\n");
    await expectPixel(10, 10, 0x00ff00);
    writeFileSync("parts/new.tmp", shapes(40));
    renameSync("parts/new.tmp", "parts/shapes.c");
    await expectPixel(50, 10, 0x00ff00);
    paint("parts/tile.png", 0x445566);
    await expectPixel(50, 50, 0x445566);
    await close(live);
});

test("200 reloads leak nothing", async (t) => {
    const setup = `static uint8_t pixels[256 * 256 * 4]; image = brn_image_create(s, 256, 256, pixels);
        brn_begin_batch(s); brn_star(s, 9, 9, 9, 4, 40); batch = brn_end_batch(s);`;
    const version = (n) =>
        sketch(
            "again.c",
            `brn_background(s, brn_gray(0)); brn_image(s, image, 0, 0, 9, 9); brn_batch(s, batch);
            brn_textf(s, 0, 30, "%g", brn_param(s, "p", ${n % 2}, 0, 1));
            brn_state(s, "kept", 9999);
            static int frames;
            static size_t least = -1; // Frames in flight hold some of the driver's.
            size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
            least = heap < least ? heap : least;
            if (++frames == ${n % 100 ? 1 : 40}) fprintf(stderr, "[${n} %zu]", least);`,
            `static BrnImage image; static BrnBatch batch; ${sized(64, 64, setup)}`,
        );
    version(-20);
    const live = start("again.c --no-tools --flags=-includemalloc.h");
    const of = (name) => `/proc/${live.running.pid}/${name}`;
    const held = [];
    for (let n = -19; n <= 200; n++) {
        version(n);
        const heap = Number((await live.said(new RegExp(`\\[${n} (\\d+)\\]`)))[1]);
        const libraries = readFileSync(of("maps"), "utf8").match(/memfd:burin.*/g).length;
        if (n % 100 === 0) held.push({ heap, libraries, files: readdirSync(of("fd")).length });
    }
    t.diagnostic(JSON.stringify(held));
    assert.deepEqual({ ...held[2], heap: 0 }, { ...held[0], heap: 0 });
    assert.ok(held[2].heap - held[0].heap < 64 << 10);
    await close(live);
});

const LEVEL = `float level = brn_param(s, "level", 0, 0, 1); brn_background(s, brn_gray(level));`;
const SLIDER = { left: 300 + 20, right: 300 + 260, y: 116 };

test("the panel tunes, a crash loses nothing, and a save reaches exports", async () => {
    sketch("panel.c", `${LEVEL} if (brn_pressed(s, 'k')) _exit(3);`, sized(300, 400));
    const first = start("panel.c");
    await expectPixel(100, 100, 0);
    await sleep(500);
    act(
        `mousemove ${SLIDER.left} ${SLIDER.y} mousedown 1 sleep 0.3 mousemove ${SLIDER.right + 15} ${SLIDER.y} sleep 0.3 mouseup 1`,
    );
    await expectPixel(100, 100, 0xffffff);
    await sleep(500);
    act("key k");
    await first.exited;
    assert.ok(!existsSync("panel.params.json"));

    const second = start("panel.c");
    await expectPixel(100, 100, 0xffffff);
    act("key ctrl+s");
    await second.said(/are saved/);
    act("key ctrl+shift+s");
    await second.said(/panel\.png/);
    await close(second);
    assert.deepEqual(JSON.parse(readFileSync("panel.params.json")).params, { level: 1 });
    const shot = readPicture("panel.png");
    assert.deepEqual([shot.width, shot.height, pixelAt(shot, 9, 9)[0]], [300, 400, 255]);
    run(0, "export panel.c -o tuned.png");
    assertNear(pixelAt(readPicture("tuned.png"), 9, 9), [255, 255, 255], 0);
});

const FIELDS = { time: [370, 53], seed: [500, 53], level: [500, 94] };
const [KEY, REVERT] = ["558 94", "470 337"];
const ACCENT = 0x62a8ff;
const click = (place) => act(`mousemove ${place} click 1`);

/** The field that has the keys is outlined. */
async function enter(field, text) {
    const [x, y] = FIELDS[field];
    await eventually(() => pixel(x, y - 11) !== 0);
    click(`${x} ${y}`);
    await expectPixel(x, y - 11, ACCENT);
    act(`type ${text}`);
    act("key Return");
    await eventually(() => pixel(x, y - 11) !== ACCENT);
}

test("the panel takes typed values and keyframes, and reverts to what was saved", async () => {
    sketch("keyed.c", LEVEL, sized(300, 400));
    const keys = () => JSON.parse(readFileSync("keyed.params.json.unsaved")).keyframes.level ?? [];
    const live = start("keyed.c");
    for (const [i, level] of [0.2, 1].entries()) {
        await enter("time", 2 * i);
        await enter("level", level);
        await expectPixel(100, 100, 0x010101 * Math.round(255 * level));
        click(KEY);
        await eventually(() => existsSync("keyed.params.json.unsaved") && keys().length > i);
    }
    act("key ctrl+s");
    await live.said(/are saved/);
    await enter("time", 1);
    await expectPixel(100, 100, 0x999999);
    await enter("level", "0,4");
    await expectPixel(100, 100, 0x666666);
    click(REVERT);
    await expectPixel(100, 100, 0x999999);
    await close(live);
    assert.ok(!existsSync("keyed.params.json.unsaved"));
});

test("an edited default takes the place of what was tuned, in the next run too", async () => {
    const version = (level) => sketch("default.c", LEVEL.replace('"level", 0', `"level", ${level}`), sized(300, 400));
    writeFileSync("default.params.json", '{"params": {"level": 1}}');
    version(0);
    const live = start("default.c");
    await expectPixel(100, 100, 0xffffff);
    version(0.2);
    await expectPixel(100, 100, 0x333333);
    await close(live);
    assert.deepEqual(JSON.parse(readFileSync("default.params.json.unsaved")).params, {});
});

test("a replayed take is scrubbed back, and reseeded where it stands", async () => {
    const frames = [0, 1, 2, 3].map((i) => JSON.stringify({ clock: [i / 10, 0.1], size: [300, 400] }));
    writeFileSync("short.take", ['{"burin_take":1,"seed":5}', ...frames].join("\n"));
    sketch("counted.c", "static int drawn; brn_background(s, brn_hex(++drawn << 8 | s->seed));", sized(300, 400));
    const live = start("counted.c --replay short.take");
    await expectPixel(100, 100, 0x0405);
    await enter("time", 0.15);
    await expectPixel(100, 100, 0x0205);
    await enter("seed", 9);
    await expectPixel(100, 100, 0x0209);
    await close(live);
});

test("a window moves over so that its panel opens on the display", async () => {
    sketch("aside.c", "brn_background(s, brn_hex(0xff0000));", sized(300, 400));
    const live = start("aside.c");
    act(`windowmove --sync ${live.window} 550 0`);
    await expectPixel(849, 200, 0xff0000);
    act("key ctrl+p");
    await expectPixel(900 - 280 - 300, 200, 0xff0000);
    await close(live);
});

test("guides show in a window, and not in an export", async () => {
    const body =
        "static BrnOrbit rig; brn_background(s, brn_hex(0x000040)); brn_camera(s, (BrnCamera){.eye = {3, 3, 5}});";
    sketch("guided.c", `${body} brn_guides(s, &rig);`, sized(200, 200));
    const live = start("guided.c --no-tools");
    await expectPixel(1, 1, 0x000040);
    await eventually(() => [...Array(200).keys()].some((x) => pixel(x, 150) !== 0x000040));
    await close(live);
    run(0, "export guided.c -o guided.png");
    assert.ok(readPicture("guided.png").data.every((byte, i) => byte === [0, 0, 0x40, 255][i % 4]));
});

test("the editor saves the file that is running", async () => {
    sketch("edited.c", "brn_background(s, brn_hex(INK));", `enum { RED = 0xff0000 }; ${sized(300, 300)}`);
    const original = readFileSync("edited.c", "utf8");
    writeFileSync("edited.c", `#ifndef INK\n#define INK RED\n#endif\n${original}`);
    const live = start("edited.c");
    await expectPixel(290, 290, 0xff0000);
    act("key ctrl+e sleep 0.5 key ctrl+Home type #define");
    act("key space type INK");
    act("key space type 255");
    act("key Return ctrl+s sleep 0.5 key Escape");
    await expectPixel(290, 290, 0x0000ff);
    assert.ok(readFileSync("edited.c", "utf8").startsWith("#define INK 255\n#ifndef"));
    await close(live);
});

test("a saved shader is swapped in, and a broken one leaves the sketch running", async () => {
    const version = (color) => writeFileSync("ink.wgsl", `fn ink() -> vec4f { return ${color}; }`);
    writeFileSync("paint.wgsl", '#include "ink.wgsl"\nfn shade(uv: vec2f) -> vec4f { return ink(); }');
    version("vec4f(1.0, 0.0, 0.0, 1.0)");
    sketch("shaded.c", 'brn_background(s, brn_gray(0)); brn_show(s, brn_shader(s, "paint.wgsl"));', sized(400, 300));
    const live = start("shaded.c");
    await expectPixel(200, 290, 0xff0000);
    version("nowhere");
    await live.said(/ink.wgsl:1: .*nowhere/);
    version("vec4f(0.0, 0.0, 1.0, 1.0)");
    await expectPixel(200, 290, 0x0000ff);
    await expectPixel(200, 5, 0x0000ff);
    await close(live);
});
