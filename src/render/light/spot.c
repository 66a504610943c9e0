#include "render/light/spot.h"

#include "effect/set/set_queries.h"

G_STATIC_ASSERT(MOST_LIGHTS <= 64 && MOST_LIGHTS % LANES == 0);

// Of the picture's height: how far from its surface a ray starts.
static const float LIFT = 4e-4F;

// Cholesky's factor, which maps a ball onto the spread.
static mat3s root_of(mat3s spread) {
    mat3s root = GLMS_MAT3_ZERO_INIT;
    float least = 1e-6F * glms_mat3_trace(spread) + FLT_MIN;
    for (int i = 0; i < 3; i++) {
        float pivot = sqrtf(fmaxf(spread.raw[i][i], least));
        for (int k = i; k < 3; k++)
            root.raw[i][k] = spread.raw[i][k] / pivot;
        for (int k = 0; k < 3; k++)
            spread.col[k] = glms_vec3_muladds(root.col[i], -root.raw[i][k], spread.col[k]);
    }
    return root;
}

// Each set is a tetrahedron with the light's own centre and spread. They lie still in the world.
static void place_aims(const FlashLight *flash, mat3s world_to_eye, Triple aims[AIM_SETS]) {
    static const vec3s corners[LANES] = {{{1, 1, 1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{-1, -1, 1}}};
    static const vec3s turns[AIM_SETS] = {
        {{0.2F, 0.3F, 0.1F}}, {{1.77F, 0.3F, 0.1F}}, {{0.9F, 1.0F, 0.4F}}, {{2.47F, 1.0F, 0.4F}}};
    mat3s spread = glms_mat3_mul(glms_mat3_mul(glms_mat3_transpose(world_to_eye), flash->spread),
                                 world_to_eye);
    mat3s root = glms_mat3_mul(world_to_eye, root_of(spread));
    for (int set = 0; set < AIM_SETS; set++)
        for (int lane = 0; lane < LANES; lane++) {
            vec3s corner = glms_mat4_mulv3(glms_euler_zyx(turns[set]), corners[lane], 0);
            float along =
                ((float)(lane * AIM_SETS + (set + 1) % AIM_SETS) + 0.5F) / (LANES * AIM_SETS) * 2 -
                1;
            vec3s aim =
                glms_vec3_muladds(flash->half_axis, along,
                                  glms_vec3_add(flash->position, glms_mat3_mulv(root, corner)));
            triple_put(&aims[set], lane, aim);
        }
}

Spotting *spotting_new(const Stage *stage, const SetGeometry *geometry) {
    const Scene *scene = stage->scene;
    const View *view = stage_view(stage);
    double time = shutter_instant(&stage->shutter, 0.5);
    Spotting *spotting = g_new0(Spotting, 1);
    spotting->stage = stage;
    spotting->pose = set_pose_new(geometry, time, time);
    spotting->rays = set_rays_new(spotting->pose, view->world_to_eye);
    spotting->catchers = g_new(bool, (size_t)scene->holdout_count);
    for (int i = 0; i < scene->holdout_count; i++)
        spotting->catchers[i] = scene->holdouts[i].catches;
    spotting->light_count = (int)stage->seen_lights->len;
    spotting->faintest = 1e-5F * exp2f(-value_number_at(&scene->exposure, stage->shutter.time));
    spotting->rounding =
        4 * FLT_EPSILON * glms_vec4_norm(glms_vec4(glms_vec3(view->world_to_eye.col[3]), 0));
    for (int i = 0; i < spotting->light_count; i++) {
        const FlashLight *flash = &g_array_index(stage->seen_lights, FlashLight, i);
        FlashLanes *group = &spotting->groups[i / LANES];
        triple_put(&group->position, i % LANES, flash->position);
        triple_put(&group->half_axis, i % LANES, flash->half_axis);
        group->softness[i % LANES] = glm_pow2(flash->radius);
        group->blur_square[i % LANES] = glm_pow2(flash_blur(flash));
        place_aims(flash, glms_mat4_pick3(view->world_to_eye), spotting->aims[i]);
    }
    return spotting;
}

void spotting_free(Spotting *spotting) {
    set_rays_free(spotting->rays);
    set_pose_free(spotting->pose);
    g_free(spotting->catchers);
    g_free(spotting);
}

Rays spotting_rays(const Spotting *spotting, Floats x, Floats y) {
    const View *view = stage_view(spotting->stage);
    const int *size = spotting->stage->scene->size;
    Triple on_picture = {(x - (float)size[0] / 2) / view->pixels_per_unit,
                         ((float)size[1] / 2 - y) / view->pixels_per_unit, splat(-1)};
    Rays rays = {triple_scale(on_picture, splat(view->near)), on_picture, splat(1e30F),
                 ~(Flags){0}};
    if (view->orthographic) {
        rays.from = (Triple){on_picture.x, on_picture.y, splat(-view->near)};
        rays.way = (Triple){.z = splat(-1)};
    }
    return rays;
}

static Spot spot_on(const Spotting *spotting, TriangleId id, vec3s weights, vec3s position) {
    Spot spot = {spotting->pose->geometry->parts[id.part].holdout, position,
                 .normals = set_rays_normals(spotting->rays, id, weights)};
    if (stage_view(spotting->stage)->orthographic ? spot.normals.flat.z < 0
                                                  : glms_vec3_dot(spot.normals.flat, position) > 0)
        spot.normals =
            (Normals){glms_vec3_negate(spot.normals.flat), glms_vec3_negate(spot.normals.smooth)};
    return spot;
}

void spots_find(const Spotting *spotting, const Rays *rays, Spot spots[LANES]) {
    RayHits hits = set_rays_cast(spotting->rays, rays, true);
    Triple places = triple_step(rays->from, rays->way, hits.end);
    for (int lane = 0; lane < LANES; lane++)
        spots[lane] = hits.found[lane] ? spot_on(spotting, hits.ids[lane], hits.weights[lane],
                                                 triple_lane(places, lane))
                                       : (Spot){0};
}

Spot spot_nearest(const Spotting *spotting, vec3s position) {
    const View *view = stage_view(spotting->stage);
    vec3s in_world = glms_mat4_mulv3(glms_mat4_inv_fast(view->world_to_eye), position, 1);
    SetHit hit;
    if (!set_nearest(spotting->pose, spotting->catchers, in_world, INFINITY, &hit))
        return (Spot){0};
    return spot_on(spotting, hit.id, hit.weights, view_to_eye(view, hit.position));
}

static vec3s lifted(const Spotting *spotting, const Spot *spot) {
    float height = (float)spotting->stage->scene->size[1] * pixel_size_at(spotting, spot->position);
    return glms_vec3_muladds(spot->normals.flat,
                             LIFT * height + spotting->rounding + 1e-6F * fabsf(spot->position.z),
                             spot->position);
}

// The share of a light, of what is above the spot's horizon, that the set does not hide.
SHARED float share_in_sight(const Spotting *spotting, Spot *spot, Triple from, int light,
                            int aim_set) {
    Triple way = triple_sub(spotting->aims[light][aim_set], from);
    Triple from_surface =
        triple_sub(spotting->aims[light][aim_set], triple_splat(spot->position.raw));
    Floats heights =
        greater(triple_dot(from_surface, triple_splat(spot->normals.smooth.raw)), splat(0));
    // This fades it out as the last of it sets.
    float whole = MAX(sum_of_lanes(heights), 0.2F * spotting->stage->flashes.axes[light].w);
    if (!lanes_in(heights > 0))
        return 0;
    uint64_t bit = UINT64_C(1) << light;
    if (spot->sight.seen & bit)
        return sum_of_lanes(heights) / whole;
    // A ray keeps above its own triangle, or a smooth surface would show its facets at dusk.
    Triple flat = triple_splat(spot->normals.flat.raw);
    way = triple_step(way, flat, greater(-triple_dot(way, flat), splat(0)));
    Rays rays = {from, way, splat(1 - 1e-4F), heights > 0};
    Flags blocked = set_rays_blocked(spotting->rays, &rays);
    spot->sight.seen |= lanes_in(blocked) ? 0 : bit;
    spot->sight.hidden |= lanes_in(rays.live & ~blocked) ? 0 : bit;
    return sum_of_lanes(only(~blocked, heights)) / whole;
}

void spot_take_light(const Spotting *spotting, Spot *spot, int aim_set, Catch *caught) {
    vec3s sum = {0};
    if (spot->holdout) {
        Triple from = triple_splat(lifted(spotting, spot).raw);
        Floats shares = {0};
        for (int i = 0; i < spotting->light_count; i++) {
            if (i % LANES == 0)
                shares =
                    spot->holdout->catch_light *
                    flash_on_face(&spotting->groups[i / LANES], triple_splat(spot->position.raw),
                                  triple_splat(spot->normals.smooth.raw));
            vec3s light =
                glms_vec3_scale(glms_vec3(spotting->stage->flashes.colors[i]), shares[i % LANES]);
            if (!(spot->sight.hidden >> i & 1) && glms_vec3_hadd(light) > spotting->faintest)
                sum =
                    glms_vec3_muladds(light, share_in_sight(spotting, spot, from, i, aim_set), sum);
        }
    }
    memcpy(&caught->of[CAUGHT_LIGHT], &sum, sizeof sum);
}

// What lies beyond the set's own shadow on the spot is in the plate already, and takes nothing.
void spots_take_shadow(const Spotting *spotting, const Spot *const spots[LANES],
                       Catch *const caught[LANES]) {
    const Stage *stage = spotting->stage;
    vec3s to_sun = glms_vec3(stage->block.sun_direction);
    Rays rays = {.way = triple_splat(to_sun.raw), .end = splat(1e30F)};
    Floats depths = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const Spot *spot = spots[lane];
        if (spot && spot->holdout && glms_vec3_dot(spot->normals.smooth, to_sun) > 0)
            depths[lane] = shadows_depth_on_holdout(stage->shadows, spot->position);
        if (!(depths[lane] > 1e-5F))
            continue;
        rays.live[lane] = -1;
        triple_put(&rays.from, lane, lifted(spotting, spot));
        float below = MAX(-glms_vec3_dot(to_sun, spot->normals.flat), 0);
        triple_put(&rays.way, lane, glms_vec3_muladds(spot->normals.flat, below, to_sun));
    }
    if (!lanes_in(rays.live))
        return;
    RayHits hits = set_rays_cast(spotting->rays, &rays, false);
    Triple ends = triple_step(rays.from, rays.way, hits.end);
    for (int lane = 0; lane < LANES; lane++) {
        if (!rays.live[lane])
            continue;
        float depth = depths[lane];
        if (hits.found[lane])
            depth -= shadows_depth_on_holdout(stage->shadows, triple_lane(ends, lane));
        float lost = spots[lane]->holdout->catch_shadow * (1 - expf(-MAX(depth, 0)));
        float facing = glms_vec3_dot(spots[lane]->normals.smooth, to_sun);
        for (int channel = 0; channel < 3; channel++) {
            float sun = stage->block.sun_color.raw[channel] * facing;
            caught[lane]->of[CAUGHT_LOSS + channel] =
                lost * sun / MAX(sun + stage->block.ambient.raw[channel], FLT_MIN);
        }
    }
}
