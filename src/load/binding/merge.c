#include "load/binding/merge.h"

const Node *expand_shorthand(Loader *loader, const Table *table, const Node *node) {
    if (node->type != NODE_TEXT || !table || !table->shorthand)
        return node;
    Node *map = node_copy(loader->scratch, node, 1);
    map->entries[map->count++] =
        (Entry){node_new_text(loader->scratch, node->place, table->shorthand), node};
    return map;
}

// With no `table` the maps hold names, and `entry_table` describes what each one names.
static const Node *merge_maps(Loader *loader, const Table *table, const Table *entry_table,
                              const Node *under, const Node *over) {
    if (under->type != NODE_MAP || over->type != NODE_MAP)
        return over;
    Node *merged = node_copy(loader->scratch, over, under->count);
    for (int i = 0; i < under->count; i++) {
        const Entry *lower = &under->entries[i];
        Entry *upper = node_find(merged, lower->key->text);
        const Field *field = table ? table_find(table, lower->key->text) : NULL;
        if (!upper)
            merged->entries[merged->count++] = *lower;
        else if (!table || (field && field_is_block(field)))
            upper->value = merge_blocks(loader, table ? field->table : entry_table, lower->value,
                                        upper->value);
        else if (field && field->table)
            upper->value = merge_maps(loader, NULL, field->table, lower->value, upper->value);
    }
    return merged;
}

const Node *merge_blocks(Loader *loader, const Table *table, const Node *under, const Node *over) {
    return merge_maps(loader, table, NULL, expand_shorthand(loader, table, under),
                      expand_shorthand(loader, table, over));
}
