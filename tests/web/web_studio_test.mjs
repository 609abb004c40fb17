#!/usr/bin/env node
// The page's tools, driven in Chromium as a user would, on three cubes whose places and colours are known.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { compare, screenshot } from "../sketch/support/pictures.mjs";
import { folder } from "../sketch/support/script.mjs";
import { INSECURE_HOST, launchChromium, studioFolder } from "./support/browsers.mjs";
import { cubes, MARKUP, manyCubes } from "./support/models.mjs";
import { serve } from "./support/server.mjs";
import { Studio, view } from "./support/studio.mjs";

const HEIGHT = 4;
const FRONT = view({ height: HEIGHT });
const host = await serve(studioFolder, folder);
const browser = await launchChromium();
after(() => browser.close());
const studio = await Studio.inBrowser(browser, {
    viewport: { width: 750, height: 230 },
    hasTouch: true,
    permissions: ["clipboard-read", "clipboard-write"],
});
const { page } = studio;
await page.addInitScript(() => {
    if (!navigator.gpu) return;
    const { submit } = GPUQueue.prototype;
    window.submits = 0;
    GPUQueue.prototype.submit = function (commands) {
        window.submits++;
        return submit.call(this, commands);
    };
    const { configure } = GPUCanvasContext.prototype;
    GPUCanvasContext.prototype.configure = function (options) {
        window.device = options.device;
        return configure.call(this, options);
    };
});
await studio.open(`${host.url}?model=${cubes()}#${FRONT}`);
afterEach(() => assert.deepEqual(studio.errors.splice(0), []));

const at = (x, y = 0) => studio.placeOf(x, y, HEIGHT);
const fact = (name) => page.locator("#right .value", { hasText: name }).locator(".detail").textContent();

/** "red", "green" or "blue", or "none" for the backdrop. */
async function hueAt(x, y) {
    const color = await studio.colorAt(await at(x, y));
    return Math.max(...color) - Math.min(...color) < 20
        ? "none"
        : ["red", "green", "blue"][color.indexOf(Math.max(...color))];
}
const hues = async () => [await hueAt(-2), await hueAt(0), await hueAt(2)];

async function key(name) {
    await page.keyboard.press(name);
    await studio.rest();
}

/** The numbers of the camera in the address, once it has caught up. */
async function camera() {
    await studio.rest();
    await page.waitForTimeout(250);
    const [x, y, z, distance, yaw] = new URL(page.url()).hash
        .match(/^#c([^~]*)/)[1]
        .split("_")
        .map(Number);
    return { x, y, z, distance, yaw };
}

const assertNear = (value, expected, within) =>
    assert.ok(Math.abs(value - expected) <= within, `${value} is not within ${within} of ${expected}`);

test("the page is under a megabyte when compressed", (t) => {
    const sizes = readdirSync(studioFolder).map((name) => gzipSync(readFileSync(join(studioFolder, name))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${total} bytes`);
    assert.ok(total > 100_000 && total <= 1_000_000);
});

test("a view at rest gives the GPU no work", async () => {
    assert.deepEqual(await hues(), ["red", "green", "blue"]);
    const before = await page.evaluate(() => window.submits);
    await page.mouse.move(300, 200, { steps: 3 });
    await studio.rest();
    assert.ok(before > 0);
    assert.equal(await page.evaluate(() => window.submits), before);
});

test("a click picks, and a name that is markup stays text", async () => {
    await key("p");
    await studio.click(await at(-2));
    assert.equal((await studio.text("#right .title")).trim(), "Red");
    await studio.click(await at(2));
    assert.equal((await studio.text("#right .title")).trim(), MARKUP);
    await key("t");
    assert.equal((await page.getByRole("treeitem", { selected: true }).textContent()).trim(), MARKUP);
    assert.deepEqual(await page.evaluate(() => [document.images.length, window.ran]), [0, undefined]);
    await key("t");
});

test("the policy refuses markup from a string", async () => {
    await assert.rejects(
        page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<b>")),
        /TrustedHTML/,
    );
    studio.errors.length = 0;
});

test("hiding takes an object out of the picture and out of picking", async () => {
    await studio.click(await at(0));
    await studio.press("Hide the selection");
    assert.deepEqual(await hues(), ["red", "none", "blue"]);
    await studio.click(await at(0, 0.2));
    assert.ok(await page.getByRole("button", { name: "Hide the selection" }).isDisabled());
    await studio.press("Show all");
    assert.equal(await hueAt(0), "green");
});

test("the ruler gives the distance between two places, with its deviation", async () => {
    await studio.press("Measure");
    await studio.click(await at(-2));
    await studio.click(await at(2));
    const [, metres] = (await studio.text(".tag")).match(/^([\d.]+) m ± 0/);
    assertNear(Number(metres), 4, 0.01);
    await studio.press("Clear");
    assert.equal(await page.locator(".tag").count(), 0);
    await studio.press("Select");
});

test("a section cuts where its slider says, and is capped", async () => {
    await studio.press("Section");
    await studio.press("X");
    await page.getByRole("slider", { name: "Where the section is" }).fill("0.9");
    await studio.rest();
    assert.equal((await studio.text("#tool .slider .detail")).trim(), "2 m");
    assert.deepEqual([await hueAt(1.75), await hueAt(2.25)], ["blue", "none"]);
    await studio.press("Z");
    // The cube's face is gone and it has no inside, so only a cap can be green there.
    const inside = await screenshot(page, { ...(await at(-0.3, 0.1)), width: 16, height: 1 });
    const greens = inside.data.filter((_, i) => i % 4 === 1);
    assert.equal(await hueAt(0), "green");
    assert.ok(Math.max(...greens) - Math.min(...greens) > 15, `${greens} is not hatched`);
});

test("a copied link restores the view", async () => {
    await studio.click(await at(-2));
    await key("h");
    await studio.click(await at(2));
    await page.mouse.wheel(0, 100);
    await camera();
    const before = await studio.picture();
    await key("l");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, page.url());
    assert.match(link, /~s.*~o.*~h/);
    await studio.open(link);
    assert.equal(compare(before, await studio.picture()).close, 1);
});

test("one finger turns, and two pan and pinch", async () => {
    const session = await page.context().newCDPSession(page);
    async function gesture(from, to) {
        await studio.show(FRONT);
        const send = (type, places) =>
            session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((x, id) => ({ x, y: 140, id })) });
        await send("touchStart", from);
        await send("touchMove", to);
        await studio.rest();
        await send("touchEnd", []);
        return camera();
    }
    const distance = Number(FRONT.split("_")[3]);
    assert.ok((await gesture([320], [340])).yaw < -5);
    const panned = await gesture([300, 340], [330, 370]);
    assertNear(panned.x, (-30 * HEIGHT) / (await studio.area()).height, 0.05);
    assert.equal(panned.yaw, 0);
    assertNear((await gesture([300, 340], [280, 360])).distance, distance / 2, 0.01);
    assert.doesNotMatch(page.url(), /~o/);
});

async function drop(name) {
    await studio.drop(name, readFileSync(join(folder, name)));
    await studio.rest();
}

test("a dropped package opens, and its tree scrolls and is searched", async () => {
    await drop(manyCubes(300));
    assert.equal(await page.title(), "many.glb – Burin Studio");
    await key("/");
    const rows = page.getByRole("treeitem");
    assert.ok((await rows.count()) < 10);
    await page.locator("#left .list").evaluate((list) => list.scrollTo(0, 1e6));
    await studio.rest();
    assert.equal((await rows.last().textContent()).trim(), "Cube 299");
    await page.keyboard.type("cube 17");
    await studio.rest();
    assert.equal((await rows.first().textContent()).trim(), "Cube 17");
    await rows.first().click();
    await key("ArrowDown");
    assert.equal((await page.getByRole("treeitem", { selected: true }).textContent()).trim(), "Cube 117");
});

test("the Open button takes a .gltf with its .bin, and an unbuilt model is told to be built", async () => {
    const paths = [cubes("apart.gltf"), "apart.bin"].map((name) => join(folder, name));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByLabel("Open a model").click()]);
    await chooser.setFiles(paths.toReversed());
    await studio.rest();
    await key("p");
    assert.equal(await fact("Objects"), "3");
    await studio.choose(paths[0]);
    assert.match(await studio.text("#notice"), /needs apart\.bin/);
    await drop("cubes-source.bin");
    assert.match(await studio.text("#notice"), /not a package.*burin build/);
});

test("the canvas has the screen's own pixels", async () => {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setDeviceMetricsOverride", {
        width: 200,
        height: 150,
        deviceScaleFactor: 1.5,
        mobile: false,
    });
    await page.waitForFunction(() => document.querySelector("canvas").width === 300);
    assert.equal(await page.locator("canvas").getAttribute("height"), "225");
});

test("a device that is lost is explained", async () => {
    await page.evaluate(() => window.device.destroy());
    assert.match(await page.getByRole("alert").textContent(), /has stopped.*graphics card stopped working/);
});

test("a call that the device refuses is explained", async () => {
    await page.addInitScript(() => {
        if (navigator.gpu) GPURenderPassEncoder.prototype.setPipeline = () => {};
    });
    await assert.rejects(studio.open(host.url), /has stopped.*refused the frame.*pipeline/is);
});

test("a browser without WebGPU, and a page that is not secure, are explained", async () => {
    await page.addInitScript(() => delete Navigator.prototype.gpu);
    await assert.rejects(studio.open(host.url), /needs WebGPU.*does not have WebGPU/);
    await assert.rejects(studio.open(host.url.replace("127.0.0.1", INSECURE_HOST)), /https or from localhost/);
});
