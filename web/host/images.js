// An image file's own numbers, with no colour conversion.

/** A VideoFrame is the one way out of a bitmap that keeps the colour of what is transparent in every browser. A 2D
 * canvas loses it, and in Firefox so does a WebGPU texture. @param {ImageBitmap} bitmap */
async function pixelsOf(bitmap) {
    const frame = new VideoFrame(bitmap, { timestamp: 0 });
    try {
        const rgba = new Uint8Array(4 * bitmap.width * bitmap.height);
        const known = /^(RGB|BGR)[AX]$/.test(frame.format ?? "");
        await frame.copyTo(rgba, known ? {} : { format: "RGBA" });
        const words = new Uint32Array(rgba.buffer);
        const swapped = frame.format?.startsWith("BGR");
        const opaque = frame.format?.endsWith("X") ? 0xff000000 : 0;
        for (let i = 0; i < words.length; i++) {
            const word = words[i] | opaque;
            words[i] = swapped ? (word & 0xff00ff00) | ((word & 0xff) << 16) | ((word >> 16) & 0xff) : word;
        }
        return rgba;
    } finally {
        frame.close();
    }
}

/** Four bytes a pixel with straight alpha, rows from the top. @param {Blob} file @param {number} mostSide */
export async function decodeImage(file, mostSide) {
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
    try {
        const { width, height } = bitmap;
        if (Math.max(width, height) > mostSide)
            throw new Error(`${width}x${height} pixels are past ${mostSide} a side`);
        return { width, height, rgba: await pixelsOf(bitmap) };
    } finally {
        bitmap.close();
    }
}
