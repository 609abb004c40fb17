// Runs a sketch's module on a canvas. This is the other half of src/host/web.
import { openDevice } from "./device.js";
import { decodeImage } from "./images.js";
import { followInput } from "./input.js";
import { Module } from "./module.js";
import { LastingError, openOrigin } from "./origins.js";
import { Speaker } from "./sound.js";
import { WebGpu } from "./webgpu.js";

/** @import { Functions } from "./module.js" */
/** @import { Origin } from "./origins.js" */

/** Decoding stops for a refresh once it has taken this long since the last. */
const WORK_MS_PER_REFRESH = 6;

/**
 * @typedef {object} Listener
 * @property {(error: Error) => void} onFailure The sketch has stopped for good. The message is for the user.
 * @property {(message: string) => void} [onNote] Something was left out. Without it, notes go to the console.
 * @property {() => void} [onFrame]
 */

/** @param {unknown} thrown */
const asError = (thrown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** @param {string | ArrayBuffer} url Or the module itself. */
async function compile(url) {
    if (url instanceof ArrayBuffer) return WebAssembly.compile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} cannot be fetched: HTTP status ${response.status}.`);
    return WebAssembly.compile(await response.arrayBuffer()); // Streaming would need the server to know its type.
}

export class Host {
    module = new Module();
    /** Files that the user has handed over. A stream whose location is one of these names reads that. @type {Map<string, File>} */
    files = new Map();
    /** Decoded images and sounds by name, and the type case as "". @type {Map<string, { bytes: Uint8Array, sizes: number[] }>} */
    assets = new Map();
    /** @type {Speaker | undefined} */
    #speaker;
    #webgpu = new WebGpu(this.module);
    #listener;
    #stopped = false;
    #frameWanted = false;
    #size = { width: 0, height: 0, density: 1 };
    /** What is being done for C, by the address that C knows it by. @type {Map<number, AbortController>} */
    #tasks = new Map();
    /** @type {Map<number, Origin>} */
    #origins = new Map();
    #workMs = 0;

    /** The canvas must have a size from its style. @param {HTMLCanvasElement} canvas @param {Listener} listener */
    constructor(canvas, listener) {
        this.canvas = canvas;
        this.#listener = listener;
    }

    /** False if it failed, of which the listener is told.
     * @param {string | ArrayBuffer} url @param {Functions} imports The module's own, beside the host's.
     * @param {...(number | string)} values For its `start`. */
    async start(url, imports = {}, ...values) {
        try {
            const [compiled, { device, software }] = await Promise.all([compile(url), openDevice()]);
            device.lost.then(({ message }) => this.#fail(new Error(`The graphics card stopped working. ${message}`)));
            device.addEventListener("uncapturederror", ({ error }) =>
                this.#fail(new Error(`The graphics card refused the frame. ${error.message}`)),
            );
            const page = { ...this.#drawing(device, software), ...this.#loading(), ...imports };
            await this.module.start(compiled, { page, webgpu: this.#webgpu.imports(compiled) });
            this.#webgpu.readHeader();
        } catch (error) {
            this.#fail(asError(error));
        }
        this.call("start", ...values);
        if (this.#stopped) return false;
        this.#followSize();
        followInput(this);
        return true;
    }

    /** Calls one of the module's exports, and has a frame drawn. A string is lent to it as a C string.
     * @param {string} name @param {...(number | boolean | string)} values */
    call(name, ...values) {
        this.#run(name, values);
        this.wake();
    }

    wake() {
        if (this.#frameWanted || this.#stopped) return;
        this.#frameWanted = true;
        requestAnimationFrame((milliseconds) => this.#frame(milliseconds));
    }

    /** @param {string} name @param {(number | boolean | string)[]} values @returns {unknown} */
    #run(name, values) {
        if (this.#stopped) return;
        try {
            const at = values.findIndex((value) => typeof value === "string");
            if (at < 0) return this.module.exports[name](...values);
            return this.module.withText(String(values[at]), (address) => this.#run(name, values.with(at, address)));
        } catch (error) {
            this.#fail(asError(error));
        }
    }

    /** @param {Error} error */
    #fail(error) {
        if (this.#stopped) return;
        this.#stopped = true;
        for (const task of this.#tasks.values()) task.abort();
        console.warn(error); // For its stack.
        this.#listener.onFailure(error);
    }

    /** Whether no frame is coming until something happens. */
    get atRest() {
        return !this.#frameWanted;
    }

    /** @param {number} milliseconds */
    #frame(milliseconds) {
        const { width, height, density } = this.#size;
        this.#workMs = 0;
        this.#frameWanted = false;
        if (!width || !height) return;
        if (this.#run("frame", [milliseconds / 1000, width, height, density])) this.wake();
        if (!this.#stopped) this.#listener.onFrame?.();
    }

    #followSize() {
        const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
            const density = devicePixelRatio;
            // Emulated densities are missing from the exact size.
            const exact = (/** @type {number} */ css, pixels = 0) =>
                Math.abs(pixels - css * density) <= 1 ? pixels : Math.round(css * density);
            this.#size = {
                width: exact(contentRect.width, devicePixelContentBoxSize?.[0].inlineSize),
                height: exact(contentRect.height, devicePixelContentBoxSize?.[0].blockSize),
                density,
            };
            this.wake();
        });
        const observe = () => {
            observer.disconnect();
            observer.observe(this.canvas);
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, { once: true });
        };
        observe();
    }

    /** @param {GPUDevice} device @param {boolean} software @returns {Functions} */
    #drawing(device, software) {
        const { canvas, module } = this;
        const context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu"));
        const format = navigator.gpu.getPreferredCanvasFormat();
        context.configure({ device, format });
        return {
            fail: (message) => this.#fail(new Error(module.text(message))),
            note: (message) => (this.#listener.onNote ?? console.warn)(module.text(message)),
            device: () => this.#webgpu.handleOf(device),
            device_is_software: () => software,
            picture_format: () => this.#webgpu.numberOf("WGPUTextureFormat", format),
            picture: (width, height) => {
                if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
                return this.#webgpu.lend(context.getCurrentTexture());
            },
        };
    }

    /** Does work that would make a frame late if much of it came at once. @param {AbortSignal} signal @param {() => void} work */
    async #betweenFrames(signal, work) {
        while (this.#workMs > WORK_MS_PER_REFRESH && !signal.aborted) await new Promise(requestAnimationFrame);
        if (signal.aborted) return;
        const start = performance.now();
        work();
        this.#workMs += performance.now() - start;
    }

    /** @param {number} address */
    #beginTask(address) {
        const task = this.#tasks.get(address) ?? new AbortController();
        this.#tasks.set(address, task);
        return task.signal;
    }

    /** @returns {Functions} */
    #loading() {
        const { module } = this;
        return {
            asset: (name, sizes, count) => {
                const asset = this.assets.get(module.text(name));
                if (asset?.sizes.length !== count || !asset) return 0;
                const address = module.allocate(asset.bytes.length);
                module.bytes(address, asset.bytes.length).set(asset.bytes);
                for (const [i, size] of asset.sizes.entries()) module.view.setUint32(sizes + 4 * i, size, true);
                return address;
            },
            sound: (samples, count) => {
                this.#speaker ??= new Speaker();
                this.#speaker.play(new Float32Array(module.view.buffer, samples >>> 0, 2 * count));
            },
            cancel: (address) => {
                this.#tasks.get(address)?.abort();
                this.#tasks.delete(address);
                this.#origins.delete(address);
            },
            open_origin: (driver, location, timeoutSeconds) =>
                this.#origins.set(driver, openOrigin(module.text(location), this.files, timeoutSeconds)),
            fetch: async (driver, fetch, pauseSeconds, offset, size, out) => {
                const signal = this.#beginTask(driver);
                const origin = /** @type {Origin} */ (this.#origins.get(driver));
                await (pauseSeconds && new Promise((resolve) => setTimeout(resolve, 1000 * pauseSeconds)));
                const result = size ? await origin.read(offset, size, signal).catch(asError) : new Uint8Array();
                await this.#betweenFrames(signal, () => {
                    const failed = result instanceof Error;
                    if (!failed) module.bytes(out, size).set(result);
                    this.call("fetched", driver, fetch, failed ? result.message : "", result instanceof LastingError);
                });
            },
            decode: async (decoding, bytes, size, mostSide) => {
                const signal = this.#beginTask(decoding);
                const file = new Blob([module.bytes(bytes, size)]);
                const image = await decodeImage(file, mostSide).catch(asError);
                await this.#betweenFrames(signal, () => {
                    if (image instanceof Error) return this.call("decoded", decoding, 0, 0, 0, image.message);
                    const rgba = module.exports.malloc(image.rgba.length);
                    if (rgba) module.bytes(rgba, image.rgba.length).set(image.rgba);
                    this.call("decoded", decoding, image.width, image.height, rgba, "not enough memory");
                });
            },
        };
    }
}
