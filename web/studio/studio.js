// The Studio's page: the address, files and the clipboard. Everything else is decided in src/studio.
import { NoWebGpu } from "./device.js";
import { byId, element } from "./dom.js";
import { Host } from "./host.js";
import { Panel } from "./panel.js";
import { showFavicon, themeImports } from "./theme.js";
import { followTips } from "./tips.js";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 200;
const TOAST_MS = 5000;
const MOST_BUDGET_BYTES = 2 ** 31;

const cover = byId("cover");
const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const host = new Host(canvas, { onFailure: explain, onFrame: afterFrame });
const { module } = host;
let addressTimer = 0;
let toastTimer = 0;

/** @param {Error} error */
function explain(error) {
    const unable = error instanceof NoWebGpu;
    cover.replaceChildren(
        element("h1", "", new Text(unable ? "The Studio needs WebGPU" : "The Studio has stopped")),
        element("p", "", new Text(error.message)),
        element(
            "p",
            "",
            new Text(unable ? "Without a browser, burin view shows the same model." : "Reload the page to go on."),
        ),
    );
    cover.className = "";
    cover.hidden = false;
    for (const other of document.body.children) if (other !== cover) other.toggleAttribute("inert", true);
}

/** @param {string} message */
function toast(message) {
    const box = byId("toast");
    box.textContent = message;
    box.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => box.toggleAttribute("hidden", true), TOAST_MS);
}

/** A link cannot name a file of the user's, so that has no view in the address. */
function writeAddress() {
    addressTimer = 0;
    const state = host.files.size ? "" : module.text(module.exports.state());
    if (state && state !== location.hash.slice(1)) history.replaceState(null, "", `#${state}`);
}

function afterFrame() {
    cover.hidden = true;
    canvas.ariaBusy = String(!host.atRest);
    if (!addressTimer) addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

/** @param {string} state */
function share(state) {
    const link = new URL(`#${state}`, location.href).href;
    if (host.files.size) toast("A link cannot open a file on this computer, so this copied an option for burin view.");
    navigator.clipboard
        .writeText(host.files.size ? `--state=${state}` : link)
        .catch(() => toast("The browser keeps the clipboard closed. The address bar has the same link."));
}

/** @param {string} name */
function showName(name) {
    document.title = name ? `${name} – Burin Studio` : "Burin Studio";
}

/** @param {string} where @param {string} name */
function openModel(where, name) {
    showName(name);
    host.call("open_model", where, name);
}

/** @param {FileList | null | undefined} list */
function openFiles(list) {
    const files = [...(list ?? [])];
    const main = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0];
    if (!main) return;
    host.files = new Map(files.map((file) => [file.name, file]));
    history.replaceState(null, "", "?model=");
    openModel(main.name, main.name);
}

/** @param {string} url */
function openLink(url) {
    if (!/^https?:/i.test(url)) return;
    host.files = new Map();
    history.replaceState(null, "", `?${new URLSearchParams({ model: url })}`);
    openModel(url, nameOf(url));
}

function followFiles() {
    chooser.addEventListener("change", () => {
        openFiles(chooser.files);
        chooser.value = "";
    });
    /** @param {DragEvent} event */
    const drag = (event) => {
        const data = event.dataTransfer;
        if (!data?.types.some((type) => type === "Files" || type === "text/uri-list")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", event.type === "dragover");
        if (event.type !== "drop") return;
        if (data.files.length) openFiles(data.files);
        else openLink(data.getData("URL"));
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, drag);
}

/** @param {string} name */
const setting = (name) => document.querySelector(`meta[name=burin-${name}]`)?.getAttribute("content") ?? "";

/** @param {string} url */
function nameOf(url) {
    const name = url.replace(/[?#].*/, "").replace(/.*\//, "");
    return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? ""; // Never throws.
}

const model = new URLSearchParams(location.search).get("model") ?? setting("model");
const budget = Math.min(Number(setting("budget")), MOST_BUDGET_BYTES);
const imports = {
    ...themeImports(module),
    ...new Panel(host).imports,
    browse: () => chooser.click(),
    share: (/** @type {number} */ state) => share(module.text(state)),
};
showName(nameOf(model));
if (await host.start("studio.wasm", imports, model, nameOf(model), location.hash.slice(1), budget)) {
    showFavicon();
    followTips();
    followFiles();
    addEventListener("hashchange", () => host.call("set_state", location.hash.slice(1)));
}
