/* What `burin` and a sketch's own program both take. `burin` passes these on to the program that it compiles. */
#ifndef BRN_CLI_SHARED_OPTIONS_H
#define BRN_CLI_SHARED_OPTIONS_H

#include "cli/command.h"

#include <burin/sketch/host.h>

#define INTO(member) .field = offsetof(CliCall, member)
#define OPTION(id, ...) static const CliOption id = {__VA_ARGS__}

OPTION(json, .name = "--json", INTO(json), .help = "Print one JSON object on standard output, and nothing else there.");
OPTION(help, .name = "--help", .short_name = "-h", INTO(help), .help = "Print this help.");

OPTION(picture_output, .name = "--output", .short_name = "-o", .value = "OUT", .kind = CLI_PATH, INTO(output),
       .role = CLI_REQUIRED, .help = "The picture to write: .png, or .exr for linear light.");
OPTION(picture_size, .name = "--size", .value = "WxH", .kind = CLI_SIZE, INTO(size),
       .help = "Scale the canvas to fit this size. Default: its own, which is 1080x1080 unless the sketch sets it.");
OPTION(frame, .name = "--frame", .value = "N", .kind = CLI_INDEX, INTO(frame), .most = INT32_MAX - 1,
       .help = "The frame to write, at 60 a second. Those before it are run first. Default: 0.");
OPTION(frames, .name = "--frames", .value = "N", .kind = CLI_COUNT, INTO(frames), .most = INT32_MAX,
       .help = "Close the window after N frames.");
OPTION(seed, .name = "--seed", .value = "N", .kind = CLI_INDEX, INTO(seed), .most = (1ULL << 53) - 1,
       .help = "For the sketch's random numbers and noise. Default: 0.");
OPTION(render_scale, .name = "--render-scale", .value = "N", .kind = CLI_COUNT, INTO(render_scale),
       .most = BRN_MAX_RENDER_SCALE,
       .help = "Draw N times larger each way and average, for detail finer than a pixel. Default: 1.");

#define CLI_RUN_COMMAND                                                                                                \
    .name = "run", .summary = "Show a sketch in a window",                                                             \
    .description = "Shows a sketch in a window until that is closed. Without a GPU it is drawn in software.",          \
    .options = {&picture_size, &frames, &seed, &render_scale, &json, &help}
#define CLI_EXPORT_COMMAND                                                                                             \
    .name = "export", .summary = "Write a frame of a sketch as a picture",                                             \
    .description = "Draws one frame of a sketch without a window. The same seed and frame give the same picture.",     \
    .options = {&picture_output, &picture_size, &frame, &seed, &render_scale, &json, &help}

#endif
