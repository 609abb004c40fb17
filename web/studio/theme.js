// The colours, sizes and icons of src/host/theme/theme.h, which the module hands over when it starts.
import { cssColor, setAttributes } from "./dom.js";

/** @import { Module, Functions } from "./module.js" */

const SVG = "http://www.w3.org/2000/svg";

export const theme = {
    /** @type {Record<string, number>} */ sizes: {},
    /** SVG path data. @type {Record<string, string>} */ icons: {},
};

/** @param {Module} module @returns {Functions} */
export function themeImports(module) {
    const { style } = document.documentElement;
    return {
        theme_color: (name, color) => style.setProperty(`--${module.text(name)}`, cssColor(color)),
        theme_size: (name, pixels) => {
            theme.sizes[module.text(name)] = pixels;
            style.setProperty(`--${module.text(name)}`, `${pixels}px`);
        },
        theme_icon: (name, path) => {
            theme.icons[module.text(name)] = module.text(path);
        },
    };
}

export class Icon {
    element = document.createElementNS(SVG, "svg");
    #path = this.element.appendChild(document.createElementNS(SVG, "path"));

    /** @param {string} path "" hides it. */
    show(path) {
        const size = theme.sizes["icon-size"];
        setAttributes(this.element, {
            class: path ? "icon" : "no-icon",
            viewBox: `0 0 ${size} ${size}`,
            "aria-hidden": true,
        });
        setAttributes(this.#path, { d: path });
    }
}

export function showFavicon() {
    const icon = new Icon();
    icon.show(theme.icons.mark);
    const stroke = document.documentElement.style.getPropertyValue("--accent");
    setAttributes(icon.element, { fill: "none", stroke, "stroke-width": 1.6, "stroke-linejoin": "round" });
    const image = encodeURIComponent(new XMLSerializer().serializeToString(icon.element));
    document.querySelector("link[rel=icon]")?.setAttribute("href", `data:image/svg+xml,${image}`);
}
