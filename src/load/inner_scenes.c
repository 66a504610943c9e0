#include "load/inner_scenes.h"

#include <string.h>

#include "base/embedded.h"
#include "load/assets/asset_files.h"
#include "load/binding/bind.h"
#include "load/binding/override.h"
#include "load/binding/relevance.h"
#include "load/data/reached_time.h"
#include "load/fields/scene_fields.h"
#include "load/fingerprint.h"
#include "load/scene_document.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// Mistakes in inner files are listed after those of any --set.
enum { FIRST_RANK = 1 << 30 };

// A file or a preset, parsed once.
typedef struct {
    const char *identity;
    Origin origin;
    const Node *root;      // NULL if it holds no scene
    const char *complaint; // if it could not be read
    int64_t seed;
} Document;

typedef struct {
    Scene scene; // first, so that an Effect's scene leads here
    const Origin *origin;
    bool valid;
    int parts, height; // as in a Loader
} InnerScene;

static const Node *source_of(const Block *block) {
    const Node *file = block_get(block, "file");
    return file ? file : block_get(block, "preset");
}

static void read_file(Loader *loader, Document *document, const char *path) {
    document->origin.name = path;
    document->origin.folder = arena_adopt(loader->scratch, g_path_get_dirname(path));
    g_autoptr(GError) error = NULL;
    const AssetFile *file = asset_read_scene(loader, path, &error);
    if (file)
        document->root = scene_document_parse(loader, &document->origin, file->content, file->size);
    else
        document->complaint = arena_adopt(loader->scratch, g_strdup(error->message));
}

static const char PRESET_PREFIX[] = "preset ";

// NULL if there is no such preset.
static char *preset_identity(const char *written) {
    g_auto(GStrv) names = embedded_preset_names();
    int found = spelling_find(written, (const char *const *)names);
    return found >= 0 ? g_strconcat(PRESET_PREFIX, names[found], NULL) : NULL;
}

static void read_preset(Loader *loader, Document *document) {
    document->origin.name = document->identity;
    document->origin.folder = PRESETS_OWN_FOLDER;
    const char *text = embedded_preset(document->identity + strlen(PRESET_PREFIX));
    document->root = scene_document_parse(loader, &document->origin, text, strlen(text));
}

static const Document *open_document(const Block *block, const char *path, const char *identity) {
    Loader *loader = block->loader;
    Document *document = g_hash_table_lookup(loader->documents, identity);
    if (document)
        return document;
    document = arena_allocate(loader->scratch, 1, sizeof *document);
    document->identity = arena_adopt(loader->scratch, g_strdup(identity));
    document->origin.rank = FIRST_RANK + (int)g_hash_table_size(loader->documents);
    g_hash_table_insert(loader->documents, (char *)document->identity, document);

    const Node *source = source_of(block);
    problems_set_inclusion(loader->problems,
                           &(Inclusion){&document->origin, source->place, loader->inclusion});
    if (path)
        read_file(loader, document, path);
    else
        read_preset(loader, document);
    problems_set_inclusion(loader->problems, loader->inclusion);
    Scene saved = {0};
    if (document->root)
        scene_document_peek(document->root, "seed", &saved);
    document->seed = saved.seed;
    return document;
}

static bool is_free_of_cycle(const Loader *loader, const char *identity, const Node *source) {
    g_autoptr(GString) route = g_string_new(source->text);
    for (const Loader *holder = loader; holder; holder = holder->holder) {
        g_string_prepend(g_string_prepend(route, " places "), holder->origin->name);
        if (g_str_equal(holder->identity, identity))
            return problems_add(loader->problems, source->place, "effects form a cycle: %s",
                                route->str);
    }
    return true;
}

static const Document *find_document(const Block *block) {
    Loader *loader = block->loader;
    const Node *source = source_of(block);
    const char *path = block_get(block, "file") ? asset_path(loader, source) : NULL;
    g_autofree char *identity = path ? asset_identity(path) : preset_identity(source->text);
    if (!is_free_of_cycle(loader, identity, source))
        return NULL;
    const Document *document = open_document(block, path, identity);
    if (document->complaint) {
        g_autofree char *preset = preset_identity(source->text);
        problems_add(loader->problems, source->place, "%s%s", document->complaint,
                     preset ? "; for the preset of that name, write `preset` in place of `file`"
                            : "");
    }
    return document->root ? document : NULL;
}

// With the folder that a path in it would be relative to.
static void hash_node(GChecksum *checksum, const Node *node) {
    const int header[] = {(int)node->type, node->count};
    const char *folder = node->place.origin->folder ? node->place.origin->folder : "";
    g_checksum_update(checksum, (const guchar *)header, sizeof header);
    g_checksum_update(checksum, (const guchar *)node->text, (gssize)strlen(node->text) + 1);
    g_checksum_update(checksum, (const guchar *)folder, (gssize)strlen(folder) + 1);
    for (int i = 0; i < node->count; i++) {
        if (node->entries[i].key)
            hash_node(checksum, node->entries[i].key);
        hash_node(checksum, node->entries[i].value);
    }
}

// `own` moved as far as the holder's seed is from the one in the holder's file.
static int64_t seed_for(const Block *block, int64_t own) {
    const Loader *holder = block->loader;
    if (block_get(block, "seed"))
        own = ((const Effect *)block->object)->seed;
    return (int64_t)((uint64_t)own + (uint64_t)holder->scene->seed -
                     (uint64_t)holder->as_saved.seed);
}

// Equal for the entries that come to the same scene.
static char *sharing_key(const Block *block, const Document *document) {
    const Node *set = block_get(block, "set");
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (set && set->count > 0)
        hash_node(checksum, set);
    bool seed_is_from_set = set && node_find(set, "seed") && !block_get(block, "seed");
    TimeRange reached = reached_inside(block->loader, block->object);
    return g_strdup_printf("%p %s %g %g %d %" G_GINT64_FORMAT, (const void *)document,
                           g_checksum_get_string(checksum), reached.from, reached.to,
                           seed_is_from_set, seed_for(block, document->seed));
}

static bool within_values(const Block *block) {
    Loader *loader = block->loader;
    if (loader->spent->values <= MOST_NODES)
        return true;
    loader->spent->gave_up = true;
    return problems_add(loader->problems, source_of(block)->place,
                        "the scenes that effects place pass the limit of %s values in all",
                        spelling_words(MOST_NODES).text);
}

static int64_t count_values(const Node *node) {
    int64_t count = 1;
    for (int i = 0; i < node->count; i++)
        count += (node->entries[i].key != NULL) + count_values(node->entries[i].value);
    return count;
}

static const Node *with_overrides(Loader *inner, const Block *block, const Node *root,
                                  Scene *scene) {
    const Node *set = block_get(block, "set");
    for (int i = 0; set && i < set->count && inner->spent->values <= MOST_NODES; i++)
        root = apply_entry(inner, &scene_table, root, &set->entries[i]);
    const Entry *own = node_find(root, "seed");
    bind_field(inner, table_find(&scene_table, "seed"),
               written_entry(root, "seed") ? own->value : NULL, scene);
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, seed_for(block, scene->seed));
    Entry entry = {node_new_text(inner->scratch, block->place, "seed"),
                   node_new_text(inner->scratch, block->place, seed)};
    return apply_entry(inner, &scene_table, root, &entry);
}

// They are not even bound, so the files that they name need not exist.
static const Node *without_outermost_fields(Loader *inner, const Node *root) {
    Node *kept = node_copy(inner->scratch, root, 0);
    kept->count = 0;
    for (int i = 0; i < root->count; i++) {
        const Entry *entry = &root->entries[i];
        const Field *field = table_find(&scene_table, entry->key->text);
        if (!field || !field->outermost_only) {
            kept->entries[kept->count++] = *entry;
            continue;
        }
        const Node *override = find_override(inner, entry);
        if (override)
            problems_add(inner->problems, override->place,
                         "'%s' only applies in the outermost scene, not inside an effect",
                         field->name);
    }
    return kept;
}

static void bind_inner(const Block *block, const Document *document, InnerScene *loaded) {
    Loader *holder = block->loader;
    Inclusion inclusion = {&document->origin, source_of(block)->place, holder->inclusion};
    Loader *inner = loader_enter(holder, &inclusion, document->identity);
    inner->as_saved.seed = document->seed;
    inner->reached = reached_inside(holder, block->object);
    scene_document_peek(document->root, "first_frame", &inner->as_declared);
    const Node *root = with_overrides(inner, block, document->root, &loaded->scene);
    inner->spent->values += count_values(root);
    loaded->valid =
        within_values(block) &&
        scene_document_bind(inner, without_outermost_fields(inner, root), &loaded->scene);
    loaded->origin = &document->origin;
    loaded->parts = inner->parts + loaded->scene.emitter_count + loaded->scene.bolt_count +
                    loaded->scene.gas_count;
    loaded->height = inner->height;
    if (loaded->valid && problems_are_none(inner->problems))
        loader_identify(holder, &loaded->scene,
                        arena_adopt(holder->scratch, fingerprint_of_fields(inner, &loaded->scene)));
    loader_leave(inner);
}

static bool within_depth(const Block *block, int height) {
    Loader *loader = block->loader;
    int depth = 1 + height;
    for (const Loader *holder = loader->holder; holder; holder = holder->holder)
        depth++;
    if (depth <= MOST_EFFECT_DEPTH)
        return true;
    loader->spent->gave_up = true;
    return problems_add(loader->problems, source_of(block)->place,
                        "effects inside effects pass the limit of %d levels", MOST_EFFECT_DEPTH);
}

static const InnerScene *find_scene(const Block *block, const Document *document) {
    Loader *loader = block->loader;
    g_autofree char *key = sharing_key(block, document);
    InnerScene *loaded = g_hash_table_lookup(loader->inner_scenes, key);
    if (loaded)
        return loaded;
    if (!within_depth(block, 0))
        return NULL;
    if (g_hash_table_size(loader->inner_scenes) == MOST_INNER_SCENES) {
        loader->spent->gave_up = true;
        problems_add(loader->problems, source_of(block)->place,
                     "effects pass the limit of %d scenes that differ in file, `set` or `seed`; "
                     "for many takes of one, use `copies` or `at`",
                     MOST_INNER_SCENES);
        return NULL;
    }
    loaded = arena_allocate(loader->kept, 1, sizeof *loaded);
    g_hash_table_insert(loader->inner_scenes, arena_adopt(loader->scratch, g_steal_pointer(&key)),
                        loaded);
    bind_inner(block, document, loaded);
    return loaded;
}

// Counted as the tree grows, so that nothing ever has to walk one that is past the limit.
static bool within_parts(const Block *block) {
    Loader *loader = block->loader;
    int parts = 0;
    for (const Loader *open = loader; open; open = open->holder)
        parts += open->parts + open->scene->emitter_count + open->scene->bolt_count +
                 open->scene->gas_count;
    if (parts <= MOST_ELEMENTS)
        return true;
    loader->spent->gave_up = true;
    return problems_add(loader->problems, source_of(block)->place,
                        "with all that is inside its effects, the scene passes the limit of %d "
                        "emitters, bolts and effects",
                        MOST_ELEMENTS);
}

const Scene *inner_scene_load(Block *block) {
    Loader *loader = block->loader;
    if (loader->spent->gave_up || problems_overflow(loader->problems) || !within_parts(block))
        return NULL;
    const Document *document = find_document(block);
    const InnerScene *loaded = document ? find_scene(block, document) : NULL;
    if (!loaded || !loaded->valid || !within_depth(block, loaded->height))
        return NULL;
    loader->height = MAX(loader->height, loaded->height + 1);
    loader->parts += 1 + loaded->parts;
    return within_parts(block) ? &loaded->scene : NULL;
}

Inclusion inner_scene_inclusion(Loader *loader, const Effect *effect, const Inclusion *outer) {
    return (Inclusion){((const InnerScene *)effect->scene)->origin,
                       source_of(loader_block(loader, effect))->place, outer};
}
