#include "load/assets/rig_shape.h"

#include "load/assets/asset_files.h"
#include "load/assets/rig_nodes.h"
#include "load/assets/rig_parts.h"
#include "load/assets/rig_playback.h"

enum { TRIED_POSES = 8 };

typedef struct {
    const Playback *playback;
    const RigParts *parts;
} Posing;

// Returns twice its area.
static double pose_part(const Rig *rig, const RigPart *part, double time, vec4s *places) {
    const Mesh *mesh = part->mesh;
    mat4s to_file = rig_place(rig, part->node, time);
    if (mesh->bends)
        rig_bend(rig, part, time, 1, places);
    for (int i = 0; !mesh->bends && i < mesh->vertex_count; i++) {
        places[i] = glms_vec4(mesh->vertices[i].position, 1);
        places[i] = part->node == NO_NODE ? places[i] : glms_mat4_mulv(to_file, places[i]);
    }
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        area += glms_vec3_norm(
            glms_vec3_cross(glms_vec3(glms_vec4_sub(places[corners[1]], places[corners[0]])),
                            glms_vec3(glms_vec4_sub(places[corners[2]], places[corners[0]]))));
    }
    return area;
}

// As it is at the scene's time 0, unless it has yet to grow: births are shared out by this area.
static void pose_for_births(const Playback *playback, const RigPart *part, vec4s *places) {
    TrackSpan motion = playback->rig->motion;
    double time = playback->time_offset;
    double enough = 4 * pose_part(playback->rig, part, time, places);
    for (int i = 0; motion.first < motion.last && i <= TRIED_POSES; i++) {
        double tried = motion.first + (motion.last - motion.first) * i / TRIED_POSES;
        double area = pose_part(playback->rig, part, tried, places);
        time = area > enough ? tried : time;
        enough = fmax(enough, area);
    }
    pose_part(playback->rig, part, time, places);
}

// One mesh with the triangles of all the parts, in their order.
static const void *join_parts(Loader *loader, G_GNUC_UNUSED const char *path, const void *settings,
                              G_GNUC_UNUSED GError **error) {
    const Posing *posing = settings;
    GArray *vertices = g_array_new(false, false, sizeof(MeshVertex));
    GArray *indices = g_array_new(false, false, sizeof(uint32_t));
    for (int number = 0; number < posing->parts->count; number++) {
        const RigPart *part = &posing->parts->parts[number];
        g_autofree vec4s *places = g_new(vec4s, (size_t)part->mesh->vertex_count);
        pose_for_births(posing->playback, part, places);
        for (int i = 0; i < 3 * part->mesh->triangle_count; i++) {
            uint32_t index = vertices->len + part->mesh->triangles[i / 3][i % 3];
            g_array_append_val(indices, index);
        }
        for (int i = 0; i < part->mesh->vertex_count; i++)
            g_array_append_vals(vertices, &(MeshVertex){.position = glms_vec3(places[i])}, 1);
    }
    Mesh *mesh = arena_allocate(loader->kept, 1, sizeof *mesh);
    *mesh = (Mesh){(int)vertices->len, .triangle_count = (int)indices->len / 3};
    loader_identify_content(loader, mesh, vertices->data, vertices->len * sizeof(MeshVertex));
    loader_identify_content(loader, mesh, indices->data, indices->len * sizeof(uint32_t));
    mesh->vertices = arena_adopt(loader->kept, g_array_free(vertices, false));
    mesh->triangles = arena_adopt(loader->kept, g_array_free(indices, false));
    return mesh;
}

static bool any_moves(const RigParts *parts) {
    for (int i = 0; i < parts->count; i++)
        if (parts->parts[i].mesh->bends || parts->parts[i].node != NO_NODE)
            return true;
    return false;
}

static void take_parts(Block *block, GError **error) {
    Loader *loader = block->loader;
    Shape *shape = block->object;
    Playback playback;
    const RigParts *parts = playback_open_parts(block, "file", &playback, error);
    if (!parts)
        return;
    bool moves = any_moves(parts) && playback.rig->motion.first <= playback.rig->motion.last;
    bool plays = moves && !g_str_equal(route_top(loader->route), "effects");
    if (moves && !plays)
        block_warn(block, "file",
                   "%s is animated, but stands still here; only holdouts and the shapes of "
                   "emitters and of gas play",
                   playback.path);
    if (!plays && !playback_is_partial(block))
        return;
    g_autofree char *purpose =
        g_strdup_printf("shape %p %a", (const void *)parts, playback.time_offset);
    shape->mesh.mesh = asset_make_once(loader, playback.path, purpose, join_parts,
                                       &(Posing){&playback, parts}, error);
    shape->time_offset = playback.time_offset;
    shape->rig = plays ? playback.rig : NULL;
    shape->parts = parts->parts;
    shape->part_count = parts->count;
}

void rig_shape_take(Block *block) {
    const Mesh *mesh = ((const Shape *)block->object)->mesh.mesh;
    bool is_partial = playback_is_partial(block);
    if (!mesh || !rig_is_named(block_get(block, "file")->text) ||
        !(is_partial || mesh->is_animated))
        return;
    g_autoptr(GError) error = NULL;
    take_parts(block, &error);
    if (error && is_partial)
        block_error(block, "file", "%s", error->message);
    else if (error)
        block_warn(block, "file", "the shape stands still, because of %s", error->message);
}
