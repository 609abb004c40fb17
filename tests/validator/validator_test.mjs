#!/usr/bin/env node
// Every kind of glTF file that the command writes passes the Khronos validator. The argument is the build folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";

const build = resolve(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), "burin-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const onePixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC";
const read = (name) => readFileSync(join(folder, name));
const write = (name, data) => writeFileSync(join(folder, name), data);

function run(line) {
    const [program, ...words] = line.split(" ");
    execFileSync(join(build, program), words, { cwd: folder, stdio: "pipe" });
}

async function validate(name) {
    const externalResourceFunction = async (uri) => new Uint8Array(read(decodeURIComponent(uri)));
    return validator.validateBytes(new Uint8Array(read(name)), { externalResourceFunction });
}

async function assertValid(name) {
    const { issues, info } = await validate(name);
    const errors = issues.messages.filter((message) => message.severity === 0);
    assert.equal(issues.numErrors, 0, `${name}: ${JSON.stringify(errors, null, 1)}`);
    assert.ok(info.totalTriangleCount > 0, `${name} has no triangles`);
    return info;
}

// Returns what the validator says of each file.
async function assertOutputsValid(source, options = "") {
    const outputs = {
        "package.glb": `build ${source}${options}`,
        "package.gltf": `build ${source}${options}`,
        "finest.glb": "cut package.glb --error 0",
        "coarse.gltf": "cut package.gltf --triangles 400",
        "view.glb": "cut package.glb --camera 0,1,3 --pixels 8",
        "simple.glb": `simplify ${source} --ratio 0.1${options}`,
    };
    const infos = [];
    for (const [name, call] of Object.entries(outputs)) {
        run(`burin ${call} -o ${name}`);
        infos.push(await assertValid(name));
    }
    assert.ok(infos[0].extensionsUsed.includes("BURIN_cluster_lod"));
    assert.ok(!infos[0].extensionsRequired?.includes("BURIN_cluster_lod"));
    return infos;
}

for (const [shape, source, options] of [
    ["torus 40", "torus.glb", ""],
    ["sphere 20", "sphere.glb", " --effort high"],
    ["cube 16", "cube.gltf", " --precision 1mm"],
    ["knot 8000", "knot.ply", ""],
    ["terrain 50", "terrain.obj", " --lock-border"],
    ["torus 24", "torus.stl", " --weld 0.1mm"],
]) {
    test(`${source}${options}`, async () => {
        run(`generate ${shape} ${source}`);
        await assertOutputsValid(source, options);
    });
}

test("a textured scene with mirrored and nested instances", async () => {
    run("generate sphere 12 scene.gltf");
    const scene = JSON.parse(read("scene.gltf"));
    write("one pixel.png", Buffer.from(onePixel, "base64"));
    scene.images = [{ uri: "one%20pixel.png" }];
    scene.textures = [{ source: 0 }];
    scene.materials = [{ normalTexture: { index: 0 }, occlusionTexture: { index: 0, texCoord: 1 } }];
    scene.meshes[0].primitives[0].material = 0;
    scene.nodes = [
        { name: "row", children: [1, 2], translation: [0, 1, 0], extras: { kept: true } },
        { mesh: 0, scale: [1, 1, -3] },
        { mesh: 0, translation: [4, 0, 0] },
    ];
    scene.scenes = [{ nodes: [0] }];
    write("scene.gltf", JSON.stringify(scene));
    await assertValid("scene.gltf");
    for (const info of await assertOutputsValid("scene.gltf")) assert.ok(info.hasTextures);
});

test("a skinned and morphed mesh with a custom attribute", async () => {
    run("generate torus 24 rig.gltf");
    const rig = JSON.parse(read("rig.gltf"));
    const primitive = rig.meshes[0].primitives[0];
    const count = rig.accessors[primitive.attributes.POSITION].count;
    const add = (Type, componentType, type, row, more = {}) => {
        const data = Buffer.from(new Type(Array.from({ length: count }, (_, v) => row(v)).flat()).buffer);
        const uri = `data:application/octet-stream;base64,${data.toString("base64")}`;
        const buffer = rig.buffers.push({ uri, byteLength: data.length }) - 1;
        const bufferView = rig.bufferViews.push({ buffer, byteLength: data.length }) - 1;
        return rig.accessors.push({ bufferView, componentType, count, type, ...more }) - 1;
    };
    const share = (v) => Math.floor((255 * v) / count);
    Object.assign(primitive.attributes, {
        JOINTS_0: add(Uint8Array, 5121, "VEC4", () => [0, 1, 0, 0]),
        WEIGHTS_0: add(Uint8Array, 5121, "VEC4", (v) => [share(v), 255 - share(v), 0, 0], { normalized: true }),
        _HEAT: add(Float32Array, 5126, "SCALAR", share),
    });
    const bump = add(Float32Array, 5126, "VEC3", (v) => [0, v < 60 ? 0.25 : 0, 0], {
        min: [0, 0, 0],
        max: [0, 0.25, 0],
    });
    primitive.targets = [{ POSITION: bump, NORMAL: bump }];
    rig.nodes = [{ mesh: 0, skin: 0 }, { children: [2] }, {}];
    rig.skins = [{ joints: [1, 2] }];
    rig.scenes = [{ nodes: [0, 1] }];
    write("rig.gltf", JSON.stringify(rig));
    await assertValid("rig.gltf");
    for (const info of await assertOutputsValid("rig.gltf")) assert.ok(info.hasSkins && info.hasMorphTargets);
});

// The tests of the modules write their samples into a folder that they are given.
for (const [program, source] of [
    ["draco_test", "square.gltf"],
    ["meshopt_test", "packed.gltf"],
    ["3mf_test", "model.3MF"],
    ["assimp_test", "rig.fbx"],
    ["assimp_test", "rig.dae"],
]) {
    test(source, { skip: !existsSync(join(build, program)) }, async () => {
        if (program === "assimp_test") copyFileSync(join("tests/formats/modules/assimp", source), join(folder, source));
        else run(`${program} .`);
        for (const info of await assertOutputsValid(source))
            assert.doesNotMatch(`${info.extensionsUsed}`, /compression/);
        run(`burin audit package.glb --source ${source}`);
    });
}

for (const sample of ["composed", "instanced", "moving", "rigged", "studio"]) {
    test(`${sample}.usda`, async () => {
        cpSync("tests/formats/modules/usd", folder, { recursive: true });
        write("model_0.png", Buffer.from(onePixel, "base64"));
        await assertOutputsValid(`${sample}.usda`);
        run(`burin audit package.glb --source ${sample}.usda`);
    });
}

test("a building, with its faces and edges", { skip: !existsSync(join(build, "modules/burin_ifc")) }, async () => {
    run("generate building 200 house.ifc");
    const infos = await assertOutputsValid("house.ifc");
    run("burin simplify house.ifc --error 5mm --checks cad -o reduced.glb");
    for (const info of [...infos.slice(2), await assertValid("reduced.glb")]) {
        assert.ok(info.extensionsUsed.includes("EXT_mesh_features"));
    }
});

test("a heat map", async () => {
    run("generate sphere 12 a.ply");
    run("generate cube 2 b.ply");
    run("burin compare a.ply b.ply --heatmap heat.glb");
    await assertValid("heat.glb");
});

test("the validator notices a fault in the data", async () => {
    run("generate cube 1 broken.gltf");
    write("broken.bin", read("broken.bin").fill(0x7f));
    assert.ok((await validate("broken.gltf")).issues.numErrors > 0);
});
