#!/usr/bin/env node
// wgpu accepts WGSL that browsers refuse, so every shader is also compiled in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { build, folder, program } from "./support/script.mjs";

const shaders = execFileSync(join(build, "shader_text"), { encoding: "utf8", maxBuffer: 1 << 26 })
    .split("\0")
    .slice(0, -1);
const nonUniform = `@fragment fn f(@location(0) x: f32) -> @location(0) vec4f {
    if x > 0.0 { return vec4f(fwidth(x)); }
    return vec4f();
}`;

const browser = await chromium.launch({
    executablePath: program("chromium"),
    args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--disable-background-networking"],
});
try {
    const page = await browser.newPage();
    writeFileSync(join(folder, "empty.html"), ""); // WebGPU needs a secure page, which a file is.
    await page.goto(`file://${folder}/empty.html`);
    const messages = await page.evaluate(
        async (sources) => {
            const device = await (await navigator.gpu.requestAdapter()).requestDevice();
            const results = await Promise.all(
                sources.map((code) => device.createShaderModule({ code }).getCompilationInfo()),
            );
            return results.map((result) =>
                result.messages.map((each) => `${each.lineNum}: ${each.message}`).join("\n"),
            );
        },
        [nonUniform, ...shaders],
    );
    assert.match(messages.shift(), /uniform/);
    assert.ok(shaders.length >= 4);
    assert.deepEqual(messages, Array(shaders.length).fill(""));
} finally {
    await browser.close();
}
