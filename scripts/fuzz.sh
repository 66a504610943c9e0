#!/bin/bash
# Runs libFuzzer on the parsers, under ASan and UBSan. Needs clang and libclang-rt-dev.
# Usage: scripts/fuzz.sh [SECONDS [scene|chan|table|cloud|gltf|svg|range|pattern]...]
# Corpora, and inputs that fail, stay in build/fuzz/.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(scene chan table cloud gltf svg range pattern)
build=build/fuzz
# The two that are left out need a C++ runtime, which linking as C does not bring.
checks='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr,function'

for target in "${targets[@]}"; do
    program=$build/tests/fuzz/fuzz_$target
    make -s CC=clang BUILD=$build "$program" \
        CFLAGS="-O1 -g $checks -fno-sanitize-recover=all"
    mkdir -p "$build/corpus/$target"
    [ "$target" != scene ] || cp scenes/*.yaml $build/corpus/scene
    # The reference page names every field and choice, in backticks or in its lists of values.
    grep -oE '[a-z_]{3,}' docs/reference.md | sort -u | sed 's/.*/"&"/' > $build/words
    G_SLICE=always-malloc "$program" -max_total_time="$seconds" -max_len=4096 -timeout=30 \
        -dict=$build/words -print_final_stats=1 -artifact_prefix=$build/ \
        "$build/corpus/$target" "tests/fuzz/seeds/$target"
done
