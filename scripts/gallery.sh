#!/bin/sh
# gallery.sh AREA SHEET: exports frame 240 of each sketch in examples/AREA into build/gallery/AREA, and makes their sheet.
set -eu
pictures=build/gallery/$1
rm -rf "$pictures"
mkdir -p "$pictures"
for sketch in "examples/$1"/*.c; do
    (cd build && ./burin export "../$sketch" --frame 240 -o "../$pictures/$(basename "$sketch" .c).png")
done
build/contact_sheet "$2" "$pictures"/*.png
