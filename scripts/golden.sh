#!/bin/sh
# Tests every preset against tests/golden. Takes the options of `fulmen test`, such as --update.
set -eu

root=$(dirname "$0")/..
export FULMEN_GAS_CACHE="${FULMEN_GAS_CACHE:-off}"
exec "${FULMEN:-$root/build/fulmen}" test "$root"/scenes/*.yaml --golden "$root/tests/golden" \
    --size 480x270 --frames 9,22 "$@"
