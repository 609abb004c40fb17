// Keeps the page's elements the same as the Studio's widgets, and sends their events back.
import { byId, element, setAttributes, setChildren } from "./dom.js";
import { MAKERS } from "./widgets.js";

/** @import { Host } from "./host.js" */
/** @import { Functions } from "./module.js" */
/** @import { Send, View, Widget } from "./widgets.js" */

const REGIONS = ["top", "bottom", "left", "right", "tool", "legend", "notice", "tags"];

/** Leaves out what is optional, from the end, until the rest fits. @param {HTMLElement} row */
function fitRow(row) {
    const optional = [...row.querySelectorAll(/** @type {"div"} */ (".optional"))];
    for (const each of optional) each.hidden = false;
    const whole = [row, ...row.querySelectorAll(".label:not(.optional) .text")];
    const overflows = () => whole.some((each) => each.scrollWidth > each.clientWidth);
    while (optional.length && overflows()) /** @type {HTMLElement} */ (optional.pop()).hidden = true;
}

export class Panel {
    #host;
    /** @type {Widget[]} */
    #coming = [];
    /** By kind, and by id or else by place. @type {Map<string, View>} */
    #views = new Map();
    #freeArea = "";

    /** @param {Host} host */
    constructor(host) {
        this.#host = host;
        addEventListener("resize", () => this.#views.size && this.#fit());
    }

    /** What src/studio/web/mirror.c calls. @returns {Functions} */
    get imports() {
        const { module } = this.#host;
        const last = () => this.#coming[this.#coming.length - 1];
        return {
            widget: (id, region, kind) => {
                const widget = { id, region: module.text(region), kind: module.text(kind), flags: new Set() };
                this.#coming.push(/** @type {Widget} */ (widget));
            },
            widget_flag: (name) => last().flags.add(module.text(name)),
            widget_text: (field, text) => Reflect.set(last(), module.text(field), module.text(text)),
            widget_number: (field, number) => Reflect.set(last(), module.text(field), number),
            show_widgets: () => this.#show(this.#coming.splice(0)),
        };
    }

    /** @param {Widget[]} widgets */
    #show(widgets) {
        const old = this.#views;
        this.#views = new Map();
        /** @param {string} key @param {() => View} make */
        const viewOf = (key, make) => {
            const view = old.get(key) ?? make();
            old.delete(key);
            this.#views.set(key, view);
            return view;
        };
        for (const name of REGIONS) {
            const own = widgets.filter(({ region }) => region === name);
            this.#showRegion(byId(name), own, viewOf);
        }
        for (const view of old.values()) view.close?.();
        this.#fit();
    }

    /** @param {HTMLElement} region @param {Widget[]} widgets @param {(key: string, make: () => View) => View} viewOf */
    #showRegion(region, widgets, viewOf) {
        /** @type {Map<HTMLElement, HTMLElement[]>} */
        const children = new Map([[region, []]]);
        /** The list or the choice that is being filled. */
        let inner = region;
        widgets.forEach((widget, i) => {
            const { id, kind, flags } = widget;
            const view = viewOf(`${kind} ${id || `${region.id} ${i}`}`, () => MAKERS[kind](this.#sender(id)));
            view.update(widget);
            setAttributes(view.element, {
                class: [kind, ...flags].join(" "),
                "data-tip": widget.tip,
                "data-key": widget.key,
            });
            if (flags.has("joined") && !widgets[i - 1]?.flags.has("joined")) {
                inner = viewOf(`choice ${id}`, () => ({ element: element("fieldset", "choice"), update() {} })).element;
                children.get(region)?.push(inner);
                children.set(inner, []);
            }
            children.get(flags.has("joined") || flags.has("in-list") ? inner : region)?.push(view.element);
            if (view.rows) {
                inner = view.rows;
                children.set(inner, []);
            }
        });
        for (const [parent, own] of children) setChildren(parent, own);
        region.hidden = !widgets.length;
    }

    /** @param {number} id @returns {Send} */
    #sender(id) {
        return (kind, { value = 0, count = 0, text = "" } = {}) =>
            this.#host.call("send", id, kind, value, count, text);
    }

    /** The canvas lies under the whole page, and the Studio keeps to the part that the panels leave. */
    #fit() {
        for (const row of document.querySelectorAll(/** @type {"div"} */ (".across"))) fitRow(row);
        const { x, y, width, height } = byId("free").getBoundingClientRect();
        const area = [x, y, Math.max(width, 1), Math.max(height, 1)];
        if (area.join() !== this.#freeArea) this.#host.call("set_free_area", ...area);
        this.#freeArea = area.join();
    }
}
