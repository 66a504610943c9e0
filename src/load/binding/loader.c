#include "load/binding/loader.h"

#include <string.h>

void loader_init(Loader *loader, Arena *kept, const char *folder) {
    *loader = (Loader){
        .kept = kept,
        .scratch = arena_new(),
        .problems = problems_new(),
        .folder = folder,
        .points = g_hash_table_new(g_str_hash, g_str_equal),
        .kinds = g_hash_table_new(g_str_hash, g_str_equal),
        .elements = g_hash_table_new(NULL, NULL),
        .defaults = g_hash_table_new(NULL, NULL),
        .values = g_hash_table_new(NULL, NULL),
        .relevance = g_hash_table_new(NULL, NULL),
        .assets = g_hash_table_new(g_str_hash, g_str_equal),
        .files = g_hash_table_new(g_str_hash, g_str_equal),
        .identities = g_hash_table_new(NULL, NULL),
        .asset_paths = g_ptr_array_new(),
    };
}

void loader_clear(Loader *loader) {
    GHashTable *tables[] = {loader->points,   loader->kinds,  loader->elements,
                            loader->defaults, loader->values, loader->relevance,
                            loader->assets,   loader->files,  loader->identities};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(loader->asset_paths);
    problems_free(loader->problems);
    g_ptr_array_unref(loader->scratch);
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
