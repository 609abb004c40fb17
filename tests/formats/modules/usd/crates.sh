#!/bin/sh
# Makes each sample's crate again with OpenUSD's usdcat, so that the tests have files that Burin did not write.
set -eu
cd "$(dirname "$0")"
for name in composed library moving rigged studio; do
    usdcat $name.usda -o $name.usdc
done
USD_WRITE_NEW_USDC_FILES_AS_VERSION=0.6.0 usdcat instanced.usda -o instanced.usdc
