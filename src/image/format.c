#include "image/format.h"

#include <stdlib.h>
#include <string.h>

#include "image/codecs/encoders.h"
#include "image/whole_file.h"

static bool encode_raw(const FileContent *content, FILE *stream, G_GNUC_UNUSED GError **error) {
    const Image *image = content->layers[0].image;
    (void)fwrite(image->pixels, image_row_bytes(image), (size_t)image->height, stream);
    return true;
}

static const Format formats[] = {
    {"png", .depths = {8, 16}, .has_alpha = true, .encode = encode_png},
    {"exr", .depths = {16, 32}, .has_alpha = true, .is_linear = true, .holds_layers = true,
     .has_color_space = true, .encode = encode_exr},
    {"jpg", "jpeg", .depths = {8}, .has_quality = true, .encode = encode_jpeg},
    {"tga", .depths = {8}, .has_alpha = true, .encode = encode_tga},
    {"hdr", .depths = {32}, .is_linear = true, .encode = encode_hdr},
    {"raw", "rgba", .depths = {8, 16, 32}, .has_alpha = true, .encode = encode_raw},
    {"mov", .depths = {16}, .has_alpha = true, .is_video = true},
    {"webm", .depths = {8}, .has_alpha = true, .has_quality = true, .is_video = true},
    {"mp4", .depths = {8}, .has_quality = true, .is_video = true},
    {"gif", .depths = {8}, .is_video = true},
    {"apng", .depths = {8, 16}, .has_alpha = true, .is_video = true},
};

static const Format *find_format(const char *name) {
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++)
        if (g_ascii_strcasecmp(name, format->name) == 0 ||
            (format->other_extension && g_ascii_strcasecmp(name, format->other_extension) == 0))
            return format;
    return NULL;
}

static void refuse_format(const char *problem, const char *subject, GError **error) {
    g_autoptr(GString) names = g_string_new(formats[0].name);
    for (size_t i = 1; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(names, ", %s", formats[i].name);
    error_set(error, STATUS_BAD_INPUT, "%s '%s' (choose from %s)", problem, subject, names->str);
}

const Format *format_named(const char *name, GError **error) {
    const Format *format = find_format(name);
    if (!format)
        refuse_format("unknown format", name, error);
    return format;
}

const Format *format_for_path(const char *path, GError **error) {
    const char *dot = strrchr(path, '.');
    const Format *format = dot ? find_format(dot + 1) : NULL;
    if (!format)
        refuse_format("no known extension on", path, error);
    return format;
}

// Returns 0 when the format offers a choice, but not this one.
static int choose_depth(const Format *format, int wanted) {
    if (!wanted || !format->depths[1])
        return format->depths[0];
    for (size_t i = 0; i < G_N_ELEMENTS(format->depths); i++)
        if (format->depths[i] == wanted)
            return wanted;
    return 0;
}

bool format_describe(const Format *format, const FileSettings *settings, Image *image,
                     GError **error) {
    int depth = choose_depth(format, settings->depth);
    if (!depth)
        return error_set(error, STATUS_BAD_INPUT, "%s has a depth of %d or %d bits, not %d",
                         format->name, format->depths[0], format->depths[1], settings->depth);
    if (format->is_linear || depth == 32) {
        // Light that is yet to be converted to another space must not be rounded twice.
        image->type =
            depth == 16 && settings->color_space == COLOR_REC709 ? SAMPLE_F16 : SAMPLE_F32;
        image->encoding = ENCODING_SCENE_LINEAR;
    } else {
        image->type = depth == 8 ? SAMPLE_U8 : SAMPLE_U16;
        image->encoding = format->has_alpha ? settings->alpha : ENCODING_FLATTENED;
    }
    return true;
}

GBytes *format_encode(const Format *format, const FileContent *content, GError **error) {
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    bool encoded = !stream || format->encode(content, stream, error);
    bool stored = stream && !ferror(stream);
    stored = stream && fclose(stream) == 0 && stored;
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    if (encoded && !stored)
        error_set(error, STATUS_WRITE_FAILED, "not enough memory for a %s file", format->name);
    return encoded && stored ? g_steal_pointer(&bytes) : NULL;
}

bool format_write(const Format *format, const FileContent *content, const char *path,
                  GError **error) {
    g_autoptr(WholeFile) file = whole_file_open(path, error);
    return file && format->encode(content, whole_file_stream(file), error) &&
           whole_file_commit(file, error);
}
