// For the tests that use the built command from outside.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const build = resolve(process.argv[2]);
export const burin = join(build, "burin");

export function skip(why) {
    console.log(`skipped: ${why}`);
    process.exit(77);
}

export function program(name) {
    const found = spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim();
    return found || skip(`no ${name}. On Debian: apt-get install ${name.toLowerCase()}`);
}

if (!existsSync(join(build, "libburin-main.a"))) skip("Burin was built without sketches");

export const folder = mkdtempSync(join(tmpdir(), "burin-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
