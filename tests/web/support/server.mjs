// A static host on loopback, with Range, that keeps a log and can be made to misbehave.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Answers a request with the part of `bytes` that it asks for. `send` may do something else with that part. */
export function sendRange(request, response, bytes, send = (part) => response.end(part)) {
    const [, first, last] = request.headers.range.match(/^bytes=(\d+)-(\d+)$/).map(Number);
    const part = bytes.subarray(first, last + 1);
    if (!part.length) return response.writeHead(416, { "Content-Range": `bytes */${bytes.length}` }).end();
    response.writeHead(206, {
        "Content-Range": `bytes ${first}-${first + part.length - 1}/${bytes.length}`,
        "Content-Length": part.length,
    });
    send(part);
}

/** Serves the files of those folders by name, under any path. `onRange` takes the requests that have a Range. */
export async function serve(...folders) {
    const host = { ranges: [], onRange: sendRange };
    const server = createServer((request, response) => {
        const name = basename(
            decodeURIComponent(new URL(request.url, host.url).pathname).replace(/\/$/, "/index.html"),
        );
        const path = folders.map((folder) => join(folder, name)).find(existsSync);
        if (!path) return response.writeHead(404).end();
        response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
        if (!request.headers.range) return response.end(readFileSync(path));
        host.ranges.push(request.headers.range.match(/\d+/g).map(Number));
        host.onRange(request, response, readFileSync(path));
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    host.url = `http://127.0.0.1:${server.address().port}/some/folder/`;
    return host;
}
