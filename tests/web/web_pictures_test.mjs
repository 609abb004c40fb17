#!/usr/bin/env node
// What Chromium and Firefox draw: against the finest level, and against what Burin draws natively.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { compare, maskOf, readPicture, strays } from "../sketch/support/pictures.mjs";
import { folder } from "../sketch/support/script.mjs";
import { launchChromium, launchFirefox, studioFolder } from "./support/browsers.mjs";
import { cadParts, cubes, readsStep, run, scan, textured } from "./support/models.mjs";
import { serve } from "./support/server.mjs";
import { Studio, view } from "./support/studio.mjs";

const [WIDTH, HEIGHT] = [360, 160];
const BARS = 74;
/** The axes are drawn in this much of the right side. */
const AXES = 110;
const ANGLES = { yaw: 36, pitch: 24 }; // Those of burin render.
const LINK_DELAY_MS = 250;

const models = [
    { name: scan(60_000), target: [0, 0, 0], size: 3.4 },
    { name: textured(), target: [0, 0, 0], size: 2.2 },
    ...(readsStep ? [{ name: cadParts(), target: [0.1, 0.015, 0.005], size: 0.09, cad: true }] : []),
];
for (const model of models) {
    const size = `${WIDTH}x${HEIGHT}`;
    const camera = ["--ortho", model.size, "--target", model.target.join()];
    run("burin", "render", model.name, "-o", "native.png", "--transparent", "--pixels", 0, "--size", size, ...camera);
    model.native = readPicture(join(folder, "native.png"));
}
cubes();

const host = await serve(studioFolder, folder);
const clearOfAxes = (i) => i % WIDTH < WIDTH - AXES;

for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox }))
    describe(name, () => {
        let browser;
        let studio;
        before(async () => {
            browser = await launch();
            studio = await Studio.inBrowser(browser, { viewport: { width: WIDTH, height: HEIGHT + BARS } });
            await studio.open(`${host.url}?model=cubes.glb#${view({ height: 4 })}`);
        });
        after(() => browser.close());

        async function shot(state) {
            await studio.show(view({ ...ANGLES, ...state }));
            const status = await studio.text("#bottom");
            return {
                picture: await studio.picture(),
                bound: Number(status.match(/within ([\d.]+) px/i)?.[1] ?? 0),
                triangles: Number(status.match(/Triangles ([\d,]+)/)[1].replaceAll(",", "")),
            };
        }

        /** The object that a click selects. It is let go again, as a selection is drawn at its finest level. */
        async function pick(place) {
            await studio.click(place);
            await studio.page.waitForTimeout(LINK_DELAY_MS);
            const picked = await studio.page.evaluate(() => location.hash.match(/~o(\d+)/)?.[1]);
            await studio.page.keyboard.press("Escape");
            await studio.rest();
            return picked;
        }

        test("picks what is under the pointer", async () => {
            for (const [x, y, picked] of [
                [-2, 0, "0"],
                [0, 0, "1"],
                [1, 0, undefined],
                [1.7, -0.3, "2"],
            ])
                assert.equal(await pick(await studio.placeOf(x, y, 4)), picked);
        });

        for (const { name, target, size, cad, native } of models) {
            test(`${name} is as it is natively`, async (t) => {
                await studio.choose(join(folder, name));
                const { picture } = await shot({ target, height: size, pixels: 0 });
                const { count, mean } = compare(
                    picture,
                    native,
                    (i) => clearOfAxes(i) && native.data[4 * i + 3] === 255,
                );
                t.diagnostic(`mean ${mean.toFixed(2)} over ${count} pixels`);
                assert.ok(count > 2000 && mean <= 3);
            });

            test(`${name} at one pixel is as its finest level, from three distances`, async (t) => {
                const backdrop = await studio.backdrop();
                for (const distance of [1, 2, 4].map((times) => times * size)) {
                    const finest = await shot({ target, distance, pixels: 0 });
                    const coarse = await shot({ target, distance, pixels: 1 });
                    const [a, b] = [finest, coarse].map(({ picture }) => maskOf(picture, backdrop, clearOfAxes));
                    const { count, mean, close } = compare(finest.picture, coarse.picture, (i) => a[i] || b[i]);
                    t.diagnostic(
                        `${coarse.triangles} of ${finest.triangles} triangles, ${coarse.bound} px: mean ${mean.toFixed(2)}, ${(100 * close).toFixed(1)}% of ${count} within 8`,
                    );
                    assert.ok(count > 200 && coarse.triangles < finest.triangles && coarse.bound <= 1.5);
                    assert.ok(cad ? close >= 0.99 : mean <= 3);
                    assert.equal(strays(a, b, WIDTH, coarse.bound) + strays(b, a, WIDTH, coarse.bound), 0);
                }
                assert.deepEqual(studio.errors, []);
            });

            if (cad)
                test(`${name} at one pixel picks as its finest level does`, async (t) => {
                    await studio.open(`${host.url}?model=${name}`); // A chosen file has no view in the address.
                    const area = await studio.area();
                    const grid = [-1, 0, 1].flatMap((row) =>
                        [-3, -1, 1, 3].map((column) => ({
                            x: area.x + area.width / 2 + 20 * column,
                            y: area.y + area.height / 2 + 16 * row,
                        })),
                    );
                    const picks = [[], []];
                    for (const pixels of [0, 1]) {
                        await shot({ target, distance: 2 * size, pixels });
                        for (const place of grid) picks[pixels].push(await pick(place));
                    }
                    t.diagnostic(picks[0].join());
                    assert.ok(new Set(picks[0]).size > 2);
                    assert.deepEqual(picks[1], picks[0]);
                });
        }
    });
