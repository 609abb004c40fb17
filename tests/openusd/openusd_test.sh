#!/bin/sh
# openusd_test.sh BUILD [FILE...]: Burin beside OpenUSD, on those files or else on the tests' samples. It is skipped
# unless usdchecker is on PATH, with the Python that has its bindings beside it.
set -eu
checker=$(command -v usdchecker) || exit 77
[ -e "$1/modules/burin_usd.so" ] || exit 77
here=$(dirname "$0")
build=$1
shift
samples=$here/../formats/modules/usd
[ $# -gt 0 ] || set -- "$samples/composed.usda" "$samples/instanced.usda" "$samples/moving.usda" \
    "$samples/rigged.usda" "$samples/studio.usda"
exec "$(dirname "$checker")/python3" -B "$here/compare.py" "$build/burin" "$@"
