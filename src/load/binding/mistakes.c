#include "load/binding/mistakes.h"

#include <string.h>

#include "base/suggest.h"
#include "load/binding/field_text.h"
#include "load/yaml/spelling.h"

// Each looks at every name, so without an end many mistakes among many names would be quadratic.
enum { MOST_SUGGESTIONS = 10 };

static const char *hint_for(const Field *field, const Node *node) {
    if (field->file_hint && strpbrk(node->text, "./"))
        return field->file_hint;
    if (field->keys_hint && node->type == NODE_MAP)
        return field->keys_hint;
    const char *hint = field->type && field->type->hint ? field->type->hint(field, node) : NULL;
    if (hint)
        return hint;
    if (node->type == NODE_LIST && node->count > 3)
        return "; decimals take a point, not a comma";
    return spelling_number_hint(node->text);
}

static char *describe(const Node *node) {
    if (node->type == NODE_MAP)
        return g_strdup("a map");
    if (node->type == NODE_LIST)
        return g_strdup_printf("a list of %d", node->count);
    return node->type == NODE_BLANK ? g_strdup("empty") : g_strdup_printf("'%.60s'", node->text);
}

bool report_expected(Loader *loader, const Field *field, const Node *node, const char *wanted) {
    g_autofree char *written = describe(node);
    return problems_add(loader->problems, node->place, "'%.60s' must be %s, not %s%s", field->name,
                        wanted, written, hint_for(field, node));
}

bool report_unknown(Loader *loader, const Node *name, const char *noun, const char *suggestion) {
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

const char *closest_name(Loader *loader, GHashTable *names, const char *typed) {
    if (loader->spent->suggestions++ >= MOST_SUGGESTIONS)
        return NULL;
    g_autofree void **words = g_hash_table_get_keys_as_array(names, NULL);
    return suggest_nearest(typed, (const char *const *)words);
}

bool report_wrong_word(Loader *loader, const Field *field, const Node *node,
                       const char *const *words) {
    const char *nearest = suggest_nearest(node->text, words);
    if (nearest)
        return report_unknown(loader, node, field->name, nearest);
    g_autofree char *wanted = field_describe(field);
    return report_expected(loader, field, node, wanted);
}
