#include "cli/request.h"

#include <string.h>
#include <unistd.h>

#include "cli/interrupt.h"

enum { MOST_THREADS = 1024, MOST_SHARDS = 1000000, MOST_COLUMNS = 65536, BEST_QUALITY = 100 };
enum { WIDEST_FADE = 50 };

const Option scene_options[] = {
    {"size", "WxH", .help = "the image's size in pixels, such as 1920x1080"},
    {"fps", "RATE",
     .help = "render at this rate, such as 25, 29.97 or 24000/1001; footage keeps its speed"},
    {"seed", "N", .help = "the random seed; a range such as 1-10 renders the scene once with each"},
    {"background", "COLOR", .help = "a colour to put under the picture, or transparent"},
    {"set", "PATH=VALUE", .help = "override a field, as in emitters.sparks.rate=500"},
    {"vary", "PATH=A,B,C", .help = "render the scene once with each value of a field"},
    {0},
};

const Option frame_options[] = {
    {"frames", "SPEC", .help = "which frames: 7, 1-48, 1-48x4, 1,5,9-12 or -3-2"},
    {"shard", "I/N", .help = "take every Nth frame, starting with the Ith, to share out a render"},
    {0},
};

const Option picture_options[] = {
    {"depth", "8|16|32", .help = "bits per channel: 8 or 16 for PNG, 16 or 32 for EXR"},
    {"alpha", "display|linear|premultiplied",
     .help = "how the next program will blend the frames; by default display"},
    {0},
};

const Option file_options[] = {
    {"output", "PATTERN",
     "where the frames go; #### stands for the frame number, the extension picks the format, and - "
     "is standard output; may be repeated",
     'o'},
    {"format", "png|raw|exr|jpg|tga|hdr", .help = "the format of the frames on standard output"},
    {"sheet", "FILE", .help = "write all frames as a sprite sheet, with its JSON beside it"},
    {"columns", "N", .help = "the number of frames in each row of a sheet"},
    {"sheet-fade", "PERCENT",
     .help = "how far into each cell a sheet fades from the edge; 0 for no fade"},
    {"layers", "NAMES",
     .help = "also write layers: all, effect, glow, light, shadow, depth, motion, normal, "
             "distortion, or parts by their names"},
    {"color-space", "rec709|acescg|aces2065-1", .help = "the colour space of EXR files"},
    {"smallest", .help = "spend time to make PNG and EXR files small"},
    {"quality", "N", .help = "1 to 100, for JPEG, MP4 and WebM"},
    {0},
};

const Option device_options[] = {
    {"device", "auto|cpu|gpu|INDEX",
     .help = "the OpenGL device; 'fulmen devices' lists the indices"},
    {"threads", "N", .help = "the number of threads; by default one for each usable CPU"},
    {"rasteriser", "auto|tiles|quads", .help = "how sprites are drawn; auto suits the device"},
    {"gas-cache", "FOLDER",
     .help = "where checkpoints of gas are kept, or off; by default $FULMEN_GAS_CACHE, or else "
             "fulmen/gas in $XDG_CACHE_HOME"},
    {"gas-cache-size", "MB",
     .help = "the most megabytes of checkpoints; by default $FULMEN_GAS_CACHE_SIZE, or else 2000"},
    {0},
};

static bool read_pair(const char *text, const char *separators, guint64 most, guint64 pair[2]) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    return g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[0], 10, 1, most, &pair[0], NULL) &&
           g_ascii_string_to_unsigned(parts[1], 10, 1, most, &pair[1], NULL);
}

static void override(Request *request, const char *path, const char *value) {
    if (value)
        g_ptr_array_add(request->overrides, g_strconcat(path, "=", value, NULL));
}

static bool read_size(const char *text, Request *request, GError **error) {
    guint64 size[2];
    if (!text)
        return true;
    if (!read_pair(text, "xX", G_MAXINT, size))
        return error_set(error, STATUS_BAD_INPUT,
                         "--size takes a width and a height, such as 1920x1080, not '%s'", text);
    g_autofree char *value = g_strdup_printf("[%d, %d]", (int)size[0], (int)size[1]);
    override(request, "size", value);
    return true;
}

static bool read_overrides(const Arguments *arguments, Request *request, GError **error) {
    for (const char *const *text = arguments_all(arguments, "set"); *text; text++)
        g_ptr_array_add(request->overrides, g_strdup(*text));
    override(request, "background", arguments_text(arguments, "background", NULL));
    const char *seed = arguments_text(arguments, "seed", NULL);
    if (seed && !strpbrk(seed + 1, "-,"))
        override(request, "seed", seed);
    else
        request->seeds = seed;
    return read_size(arguments_text(arguments, "size", NULL), request, error);
}

static bool read_shard(const char *text, Request *request, GError **error) {
    guint64 share[2];
    if (!text)
        return true;
    if (!read_pair(text, "/", MOST_SHARDS, share) || share[0] > share[1])
        return error_set(error, STATUS_BAD_INPUT,
                         "--shard takes I/N with I from 1 to N, such as 2/8, not '%s'", text);
    request->shard = (int)share[0];
    request->shard_count = (int)share[1];
    return true;
}

// An empty one counts as unset.
static const char *variable(const char *name) {
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static bool read_gas_cache(const Arguments *arguments, Request *request, GError **error) {
    request->gas_cache = arguments_text(arguments, "gas-cache", variable("FULMEN_GAS_CACHE"));
    if (request->gas_cache && !*request->gas_cache)
        return error_set(error, STATUS_BAD_INPUT, "--gas-cache takes a folder, or off");
    const char *size = variable("FULMEN_GAS_CACHE_SIZE");
    guint64 megabytes = 0;
    if (size && !g_ascii_string_to_unsigned(size, 10, 1, G_MAXINT, &megabytes, NULL))
        return error_set(error, STATUS_BAD_INPUT,
                         "FULMEN_GAS_CACHE_SIZE is a whole number of megabytes, not '%s'", size);
    request->gas_cache_size = (int)megabytes;
    return arguments_integer(arguments, "gas-cache-size", 1, G_MAXINT, &request->gas_cache_size,
                             error);
}

static int count_dashes(const char *const *words) {
    int count = 0;
    for (; *words; words++)
        count += g_str_equal(*words, "-");
    return count;
}

static bool check_streams(const Arguments *arguments, const Request *request, GError **error) {
    int streams = count_dashes(request->outputs);
    const char *problem = NULL;
    if (count_dashes(request->scenes) > 1)
        problem = "standard input holds only one scene";
    else if (streams > 1)
        problem = "-o - may be given only once";
    else if (!streams && request->stream_format)
        problem = "--format is for -o -; a file's extension picks its format";
    else if (streams && arguments_has(arguments, "json"))
        problem = "--json and -o - cannot share standard output";
    else if (streams && isatty(STDOUT_FILENO))
        problem = "-o - would write pictures to a terminal: pipe or redirect them";
    return !problem || error_set(error, STATUS_BAD_INPUT, "%s", problem);
}

bool request_from_arguments(const Arguments *arguments, Request *request, GError **error) {
    *request = (Request){
        .scenes = arguments_operands(arguments),
        .overrides = g_ptr_array_new_null_terminated(1, g_free, true),
        .fps = arguments_text(arguments, "fps", NULL),
        .variations = arguments_all(arguments, "vary"),
        .frames = arguments_text(arguments, "frames", NULL),
        .outputs = arguments_all(arguments, "output"),
        .sheets = arguments_all(arguments, "sheet"),
        .has_sheet_fade = arguments_has(arguments, "sheet-fade"),
        .stream = stdout,
        .stream_format = arguments_text(arguments, "format", NULL),
        .layers = arguments_all(arguments, "layers"),
        .alpha = (Encoding)arguments_choice(arguments, "alpha", ENCODING_DISPLAY),
        .color_space = (ColorSpace)arguments_choice(arguments, "color-space", COLOR_REC709),
        .smallest = arguments_has(arguments, "smallest"),
        .skip_existing = arguments_has(arguments, "skip-existing"),
        .report_strokes = arguments_has(arguments, "json"),
        .device = arguments_text(arguments, "device", NULL),
        .rasteriser = (Rasteriser)arguments_choice(arguments, "rasteriser", RASTERISER_AUTO),
        .stop = interrupt_catch(),
    };
    return read_overrides(arguments, request, error) &&
           read_shard(arguments_text(arguments, "shard", NULL), request, error) &&
           arguments_integer(arguments, "depth", 1, G_MAXINT, &request->depth, error) &&
           arguments_integer(arguments, "quality", 1, BEST_QUALITY, &request->quality, error) &&
           arguments_integer(arguments, "columns", 1, MOST_COLUMNS, &request->columns, error) &&
           arguments_integer(arguments, "sheet-fade", 0, WIDEST_FADE, &request->sheet_fade,
                             error) &&
           arguments_integer(arguments, "threads", 1, MOST_THREADS, &request->threads, error) &&
           read_gas_cache(arguments, request, error) && check_streams(arguments, request, error);
}
