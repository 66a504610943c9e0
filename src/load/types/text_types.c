#include "load/types/text_types.h"

#include <string.h>

#include "load/binding/mistakes.h"
#include "load/yaml/spelling.h"

static bool bind_bool(Loader *loader, const Field *field, const Node *node, void *member) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int index = spelling_find(node->text, words);
    if (index < 0)
        return report_expected(loader, field, node, type_bool.noun);
    *(bool *)member = index % 2;
    return true;
}

const FieldType type_bool = {"true or false", "{'type':'boolean'}", .bind = bind_bool};

static bool bind_choice(Loader *loader, const Field *field, const Node *node, void *member) {
    int index = spelling_find(node->text, field->choices);
    if (index < 0 && g_strv_contains(field->choices, "path") &&
        g_hash_table_contains(loader->paths, node->text))
        return problems_add(loader->problems, node->place,
                            "'%s' is a path, so write {%s: path, along: %s}", node->text,
                            field->name, node->text);
    if (index < 0)
        return report_wrong_word(loader, field, node, field->choices);
    memcpy(member, &index, sizeof index);
    return true;
}

const FieldType type_choice = {.noun = "a word", .bind = bind_choice};

// Takes out_cubic, easeOutCubic, ease-out-cubic and cubicOut alike.
static Ease find_ease(const char *word) {
    if (g_ascii_strncasecmp(word, "ease", 4) == 0)
        word += 4;
    Ease found = spelling_find(word, ease_names);
    for (Ease ease = 0; found < 0 && ease_names[ease]; ease++) {
        const char *name = ease_names[ease];
        const char *family = strrchr(name, '_');
        g_autofree char *swapped =
            family ? g_strdup_printf("%s%.*s", family, (int)(family - name), name) : NULL;
        if (swapped && spelling_same(word, swapped))
            found = ease;
    }
    return found;
}

static bool bind_ease(Loader *loader, const Field *field, const Node *node, void *member) {
    Ease ease = find_ease(node->text);
    if (ease < 0)
        return report_wrong_word(loader, field, node, ease_names);
    *(Ease *)member = ease;
    return true;
}

const FieldType type_ease = {.noun = "an easing, such as linear, hold, in_quad or in_out_cubic",
                             .bind = bind_ease};

bool expect_text(Loader *loader, const Field *field, const Node *node, void *member) {
    (void)member;
    return (node->type == NODE_TEXT && *node->text && strlen(node->text) < PATH_MAX) ||
           report_expected(loader, field, node, field->type->noun);
}

static bool bind_name(Loader *loader, const Field *field, const Node *node, void *member) {
    if (!expect_text(loader, field, node, member))
        return false;
    const char *name = arena_adopt(loader->kept, g_strdup(node->text));
    loader_identify(loader, name, name);
    *(const char **)member = name;
    return true;
}

const FieldType type_name = {"a name", "{'type':'string'}", bind_name, .is_pointer = true};

const FieldType type_unstored_name = {"a name", "{'type':'string'}", .bind = expect_text};
const FieldType type_name_or_number = {"a name or a number", "{'type':['string','integer']}",
                                       .bind = expect_text};
const FieldType type_file_path = {"a file's path", "{'type':'string'}", .bind = expect_text};

static bool expect_texts(Loader *loader, const Field *field, const Node *node, void *member) {
    if (node->type != NODE_LIST)
        return expect_text(loader, field, node, member);
    bool valid = true;
    for (int i = 0; i < node->count; i++)
        valid &= expect_text(loader, field, node->entries[i].value, member);
    return valid;
}

const FieldType type_names_or_numbers = {
    "a name, a number or a list of them",
    "{'type':['string','integer','array'],'items':{'type':['string','integer']}}",
    .bind = expect_texts};
