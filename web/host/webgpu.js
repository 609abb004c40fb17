// webgpu.h over the browser's WebGPU. The header mirrors the standard: wgpuTypeMethod(object, ...) is object.method(...),
// and a struct is a dictionary with the same names. So calls are translated by their types, which
// tools/describe_webgpu.mjs reads from the header, and only what departs from that rule is written out here.

/** @import { Module, Functions } from "./module.js" */
/** @typedef {{ name: string, type: string, offset: number }} Field */
/**
 * @typedef {object} Header
 * @property {Record<string, Record<number, string | boolean | null>>} enums null: the struct around it is not used.
 * @property {Record<string, { size: number, fields: Field[] }>} structs
 * @property {Record<string, { result: string, parameters: string[] }>} functions
 */
/** @typedef {{ object: any, count: number, holds: number[], lent?: boolean }} Handle */

const ALL_32 = 0xffffffff;
const ALL_64 = 0xffffffffffffffffn;

/** The dictionaries that differ from their structs. @type {Record<string, (fields: any) => object>} */
const RESHAPE = {
    WGPUBindGroupEntry: ({ binding, buffer, offset, size, sampler, textureView }) => ({
        binding,
        resource: buffer ? { buffer, offset, size } : (sampler ?? textureView),
    }),
    WGPUTexelCopyBufferInfo: ({ layout, buffer }) => ({ ...layout, buffer }),
    WGPUProgrammableStageDescriptor: withConstants,
    WGPUVertexState: withConstants,
    WGPUFragmentState: withConstants,
    WGPURenderPipelineDescriptor: withLayout,
    WGPUComputePipelineDescriptor: withLayout,
};

/** @param {{ constants: { key: string, value: number }[] }} stage */
function withConstants(stage) {
    return { ...stage, constants: Object.fromEntries(stage.constants.map(({ key, value }) => [key, value])) };
}

/** @param {{ layout?: GPUPipelineLayout }} pipeline */
function withLayout(pipeline) {
    return { ...pipeline, layout: pipeline.layout ?? "auto" };
}

export class WebGpu {
    #module;
    /** @type {Header} */
    #header = { enums: {}, structs: {}, functions: {} };
    /** @type {Map<number, Handle>} */
    #handles = new Map();
    #lastHandle = 0;
    /** The handles that the current call has named. @type {number[]} */
    #named = [];
    /** C cannot reach a mapped range, so it has a copy. @type {Map<GPUBuffer, { range: ArrayBuffer, address: number, writes: boolean }[]>} */
    #mapped = new Map();

    /** @param {Module} module */
    constructor(module) {
        this.#module = module;
    }

    /** To be called once the module has started. */
    readHeader() {
        const module = this.#module;
        const numbers = module.exports.webgpu_numbers();
        this.#header = JSON.parse(module.text(module.exports.webgpu_names()), (key, value) =>
            key === "size" || key === "offset" ? module.word(numbers + 4 * value) : value,
        );
    }

    /** The module's imports from webgpu.h. @param {WebAssembly.Module} compiled */
    imports(compiled) {
        const special = this.#specialCalls();
        /** @type {Functions} */
        const calls = {};
        for (const { module, name } of WebAssembly.Module.imports(compiled)) {
            if (module !== "webgpu") continue;
            if (name in special) calls[name] = special[name];
            else if (name.endsWith("AddRef")) calls[name] = (handle) => this.#entry(handle).count++;
            else if (name.endsWith("Release")) calls[name] = (handle) => this.#release(handle);
            else calls[name] = this.#ordinaryCall(name);
        }
        return calls;
    }

    /** A new handle, for C to release. @param {object} object @param {number[]} holds What it keeps alive. */
    handleOf(object, holds = []) {
        for (const held of holds) this.#entry(held).count++;
        do this.#lastHandle = (this.#lastHandle % 0x7fffffff) + 1;
        while (this.#handles.has(this.#lastHandle));
        this.#handles.set(this.#lastHandle, { object, count: 1, holds: [...holds] });
        return this.#lastHandle;
    }

    /** A handle that is never destroyed here, for what the browser owns. @param {object} object */
    lend(object) {
        const handle = this.handleOf(object);
        this.#entry(handle).lent = true;
        return handle;
    }

    /** The number that an enum has for one of the standard's names. @param {string} type @param {string} name */
    numberOf(type, name) {
        return Number(Object.entries(this.#header.enums[type]).find(([, each]) => each === name)?.[0]);
    }

    /** @param {number} handle */
    #entry(handle) {
        const entry = this.#handles.get(handle);
        if (!entry) throw new Error(`WebGPU object ${handle} was used after its release.`);
        return entry;
    }

    /** @param {number} handle */
    #release(handle) {
        const entry = this.#entry(handle);
        if (--entry.count) return;
        this.#handles.delete(handle);
        for (const held of entry.holds) this.#release(held);
        // The collector does not feel the GPU's memory. By the next task, the work that names this has been submitted.
        if (!entry.lent && (entry.object instanceof GPUBuffer || entry.object instanceof GPUTexture)) {
            this.#forgetMapping(entry.object);
            setTimeout(() => entry.object.destroy());
        }
    }

    /** @param {string} type */
    #sizeOf(type) {
        return this.#header.structs[type]?.size ?? (type === "uint64_t" ? 8 : 4);
    }

    /** An argument, or a field that is not a struct. @param {string} type @param {any} value @param {number} count @returns {any} */
    #translate(type, value, count) {
        if (type === "float" || type === "double" || type === "int32_t" || type === "uint16_t") return value;
        if (type === "uint64_t") return BigInt.asUintN(64, value) === ALL_64 ? undefined : Number(value);
        const word = value >>> 0;
        if (type === "uint32_t" || type === "size_t") return word === ALL_32 ? undefined : word;
        if (type === "WGPUBool") return word !== 0;
        if (type in this.#header.enums) return this.#header.enums[type][word];
        if (type.endsWith("[]")) {
            const item = type.slice(0, -2);
            return Array.from({ length: count }, (_, i) => this.#read(item, word + i * this.#sizeOf(item)));
        }
        if (!word) return undefined;
        // A struct that is passed by value also comes as its address.
        if (type.endsWith("*") || type in this.#header.structs) return this.#read(type.replace("*", ""), word);
        this.#named.push(word);
        return this.#entry(word).object;
    }

    /** @param {string} type @param {number} address @param {number} count Of an array. @returns {any} */
    #read(type, address, count = 0) {
        if (type in this.#header.structs) return this.#readStruct(type, address);
        const view = this.#module.view;
        if (type === "float") return view.getFloat32(address, true) || 0; // NaN stands for none.
        if (type === "double") return view.getFloat64(address, true);
        if (type === "uint16_t") return view.getUint16(address, true);
        const value = type === "uint64_t" ? view.getBigUint64(address, true) : view.getInt32(address, true);
        return this.#translate(type, value, count);
    }

    /** @param {string} type @param {number} address @returns {any} */
    #readStruct(type, address) {
        if (type === "WGPUStringView") {
            const { data, length } = this.#words(type, address);
            return data ? this.#module.text(data, length === ALL_32 ? undefined : length) : undefined;
        }
        if (type === "WGPUChainedStruct") {
            const { sType } = this.#words(type, address);
            return this.#readStruct(String(this.#header.enums.WGPUSType[sType]), address);
        }
        /** @type {Record<string, any>} */
        const fields = {};
        let previous = 0;
        for (const field of this.#header.structs[type].fields) {
            if (field.name === "chain") continue;
            previous = fields[field.name] = this.#read(field.type, address + field.offset, previous);
            if (previous === null) return undefined;
        }
        Object.assign(fields, fields.nextInChain);
        return RESHAPE[type]?.(fields) ?? fields;
    }

    /** The fields as they are, of a struct in which each is a word. @param {string} type @param {number} address */
    #words(type, address) {
        const { fields } = this.#header.structs[type];
        return Object.fromEntries(fields.map(({ name, offset }) => [name, this.#module.word(address + offset)]));
    }

    /** @param {string} name */
    #ordinaryCall(name) {
        let method = "";
        return (/** @type {any[]} */ ...values) => {
            const { result, parameters } = this.#header.functions[name];
            method ||= name.slice(parameters[0].length).replace(/./, (first) => first.toLowerCase());
            this.#named = [];
            const given = [];
            for (let i = 0; i < values.length; i++)
                if (!parameters[i + 1]?.endsWith("[]"))
                    given.push(this.#translate(parameters[i], values[i], values[i - 1]));
            const made = given.shift()[method](...given);
            return result === "void" ? undefined : this.handleOf(made, this.#named);
        };
    }

    /** @param {number} handle @param {number} offset @param {number} size @param {boolean} writes */
    #map(handle, offset, size, writes) {
        const buffer = this.#entry(handle).object;
        const range = buffer.getMappedRange(offset >>> 0, this.#translate("size_t", size, 0));
        const address = this.#module.allocate(range.byteLength);
        if (!writes) this.#module.bytes(address, range.byteLength).set(new Uint8Array(range));
        this.#mapped.set(buffer, [...(this.#mapped.get(buffer) ?? []), { range, address, writes }]);
        return address;
    }

    /** @param {any} buffer */
    #forgetMapping(buffer) {
        for (const { address } of this.#mapped.get(buffer) ?? []) this.#module.exports.free(address);
        this.#mapped.delete(buffer);
    }

    /** @returns {Functions} */
    #specialCalls() {
        const module = this.#module;
        const object = (/** @type {number} */ handle) => this.#entry(handle).object;
        return {
            wgpuDeviceGetQueue: (device) => this.handleOf(object(device).queue),
            wgpuDeviceGetLimits: (device, out) => {
                for (const { name, type, offset } of this.#header.structs.WGPULimits.fields) {
                    const limit = object(device).limits[name] ?? 0;
                    if (type === "uint64_t") module.view.setBigUint64(out + offset, BigInt(limit), true);
                    if (type === "uint32_t") module.view.setUint32(out + offset, limit, true);
                }
                return this.numberOf("WGPUStatus", "success");
            },
            wgpuQueueWriteBuffer: (queue, buffer, offset, data, size) =>
                object(queue).writeBuffer(object(buffer), Number(offset), module.bytes(data, size)),
            wgpuQueueWriteTexture: (queue, to, data, size, layout, extent) =>
                object(queue).writeTexture(
                    this.#read("WGPUTexelCopyTextureInfo", to),
                    module.bytes(data, size),
                    this.#read("WGPUTexelCopyBufferLayout", layout),
                    this.#read("WGPUExtent3D", extent),
                ),
            // What is mapped for writing starts as garbage, not as what the buffer held.
            wgpuBufferGetMappedRange: (buffer, offset, size) => this.#map(buffer, offset, size, true),
            wgpuBufferGetConstMappedRange: (buffer, offset, size) => this.#map(buffer, offset, size, false),
            wgpuBufferUnmap: (buffer) => {
                for (const { range, address, writes } of this.#mapped.get(object(buffer)) ?? [])
                    if (writes) new Uint8Array(range).set(module.bytes(address, range.byteLength));
                this.#forgetMapping(object(buffer));
                object(buffer).unmap();
            },
            wgpuBufferMapAsync: (buffer, mode, offset, size, info) => {
                const { callback, userdata1, userdata2 } = this.#words("WGPUBufferMapCallbackInfo", info);
                const answer = (/** @type {string} */ status) => () =>
                    module.exports.mapped(callback, this.numberOf("WGPUMapAsyncStatus", status), userdata1, userdata2);
                object(buffer)
                    .mapAsync(Number(mode), offset >>> 0, this.#translate("size_t", size, 0))
                    .then(answer("success"), answer("aborted"));
                return 0n;
            },
        };
    }
}
