// OpenEXR's other C interface unpacks everything, but reads only R, G, B, A and Y, from the first
// part of a named file. So the part is copied, still packed, into a file in memory in which the
// layer's channels have those names.
#include "image/exr/lossy.h"

#include <ImfCRgbaFile.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STRIP_ROWS = 32 };

static const char *const rgba_names[] = {"R", "G", "B", "A", "Y", "RY", "BY", NULL};

static bool is_dwa(const ExrPart *part) {
    return part->compression == EXR_COMPRESSION_DWAA || part->compression == EXR_COMPRESSION_DWAB;
}

bool exr_lossy_is_needed(const ExrPart *part) {
    for (int i = 0; i < part->channels->num_channels; i++)
        if (part->channels->entries[i].x_sampling != 1 ||
            part->channels->entries[i].y_sampling != 1)
            return true;
    return is_dwa(part) || part->compression == EXR_COMPRESSION_B44 ||
           part->compression == EXR_COMPRESSION_B44A;
}

static const char *name_of(const ExrPart *part, int channel) {
    return part->channels->entries[channel].name.str;
}

// Orders two channels by their prefixes alone.
static int compare_prefixes(const char *a, const char *b) {
    g_autofree char *first = exr_channel_prefix(a);
    g_autofree char *second = exr_channel_prefix(b);
    return strcmp(first, second);
}

// The name that a channel of the layer has in the copy; NULL for the channels of other layers.
static const char *rgba_name(const ExrPart *part, const ExrLayer *layer, int channel) {
    const char *suffix = exr_channel_suffix(name_of(part, channel));
    bool is_grey = layer->channels[0] == layer->channels[1];
    for (int i = 3; i >= 0; i--)
        if (layer->channels[i] == channel)
            return g_strv_contains(rgba_names, suffix) ? suffix
                   : is_grey && i != EXR_ALPHA         ? "Y"
                                                       : rgba_names[i];
    bool is_chroma = layer->has_chroma && g_str_has_suffix(suffix, "Y") &&
                     g_strv_contains(rgba_names, suffix) &&
                     !compare_prefixes(name_of(part, channel), name_of(part, layer->channels[0]));
    return is_chroma ? suffix : NULL;
}

// Channels are packed in the order of their names, so the new names must keep that order.
// "!" sorts before any letter, and the dot leaves each suffix as it was.
static GPtrArray *rename_channels(const ExrPart *part, const ExrLayer *layer) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const char *last = "";
    for (int i = 0; i < part->channels->num_channels; i++) {
        const char *name = rgba_name(part, layer, i);
        last = name ? name : last;
        g_ptr_array_add(names,
                        name ? g_strdup(name) : g_strconcat(last, "!.", name_of(part, i), NULL));
    }
    return names;
}

// DWA picks a channel's method by its suffix, and packs colour layers in the order of their
// prefixes. With no prefix, the layer comes first in the copy, so it must be first in the file.
static bool survives_renaming(const ExrPart *part, const ExrLayer *layer, const GPtrArray *names) {
    for (int i = 0; i < part->channels->num_channels; i++) {
        const char *suffix = exr_channel_suffix(name_of(part, i));
        if (i > 0 && strcmp(names->pdata[i - 1], names->pdata[i]) >= 0)
            return false;
        if (!is_dwa(part) || names->len == 1)
            continue;
        if (!g_str_equal(suffix, exr_channel_suffix(names->pdata[i])) ||
            (g_str_equal(suffix, "R") &&
             compare_prefixes(name_of(part, i), name_of(part, layer->channels[0])) < 0))
            return false;
    }
    return true;
}

static bool write_header(exr_context_t copy, const ExrPart *part, const GPtrArray *names) {
    exr_attr_chromaticities_t primaries; // they give the weights of Y
    memcpy(&primaries, &part->tags.chromaticities, sizeof primaries);
    int index = 0;
    bool failed =
        exr_set_longname_support(copy, true) ||
        exr_add_part(copy, NULL, part->is_tiled ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE,
                     &index) ||
        exr_initialize_required_attr(copy, 0, &part->data, &part->data, 1, &(exr_attr_v2f_t){0}, 1,
                                     EXR_LINEORDER_INCREASING_Y, part->compression) ||
        (part->is_tiled &&
         exr_set_tile_descriptor(copy, 0, (uint32_t)part->chunk_width, (uint32_t)part->chunk_height,
                                 EXR_TILE_ONE_LEVEL, EXR_TILE_ROUND_DOWN)) ||
        (part->tags.has_chromaticities &&
         exr_attr_set_chromaticities(copy, 0, "chromaticities", &primaries));
    for (guint i = 0; i < names->len && !failed; i++) {
        const exr_attr_chlist_entry_t *channel = &part->channels->entries[i];
        failed = exr_add_channel(copy, 0, names->pdata[i], channel->pixel_type,
                                 (exr_perceptual_treatment_t)channel->p_linear, channel->x_sampling,
                                 channel->y_sampling);
    }
    return !failed && !exr_write_header(copy);
}

typedef struct {
    const ExrPart *part;
    exr_context_t context;
} Copy;

static bool copy_chunk(const exr_chunk_info_t *chunk, int x, int y, void *context) {
    const Copy *copy = context;
    const ExrPart *part = copy->part;
    g_autofree void *packed = g_try_malloc(chunk->packed_size);
    if (!packed || exr_read_chunk(part->context, part->index, chunk, packed))
        return false;
    return !(part->is_tiled
                 ? exr_write_tile_chunk(copy->context, 0, x / part->chunk_width,
                                        y / part->chunk_height, 0, 0, packed, chunk->packed_size)
                 : exr_write_scanline_chunk(copy->context, 0, part->data.min.y + y, packed,
                                            chunk->packed_size));
}

static bool copy_part(const ExrPart *part, const GPtrArray *names, const char *path) {
    exr_context_initializer_t setup = exr_file_setup();
    Copy copy = {.part = part};
    bool copied = !exr_start_write(&copy.context, path, EXR_WRITE_FILE_DIRECTLY, &setup) &&
                  write_header(copy.context, part, names) &&
                  exr_part_visit_chunks(part, copy_chunk, &copy);
    return !exr_finish(&copy.context) && copied;
}

// `sources` has the member of an ImfRgba for each component, or EXR_NO_CHANNEL.
static void place_row(const ExrPart *part, ImfRgba *row, int y, const int sources[4],
                      const Image *image) {
    ImfHalf *samples = &row->r;
    for (int i = 0; i < 4 * part->width; i++)
        samples[i] = GUINT16_TO_LE(samples[i]);
    for (int i = 0; i < 4; i++)
        if (sources[i] != EXR_NO_CHANNEL)
            exr_part_place(part,
                           (ExrSamples){(const uint8_t *)(samples + sources[i]), sizeof *row,
                                        EXR_PIXEL_HALF, 0, y, part->width},
                           image, i);
}

static bool read_copy(const ExrPart *part, const char *path, const int sources[4],
                      const Image *image) {
    ImfInputFile *input = ImfOpenInputFile(path);
    if (!input)
        return false;
    size_t width = (size_t)part->width;
    g_autofree ImfRgba *strip = g_new0(ImfRgba, width * STRIP_ROWS);
    bool read = true;
    for (int top = 0; top < part->height && read; top += STRIP_ROWS) {
        int first = part->data.min.y + top;
        int rows = MIN(STRIP_ROWS, part->height - top);
        // The library wants the address that pixel 0, 0 would have.
        uintptr_t origin =
            (uintptr_t)strip - ((size_t)first * width + (size_t)part->data.min.x) * sizeof *strip;
        read = ImfInputSetFrameBuffer(input, (ImfRgba *)origin, 1, width) &&
               ImfInputReadPixels(input, first, first + (rows - 1));
        for (int y = 0; y < rows && read; y++)
            place_row(part, strip + (size_t)y * width, top + y, sources, image);
    }
    ImfCloseInputFile(input);
    return read;
}

bool exr_lossy_read(const ExrPart *part, const ExrLayer *layer, const Image *image,
                    GError **error) {
    g_autoptr(GPtrArray) names = rename_channels(part, layer);
    if (!survives_renaming(part, layer, names))
        return error_set(error, STATUS_BAD_INPUT,
                         "the layer '%s' cannot be unpacked under this compression; convert the "
                         "file with: oiiotool -a IN.exr --compression zip -o OUT.exr",
                         layer->name);
    int sources[4];
    for (int i = 0; i < 4; i++) {
        sources[i] = layer->channels[i] == EXR_NO_CHANNEL ? EXR_NO_CHANNEL : i;
        for (int member = 0; member < 4 && sources[i] != EXR_NO_CHANNEL; member++)
            if (g_str_equal(names->pdata[layer->channels[i]], rgba_names[member]))
                sources[i] = member;
    }
    int descriptor = memfd_create("EXR part", MFD_CLOEXEC);
    if (descriptor < 0)
        return error_set(error, STATUS_BAD_INPUT, "no file in memory: %s", g_strerror(errno));
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    bool read = copy_part(part, names, path) && read_copy(part, path, sources, image);
    close(descriptor);
    return read || exr_file_fail(error);
}
