#include "load/assets/assimp_files.h"

#include <string.h>

#include "load/assets/asset_files.h"

typedef struct {
    struct aiFile callbacks; // first, so that assimp's pointer is one to the whole
    const AssetFile *file;
    size_t position;
} Stream;

static size_t stream_read(struct aiFile *opened, char *into, size_t size, size_t count) {
    Stream *stream = (Stream *)opened;
    count = size ? MIN(count, (stream->file->size - stream->position) / size) : 0;
    if (count > 0)
        memcpy(into, stream->file->content + stream->position, size * count);
    stream->position += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *opened) {
    return ((Stream *)opened)->position;
}

static size_t stream_size(struct aiFile *opened) {
    return ((Stream *)opened)->file->size;
}

// A step backwards comes as a negative number that has wrapped round.
static enum aiReturn stream_seek(struct aiFile *opened, size_t offset, enum aiOrigin origin) {
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? stream_tell(opened) : stream_size(opened);
    if (offset > stream_size(opened))
        return aiReturn_FAILURE;
    ((Stream *)opened)->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    AssimpFiles *files = (AssimpFiles *)io;
    g_autoptr(GError) error = NULL;
    const AssetFile *file = g_str_equal(path, files->main->path)
                                ? files->main
                                : asset_read(files->loader, path, &error);
    // assimp tries several spellings of a name, and does without a missing file of materials.
    if (!file && !files->refusal && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        files->refusal = g_steal_pointer(&error);
    if (!file)
        return NULL;
    Stream stream = {.callbacks = {.ReadProc = stream_read,
                                   .TellProc = stream_tell,
                                   .FileSizeProc = stream_size,
                                   .SeekProc = stream_seek},
                     .file = file};
    return g_memdup2(&stream, sizeof stream);
}

static void close_stream(struct aiFileIO *io, struct aiFile *opened) {
    (void)io;
    g_free(opened);
}

void assimp_files_init(AssimpFiles *files, Loader *loader, const AssetFile *main) {
    *files = (AssimpFiles){
        .io = {.OpenProc = open_stream, .CloseProc = close_stream}, .loader = loader, .main = main};
}

void assimp_files_clear(AssimpFiles *files) {
    g_clear_error(&files->refusal);
}
