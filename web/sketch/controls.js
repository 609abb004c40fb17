// A form for a sketch's parameters. Values cross as the text that src/host/params/values.c reads and writes.
import { element } from "./dom.js";

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} kind
 * @property {string} parts A letter for each of its numbers.
 * @property {string} value
 * @property {string[]} choices
 * @property {string} icon
 * @property {number[]} low
 * @property {number[]} high
 * @property {number} step
 */
/** @typedef {{ nodes: HTMLElement[], show(value: string): void }} Control */
/** @typedef {(value: string) => void} Give */

/** Beyond this, a limit stands for none. */
const MOST_LIMIT = 1e38;

/** @param {string} type @param {string} label @param {object} [properties] */
const input = (type, label, properties) => Object.assign(element("input"), { type, ariaLabel: label }, properties);

/** A box for each number, and a track for each that has limits. @param {Param} param @param {Give} give @returns {Control} */
function numbers({ name, kind, parts, value, low, high, step }, give) {
    const values = value.split(",");
    const inputs = values.map((_, i) => {
        const label = values.length > 1 ? `${name} ${parts[i].trim() || ["from", "to"][i]}` : name;
        const bounded = high[i] < MOST_LIMIT;
        const limits = { step: step || (kind === "int" ? 1 : "any"), ...(bounded && { min: low[i], max: high[i] }) };
        return [...(bounded ? [input("range", label, limits)] : []), input("number", label, limits)];
    });
    inputs.forEach((group, i) => {
        for (const each of group)
            each.addEventListener("input", () => {
                if (!each.value) return;
                values[i] = each.type === "range" ? String(Number(each.valueAsNumber.toPrecision(6))) : each.value;
                if (kind === "range" && Number(values[0]) > Number(values[1])) values[1 - i] = values[i];
                give(values.join(","));
            });
    });
    return {
        nodes: inputs.some((group) => group.length > 1)
            ? inputs.map((group) => element("div", "line", ...group))
            : [element("div", "line", ...inputs.flat())],
        show(text) {
            text.split(",").forEach((number, i) => {
                values[i] = number;
                for (const each of inputs[i]) if (each !== document.activeElement) each.value = number;
            });
        },
    };
}

/** @param {Param} param @param {Give} give @returns {Control} */
function toggle({ name }, give) {
    const box = input("checkbox", name);
    box.addEventListener("input", () => give(box.checked ? "on" : "off"));
    return { nodes: [box], show: (value) => Object.assign(box, { checked: value === "on" }) };
}

/** @param {Param} param @param {Give} give @returns {Control} */
function choice({ name, choices }, give) {
    const menu = Object.assign(element("select", "", ...choices.map((each) => new Option(each, each))), {
        ariaLabel: name,
    });
    menu.addEventListener("input", () => give(menu.value));
    return { nodes: [menu], show: (value) => Object.assign(menu, { value }) };
}

/** @param {Param} param @param {Give} give @returns {Control} */
function color({ name }, give) {
    const well = input("color", name);
    let alpha = "";
    well.addEventListener("input", () => give(well.value + alpha));
    const byte = (/** @type {string} */ level) =>
        Math.round(255 * Math.min(Number(level), 1))
            .toString(16)
            .padStart(2, "0");
    return {
        nodes: [well],
        show(value) {
            const hex = value.startsWith("#") ? value : `#${value.split(",").map(byte).join("")}`;
            [well.value, alpha] = [hex.slice(0, 7), hex.slice(7)];
        },
    };
}

/** @param {Param} param @param {Give} give @returns {Control} */
function text({ name }, give) {
    const field = input("text", name);
    field.addEventListener("input", () => give(field.value));
    return {
        nodes: [element("div", "line", field)],
        show: (value) => field === document.activeElement || Object.assign(field, { value }),
    };
}

/** @type {Record<string, (param: Param, give: Give) => Control>} */
const CONTROLS = { toggle, choice, color, text };

export class Form {
    #root;
    /** @type {Map<string, Control>} */
    #controls = new Map();
    /** @type {Map<string, HTMLElement>} */
    #groups = new Map();

    /** @param {HTMLElement} root */
    constructor(root) {
        this.#root = root;
        this.#groups.set("", root.appendChild(element("div")));
    }

    /** @param {string} title */
    #group(title) {
        const group =
            this.#groups.get(title) ??
            this.#root.appendChild(
                Object.assign(element("details", "", element("summary", "", new Text(title))), { open: true }),
            );
        this.#groups.set(title, group);
        return group;
    }

    /** @param {Param} param @param {Give} give */
    show(param, give) {
        let control = this.#controls.get(param.name);
        if (!control) {
            const slash = param.name.indexOf("/");
            const label = element("span", "", new Text(`${param.icon} ${param.name.slice(slash + 1)}`.trim()));
            control = (CONTROLS[param.kind] ?? numbers)(param, give);
            this.#controls.set(param.name, control);
            this.#group(param.name.slice(0, Math.max(slash, 0))).append(
                element("div", "param", label, ...control.nodes),
            );
            this.#root.hidden = false;
        }
        control.show(param.value);
    }
}
