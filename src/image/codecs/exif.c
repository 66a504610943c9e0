#include "image/codecs/exif.h"

#include <libexif/exif-data.h>
#include <string.h>

#include "image/primaries.h"

static int read_number(ExifData *exif, ExifIfd directory, ExifTag tag) {
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[directory], tag);
    return entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort)
               ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
               : 0;
}

// A camera that is set to Adobe RGB embeds no profile. It marks the file in this way (DCF 2.0).
static bool is_adobe_rgb(ExifData *exif) {
    const int uncalibrated = 0xffff;
    const ExifEntry *index = exif_content_get_entry(exif->ifd[EXIF_IFD_INTEROPERABILITY],
                                                    EXIF_TAG_INTEROPERABILITY_INDEX);
    return read_number(exif, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE) == uncalibrated && index &&
           index->size >= 3 && memcmp(index->data, "R03", 3) == 0;
}

void exif_read_tags(const void *data, size_t size, ImageTags *tags) {
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (size < sizeof EXIF_OPENING || memcmp(data, EXIF_OPENING, sizeof EXIF_OPENING) != 0)
        g_byte_array_append(block, (const guint8 *)EXIF_OPENING, sizeof EXIF_OPENING);
    g_byte_array_append(block, data, (guint)size);
    ExifData *exif = exif_data_new_from_data(block->data, block->len);
    if (!exif)
        return;
    tags->orientation = read_number(exif, EXIF_IFD_0, EXIF_TAG_ORIENTATION);
    if (is_adobe_rgb(exif)) {
        tags->has_chromaticities = true;
        tags->chromaticities = *primaries_of_interop_id("lin_adobergb_scene");
        tags->gamma = 563.0 / 256;
    }
    exif_data_unref(exif);
}
