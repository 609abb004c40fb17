#!/bin/sh
# run.sh [SECONDS] [TARGET...]: fuzzes each target in turn, under ASan and UBSan. The default is all but svg, palette and snapshot, for 60 s each.
# Each has a folder in build/fuzz/runs/, with its log, the corpus that the next run starts from, and any finding.
set -eu
cd "$(dirname "$0")/.."

seconds=60
case ${1:-} in [0-9]*) seconds=$1 && shift ;; esac
[ $# -gt 0 ] || set -- gltf ply obj stl usda usdc package page contents 3mf rewrite

client=$(command -v micromamba || command -v mamba || command -v conda || true)
scripts/environment.sh "$client" fuzz/environment.yml .env/fuzz
PATH=$PWD/.env/fuzz/bin:$PATH
build=build/fuzz
prefixes=$PWD/.env/fuzz
rm -f $build/CMakeCache.txt # The compilers and libraries differ between targets.
# The readers of SVG, palettes and snapshots are in the sketch library, whose own libraries `make` installs.
case " $* " in *" svg "* | *" palette "* | *" snapshot "*)
    prefixes="$prefixes;$PWD/.env/build"
    export CXX="$PWD/.env/build/bin/c++"
    ;;
esac
cmake -G Ninja -B $build --log-level=WARNING -DCMAKE_PREFIX_PATH="$prefixes" -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link -DBURIN_SANITIZE=ON -DBURIN_FUZZ=ON -DBURIN_WERROR=OFF
cmake --build $build --target fuzzer --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}"

# The readers take files, which are quickest in memory. A crash leaves its own behind.
TMPDIR=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$TMPDIR"' EXIT
trap 'exit 130' INT TERM
export TMPDIR OMP_NUM_THREADS=1 UBSAN_OPTIONS=print_stacktrace=1

status=0
for target; do
    run=$build/runs/$target
    mkdir -p "$run/corpus"
    case $target in
    3mf) source=src/formats/modules/3mf ;;
    usd?) source=src/formats/usd ;;
    palette) source=src/formats/swatches ;;
    svg) source=src/formats/drawing ;;
    snapshot) source=src/physics/snapshots ;;
    contents) source=src/stream/contents ;;
    rewrite) source=src/formats/modules/assimp ;;
    *) source=src/formats/$target ;;
    esac
    # The dictionary is every word that the reader's source has in quotes.
    { printf '%s\n' '"\xff\xfe"' && grep -rohsE '" ?[A-Za-z0-9_:]{1,32}"' "$source" src/formats/common/text.c; } | tr -d ' ' |
        sort -u >"$run/dictionary"
    if $build/fuzzer --target="$target" --seeds="$run/corpus" -dict="$run/dictionary" -artifact_prefix="$run/" \
        -max_total_time="$seconds" -max_len=16384 -timeout=10 -malloc_limit_mb=256 "$run/corpus" >"$run/log" 2>&1; then
        awk -v target="$target" '$2 == "DONE" { print target ": " substr($1, 2) " runs, " $4 " edges, no findings" }' "$run/log"
    else
        grep -v '^#[0-9]' "$run/log" | tail -n 70
        echo "$target failed. To run one input again: $build/fuzzer --target=$target FILE"
        status=1
    fi
done
exit $status
