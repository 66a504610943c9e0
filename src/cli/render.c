// The commands render and verify, which take the same options.
#include "cli/progress.h"
#include "cli/request.h"
#include "cli/watch.h"

static const Option resume_options[] = {
    {"skip-existing", .help = "keep frames that are whole and made from this scene and settings"},
    {0},
};

static bool run_render(const Arguments *arguments, GError **error) {
    g_auto(Request) request = {0};
    return request_from_arguments(arguments, &request, error) &&
           watch_or_render(arguments, &request, error);
}

static bool run_verify(const Arguments *arguments, GError **error) {
    g_auto(Request) request = {0};
    return request_from_arguments(arguments, &request, error) &&
           progress_run(arguments, job_verify, &request, error);
}

const Command render_command = {
    .name = "render",
    .operands = "SCENE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "render scenes to frames, videos or sprite sheets",
    .description =
        "Renders each scene, by default to out/NAME/NAME.####.png. A SCENE of - is read from "
        "standard input. A scene that fails does not stop the others.\n\n"
        "An output may end in .png, .exr, .jpg, .tga, .hdr, .raw, .mov, .webm, .mp4, .gif or "
        ".apng. Its name may hold {name} (the scene file's name without its extension), {shot} "
        "(the same with the varied values), {seed}, {layer} and the {PATH} of a --vary. A "
        "backslash makes a frame "
        "mark plain text, as in take\\#2.####.png.",
    .options = {file_options, frame_options, scene_options, picture_options, resume_options,
                watch_options, device_options, progress_options},
    .run = run_render,
};

const Command verify_command = {
    .name = "verify",
    .operands = "SCENE...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "list the frames that are missing, broken or stale",
    .description =
        "Lists the files that render, with the same options, would have to make: those "
        "that are missing, broken, or stale because the scene, an asset, a setting or "
        "the program has changed. The exit status is 1 if there are any. Needs no OpenGL.",
    .options = {file_options, frame_options, scene_options, picture_options, resume_options,
                device_options, progress_options},
    .run = run_verify,
};
