#!/usr/bin/env node
// `burin view`, in a real window: a model is built and shown, picked, hidden and shown again.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { act, expectPixel, show } from "../sketch/support/display.mjs";
import { burin, folder } from "../sketch/support/script.mjs";

const [BACKDROP, PANEL, CHOSEN, RED] = [0x292c33, 0x1a1c21, 0x22354f, 0xff0000];

// An unlit red triangle.
const corners = Buffer.from(new Float32Array([-1, -1, 0, 1, -1, 0, 0, 1, 0]).buffer);
const model = join(folder, "triangle.gltf");
writeFileSync(
    model,
    JSON.stringify({
        asset: { version: "2.0" },
        extensionsUsed: ["KHR_materials_unlit"],
        buffers: [{ uri: `data:application/octet-stream;base64,${corners.toString("base64")}`, byteLength: 36 }],
        bufferViews: [{ buffer: 0, byteLength: 36 }],
        accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-1, -1, 0], max: [1, 1, 0] }],
        materials: [
            { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] }, extensions: { KHR_materials_unlit: {} } },
        ],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
        nodes: [{ mesh: 0 }],
        scenes: [{ nodes: [0] }],
    }),
);

const words = ["view", model, "--size", "480x320", "--state=c0_0_0_4_0_0~m0_0_1"];
const { running, window } = show(burin, words, "Studio");
await expectPixel(240, 170, RED);
act("mousemove 22 22 click 1"); // The tree's button.
await expectPixel(240, 170, PANEL);
await expectPixel(376, 170, RED);
act("mousemove 376 170 click 1");
await expectPixel(200, 108, CHOSEN);
act("key h");
await expectPixel(200, 108, PANEL);
await expectPixel(376, 250, BACKDROP);
act(`key a key t windowsize --sync ${window} 700 400`);
await expectPixel(350, 210, RED);
await expectPixel(690, 210, BACKDROP);
assert.equal(running.exitCode, null);
process.exit(0);
