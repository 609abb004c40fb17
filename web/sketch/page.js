// An exported sketch: unpacks what src/host/export/page put in the page, and runs it. The address keeps what is tuned.
import { Form } from "./controls.js";
import { byId } from "./dom.js";
import { Host } from "./host.js";
import { decodeImage } from "./images.js";
import { decodeSound } from "./sound.js";

/**
 * @typedef {object} Contents
 * @property {string} seed
 * @property {number} renderScale
 * @property {string} module
 * @property {string} type
 * @property {{ name: string, kind: string, data: string }[]} files
 * @property {{ name: string, given: string | null, keys: (number | string)[][] }[]} params
 */

const MOST_IMAGE_SIDE = 16384;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;
/** No parameter can have this name in the address, since its own have a dot before them. */
const SEED = "seed";

/** @type {Contents} */
const contents = JSON.parse(byId("contents").textContent ?? "");
const tuned = new URLSearchParams(location.hash.slice(1));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const form = new Form(byId("params"));
let addressTimer = 0;

/** @param {Error} error */
function explain(error) {
    Object.assign(byId("problem"), { textContent: error.message, hidden: false });
}

const host = new Host(canvas, { onFailure: explain, onFrame: () => canvas.removeAttribute("aria-busy") });

/** @param {string} digits */
async function unpack(digits) {
    const letters = atob(digits);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** A file that cannot be decoded is left out, and the sketch says so if it asks for it. @param {Contents["files"][0]} file */
async function addFile({ name, kind, data }) {
    const bytes = await unpack(data);
    if (kind === "text") host.assets.set(name, { bytes: new Uint8Array(bytes), sizes: [bytes.byteLength] });
    else if (kind === "model")
        host.files.set(name, new File([bytes], name)).set(name.replace(/\.gltf$/i, ".bin"), new File([bytes], name));
    else
        await (kind === "image" ? decodeImage(new Blob([bytes]), MOST_IMAGE_SIDE) : decodeSound(bytes)).then(
            (decoded) =>
                host.assets.set(
                    name,
                    "rgba" in decoded ? { bytes: decoded.rgba, sizes: [decoded.width, decoded.height] } : decoded,
                ),
            console.warn,
        );
}

/** One that the set-up reads takes effect when the page starts again. @param {string} name @param {boolean} inSetup */
const tuner = (name, inSetup) => (/** @type {string} */ value) => {
    host.call("give", name, value, true);
    tuned.set(`.${name}`, value);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
        history.replaceState(null, "", `#${tuned}`);
        if (inSetup) location.reload();
    }, ADDRESS_DELAY_MS);
};

/** @type {import("./module.js").Functions} */
const imports = {
    give_params() {
        for (const { name, given, keys } of contents.params) {
            if (given !== null) host.call("give", name, given, false);
            for (const key of keys) host.call("keyframe", name, ...key);
        }
        for (const [name, value] of tuned) if (name.startsWith(".")) host.call("give", name.slice(1), value, true);
    },
    show_param(...values) {
        const { module } = host;
        const [name, kind, parts, value, choices, icon] = values.slice(0, 6).map((address) => module.text(address));
        const [low, high] = values
            .slice(6, 8)
            .map((at) =>
                [0, 8, 16, 24].map((i) =>
                    Number(module.view.getFloat64(at + i, true).toPrecision(kind === "int" ? 10 : 7)),
                ),
            );
        form.show(
            { name, kind, parts, value, choices: choices.split("|"), icon, low, high, step: values[8] },
            tuner(name, values[9]),
        );
    },
    show_size(width, height, resizable) {
        if (!resizable) canvas.style.setProperty("--shape", String(width / height));
        canvas.classList.toggle("fitted", !resizable);
    },
};

try {
    const [module, type] = await Promise.all([
        unpack(contents.module),
        unpack(contents.type),
        ...contents.files.map(addFile),
    ]);
    host.assets.set("", { bytes: new Uint8Array(type), sizes: [] });
    await host.start(module, imports, tuned.get(SEED) ?? contents.seed, contents.renderScale);
    addEventListener("hashchange", () => location.reload());
} catch (error) {
    explain(/** @type {Error} */ (error));
}
