// A WebAssembly module made from C: its memory, and the little of WASI that its C library asks for.

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** @typedef {Record<string, (...parameters: any[]) => any>} Functions */

export class Module {
    /** What the C code offers. It is empty until `start` ends. @type {Functions} */
    exports = {};
    #memory = new WebAssembly.Memory({ initial: 0 });
    #view = new DataView(this.#memory.buffer);

    /** @param {WebAssembly.Module} compiled @param {Record<string, Functions>} imports */
    async start(compiled, imports) {
        const instance = await WebAssembly.instantiate(compiled, {
            ...imports,
            wasi_snapshot_preview1: this.#system(),
        });
        this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        this.exports = /** @type {Functions} */ (instance.exports);
        this.exports._initialize();
    }

    /** Valid until the next call into C, which may grow the memory. */
    get view() {
        if (!this.#view.buffer.byteLength) this.#view = new DataView(this.#memory.buffer);
        return this.#view;
    }

    /** Valid as long as `view`. @param {number} address @param {number} size */
    bytes(address, size) {
        return new Uint8Array(this.#memory.buffer, address >>> 0, size >>> 0);
    }

    /** @param {number} address */
    word(address) {
        return this.view.getUint32(address >>> 0, true);
    }

    /** NULL gives "". @param {number} address @param {number} [size] Without it, up to the first zero. */
    text(address, size) {
        if (!address) return "";
        const rest = new Uint8Array(this.#memory.buffer, address >>> 0);
        return decoder.decode(rest.subarray(0, size ?? rest.indexOf(0)));
    }

    /** @param {number} size */
    allocate(size) {
        const address = this.exports.malloc(size || 1) >>> 0;
        if (!address) throw new Error("The page ran out of memory.");
        return address;
    }

    /** Lends the text to C for one call. @template T @param {string} text @param {(address: number) => T} call */
    withText(text, call) {
        const encoded = encoder.encode(`${text}\0`);
        const address = this.allocate(encoded.length);
        this.bytes(address, encoded.length).set(encoded);
        const result = call(address);
        this.exports.free(address);
        return result;
    }

    /** There is a clock, and output goes to the console. Every other call fails. @returns {Functions} */
    #system() {
        const NOT_SUPPORTED = 52;
        /** @type {Functions} */
        const calls = {
            clock_time_get: (_clock, _precision, out) => {
                this.view.setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
                return 0;
            },
            fd_write: (_file, pieces, count, written) => {
                let text = "";
                let total = 0;
                for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
                    text += this.text(this.word(piece), this.word(piece + 4));
                    total += this.word(piece + 4);
                }
                console.log(text);
                this.view.setUint32(written, total, true);
                return 0;
            },
            environ_sizes_get: (count, size) => {
                for (const out of [count, size]) this.view.setUint32(out, 0, true);
                return 0;
            },
        };
        return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => NOT_SUPPORTED) });
    }
}
