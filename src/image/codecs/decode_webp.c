#include "image/codecs/decoders.h"

#include <webp/decode.h>
#include <webp/demux.h>

#include "image/codecs/exif.h"

static bool fail(GError **error) {
    return error_set(error, STATUS_BAD_INPUT, "damaged WebP: it is cut short or corrupt");
}

static void read_tags(const WebPDemuxer *chunks, ImageTags *tags) {
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(chunks, "ICCP", 1, &found))
        tags->profile = g_bytes_new(found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    if (WebPDemuxGetChunk(chunks, "EXIF", 1, &found))
        exif_read_tags(found.chunk.bytes, found.chunk.size, tags);
    WebPDemuxReleaseChunkIterator(&found);
}

bool decode_webp(const void *file, size_t size, Image *image, ImageTags *tags, GError **error) {
    WebPBitstreamFeatures header;
    if (WebPGetFeatures(file, size, &header) != VP8_STATUS_OK)
        return fail(error);
    if (header.has_animation)
        return error_set(error, STATUS_BAD_INPUT,
                         "the WebP is animated; save its frames as a sequence of files");
    *image = (Image){header.width, header.height, SAMPLE_U8, ENCODING_DISPLAY, NULL};
    if (!image_check_size(image->width, image->height, error) || !image_allocate(image, error))
        return false;
    WebPDemuxer *chunks = WebPDemux(&(WebPData){file, size});
    if (!chunks)
        return fail(error);
    read_tags(chunks, tags);
    WebPDemuxDelete(chunks);
    size_t row_bytes = image_row_bytes(image);
    return WebPDecodeRGBAInto(file, size, image->pixels, row_bytes * (size_t)image->height,
                              (int)row_bytes) ||
           fail(error);
}
