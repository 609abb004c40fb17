// Small helpers for elements. Nothing here or in its users ever parses markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} className @param {...Node} children */
export function element(tag, className = "", ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
}

/** Leaves a text that is the same alone, and with it the user's selection. @param {Element} target @param {string} text */
export function setText(target, text) {
    if (target.textContent !== text) target.textContent = text;
}

/** "" and undefined remove one. @param {Element} target @param {Record<string, string | number | boolean | undefined>} attributes */
export function setAttributes(target, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value === "" || value === undefined) target.removeAttribute(name);
        else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
    }
}

/** Moves none that is in its place, since that would end its focus or its drag. @param {Element} parent @param {Element[]} children */
export function setChildren(parent, children) {
    for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
    children.forEach((child, i) => {
        if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
    });
}

/** @param {number} rgb As 0xRRGGBB. */
export const cssColor = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;
