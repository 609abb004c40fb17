// A display of the test's own, with a mouse and keys to work and a screen to read.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, program } from "./script.mjs";

const xdotool = program("xdotool");
const server = spawn(program("Xvfb"), [
    "-displayfd",
    "1",
    "-screen",
    "0",
    `${process.env.SCREEN_SIZE ?? "900x700"}x24`,
    "-fbdir",
    folder,
    "-nolisten",
    "tcp",
    "-noreset",
    "-nocursor",
]);
process.on("exit", () => server.kill("SIGKILL"));
export const env = {
    ...process.env,
    DISPLAY: `:${Number.parseInt(await once(server.stdout, "data"), 10)}`,
    WAYLAND_DISPLAY: undefined,
};
export const act = (words) => execFileSync(xdotool, words.split(" "), { env, encoding: "utf8", timeout: 60000 }).trim();

// The screen is a file in XWD's format.
const screen = openSync(join(folder, "Xvfb_screen0"));
function wordAt(offset) {
    const word = Buffer.alloc(4);
    readSync(screen, word, 0, 4, offset);
    return word;
}
const [header, rowBytes, colors] = [0, 48, 76].map((offset) => wordAt(offset).readUInt32BE());
export const pixel = (x, y) => wordAt(header + 12 * colors + y * rowBytes + 4 * x).readUInt32LE() & 0xffffff;

async function waitUntil(holds) {
    for (let tries = 0; tries < 3000 && !holds(); tries++) await sleep(20);
}

export async function eventually(holds) {
    await waitUntil(holds);
    assert.ok(holds(), `never: ${holds}`);
}

export async function expectPixel(x, y, color) {
    await waitUntil(() => pixel(x, y) === color);
    assert.equal(pixel(x, y).toString(16), color.toString(16), `at ${x}, ${y}`);
}

// Starts a command, and puts its window at the top left with the keyboard.
export function show(command, words, title, settings = {}) {
    const running = spawn(command, words, { env: { ...env, ...settings }, stdio: ["ignore", "inherit", "pipe"] });
    let unread = "";
    running.stderr.on("data", (text) => {
        unread += text;
    });
    /** Waits for that on its standard error, and passes over all before it. */
    async function said(pattern) {
        for (let tries = 0; tries < 12000 && !pattern.test(unread); tries++) await sleep(5);
        assert.match(unread, pattern);
        const found = unread.match(pattern);
        unread = unread.slice(found.index + found[0].length);
        return found;
    }
    const kill = () => running.kill("SIGKILL");
    process.on("exit", kill);
    running.on("exit", () => process.off("exit", kill));
    const exited = once(running, "exit");
    const window = act(`search --sync --onlyvisible --name ${title}`);
    act(`windowmove --sync ${window} 0 0 windowfocus --sync ${window}`);
    return { running, window, exited, said };
}
