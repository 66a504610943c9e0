#!/bin/sh
# Prints a GLSL file as members of a C++ struct, for src/render/particles/native.cpp.
set -eu

echo '#pragma once'
# A struct's constructor becomes a list in braces.
sed -En 's/^struct (\w+) \{/#define \1(...) \1{__VA_ARGS__}/p' "$1"
echo "#line 1 \"$1\""
# The two large structs are passed by reference, so a function cannot change its own copy.
sed -E '
    /^#include/ b
    s/^void \w+\(.*\);$//
    s/^const /static constexpr /
    s/^uniform //
    s/\bprecise //
    s/\b(inout|out) (\w+) /\2 \&/g
    s/\b(Particle|Exposure) ([pe][,)])/const \1 \&\2/g
    s/\bint\(/to_int(/g
    s/\b([0-9]+\.[0-9]+(e-?[0-9]+)?|[0-9]+e-?[0-9]+)\b/\1F/g
    s/\.([xyzw]{2,4}|[rgba]{2,4})\b/.swizzle("\1")/g
    s/\.[xr]\b/[0]/g
    s/\.[yg]\b/[1]/g
    s/\.[zb]\b/[2]/g
    s/\.[wa]\b/[3]/g
' "$1"
