// Pictures are { width, height, data }, with four bytes a pixel.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

export const readPicture = (path) => PNG.sync.read(readFileSync(path));
export const screenshot = async (page, clip) => PNG.sync.read(await page.screenshot({ clip, caret: "initial" }));

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Over the pixels that are `wanted`: their count, the mean difference of a channel, and the share in which none differs
 * by more than 8. */
export function compare(a, b, wanted = () => true) {
    assert.deepEqual([a.width, a.height], [b.width, b.height]);
    const pixels = [...Array(a.width * a.height).keys()]
        .filter(wanted)
        .map((i) => [0, 1, 2].map((channel) => Math.abs(a.data[4 * i + channel] - b.data[4 * i + channel])));
    return {
        count: pixels.length,
        mean: mean(pixels.flat()),
        close: mean(pixels.map((each) => Math.max(...each) <= 8)),
    };
}

const light = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
const levelOf = (light) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const LIGHTS = Array.from({ length: 256 }, (_, level) => light(level / 255));

/** Over white, and that many times smaller each way, as the mean of the light. */
export function shrink({ width, height, data }, times) {
    const small = { width: width / times, height: height / times };
    const sums = new Float32Array(4 * small.width * small.height);
    for (let i = 0; i < width * height; i++) {
        const cell = 4 * (Math.floor(i / width / times) * small.width + Math.floor((i % width) / times));
        for (let channel = 0; channel < 3; channel++)
            sums[cell + channel] += LIGHTS[Math.round(255 - ((255 - data[4 * i + channel]) * data[4 * i + 3]) / 255)];
    }
    return { ...small, data: Uint8Array.from(sums, (sum) => Math.round(255 * levelOf(sum / times ** 2))) };
}

/** For each pixel, whether it is `wanted` and differs from the backdrop. */
export function maskOf({ width, height, data }, backdrop, wanted = () => true) {
    return Array.from(
        { length: width * height },
        (_, i) => wanted(i) && [0, 1, 2].some((channel) => Math.abs(data[4 * i + channel] - backdrop[channel]) > 2),
    );
}

/** How many pixels of one mask have none of the other within that reach, rounded up to whole pixels. */
export function strays(mask, other, width, reach) {
    const steps = Array.from({ length: 2 * Math.ceil(reach) + 1 }, (_, i) => i - Math.ceil(reach));
    return mask.filter((set, i) => set && !steps.some((y) => steps.some((x) => other[i + y * width + x]))).length;
}
