#include "load/types/named_points.h"

#include "load/binding/bind.h"
#include "load/fields/scene_fields.h"
#include "scene/limits.h"

const Value *find_point(Loader *loader, const Node *name) {
    static const Value wrong = {0};
    const Value *point = g_hash_table_lookup(loader->points, name->text);
    bool may_follow = !point && loader->points_node && name->type == NODE_TEXT;
    const Entry *entry = may_follow ? node_find(loader->points_node, name->text) : NULL;
    if (!entry)
        return point;
    int waiting = route_count_waiting(loader->route, entry->key->text);
    if (waiting < 0)
        problems_add(loader->problems, name->place, "point '%.60s' depends on itself%s", name->text,
                     g_str_equal(route_top(loader->route), "camera")
                         ? "; the camera cannot follow a track in pixels"
                         : "");
    if (waiting >= MOST_NESTING)
        problems_add(loader->problems, name->place,
                     "points pass the limit of %d that each name a later one", MOST_NESTING);
    if (waiting < 0 || waiting >= MOST_NESTING)
        return &wrong;
    Node *alone = arena_allocate(loader->scratch, 1, sizeof *alone);
    *alone = (Node){NODE_MAP, 1, entry->key->place, "", (Entry *)entry};
    Scene aside = *loader->scene; // whose list of points this replaces
    bind_ahead(loader, table_find(&scene_table, "points"), alone, &aside);
    point = g_hash_table_lookup(loader->points, name->text);
    return point ? point : &wrong;
}
