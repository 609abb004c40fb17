// An element for each kind of widget in src/studio/panel/panel.h.
import { cssColor, element, setAttributes, setText } from "./dom.js";
import { Icon, theme } from "./theme.js";

/**
 * @typedef {{ id: number, region: string, kind: string, flags: Set<string> }
 *   & Record<"text" | "detail" | "tip" | "key" | "icon" | "action", string>
 *   & Record<"depth" | "first" | "count" | "color" | "value" | "x" | "y", number>} Widget
 */
/** @typedef {(kind: string, details?: { value?: number, count?: number, text?: string }) => void} Send */
/** @typedef {{ element: HTMLElement, update(widget: Widget): void, rows?: HTMLElement, close?(): void }} View */

/** Browsers cannot scroll much further. */
const MOST_SCROLL_PIXELS = 8e6;

/** An icon, a text and a detail. @param {HTMLElement} outer @returns {View} */
function plain(outer) {
    const icon = new Icon();
    const [text, detail] = [element("span", "text"), element("span", "detail")];
    outer.append(icon.element, text, " ", detail);
    return {
        element: outer,
        update(widget) {
            icon.show(widget.icon);
            setText(text, widget.text);
            setText(detail, widget.detail);
        },
    };
}

/** @param {View} view @param {(widget: Widget) => void} more @returns {View} */
function extended(view, more) {
    return {
        ...view,
        update(widget) {
            view.update(widget);
            more(widget);
        },
    };
}

/** @param {Send} send */
function button(send) {
    const made = element("button");
    made.addEventListener("click", () => send("press"));
    let switches = false;
    return extended(plain(made), ({ flags, text, tip, key }) => {
        switches ||= flags.has("on") || flags.has("joined");
        made.disabled = flags.has("disabled");
        setAttributes(made, {
            "aria-label": text ? "" : tip,
            "aria-description": text && tip,
            "aria-keyshortcuts": key,
            "aria-pressed": switches ? flags.has("on") : undefined,
        });
    });
}

/** @param {Send} send */
function slider(send) {
    const input = Object.assign(element("input"), { type: "range", min: "0", max: "1", step: "any" });
    const view = plain(element("div"));
    view.element.append(input);
    input.addEventListener("input", () => send("slide", { value: input.valueAsNumber }));
    return extended(view, ({ text, detail, tip, value, flags }) => {
        // The owner may round the value. While the thumb is in use that would undo each small step.
        if (document.activeElement !== input || Math.abs(input.valueAsNumber - value) > 0.05)
            input.valueAsNumber = value;
        input.disabled = flags.has("disabled");
        input.style.setProperty("--value", String(value));
        setAttributes(input, { "aria-label": text || tip, "aria-valuetext": detail });
    });
}

/** @param {Send} send @returns {View} */
function field(send) {
    const icon = new Icon();
    const input = Object.assign(element("input"), { type: "search", spellcheck: false, autocomplete: "off" });
    input.addEventListener("input", () => send("edit", { text: input.value }));
    input.addEventListener("keydown", ({ key, isComposing }) => {
        if (isComposing || (key !== "Enter" && key !== "Escape")) return;
        send(key === "Enter" ? "open" : "edit");
        input.blur();
    });
    return {
        element: element("label", "", icon.element, input),
        update(widget) {
            icon.show(widget.icon);
            if (input.value !== widget.text) input.value = widget.text;
            setAttributes(input, { placeholder: widget.detail, "aria-label": widget.tip || widget.detail });
            if (widget.flags.has("focus")) queueMicrotask(() => input.select());
        },
    };
}

/** Only the rows in sight exist. They stay in place while an empty extent scrolls. @param {Send} send @returns {View} */
function list(send) {
    const rows = element("div", "rows");
    const extent = element("div", "", rows);
    const outer = element("div", "", extent);
    const sent = { first: 0, room: -1 };
    let count = 0;
    const room = () => Math.floor(outer.clientHeight / theme.sizes["row-height"]);
    const beyond = () => Math.max(count - room(), 0);
    const rowPixels = () => Math.min(theme.sizes["row-height"], MOST_SCROLL_PIXELS / beyond());
    const fit = () => {
        extent.style.height = `calc(100% + ${beyond() * rowPixels()}px)`;
    };
    const report = () => {
        const now = { first: Math.round(outer.scrollTop / rowPixels()), room: room() };
        if (now.first !== sent.first || now.room !== sent.room) send("scroll", { value: now.first, count: now.room });
        Object.assign(sent, now);
    };
    outer.addEventListener("scroll", report);
    const observer = new ResizeObserver(() => {
        fit();
        report();
    });
    observer.observe(outer);
    return {
        element: outer,
        rows,
        close: () => observer.disconnect(),
        update(widget) {
            count = widget.count;
            // By then it is on the page, and has its rows.
            queueMicrotask(() => {
                fit();
                if (widget.first !== sent.first) outer.scrollTop = widget.first * rowPixels();
                sent.first = widget.first;
                // The Studio moves the selection by the arrow keys, so the focus stays on the tree.
                const tree = rows.querySelector(".row");
                setAttributes(rows, {
                    role: tree ? "tree" : "",
                    tabindex: tree ? 0 : "",
                    "aria-activedescendant": rows.querySelector(".row.on")?.id,
                });
            });
        },
    };
}

/** @param {Send} send */
function row(send) {
    const [arrow, action] = [new Icon(), new Icon()];
    const fold = element("span", "arrow", arrow.element);
    const act = Object.assign(element("button", "action", action.element), { tabIndex: -1 });
    const view = plain(element("div", "", fold));
    const outer = view.element;
    outer.append(act);
    /** @param {MouseEvent} event */
    const partOf = (event) => {
        const path = event.composedPath();
        return path.includes(act) ? "act" : path.includes(fold) && outer.ariaExpanded ? "fold" : "";
    };
    outer.addEventListener("click", (event) => send(partOf(event) || (event.detail === 2 ? "open" : "press")));
    return extended(view, (widget) => {
        const state = ["folded", "unfolded"].find((flag) => widget.flags.has(flag));
        arrow.show(state ? theme.icons[state] : "");
        action.show(widget.action);
        act.hidden = !widget.action;
        act.ariaLabel = widget.flags.has("dim") ? "Show" : "Hide";
        outer.style.setProperty("--depth", String(widget.depth));
        setAttributes(outer, {
            id: `row-${widget.id}`,
            role: "treeitem",
            "aria-label": `${widget.text} ${widget.detail}`.trim(),
            "aria-level": widget.depth + 1,
            "aria-selected": widget.flags.has("on"),
            "aria-expanded": state && state === "unfolded",
        });
    });
}

function swatch() {
    const patch = element("span", "patch");
    return extended(plain(element("div", "", patch)), ({ color }) => {
        patch.style.background = cssColor(color);
    });
}

function tag() {
    const view = plain(element("div"));
    return extended(view, ({ x, y }) => Object.assign(view.element.style, { left: `${x}px`, top: `${y}px` }));
}

/** @type {Record<string, (send: Send) => View>} */
export const MAKERS = {
    title: () => plain(element("h1")),
    heading: () => plain(element("h2")),
    label: () => plain(element("p")),
    value: () => plain(element("p")),
    separator: () => ({ element: element("hr"), update() {} }),
    space: () => ({ element: element("div"), update() {} }),
    button,
    slider,
    field,
    list,
    row,
    swatch,
    tag,
};
