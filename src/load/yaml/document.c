#include "load/yaml/document.h"

#include <string.h>
#include <yaml.h>

#include "load/yaml/spelling.h"
#include "load/yaml/surrogates.h"
#include "scene/limits.h"

typedef struct {
    const Node *node;
    int weight; // its nodes, with aliases expanded
} Anchor;

typedef struct {
    Arena *arena;
    Problems *problems;
    const Origin *origin;
    const char *text;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors;
    GHashTable *seen_keys;
    GArray *open_entries; // of all the lists and maps that are being read, innermost last
    int weight;
    size_t searched_line, searched_offset; // where warn_if_cut has got to
} Reader;

Node *node_new_text(Arena *arena, Place place, const char *text) {
    size_t bytes = strlen(text) + 1;
    Node *node = arena_allocate(arena, 1, sizeof(Node) + bytes);
    *node = (Node){.type = NODE_TEXT, .place = place, .text = memcpy(node + 1, text, bytes)};
    return node;
}

static Node *node_new(Arena *arena, NodeType type, Place place, size_t room) {
    Node *node = arena_allocate(arena, 1, sizeof(Node) + room * sizeof(Entry));
    *node = (Node){.type = type, .place = place, .text = "", .entries = (Entry *)(node + 1)};
    return node;
}

Node *node_copy(Arena *arena, const Node *node, int extra) {
    Node *copy = node_new(arena, node->type == NODE_LIST ? NODE_LIST : NODE_MAP, node->place,
                          (size_t)node->count + (size_t)extra);
    for (; copy->count < node->count; copy->count++)
        copy->entries[copy->count] = node->entries[copy->count];
    return copy;
}

Entry *node_find(const Node *map, const char *key) {
    for (int i = 0; map->type == NODE_MAP && i < map->count; i++)
        if (strcmp(map->entries[i].key->text, key) == 0)
            return &map->entries[i];
    return NULL;
}

static Place place_of_mark(const Reader *reader, yaml_mark_t mark) {
    return (Place){reader->origin, (int)mark.line + 1, (int)mark.column + 1};
}

static Place place_of_offset(const Reader *reader, size_t offset) {
    Place place = {reader->origin, 1, 1};
    for (size_t i = 0; i < MIN(offset, reader->length); i++) {
        place.line += reader->text[i] == '\n';
        place.column = reader->text[i] == '\n' ? 1 : place.column + 1;
    }
    return place;
}

// libyaml tells what it expected, which for these slips is far from what to change.
static const struct {
    const char *pattern, *hint;
} common_slips[] = {
    {"^ *\\t", "indent with spaces, not tabs"},
    {"[:,\\[] *#[[:xdigit:]]{3,6}\\b", "put a colour in quotes, as # begins a comment"},
    {"^[^#]*\\xc2\\xa0", "the line holds a no-break space"},
    {"^ *(//|/\\*)", "a comment begins with #"},
    {"^```", "remove the lines of backticks around the scene"},
    {"^ *[a-z_]+(:[^ ]| *=)", "write 'name: value', with a space after the colon"},
};

static const char *slip_on_line(const Reader *reader, size_t line) {
    const char *start = reader->text;
    const char *end = start + reader->length;
    for (; start && line > 0; line--) {
        start = memchr(start, '\n', (size_t)(end - start));
        start = start ? start + 1 : NULL;
    }
    if (!start)
        return NULL;
    g_autofree char *text = g_strndup(start, (gsize)MIN(end - start, 500));
    text[strcspn(text, "\n")] = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(common_slips); i++)
        if (g_regex_match_simple(common_slips[i].pattern, text, G_REGEX_RAW, 0))
            return common_slips[i].hint;
    return NULL;
}

static bool report_syntax(const Reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_READER_ERROR)
        return problems_add(reader->problems, place_of_offset(reader, parser->problem_offset),
                            "%s; save the scene as UTF-8 text", parser->problem);
    g_autoptr(GString) message = g_string_new(parser->problem);
    // A slip often shows only a line or two later.
    size_t line = parser->problem_mark.line;
    const char *slip = NULL;
    for (size_t back = 0; !slip && back <= MIN(line, 2); back++)
        slip = slip_on_line(reader, line - back);
    if (parser->context) {
        g_string_append_printf(message, " %s from line %zu", parser->context,
                               parser->context_mark.line + 1);
        slip = slip ? slip : slip_on_line(reader, parser->context_mark.line);
    }
    if (slip)
        g_string_append_printf(message, "; %s", slip);
    return problems_add(reader->problems, place_of_mark(reader, parser->problem_mark), "%s",
                        message->str);
}

static bool advance(Reader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || report_syntax(reader);
}

static bool add_weight(Reader *reader, Place place, int weight) {
    reader->weight += weight;
    return reader->weight <= MOST_NODES ||
           problems_add(reader->problems, place,
                        "with its aliases expanded, the scene passes the limit of %s values",
                        spelling_words(MOST_NODES).text);
}

static const Node *read_alias(Reader *reader, Place place) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Anchor *anchor = g_hash_table_lookup(reader->anchors, name);
    if (!anchor) {
        problems_add(reader->problems, place, "no anchor '&%.60s' is complete before this alias",
                     name);
        return NULL;
    }
    return add_weight(reader, place, anchor->weight) ? anchor->node : NULL;
}

static const Node *read_scalar(Reader *reader, Place place) {
    const char *text = (const char *)reader->event.data.scalar.value;
    size_t length = reader->event.data.scalar.length;
    if (strlen(text) != length) {
        problems_add(reader->problems, place, "text cannot hold a null character");
        return NULL;
    }
    Node *node = node_new_text(reader->arena, place, text);
    if (reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
        if (!*text)
            node->type = NODE_BLANK;
        if (strcmp(text, "~") == 0 || g_ascii_strcasecmp(text, "null") == 0)
            node->type = NODE_NULL;
    }
    // Long text weighs more, as every alias of it is read again.
    return add_weight(reader, place, (int)(length / 64)) ? node : NULL;
}

// Returns the key that was there first, if there is one.
static const Node *add_if_new(Reader *reader, GArray *kept, Entry entry) {
    const Node *first = g_hash_table_lookup(reader->seen_keys, entry.key->text);
    if (!first) {
        g_hash_table_insert(reader->seen_keys, (char *)entry.key->text, (Node *)entry.key);
        g_array_append_val(kept, entry);
    }
    return first;
}

static void merge_map(Reader *reader, GArray *kept, const Node *map) {
    if (map->type != NODE_MAP) {
        problems_add(reader->problems, map->place, "'<<' takes a map or a list of maps");
        return;
    }
    for (int i = 0; i < map->count; i++)
        add_if_new(reader, kept, map->entries[i]);
}

static bool is_merge(const Entry *entry) {
    return strcmp(entry->key->text, "<<") == 0;
}

// A map's own keys come before merged ones, and earlier merges before later ones.
static GArray *resolve_keys(Reader *reader, const Entry *entries, guint count) {
    GArray *kept = g_array_sized_new(false, false, sizeof(Entry), count);
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Node *key = entry->key;
        const Node *first = NULL;
        if (key->type == NODE_LIST || key->type == NODE_MAP)
            problems_add(reader->problems, key->place, "a key must be a word or a number");
        else if (!is_merge(entry))
            first = add_if_new(reader, kept, *entry);
        if (first)
            problems_add(reader->problems, key->place, "duplicate key '%.60s' (first on line %d)",
                         key->text, first->place.line);
    }
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Node *value = entry->value;
        if (is_merge(entry) && value->type != NODE_LIST)
            merge_map(reader, kept, value);
        else if (is_merge(entry))
            for (int i = 0; i < value->count; i++)
                merge_map(reader, kept, value->entries[i].value);
    }
    g_hash_table_remove_all(reader->seen_keys);
    return kept;
}

static const Node *close_collection(Reader *reader, NodeType type, Place place, guint first) {
    guint count = reader->open_entries->len - first;
    Entry *entries = &g_array_index(reader->open_entries, Entry, first);
    g_autoptr(GArray) kept = type == NODE_MAP ? resolve_keys(reader, entries, count) : NULL;
    Node whole = {.type = type,
                  .place = place,
                  .count = (int)(kept ? kept->len : count),
                  .entries = kept ? (Entry *)(void *)kept->data : entries};
    const Node *node = node_copy(reader->arena, &whole, 0);
    g_array_set_size(reader->open_entries, first);
    return node;
}

// A comment that is meant has a space after its #, as a rule; "Take #1" has none.
static void warn_if_cut(Reader *reader, const Node *words) {
    if (reader->event.type != YAML_SCALAR_EVENT || !*words->text ||
        reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return;
    while (reader->searched_line < reader->event.end_mark.line &&
           reader->searched_offset < reader->length)
        reader->searched_line += reader->text[reader->searched_offset++] == '\n';
    g_autofree char *line = g_strndup(reader->text + reader->searched_offset,
                                      MIN(reader->length - reader->searched_offset, 500));
    line[strcspn(line, "\n")] = 0;
    g_autofree char *cut = g_strconcat(words->text, " #", NULL);
    const char *found = strstr(line, cut);
    if (found && found[strlen(cut)] && !g_ascii_isspace(found[strlen(cut)]))
        problems_warn(reader->problems, words->place,
                      "the text ends before the #, which begins a comment; put the text in quotes");
}

static const Node *read_node(Reader *reader, int depth);

static const Node *read_collection(Reader *reader, NodeType type, Place place, int depth) {
    if (depth > MOST_NESTING) {
        problems_add(reader->problems, place, "nesting passes the limit of %d levels",
                     MOST_NESTING);
        return NULL;
    }
    guint first = reader->open_entries->len;
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
            reader->event.type == YAML_MAPPING_END_EVENT)
            return close_collection(reader, type, place, first);
        Entry entry = {.value = read_node(reader, depth + 1)};
        if (type == NODE_MAP && entry.value) {
            entry.key = entry.value;
            entry.value = advance(reader) ? read_node(reader, depth + 1) : NULL;
        }
        if (!entry.value)
            break;
        if (entry.key && g_str_equal(entry.key->text, "text"))
            warn_if_cut(reader, entry.value);
        g_array_append_val(reader->open_entries, entry);
    }
    return NULL;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return event->data.scalar.anchor;
    return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                   : event->data.sequence_start.anchor;
}

// Reads the node that begins with the current event.
static const Node *read_node(Reader *reader, int depth) {
    yaml_event_type_t type = reader->event.type;
    Place place = place_of_mark(reader, reader->event.start_mark);
    if (type == YAML_ALIAS_EVENT)
        return read_alias(reader, place);
    int weight_before = reader->weight;
    if (!add_weight(reader, place, 1))
        return NULL;
    g_autofree char *name = g_strdup((const char *)anchor_of(&reader->event));
    NodeType collection = type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    const Node *node = type == YAML_SCALAR_EVENT
                           ? read_scalar(reader, place)
                           : read_collection(reader, collection, place, depth);
    if (node && name) {
        Anchor anchor = {node, reader->weight - weight_before};
        g_hash_table_insert(reader->anchors, g_steal_pointer(&name),
                            g_memdup2(&anchor, sizeof anchor));
    }
    return node;
}

static const Node *read_stream(Reader *reader) {
    Node *blank = node_new(reader->arena, NODE_BLANK, (Place){reader->origin, 1, 1}, 0);
    const Node *root = blank;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const Node *document = advance(reader) ? read_node(reader, 1) : NULL;
        if (!document)
            break;
        if (root->type == NODE_BLANK)
            root = document;
        else if (document->type != NODE_BLANK)
            problems_add(reader->problems, document->place,
                         "a file holds one scene, but '---' began another here");
    }
    return NULL;
}

const Node *document_parse(Arena *arena, Problems *problems, const Origin *origin, const char *text,
                           size_t length) {
    g_autofree char *joined = memcpy(g_malloc(length + 1), text, length);
    join_surrogate_pairs(joined, length);
    Reader reader = {
        .arena = arena,
        .problems = problems,
        .origin = origin,
        .text = text,
        .length = length,
        .anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .seen_keys = g_hash_table_new(g_str_hash, g_str_equal),
        .open_entries = g_array_sized_new(false, false, sizeof(Entry), 64),
    };
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)joined, length);
    const Node *root = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    g_hash_table_unref(reader.anchors);
    g_hash_table_unref(reader.seen_keys);
    g_array_unref(reader.open_entries);
    return root;
}
