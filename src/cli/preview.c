#include "cli/progress.h"
#include "cli/request.h"
#include "cli/watch.h"

enum { USUAL_CELLS = 12, MOST_CELLS = 1024 };

static const Option preview_options[] = {
    {"output", "FILE", "the sheet, as PNG, JPEG or TGA; by default out/NAME.preview.png", 'o'},
    {"cells", "N", .help = "how many frames to show; by default 12"},
    {"columns", "N", .help = "cells in a row"},
    {"frames", "SPEC", .help = "the frames to choose from; by default the whole scene"},
    {"guides", .help = "draw holdouts, points, paths, emitters, effects and the ground"},
    {0},
};

static bool run_preview(const Arguments *arguments, GError **error) {
    g_auto(Request) request = {0};
    if (!request_from_arguments(arguments, &request, error))
        return false;
    request.contact_cells = USUAL_CELLS;
    request.guides = arguments_has(arguments, "guides");
    return arguments_integer(arguments, "cells", 1, MOST_CELLS, &request.contact_cells, error) &&
           watch_or_render(arguments, &request, error);
}

const Command preview_command = {
    .name = "preview",
    .operands = "SCENE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "make a contact sheet of a whole effect",
    .description = "Renders small frames at even steps through each scene and lays them out in one "
                   "picture, each above its number and time.",
    .options = {preview_options, scene_options, watch_options, device_options, progress_options},
    .run = run_preview,
};
