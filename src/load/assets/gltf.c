#include "load/assets/gltf.h"

#include <string.h>

#include "load/assets/asset_files.h"
#include "scene/limits.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, COMPONENT_FLOAT = 5126 };

// The chunk of a .glb at *offset, which moves on to the next; NULL if it is cut.
static GBytes *next_chunk(GBytes *file, size_t *offset) {
    const void *header = g_bytes_get_region(file, 1, *offset, CHUNK_HEADER_BYTES);
    uint32_t length = 0;
    if (header)
        memcpy(&length, header, sizeof length);
    length = GUINT32_FROM_LE(length);
    size_t start = *offset + CHUNK_HEADER_BYTES;
    *offset = start + length;
    return *offset <= g_bytes_get_size(file) ? g_bytes_new_from_bytes(file, start, length) : NULL;
}

bool gltf_open(Gltf *gltf, Loader *loader, const char *written_path, GError **error) {
    *gltf = (Gltf){
        .loader = loader,
        .folder = g_path_get_dirname(written_path),
        .buffers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref),
    };
    g_autoptr(GBytes) file = read_asset(loader, written_path, error);
    if (!file)
        return false;
    const void *magic = g_bytes_get_region(file, 1, 0, 4);
    bool is_binary = magic && memcmp(magic, "glTF", 4) == 0;
    size_t offset = GLB_HEADER_BYTES;
    g_autoptr(GBytes) text = is_binary ? next_chunk(file, &offset) : g_bytes_ref(file);
    gltf->binary = is_binary ? next_chunk(file, &offset) : NULL;
    json_error_t complaint = {.text = "it is cut short"};
    if (text)
        gltf->root =
            json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, &complaint);
    return gltf->root || error_set(error, STATUS_BAD_INPUT, "it is not glTF: %s", complaint.text);
}

void gltf_clear(Gltf *gltf) {
    g_free(gltf->folder);
    json_decref(gltf->root);
    g_bytes_unref(gltf->binary);
    g_hash_table_unref(gltf->buffers);
}

// Zero if it is absent, and too large for any use if it is negative or huge.
static size_t size_in(const json_t *owner, const char *key) {
    return MIN((size_t)json_integer_value(json_object_get(owner, key)), (size_t)G_MAXINT);
}

json_t *gltf_follow(const Gltf *gltf, const json_t *owner, const char *key, const char *list) {
    if (!json_is_integer(json_object_get(owner, key)))
        return NULL;
    return json_array_get(json_object_get(gltf->root, list), size_in(owner, key));
}

static GBytes *read_buffer(const Gltf *gltf, const json_t *buffer, GError **error) {
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri)
        return gltf->binary ? g_bytes_ref(gltf->binary) : g_bytes_new(NULL, 0);
    if (g_str_has_prefix(uri, "data:")) {
        gsize size = 0;
        guchar *data = g_base64_decode(uri + strcspn(uri, ","), &size);
        return g_bytes_new_take(data, size);
    }
    g_autofree char *name = g_uri_unescape_string(uri, NULL);
    g_autofree char *path = g_build_filename(gltf->folder, name ? name : uri, NULL);
    return read_asset(gltf->loader, path, error);
}

static GBytes *buffer_bytes(Gltf *gltf, json_t *buffer, GError **error) {
    GBytes *bytes = g_hash_table_lookup(gltf->buffers, buffer);
    if (!bytes) {
        bytes = read_buffer(gltf, buffer, error);
        if (bytes)
            g_hash_table_insert(gltf->buffers, buffer, bytes);
    }
    return bytes;
}

GArray *gltf_read_floats(Gltf *gltf, const json_t *accessor, int width, GError **error) {
    const json_t *view = gltf_follow(gltf, accessor, "bufferView", "bufferViews");
    json_t *buffer = gltf_follow(gltf, view, "buffer", "buffers");
    size_t count = size_in(accessor, "count");
    if (!buffer || size_in(accessor, "componentType") != COMPONENT_FLOAT ||
        json_object_get(accessor, "sparse") || count == 0 || count > MOST_CAMERA_KEYS) {
        error_set(error, STATUS_BAD_INPUT, "an animation must be 1 to %d uncompressed float keys",
                  MOST_CAMERA_KEYS);
        return NULL;
    }
    GBytes *bytes = buffer_bytes(gltf, buffer, error);
    if (!bytes)
        return NULL;
    size_t element_bytes = (size_t)width * sizeof(float);
    size_t stride = MAX(size_in(view, "byteStride"), element_bytes);
    size_t start = size_in(view, "byteOffset") + size_in(accessor, "byteOffset");
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(vec4s));
    for (size_t i = 0; i < count; i++) {
        const void *element = g_bytes_get_region(bytes, 1, start + i * stride, element_bytes);
        vec4s value = {0};
        if (element)
            memcpy(&value, element, element_bytes);
        if (!element || !(glms_vec4_norm(value) <= MOST_MAGNITUDE)) {
            error_set(error, STATUS_BAD_INPUT, "an animation's data is cut short or out of range");
            return NULL;
        }
        g_array_append_val(values, value);
    }
    return g_steal_pointer(&values);
}
