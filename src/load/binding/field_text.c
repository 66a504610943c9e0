#include "load/binding/field_text.h"

#include "load/yaml/spelling.h"
#include "scene/limits.h"

char *field_list_choices(const Field *field, unsigned bits) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (unsigned i = 0; field->choices[i]; i++)
        if (bits & VARIANT(i))
            g_ptr_array_add(chosen, (char *)field->choices[i]);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < chosen->len; i++) {
        if (i > 0)
            g_string_append(list, i + 1 == chosen->len ? " or " : ", ");
        g_string_append(list, chosen->pdata[i]);
    }
    return g_string_free(list, false);
}

static bool is_far(double bound) {
    return fabs(bound) >= MOST_SECONDS;
}

char *field_describe_range(const Field *field) {
    double least = 0;
    double most = 0;
    field_range(field, &least, &most);
    if (is_far(least))
        return NULL;
    if (is_far(most))
        return g_strdup_printf(field->above_least ? "above %s" : "%s or more",
                               spelling_words(least).text);
    return g_strdup_printf(field->above_least ? "above %s and at most %s" : "from %s to %s",
                           spelling_words(least).text, spelling_words(most).text);
}

char *field_describe_bound(const Field *field, double refused) {
    double least = 0;
    double most = 0;
    field_range(field, &least, &most);
    double passed = refused > most ? most : least;
    if (!is_far(passed))
        return field_describe_range(field);
    return g_strdup_printf("at %s %s", refused > most ? "most" : "least",
                           spelling_words(passed).text);
}

char *field_describe(const Field *field) {
    if (field->choices)
        return field_list_choices(field, ~0U);
    GString *text = g_string_new(field->type->noun);
    if (field->forms & OVER_LIFE)
        g_string_prepend(text, "a curve {0: A, 1: B}, where each value is ");
    if (field_is_list(field))
        g_string_prepend(text, "a list, where each entry is ");
    if (field->forms & RANDOM)
        g_string_append(text, field->forms & KEYED ? ", or {min, max}, {pick}"
                                                   : ", or {min, max} or {pick}");
    if (field->forms & KEYED)
        g_string_append(text, field->forms & RANDOM ? " or {keys}" : ", or {keys}");
    if (field->keyword)
        g_string_append_printf(text, ", or the word %s", field->keyword);
    return g_string_free(text, false);
}
