#!/bin/sh
# The code that reads packages and records drawing must also run in a browser, so it links with the C library alone.
# The renderer may also use core webgpu.h.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The recorder has shaders in it, which only a build with sketches embeds.
sketching=
[ ! -f "$1/generated/effect_files.h" ] || sketching="src/draw src/color src/geometry/noise.c $(echo src/geometry/*/)"

# libgcc is the compiler's own support code, linked in statically.
# shellcheck disable=SC2046,SC2086 # Source files have no spaces in their names.
"${CC:-cc}" -std=gnu17 -D_GNU_SOURCE -Iinclude -Isrc -I"$1/generated" -idirafter"$(pkg-config --variable=includedir libxxhash)" \
    $(find $sketching src/base src/package src/stream -name '*.c' | grep -vE '/(geos|icc|physics)/') \
    -fPIC -shared -nodefaultlibs -Wl,--no-undefined -lc -lm -lgcc -o "$work/reading.so"

if grep -rh '^#include <' src/render | grep -vE '<(burin/.*|webgpu|std[a-z]*|string|math|xxhash)\.h>'; then exit 1; fi
