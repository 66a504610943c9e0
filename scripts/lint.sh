#!/bin/bash
# Runs every linter on the files that are named, or on all of the project's.
# Usage: scripts/lint.sh [FILE]...   (paths from the top of the repository)
set -euo pipefail
cd "$(dirname "$0")/.."

files=("$@")
[ $# -gt 0 ] || mapfile -t files < <(find src shaders bench tests scripts .ci -type f | sort)

status=0
# Usage: lint PATTERN XARGS-ARGUMENT...
lint() {
    printf '%s\n' "${files[@]}" | { grep -E "$1" || true; } | xargs -r -d '\n' "${@:2}" || status=1
}

lint '\.([ch]|[ch]pp|glsl|comp|vert|frag)$' clang-format --dry-run --Werror
lint '\.(sh|bash)$|^\.ci/run$' shellcheck
lint '\.py$' flake8
scripts/check-includes.sh || status=1
make -s build/compile_flags.txt
lint '\.c$' -n 4 -P "$(nproc)" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics -p build
exit $status
