#include "render/scan/shading.h"

#include <string.h>

#include "render/light/face_light.h"

void shader_begin(Shader *shader, const Solid *solid) {
    shader->solid = solid;
    shader->is_ready = false;
}

void shader_begin_patch(Shader *shader, const TreeNode *patch) {
    memset(shader->vertices, 0, (size_t)patch->point_count * sizeof *shader->vertices);
}

SHARED Triple lit_color(const Solid *solid, Triple place, Triple normal) {
    Triple sum = light_on_face(solid->stage, place, normal);
    return (Triple){sum.x * solid->color.r, sum.y * solid->color.g, sum.z * solid->color.b};
}

// So that sums stay finite.
SHARED Triple limited(Triple light) {
    const Floats most = splat(1e18F);
    return (Triple){lesser(light.x, most), lesser(light.y, most), lesser(light.z, most)};
}

SHARED Triple place_of(const Solid *solid, const MeshVertex *vertex) {
    Triple own = triple_splat(vertex->position.raw);
    return (Triple){linear_at(&solid->to_eye[0], own), linear_at(&solid->to_eye[1], own),
                    linear_at(&solid->to_eye[2], own)};
}

SHARED Triple normal_of(Shader *shader, const MeshVertex *vertex, Triple place) {
    const Solid *solid = shader->solid;
    Triple *rows = shader->to_normal;
    for (int i = 0; !shader->is_ready && i < 3; i++)
        rows[i] = triple_cross(solid->to_eye[(i + 1) % 3].gain, solid->to_eye[(i + 2) % 3].gain);
    shader->is_ready = true;
    Triple own = triple_splat(vertex->normal.raw);
    Triple normal = triple_unit(
        (Triple){triple_dot(rows[0], own), triple_dot(rows[1], own), triple_dot(rows[2], own)});
    if (!solid->material->two_sided)
        return normal;
    Triple to_viewer = triple_step(solid->group->viewer, place, -solid->group->viewer_is_point);
    return triple_scale(normal, pick(triple_dot(normal, to_viewer) < 0, splat(-1), splat(1)));
}

SHARED Triple velocity_of(const Solid *solid, Triple place) {
    const Instance *instance = solid->instance;
    Triple offset = triple_sub(
        place, (Triple){solid->to_eye[0].offset, solid->to_eye[1].offset, solid->to_eye[2].offset});
    Triple velocity =
        triple_step(triple_splat(instance->velocity.raw), offset, splat(instance->growth));
    return triple_step(velocity, triple_cross(triple_splat(instance->spin.raw), offset), splat(1));
}

// These three are as common/show.glsl has them.
static Triple as_vector_sums(vec4s color, Floats x, Floats y) {
    float weight = color.a > 0 ? color.a : MIN(color.r + color.g + color.b, 1);
    return (Triple){weight * lesser(greater(x + 1, splat(0)), splat(2)),
                    weight * lesser(greater(y + 1, splat(0)), splat(2)), splat(weight)};
}

static Triple as_motion_sums(const Solid *solid, Triple place, Triple velocity) {
    const StageBlock *block = &solid->stage->block;
    Floats per_depth = block->orthographic ? splat(1) : 1 / greater(-place.z, splat(block->near));
    if (!block->orthographic)
        velocity = triple_step(velocity, place, velocity.z * per_depth);
    Floats gain = per_depth * (block->pixels_per_unit / MOST_MOTION);
    return as_vector_sums(solid->color, velocity.x * gain, velocity.y * gain);
}

static Triple as_depth_sums(Triple light, float alpha, Floats depth) {
    Floats glow = alpha > 0 ? splat(0) : lesser(light.x + light.y + light.z, splat(1));
    return (Triple){alpha * depth, glow * depth, glow};
}

static const Triple *light_at_corner(Shader *shader, const PatchTriangle *triangle, int corner) {
    int point = triangle->points[corner];
    Triple *light = &shader->lights[point];
    if (shader->vertices[point] == triangle->vertices[corner] + 1)
        return light;
    shader->vertices[point] = triangle->vertices[corner] + 1;
    const Solid *solid = shader->solid;
    const MeshVertex *vertex = &solid->tree->mesh->vertices[triangle->vertices[corner]];
    Triple place = place_of(solid, vertex);
    *light =
        limited(solid->material->lit ? lit_color(solid, place, normal_of(shader, vertex, place))
                                     : triple_splat(solid->color.raw));
    if (solid->material->show == SHOW_DEPTH)
        *light = as_depth_sums(*light, solid->color.a, -place.z);
    return light;
}

SHARED Varying varying_of(Triple first, Triple second, Triple third) {
    return (Varying){first, triple_sub(second, first), triple_sub(third, first)};
}

static void prepare_pixels(Shader *shader, const PatchTriangle *triangle, Shading *shading) {
    Triple places[3];
    Triple vectors[3];
    for (int i = 0; i < 3; i++) {
        const MeshVertex *vertex = &shader->solid->tree->mesh->vertices[triangle->vertices[i]];
        places[i] = place_of(shader->solid, vertex);
        vectors[i] = shader->solid->material->show == SHOW_MOTION
                         ? velocity_of(shader->solid, places[i])
                         : normal_of(shader, vertex, places[i]);
    }
    shading->type = SHADING_BY_PIXEL;
    shading->place = varying_of(places[0], places[1], places[2]);
    shading->vector = varying_of(vectors[0], vectors[1], vectors[2]);
}

void shade_triangle(Shader *shader, const PatchTriangle *triangle, Shading *shading) {
    const Solid *solid = shader->solid;
    const Material *material = solid->material;
    shading->type = SHADING_FLAT;
    if (solid->role == SOLID_HOLDOUT || material->show == SHOW_HOLE) {
        shading->light.first = (Triple){0};
        shading->alpha = splat(solid->role == SOLID_HOLDOUT ? 0 : -solid->color.a);
        return;
    }
    shading->alpha = splat(solid->color.a);
    bool shows_light = material->show == SHOW_LIGHT;
    if (shows_light && !material->lit) {
        shading->light.first = limited(triple_splat(solid->color.raw));
    } else if (shows_light ? solid->stage->block.flash_count > 0 || solid->stage->has_shadows
                           : material->show >= SHOW_MOTION) {
        prepare_pixels(shader, triangle, shading);
    } else if (shows_light && triangle->is_flat) {
        shading->light.first = *light_at_corner(shader, triangle, 0);
    } else {
        shading->type = SHADING_SMOOTH;
        Triple first = *light_at_corner(shader, triangle, 0);
        Triple second = *light_at_corner(shader, triangle, 1);
        shading->light = varying_of(first, second, *light_at_corner(shader, triangle, 2));
    }
}

Triple shade_pixel(const Solid *solid, const Shading *shading, Floats second, Floats third) {
    Triple place = varying_at(&shading->place, second, third);
    Triple vector = varying_at(&shading->vector, second, third);
    if (solid->material->show == SHOW_MOTION)
        return as_motion_sums(solid, place, vector);
    Triple normal = triple_unit(vector);
    return solid->material->show == SHOW_NORMAL ? as_vector_sums(solid->color, normal.x, normal.y)
                                                : limited(lit_color(solid, place, normal));
}
