#include "load/binding/loader.h"

#include <string.h>

static void begin_scene(Loader *loader) {
    loader->paths = g_hash_table_new(g_str_hash, g_str_equal);
    loader->points = g_hash_table_new(g_str_hash, g_str_equal);
    loader->kinds = g_hash_table_new(g_str_hash, g_str_equal);
    loader->relevance = g_hash_table_new(NULL, NULL);
    loader->route = NULL;
    loader->parts = loader->height = 0;
}

static void end_scene(Loader *loader) {
    g_hash_table_unref(loader->paths);
    g_hash_table_unref(loader->points);
    g_hash_table_unref(loader->kinds);
    g_hash_table_unref(loader->relevance);
}

void loader_init(Loader *loader, Arena *kept) {
    Arena *scratch = arena_new();
    *loader = (Loader){
        .kept = kept,
        .scratch = scratch,
        .problems = problems_new(),
        .spent = arena_allocate(scratch, 1, sizeof(Spent)),
        .elements = g_hash_table_new(NULL, NULL),
        .defaults = g_hash_table_new(NULL, NULL),
        .values = g_hash_table_new(NULL, NULL),
        .assets = g_hash_table_new(g_str_hash, g_str_equal),
        .files = g_hash_table_new(g_str_hash, g_str_equal),
        .identities = g_hash_table_new(NULL, NULL),
        .documents = g_hash_table_new(g_str_hash, g_str_equal),
        .inner_scenes = g_hash_table_new(g_str_hash, g_str_equal),
        .primitives = arena_allocate(scratch, MESH_FILE, sizeof(const Mesh *)),
        .asset_paths = g_ptr_array_new(),
    };
    begin_scene(loader);
}

void loader_clear(Loader *loader) {
    end_scene(loader);
    GHashTable *tables[] = {loader->elements,  loader->defaults,    loader->values,
                            loader->assets,    loader->files,       loader->identities,
                            loader->documents, loader->inner_scenes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(loader->asset_paths);
    problems_free(loader->problems);
    g_ptr_array_unref(loader->scratch);
}

Loader *loader_enter(const Loader *holder, const Inclusion *inclusion, const char *identity) {
    Loader *inner = arena_adopt(holder->scratch, g_memdup2(holder, sizeof *holder));
    inner->holder = holder;
    inner->inclusion = inclusion;
    inner->origin = inclusion->file;
    inner->identity = identity;
    begin_scene(inner);
    problems_set_inclusion(inner->problems, inclusion);
    return inner;
}

void loader_leave(Loader *inner) {
    problems_set_inclusion(inner->problems, inner->holder->inclusion);
    inner->inclusion = NULL;
    end_scene(inner);
}

void loader_identify(Loader *loader, const void *pointer, const char *identity) {
    g_hash_table_insert(loader->identities, (void *)pointer, (char *)identity);
}

void loader_identify_content(Loader *loader, const void *pointer, const void *bytes, size_t size) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    const char *so_far = g_hash_table_lookup(loader->identities, pointer);
    g_checksum_update(checksum, (const guchar *)(so_far ? so_far : ""), -1);
    g_checksum_update(checksum, bytes, (gssize)size);
    loader_identify(loader, pointer,
                    arena_adopt(loader->scratch, g_strdup(g_checksum_get_string(checksum))));
}

const Node *loader_default(Loader *loader, const char *text) {
    const Node *node = text ? g_hash_table_lookup(loader->defaults, text) : NULL;
    if (text && !node) {
        node = document_parse(loader->scratch, loader->problems, NULL, text, strlen(text));
        g_hash_table_insert(loader->defaults, (char *)text, (Node *)node);
    }
    return node;
}
