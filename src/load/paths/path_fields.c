#include "load/paths/path_fields.h"

#include "load/binding/block.h"
#include "load/binding/mistakes.h"
#include "load/paths/path_shape.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"

#define OWNER Path
#define SOURCE(member, type) FIELD_AS(#member, source.member, type)
static const Field path_fields[] = {
    {FIELDS_AS("points", source.points, source.point_count, type_vector), NULL,
     "Places that the path joins, in order."},
    {SOURCE(closed, type_bool), "false", "Joins the last point to the first."},
    {SOURCE(position, type_vector), "[0, 0, 0]", "Moves the path."},
    {SOURCE(rotation, type_angles), "0", "Turns the path about X, then Y, then Z.", "degrees"},
    {0},
};
#undef OWNER

static void finish_path(Block *block) {
    Path *path = block->object;
    g_autoptr(GError) error = NULL;
    if (block->valid && !path_from_points(block->loader->kept, path, &error))
        block_error(block, "points", "cannot make the path '%s': %s", path->name, error->message);
    loader_identify(block->loader, path, path->name);
    g_hash_table_insert(block->loader->paths, (char *)path->name, path);
}

const Table path_table = {sizeof(Path), path_fields, .finish = finish_path};

// A path that holds a mistake has been reported where it stands.
static bool bind_path_name(Loader *loader, const Field *field, const Node *node, void *member) {
    if (!type_unstored_name.bind(loader, field, node, NULL))
        return false;
    const Path *path = g_hash_table_lookup(loader->paths, node->text);
    const Entry *written = node_find(loader->root, "paths");
    if (!path && !(written && node_find(written->value, node->text)))
        return report_unknown(loader, node, "path",
                              closest_name(loader, loader->paths, node->text));
    if (path && !path->points)
        path = NULL;
    *(const Path **)member = path;
    return path;
}

const FieldType type_path_name = {"the name of a path", "{'type':'string'}", bind_path_name,
                                  .is_pointer = true};
