#include "job/claims.h"

#include <stdlib.h>
#include <string.h>

#include "image/sheet.h"
#include "job/range.h"
#include "load/scene_file.h"

typedef struct {
    Pattern pattern;   // absolute, with links resolved
    GArray *frames;    // NULL stands for every frame
    const Shot *shot;  // that writes or reads it
    const char *input; // what it is to the shot, if it is read; NULL if it is written
} Claim;

struct Claims {
    GArray *list;
    GHashTable *inputs; // variations read the same files, which are listed once
    GHashTable *links;  // by folder. A frame that is a link claims its target too
};

static void claim_clear(void *data) {
    Claim *claim = data;
    pattern_clear(&claim->pattern);
    g_clear_pointer(&claim->frames, g_array_unref);
}

Claims *claims_new(void) {
    Claims *claims = g_new(Claims, 1);
    claims->list = g_array_new(false, false, sizeof(Claim));
    g_array_set_clear_func(claims->list, claim_clear);
    claims->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    claims->links =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return claims;
}

void claims_free(Claims *claims) {
    g_array_unref(claims->list);
    g_hash_table_unref(claims->inputs);
    g_hash_table_unref(claims->links);
    g_free(claims);
}

// realpath for a path whose last parts need not exist yet.
static char *resolve(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    char *resolved = g_path_is_absolute(path) ? g_strdup("/") : g_get_current_dir();
    for (char **part = parts; *part; part++) {
        g_autofree char *parent = resolved;
        g_autofree char *joined = g_build_filename(parent, *part, NULL);
        resolved = realpath(joined, NULL);
        if (!resolved)
            resolved = g_canonicalize_filename(joined, NULL);
    }
    return resolved;
}

static const GPtrArray *links_in(Claims *claims, const char *folder) {
    GPtrArray *links = g_hash_table_lookup(claims->links, folder);
    if (links)
        return links;
    links = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_insert(claims->links, g_strdup(folder), links);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add(links, g_steal_pointer(&path));
    }
    return links;
}

static bool covers(const Claim *claim, const char *path) {
    int frame = 0;
    if (!claim->pattern.digits)
        return g_str_equal(claim->pattern.before, path);
    return pattern_match(&claim->pattern, path, &frame) &&
           (!claim->frames || range_contains(claim->frames, frame));
}

static void claim_file(Claims *claims, Claim claim, const char *path) {
    claim.pattern = (Pattern){resolve(path), .after = g_strdup("")};
    claim.frames = NULL;
    g_array_append_val(claims->list, claim);
}

static void claim_sequence(Claims *claims, Claim claim, const Pattern *pattern, GArray *frames) {
    const char *slash = strrchr(pattern->before, '/');
    const char *stem = slash ? slash + 1 : pattern->before;
    g_autofree char *given = g_strndup(pattern->before, (size_t)(stem - pattern->before));
    g_autofree char *folder = resolve(given);
    claim.pattern = (Pattern){g_strconcat(folder, folder[1] ? "/" : "", stem, NULL),
                              g_strdup(pattern->after), .digits = pattern->digits};
    claim.frames = claim.input ? NULL : g_array_ref(frames);
    g_array_append_val(claims->list, claim);

    const GPtrArray *links = links_in(claims, folder);
    for (guint i = 0; i < links->len; i++)
        if (covers(&claim, links->pdata[i]))
            claim_file(claims, claim, links->pdata[i]);
}

static void claim_pattern(Claims *claims, Claim claim, const Pattern *pattern, GArray *frames) {
    if (pattern->digits)
        claim_sequence(claims, claim, pattern, frames);
    else
        claim_file(claims, claim, pattern->before);
}

static void claim_input(Claims *claims, const Shot *shot, const char *noun, const char *path) {
    if (g_hash_table_add(claims->inputs, g_strdup(path)))
        claim_file(claims, (Claim){.shot = shot, .input = noun}, path);
}

void claims_add_scene(Claims *claims, const Shot *shot) {
    claim_input(claims, shot, "scene file", shot->path);
}

void claims_add_file(Claims *claims, const Shot *writer, const char *path) {
    claim_file(claims, (Claim){.shot = writer}, path);
}

void claims_add_plan(Claims *claims, const Plan *plan) {
    Claim claim = {.shot = plan->shot};
    for (guint i = 0; i < plan->outputs->len; i++) {
        const Output *output = plan_output(plan, i);
        if (output->type != OUTPUT_STREAM)
            claim_pattern(claims, claim, &output->pattern, plan->frames);
        if (output->type == OUTPUT_SHEET) {
            g_autofree char *description = sheet_description_path(output->pattern.before);
            claim_file(claims, claim, description);
        }
    }
    for (const char *const *path = scene_asset_paths(plan->scene); *path; path++)
        claim_input(claims, plan->shot, "asset", *path);
    for (const Footage *footage = plan->footage; footage < plan->footage + FOOTAGE_COUNT;
         footage++) {
        claim.input = footage_noun(footage);
        if (footage->name &&
            g_hash_table_add(claims->inputs, pattern_path(&footage->pattern, G_MININT)))
            claim_pattern(claims, claim, &footage->pattern, plan->frames);
    }
}

static bool refuse(const Claim *writer, const Claim *other, const char *path, GError **error) {
    if (other->input)
        return error_set(error, STATUS_BAD_INPUT, "the output %s would overwrite the %s of %s",
                         path, other->input, other->shot->path);
    if (other->shot == writer->shot)
        return error_set(error, STATUS_BAD_INPUT, "two outputs would both write %s", path);
    if (other->shot->path == writer->shot->path)
        return error_set(error, STATUS_BAD_INPUT,
                         "the variations %s and %s would both write %s: put {shot} in the output's "
                         "name",
                         writer->shot->label, other->shot->label, path);
    bool namesakes = g_str_equal(writer->shot->label, other->shot->label);
    return error_set(error, STATUS_BAD_INPUT, "%s and %s would both write %s: %s",
                     writer->shot->path, other->shot->path, path,
                     namesakes ? "rename one" : "put {name} in the output's name");
}

static bool check_pair(const Claim *a, const Claim *b, GError **error) {
    const Claim *writer = a->input ? b : a;
    const Claim *other = a->input ? a : b;
    for (guint i = 0; !writer->input && i < (writer->frames ? writer->frames->len : 1); i++) {
        g_autofree char *path =
            pattern_path(&writer->pattern, writer->frames ? range_at(writer->frames, i) : 0);
        if (covers(other, path))
            return refuse(writer, other, path, error);
    }
    return true;
}

static int compare_starts(const void *a, const void *b) {
    return strcmp(((const Claim *)a)->pattern.before, ((const Claim *)b)->pattern.before);
}

static bool endings_agree(const Pattern *a, const Pattern *b) {
    return g_str_has_suffix(a->after, b->after) || g_str_has_suffix(b->after, a->after);
}

// Two patterns can meet only if one starts as the other does, and sorting makes those neighbours.
bool claims_check(Claims *claims, GError **error) {
    g_array_sort(claims->list, compare_starts);
    const Claim *end = (const Claim *)(void *)claims->list->data + claims->list->len;
    for (const Claim *a = end - claims->list->len; a < end; a++)
        for (const Claim *b = a + 1;
             b < end && g_str_has_prefix(b->pattern.before, a->pattern.before); b++)
            if (endings_agree(&a->pattern, &b->pattern) && !check_pair(a, b, error))
                return false;
    return true;
}
