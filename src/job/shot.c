#include "job/shot.h"

#include <string.h>

#include "job/range.h"
#include "load/binding/typed_text.h"
#include "load/scene_file.h"

typedef struct {
    char *path;
    GPtrArray *values; // as they were typed
    GPtrArray *names;  // of each value, as part of a file's name
} Variation;

static void variation_clear(void *data) {
    Variation *variation = data;
    g_free(variation->path);
    g_ptr_array_unref(variation->values);
    g_ptr_array_unref(variation->names);
}

static GPtrArray *add_variation(GArray *variations, const char *path, size_t path_length) {
    Variation variation = {g_strndup(path, path_length), g_ptr_array_new_with_free_func(g_free),
                           g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(variations, variation);
    return variation.values;
}

static bool add_seeds(GArray *variations, const char *text, GError **error) {
    g_autoptr(GArray) seeds = range_parse(text, "seeds", MOST_SHOTS, error);
    if (!seeds)
        return false;
    GPtrArray *values = add_variation(variations, "seed", strlen("seed"));
    for (guint i = 0; i < seeds->len; i++)
        g_ptr_array_add(values, g_strdup_printf("%d", range_at(seeds, i)));
    return true;
}

// Up to the first comma that is in no brackets or quotes.
static size_t value_length(const char *text) {
    int depth = 0;
    char quote = 0;
    size_t length = 0;
    for (; text[length] && (text[length] != ',' || depth > 0 || quote); length++) {
        char symbol = text[length];
        if (quote)
            quote = (char)(symbol == quote ? 0 : quote);
        else if (symbol == '"' || symbol == '\'')
            quote = symbol;
        else
            depth += (symbol == '[' || symbol == '{') - (symbol == ']' || symbol == '}');
    }
    return length;
}

static bool add_list(GArray *variations, const char *text, GError **error) {
    const char *separator = strchr(text, '=');
    if (!separator || separator == text)
        return error_set(error, STATUS_BAD_INPUT, "--vary takes PATH=A,B,C, not '%s'", text);
    GPtrArray *values = add_variation(variations, text, (size_t)(separator - text));
    g_autofree char *path = g_strndup(text, (size_t)(separator - text));
    bool is_text = typed_text_is_wanted(path);
    while (*separator) {
        size_t length = (is_text ? typed_text_length : value_length)(separator + 1);
        char *value = g_strstrip(g_strndup(separator + 1, length));
        g_ptr_array_add(values, value);
        if (!*value)
            return error_set(error, STATUS_BAD_INPUT, "--vary '%s' has an empty value", text);
        separator += 1 + length;
    }
    return true;
}

// The later value would win, while the shot's name told of both.
static bool check_distinct(const GArray *variations, GError **error) {
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < variations->len; i++) {
        char *path = g_array_index(variations, Variation, i).path;
        if (!g_hash_table_add(paths, path))
            return error_set(error, STATUS_BAD_INPUT,
                             "'%s' is varied twice: give all its values in one list", path);
    }
    return true;
}

static GArray *read_variations(const Request *request, GError **error) {
    g_autoptr(GArray) variations = g_array_new(false, false, sizeof(Variation));
    g_array_set_clear_func(variations, variation_clear);
    if (request->seeds && !add_seeds(variations, request->seeds, error))
        return NULL;
    for (const char *const *text = request->variations; text && *text; text++)
        if (!add_list(variations, *text, error))
            return NULL;
    return check_distinct(variations, error) ? g_steal_pointer(&variations) : NULL;
}

// A value as part of a file name: "[1, 0.5, 0]" becomes "1_0.5_0".
static char *name_part(const char *path, const char *typed) {
    g_autofree char *words = typed_text_is_wanted(path) ? typed_text_read(typed) : NULL;
    const char *value = words ? words : typed;
    GString *part = g_string_new(NULL);
    bool gap = false;
    for (; *value; value++) {
        bool kept = g_ascii_isalnum(*value) || strchr("+-.", *value) || (guchar)*value >= 0x80;
        if (kept && gap && part->len)
            g_string_append_c(part, '_');
        if (kept)
            g_string_append_c(part, *value);
        gap = !kept;
    }
    return g_string_free(part, false);
}

// How often each name has been given out.
static GHashTable *uses_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

// A name that is taken gets a number, after a sign that name_part never keeps.
static char *distinct_name(GHashTable *uses, const char *name) {
    int *count = g_hash_table_lookup(uses, name);
    if (!count) {
        count = g_new0(int, 1);
        g_hash_table_insert(uses, g_strdup(name), count);
    }
    return ++*count == 1 ? g_strdup(name) : g_strdup_printf("%s~%d", name, *count);
}

static void name_values(Variation *variation) {
    g_autoptr(GHashTable) uses = uses_new();
    for (guint i = 0; i < variation->values->len; i++) {
        g_autofree char *part = name_part(variation->path, variation->values->pdata[i]);
        g_ptr_array_add(variation->names, distinct_name(uses, part));
    }
}

static char *scene_name(const char *path) {
    char *name = g_str_equal(path, "-") ? g_strdup("scene") : g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name + strspn(name, "."))
        *dot = '\0';
    return name;
}

static void shot_free(void *data) {
    Shot *shot = data;
    g_clear_pointer(&shot->text, g_bytes_unref);
    g_clear_error(&shot->read_error);
    g_free(shot->label);
    g_ptr_array_unref(shot->overrides);
    g_hash_table_unref(shot->variables);
    g_hash_table_unref(shot->warnings);
    g_free(shot);
}

// The last variation changes fastest as `choice` counts up to `choices`.
static Shot *shot_new(const Request *request, const char *path, const GArray *variations,
                      guint choice, guint choices, GHashTable *labels) {
    Shot *shot = g_new0(Shot, 1);
    shot->path = path;
    shot->overrides = g_ptr_array_new_null_terminated(1, g_free, true);
    for (guint i = 0; request->overrides && i < request->overrides->len; i++)
        g_ptr_array_add(shot->overrides, g_strdup(request->overrides->pdata[i]));
    shot->variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    shot->warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *name = scene_name(path);
    g_autoptr(GString) label = g_string_new(name);
    for (guint i = 0; i < variations->len; i++) {
        const Variation *variation = &g_array_index(variations, Variation, i);
        choices /= variation->values->len;
        guint index = choice / choices % variation->values->len;
        const char *value = variation->values->pdata[index];
        g_ptr_array_add(shot->overrides, g_strconcat(variation->path, "=", value, NULL));
        char *part = g_strdup(variation->names->pdata[index]);
        g_string_append_printf(label, "_%s", part);
        const char *dot = strrchr(variation->path, '.');
        if (dot)
            g_hash_table_insert(shot->variables, g_strdup(dot + 1), g_strdup(part));
        g_hash_table_insert(shot->variables, g_strdup(variation->path), part);
    }
    // Distinct parts may still join alike: a_b with c, and a with b_c.
    shot->label = distinct_name(labels, label->str);
    g_hash_table_insert(shot->variables, g_strdup("name"), name);
    g_hash_table_insert(shot->variables, g_strdup("shot"), g_strdup(shot->label));
    return shot;
}

static void add_scene(GPtrArray *shots, const Request *request, const char *path,
                      const GArray *variations, guint choices) {
    GError *read_error = NULL;
    g_autoptr(GBytes) text = scene_read(path, &read_error);
    g_autoptr(GHashTable) labels = uses_new();
    for (guint choice = 0; choice < (text ? choices : 1); choice++) {
        Shot *shot = shot_new(request, path, variations, choice, choices, labels);
        shot->index = (int)shots->len;
        shot->text = text ? g_bytes_ref(text) : NULL;
        shot->read_error = read_error;
        g_ptr_array_add(shots, shot);
    }
}

GPtrArray *shots_new(const Request *request, GError **error) {
    g_autoptr(GArray) variations = read_variations(request, error);
    if (!variations)
        return NULL;
    double choices = 1;
    for (guint i = 0; i < variations->len; i++)
        choices *= g_array_index(variations, Variation, i).values->len;
    double count = choices * g_strv_length((char **)request->scenes);
    if (count > MOST_SHOTS) {
        error_set(error, STATUS_BAD_INPUT, "%.0f scenes and variations are past the limit of %d",
                  count, MOST_SHOTS);
        return NULL;
    }
    for (guint i = 0; i < variations->len; i++)
        name_values(&g_array_index(variations, Variation, i));
    GPtrArray *shots = g_ptr_array_new_with_free_func(shot_free);
    for (const char *const *path = request->scenes; *path; path++)
        add_scene(shots, request, *path, variations, (guint)choices);
    return shots;
}

void shot_notify(const Shot *shot, const Listener *listener, Event event) {
    static GMutex mutex;
    event.scene = shot->path;
    event.shot = shot->label;
    g_mutex_lock(&mutex);
    listener->notify(&event, listener->context);
    g_mutex_unlock(&mutex);
}

void shot_warn(const Shot *shot, const Listener *listener, const char *message) {
    static GMutex mutex;
    g_mutex_lock(&mutex);
    bool is_new = g_hash_table_add(shot->warnings, g_strdup(message));
    g_mutex_unlock(&mutex);
    if (is_new)
        shot_notify(shot, listener, (Event){EVENT_WARNING, .message = message});
}
