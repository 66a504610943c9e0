#!/bin/sh
# Renders the manual's pictures into docs/images, and lists the presets in docs/gallery.md.
set -eu
cd "$(dirname "$0")/.."

# picture SCENE FRAME SIZE NAME
picture() {
    build/fulmen render "$1" --frames "$2" --size "$3" --background black --quality 88 --quiet \
        -o "docs/images/$4.jpg"
}

best_frame() {
    case $1 in
    engine) echo 42 ;;
    explosion | debris) echo 15 ;;
    battlefield) echo 33 ;;
    bolt) echo 2 ;;
    bullettime) echo 50 ;;
    embers) echo 60 ;;
    shockwave) echo 6 ;;
    fireworks) echo 40 ;;
    comet) echo 52 ;;
    ascension) echo 8 ;;
    storm) echo 3 ;;
    thunderstorm) echo 21 ;;
    title) echo 92 ;;
    dissolve | spell | sparkler) echo 48 ;;
    fireball) echo 30 ;;
    plume | ink) echo 60 ;;
    *) echo 20 ;;
    esac
}

{
    cat <<'END'
# Gallery

`fulmen new NAME` writes out any of these presets, ready to render and to edit. Each picture is one
frame over black; the frames themselves are transparent. Any preset can be
[placed in another scene](effects.md). `scripts/gallery.sh` makes this page.

| Picture | Preset |
| --- | --- |
END
    for scene in scenes/*.yaml; do
        name=$(basename "$scene" .yaml)
        picture "$scene" "$(best_frame "$name")" 480x270 "$name"
        printf '| ![%s](images/%s.jpg) | [%s](../%s): %s |\n' "$name" "$name" "$name" "$scene" \
            "$(sed -n '1s/^# //p' "$scene")"
    done
} >docs/gallery.md

picture scenes/storm.yaml "$(best_frame storm)" 1280x720 readme
# The tutorial's finished scene is the block that holds a loop.
awk -v RS='```' '/^yaml.*loop: true/ { print substr($0, 5) }' docs/tutorial.md |
    picture - 24 640x360 tutorial
