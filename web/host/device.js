// Opens the browser's GPU, or says in plain words why there is none.

export class NoWebGpu extends Error {}

export async function openDevice() {
    if (!isSecureContext)
        throw new NoWebGpu(
            "Browsers allow WebGPU only on pages that come by https or from localhost, and this one did not. Open it by such an address.",
        );
    if (!navigator.gpu)
        throw new NoWebGpu(
            "This browser does not have WebGPU, which the page draws with. Use a current Chrome, Edge, Firefox or Safari, or turn WebGPU on in its settings.",
        );
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter)
        throw new NoWebGpu(
            "This browser has WebGPU, which the page draws with, but offers no graphics card for it. Turn on its hardware acceleration, update the graphics driver, or try another browser.",
        );
    // A device has only the standard's least limits unless it asks.
    /** @type {Record<string, number>} */
    const requiredLimits = {};
    for (const name in adapter.limits) requiredLimits[name] = Reflect.get(adapter.limits, name);
    return { device: await adapter.requestDevice({ requiredLimits }), software: adapter.info.isFallbackAdapter };
}
