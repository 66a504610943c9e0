#include "effect/set/set_layer.h"

#include "effect/set/holdout_place.h"

static size_t bend(PlacedPart *placed, const Scene *scene, const double times[2]) {
    const SetPart *part = placed->part;
    const Mesh *mesh = part->shape->mesh;
    size_t bytes = (size_t)part->shape->tree.node_count * sizeof(NodeBoxes);
    bool changes = holdout_rig_time(scene, part->holdout, times[0]) !=
                   holdout_rig_time(scene, part->holdout, times[1]);
    for (int end = 0; end <= changes; end++) {
        placed->places[1] = placed->places[end] = g_new(vec4s, (size_t)mesh->vertex_count);
        rig_bend(part->holdout->rig, part->rig_part,
                 holdout_rig_time(scene, part->holdout, times[end]), 1, placed->places[end]);
        bytes += (size_t)mesh->vertex_count * sizeof(vec4s);
    }
    placed->moves |= changes;
    g_autofree Box *boxes = g_new(Box, (size_t)mesh->triangle_count);
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec4s least = glms_vec4_fill(INFINITY);
        vec4s greatest = glms_vec4_fill(-INFINITY);
        for (int end = 0; end <= changes; end++)
            for (int corner = 0; corner < 3; corner++) {
                vec4s place = placed->places[end][mesh->triangles[i][corner]];
                least = glms_vec4_minv(least, place);
                greatest = glms_vec4_maxv(greatest, place);
            }
        boxes[i] = (Box){glms_vec3(least), glms_vec3(greatest)};
    }
    placed->boxes = box_tree_refit(&part->shape->tree, boxes);
    return bytes;
}

static Vec3d row_lengths(const Affine *map) {
    const Vec3d *columns = map->columns;
    return (Vec3d){d3_length((Vec3d){columns[0].x, columns[1].x, columns[2].x}),
                   d3_length((Vec3d){columns[0].y, columns[1].y, columns[2].y}),
                   d3_length((Vec3d){columns[0].z, columns[1].z, columns[2].z})};
}

// At least as much as the map lengthens any vector, by Gershgorin's circles.
static double most_stretch(const Affine *map) {
    double square = 0;
    for (int i = 0; i < 3; i++) {
        double sum = 0;
        for (int k = 0; k < 3; k++)
            sum += fabs(d3_dot(map->columns[i], map->columns[k]));
        square = fmax(square, sum);
    }
    return sqrt(square);
}

static void invert(PlacedPart *placed) {
    const Affine *to_world = placed->to_world;
    placed->is_flat = !(affine_determinant(&to_world[0]) * affine_determinant(&to_world[1]) > 0);
    if (placed->is_flat)
        return;
    for (int end = 0; end < 2; end++)
        placed->to_part[end] = affine_inverse(&to_world[end]);
    // On the way the map is (1 + share * change) * to_world[0], whose inverse a series bounds.
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        Vec3d column = placed->to_part[0].columns[axis];
        Vec3d change =
            d3_sub(affine_vector(&to_world[1], column), affine_vector(&to_world[0], column));
        square += d3_dot(change, change);
    }
    double change = sqrt(square);
    placed->stretch = d3_scale(row_lengths(&placed->to_part[0]), 1 / (1 - change));
    placed->most_stretch = most_stretch(&placed->to_part[0]) / (1 - change);
    placed->is_flat = !(change < 0.8 && d3_length(placed->stretch) < 1e15);
}

static Box bounds_in_world(const PlacedPart *placed) {
    Box own = node_bounds(placed->boxes ? placed->boxes : placed->part->shape->tree.boxes);
    return box_union(box_mapped(own, &placed->to_world[0]), box_mapped(own, &placed->to_world[1]));
}

SetLayer *set_layer_new(const Scene *scene, const SetPart *parts, int count, double from,
                        double to) {
    SetLayer *layer = g_new(SetLayer, 1);
    *layer = (SetLayer){g_new0(PlacedPart, (size_t)count), count,
                        .bytes = (size_t)(count + 1) * (sizeof(PlacedPart) + sizeof(NodeBoxes))};
    const double times[2] = {from, to};
    g_autofree Box *boxes = g_new(Box, (size_t)count);
    for (int i = 0; i < count; i++) {
        PlacedPart *placed = &layer->parts[i];
        placed->part = &parts[i];
        mat4s matrices[2];
        for (int end = 0; end < 2; end++) {
            matrices[end] =
                holdout_part_to_world(scene, parts[i].holdout, parts[i].rig_part, times[end]);
            placed->to_world[end] = affine_from(matrices[end]);
        }
        for (int column = 0; column < 4; column++)
            placed->moves |= !glms_vec4_eqv(matrices[0].col[column], matrices[1].col[column]);
        invert(placed);
        if (parts[i].shape->mesh->bends)
            layer->bytes += bend(placed, scene, times);
        boxes[i] = bounds_in_world(placed);
    }
    layer->tree = box_tree_build(boxes, count);
    return layer;
}

void set_layer_free(SetLayer *layer) {
    for (PlacedPart *placed = layer->parts; placed < layer->parts + layer->count; placed++) {
        if (placed->places[1] != placed->places[0])
            g_free(placed->places[1]);
        g_free(placed->places[0]);
        g_aligned_free(placed->boxes);
    }
    box_tree_clear(&layer->tree);
    g_free(layer->parts);
    g_free(layer);
}
