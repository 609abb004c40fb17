#!/usr/bin/env node
// What leaves a window: takes, videos, the pipe, lights, checkpoints and the cells of a wall.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { on, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { act, env, expectPixel, pixel, show } from "./support/display.mjs";
import { readPicture } from "./support/pictures.mjs";
import { burin, folder } from "./support/script.mjs";
import { assertNear, crossingsIn, framesOf, pixelAt, probe, run, sized, sketch, soundOf } from "./support/sketches.mjs";

process.chdir(folder);
after(() => setTimeout(process.exit, 100));
const SILENT = { SDL_AUDIO_DRIVER: "dummy" };
const start = (words) => show(burin, ["run", ...words.split(" ")], words.split(" ")[0], SILENT);
async function close({ running, exited }, signal = "SIGTERM") {
    running.kill(signal);
    return (await exited)[0];
}

test("a take replays to the frames that the window showed", async (t) => {
    sketch(
        "played.c",
        `static bool done;
        if (done) return;
        brn_fill(s, brn_oklch(0.7f, 0.15f, s->time + brn_random(s, 0, 0.3f) + brn_param(s, "hue", 0, 0, 1)));
        for (int i = 0; i < s->trail_count; i++) brn_circle(s, s->trail[i].x, s->trail[i].y, 3 + 9 * s->trail[i].pressure);
        brn_rect(s, s->frame % 100, 80 + 300 * s->dt + 5 * s->scroll_y, 1, 3);
        brn_text(s, s->typed, s->mouse.x, 20);
        fprintf(stderr, "%d %a %a %a %a %d %s;", s->frame, s->time, s->dt, s->mouse.x, s->mouse.y, brn_down(s, 'a'), s->typed);
        if ((done = brn_pressed(s, 'q'))) { brn_fill(s, brn_gray(1)); brn_rect(s, 96, 0, 4, 4); fputs("done", stderr); }`,
        sized(100, 100),
    );
    const live = start("played.c --no-tools --take a.take --seed 5 --set hue=0.3");
    act("mousemove 20 40 sleep 0.2 mousedown 1 mousemove 50 50 sleep 0.1 mousemove 70 30 mouseup 1 click 4 type a&é");
    act("mousemove 30 70 sleep 0.2 key q");
    const [told] = await live.said(/(?<![\d.])0 0x.*done/s);
    await expectPixel(98, 2, 0xffffff);
    const shown = Array.from({ length: 100 * 100 }, (_, i) => pixel(i % 100, Math.floor(i / 100)));
    await close(live, "SIGKILL");

    const frames = told.split(";").length - 1;
    t.diagnostic(`${Math.round(readFileSync("a.take").length / frames)} bytes a frame`);
    assert.equal(run(0, `export played.c --replay a.take -o last.png --frame ${frames - 1}`).stderr, told);
    const last = readPicture("last.png");
    assert.ok(shown.every((color, i) => color === last.data.readUIntBE(4 * i, 3)));
    run(0, `export played.c --replay a.take -o each/##.png --frames ${frames}`);
    assert.deepEqual(readPicture(`each/${frames - 1}.png`).data, last.data);

    run(0, `export played.c --replay a.take -o reseeded.png --frame ${frames - 1} --seed 6`);
    assert.notDeepEqual(readPicture("reseeded.png").data, last.data);
    assert.ok(run(0, `run played.c --replay a.take --frames ${frames}`, env).stderr.includes(told));
    assert.match(run(2, "export played.c --replay a.take -o late.png --frame 99999").stderr, /a\.take.*frames/);
});

const singing = (color, more = "") =>
    sketch(
        "sings.c",
        `brn_background(s, brn_hex(${color})); ${more}
        BrnSound sound = brn_sound(s);
        for (int i = 0; i < sound.count; i++)
            sound.samples[2 * i] = 0.5f * brn_sin(BRN_TAU * (float)fmod(500 * (sound.time + (double)i / BRN_SAMPLE_RATE), 1));`,
        sized(64, 64),
    );

test("a recording runs in real time with its sound, through a reload, a crash and a kill", async () => {
    singing(0xff0000);
    const live = start("sings.c --no-tools --record live.mp4");
    await expectPixel(9, 9, 0xff0000);
    const began = Date.now();
    await sleep(1500);
    singing(0x0000ff);
    await expectPixel(9, 9, 0x0000ff);
    await sleep(500);
    singing(0x0000ff, "abort();");
    await live.said(/crashed/);
    const seconds = (Date.now() - began) / 1000;
    await close(live, "SIGKILL");
    await sleep(2000);

    const frames = framesOf("live.mp4");
    assertNear([...pixelAt(frames[5], 9, 9), ...pixelAt(frames.at(-1), 9, 9)], [255, 0, 0, 255, 0, 0, 255], 4);
    assertNear(Number(probe("live.mp4").format.duration), seconds, 1);
    assertNear(crossingsIn(soundOf("live.mp4").subarray(24000, 48000)), 250, 10);

    const before = readFileSync("live.mp4");
    singing(0x00ff00);
    run(0, "run sings.c --no-tools --record live.mp4 --pipe piped.mkv --frames 30", { ...env, ...SILENT });
    assert.deepEqual(readFileSync("live.mp4"), before);
    assertNear(pixelAt(framesOf("live-2.mp4").at(-1), 9, 9), [0, 255, 0], 4);
    assertNear(pixelAt(framesOf("piped.mkv").at(-1), 9, 9), [0, 255, 0], 0);
});

test("a recording has what the microphone hears", () => {
    writeFileSync("heard.raw", new Float32Array(1 << 20).fill(0.25));
    const disk = { SDL_AUDIO_DRIVER: "disk", SDL_AUDIO_DISK_INPUT_FILE: "heard.raw" };
    sketch("listens.c", "if (s->time > 1 && s->frame > 30) brn_quit(s);", sized(16, 16));
    run(0, "run listens.c --no-tools --microphone --pipe heard.mkv", { ...env, ...disk });
    assert.ok(soundOf("heard.mkv").some((sample) => Math.abs(sample - 0.25) < 0.01));
});

test("a test pattern spans the display in place of the sketch", async () => {
    sketch("unseen.c", "abort();");
    const live = start("unseen.c --span --calibrate");
    await expectPixel(899, 350, 0xffffff);
    await expectPixel(450, 699, 0xffffff);
    act("key ctrl+q");
    assert.deepEqual(await live.exited, [0, null]);
});

test("sampled colours reach a controller as Art-Net and sACN", async () => {
    const controller = createSocket("udp4").bind(0, "127.0.0.1");
    await once(controller, "listening");
    sketch(
        "lit.c",
        `brn_background(s, brn_hex(0x102030)); brn_fill(s, brn_hex(0xff8000)); brn_rect(s, 50, 0, 50, 100);
        BrnVec2 points[200]; BrnColor colors[200];
        brn_sample(s, points, 200, brn_strip_points(points, 200, (BrnVec2){0, 50}, (BrnVec2){100, 50}), colors);
        BrnDmxDesc desc = {.port = ${controller.address().port}, .universe = 3, .order = "GRB"};
        if (s->frame > 5) brn_dmx(s, desc, colors, 200);
        desc.protocol = BRN_DMX_SACN, desc.order = "RGB";
        if (s->frame > 5) brn_dmx(s, desc, colors, 200);`,
        sized(100, 100),
    );
    const live = start("lit.c --no-tools");
    const levels = {};
    for await (const [packet] of on(controller, "message")) {
        if (packet.toString("latin1", 0, 10) === "Art-Net\0\0P") {
            assert.equal(packet.readUInt16BE(16), packet.length - 18);
            levels[`art ${packet.readUInt16LE(14)}`] = [packet.length - 18, ...packet.subarray(18, 21)];
        } else {
            assert.deepEqual(
                [packet.toString("latin1", 4, 13), packet.readUInt16BE(123)],
                ["ASC-E1.17", packet.length - 125],
            );
            levels[`acn ${packet.readUInt16BE(113)}`] = [packet.length - 126, ...packet.subarray(126, 129)];
        }
        if (Object.keys(levels).length === 4) break;
    }
    controller.close();
    await close(live);
    assert.deepEqual(levels, {
        "art 3": [510, 0x20, 0x10, 0x30],
        "art 4": [90, 0x80, 0xff, 0],
        "acn 3": [510, 0x10, 0x20, 0x30],
        "acn 4": [90, 0xff, 0x80, 0],
    });
});

test("an installation goes on from its checkpoint after a crash", async () => {
    sketch(
        "gallery.c",
        `static int here;
        int *total = brn_state(s, "total", sizeof *total);
        if (!here++) fprintf(stderr, "[%d %d %g]", *total, s->frame, s->time);
        if (!(*total)++) brn_rect(s, 0, 0, 100, 100);
        if (!remove("crash")) abort();`,
        sized(100, 100),
    );
    const live = start("gallery.c --installation --checkpoint-every 0.2");
    await live.said(/\[0 0 0\]/);
    await sleep(2000);
    writeFileSync("crash", "");
    const [total, frame, time] = (await live.said(/started again.*\[(.*)\]/s))[1].split(" ").map(Number);
    assert.ok(total > 0 && frame === total && time > 0.2);
    assert.equal(await close(live), 0);

    const resumed = start("gallery.c --no-tools --checkpoint gallery.checkpoint");
    await expectPixel(50, 50, 0xffffff);
    await close(resumed);

    const damaged = readFileSync("gallery.checkpoint").subarray(0, -1);
    writeFileSync("gallery.checkpoint", damaged);
    const { stderr } = run(0, "run gallery.c --no-tools --checkpoint gallery.checkpoint --frames 1", env);
    assert.match(stderr, /is damaged.*\[0 0 0\]/s);
    assert.deepEqual(readFileSync("gallery.checkpoint.failed"), damaged);
});

test("a cell of a wall shows its part, past the bezel", async () => {
    sketch("wall.c", "brn_background(s, brn_hex(0x0000ff)); brn_rect(s, 150, 0, 10, 100);", sized(220, 100));
    const live = start("wall.c --wall 2x1 --cell 2 --bezel 20 --size 100x100");
    await expectPixel(30, 50, 0xffffff);
    assert.deepEqual(
        [29, 39, 40].map((x) => pixel(x, 50)),
        [0x0000ff, 0xffffff, 0x0000ff],
    );
    await close(live);
});
