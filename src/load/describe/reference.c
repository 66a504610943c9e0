#include "load/describe/reference.h"

#include <string.h>

#include "base/suggest.h"
#include "load/binding/field_text.h"
#include "load/fields/points_and_kinds.h"
#include "load/fields/scene_fields.h"
#include "load/types/text_types.h"

// A field, where it stands in a scene.
typedef struct {
    char *path; // "emitters.NAME.shape.radius"
    const Table *table;
    const Field *field;
} Topic;

static void clear_topic(void *topic) {
    g_free(((Topic *)topic)->path);
}

// A table's own fields come together, and then those of the blocks in it.
static void add_topics(GArray *topics, const Table *table, const char *prefix) {
    for (const Field *field = table->fields; field->name; field++) {
        Topic topic = {g_strconcat(prefix, field->name, NULL), table, field};
        g_array_append_val(topics, topic);
    }
    for (const Field *field = table->fields; field->name; field++) {
        g_autofree char *inner =
            g_strconcat(prefix, field->name, field->type->holds_names ? ".NAME." : ".", NULL);
        if (field->table && field->type != &type_kinds)
            add_topics(topics, field->table, inner);
    }
}

static GArray *list_topics(void) {
    GArray *topics = g_array_new(false, false, sizeof(Topic));
    g_array_set_clear_func(topics, clear_topic);
    add_topics(topics, &scene_table, "");
    return topics;
}

static char *describe_value(const Field *field) {
    GString *text = g_string_new(NULL);
    g_autofree char *forms = field_describe(field);
    g_autofree char *range = field_describe_range(field);
    g_string_append(text, forms);
    if (field->most > field->least)
        g_string_append_printf(text, field->table ? "; %s of them" : "; %s", range);
    if (field->unit)
        g_string_append_printf(text, field->most > field->least ? " %s" : "; in %s", field->unit);
    if (field_is_block(field) && field->table->shorthand)
        g_string_append_printf(text, ", or just its `%s`", field->table->shorthand);
    return g_string_free(text, false);
}

static char *describe_default(const Topic *topic) {
    const Field *field = topic->field;
    GString *text = g_string_new(field->required ? "must be given" : field->otherwise);
    if (field->default_yaml)
        g_string_printf(text, "`%s`", field->default_yaml);
    for (int variant = 0; variant < MOST_VARIANTS; variant++)
        if (field->default_by_variant[variant])
            g_string_append_printf(text, "%s%s: `%s`", text->len ? "; " : "",
                                   topic->table->fields->choices[variant],
                                   field->default_by_variant[variant]);
    return g_string_free(text, false);
}

static char *describe_meaning(const Topic *topic) {
    const Field *field = topic->field;
    GString *text = g_string_new(field->help);
    if (field->variants) {
        g_autofree char *variants = field_list_choices(topic->table->fields, field->variants);
        g_string_append_printf(text, " Only for %s.", variants);
    }
    if (field->only)
        g_string_append_printf(text, " Only %s.", field->only->words);
    return g_string_free(text, false);
}

char *reference_page(void) {
    GString *page = g_string_new("# Scene fields\n\n"
                                 "Every field of a scene. [Scene files](scenes.md) explains the "
                                 "forms `{min, max}`, `{pick}`\n"
                                 "and `{keys}`. `fulmen schema --markdown` writes this page from "
                                 "the program's own tables.\n");
    g_autoptr(GArray) topics = list_topics();
    for (guint i = 0; i < topics->len; i++) {
        const Topic *topic = &g_array_index(topics, Topic, i);
        const char *dot = strrchr(topic->path, '.');
        g_autofree char *block = dot ? g_strndup(topic->path, (gsize)(dot - topic->path)) : NULL;
        if (topic->field == topic->table->fields)
            g_string_append_printf(page,
                                   "\n## %s\n\n| field | default | value | meaning |\n"
                                   "| --- | --- | --- | --- |\n",
                                   block ? block : "Top level");
        g_autofree char *fallback = describe_default(topic);
        g_autofree char *value = describe_value(topic->field);
        g_autofree char *meaning = describe_meaning(topic);
        g_string_append_printf(page, "| `%s` | %s | %s | %s |\n", topic->field->name, fallback,
                               value, meaning);
    }
    g_string_append(page, "\n## Easings\n\n");
    for (const char *const *name = ease_names; *name; name++)
        g_string_append_printf(page, "`%s`%s", *name, name[1] ? ", " : "\n");
    return g_string_free(page, false);
}

// NAME matches any word, and may be left out.
static bool path_ends_with(const char *path, const char *ending) {
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    g_auto(GStrv) wanted = g_strsplit(ending, ".", -1);
    guint left = g_strv_length(wanted);
    for (guint i = g_strv_length(steps); i > 0 && left > 0; i--) {
        if (!g_str_equal(steps[i - 1], "NAME") &&
            g_ascii_strcasecmp(steps[i - 1], wanted[left - 1]))
            return false;
        left -= !g_str_equal(steps[i - 1], "NAME") || !g_str_equal(steps[i - 2], wanted[left - 1]);
    }
    return left == 0 && *ending;
}

static void explain(GString *text, const Topic *topic) {
    const Field *field = topic->field;
    g_autofree char *fallback = describe_default(topic);
    g_autofree char *value = describe_value(field);
    g_autofree char *meaning = describe_meaning(topic);
    g_string_append_printf(text, "%s%s\n  %s\n  Value: %s", text->len ? "\n\n" : "", topic->path,
                           meaning, value);
    if (*fallback)
        g_string_append_printf(text, "\n  Default: %s", fallback);
    for (const Field *inner = field->table ? field->table->fields : NULL; inner && inner->name;
         inner++)
        g_string_append_printf(text, inner == field->table->fields ? "\n  Fields: %s" : ", %s",
                               inner->name);
    for (int i = 0; field->type == &type_ease && ease_names[i]; i++)
        g_string_append_printf(text, i ? ", %s" : "\n  Easings: %s", ease_names[i]);
}

char *reference_explain(const char *topic) {
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) topics = list_topics();
    for (guint i = 0; i < topics->len; i++)
        if (path_ends_with(g_array_index(topics, Topic, i).path, topic))
            explain(text, &g_array_index(topics, Topic, i));
    return g_string_free(text, text->len == 0);
}

const char *reference_suggest(const char *topic) {
    g_autoptr(GArray) topics = list_topics();
    g_autofree const char **names = g_new0(const char *, topics->len + 1);
    for (guint i = 0; i < topics->len; i++)
        names[i] = g_array_index(topics, Topic, i).field->name;
    const char *dot = strrchr(topic, '.');
    return suggest_nearest(dot ? dot + 1 : topic, names);
}
