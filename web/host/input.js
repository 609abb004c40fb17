// The mouse, the wheel, touches and keys, as a sketch's input.

/** @import { Host } from "./host.js" */

const LEFT = 1;
const RIGHT = 2;
/** For each of a WheelEvent's modes: pixels, lines and pages. */
const UNITS_PER_NOTCH = [100, 3, 1];
/** So that the orbit rig, which zooms by 0.16 of an e-fold for a notch, keeps what is pinched under the fingers. */
const NOTCHES_PER_E_FOLD = 1 / 0.16;
/** How far a finger may stray in a tap, in pixels. */
const TAP_REACH = 6;

/** @typedef {{ x: number, y: number }} Point */

/** @param {Host} host @param {MouseEvent} event @returns {Point} */
function placeOf(host, event) {
    const { left, top } = host.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {Host} host @param {Point} at @param {number} buttons */
function point(host, at, buttons, pressure = buttons & LEFT) {
    host.call("point", at.x, at.y, pressure, buttons);
}

/** One finger is the left button. Two are the right button at their middle, and the wheel by their spread. */
class Fingers {
    #host;
    /** @type {Map<number, Point>} */
    #places = new Map();
    /** A first finger presses only once it moves or lifts, or else every pinch would begin with a click. @type {Point | null} */
    #undecided = null;
    #buttons = 0;

    /** @param {Host} host */
    constructor(host) {
        this.#host = host;
    }

    #grip() {
        const [a, b = a] = this.#places.values();
        return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
    }

    /** @param {Point} at @param {number} buttons */
    #press(at, buttons) {
        this.#undecided = null;
        this.#buttons = buttons;
        point(this.#host, at, buttons);
    }

    /** @param {number} id @param {Point} at */
    down(id, at) {
        if (this.#places.size === 2) return;
        if (this.#buttons) this.#press(this.#grip(), 0);
        this.#places.set(id, at);
        if (this.#places.size === 1) this.#undecided = at;
        else this.#press(this.#grip(), RIGHT);
    }

    /** @param {number} id @param {Point} at */
    move(id, at) {
        if (!this.#places.has(id)) return;
        const before = this.#grip().spread;
        this.#places.set(id, at);
        const start = this.#undecided;
        if (start && Math.hypot(at.x - start.x, at.y - start.y) > TAP_REACH) this.#press(start, LEFT);
        const grip = this.#grip();
        if (this.#buttons) this.#press(grip, this.#buttons);
        if (before && grip.spread) this.#host.call("scroll", 0, NOTCHES_PER_E_FOLD * Math.log(grip.spread / before));
    }

    /** @param {number} id @param {boolean} cancelled */
    up(id, cancelled) {
        if (!this.#places.has(id)) return;
        const at = this.#undecided ?? this.#grip();
        if (this.#undecided && !cancelled) this.#press(at, LEFT);
        this.#press(at, 0);
        this.#places.delete(id);
    }
}

/** @param {Host} host */
function followPointers(host) {
    const { canvas } = host;
    const fingers = new Fingers(host);
    /** @param {PointerEvent} event */
    const take = (event) => {
        const at = placeOf(host, event);
        if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === "mouse") point(host, at, event.buttons);
        else if (event.pointerType === "pen") point(host, at, event.buttons, event.pressure);
        else if (event.type === "pointerdown") fingers.down(event.pointerId, at);
        else if (event.type === "pointermove") fingers.move(event.pointerId, at);
        else fingers.up(event.pointerId, event.type === "pointercancel");
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]))
        canvas.addEventListener(type, take);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener(
        "wheel",
        (event) => {
            event.preventDefault();
            // A pinch on a touchpad comes as the wheel with Control, in hundredths of an e-fold.
            const pinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
            const notches = (pinch ? NOTCHES_PER_E_FOLD : 1) / UNITS_PER_NOTCH[event.deltaMode];
            point(host, placeOf(host, event), event.buttons);
            host.call("scroll", notches * event.deltaX, -notches * event.deltaY);
        },
        { passive: false },
    );
}

/** Whether the key works the element that has the focus. @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
    if (target instanceof HTMLInputElement) return target.type !== "range" || /^(Arrow|Page|Home|End)/.test(key);
    if (target instanceof HTMLSelectElement) return true;
    return target instanceof HTMLElement && target.matches("button, summary") && (key === "Enter" || key === " ");
}

/** @param {Host} host */
function followKeys(host) {
    /** By a key's place, the name that it had when it went down, which a modifier may since have changed. @type {Map<string, string>} */
    const held = new Map();
    /** @param {string} code */
    const release = (code) => {
        const name = held.get(code);
        if (name) host.call("key", name, false);
        held.delete(code);
    };
    addEventListener("keydown", (event) => {
        if (belongsToControl(event) || event.key === "Tab") return;
        // A sketch knows a key by what it types without Shift.
        const name = (event.shiftKey && event.code.match(/^Digit(\d)$/)?.[1]) || event.key;
        if (held.get(event.code) !== name) release(event.code);
        held.set(event.code, name);
        host.call("key", name, true);
        if (event.metaKey || event.ctrlKey !== event.altKey) return; // Both together are AltGr, which types.
        const types = [...event.key].length === 1;
        if (types) host.call("type", event.key);
        if (types || event.key.startsWith("Arrow")) event.preventDefault();
    });
    addEventListener("keyup", (event) => {
        // While Command is down, macOS does not say that other keys go up.
        for (const code of event.key === "Meta" ? held.keys() : [event.code]) release(code);
    });
    addEventListener("blur", () => {
        for (const code of held.keys()) release(code);
    });
}

/** @param {Host} host */
export function followInput(host) {
    followPointers(host);
    followKeys(host);
}
