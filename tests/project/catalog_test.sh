#!/bin/sh
# The effects' header and their page of the manual are what their rows give. `make effects` writes them.
set -eu
[ -x "$1/catalog" ] || exit 77
"$1/catalog" header | diff - include/burin/sketch/effects.h
"$1/catalog" manual | diff - docs/catalog.md
