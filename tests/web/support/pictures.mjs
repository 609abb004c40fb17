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
