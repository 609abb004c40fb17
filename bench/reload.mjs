#!/usr/bin/env node
// The time from saving a sketch to its new frame on the screen. Usage: bench/reload.mjs BUILD [SAVES]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { burin, folder } from "../tests/sketch/support/script.mjs";

process.env.SCREEN_SIZE = "1600x1400";
const { expectPixel, pixel, show } = await import("../tests/sketch/support/display.mjs");

const SAVES = Number(process.argv[3] ?? 30);
const COLORS = [0xff0000, 0x0000ff];
const EXAMPLES = ["totems", "orrery", "ranges"];
const file = join(folder, "edited.c");

/** All of the examples are compiled, and the first is drawn under a swatch. */
function source(color) {
    const parts = EXAMPLES.map((name) =>
        readFileSync(new URL(`../examples/2d/${name}.c`, import.meta.url), "utf8").replace(
            /\bbrn_(draw|setup)\b/g,
            `$1_${name}`,
        ),
    );
    return `${parts.join("")}void brn_draw(BrnSketch *s) {
    brn_push(s);
    ${EXAMPLES.map((name, i) => `if (s->seed == ${i}) draw_${name}(s);`).join("\n    ")}
    brn_pop(s);
    brn_fill(s, brn_hex(${color}));
    brn_rect(s, 0, 0, 80, 80);
}\n`;
}

for (const side of [1080, 540]) {
    writeFileSync(file, source(COLORS[0]));
    const { running, exited } = show(burin, ["run", file, "--size", `${side}x${side}`], "edited.c");
    await expectPixel(9, 9, COLORS[0]);
    const seconds = [];
    for (let save = 1; save <= SAVES; save++) {
        await sleep(1500 + 7 * save); // The optimised build ends, and the saves fall at every point of a frame.
        const text = source(COLORS[save % 2]);
        const start = performance.now();
        writeFileSync(file, text);
        while (pixel(9, 9) !== COLORS[save % 2]) await sleep(2);
        seconds.push((performance.now() - start) / 1000);
    }
    running.kill();
    await exited;
    seconds.sort((a, b) => a - b);
    const lines = source(0).split("\n").length - 1;
    const [median, worst] = [seconds[SAVES >> 1], seconds.at(-1)].map((each) => each.toFixed(3));
    console.log(`${lines} lines at ${side}x${side}, ${SAVES} saves: median ${median} s, worst ${worst} s`);
}
process.exit(0);
