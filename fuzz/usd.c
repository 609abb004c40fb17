/* The USD reader. An input is a model, and after SEPARATOR the layer beside it, model.usd. Either may be text, a crate
 * or a package, so the two targets differ only in their seeds. */
#include "formats/models.h"
#include "targets.h"

static bool run_usd(BrnBytes input) { return fuzz_run_model(input, ".usda", ".usd"); }

static void seed_text(FuzzTakeSeed *take) {
    static const char *const samples[] = {USD_FOLDER "/instanced.usda", USD_FOLDER "/moving.usda",
                                          USD_FOLDER "/rigged.usda", USD_FOLDER "/studio.usda"};
    static const char composed[] =
        "#usda 1.0\n(subLayers = [@model.usd@ (offset = 1)])\nclass 'Raised' {}\n"
        "def 'A' (payload = @./model.usd@; variants = {string size = 'large'}; instanceable = true) {}\n"
        "def 'B' (prepend references = [@model.usd@</Shelf/Face> (scale = 2), </A>]; doc = '''\\x41''') {}\n"
        "over 'Special' (delete specializes = </Tile>) { /* none */ asset a = @@@../outside.png@@@ }\n";
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        fuzz_take_files(take, samples[i], NULL);
    fuzz_take_files(take, test_write_text("composed.usda", composed), USD_FOLDER "/library.usda");
}

static void seed_crates(FuzzTakeSeed *take) {
    static const char *const samples[] = {USD_FOLDER "/instanced.usdc", USD_FOLDER "/moving.usdc",
                                          USD_FOLDER "/rigged.usdc", USD_FOLDER "/studio.usdc",
                                          USD_FOLDER "/library.usdc"};
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        fuzz_take_files(take, samples[i], NULL);
    BrnScene *scene = test_read(USD_FOLDER "/instanced.usda");
    assert_int_equal(brn_scene_write(scene, test_path("seed.usdz"), NULL, NULL, NULL), BRN_OK);
    brn_scene_destroy(scene);
    fuzz_take_files(take, test_path("seed.usdz"), NULL);
}

const FuzzTarget FUZZ_USDA = {"usda", run_usd, seed_text};
const FuzzTarget FUZZ_USDC = {"usdc", run_usd, seed_crates};
