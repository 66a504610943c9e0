#include "render/light/spot.h"

#include "effect/set/set_queries.h"
#include "effect/set/triangle.h"

G_STATIC_ASSERT(MOST_LIGHTS <= 64 && MOST_LIGHTS % LANES == 0);

// Of the picture's height: how far from its surface a ray starts.
static const float LIFT = 4e-4F;

// A light's spread over its distance: below the first it is narrow, and above the second wide.
static const float NARROW = 0.03F, WIDE_FROM = 0.07F;

static void place_aims(Spotting *spotting, int light, const FlashLight *flash) {
    Triple sets[AIM_SETS];
    flash_aims(flash, sets);
    spotting->narrow_aims[light] = sets[0];
    for (int aim = 0; aim < LIGHT_AIMS; aim++)
        triple_put(&spotting->aims[light / LANES][aim], light % LANES,
                   triple_lane(sets[aim / LANES], aim % LANES));
}

Spotting *spotting_new(const Stage *stage, const SetGeometry *geometry) {
    const Scene *scene = stage->scene;
    const View *view = stage_view(stage);
    double time = shutter_instant(&stage->shutter, 0.5);
    Spotting *spotting = g_new0(Spotting, 1);
    spotting->stage = stage;
    spotting->pose = set_pose_new(geometry, time, shutter_instant(&stage->shutter, 1));
    spotting->rays = set_rays_new(spotting->pose, view->world_to_eye);
    spotting->set_moves =
        stage->blurs && set_geometry_moves_during(geometry, shutter_instant(&stage->shutter, 0),
                                                  shutter_instant(&stage->shutter, 1));
    spotting->catchers = g_new(bool, (size_t)scene->holdout_count);
    for (int i = 0; i < scene->holdout_count; i++)
        spotting->catchers[i] = scene->holdouts[i].catches;
    spotting->light_count = (int)stage->seen_lights->len;
    spotting->faintest = 1e-7F * exp2f(-value_number_at(&scene->exposure, stage->shutter.time));
    spotting->rounding =
        4 * FLT_EPSILON * glms_vec4_norm(glms_vec4(glms_vec3(view->world_to_eye.col[3]), 0));
    // For the lanes that have no light.
    for (int i = 0; i < LIGHT_GROUPS; i++)
        spotting->groups[i].softness = splat(1);
    for (int i = 0; i < spotting->light_count; i++) {
        const FlashLight *flash = &g_array_index(stage->seen_lights, FlashLight, i);
        FlashLanes *group = &spotting->groups[i / LANES];
        triple_put(&group->position, i % LANES, flash->position);
        triple_put(&group->half_axis, i % LANES, flash->half_axis);
        group->softness[i % LANES] = glm_pow2(flash->radius);
        group->blur[i % LANES] = flash->blur;
        triple_put(&spotting->colors[i / LANES], i % LANES, flash->light);
        spotting->widths[i / LANES][i % LANES] =
            glm_pow2(flash->blur) + glms_vec3_norm2(flash->half_axis) / 3;
        place_aims(spotting, i, flash);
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
    if (id.part >= spotting->pose->geometry->still_count) {
        SetTriangle triangle = set_triangle(spotting->pose, id);
        vec3s travel = d3_round(triangle_blend(triangle.travels, d3_from(weights)));
        spot.travel = glms_mat4_mulv3(stage_view(spotting->stage)->world_to_eye,
                                      glms_vec3_scale(travel, 2), 0);
    }
    return spot;
}

void spots_find(const Spotting *spotting, const Rays *rays, Spot spots[LANES]) {
    RayHits hits = set_rays_cast(spotting->rays, rays, HOLDOUTS_THAT_CATCH);
    Triple places = triple_step(rays->from, rays->way, hits.end);
    for (int lane = 0; lane < LANES; lane++)
        spots[lane] = hits.found[lane] ? spot_on(spotting, hits.ids[lane], hits.weights[lane],
                                                 triple_lane(places, lane))
                                       : (Spot){0};
}

Spot spot_nearest(const Spotting *spotting, vec3s position) {
    const View *view = stage_view(spotting->stage);
    // It may lie on the very edge, so the rays pass a little to each side.
    const int *size = spotting->stage->scene->size;
    vec2s pixel = view_to_pixel(view, position);
    Rays rays = spotting_rays(
        spotting, pixel.x + (float)size[0] / 2 + (Floats){0.02F, -0.02F, 0.01F, -0.01F},
        pixel.y + (float)size[1] / 2 + (Floats){0.01F, -0.01F, -0.02F, 0.02F});
    Spot spots[LANES];
    spots_find(spotting, &rays, spots);
    for (int lane = 0; lane < LANES; lane++)
        if (spots[lane].holdout &&
            glms_vec3_distance(spots[lane].position, position) < pixel_size_at(spotting, position))
            return spots[lane];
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

SHARED Floats heights_over(const Spot *spot, Triple aims) {
    return greater(triple_dot(triple_sub(aims, triple_splat(spot->position.raw)),
                              triple_splat(spot->normals.smooth.raw)),
                   splat(0));
}

// A ray keeps above its own triangle, or a smooth surface would show its facets at dusk.
SHARED Flags find_blocked(const Spotting *spotting, const Spot *spot, Triple from, Triple aims,
                          Flags live) {
    Triple flat = triple_splat(spot->normals.flat.raw);
    Triple way = triple_sub(aims, from);
    way = triple_step(way, flat, greater(-triple_dot(way, flat), splat(0)));
    return set_rays_blocked(spotting->rays, &(Rays){from, way, splat(1 - 1e-4F), live},
                            HOLDOUTS_ALL);
}

// The share of a narrow light, of what is above the spot's horizon, that the set does not hide.
SHARED float share_in_sight(const Spotting *spotting, Spot *spot, Triple from, int light) {
    uint64_t bit = UINT64_C(1) << light;
    Floats heights = heights_over(spot, spotting->narrow_aims[light]);
    Flags live = heights > 0;
    if (!lanes_in(live) || spot->sight.hidden & bit)
        return 0;
    if (spot->sight.seen & bit)
        return 1;
    Flags blocked = find_blocked(spotting, spot, from, spotting->narrow_aims[light], live);
    spot->sight.seen |= lanes_in(blocked) ? 0 : bit;
    spot->sight.hidden |= lanes_in(live & ~blocked) ? 0 : bit;
    return sum_of_lanes(only(~blocked, heights)) / sum_of_lanes(heights);
}

SHARED vec3s triple_sum(Triple values) {
    return (vec3s){{sum_of_lanes(values.x), sum_of_lanes(values.y), sum_of_lanes(values.z)}};
}

SHARED Floats wideness_of(const Spotting *spotting, int group, Triple place) {
    Triple offset = triple_sub(spotting->groups[group].position, place);
    Floats width = spotting->widths[group] / greater(triple_dot(offset, offset), splat(FLT_MIN));
    Floats share = (width - NARROW * NARROW) * (1 / (WIDE_FROM * WIDE_FROM - NARROW * NARROW));
    return lesser(greater(share, splat(0)), splat(1));
}

SpotLight spot_light(const Spotting *spotting, Spot *spot, int aim) {
    if (!spot->holdout)
        return (SpotLight){0};
    Triple place = triple_splat(spot->position.raw);
    Triple from = triple_splat(lifted(spotting, spot).raw);
    Triple narrow = {0};
    Triple wide = {0};
    Triple tried = {0};
    Triple wide_seen = {0};
    for (int group = 0; group * LANES < spotting->light_count; group++) {
        const FlashLanes *flashes = &spotting->groups[group];
        const Triple *aims = spotting->aims[group];
        Floats height = heights_over(spot, aims[0]) + heights_over(spot, aims[1]) +
                        heights_over(spot, aims[2]) + heights_over(spot, aims[3]);
        // This fades a light out as the last of it sets, so that none comes through the surface.
        Floats per_height = 1 / greater(height, 0.2F * flashes->blur + 1e-30F);
        Triple light =
            triple_scale(spotting->colors[group],
                         spot->holdout->catch_light *
                             flash_on_face(flashes, place, triple_splat(spot->normals.smooth.raw)));
        Floats wideness = wideness_of(spotting, group, place);
        Flags shows = (light.x + light.y + light.z > spotting->faintest) & (height > 0);
        Floats seen = {0};
        for (int lanes = lanes_in(shows & (wideness < 1)); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz((unsigned)lanes);
            seen[lane] = share_in_sight(spotting, spot, from, group * LANES + lane);
        }
        narrow = triple_step(narrow, light, (1 - wideness) * seen * (height * per_height));
        wide = triple_step(wide, light, wideness * (height * per_height));
        Floats tries = aim == NO_AIM
                           ? splat(0)
                           : only(shows, wideness * heights_over(spot, aims[aim]) * per_height);
        if (!lanes_in(tries > 0))
            continue;
        tried = triple_step(tried, light, tries);
        wide_seen =
            triple_step(wide_seen, light,
                        only(~find_blocked(spotting, spot, from, aims[aim], tries > 0), tries));
    }
    SpotLight light = {triple_sum(narrow), triple_sum(wide), triple_sum(tried),
                       triple_sum(wide_seen)};
    spot->narrow = glms_vec3_hadd(light.narrow);
    spot->wide = glms_vec3_hadd(light.wide);
    return light;
}

// A spot that the set shades has no sun to lose. Any other holdout stops only the shadow of what is
// beyond it.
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
        if (!spot || !(depths[lane] > 1e-5F))
            continue;
        rays.live[lane] = -1;
        triple_put(&rays.from, lane, lifted(spotting, spot));
        float below = MAX(-glms_vec3_dot(to_sun, spot->normals.flat), 0);
        triple_put(&rays.way, lane, glms_vec3_muladds(spot->normals.flat, below, to_sun));
    }
    if (stage->scene->light.shadows && lanes_in(rays.live))
        rays.live &= ~set_rays_blocked(spotting->rays, &rays, HOLDOUTS_THAT_SHADE);
    if (!lanes_in(rays.live))
        return;
    RayHits hits = set_rays_cast(spotting->rays, &rays, HOLDOUTS_ALL);
    Triple ends = triple_step(rays.from, rays.way, hits.end);
    for (int lane = 0; lane < LANES; lane++) {
        if (!rays.live[lane])
            continue;
        float beyond = hits.found[lane]
                           ? shadows_depth_on_holdout(stage->shadows, triple_lane(ends, lane))
                           : 0;
        float lost =
            spots[lane]->holdout->catch_shadow * fmaxf(expf(-beyond) - expf(-depths[lane]), 0);
        float facing = glms_vec3_dot(spots[lane]->normals.smooth, to_sun);
        for (int channel = 0; channel < 3; channel++) {
            float sun = stage->block.sun_color.raw[channel] * facing;
            caught[lane]->of[CAUGHT_LOSS + channel] =
                lost * sun / MAX(sun + stage->block.ambient.raw[channel], FLT_MIN);
        }
    }
}
