#include "load/describe/reference.h"

#include <string.h>

#include "base/suggest.h"
#include "load/binding/field_text.h"
#include "load/data/source.h"
#include "load/describe/forms.h"
#include "load/fields/points_and_kinds.h"
#include "load/fields/scene_fields.h"
#include "load/types/text_types.h"
#include "load/yaml/spelling.h"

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
    for (const Source *const *source = sources; *source; source++) {
        g_autofree char *prefix = g_strconcat((*source)->name, ".", NULL);
        add_topics(topics, (*source)->table, prefix);
    }
    return topics;
}

static char *describe_value(const Field *field) {
    g_autofree char *forms = field_describe(field);
    GString *text = g_string_new(forms);
    if (field_is_block(field) && field->table->shorthand)
        g_string_append_printf(text, ", or the value of its `%s` alone", field->table->shorthand);
    g_autofree char *range = field->most > field->least ? field_describe_range(field) : NULL;
    if (range && field->table)
        g_string_append_printf(text, "; at most %g entries", field->most);
    else if (range)
        g_string_append_printf(text, "; %s", range);
    if (field->unit)
        g_string_append_printf(text, "; in %s", field->unit);
    return g_string_free(text, false);
}

static char *describe_default(const Topic *topic) {
    const Field *field = topic->field;
    GString *text = g_string_new(field->required ? "must be given" : field->otherwise);
    if (field->default_yaml)
        g_string_printf(text, "`%s`", field->default_yaml);
    for (int variant = 0; variant < MOST_VARIANTS; variant++)
        if (field->default_by_variant[variant])
            g_string_append_printf(text, "%s`%s` for `%s: %s`", text->len ? "; " : "",
                                   field->default_by_variant[variant], topic->table->fields->name,
                                   topic->table->fields->choices[variant]);
    return g_string_free(text, false);
}

static char *describe_meaning(const Topic *topic) {
    const Field *field = topic->field;
    GString *text = g_string_new(field->help);
    if (field->variants) {
        g_autofree char *variants = field_list_choices(topic->table->fields, field->variants);
        g_string_append_printf(text, " Applies when `%s` is %s.", topic->table->fields->name,
                               variants);
    }
    if (field->only)
        g_string_append_printf(text, " Applies only %s.", field->only->words);
    return g_string_free(text, false);
}

static const char INTRODUCTION[] =
    "# Scene fields\n\n"
    "This page lists every field of a scene, and [Scene files](scenes.md) explains how to write "
    "one.\n"
    "`fulmen schema --markdown` writes the page from the program's own tables.\n\n"
    "Lengths are in world units, which are metres in an imported mesh or camera. A number with no\n"
    "stated bound still has one, 10 million or more from zero. `fulmen schema` lists each bound.\n";

char *reference_page(void) {
    GString *page = g_string_new(INTRODUCTION);
    g_string_append(page, "\n## Forms of a value\n\n| example | meaning |\n| --- | --- |\n");
    for (const FormHelp *form = form_helps; form->names; form++)
        g_string_append_printf(page, "| `%s` | %s |\n", form->example, form->help);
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

static void list_fields(GString *text, const Table *table) {
    for (const Field *field = table->fields; field->name; field++)
        g_string_append_printf(text, field == table->fields ? "\n  Fields: %s" : ", %s",
                               field->name);
}

static void explain_form(GString *text, const FormHelp *form) {
    g_string_append_printf(text, "%s\n  %s", form->example, form->help);
    for (const Source *const *source = sources; *source; source++)
        if (g_str_equal((*source)->name, form->names[0]))
            list_fields(text, (*source)->table);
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
    if (field->table)
        list_fields(text, field->table);
}

char *reference_explain(const char *topic) {
    GString *text = g_string_new(NULL);
    for (const FormHelp *form = form_helps; form->names; form++)
        if (spelling_find(topic, form->names) >= 0)
            explain_form(text, form);
    g_autoptr(GArray) topics = list_topics();
    bool takes_easing = false;
    for (guint i = 0; i < topics->len; i++) {
        const Topic *found = &g_array_index(topics, Topic, i);
        if (!path_ends_with(found->path, topic))
            continue;
        explain(text, found);
        takes_easing |= found->field->type == &type_ease;
    }
    for (int i = 0; takes_easing && ease_names[i]; i++)
        g_string_append_printf(text, i ? ", %s" : "\n\nEasings: %s", ease_names[i]);
    return g_string_free(text, text->len == 0);
}

const char *reference_suggest(const char *topic) {
    g_autoptr(GArray) topics = list_topics();
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(topics->len, NULL, true);
    for (guint i = 0; i < topics->len; i++)
        g_ptr_array_add(names, (char *)g_array_index(topics, Topic, i).field->name);
    for (const FormHelp *form = form_helps; form->names; form++)
        g_ptr_array_add(names, (char *)form->names[0]);
    const char *dot = strrchr(topic, '.');
    return suggest_nearest(dot ? dot + 1 : topic, (const char *const *)names->pdata);
}
