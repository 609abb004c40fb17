#!/usr/bin/env node
// A sketch's own shaders, through `burin check` and `burin export`.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { readPicture } from "./support/pictures.mjs";
import { folder } from "./support/script.mjs";
import { assertNear, pixelAt, run, sized, sketch } from "./support/sketches.mjs";

process.chdir(folder);
mkdirSync("parts");

function drawn(body, more = "") {
    run(0, `export ${sketch("drawn.c", body, sized(64, 64))} -o drawn.png ${more}`.trim());
    const picture = readPicture("drawn.png");
    return (x, y) => pixelAt(picture, x, y).slice(0, 3);
}

const SHADE = "fn shade(uv: vec2f) -> vec4f";

test("a shader is a generator, a filter and a combine, with its parameters and includes", () => {
    writeFileSync("parts/half.wgsl", "#include <color>\nfn half(x: f32) -> f32 { return x / 2.0; }\n");
    writeFileSync("parts/both.wgsl", '#include "../parts/half.wgsl"\n');
    writeFileSync(
        "own.wgsl",
        `#include "parts/half.wgsl"
        #include "parts/both.wgsl"
        ${SHADE} { return vec4f(uv.x, half(1.0), 0.0, 1.0); }
        //: pixel; int times=1 0..2; ink=#000000; way=up|down // A comment may end a row,

        // or come under it.
        fn tint(color: vec4f, uv: vec2f, p: Tint) -> vec4f {
            return vec4f(color.r, color.g * f32(p.times), select(0.0, p.ink.b, p.way == TINT_DOWN), 1.0);
        }
        //: combine
        fn sides(uv: vec2f) -> vec4f { return select(sample(uv), other(1.0 - uv), uv.y > 0.5); }
        /* { /* nested */
        #include "gone.wgsl"
        //: filter
        */`,
    );
    const at = drawn(`BrnImage made = brn_shader(s, "own.wgsl");
        BrnImage tinted = brn_shader(s, "own.wgsl", made, .function = "tint",
                                     .values = {{"times", {9}}, {"ink", {0, 0, 0.2f, 1}}, {"way", {1}}});
        brn_show(s, brn_shader(s, "own.wgsl", made, tinted, .function = "sides"));`);
    assertNear(at(16, 8), [66, 128, 0], 2);
    assertNear(at(16, 56), [189, 255, 51], 2);
    const { effects } = JSON.parse(run(0, "check own.wgsl --json").stdout);
    assert.deepEqual(effects[0].parameters[0], { name: "times", type: "i32", default: "1" });
    assert.deepEqual(
        effects.map(({ name, line }) => `${name}:${line}`),
        ["tint:7", "sides:11", "shade:3"],
    );
});

writeFileSync(
    "state.wgsl",
    `//: simulation; int steps=2
        fn count(uv: vec2f, p: Count) -> vec4f { return vec4f(cell(0, 0).x / 255.0, 0.0, 0.0, 1.0); }
        fn count_start(uv: vec2f, p: Count) -> vec4f { return vec4f(100.0); }
        fn count_step(uv: vec2f, p: Count) -> vec4f { return cell(1, 0) + 1.0; }
        //: kernel; int count=70000; int stride=1
        fn walk(id: u32, p: Walk) {
            items[id].x += 1.0;
            if id >= 69998u { deposit(vec2f(items[id].x, 20.0) + 0.5, vec4f(0.0, 0.5, 0.0, 0.5)); }
        }`,
);
const shown = (name, more = "") => `brn_show(s, brn_shader(s, "state.wgsl", .function = "${name}"${more}));`;
const notesOf = (body, more = "") =>
    run(0, `export ${sketch("noted.c", body, sized(64, 64))} -o noted.png ${more}`.trim()).stderr;

test("a simulation and a kernel keep their state, and take a step a frame, however it is blurred", () => {
    for (const options of ["--frame 9", "--frame 9 --blur 3"]) {
        const at = drawn(shown("count") + shown("walk"), options);
        assertNear([...at(9, 20), ...at(10, 20)], [120, 0, 0, 0, 255, 0], 1);
    }
    const afresh = drawn(`brn_forget(s, "state.wgsl:count"); ${shown("count").repeat(3)}`, "--frame 2 --blur 3");
    assertNear(afresh(9, 20), [106, 0, 0], 0);
});

test("a kernel whose count changes starts again, with room for it", () => {
    const at = drawn(shown("walk", ', .values = {{"count", {s->frame < 5 ? 1 : 70000}}}'), "--frame 9");
    assertNear([...at(5, 20), ...at(6, 20)], [0, 255, 0, 0, 0, 0], 1);
});

test("calls that cannot do what they seem to are reported", () => {
    assert.match(notesOf(shown("walk", ", .width = 4000, .height = 4000")), /over 8 million pixels/);
    assert.match(notesOf(shown("walk", ', .values = {{"count", {4e6}}, {"stride", {3}}}')), /times its stride/);
    assert.match(notesOf(shown("count", ', .name = "a"') + shown("walk", ', .name = "a"')), /give each its own/);
    assert.match(notesOf('brn_remember(s, "a", brn_fx_invert(s, brn_fx_life(s, "a")));'), /give each its own/);
    assert.match(notesOf("brn_fx_mask(s, brn_fx_noise(s));"), /brn_fx_mask.*needs a second image/);
    const solid = "brn_begin_layer(s, (BrnLayer){0}); brn_sphere(s, 1); brn_show(s, brn_end_layer(s));";
    assert.match(notesOf(solid, "--stereo"), /both eyes see the same layer/);
    assert.doesNotMatch(notesOf(solid + shown("count").repeat(2), "--frame 1"), /note:/);
});

test("a fault is named at the line of the file that has it", () => {
    writeFileSync("parts/bad.wgsl", "// one\nfn bad() -> f32 {\n    return nowhere;\n}\n");
    writeFileSync("parts/loop.wgsl", '\n#include "../faulty.wgsl"\n');
    const faults = [
        [`#include <noise>\n\n${SHADE} {\n    return vec4f(1.0)\n}`, /faulty.wgsl:5: expected/],
        [`${SHADE} {\n    let a = 1.0;\n    return vec4f(uv + vec3f(a), 1.0);\n}`, /faulty.wgsl:3: /],
        [`#include "parts/bad.wgsl"\n${SHADE} { return vec4f(bad()); }`, /parts\/bad.wgsl:3: .*nowhere/],
        ['#include "parts/loop.wgsl"', /parts\/loop.wgsl:2: .*circle, back to faulty.wgsl/],
        ['\n#include "gone.wgsl"', /faulty.wgsl:2: .*gone.wgsl/],
        ["\n//: filter; radius=9 0..4\nfn shade() {}", /faulty.wgsl:2: .*limits/],
        [
            `//: filter; radius=1\n${SHADE} { return vec4f(); }`,
            /faulty.wgsl:2: .*should be fn shade\(uv: vec2f, p: Shade\)/,
        ],
        [`\nfn light(a: f32) {}\n${SHADE} { return vec4f(); }`, /faulty.wgsl:2: .*light/],
        [`@group(3) @binding(0) var<uniform> u: vec4f;\n${SHADE} { return u; }`, /faulty.wgsl:\d: /],
        [`\n${SHADE} {\n    if uv.x > 0.5 {\n    return vec4f();\n}`, /faulty.wgsl:2: a } is missing/],
        [`${SHADE} { return vec4f(); }\n/* /* */`, /faulty.wgsl:2: this comment has no/],
        [`${SHADE} { return vec4f(perlin(uv.xyx)); }`, /faulty.wgsl:1: .*#include <noise> has it/],
        [`${SHADE} {\n    return sample(uv.x);\n}`, /faulty.wgsl:2: an argument or a result has the wrong type/],
        ["fn shade(uv: vec2f, p: Shade) -> vec4f { return vec4f(); }", /faulty.wgsl:1: .*needs a row/],
        ["//: filter; int n=1.5\nfn shade() {}", /faulty.wgsl:1: .*whole number/],
        [`//: filter; type=1\n\n${SHADE} { return vec4f(); }`, /faulty.wgsl:1: .*type/],
        [`//: simulation\n${SHADE} { return vec4f(); }\nfn shade_step() {}`, /faulty.wgsl:3: .*be fn shade_step/],
        ["", /faulty.wgsl: has no fn shade/],
    ];
    for (const [text, message] of faults) {
        writeFileSync("faulty.wgsl", text);
        assert.match(run(1, "check faulty.wgsl").stderr, message);
    }
    writeFileSync("faulty.wgsl", faults[2][0]);
    sketch("faulty.c", 'brn_show(s, brn_shader(s, "faulty.wgsl"));', sized(64, 64));
    assert.match(run(1, "export faulty.c -o faulty.png").stderr, faults[2][1]);
    assert.ok(!existsSync("faulty.png"));
});
