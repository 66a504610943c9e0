#include "image/image.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool image_check_size(int64_t width, int64_t height, GError **error) {
    if (width < 1 || height < 1)
        return error_set(error, STATUS_BAD_INPUT, "the image has no pixels");
    if (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_PIXELS)
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "%" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and %d in all",
                     width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

// For the whole pages of that size within the pixels.
static void advise(const Image *image, size_t page, int advice) {
    size_t size = (size_t)image->height * image_row_bytes(image);
    size_t skipped = -(uintptr_t)image->pixels % page;
    if (size >= skipped + page)
        madvise((uint8_t *)image->pixels + skipped, (size - skipped) / page * page, advice);
}

static bool check_allocated(const Image *image, GError **error) {
    return image->pixels || error_set(error, STATUS_BAD_INPUT, "not enough memory for %dx%d pixels",
                                      image->width, image->height);
}

bool image_allocate(Image *image, GError **error) {
    const size_t huge_page = 2 << 20;
    image->pixels = g_try_malloc_n((size_t)image->height, image_row_bytes(image));
    // A plate is read into fresh memory for each frame, and small pages cost a fault every 4 kB.
    if (image->pixels)
        advise(image, huge_page, MADV_HUGEPAGE);
    return check_allocated(image, error);
}

bool image_allocate_sparse(Image *image, GError **error) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t size = (size_t)image->height * image_row_bytes(image);
    size_t edge = MIN(page, size);
    image->pixels = g_try_malloc(size);
    if (image->pixels) {
        memset(image->pixels, 0, edge);
        memset((uint8_t *)image->pixels + size - edge, 0, edge);
        advise(image, page, MADV_NOHUGEPAGE);
        advise(image, page, MADV_DONTNEED); // makes zeros, where calloc might write them
    }
    return check_allocated(image, error);
}

void image_clear(Image *image) {
    g_clear_pointer(&image->pixels, g_free);
}
