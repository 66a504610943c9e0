#include "render/light/set_shade.h"

#include "image/wide.h"
#include "render/light/set_rays.h"
#include "render/light/sun_map.h"

// A texel is no wider than this share of the picture's height, and at least half that.
static const float TEXEL_SHARE = 1.0F / 180;
// Maps past this many texels in all fade out, the finest first, and are gone at twice as many.
static const double TEXEL_BUDGET = 5e5;
// In texels: how far outside the view a particle that shows may look.
static const float VIEW_MARGIN = 6 * SUN_TEXELS_IN_RADIUS;

// A level's texels are twice as wide as those of the one before.
enum { LEVELS = 80, SET_SIZED_LEVEL = 52 };

// As shaders/light/set_shade.glsl reads it.
typedef struct {
    vec2s shift;
    float per_texel;
    int32_t first_texel, columns, rows, unused[2];
} MapHeader;

G_STATIC_ASSERT(sizeof(MapHeader) == sizeof(SunTexel));

struct SetShade {
    const SetGeometry *geometry;
    bool *holdouts;
    // The set gives the texels their place and size, so that space has no preferred ones.
    Vec3d anchor;
    float finest_texel;

    SetPose *pose;
    SetRays *rays;
    SunView sun;
    View view;
    vec2s half_canvas;
    Box wanted[LEVELS]; // in sun space, round the particles for which each is the finest
    float widest_texel; // that any of those asks for

    SunMap maps[LEVELS]; // from the finest that is drawn
    GArray *texels;      // a MapHeader for each, and then their SunTexels
    Buffer buffer;
};

SetShade *set_shade_new(const Scene *scene) {
    SetShade *shade = g_new0(SetShade, 1);
    shade->geometry = set_geometry_acquire(scene);
    shade->holdouts = scene_shading_holdouts(scene);
    shade->pose = set_pose_new(shade->geometry, 0, 0);
    Box bounds = set_pose_bounds(shade->pose);
    double size = d3_length(d3_sub(d3_from(bounds.greatest), d3_from(bounds.least)));
    bool has_size = size > 1e-12 && size < 1e15;
    if (has_size)
        shade->anchor = d3_lerp(d3_from(bounds.least), d3_from(bounds.greatest), 0.5);
    shade->finest_texel = (float)ldexp(has_size ? size : 1, -SET_SIZED_LEVEL);
    shade->texels = g_array_new(false, false, TEXEL_BYTES);
    shade->buffer.format = GL_RGBA32I;
    return shade;
}

void set_shade_free(SetShade *shade) {
    buffer_clear(&shade->buffer);
    g_array_unref(shade->texels);
    set_rays_free(shade->rays);
    set_pose_free(shade->pose);
    g_free(shade->holdouts);
    set_geometry_release(shade->geometry);
    g_free(shade);
}

void set_shade_begin(SetShade *shade, double time, const View *view, vec2s half_canvas) {
    set_pose_free(shade->pose);
    shade->pose = set_pose_new(shade->geometry, time, time);
    set_rays_free(shade->rays);
    shade->rays = set_rays_new(shade->pose, view->world_to_eye);
    shade->sun = sun_view_of(shade->pose, shade->holdouts, view->world_to_eye,
                             shade->geometry->scene->light.direction);
    shade->view = *view;
    shade->half_canvas = glms_vec2_divs(half_canvas, view->pixels_per_unit);
    shade->widest_texel = 0;
    for (int level = 0; level < LEVELS; level++)
        shade->wanted[level] = NO_BOX;
}

const SunView *set_shade_view(const SetShade *shade) {
    return &shade->sun;
}

const SetRays *set_shade_rays(const SetShade *shade) {
    return shade->rays;
}

const GArray *set_shade_texels(const SetShade *shade) {
    return shade->texels;
}

// How many times as large as at depth 1 the view is.
INLINED float spread_at(const View *view, float depth) {
    return view->orthographic ? 1 : MAX(depth, view->near);
}

INLINED float texel_at(const View *view, float depth) {
    return 2 * TEXEL_SHARE * view->half_height * spread_at(view, depth);
}

INLINED int level_of(const SetShade *shade, float texel) {
    int exponent = (int)(bits_of_float(texel / shade->finest_texel) >> 23) - 127;
    return CLAMP(exponent, 0, LEVELS - 2);
}

void set_shade_expect(SetShade *shade, const Blob *blobs, int count) {
    const View *view = &shade->view;
    for (const Blob *blob = blobs; blob < blobs + count; blob++) {
        vec3s eye = blob->position;
        float reach = blob->reach;
        float far = reach - eye.z;
        vec2s seen = glms_vec2_scale(shade->half_canvas, spread_at(view, far));
        if (!(reach > 0) || far < view->near || fabsf(eye.x) - reach > seen.x ||
            fabsf(eye.y) - reach > seen.y)
            continue;
        float widest = MAX(texel_at(view, far), reach / SUN_TEXELS_IN_RADIUS);
        shade->widest_texel = MAX(shade->widest_texel, widest);
        vec3s place = glms_mat4_mulv3(shade->sun.from_eye, eye, 1);
        Box *box = &shade->wanted[level_of(shade, texel_at(view, -eye.z - reach))];
        *box = box_union(*box, (Box){glms_vec3_subs(place, reach), glms_vec3_adds(place, reach)});
    }
}

// The part of a box in which a particle that shows may read a map with these texels.
static Box within_view(const SetShade *shade, Box box, float texel) {
    if (shade->view.orthographic)
        return box;
    float far = 2 * texel / texel_at(&shade->view, 1) * spread_at(&shade->view, 1);
    Box seen = {0};
    for (int i = 0; i < 4; i++) {
        vec3s corner = {{i & 1 ? shade->half_canvas.x : -shade->half_canvas.x,
                         i & 2 ? shade->half_canvas.y : -shade->half_canvas.y, -1}};
        seen =
            box_with(seen, glms_mat4_mulv3(shade->sun.from_eye, glms_vec3_scale(corner, far), 1));
    }
    return (Box){glms_vec3_maxv(box.least, glms_vec3_subs(seen.least, VIEW_MARGIN * texel)),
                 glms_vec3_minv(box.greatest, glms_vec3_adds(seen.greatest, VIEW_MARGIN * texel))};
}

typedef struct {
    int first, count;
    float least_level; // counted from the first, which fades out as this nears 1
    float deepest;
} Series;

// Each map takes in the particles of the finer ones, so it can stand in for those.
static Series plan_maps(const SetShade *shade, SunMap maps[LEVELS]) {
    Vec3d anchor = affine_point(&shade->sun.from_world, shade->anchor);
    int last = level_of(shade, shade->widest_texel) + 1;
    int first = LEVELS;
    Box box = NO_BOX;
    for (int level = 0; level <= last; level++) {
        box = box_union(box, shade->wanted[level]);
        if (!(box.least.x <= box.greatest.x))
            continue;
        float texel = ldexpf(shade->finest_texel, level);
        first = MIN(first, level);
        maps[level] = sun_map_over(within_view(shade, box, texel), anchor, texel);
        last += level == last && last < LEVELS - 1 &&
                (double)sun_map_texels(&maps[level]) > TEXEL_BUDGET;
    }
    Series series = {last + 1, .deepest = box.greatest.z + 2 * shade->widest_texel};
    for (double texels = 0; series.first > first && series.least_level == 0; series.count++) {
        texels += (double)sun_map_texels(&maps[series.first - 1]);
        if (texels > 2 * TEXEL_BUDGET)
            break;
        series.least_level = (float)fmax(texels / TEXEL_BUDGET - 1, 0);
        series.first--;
    }
    return series;
}

static void lay_out(SetShade *shade, int count) {
    size_t used = (size_t)count;
    for (int i = 0; i < count; i++)
        used += sun_map_texels(&shade->maps[i]);
    g_array_set_size(shade->texels, (guint)(used * sizeof(SunTexel) / TEXEL_BYTES));
    used = (size_t)count;
    for (int i = 0; i < count; i++) {
        SunMap *map = &shade->maps[i];
        map->texels = &g_array_index(shade->texels, SunTexel, used);
        g_array_index(shade->texels, MapHeader, i) =
            (MapHeader){map->shift, map->per_texel, (int32_t)used, map->columns, .rows = map->rows};
        used += sun_map_texels(map);
    }
}

void set_shade_draw(Gpu *gpu, SetShade *shade, StageBlock *block) {
    SunMap planned[LEVELS] = {0};
    Series series = plan_maps(shade, planned);
    if (series.count == 0) {
        planned[0] = (SunMap){.per_texel = 1, .columns = 1, .rows = 1};
        series = (Series){.count = 1, .deepest = -INFINITY};
    }
    memcpy(shade->maps, planned + series.first, (size_t)series.count * sizeof(SunMap));
    lay_out(shade, series.count);
    sun_maps_draw(&shade->sun, shade->maps, series.count, series.deepest);
    buffer_upload(gpu, &shade->buffer, shade->texels->data,
                  (size_t)shade->texels->len * TEXEL_BYTES);
    buffer_bind_fetch(&shade->buffer, FETCH_SUN_MAPS);
    block->has_set_shade = true;
    block->to_sun_space = shade->sun.from_eye;
    block->sun_texel_pixels = 2 * TEXEL_SHARE * shade->view.half_height * block->pixels_per_unit;
    block->sun_levels =
        (vec4s){{shade->maps[0].per_texel, series.least_level, (float)(series.count - 1),
                 4 * FLT_EPSILON * (float)d3_length(shade->sun.from_world.shift)}};
}

// The three texels round a place on one axis of a map, and their weights.
typedef struct {
    int texels[3];
    float weights[3];
} Bell;

SHARED Bell bell_round(float place, int count) {
    place = glm_clamp(place, 0, (float)count - 1) + 0.5F;
    int middle = (int)place;
    float share = place - (float)middle;
    return (Bell){{MAX(middle - 1, 0), middle, MIN(middle + 1, count - 1)},
                  {(1 - share) * (1 - share) / 2, 0.5F + share * (1 - share), share * share / 2}};
}

SHARED float shaded_in(const SunMap *map, vec3s place, float bias) {
    Bell across = bell_round(place.x * map->per_texel + map->shift.x, map->columns);
    Bell up = bell_round(place.y * map->per_texel + map->shift.y, map->rows);
    Floats sum = {0};
    UNROLLED
    for (int y = 0; y < 3; y++) {
        UNROLLED
        for (int x = 0; x < 3; x++) {
            Floats behind = sun_planes_at(map, across.texels[x], up.texels[y], place).behind;
            sum += lesser(greater(behind * (1 / bias) - 1, splat(0)), splat(1)) *
                   (across.weights[x] * up.weights[y]);
        }
    }
    return sum_of_lanes(sum) / LANES;
}

static float sun_at_point(const SetShade *shade, const StageBlock *block, vec3s eye) {
    vec3s place = glms_mat4_mulv3(block->to_sun_space, eye, 1);
    // A pixel's lanes that lie off the triangle may hold anything.
    if (!isfinite(glms_vec3_hadd(place)))
        return 1;
    vec4s levels = block->sun_levels;
    float texel = texel_at(&shade->view, -eye.z);
    float bias = SUN_BIAS * texel + levels.w + 1e-6F * fabsf(eye.z);
    float level = glm_clamp(log2f(texel * levels.x), levels.y, levels.z);
    float coarser = glm_smoothstep(0.5F, 1, level - floorf(level));
    const SunMap *map = &shade->maps[(int)level];
    float shaded = shaded_in(map, place, bias);
    return 1 - (coarser > 0 ? glm_lerp(shaded, shaded_in(map + 1, place, bias), coarser) : shaded);
}

// The lanes are mostly the samples of one pixel, which is far smaller than a texel.
Floats set_shade_on_faces(const SetShade *shade, const StageBlock *block, Triple eyes) {
    Triple mean = {splat(sum_of_lanes(eyes.x) / LANES), splat(sum_of_lanes(eyes.y) / LANES),
                   splat(sum_of_lanes(eyes.z) / LANES)};
    Triple offsets = triple_sub(eyes, mean);
    if (greatest_lane(triple_dot(offsets, offsets)) <
        glm_pow2(texel_at(&shade->view, -mean.z[0]) / 3))
        return splat(sun_at_point(shade, block, triple_lane(mean, 0)));
    Floats shares;
    for (int lane = 0; lane < LANES; lane++)
        shares[lane] = sun_at_point(shade, block, triple_lane(eyes, lane));
    return shares;
}
