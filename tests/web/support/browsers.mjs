// Debian's browsers, drawing WebGPU in software.
import { existsSync, mkdtempSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";
import { build, folder, program, skip } from "../../sketch/support/script.mjs";

export const studioFolder = join(build, "burin-sketch", "studio");
if (!existsSync(join(build, "web"))) skip("Burin was built without its page");

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
/** A name for loopback that is not a secure context. No other name resolves. */
export const INSECURE_HOST = "studio.test";
const NAMES = `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
const SOFTWARE = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
];

export function launchChromium() {
    return chromium.launch({ executablePath: program("chromium"), args: [...QUIET, ...SOFTWARE, NAMES] });
}

/** Firefox has no software driver of its own, so it is given Burin's, with the libraries that this needs. */
function softwareVulkan() {
    const manifest = join(build, "burin-sketch", "driver.json");
    if (!existsSync(manifest)) return {};
    const libraries = mkdtempSync(join(folder, "vulkan-"));
    symlinkSync(resolve(".env/build/lib/libvulkan.so.1"), join(libraries, "libvulkan.so.1"));
    symlinkSync(join(build, "burin-sketch/driver/libstdc++.so.6"), join(libraries, "libstdc++.so.6"));
    return { VK_DRIVER_FILES: manifest, LD_LIBRARY_PATH: libraries };
}

/** A stock Firefox, through WebDriver BiDi. */
export function launchFirefox() {
    return firefox.launch({
        channel: "moz-firefox",
        executablePath: program("firefox-esr"),
        env: { ...process.env, ...softwareVulkan() },
        firefoxUserPrefs: {
            "dom.webgpu.enabled": true,
            "gfx.webgpu.ignore-blocklist": true,
            "network.dns.disabled": true,
        },
    });
}
