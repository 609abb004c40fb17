// An image file's own numbers, with no colour conversion.

const ROW_ALIGNMENT = 256;

/** They are read back through the GPU, since a 2D canvas would lose the colour of what is transparent.
 * @param {GPUDevice} device @param {ImageBitmap} source */
async function pixelsOf(device, source) {
    const { width, height } = source;
    const bytesPerRow = Math.ceil((4 * width) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const texture = device.createTexture({
        size: { width, height },
        format: "rgba8unorm",
        usage: GPUTextureUsage.COPY_DST | GPUTextureUsage.COPY_SRC | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    const buffer = device.createBuffer({
        size: bytesPerRow * height,
        usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    try {
        device.queue.copyExternalImageToTexture({ source }, { texture }, { width, height });
        const encoder = device.createCommandEncoder();
        encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, { width, height });
        device.queue.submit([encoder.finish()]);
        await buffer.mapAsync(GPUMapMode.READ);
        const rows = new Uint8Array(buffer.getMappedRange());
        const rgba = new Uint8Array(4 * width * height);
        for (let y = 0; y < height; y++)
            rgba.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width), 4 * width * y);
        return { width, height, rgba };
    } finally {
        texture.destroy();
        buffer.destroy();
    }
}

/** Four bytes a pixel with straight alpha, rows from the top.
 * @param {GPUDevice} device @param {Blob} file @param {number} mostSide */
export async function decodeImage(device, file, mostSide) {
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
    try {
        const { width, height } = bitmap;
        const { maxTextureDimension2D, maxBufferSize } = device.limits;
        if (
            Math.max(width, height) > Math.min(mostSide, maxTextureDimension2D) ||
            (4 * width + ROW_ALIGNMENT) * height > maxBufferSize
        )
            throw new Error(`${width}x${height} pixels are more than this GPU allows`);
        return await pixelsOf(device, bitmap);
    } finally {
        bitmap.close();
    }
}
