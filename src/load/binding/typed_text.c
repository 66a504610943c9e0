#include "load/binding/typed_text.h"

#include <string.h>

#include "load/yaml/document.h"

bool typed_text_is_wanted(const char *path) {
    return g_regex_match_simple("(^|\\.) *paths\\..+\\.text *$", path, G_REGEX_RAW, 0);
}

// Of the string in YAML's quotes that begins the text, with the spaces round it; or 0.
static size_t quoted_length(const char *text) {
    const char *at = text + strspn(text, " ");
    char quote = *at;
    if (quote != '"' && quote != '\'')
        return 0;
    for (at++; *at; at++) {
        bool escapes = quote == '"' ? *at == '\\' && at[1] : *at == quote && at[1] == quote;
        if (escapes)
            at++;
        else if (*at == quote)
            return (size_t)(at + 1 - text) + strspn(at + 1, " ");
    }
    return 0;
}

size_t typed_text_length(const char *list) {
    size_t quoted = quoted_length(list);
    return quoted + strcspn(list + quoted, ",");
}

static char *unquote(const char *typed) {
    g_autoptr(GPtrArray) arena = arena_new();
    Problems *problems = problems_new();
    const Node *node = document_parse(arena, problems, &(Origin){.name = ""}, typed, strlen(typed));
    problems_free(problems);
    return node ? g_strdup(node->text) : NULL;
}

char *typed_text_read(const char *typed) {
    if (!typed[quoted_length(typed)])
        return unquote(typed);
    GString *text = g_string_new(typed);
    g_string_replace(text, "\\n", "\n", 0);
    return g_string_free(text, false);
}
