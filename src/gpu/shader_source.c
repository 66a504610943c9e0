#include "gpu/shader_source.h"

#include <string.h>

#include "base/embedded.h"

static const char *shader_text(const char *file) {
    g_autofree char *path = g_strconcat("shaders/", file, NULL);
    return embedded_text(path);
}

bool shader_exists(const char *file) {
    return shader_text(file) != NULL;
}

static void append_file(ShaderSource *source, const char *file) {
    static const char directive[] = "#include \"";
    const char *text = shader_text(file);
    g_assert(text);
    if (g_ptr_array_find_with_equal_func(source->files, file, g_str_equal, NULL))
        return;
    guint number = source->files->len;
    g_ptr_array_add(source->files, g_strdup(file));
    g_string_append_printf(source->text, "#line 1 %u\n", number);
    for (int line = 1; *text; line++) {
        const char *next = strchr(text, '\n') + 1;
        if (g_str_has_prefix(text, directive)) {
            text += strlen(directive);
            g_autofree char *inner = g_strndup(text, strcspn(text, "\""));
            append_file(source, inner);
            g_string_append_printf(source->text, "#line %d %u\n", line + 1, number);
        } else {
            g_string_append_len(source->text, text, next - text);
        }
        text = next;
    }
}

ShaderSource shader_source_assemble(const char *file, const char *defines) {
    ShaderSource source = {g_string_new("#version 450 core\n"),
                           g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(source.files, g_strdup("(defines)"));
    g_string_append(source.text, defines);
    append_file(&source, "shared.h");
    if (g_str_has_suffix(file, ".comp"))
        append_file(&source, "common/compute.glsl");
    append_file(&source, file);
    return source;
}

void shader_source_clear(ShaderSource *source) {
    g_string_free(source->text, true);
    g_ptr_array_unref(source->files);
}

static gboolean name_place(const GMatchInfo *match, GString *result, void *data) {
    const GPtrArray *files = data;
    g_autofree char *number = g_match_info_fetch(match, 1);
    g_autofree char *line = g_match_info_fetch(match, 2);
    guint64 index = g_ascii_strtoull(number, NULL, 10);
    g_string_append_printf(result, "%s%s:%s", index > 0 ? "shaders/" : "",
                           index < files->len ? (const char *)files->pdata[index] : number, line);
    return false;
}

// Mesa writes "3:12(5)", NVIDIA "3(12)" and AMD "ERROR: 3:12".
char *shader_source_locate(const ShaderSource *source, const char *log) {
    g_autoptr(GRegex) place = g_regex_new("^(?:[A-Z]+: )?(\\d+)[:(](\\d+)(?:\\)|\\(\\d+\\))?",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(place, log, -1, 0, 0, name_place, source->files, NULL);
}

void shader_source_list_uniforms(const ShaderSource *source, GHashTable *names) {
    static const char keyword[] = "\nuniform ";
    for (const char *at = source->text->str; (at = strstr(at, keyword));) {
        at = strchr(at + strlen(keyword), ' '); // past the type
        while (*at != ';') {
            at += strspn(at, ", ");
            g_hash_table_add(names, g_strndup(at, strcspn(at, ",;[")));
            at += strcspn(at, ",;");
        }
    }
}
