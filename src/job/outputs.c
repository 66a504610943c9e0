#include "job/outputs.h"

#include <string.h>

#include "job/layers.h"

typedef struct {
    const Request *request;
    const Shot *shot;
    const Scene *scene;
    guint frame_count;
    GArray *outputs, *pictures;
} Planner;

// Replaces each {VARIABLE} in *text.
static bool substitute(const Planner *planner, const char *layer, char **text, GError **error) {
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, planner->scene->seed);
    g_autofree char *safe_layer = g_strdelimit(g_strdup(layer), "/", '_');
    g_autoptr(GString) result = g_string_new(NULL);
    const char *rest = *text;
    for (const char *open = NULL; (open = strchr(rest, '{')) && strchr(open, '}');) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        const char *value = g_str_equal(name, "layer") ? safe_layer
                            : g_str_equal(name, "seed")
                                ? seed
                                : g_hash_table_lookup(planner->shot->variables, name);
        if (!value)
            return error_set(error, STATUS_BAD_INPUT,
                             "unknown {%s} in an output's name (there are {name}, {shot}, {seed}, "
                             "{layer} and the fields of --vary)",
                             name);
        // As a folder's name, ".." would lead out of the place that the user chose.
        g_string_append(g_string_append_len(result, rest, open - rest),
                        g_str_equal(value, "..") ? "__" : value);
        rest = open + strlen(name) + 2;
    }
    g_string_append(result, rest);
    g_free(*text);
    *text = g_strdup(result->str);
    return true;
}

// Outputs that want the same pixels share a picture.
static int picture_index(const Planner *planner, Picture wanted) {
    if (!layer_is_light(wanted.layer)) {
        wanted.image.type = SAMPLE_F32;
        wanted.image.encoding = ENCODING_SCENE_LINEAR;
    }
    for (int i = 0; i < (int)planner->pictures->len; i++) {
        const Picture *picture = &g_array_index(planner->pictures, Picture, i);
        if (picture->layer == wanted.layer && picture->element == wanted.element &&
            picture->image.type == wanted.image.type &&
            picture->image.encoding == wanted.image.encoding)
            return i;
    }
    g_array_append_val(planner->pictures, wanted);
    return (int)planner->pictures->len - 1;
}

static bool describe_pixels(const Planner *planner, Output *output, Layer layer, GError **error) {
    const Request *request = planner->request;
    const Format *format = output->format;
    bool chosen_depth = request->depth && format->depths[1];
    output->settings = (FileSettings){
        .depth = chosen_depth ? request->depth : format->depths[0],
        .alpha = request->alpha,
        .smallest = request->smallest,
        .quality = request->quality,
        .color_space =
            format->has_color_space && layer_is_light(layer) ? request->color_space : COLOR_REC709,
        .fps_numerator = planner->scene->fps.numerator,
        .fps_denominator = planner->scene->fps.denominator,
    };
    // Eight bits are too coarse for distances, and for vectors unless a sheet fits their range.
    bool has_whole_range =
        measure_is_in_pixels(layer_measure(layer)) && output->type != OUTPUT_SHEET;
    if ((layer == LAYER_DEPTH || has_whole_range) && output->settings.depth == 8 &&
        format->depths[1])
        output->settings.depth = format->depths[1];
    if (has_whole_range && (output->settings.depth == 8 || format->is_video))
        return error_set(error, STATUS_BAD_INPUT,
                         "the layer '%s' needs an EXR or PNG output, or a sheet; %s is too coarse",
                         layer_name(&(Picture){.layer = layer}), format->name);
    if (layer_measure(layer) == MEASURE_SHARES && (!format->has_alpha || format->is_video))
        return error_set(error, STATUS_BAD_INPUT,
                         "the layer '%s' has four channels, so it needs a PNG, TGA or EXR output",
                         layer_name(&(Picture){.layer = layer}));
    output->image = (Image){.width = planner->scene->size[0], .height = planner->scene->size[1]};
    if (output->type == OUTPUT_CONTACT_SHEET)
        return (!format->is_linear && !format->is_video) ||
               error_set(error, STATUS_BAD_INPUT, "a contact sheet is a PNG, JPEG or TGA file");
    if (!format_describe(format, &output->settings, &output->image, error))
        return false;
    if (!layer_is_light(layer) && format->is_linear)
        output->image.type = SAMPLE_F32;
    return true;
}

static bool check_name(const Planner *planner, const Output *output, const char *text,
                       GError **error) {
    if (output->type == OUTPUT_STREAM)
        return true;
    if (output->type == OUTPUT_FILES)
        return output->pattern.digits || planner->frame_count == 1 ||
               error_set(error, STATUS_BAD_INPUT,
                         "%u frames cannot all be written to '%s': put #### in the file's name, or "
                         "choose one with --frames",
                         planner->frame_count, text);
    if (output->type == OUTPUT_SHEET && output->format->is_video)
        return error_set(error, STATUS_BAD_INPUT, "the sheet '%s' cannot be a video", text);
    if (output->pattern.digits)
        return error_set(error, STATUS_BAD_INPUT,
                         "'%s' is one file for all frames, so it takes no frame mark", text);
    return planner->request->shard_count < 2 ||
           error_set(error, STATUS_BAD_INPUT,
                     "'%s' is one file for all frames, so --shard cannot divide it", text);
}

static bool add_output(const Planner *planner, Output wanted, const char *text,
                       const Picture *layers, guint layer_count, GError **error) {
    // The mark is found first, so that a '#' in the scene's name stays text.
    wanted.pattern = pattern_parse(text);
    wanted.pictures = g_array_new(false, false, sizeof(int));
    g_array_append_val(planner->outputs, wanted);
    Output *output = &g_array_index(planner->outputs, Output, planner->outputs->len - 1);
    if (!check_name(planner, output, text, error) ||
        !substitute(planner, layer_name(layers), &output->pattern.before, error) ||
        !substitute(planner, layer_name(layers), &output->pattern.after, error) ||
        !describe_pixels(planner, output, layers->layer, error))
        return false;
    for (guint i = 0; i < layer_count; i++) {
        int index =
            picture_index(planner, (Picture){layers[i].layer, layers[i].element, output->image});
        g_array_append_val(output->pictures, index);
    }
    return true;
}

// Adds an output for each layer if the name has {layer} in it, else one output.
static bool add_outputs(const Planner *planner, OutputType type, const char *text,
                        const GArray *layers, GError **error) {
    Output output = {.type = type};
    if (type == OUTPUT_FILES && g_str_equal(text, "-")) {
        const char *name = planner->request->stream_format;
        output = (Output){OUTPUT_STREAM, .format = format_named(name ? name : "png", error)};
    } else {
        output.format = format_for_path(text, error);
    }
    if (!output.format)
        return false;
    if (type == OUTPUT_FILES && output.format->is_video)
        output.type = OUTPUT_VIDEO;

    const Picture *first = &g_array_index(layers, Picture, 0);
    if (!strstr(text, "{layer}")) {
        bool all = type == OUTPUT_FILES && output.format->holds_layers;
        return add_output(planner, output, text, first, all ? layers->len : 1, error);
    }
    for (guint i = 0; i < layers->len; i++)
        if (!add_output(planner, output, text, first + i, 1, error))
            return false;
    return true;
}

// Completes a name that is only a folder.
static char *complete_name(const Planner *planner, const char *text, const GArray *layers) {
    if (!g_str_has_suffix(text, "/"))
        return g_strdup(text);
    const char *ending = planner->request->contact_cells ? ".preview" : ".####";
    return g_strconcat(text, "{shot}", layers->len > 1 ? ".{layer}" : "", ending, ".png", NULL);
}

static bool check_layers_are_used(const Planner *planner, const GArray *layers, GError **error) {
    for (int i = 0; i < (int)planner->pictures->len; i++)
        if (g_array_index(planner->pictures, Picture, i).layer != LAYER_ALL)
            return true;
    const char *const *sheets = planner->request->sheets;
    if (layers->len > 1 && sheets && *sheets)
        return error_set(error, STATUS_BAD_INPUT,
                         "a sheet holds one layer, even as EXR; for --layers put {layer} in its "
                         "name, as in --sheet 'sheets/{layer}.exr'");
    return layers->len == 1 ||
           error_set(error, STATUS_BAD_INPUT,
                     "--layers needs an EXR output, or {layer} in an output's name");
}

static bool is_empty(const char *const *list) {
    return !list || !*list;
}

static bool check_options_are_used(const Planner *planner, GError **error) {
    bool has_quality = false;
    bool has_color_space = false;
    bool has_cells = false;
    for (guint i = 0; i < planner->outputs->len; i++) {
        const Output *output = &g_array_index(planner->outputs, Output, i);
        has_quality |= output->format->has_quality;
        has_color_space |= output->format->has_color_space;
        has_cells |= output->type == OUTPUT_SHEET || output->type == OUTPUT_CONTACT_SHEET;
    }
    if (planner->request->quality && !has_quality)
        return error_set(error, STATUS_BAD_INPUT, "--quality needs a JPEG, MP4 or WebM output");
    if (planner->request->color_space != COLOR_REC709 && !has_color_space)
        return error_set(error, STATUS_BAD_INPUT, "--color-space needs an EXR output");
    if (planner->request->has_sheet_fade && is_empty(planner->request->sheets))
        return error_set(error, STATUS_BAD_INPUT, "--sheet-fade needs --sheet");
    return !planner->request->columns || has_cells ||
           error_set(error, STATUS_BAD_INPUT, "--columns needs --sheet");
}

static void output_clear(void *data) {
    Output *output = data;
    pattern_clear(&output->pattern);
    g_array_unref(output->pictures);
}

static bool add_all_outputs(const Planner *planner, GError **error) {
    const Request *request = planner->request;
    g_autoptr(GArray) layers = layers_choose(planner->scene, request->layers, error);
    if (!layers)
        return false;

    const char *const fallback[] = {request->contact_cells ? "out/" : "out/{name}/", NULL};
    const char *const *names =
        is_empty(request->outputs) && is_empty(request->sheets) ? fallback : request->outputs;
    OutputType type = request->contact_cells ? OUTPUT_CONTACT_SHEET : OUTPUT_FILES;
    for (; !is_empty(names); names++) {
        g_autofree char *name = complete_name(planner, *names, layers);
        if (!add_outputs(planner, type, name, layers, error))
            return false;
    }
    for (names = request->sheets; !is_empty(names); names++)
        if (!add_outputs(planner, OUTPUT_SHEET, *names, layers, error))
            return false;
    return check_layers_are_used(planner, layers, error) && check_options_are_used(planner, error);
}

GArray *outputs_choose(const Request *request, const Shot *shot, const Scene *scene,
                       guint frame_count, GArray *pictures, GError **error) {
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(Output));
    g_array_set_clear_func(outputs, output_clear);
    Planner planner = {request, shot, scene, frame_count, outputs, pictures};
    return add_all_outputs(&planner, error) ? g_steal_pointer(&outputs) : NULL;
}
