#!/bin/sh
# A folder under src/ includes only folders that come later in this list. Public headers include none.
# studio/program is a command line, and ranks as one.
set -eu
layers='cli studio host render trace draw compile stream package lod physics formats geometry scene color base'

grep -rnE '^[[:space:]]*#[[:space:]]*include' src include examples | awk -F: -v layers="$layers" '
    function fault(why) { print $1 ":" $2 ": " why; faults++ }
    BEGIN { count = split(layers, names, " "); for (i = 1; i <= count; i++) rank[names[i]] = i }
    {
        split($1, from, "/")
        if ($1 ~ /^src\/studio\/program\//) from[2] = "cli"
        match($3, /["<][^">]*/)
        header = substr($3, RSTART + 1, RLENGTH - 1)
        quoted = substr($3, RSTART, 1) == "\""
        nested = split(header, to, "/") > 1
        if (header ~ /\.\.\//) fault("name " header " from src/, without ..")
        else if (from[1] != "src") { if (nested && to[1] in rank) fault("only src/ may include " header) }
        else if (!(from[2] in rank)) fault(from[2] " is not a layer; give it a place in the list")
        else if (to[1] in rank) { seen++; if (rank[to[1]] < rank[from[2]]) fault(from[2] " may not include " header) }
        else if (quoted && nested) fault(header " does not start with a layer")
    }
    END { print seen + 0 " includes checked"; exit faults || !seen }'
