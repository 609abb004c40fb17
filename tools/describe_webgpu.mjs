// describe_webgpu.mjs WEBGPU_H FOLDER: prepares the header for WebAssembly.
//   include/webgpu.h      It, with each function marked as an import, so that any other that is missing fails the link.
//   webgpu_description.c  What web/host/webgpu.js needs to know of it. Names and types go as JSON. Sizes and offsets are
//                         left to the compiler, and the JSON has their places in a table.
import { readFileSync, writeFileSync } from "node:fs";

const [path, folder] = process.argv.slice(2);
const header = readFileSync(path, "utf8").replace(/\/\*[\s\S]*?\*\/|\/\/.*|\bWGPU_NULLABLE\b/g, "");
const each = (pattern, text = header) => [...text.matchAll(pattern)];
const numbers = [];

const flags = new Set(each(/typedef WGPUFlags (\w+);/g).map(([, name]) => name));

/** "T const * items" after "size_t count" becomes "T[]", and any other pointer "T*". */
function declarations(text, separator) {
    const list = [];
    for (const part of text.split(separator)) {
        const [, type, star, name] = part.replace(/\b(const|struct)\b/g, "").match(/(\w+)\s*(\*?)\s*\b(\w+)\s*$/) ?? [];
        const counted = star && list.at(-1)?.type === "size_t" && list.at(-1).name.endsWith("Count");
        if (name) list.push({ name, type: (flags.has(type) ? "uint64_t" : type) + (counted ? "[]" : star) });
    }
    return list;
}

/** As the WebGPU standard spells it. */
function spell(type, name) {
    if (name.endsWith("NotUsed")) return null;
    if (type === "WGPUSType") return `WGPU${name}`;
    if (type === "WGPUOptionalBool") return name === "True";
    const breaks = type.endsWith("Format") ? /(?<=.)(?=Srgb|Stencil)/g : /(?<=[a-z]|\dD)(?=[A-Z])|(?<=\d)(?=Alpha)/g;
    return name.replace(breaks, "-").toLowerCase();
}

const description = { enums: {}, structs: {}, functions: {} };
for (const [, type, body] of each(/typedef enum (\w+) \{([^}]*)\}/g)) {
    const values = each(/_(\w+) = (0x\w+)/g, body).filter(([, name]) => name !== "Undefined" && name !== "Force32");
    description.enums[type] = Object.fromEntries(values.map(([, name, value]) => [Number(value), spell(type, name)]));
}
for (const [, type, body] of each(/typedef struct (\w+) \{([^}]*)\}/g)) {
    const size = numbers.push(`sizeof(${type})`) - 1;
    const fields = declarations(body, ";").map((field) => ({
        ...field,
        offset: numbers.push(`offsetof(${type}, ${field.name})`) - 1,
    }));
    description.structs[type] = { size, fields };
}
for (const [, result, name, parameters] of each(/^WGPU_EXPORT (.+) (wgpu\w+)\((.*)\)/gm))
    description.functions[name] = { result, parameters: declarations(parameters, ",").map(({ type }) => type) };

const imports = Object.keys(description.functions).map(
    (name) => `__attribute__((import_module("webgpu"), import_name("${name}"))) __typeof__(${name}) ${name};\n`,
);
writeFileSync(`${folder}/include/webgpu.h`, `#pragma once\n#include "${path}"\n${imports.join("")}`);
writeFileSync(
    `${folder}/webgpu_description.c`,
    `#include "host/web/script.h"
#include <stddef.h>
#include <webgpu.h>
static const uint32_t numbers[] = {${numbers.join(",\n")}};
BRN_TO_PAGE(webgpu_numbers) const uint32_t *brn_webgpu_numbers(void) { return numbers; }
BRN_TO_PAGE(webgpu_names) const char *brn_webgpu_names(void) { return ${JSON.stringify(JSON.stringify(description))}; }
`,
);
