#include "load/scene_document.h"

#include "load/binding/bind.h"
#include "load/binding/relevance.h"
#include "load/checks/parents.h"
#include "load/fields/scene_fields.h"
#include "scene/limits.h"

const Node *scene_document_parse(Loader *loader, const Origin *origin, const char *text,
                                 size_t length) {
    Place top = {origin, 1, 1};
    if (length > MOST_SCENE_BYTES) {
        problems_add(loader->problems, top, "the scene passes the limit of %d MB",
                     MOST_SCENE_BYTES >> 20);
        return NULL;
    }
    const Node *root =
        document_parse(loader->scratch, loader->problems, origin, text ? text : "", length);
    if (!root || root->type == NODE_MAP)
        return root;
    problems_add(loader->problems, root->place, "%s",
                 root->type == NODE_BLANK
                     ? "the scene is empty; `fulmen new` lists scenes to start from"
                     : "a scene must be a map of fields, such as 'duration: 2'");
    return NULL;
}

void scene_document_peek(const Node *root, const char *name, Scene *scene) {
    g_autoptr(GPtrArray) arena = arena_new();
    g_auto(Loader) quiet;
    loader_init(&quiet, arena);
    const Entry *entry = node_find(root, name);
    bind_field(&quiet, table_find(&scene_table, name), entry ? entry->value : NULL, scene);
}

bool scene_document_bind(Loader *loader, const Node *root, Scene *scene) {
    const Entry *points = node_find(root, "points");
    loader->root = root;
    loader->scene = scene;
    loader->points_node = points ? points->value : NULL;
    // A point may travel on a path, so scenes that share the node may still differ in their points.
    if (points && node_find(root, "paths"))
        loader->points_node = node_copy(loader->scratch, points->value, 0);
    Block block = bind_block(loader, &scene_table, root, root->place, scene);
    link_parents(loader, scene);
    report_irrelevant_fields(loader);
    return block.valid;
}
