// Tooltips: a widget's tip and shortcut, or the whole of a text that was cut short.
import { byId, element } from "./dom.js";

const DELAY_MS = 500;
const GAP = 10;
const MARGIN = 4;

/** @param {HTMLElement} widget */
function tipOf(widget) {
    if (widget.dataset.tip) return widget.dataset.tip;
    const parts = [...widget.querySelectorAll(":scope > .text, :scope > .detail")].filter((part) => part.textContent);
    return parts.some((part) => part.scrollWidth > part.clientWidth)
        ? parts.map((part) => part.textContent).join(": ")
        : "";
}

/** @param {HTMLElement} tip @param {HTMLElement} widget */
function show(tip, widget) {
    const text = tipOf(widget);
    if (!text || !widget.isConnected) return;
    tip.replaceChildren(text, element("kbd", "", new Text(widget.dataset.key ?? "")));
    tip.hidden = false;
    const { left, width, top, bottom } = widget.getBoundingClientRect();
    const x = Math.min(left + (width - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth - MARGIN);
    const below = bottom + GAP + tip.offsetHeight < innerHeight - MARGIN;
    tip.style.translate = `${Math.round(Math.max(x, MARGIN))}px ${Math.round(below ? bottom + GAP : top - GAP - tip.offsetHeight)}px`;
}

export function followTips() {
    const tip = byId("tip");
    let timer = 0;
    const hide = () => {
        clearTimeout(timer);
        tip.hidden = true;
    };
    /** @param {Event} event */
    const consider = ({ target }) => {
        hide();
        const widget = target instanceof Element && target.closest("[data-tip], :has(> .text)");
        if (widget instanceof HTMLElement) timer = setTimeout(() => show(tip, widget), DELAY_MS);
    };
    addEventListener("pointerover", (event) => event.buttons || consider(event));
    addEventListener("focusin", (event) => document.querySelector(":focus-visible:not(input)") && consider(event));
    for (const type of ["pointerout", "pointerdown", "focusout", "keydown", "wheel"]) addEventListener(type, hide);
}
