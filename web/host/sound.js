// A sketch's sound. Samples are left and right in turn, at the rate of burin/sketch/sound.h.

const SAMPLE_RATE = 48000;
/** It runs this far behind the frames, so that an uneven one leaves no gap. */
const CUSHION_SECONDS = 0.08;
const MOST_BEHIND_SECONDS = 0.5;

/** @param {ArrayBuffer} file */
export async function decodeSound(file) {
    const sound = await new OfflineAudioContext(2, 1, SAMPLE_RATE).decodeAudioData(file);
    const channels = [0, Math.min(sound.numberOfChannels - 1, 1)].map((i) => sound.getChannelData(i));
    const samples = new Float32Array(2 * sound.length).map((_, i) => channels[i % 2][i >> 1]);
    return { bytes: new Uint8Array(samples.buffer), sizes: [sound.length] };
}

/** A browser lets a page sound only once it has been touched. */
export class Speaker {
    #context = new AudioContext({ sampleRate: SAMPLE_RATE });
    #next = 0;

    constructor() {
        for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#context.resume());
    }

    /** @param {Float32Array} samples */
    play(samples) {
        const context = this.#context;
        if (context.state !== "running" || this.#next > context.currentTime + MOST_BEHIND_SECONDS) return;
        const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
        for (const side of [0, 1]) buffer.getChannelData(side).set(samples.filter((_, i) => i % 2 === side));
        const source = new AudioBufferSourceNode(context, { buffer });
        if (this.#next < context.currentTime) this.#next = context.currentTime + CUSHION_SECONDS;
        source.connect(context.destination);
        source.start(this.#next);
        this.#next += buffer.duration;
    }
}
