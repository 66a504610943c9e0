#include "load/assets/gltf.h"

#include <string.h>

#include "load/assets/asset_files.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// A .glb begins with "glTF", a version and its length; a chunk with its length and its tag.
enum { GLB_LENGTH_AT = 8, GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

bool gltf_is_named(const char *path) {
    return spelling_has_extension(path, ".gltf") || spelling_has_extension(path, ".glb");
}

// The content of the chunk at `offset`, or NULL if it is cut short.
static const char *chunk_at(const AssetFile *file, size_t offset, size_t *size) {
    uint32_t length = 0;
    if (offset + CHUNK_HEADER_BYTES > file->size)
        return NULL;
    memcpy(&length, file->content + offset, sizeof length);
    *size = GUINT32_FROM_LE(length);
    offset += CHUNK_HEADER_BYTES;
    return offset + *size <= file->size ? file->content + offset : NULL;
}

// The format lets an index be written as 1.0, which neither jansson nor assimp takes for one.
static json_t *with_integers(json_t *value) {
    double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) < 0x1p53)
        return json_integer((json_int_t)number);
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, with_integers(json_array_get(value, i)));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_object_iter_set_new(value, at, with_integers(json_object_iter_value(at)));
    return json_incref(value);
}

// assimp would take "a%20b.bin" for a file's name.
static void unescape_buffer_names(const Gltf *gltf) {
    const json_t *buffers = json_object_get(gltf->root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        json_t *uri = json_object_get(json_array_get(buffers, i), "uri");
        g_autofree char *name = g_uri_unescape_string(json_string_value(uri), NULL);
        json_string_set(uri, name); // which does nothing unless both are text
    }
}

static bool parse_json(Gltf *gltf, GError **error) {
    const char *text = gltf->file->content;
    size_t size = gltf->file->size;
    if (g_str_has_prefix(text, "glTF")) {
        text = chunk_at(gltf->file, GLB_HEADER_BYTES, &size);
        gltf->after_json = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + size;
    }
    if (!text)
        return error_set(error, STATUS_BAD_INPUT, "it is not glTF: it is cut short");
    // Only names can hold other text, and some exporters write them in a code page.
    g_autofree char *unicode = g_utf8_make_valid(text, (gssize)strnlen(text, size));
    json_error_t complaint;
    json_auto_t *root = json_loads(unicode, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &complaint);
    if (!root)
        return error_set(error, STATUS_BAD_INPUT, "it is not glTF: %s, on line %d", complaint.text,
                         complaint.line);
    gltf->root = with_integers(root);
    unescape_buffer_names(gltf);
    return true;
}

static bool link_nodes(Gltf *gltf, GError **error) {
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    int count = (int)json_array_size(nodes);
    gltf->parents = g_new(int, count + 1);
    for (int i = 0; i < count; i++)
        gltf->parents[i] = GLTF_NONE;
    for (int i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, (size_t)i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            if (!gltf_entry(nodes, json_array_get(children, j)))
                return error_set(error, STATUS_BAD_INPUT, "node %d has a child that is no node", i);
            int child = (int)json_integer_value(json_array_get(children, j));
            if (gltf->parents[child] != GLTF_NONE)
                return error_set(error, STATUS_BAD_INPUT, "node %d has two parents", child);
            gltf->parents[child] = i;
        }
    }
    for (int i = 0; i < count; i++)
        for (int node = i, depth = 1; node != GLTF_NONE; node = gltf->parents[node], depth++)
            if (depth > MOST_GLTF_DEPTH)
                return error_set(error, STATUS_BAD_INPUT,
                                 "node %d lies in a cycle, or more than %d nodes deep", i,
                                 MOST_GLTF_DEPTH);
    return true;
}

bool gltf_open(Gltf *gltf, Loader *loader, const AssetFile *file, GError **error) {
    *gltf = (Gltf){
        .loader = loader,
        .file = file,
        .buffers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref),
    };
    return parse_json(gltf, error) && link_nodes(gltf, error);
}

void gltf_clear(Gltf *gltf) {
    json_decref(gltf->root);
    g_free(gltf->parents);
    g_hash_table_unref(gltf->buffers);
    g_clear_pointer(&gltf->samplers, g_hash_table_unref);
}

static void overwrite_length(GString *bytes, size_t offset, size_t length) {
    uint32_t stored = GUINT32_TO_LE((uint32_t)length);
    memcpy(bytes->str + offset, &stored, sizeof stored);
}

GBytes *gltf_pack(const Gltf *gltf) {
    const AssetFile *file = gltf->file;
    size_t headers = gltf->after_json ? GLB_HEADER_BYTES + CHUNK_HEADER_BYTES : 0;
    GString *packed = g_string_new_len(file->content, (gssize)headers);
    g_autofree char *text = json_dumps(gltf->root, JSON_COMPACT);
    g_string_append(packed, text);
    if (gltf->after_json) {
        while (packed->len % 4)
            g_string_append_c(packed, ' ');
        overwrite_length(packed, GLB_HEADER_BYTES, packed->len - headers);
        g_string_append_len(packed, file->content + gltf->after_json,
                            (gssize)(file->size - gltf->after_json));
        overwrite_length(packed, GLB_LENGTH_AT, packed->len);
    }
    return g_string_free_to_bytes(packed);
}

const char *gltf_text(const json_t *owner, const char *key) {
    const char *text = json_string_value(json_object_get(owner, key));
    return text ? text : "";
}

json_t *gltf_entry(const json_t *list, const json_t *index) {
    return json_is_integer(index) ? json_array_get(list, (size_t)json_integer_value(index)) : NULL;
}

json_t *gltf_follow(const Gltf *gltf, const json_t *owner, const char *key, const char *list) {
    return gltf_entry(json_object_get(gltf->root, list), json_object_get(owner, key));
}

// Zero if it is absent, and too large for any use if it is not a size.
static size_t size_in(const json_t *owner, const char *key) {
    const json_t *size = json_object_get(owner, key);
    if (size && !json_is_integer(size))
        return G_MAXINT;
    return MIN((size_t)json_integer_value(size), (size_t)G_MAXINT);
}

static GBytes *read_buffer(const Gltf *gltf, const json_t *buffer, GError **error) {
    const char *uri = gltf_text(buffer, "uri");
    size_t size = 0;
    if (!*uri) {
        const char *chunk = gltf->after_json ? chunk_at(gltf->file, gltf->after_json, &size) : NULL;
        return g_bytes_new_static(chunk, chunk ? size : 0);
    }
    if (g_str_has_prefix(uri, "data:")) {
        guchar *data = g_base64_decode(uri + strcspn(uri, ","), &size);
        return g_bytes_new_take(data, size);
    }
    g_autofree char *folder = g_path_get_dirname(gltf->file->path);
    g_autofree char *path = g_build_filename(folder, uri, NULL);
    const AssetFile *file = asset_read(gltf->loader, path, error);
    return file ? g_bytes_new_static(file->content, file->size) : NULL;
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

typedef enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, FLOAT = 5126 } Component;

// 0 unless they are floats, or integers that stand for -1 to 1, as a rotation's may be.
static size_t component_bytes(const json_t *accessor) {
    size_t component = size_in(accessor, "componentType");
    if (component == FLOAT)
        return sizeof(float);
    if (component < BYTE || component > UNSIGNED_SHORT ||
        !json_is_true(json_object_get(accessor, "normalized")))
        return 0;
    return component < SHORT ? 1 : 2;
}

static float read_component(const char *bytes, size_t size, Component component) {
    union {
        int8_t byte;
        uint8_t unsigned_byte;
        int16_t word;
        uint16_t unsigned_word;
        float real;
    } stored = {.real = 0};
    memcpy(&stored, bytes, size);
    switch (component) {
    case BYTE:
        return fmaxf((float)stored.byte / INT8_MAX, -1);
    case UNSIGNED_BYTE:
        return (float)stored.unsigned_byte / UINT8_MAX;
    case SHORT:
        return fmaxf((float)stored.word / INT16_MAX, -1);
    case UNSIGNED_SHORT:
        return (float)stored.unsigned_word / UINT16_MAX;
    default:
        return stored.real;
    }
}

static bool check_accessor(const json_t *accessor, const json_t *view, int width, GError **error) {
    static const char *const shapes[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t count = size_in(accessor, "count");
    if (!accessor || !g_str_equal(gltf_text(accessor, "type"), shapes[width]))
        return error_set(error, STATUS_BAD_INPUT, "an animation lacks its accessor of type %s",
                         shapes[width]);
    if (!view || json_object_get(accessor, "sparse") || component_bytes(accessor) == 0 ||
        json_object_get(json_object_get(view, "extensions"), "EXT_meshopt_compression"))
        return error_set(error, STATUS_BAD_INPUT,
                         "an animation's keys are compressed or sparse; export it without that");
    return (count > 0 && count <= MOST_CAMERA_KEYS) ||
           error_set(error, STATUS_BAD_INPUT, "an animation must have 1 to %s keys",
                     spelling_words(MOST_CAMERA_KEYS).text);
}

GArray *gltf_read_accessor(Gltf *gltf, const json_t *accessor, int width, GError **error) {
    const json_t *view = gltf_follow(gltf, accessor, "bufferView", "bufferViews");
    GBytes *bytes = check_accessor(accessor, view, width, error)
                        ? buffer_bytes(gltf, gltf_follow(gltf, view, "buffer", "buffers"), error)
                        : NULL;
    if (!bytes)
        return NULL;
    Component component = (Component)size_in(accessor, "componentType");
    size_t size = component_bytes(accessor);
    size_t stride = MAX(size_in(view, "byteStride"), (size_t)width * size);
    size_t start = size_in(view, "byteOffset") + size_in(accessor, "byteOffset");
    size_t count = size_in(accessor, "count");
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(vec4s));
    for (size_t i = 0; i < count; i++) {
        const char *element = g_bytes_get_region(bytes, size, start + i * stride, (size_t)width);
        vec4s value = {0};
        for (int j = 0; element && j < width; j++)
            value.raw[j] = read_component(element + (size_t)j * size, size, component);
        if (!element || !(glms_vec4_norm(value) <= MOST_MAGNITUDE)) {
            error_set(error, STATUS_BAD_INPUT, "an animation's data is cut short or out of range");
            return NULL;
        }
        g_array_append_val(values, value);
    }
    return g_steal_pointer(&values);
}
