#!/bin/sh
# Checks which folder of src/ includes which, and that only src/cli prints or exits.
set -eu
cd "$(dirname "$0")/../src"

may_include() {
    case $1 in
    base) echo base ;;
    image) echo 'base|image' ;;
    compare) echo 'base|image|compare' ;;
    gpu) echo 'base|gpu|shaders' ;;
    scene) echo 'base|image|scene' ;;
    load) echo 'base|image|scene|load' ;;
    effect) echo 'base|image|scene|effect' ;;
    render) echo 'base|image|scene|effect|gpu|render|shaders' ;;
    job) echo 'base|image|scene|load|effect|gpu|render|job' ;;
    cli) echo '[a-z]+' ;;
    esac
}

status=0
for folder in *; do
    allowed=$(may_include "$folder")
    if grep -rn '^#include "' "$folder" | grep -Ev "#include \"($allowed)/[a-z0-9_/]+\.h(pp)?\""; then
        echo "src/$folder may include only from: $allowed" >&2
        status=1
    fi
    if [ "$folder" != cli ] && grep -rnE --include='*.[ch]' --include='*.cpp' \
        '\b(printf|puts|perror|g_print|g_printerr|exit)\(|\bstd(out|err)\b[,)]' "$folder"; then
        echo "only src/cli may print or exit" >&2
        status=1
    fi
done
exit $status
