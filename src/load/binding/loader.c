#include "load/binding/loader.h"

#include <string.h>

#include "base/suggest.h"
#include "load/yaml/spelling.h"

// Each looks at every name, so without an end many mistakes among many names would be quadratic.
enum { MOST_SUGGESTIONS = 10 };

void loader_init(Loader *loader, Arena *kept, const char *folder) {
    *loader = (Loader){
        .kept = kept,
        .scratch = arena_new(),
        .problems = problems_new(),
        .folder = folder,
        .points = g_hash_table_new(g_str_hash, g_str_equal),
        .particles = g_hash_table_new(g_str_hash, g_str_equal),
        .elements = g_hash_table_new(NULL, NULL),
        .defaults = g_hash_table_new(NULL, NULL),
        .values = g_hash_table_new(NULL, NULL),
        .relevance = g_hash_table_new(NULL, NULL),
        .assets = g_hash_table_new(g_str_hash, g_str_equal),
        .identities = g_hash_table_new(NULL, NULL),
        .asset_paths = g_ptr_array_new(),
    };
}

void loader_clear(Loader *loader) {
    GHashTable *tables[] = {loader->points,   loader->particles, loader->elements,
                            loader->defaults, loader->values,    loader->relevance,
                            loader->assets,   loader->identities};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(loader->asset_paths);
    problems_free(loader->problems);
    g_ptr_array_unref(loader->scratch);
}

void loader_identify(Loader *loader, const void *pointer, const char *identity) {
    g_hash_table_insert(loader->identities, (void *)pointer, (char *)identity);
}

static const char *list_hint(const Field *field, const Node *list) {
    if (list->count == 2 && field->type == &type_number && field->forms & RANDOM)
        return "; a range is {min: A, max: B}";
    if (list->count == 4 && field->type == &type_color)
        return "; a colour has no alpha, and decimals take a point, not a comma";
    return list->count > 3 ? "; decimals take a point, not a comma" : "";
}

static char *describe(const Field *field, const Node *node) {
    if (node->type == NODE_MAP)
        return g_strdup("a map");
    if (node->type == NODE_LIST)
        return g_strdup_printf("a list of %d%s", node->count, list_hint(field, node));
    if (node->type == NODE_BLANK)
        return g_strdup(field->type == &type_color
                            ? "empty; put a colour in quotes, as # begins a comment"
                            : "empty");
    return g_strdup_printf("'%.60s'%s", node->text,
                           field->type == &type_color ? "" : spelling_number_hint(node->text));
}

bool loader_expected(Loader *loader, const Field *field, const Node *node, const char *wanted) {
    g_autofree char *written = describe(field, node);
    return problems_add(loader->problems, node->place, "'%.60s' must be %s, not %s", field->name,
                        wanted, written);
}

bool loader_unknown(Loader *loader, const Node *name, const char *noun, const char *suggestion) {
    if (suggestion)
        return problems_add(loader->problems, name->place,
                            "unknown %s '%.60s' (did you mean '%.60s'?)", noun, name->text,
                            suggestion);
    const char *hint = "";
    if (g_ascii_isdigit(*name->text) && g_str_equal(noun, "field"))
        hint = "; decimals take a point, not a comma";
    else if (strchr(name->text, ':'))
        hint = "; a colon needs a space after it";
    return problems_add(loader->problems, name->place, "unknown %s '%.60s'%s", noun, name->text,
                        hint);
}

const char *loader_closest(Loader *loader, GHashTable *names, const char *typed) {
    if (loader->suggestions++ >= MOST_SUGGESTIONS)
        return NULL;
    g_autofree void **words = g_hash_table_get_keys_as_array(names, NULL);
    return suggest_nearest(typed, (const char *const *)words);
}
