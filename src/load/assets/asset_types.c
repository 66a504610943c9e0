#include "load/assets/asset_types.h"

#include <errno.h>
#include <string.h>

#include "base/pattern.h"
#include "image/read.h"
#include "load/assets/asset_files.h"
#include "load/assets/mesh_file.h"
#include "load/assets/primitives.h"
#include "load/assets/rig_nodes.h"
#include "load/binding/mistakes.h"
#include "load/data/cloud_file.h"
#include "load/types/text_types.h"
#include "load/yaml/spelling.h"

typedef const void *AssetReader(Loader *loader, const AssetFile *file, GError **error);

static const void *read_and_make(Loader *loader, const char *path, const void *read,
                                 GError **error) {
    const AssetFile *file = asset_read(loader, path, error);
    return file ? (*(AssetReader *const *)read)(loader, file, error) : NULL;
}

static const void *load_asset(Loader *loader, const Field *field, const Node *node,
                              AssetReader *read) {
    if (!type_file_path.bind(loader, field, node, NULL))
        return NULL;
    g_autofree char *purpose = g_strdup_printf("%p", (const void *)field->type);
    g_autoptr(GError) error = NULL;
    const void *content =
        asset_make_once(loader, asset_path(loader, node), purpose, read_and_make, &read, &error);
    if (!content)
        problems_add(loader->problems, node->place, "%s", error->message);
    return content;
}

// The file's bytes stand for the picture, as they are far fewer than its pixels.
static const Image *keep_image(Loader *loader, const AssetFile *file, const Image *image) {
    arena_adopt(loader->kept, image->pixels);
    Image *kept = arena_adopt(loader->kept, g_memdup2(image, sizeof *image));
    loader_identify(loader, kept, file->digest);
    return kept;
}

static const void *read_picture(Loader *loader, const AssetFile *file, GError **error) {
    Image image = {0};
    return image_read_light(file->path, &image, error) ? keep_image(loader, file, &image) : NULL;
}

static const void *read_mask(Loader *loader, const AssetFile *file, GError **error) {
    Image mask = {0};
    return image_read_mask(file->path, &mask, error) ? keep_image(loader, file, &mask) : NULL;
}

static bool bind_image(Loader *loader, const Field *field, const Node *node, void *member) {
    const Image **image = member;
    *image = load_asset(loader, field, node, field->type == &type_mask ? read_mask : read_picture);
    return *image;
}

#define IMAGE_NOUN "an image file (PNG, EXR, JPEG, TIFF, WebP, TGA or HDR)"
const FieldType type_image = {IMAGE_NOUN, "{'type':'string'}", bind_image, .is_pointer = true};
const FieldType type_mask = {IMAGE_NOUN, "{'type':'string'}", bind_image, .is_pointer = true};

static const void *read_mesh(Loader *loader, const AssetFile *file, GError **error) {
    const Mesh *mesh = mesh_file_read(loader, file, error);
    if (mesh) {
        loader_identify_content(loader, mesh, mesh->vertices,
                                (size_t)mesh->vertex_count * sizeof *mesh->vertices);
        loader_identify_content(loader, mesh, mesh->triangles,
                                (size_t)mesh->triangle_count * sizeof *mesh->triangles);
    }
    return mesh;
}

// A holdout's `shape` and a shape's `file` see to glTF and FBX themselves.
static void warn_if_frozen(Loader *loader, const Field *field, const Node *node) {
    const char *path = asset_path(loader, node);
    if (rig_is_named(path) && !g_str_equal(field->name, "mesh"))
        return;
    const Rig *rig = rig_is_named(path) ? rig_load(loader, path, 0, NULL) : NULL;
    g_autofree char *message =
        g_strdup_printf("%s is animated, but stands still here; only holdouts and emitters' shapes "
                        "play, from glTF or FBX",
                        path);
    if (!rig || rig_moves_any_mesh(rig))
        problems_warn(loader->problems, node->place, message);
}

static bool bind_mesh(Loader *loader, const Field *field, const Node *node, void *member) {
    static const char *const names[] = {"plane", "cube", "sphere", "box", NULL};
    static const MeshType types[] = {MESH_PLANE, MESH_CUBE, MESH_SPHERE, MESH_CUBE};
    MeshChoice *choice = member;
    int index = spelling_find(node->text, names);
    if (index < 0 && !strchr(node->text, '.'))
        return report_wrong_word(loader, field, node, names);
    if (index < 0) {
        *choice = (MeshChoice){MESH_FILE, load_asset(loader, field, node, read_mesh)};
        if (choice->mesh && choice->mesh->is_animated)
            warn_if_frozen(loader, field, node);
        return choice->mesh;
    }
    const Mesh **solid = &loader->primitives[types[index]];
    if (!*solid) {
        *solid = primitive_new(loader->kept, types[index]);
        loader_identify(loader, *solid, names[types[index] - MESH_PLANE]);
    }
    *choice = (MeshChoice){types[index], *solid};
    return true;
}

const FieldType type_mesh = {
    "plane, cube, sphere or a mesh file (such as OBJ, glTF, FBX, PLY or STL)", "{'type':'string'}",
    bind_mesh, .is_pointer = true};

static const void *read_point_cloud(Loader *loader, const AssetFile *file, GError **error) {
    const PointCloud *cloud = cloud_file_read(loader->kept, file, error);
    if (cloud)
        loader_identify(loader, cloud, file->digest);
    return cloud;
}

static bool bind_point_cloud(Loader *loader, const Field *field, const Node *node, void *member) {
    const PointCloud **cloud = member;
    *cloud = load_asset(loader, field, node, read_point_cloud);
    return *cloud;
}

const FieldType type_point_cloud = {"a file of points (PLY, OBJ or CSV)", "{'type':'string'}",
                                    bind_point_cloud, .is_pointer = true};

static bool bind_sequence(Loader *loader, const Field *field, const Node *node, void *member) {
    if (!type_file_path.bind(loader, field, node, NULL))
        return false;
    const char *path = asset_path(loader, node);
    // A file of just this name is a still, whatever marks the name holds.
    asset_note_tried(loader, path);
    g_auto(Pattern) pattern = pattern_parse_input(path);
    if (pattern.mark_count > 1)
        return problems_add(loader->problems, node->place,
                            "'%.200s' has more than one frame mark; put a backslash before one "
                            "that is plain text",
                            node->text);
    // Which frames of a sequence must be there depends on which are rendered.
    g_autofree char *needed =
        pattern.digits > 0 ? g_path_get_dirname(pattern.before) : g_strdup(pattern.before);
    asset_note_tried(loader, needed);
    if (!g_file_test(needed, G_FILE_TEST_EXISTS))
        return problems_add(loader->problems, node->place, "cannot open '%s': %s", needed,
                            g_strerror(ENOENT));
    loader_identify(loader, path, node->text);
    *(const char **)member = path;
    return true;
}

const FieldType type_sequence = {
    "an image or video file, with #### or %04d in its name for a sequence", "{'type':'string'}",
    bind_sequence, .is_pointer = true};
