#include "effect/gas/source_points.h"

#include "base/hash.h"
#include "effect/births/shape_player.h"
#include "effect/gas/driver.h"
#include "effect/set/triangle.h"

enum { MOST_POINTS = 200000 };

typedef struct {
    vec3s place;  // at a size of 1
    int triangle; // these two say where it is on a mesh that plays
    vec2s weights;
} ShapePoint;

struct SourcePoints {
    const Shape *shape;
    ShapePlayer *player; // or NULL
    GArray *points;
};

static vec3s scale_of(const Shape *shape, vec3s size) {
    return shape->type == SHAPE_PATH    ? glms_vec3_one()
           : shape->type == SHAPE_IMAGE ? glms_vec3_broadcast(size.x)
                                        : size;
}

// For its greatest size. `area` is that at a size of 1.
static int count_needed(const Gas *gas, const Shape *shape, double area) {
    if (shape->type == SHAPE_POINTS)
        return MIN(shape->cloud->count, MOST_POINTS);
    vec3s bounds[2];
    value_bounds(&shape->size, &bounds[0], &bounds[1]);
    vec3s greatest = glms_vec3_maxv(glms_vec3_abs(bounds[0]), glms_vec3_abs(bounds[1]));
    double cells = glms_vec3_max(scale_of(shape, greatest)) / gas->cell;
    bool is_line = shape->type == SHAPE_PATH && !shape->fill;
    double count = is_line ? 4 * shape->path->length * cells : 2 * area * cells * cells;
    return (int)fminf(rounded_amount(count + 64), MOST_POINTS);
}

static void deal_to_triangles(GArray *points, const Mesh *mesh, double per_area) {
    double owed = 0.5;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Vec3d corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = d3_from(mesh->vertices[mesh->triangles[triangle][i]].position);
        owed += d3_length(triangle_normal(corners)) / 2 * per_area;
        while (points->len < MIN(owed, MOST_POINTS)) {
            vec2s weights = {{hash_unit(points->len, 0), hash_unit(points->len, 1)}};
            if (weights.x + weights.y > 1)
                weights = glms_vec2_sub(glms_vec2_one(), weights);
            g_array_append_vals(points, &(ShapePoint){.triangle = triangle, .weights = weights}, 1);
        }
    }
}

SourcePoints *source_points_new(const EffectNode *node, const Gas *gas, const Shape *shape) {
    Shape unit = *shape;
    unit.size = (Value){VALUE_CONSTANT, 1, .keys = &(Key){0, glms_vec3_one()}};
    g_autoptr(ShapeSampler) sampler = shape_sampler_new(&unit);
    double area = shape_area(sampler);
    int count = count_needed(gas, shape, area);
    SourcePoints *made = g_new(SourcePoints, 1);
    *made = (SourcePoints){shape, shape->rig ? shape_player_new(node, shape) : NULL,
                           g_array_new(false, false, sizeof(ShapePoint))};
    if (made->player && area > 0)
        deal_to_triangles(made->points, shape->mesh.mesh, count / area);
    for (uint32_t i = 0; !made->player && i < (uint32_t)count; i++)
        g_array_append_vals(made->points,
                            &(ShapePoint){.place = shape_point(sampler, hash_mix(i), i)}, 1);
    return made;
}

void source_points_free(SourcePoints *points) {
    g_clear_pointer(&points->player, shape_player_free);
    g_array_unref(points->points);
    g_free(points);
}

GArray *source_points_at(SourcePoints *points, double time) {
    vec3s scale = scale_of(points->shape, value_at(&points->shape->size, time));
    GArray *places = g_array_sized_new(false, false, sizeof(vec3s), points->points->len);
    for (guint i = 0; i < points->points->len; i++) {
        const ShapePoint *point = &g_array_index(points->points, ShapePoint, i);
        vec3s place = glms_vec3_mul(
            scale,
            points->player
                ? shape_player_point(points->player, point->triangle, point->weights, time).position
                : point->place);
        g_array_append_val(places, place);
    }
    return places;
}
