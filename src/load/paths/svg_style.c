// As much CSS as drawing programs write: rules for *, a tag, a class or an id.
#include <string.h>

#include "load/paths/svg_document.h"

static const char *const PROPERTY_NAMES[SVG_PROPERTY_COUNT] = {
    "fill",           "fill-opacity",    "fill-rule",
    "stroke",         "stroke-opacity",  "stroke-width",
    "stroke-linecap", "stroke-linejoin", "stroke-miterlimit",
    "color",          "clip-rule",       "visibility",
    "display",        "opacity",         "clip-path",
    "stop-color"};

// Of two declarations, the one with the greater sum of these and of its rule's number wins.
static const gint64 OF_RULE = 1LL << 32, OF_TAG = 1LL << 33, OF_CLASS = 1LL << 34,
                    OF_ID = 1LL << 35, OF_ELEMENT = 1LL << 36, OF_IMPORTANT = 1LL << 37;

typedef struct {
    const char *values[SVG_PROPERTY_COUNT];
    gint64 weights[SVG_PROPERTY_COUNT];
} Declarations;

static void declare(Declarations *all, int property, const char *value, gint64 weight) {
    if (value && weight >= all->weights[property]) {
        all->values[property] = value;
        all->weights[property] = weight;
    }
}

static void overlay(Declarations *all, const Declarations *more, gint64 weight) {
    for (int i = 0; more && i < SVG_PROPERTY_COUNT; i++)
        declare(all, i, more->values[i], more->weights[i] + weight);
}

static void blank_comments(char *text) {
    while (*text) {
        bool opens = text[0] == '/' && text[1] == '*';
        char *end = text + (opens ? 2 : 1);
        while (opens && *end && !(end[0] == '*' && end[1] == '/'))
            end++;
        end += opens && *end ? 2 : 0;
        if (opens)
            memset(text, ' ', (size_t)(end - text));
        text = end;
    }
}

// Reads "name: value; ...", which it cuts up.
static Declarations read_declarations(GStringChunk *texts, char *text) {
    Declarations all = {0};
    for (char *value; (value = strsep(&text, ";"));) {
        const char *name = g_strstrip(strsep(&value, ":"));
        for (int i = 0; value && i < SVG_PROPERTY_COUNT; i++) {
            if (g_ascii_strcasecmp(name, PROPERTY_NAMES[i]) != 0)
                continue;
            const char *plain = g_strstrip(strsep(&value, "!"));
            declare(&all, i, g_string_chunk_insert_const(texts, plain), value ? OF_IMPORTANT : 0);
            break;
        }
    }
    return all;
}

// Cuts the text at the brace that closes a block, and returns what follows.
static char *cut_block(char *text) {
    for (int depth = 1; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (depth == 0) {
            *text = 0;
            return text + 1;
        }
    }
    return text;
}

// A selector is kept as it is written, so one that is not understood matches nothing.
static GHashTable *read_rules(GStringChunk *texts, char *sheets) {
    GHashTable *rules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    blank_comments(sheets);
    for (gint64 number = 0;; number++) {
        char *selectors = strsep(&sheets, "{");
        char *block = sheets;
        if (!block)
            return rules;
        sheets = cut_block(block);
        char *statement_end = strrchr(selectors, ';');
        selectors = statement_end ? statement_end + 1 : selectors;
        Declarations declarations = read_declarations(texts, block);
        for (char *selector; (selector = strsep(&selectors, ","));) {
            Declarations *rule = g_hash_table_lookup(rules, g_strstrip(selector));
            if (!rule) {
                rule = g_new0(Declarations, 1);
                g_hash_table_insert(rules, selector, rule);
            }
            overlay(rule, &declarations, OF_RULE + number);
        }
    }
}

// The rules for ".name" and "tag.name", or likewise with "#".
static void overlay_named(Declarations *all, GHashTable *rules, const char *tag, const char *mark,
                          const char *name) {
    gint64 weight = *mark == '#' ? OF_ID : OF_CLASS;
    g_autofree char *selector = g_strconcat(tag, mark, name, NULL);
    overlay(all, g_hash_table_lookup(rules, selector + strlen(tag)), weight);
    overlay(all, g_hash_table_lookup(rules, selector), weight + OF_TAG);
}

static void style_element(SvgElement *element, GHashTable *rules, GStringChunk *texts) {
    Declarations all = {0};
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++)
        all.values[i] = svg_attribute(element, PROPERTY_NAMES[i]);
    overlay(&all, g_hash_table_lookup(rules, "*"), 0);
    overlay(&all, g_hash_table_lookup(rules, element->tag), OF_TAG);
    g_autofree char *classes = g_strdup(svg_attribute(element, "class"));
    for (char *rest = classes, *name; (name = strsep(&rest, " "));)
        overlay_named(&all, rules, element->tag, ".", name);
    if (svg_attribute(element, "id"))
        overlay_named(&all, rules, element->tag, "#", svg_attribute(element, "id"));
    g_autofree char *own = g_strdup(svg_attribute(element, "style"));
    if (own) {
        blank_comments(own);
        Declarations declarations = read_declarations(texts, own);
        overlay(&all, &declarations, OF_ELEMENT);
    }
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++)
        element->style[i] = g_strcmp0(all.values[i], "inherit") == 0 ? NULL : all.values[i];
}

void svg_apply_styles(SvgDocument *document, char *sheets) {
    g_autoptr(GHashTable) rules = read_rules(document->texts, sheets);
    for (guint i = 0; i < document->elements->len; i++)
        style_element(document->elements->pdata[i], rules, document->texts);
}
