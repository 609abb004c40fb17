// Draws the scene on standard input with CanvasKit's software backend, and into a picture recorder.
import { readFileSync, writeFileSync } from "node:fs";
import startKit from "canvaskit-wasm";

const scene = JSON.parse(readFileSync(0, "utf8"));
const kit = await startKit();
const points = Float32Array.from(scene.points);
const { colors } = scene;
const fontBytes = new Uint8Array(readFileSync(scene.font));
const font = new kit.Font(kit.Typeface.MakeTypefaceFromData(fontBytes.buffer), scene.size);
font.setSubpixel(true);

const paint = new kit.Paint();
paint.setAntiAlias(true);
paint.setStyle(scene.kind === "strokes" ? kit.PaintStyle.Stroke : kit.PaintStyle.Fill);
paint.setStrokeWidth(scene.size);
paint.setStrokeJoin(kit.StrokeJoin.Round);

function draw(canvas, frame) {
    canvas.clear(kit.BLACK);
    for (let i = 0; i < scene.count; i++) {
        const at = 2 * i * scene.pointsEach;
        paint.setColorComponents(colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]);
        if (scene.kind === "circles") {
            canvas.drawCircle(points[at], points[at + 1], points[at + 2], paint);
        } else if (scene.kind === "text") {
            canvas.drawText(scene.lines[frame * scene.count + i], points[at], points[at + 1], paint, font);
        } else {
            const path = new kit.Path();
            path.addPoly(points.subarray(at, at + 2 * scene.pointsEach), scene.kind === "fills");
            canvas.drawPath(path, paint);
            path.delete();
        }
    }
}

function leastTime(work) {
    let least = Infinity;
    // Twice round, so that V8 has compiled its fastest code.
    for (let frame = 0; frame < 2 * scene.frames; frame++) {
        const start = performance.now();
        const leftover = work(frame % scene.frames);
        least = Math.min(least, performance.now() - start);
        leftover?.delete();
    }
    return least;
}

const recorder = new kit.PictureRecorder();
const surface = kit.MakeSurface(scene.side, scene.side);
const frame = leastTime((number) => draw(surface.getCanvas(), number));
const record = leastTime((number) => {
    draw(recorder.beginRecording([0, 0, scene.side, scene.side]), number);
    return recorder.finishRecordingAsPicture();
});
if (scene.picture) writeFileSync(scene.picture, surface.makeImageSnapshot().encodeToBytes());
console.log(JSON.stringify({ record, frame }));
