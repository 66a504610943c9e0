#include "image/exr/lossy.h"

#include <string.h>

#include "image/exr/unpack.h"

bool exr_lossy_is_needed(const ExrPart *part) {
    for (int i = 0; i < part->channels->num_channels; i++)
        if (part->channels->entries[i].x_sampling != 1 ||
            part->channels->entries[i].y_sampling != 1)
            return true;
    return part->compression == EXR_COMPRESSION_DWAA || part->compression == EXR_COMPRESSION_DWAB ||
           part->compression == EXR_COMPRESSION_B44 || part->compression == EXR_COMPRESSION_B44A;
}

typedef struct {
    const ExrPart *part;
    const Image *image;
    float *row;
    int sources[4]; // the float of a pixel of `row` for each component, or EXR_NO_CHANNEL
} Target;

static void place_row(int y, void *context) {
    const Target *target = context;
    int width = target->part->width;
    uint8_t *bytes = (uint8_t *)target->row;
    for (size_t i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < 4 * (size_t)width; i++) {
        uint32_t bits = 0;
        memcpy(&bits, bytes + i * sizeof bits, sizeof bits);
        bits = GUINT32_TO_LE(bits);
        memcpy(bytes + i * sizeof bits, &bits, sizeof bits);
    }
    for (int i = 0; i < 4; i++)
        if (target->sources[i] != EXR_NO_CHANNEL)
            exr_part_place(target->part,
                           (ExrSamples){bytes + (size_t)target->sources[i] * sizeof(float),
                                        4 * sizeof(float), EXR_PIXEL_FLOAT, 0, y, width},
                           target->image, i);
}

bool exr_lossy_read(const ExrPart *part, const ExrLayer *layer, const Image *image,
                    GError **error) {
    const exr_attr_chlist_entry_t *channels = part->channels->entries;
    g_autofree char *prefix = exr_channel_prefix(channels[layer->channels[0]].name.str);
    g_autofree float *row = g_new0(float, 4 * (size_t)part->width);
    Target target = {part, image, .row = row};
    ExrUnpacking work = {.file = part->file->bytes,
                         .size = part->file->size,
                         .part = part->index,
                         .chroma_layer = layer->has_chroma ? prefix : NULL,
                         .left = part->data.min.x,
                         .top = part->data.min.y,
                         .width = part->width,
                         .height = part->height,
                         .row = row,
                         .take_row = place_row,
                         .context = &target};
    for (int i = 0; i < 4; i++) {
        int channel = layer->channels[i];
        bool repeats_first = channel == layer->channels[0] && !layer->has_chroma;
        target.sources[i] = channel == EXR_NO_CHANNEL ? EXR_NO_CHANNEL : repeats_first ? 0 : i;
        if (target.sources[i] == i)
            work.channels[i] = channels[channel].name.str;
    }
    return exr_unpack(&work) ||
           error_set(error, STATUS_BAD_INPUT, "damaged or unsupported EXR: %s", work.complaint);
}
