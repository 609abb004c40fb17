// Pictures are { width, height, data }, with four bytes a pixel.
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

export const readPicture = (path) => PNG.sync.read(readFileSync(path));
export const screenshot = async (page, clip) => PNG.sync.read(await page.screenshot({ clip }));

/** For each pixel, the most by which a channel differs. */
export function differences(a, b) {
    if (a.width !== b.width || a.height !== b.height)
        throw new Error(`${a.width}x${a.height} against ${b.width}x${b.height}`);
    return Array.from({ length: a.width * a.height }, (_, i) =>
        Math.max(...[0, 1, 2].map((channel) => Math.abs(a.data[4 * i + channel] - b.data[4 * i + channel]))),
    );
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
