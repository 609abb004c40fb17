// Small generated packages, in the test's folder. Each function returns the name of one.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { build, folder } from "../../sketch/support/script.mjs";

export const run = (program, ...words) =>
    execFileSync(join(build, program), words.map(String), { cwd: folder, encoding: "utf8", stdio: "pipe" });

function built(source, name) {
    run("burin", "build", source, "-o", name);
    return name;
}

/** A shape from `generate`, after a change to its glTF document. */
function edited(shape, size, name, change) {
    run("generate", shape, size, `${name}-source.gltf`);
    const path = join(folder, `${name}-source.gltf`);
    const document = JSON.parse(readFileSync(path));
    change(document);
    writeFileSync(path, JSON.stringify(document));
    return path;
}

export const MARKUP = '<img src=x onerror="window.ran=true">';

/** Cubes of side 1, in a row along x at -2, 0 and 2: "Red", "Green", and a blue one that is named with MARKUP. */
export function cubes(name = "cubes.glb") {
    const source = edited("cube", 2, "cubes", (document) => {
        const [primitive] = document.meshes[0].primitives;
        const { POSITION, NORMAL } = primitive.attributes;
        const scale = Array(3).fill(0.5 / document.accessors[POSITION].max[0]);
        const names = ["Red", "Green", MARKUP];
        document.materials = names.map((_, i) => ({
            pbrMetallicRoughness: { baseColorFactor: [0.02, 0.02, 0.02, 1].with(i, 0.8), metallicFactor: 0 },
        }));
        document.meshes = names.map((_, material) => ({
            primitives: [{ ...primitive, attributes: { POSITION, NORMAL }, material }],
        }));
        document.nodes = names.map((each, mesh) => ({
            name: each,
            mesh,
            scale,
            translation: [2 * mesh - 2, 0, 0],
            extras: { [each]: each },
        }));
        document.scenes = [{ nodes: [0, 1, 2] }];
    });
    return built(source, name);
}

/** That many cubes, named "Cube 0" and on. */
export function manyCubes(count) {
    const source = edited("cube", 1, "many", (document) => {
        document.nodes = Array.from({ length: count }, (_, i) => ({
            name: `Cube ${i}`,
            mesh: 0,
            translation: [4 * (i % 20), 4 * Math.floor(i / 20), 0],
        }));
        document.scenes = [{ nodes: [...document.nodes.keys()] }];
    });
    return built(source, "many.glb");
}

/** A smooth surface with vertex colours. */
export function scan(triangles, name = "scan.glb") {
    run("generate", "knot", triangles, "knot.ply");
    return built("knot.ply", name);
}

/** A torus. Its image is transparent, which an opaque material ignores and a careless decoder turns black. */
export function textured() {
    const image = new PNG({ width: 64, height: 64 });
    for (let i = 0; i < 64 * 64; i++) {
        const wave = (turns) => 128 + 100 * Math.sin((2 * Math.PI * turns) / 32);
        image.data.set([wave(i % 64), wave(i >> 6), 90, 0], 4 * i);
    }
    writeFileSync(join(folder, "waves.png"), PNG.sync.write(image));
    const source = edited("torus", 96, "textured", (document) => {
        const [primitive] = document.meshes[0].primitives;
        const { POSITION, NORMAL, TEXCOORD_0 } = primitive.attributes;
        Object.assign(primitive, { attributes: { POSITION, NORMAL, TEXCOORD_0 }, material: 0 });
        document.images = [{ uri: "waves.png" }];
        document.textures = [{ source: 0 }];
        document.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }];
    });
    return built(source, "textured.glb");
}

export const readsStep = existsSync(join(build, "modules", "burin_step"));

export function cadParts() {
    writeFileSync(join(folder, "parts.step"), run("write_parts"));
    return built("parts.step", "parts.glb");
}
