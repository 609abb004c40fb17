// Where a package's bytes come from: a server, by Range requests, or a file that the user has handed over.

/** Trying again is of no use. */
export class LastingError extends Error {}

/** @typedef {{ read(offset: number, size: number, signal: AbortSignal): Promise<Uint8Array> }} Origin */

const CUT_SHORT = "is cut short, or is not a package; make one with burin build";
const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

/** The pages of NAME.gltf are in NAME.bin. @param {string} path */
const payloadOf = (path) => path.replace(/\.gltf$/i, ".bin");

/** @implements {Origin} */
class FileOrigin {
    #name;
    #file;

    /** @param {string} name @param {Map<string, File>} files */
    constructor(name, files) {
        this.#name = payloadOf(name);
        this.#file = files.get(this.#name);
    }

    /** @param {number} offset @param {number} size */
    async read(offset, size) {
        if (!this.#file)
            throw new LastingError(`needs ${this.#name} to be opened with it, or else to be built with burin build`);
        if (offset + size > this.#file.size) throw new LastingError(CUT_SHORT);
        try {
            return new Uint8Array(await this.#file.slice(offset, offset + size).arrayBuffer());
        } catch {
            throw new LastingError("has changed or cannot be read; open it again");
        }
    }
}

/** Takes no more than was asked for, so that a server cannot make it download without end.
 * @param {Response} response @param {number} size @param {() => void} onProgress */
async function readBody(response, size, onProgress) {
    const bytes = new Uint8Array(size);
    const reader = response.body?.getReader();
    let received = 0;
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
        if (piece.value.length > size - received) return null;
        bytes.set(piece.value, received);
        received += piece.value.length;
        onProgress();
    }
    return received === size ? bytes : null;
}

/** @implements {Origin} */
class ServerOrigin {
    #url;
    #timeoutSeconds;
    #fileSize = "";

    /** @param {string} location @param {number} timeoutSeconds */
    constructor(location, timeoutSeconds) {
        this.#url = URL.parse(location, document.baseURI);
        if (this.#url) this.#url.pathname = payloadOf(this.#url.pathname);
        this.#timeoutSeconds = timeoutSeconds;
    }

    /** @param {Response} response */
    #check({ status, headers }) {
        // Digests would refuse another file's bytes anyway. This only says why. Another site may hide the header.
        const fileSize = headers.get("Content-Range")?.split("/")[1];
        this.#fileSize ||= fileSize ?? "";
        if (fileSize && fileSize !== this.#fileSize) throw new LastingError("has changed on the server; open it again");
        if (status === RANGE_NOT_SATISFIABLE) throw new LastingError(CUT_SHORT);
        if (status === 200)
            throw new LastingError(
                "cannot be fetched: the server ignores Range requests; use one that honours them, or download the file",
            );
        if (status === PARTIAL_CONTENT) return;
        const Kind = status < 500 && status !== 408 && status !== 429 ? LastingError : Error;
        throw new Kind(`cannot be fetched: the server answers with HTTP status ${status}`);
    }

    /** A browser does not tell a script why a request failed. @param {URL} url */
    #likelyCause(url) {
        if (url.origin === location.origin) return "the connection failed";
        if (url.protocol === "http:" && location.protocol === "https:")
            return "a page that came by https may not fetch by http";
        return "the connection failed, or the server does not let other sites read it (CORS); it must send Access-Control-Allow-Origin";
    }

    /** @param {number} offset @param {number} size @param {AbortSignal} closed */
    async read(offset, size, closed) {
        const url = this.#url;
        if (!url || !/^https?:$/.test(url.protocol)) throw new LastingError("is not an http or https address");
        const transfer = new AbortController();
        let timer = 0;
        const restartTimer = () => {
            clearTimeout(timer);
            const silence = new Error(`cannot be fetched: the server sent nothing for ${this.#timeoutSeconds} s`);
            timer = setTimeout(() => transfer.abort(silence), 1000 * this.#timeoutSeconds);
        };
        try {
            restartTimer();
            const response = await fetch(url, {
                headers: { Range: `bytes=${offset}-${offset + size - 1}` },
                cache: "no-store", // Chromium's cache takes the ranges of a file one at a time, and may mix versions.
                signal: AbortSignal.any([closed, transfer.signal]),
            });
            this.#check(response);
            const bytes = await readBody(response, size, restartTimer);
            if (bytes) return bytes;
            if (offset + size > Number(this.#fileSize || Infinity)) throw new LastingError(CUT_SHORT);
            throw new Error("cannot be fetched: the server did not send the range that was asked for");
        } catch (error) {
            if (transfer.signal.aborted) throw transfer.signal.reason;
            throw error instanceof TypeError ? new Error(`cannot be fetched: ${this.#likelyCause(url)}`) : error;
        } finally {
            clearTimeout(timer);
            transfer.abort();
        }
    }
}

/** @param {string} location The name of one of the files, or else a URL, which may be relative to the page.
 * @param {Map<string, File>} files @param {number} timeoutSeconds For a server that sends nothing. @returns {Origin} */
export function openOrigin(location, files, timeoutSeconds) {
    return files.has(location) ? new FileOrigin(location, files) : new ServerOrigin(location, timeoutSeconds);
}
