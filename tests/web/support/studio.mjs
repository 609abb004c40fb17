// The Studio's page, as a user meets it.
import { screenshot } from "../../sketch/support/pictures.mjs";

const PATIENCE_MS = 60_000;
const HALF_FIELD = Math.tan((20 * Math.PI) / 180);

/** A view's state. It has no grid and no edges. With `height` it is orthographic, and otherwise from `distance`. */
export function view({ target = [0, 0, 0], height, distance, yaw = 0, pitch = 0, pixels = 1, coloring = 0 }) {
    const camera = [...target, distance ?? height / 2 / HALF_FIELD, yaw, pitch];
    return `c${camera.map((number) => Number(number.toPrecision(9))).join("_")}~m${height ? 4 : 0}_${coloring}_${pixels}`;
}

export class Studio {
    /** What the page threw, or wrote to the console as an error. */
    errors = [];

    static async inBrowser(browser, options) {
        const studio = new Studio();
        studio.page = await browser.newPage(options);
        studio.page.setDefaultTimeout(PATIENCE_MS);
        // In Firefox a screenshot adds a style, which the page's policy refuses.
        const note = (text) => text.includes("style-src-elem") || studio.errors.push(text);
        studio.page.on("pageerror", (error) => note(error.message));
        studio.page.on("console", (message) => message.type() === "error" && note(message.text()));
        return studio;
    }

    async open(url) {
        await this.page.goto("about:blank");
        await this.page.goto(url);
        await this.rest();
    }

    /** Until it has nothing more to fetch or draw. */
    async rest() {
        const failure = await this.page.evaluate(async () => {
            for (let still = 0; still < 3; await new Promise(requestAnimationFrame)) {
                const cover = document.getElementById("cover");
                if (!cover.hidden && !cover.className) return cover.textContent;
                still = document.querySelector("canvas").ariaBusy === "false" ? still + 1 : 0;
            }
        });
        if (failure) throw new Error(failure);
    }

    async show(state) {
        await this.page.evaluate(async (hash) => {
            history.replaceState(null, "", "#");
            location.hash = hash;
            await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
        }, state);
        await this.rest();
    }

    async choose(...paths) {
        await this.page.setInputFiles("#chooser", paths);
        await this.rest();
    }

    /** A link, or a file of that name if there are bytes. */
    drop(name, bytes) {
        return this.page.evaluate(
            ([name, bytes]) => {
                const dataTransfer = new DataTransfer();
                if (bytes) dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
                else dataTransfer.setData("text/uri-list", name);
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            },
            [name, bytes?.toString("base64")],
        );
    }

    async press(name) {
        await this.page.getByRole("button", { name, exact: true }).click();
        await this.rest();
    }

    async click({ x, y }) {
        await this.page.mouse.click(x, y);
        await this.rest();
    }

    text(selector) {
        return this.page.locator(selector).textContent();
    }

    /** The part of the page that shows the model. */
    area() {
        return this.page.locator("#free").boundingBox();
    }

    /** Where a view from the front, of that height and about the origin, shows a point. */
    async placeOf(x, y, height) {
        const area = await this.area();
        const scale = area.height / height;
        return { x: area.x + area.width / 2 + x * scale, y: area.y + area.height / 2 - y * scale };
    }

    async picture() {
        return screenshot(this.page, await this.area());
    }

    backdrop() {
        return this.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/g).map(Number));
    }

    async colorAt({ x, y }) {
        const { data } = await screenshot(this.page, { x: Math.round(x), y: Math.round(y), width: 1, height: 1 });
        return [...data.subarray(0, 3)];
    }
}
