#!/usr/bin/env node
// An exported site in Chromium, against a local server that misbehaves. The picture comes right, or the page says why not.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { after, beforeEach, test } from "node:test";
import { compare, maskOf, strays } from "../sketch/support/pictures.mjs";
import { folder } from "../sketch/support/script.mjs";
import { launchChromium } from "./support/browsers.mjs";
import { cubes, run, scan } from "./support/models.mjs";
import { sendRange, serve } from "./support/server.mjs";
import { Studio, view } from "./support/studio.mjs";

const OPENING_REQUESTS = 3;
const FINEST = view({ height: 3.6, pixels: 0 });
run("burin", "serve", scan(60_000), "--export", "site");
const host = await serve(join(folder, "site"), folder);
const browser = await launchChromium();
after(() => browser.close());
const studio = await Studio.inBrowser(browser, { viewport: { width: 240, height: 220 } });
const { page } = studio;
await page.addInitScript(() => {
    const { setTimeout } = window;
    window.setTimeout = (call, delay) => setTimeout(call, window.hurried ? Math.min(delay, 1000) : delay);
});
beforeEach(() => {
    host.onRange = sendRange;
});

async function reopen(url = `${host.url}scan.glb`) {
    host.ranges.length = 0;
    await studio.drop(url);
    await page.evaluate((state) => {
        location.hash = state;
    }, FINEST);
}

const says = (selector, text) => page.locator(selector, { hasText: text }).waitFor();
const warns = (text) => page.locator(`#bottom .warning[data-tip*="${text}"]`).waitFor();
const corrupt = (part) => Buffer.from(part).map((byte, i) => (i % 64 === 63 ? byte ^ 16 : byte));

let openingRanges;
let finest;

/** Lets the package open, and hands the other requests to `misbehave`. */
function onceOpen(misbehave) {
    return (...all) => (openingRanges.includes(host.ranges.at(-1).join()) ? sendRange : misbehave)(...all);
}

/** The whole model is there, and its outline is within the bound that the page gives. */
async function assertWithinBound() {
    const bound = Number((await studio.text("#bottom")).match(/within ([\d.]+) px/i)[1]);
    const picture = await studio.picture();
    const backdrop = await studio.backdrop();
    const [a, b] = [picture, finest].map((each) => maskOf(each, backdrop));
    assert.ok(bound > 0 && bound < 4 && compare(picture, finest).mean > 0);
    assert.equal(strays(a, b, picture.width, bound) + strays(b, a, picture.width, bound), 0);
}

test("the first shapes need three requests and under a megabyte", async () => {
    const held = [];
    host.onRange = (...all) => (host.ranges.length > OPENING_REQUESTS ? held.push(all) : sendRange(...all));
    await page.goto(`${host.url}#${FINEST}`);
    await says("#bottom", /within [\d.]+ px/i);
    const opening = host.ranges.slice(0, OPENING_REQUESTS);
    assert.ok(opening.reduce((sum, [first, last]) => sum + last + 1 - first, 0) <= 1 << 20);
    openingRanges = opening.map(String);
    const coarsest = await studio.picture();

    host.onRange = sendRange;
    for (const all of held) sendRange(...all);
    await studio.rest();
    await says("#bottom", "Exact");
    finest = await studio.picture();
    const moved = compare(coarsest, finest).mean;
    assert.ok(moved > 0 && moved < 4, `the first picture differs from the last by ${moved}`);
    assert.deepEqual(studio.errors, []);
});

const faults = {
    stalls: (response, part) => response.write(part.subarray(0, 10)),
    "drops the connection": (response, part) => response.write(part.subarray(0, 10), () => response.destroy()),
    corrupts: (response, part) => response.end(corrupt(part)),
};
for (const [name, fault] of Object.entries(faults))
    test(`a server that ${name} once is asked again`, async () => {
        await page.evaluate((hurried) => Object.assign(window, { hurried }).hurried, name === "stalls");
        let spoiled;
        host.onRange = onceOpen((request, response, bytes) => {
            sendRange(request, response, bytes, (part) => fault(response, part));
            spoiled = host.ranges.at(-1).join();
            host.onRange = sendRange;
        });
        await reopen();
        await studio.rest();
        assert.ok(host.ranges.filter((range) => range.join() === spoiled).length > 1);
        assert.equal(compare(await studio.picture(), finest).mean, 0);
    });

test("pages that are always corrupt are not drawn, and the page says so", async () => {
    host.onRange = onceOpen((request, response, bytes) =>
        sendRange(request, response, bytes, (part) => response.end(corrupt(part))),
    );
    await reopen();
    await warns("digest");
    await assertWithinBound();
});

test("a file that is swapped on the way is noticed", async () => {
    const other = readFileSync(join(folder, scan(50_000, "other.glb")));
    host.onRange = onceOpen((request, response) => sendRange(request, response, other));
    await reopen();
    await warns("has changed on the server");
    await assertWithinBound();
});

test("a server that ignores Range is hung up on", async () => {
    const { promise: hungUp, resolve } = Promise.withResolvers();
    host.onRange = (_request, response) => {
        const endless = new Readable({ read: () => endless.push(Buffer.alloc(1 << 16)) });
        endless.pipe(response);
        resolve(once(response, "close"));
    };
    await reopen();
    await says("#notice", "ignores Range");
    await hungUp;
    assert.equal(host.ranges.filter(([first]) => first === 0).length, 1);
});

test("a missing file, and one that is no package, are named", async () => {
    await reopen(`${host.url}absent.glb`);
    await says("#notice", /absent\.glb.*404/);
    await reopen(`${host.url}knot.ply`);
    await says("#notice", /knot\.ply.*burin build/);
});

test("another site must allow it, and a .gltf is read from its .bin", async () => {
    const other = await serve(folder);
    const url = `${other.url}${cubes("apart.gltf")}?v=1`;
    await reopen(url);
    await says("#notice", "CORS");
    other.onRange = (request, response, bytes) =>
        sendRange(request, response.setHeader("Access-Control-Allow-Origin", "*"), bytes);
    await reopen(url);
    await says("#bottom", "Exact");
    assert.equal(new URL(page.url()).searchParams.get("model"), url);
});
