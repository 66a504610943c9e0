// The field types that name files. Each file is read once, however many fields name it.
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/pattern.h"
#include "image/read.h"
#include "load/assets/mesh_file.h"
#include "load/assets/primitives.h"
#include "load/binding/loader.h"
#include "load/fields/field_tables.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

static char *resolve_path(Loader *loader, const char *written) {
    bool as_it_is = g_path_is_absolute(written) || g_str_equal(loader->folder, ".");
    return arena_adopt(loader->kept, as_it_is ? g_strdup(written)
                                              : g_build_filename(loader->folder, written, NULL));
}

static const char *locate_asset(Loader *loader, const char *written, GError **error) {
    char *path = resolve_path(loader, written);
    struct stat status;
    if (stat(path, &status) != 0)
        error_set(error, STATUS_BAD_INPUT, "cannot open '%s': %s%s", path, g_strerror(errno),
                  strchr(written, '\\') ? "; separate folders with /" : "");
    else if (!S_ISREG(status.st_mode))
        error_set(error, STATUS_BAD_INPUT, "'%s' is not a file", path);
    else if (status.st_size > MOST_ASSET_BYTES)
        error_set(error, STATUS_BAD_INPUT, "'%s' passes the limit of %d MB for an asset", path,
                  MOST_ASSET_BYTES >> 20);
    else {
        g_ptr_array_add(loader->asset_paths, path);
        return path;
    }
    return NULL;
}

static GBytes *read_bytes(const char *path, GError **error) {
    char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

GBytes *read_asset(Loader *loader, const char *written, GError **error) {
    const char *path = locate_asset(loader, written, error);
    return path ? read_bytes(path, error) : NULL;
}

void loader_identify_content(Loader *loader, const void *pointer, const void *bytes, size_t size) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    const char *so_far = g_hash_table_lookup(loader->identities, pointer);
    g_checksum_update(checksum, (const guchar *)(so_far ? so_far : ""), -1);
    g_checksum_update(checksum, bytes, (gssize)size);
    loader_identify(loader, pointer,
                    arena_adopt(loader->scratch, g_strdup(g_checksum_get_string(checksum))));
}

typedef const void *AssetReader(Loader *loader, const char *path, GError **error);

typedef struct {
    const void *content;
    const char *complaint;
} Asset;

static const void *load_asset(Loader *loader, const Field *field, const Node *node,
                              AssetReader *read) {
    if (!type_path.bind(loader, field, node, NULL))
        return NULL;
    g_autofree char *canonical = g_canonicalize_filename(node->text, NULL);
    g_autofree char *key = g_strdup_printf("%p %s", (const void *)field->type, canonical);
    Asset *asset = g_hash_table_lookup(loader->assets, key);
    if (!asset) {
        asset = arena_allocate(loader->scratch, 1, sizeof *asset);
        g_hash_table_insert(loader->assets, arena_adopt(loader->scratch, g_steal_pointer(&key)),
                            asset);
        g_autoptr(GError) error = NULL;
        const char *path = locate_asset(loader, node->text, &error);
        asset->content = path ? read(loader, path, &error) : NULL;
        if (error)
            asset->complaint = arena_adopt(loader->scratch, g_strdup(error->message));
    }
    if (!asset->content)
        problems_add(loader->problems, node->place, "%s", asset->complaint);
    return asset->content;
}

// The file's bytes stand for the picture, as they are far fewer than its floats.
static const Image *keep_image(Loader *loader, const char *path, const Image *image,
                               GError **error) {
    arena_adopt(loader->kept, image->pixels);
    Image *kept = arena_adopt(loader->kept, g_memdup2(image, sizeof *image));
    g_autoptr(GBytes) bytes = read_bytes(path, error);
    if (!bytes)
        return NULL;
    loader_identify_content(loader, kept, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return kept;
}

static const void *read_picture(Loader *loader, const char *path, GError **error) {
    Image image = {0};
    return image_read_light(path, &image, error) ? keep_image(loader, path, &image, error) : NULL;
}

static const void *read_mask(Loader *loader, const char *path, GError **error) {
    Image mask = {0};
    return image_read_mask(path, &mask, error) ? keep_image(loader, path, &mask, error) : NULL;
}

static bool bind_image(Loader *loader, const Field *field, const Node *node, void *member) {
    const Image **image = member;
    *image = load_asset(loader, field, node, field->type == &type_mask ? read_mask : read_picture);
    return *image;
}

#define IMAGE_NOUN "an image file (PNG, EXR, JPEG, TGA or HDR)"
const FieldType type_image = {IMAGE_NOUN, "{'type':'string'}", bind_image, .by_reference = true};
const FieldType type_mask = {IMAGE_NOUN, "{'type':'string'}", bind_image, .by_reference = true};

static const void *read_mesh(Loader *loader, const char *path, GError **error) {
    const Mesh *mesh = mesh_file_read(loader->kept, path, error);
    if (mesh) {
        loader_identify_content(loader, mesh, mesh->vertices,
                                (size_t)mesh->vertex_count * sizeof *mesh->vertices);
        loader_identify_content(loader, mesh, mesh->triangles,
                                (size_t)mesh->triangle_count * sizeof *mesh->triangles);
    }
    return mesh;
}

static bool bind_mesh(Loader *loader, const Field *field, const Node *node, void *member) {
    static const char *const names[] = {"plane", "cube", "sphere", "box", NULL};
    static const MeshType kinds[] = {MESH_PLANE, MESH_CUBE, MESH_SPHERE, MESH_CUBE};
    MeshChoice *choice = member;
    int index = spelling_find(node->text, names);
    if (index < 0 && !strchr(node->text, '.'))
        return refuse_word(loader, field, node, names);
    if (index < 0) {
        *choice = (MeshChoice){MESH_FILE, load_asset(loader, field, node, read_mesh)};
        return choice->mesh;
    }
    const Mesh **solid = &loader->primitives[kinds[index]];
    if (!*solid) {
        *solid = primitive_new(loader->kept, kinds[index]);
        loader_identify(loader, *solid, names[kinds[index] - MESH_PLANE]);
    }
    *choice = (MeshChoice){kinds[index], *solid};
    return true;
}

const FieldType type_mesh = {"plane, cube, sphere or a mesh file (OBJ, glTF, PLY, STL, FBX)",
                             "{'type':'string'}", bind_mesh, .by_reference = true};

static bool bind_sequence(Loader *loader, const Field *field, const Node *node, void *member) {
    if (!type_path.bind(loader, field, node, NULL))
        return false;
    g_auto(Pattern) pattern = pattern_parse(node->text);
    g_auto(Pattern) earlier = pattern_parse(pattern.before);
    if (pattern.digits > 0 && earlier.digits > 0)
        return problems_add(loader->problems, node->place, "'%.200s' has more than one frame mark",
                            node->text);
    const char *path = resolve_path(loader, node->text);
    // Which frames of a sequence must be there depends on which are rendered.
    g_autofree char *needed = pattern.digits > 0 ? g_path_get_dirname(path) : g_strdup(path);
    if (!g_file_test(needed, G_FILE_TEST_EXISTS))
        return problems_add(loader->problems, node->place, "cannot open '%s': %s", needed,
                            g_strerror(ENOENT));
    loader_identify(loader, path, node->text);
    *(const char **)member = path;
    return true;
}

const FieldType type_sequence = {"an image file, whose name may hold a frame mark",
                                 "{'type':'string'}", bind_sequence, .by_reference = true};
