/* Every command of `burin`, and the options that it does not share with the programs that it starts. */
#include "cli/sketch_options.h"
#include "cli/studio_options.h"

#include <burin/compile.h>

OPTION(package_output, .name = "--output", .short_name = "-o", .value = "OUT.glb", .kind = CLI_PATH, INTO(output),
       .help = "The package to write, .glb or .gltf. Default: NAME.lod.glb beside the first input.");
OPTION(model_output, .name = "--output", .short_name = "-o", .value = "OUT", .kind = CLI_PATH, INTO(output),
       .role = CLI_REQUIRED, .help = "The model to write: .glb, .gltf, .usdz, .usdc, .usda, .usd, .ply, .obj or .stl.");

OPTION(cut_error, .name = "--error", .value = "D", .kind = CLI_DISTANCE, INTO(error), .role = CLI_GOAL,
       .goal = BRN_CUT_BY_ERROR, .help = "The lightest cut within D of the source. 0 gives the finest level.");
OPTION(cut_triangles, .name = "--triangles", .value = "N", .kind = CLI_COUNT, INTO(triangles), .role = CLI_GOAL,
       .goal = BRN_CUT_BY_TRIANGLES, .help = "The finest cut of at most N triangles.");
OPTION(camera, .name = "--camera", .value = "X,Y,Z", .kind = CLI_POINT, INTO(camera), .role = CLI_GOAL,
       .goal = BRN_CUT_BY_CAMERA,
       .help = "The cut for a view from this point: 1080 pixels high, a 60 degree field, nothing culled.");
OPTION(pixels, .name = "--pixels", .value = "P", .kind = CLI_NUMBER, INTO(pixels), .role = CLI_GOAL_PART,
       .help = "How many pixels that view may be wrong by, appearance included. 0 gives the finest level.");
OPTION(ortho, .name = "--ortho", .value = "HEIGHT", .kind = CLI_LENGTH, INTO(ortho_height), .role = CLI_GOAL_EXTRA,
       .help = "Make that view orthographic, with the distance HEIGHT across its 1080 pixels.");

OPTION(simplify_error, .name = "--error", .value = "D", .kind = CLI_DISTANCE, INTO(error), .role = CLI_GOAL,
       .goal = BRN_SIMPLIFY_TO_ERROR, .help = "As few triangles as stay within D of the source.");
OPTION(ratio, .name = "--ratio", .value = "R", .kind = CLI_RATIO, INTO(ratio), .role = CLI_GOAL,
       .goal = BRN_SIMPLIFY_TO_RATIO, .help = "At most this share of the triangles: above 0, up to 1.");
OPTION(simplify_triangles, .name = "--triangles", .value = "N", .kind = CLI_COUNT, INTO(triangles), .role = CLI_GOAL,
       .goal = BRN_SIMPLIFY_TO_TRIANGLES, .help = "At most N triangles.");
OPTION(levels, .name = "--levels", .value = "N", .kind = CLI_COUNT, INTO(levels), .most = BRN_CHAIN_LEVELS,
       .help = "Write a chain: OUT, then NAME_LOD2, NAME_LOD3 and so on, each with half the triangles or twice the "
               "error of the one before.");
OPTION(
    checks, .name = "--checks", .value = "cad", .kind = CLI_CHECKS, INTO(checks),
    .help =
        "With --error D, reduce each mesh only as far as keeps its topology, faces, edges, sections and silhouettes, and report on each.");
OPTION(cross_uv_seams, .name = "--cross-uv-seams", INTO(cross_uv_seams),
       .help = "Go on even when much of the surface shows another UV island's texture. Default: stop, with a note.");

OPTION(
    source, .name = "--source", .value = "IN", .kind = CLI_PATHS, INTO(sources),
    .help =
        "Also measure the declared distances against the model that the package was built from. For several, repeat it in the order that build was given.");
OPTION(tree, .name = "--tree", INTO(tree),
       .help = "Print the whole tree of a package from STEP or IFC, not only its top.");
OPTION(object, .name = "--object", .value = "ID", .kind = CLI_PATH, INTO(object),
       .help = "Print the properties of each object in it that has this id or name.");
OPTION(heatmap, .name = "--heatmap", .value = "OUT.glb", .kind = CLI_PATH, INTO(heatmap),
       .help = "Write A, coloured by its distance from B.");

OPTION(port, .name = "--port", .value = "N", .kind = CLI_INDEX, INTO(port), .most = UINT16_MAX,
       .help = "0 takes any that is free. Default: 8420, or any if that is taken.");
OPTION(export_folder, .name = "--export", .value = "DIR", .kind = CLI_PATH, INTO(export_folder),
       .help = "Do not serve, but write the page and the package into DIR, for any static web server.");

CliProgram cli_program = {
    "burin", "COMMAND FILE [options]",
    "Burin compiles meshes into levels of detail with a proven bound on their error, shows them, and runs sketches that draw."};

const CliCommand cli_commands[] = {
    {.name = "build",
     .summary = "Compile models into a package of cluster levels",
     .description =
         "Reads glTF, GLB, USD, FBX, Collada, 3MF, STEP, IFC, PLY, OBJ or STL and writes a package: "
         "a glTF file that shows a light preview in "
         "any viewer, and holds every level of detail with its certified error. Several inputs make one package, in which each keeps its coordinates, under a node named after its file.",
     .example = "burin build statue.ply -o statue.lod.glb",
     .operands = {"IN"},
     .last_operand_repeats = true,
     .options = {&package_output, REDUCING, COMMON},
     .run = cli_build},
    {.name = "info",
     .summary = "Print a package's size and levels",
     .description = "Prints what a package holds, and the triangles, clusters and certified error of each level.",
     .example = "burin info statue.lod.glb",
     .operands = {"PACKAGE"},
     .options = {&tree, &object, &root, &json, &help},
     .run = cli_info},
    {.name = "audit",
     .summary = "Check that a package keeps its promises",
     .description =
         "Checks every digest, directory record and invariant of a package. Exits with 1 at the first fault.",
     .example = "burin audit statue.lod.glb --source statue.ply",
     .operands = {"PACKAGE"},
     .options = {&source, COMMON},
     .run = cli_audit},
    {.name = "cut",
     .summary = "Take an ordinary model out of a package",
     .description = "Chooses clusters that cover the model once, without cracks, and writes them as an ordinary model. "
                    "Prints its triangles and its certified distance from the source.",
     .example = "burin cut statue.lod.glb --error 0.1% -o light.glb",
     .operands = {"PACKAGE"},
     .options = {&cut_error, &cut_triangles, &camera, &pixels, &ortho, &model_output, COMMON},
     .run = cli_cut},
    {.name = "simplify",
     .summary = "Reduce a model to one level, or to a chain of them",
     .description = "Reduces a model without making a package, for engines that do not draw clusters. Prints each "
                    "level's triangles and its certified distance from the source.",
     .example = "burin simplify statue.ply --ratio 0.25 --levels 3 -o game.glb",
     .operands = {"IN"},
     .options = {&simplify_error, &ratio, &simplify_triangles, &model_output, &levels, &checks, &cross_uv_seams,
                 REDUCING, COMMON},
     .run = cli_simplify},
    {.name = "compare",
     .summary = "Measure the distance between two models",
     .description = "Measures how far each of two models is from the other, and the angle between their normals. A "
                    "package stands for its finest level.",
     .example = "burin compare light.glb statue.ply --heatmap distance.glb",
     .operands = {"A", "B"},
     .options = {&heatmap, &tolerance, COMMON},
     .run = cli_compare},
    {CLI_VIEW_COMMAND, .run = cli_become_studio},
    {CLI_RENDER_COMMAND, .run = cli_become_studio},
    {.name = "serve",
     .summary = "Explore a model in a browser",
     .description =
         "Serves the Studio's page and one package to this machine alone, until it is stopped. Any other model is built in memory first, and build's options apply to it.",
     .example = "burin serve statue.lod.glb --port 8000",
     .operands = {"FILE"},
     .options = {&port, &export_folder, &budget, REDUCING, COMMON},
     .run = cli_serve},
    {.name = "new",
     .summary = "Start a sketch",
     .description = "Writes DIR/sketch.c, a small sketch to change, and makes the folder if it is not there.",
     .example = "burin new petals",
     .operands = {"DIR"},
     .options = {&json, &help},
     .run = cli_new},
    {CLI_RUN_SOURCES, .run = cli_become_player},
    {CLI_EXPORT_SOURCES, .run = cli_become_player},
    {CLI_CHECK_COMMAND, .run = cli_become_player},
    {0},
};
