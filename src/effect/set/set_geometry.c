#include "effect/set/set_geometry.h"

#include "effect/set/holdout_place.h"
#include "effect/set/set_layer.h"

G_LOCK_DEFINE_STATIC(in_use);
static GSList *in_use;

static SetMesh *set_mesh_new(const Mesh *mesh) {
    SetMesh *shape = g_new(SetMesh, 1);
    *shape = (SetMesh){mesh, .shells = mesh_shells_find(mesh),
                       .shell_boxes = g_new(Box, (size_t)mesh->vertex_count)};
    for (int i = 0; i < mesh->vertex_count; i++)
        shape->shell_boxes[i] = NO_BOX;
    shape->corners = g_malloc_n((size_t)mesh->triangle_count, sizeof *shape->corners);
    g_autofree Box *boxes = g_new(Box, (size_t)mesh->triangle_count);
    for (int i = 0; i < mesh->triangle_count; i++) {
        boxes[i] = NO_BOX;
        for (int corner = 0; corner < 3; corner++) {
            shape->corners[i][corner] = mesh->vertices[mesh->triangles[i][corner]].position;
            boxes[i] = box_with(boxes[i], shape->corners[i][corner]);
        }
        Box *shell = &shape->shell_boxes[shape->shells.roots[mesh->triangles[i][0]]];
        *shell = box_union(*shell, boxes[i]);
    }
    shape->tree = box_tree_build(boxes, mesh->triangle_count);
    if (!mesh->bends)
        box_tree_add_slabs(&shape->tree, (const vec3s(*)[3])shape->corners, mesh->triangle_count);
    return shape;
}

static void set_mesh_free(void *data) {
    SetMesh *shape = data;
    box_tree_clear(&shape->tree);
    mesh_shells_clear(&shape->shells);
    g_free(shape->corners);
    g_free(shape->shell_boxes);
    g_free(shape);
}

static const SetMesh *shape_of(SetGeometry *geometry, const Mesh *mesh) {
    if (!g_hash_table_contains(geometry->meshes, mesh))
        g_hash_table_insert(geometry->meshes, (void *)mesh, set_mesh_new(mesh));
    return g_hash_table_lookup(geometry->meshes, mesh);
}

static void add_parts(SetGeometry *geometry, GArray *parts, bool moving) {
    const Scene *scene = geometry->scene;
    for (int number = 0; number < scene->holdout_count; number++) {
        const Holdout *holdout = &scene->holdouts[number];
        for (int i = 0; i < holdout->part_count; i++) {
            const RigPart *rig_part = &holdout->parts[i];
            TrackSpan motion = holdout_part_motion(holdout, rig_part);
            if ((motion.first <= motion.last) != moving || rig_part->mesh->triangle_count == 0)
                continue;
            SetPart part = {holdout, number, rig_part, shape_of(geometry, rig_part->mesh), motion};
            g_array_append_val(parts, part);
            geometry->motion = (TrackSpan){fmin(geometry->motion.first, motion.first),
                                           fmax(geometry->motion.last, motion.last)};
        }
    }
}

static SetGeometry *set_geometry_new(const Scene *scene) {
    SetGeometry *geometry = g_new(SetGeometry, 1);
    *geometry = (SetGeometry){scene, .motion = NO_MOTION,
                              .meshes = g_hash_table_new_full(NULL, NULL, NULL, set_mesh_free)};
    GArray *parts = g_array_sized_new(false, false, sizeof(SetPart), 1);
    add_parts(geometry, parts, false);
    geometry->still_count = (int)parts->len;
    add_parts(geometry, parts, true);
    geometry->part_count = (int)parts->len;
    geometry->parts = (SetPart *)g_array_free(parts, false);
    geometry->still = set_layer_new(scene, geometry->parts, geometry->still_count, 0, 0);
    return geometry;
}

const SetGeometry *set_geometry_acquire(const Scene *scene) {
    G_LOCK(in_use);
    GSList *link = in_use;
    while (link && ((SetGeometry *)link->data)->scene != scene)
        link = link->next;
    if (!link)
        link = in_use = g_slist_prepend(in_use, set_geometry_new(scene));
    SetGeometry *geometry = link->data;
    geometry->users++;
    G_UNLOCK(in_use);
    return geometry;
}

void set_geometry_release(const SetGeometry *geometry) {
    SetGeometry *own = (SetGeometry *)geometry;
    G_LOCK(in_use);
    if (--own->users == 0) {
        in_use = g_slist_remove(in_use, own);
        set_layer_free(own->still);
        g_hash_table_unref(own->meshes);
        g_free(own->parts);
        g_free(own);
    }
    G_UNLOCK(in_use);
}

bool set_geometry_moves_during(const SetGeometry *geometry, double from, double to) {
    return geometry->scene->loop ? set_geometry_moves(geometry)
                                 : to >= geometry->motion.first && from <= geometry->motion.last;
}
