#include "render/light/sun_map.h"

#include "render/light/grid_frame.h"

// In radians. No level or upright edge then crosses a whole row of samples at once.
static const float ASKEW = 0.37F;
static const float NO_DEPTH = 1e30F;

SunView sun_view_of(const SetPose *pose, const bool *holdouts, mat4s world_to_eye, vec3s to_sun) {
    mat3s axes = axes_for_sun(to_sun);
    mat4s turn = glms_mat4_identity();
    for (int i = 0; i < 3; i++)
        turn.col[i] = glms_vec4(axes.col[i], 0);
    turn = glms_mat4_transpose(glms_rotate_z(turn, ASKEW));
    Affine to_eye = affine_from(world_to_eye);
    Affine to_world = affine_inverse(&to_eye);
    SunView view = {pose, holdouts, affine_from(turn), glms_mat4_identity()};
    view.from_world.shift = d3_scale(affine_vector(&view.from_world, to_world.shift), -1);
    for (int i = 0; i < 3; i++)
        view.from_eye.col[i] =
            glms_vec4(d3_round(affine_vector(&view.from_world, to_world.columns[i])), 0);
    return view;
}

SunMap sun_map_over(Box box, Vec3d anchor, float texel) {
    SunMap map = {.per_texel = 1 / texel};
    const double anchors[] = {anchor.x, anchor.y};
    int *counts[] = {&map.columns, &map.rows};
    for (int axis = 0; axis < 2; axis++) {
        double first = floor((box.least.raw[axis] - anchors[axis]) * map.per_texel) - 1;
        double last = ceil((box.greatest.raw[axis] - anchors[axis]) * map.per_texel) + 1;
        map.shift.raw[axis] = (float)(-anchors[axis] * map.per_texel - first);
        *counts[axis] = (int)fmin(fmax(last - first + 1, 1), 1e6);
    }
    return map;
}

typedef struct {
    const SunView *view;
    const SunMap *maps;
    int count;
    float deepest;
} Drawing;

// A triangle in sun space.
typedef struct {
    Vec3d corners[3]; // by rising Y
    double slopes[2]; // of its depth
    double leans[3];  // of X by Y, for the edge opposite each corner
    int32_t packed_slopes;
} Facet;

// The first whole number from `value` on, kept within 0 and `end`.
SHARED int first_from(double value, int end) {
    value = value > 0 ? value : 0;
    value = value < end ? value : end;
    int whole = (int)value;
    return whole + (whole < value);
}

// A row of texels is four lines of samples. Triangles that share an edge find the same ends for a
// line there, so no sample slips between them.
SHARED void draw_facet(const SunMap *map, const Facet *facet) {
    static const float OFFSETS[LANES] = {SUN_SAMPLES_X};
    const Vec3d *at = facet->corners;
    double per_texel = map->per_texel;
    double first_line = LANES * (map->shift.y + 0.5) - 0.5;
    int line = first_from(at[0].y * per_texel * LANES + first_line, LANES * map->rows);
    int end = first_from(at[2].y * per_texel * LANES + first_line, LANES * map->rows);
    double size = line < end ? 1 / per_texel : 0;
    for (; line < end; line++) {
        double y = (line - first_line) * (size / LANES);
        int lane = line % LANES;
        double shift = map->shift.x - OFFSETS[lane];
        double one = at[0].x + (y - at[0].y) * facet->leans[1];
        double other = y < at[1].y ? at[0].x + (y - at[0].y) * facet->leans[2]
                                   : at[1].x + (y - at[1].y) * facet->leans[0];
        int column = first_from(MIN(one, other) * per_texel + shift, map->columns);
        int after = first_from(MAX(one, other) * per_texel + shift, map->columns);
        double depth = at[0].z + facet->slopes[1] * (y - at[0].y) +
                       facet->slopes[0] * ((column - shift) * size - at[0].x);
        SunTexel *row = map->texels + (ptrdiff_t)(line / LANES) * map->columns;
        for (; column < after; column++) {
            if ((float)depth < row[column].depths[lane]) {
                row[column].depths[lane] = (float)depth;
                row[column].slopes[lane] = facet->packed_slopes;
            }
            depth += facet->slopes[0] * size;
        }
    }
}

SHARED void put_in_order(Vec3d *first, Vec3d *second) {
    Vec3d both[] = {*first, *second};
    bool swaps = first->y > second->y;
    *first = both[swaps];
    *second = both[!swaps];
}

SHARED double lean_of(Vec3d from, Vec3d to) {
    return to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0;
}

// Too steep a plane is tilted back, but keeps the way in which it falls.
SHARED int32_t packed(const double slopes[2]) {
    double steepest = MAX(fabs(slopes[0]), fabs(slopes[1]));
    double gain = steepest * SUN_SLOPE_STEPS > INT16_MAX ? INT16_MAX / steepest : SUN_SLOPE_STEPS;
    int x = (int)(slopes[0] * gain + 0x8000 + 0.5) - 0x8000;
    return x * 0x10000 + (int)(slopes[1] * gain + 0x8000 + 0.5);
}

static void draw_triangle(const SetTriangle *triangle, Probe *probe, void *data) {
    (void)probe;
    const Drawing *drawing = data;
    Facet facet;
    Vec3d *at = facet.corners;
    for (int i = 0; i < 3; i++)
        at[i] = affine_point(&drawing->view->from_world, triangle->corners[i]);
    put_in_order(&at[0], &at[1]);
    put_in_order(&at[1], &at[2]);
    put_in_order(&at[0], &at[1]);
    Vec3d normal = d3_cross(d3_sub(at[1], at[0]), d3_sub(at[2], at[0]));
    facet.slopes[0] = -normal.x / normal.z;
    facet.slopes[1] = -normal.y / normal.z;
    if (MIN(at[0].z, MIN(at[1].z, at[2].z)) > drawing->deepest ||
        !(fabs(facet.slopes[0]) + fabs(facet.slopes[1]) < 1e9))
        return;
    facet.packed_slopes = packed(facet.slopes);
    facet.leans[0] = lean_of(at[1], at[2]);
    facet.leans[1] = lean_of(at[0], at[2]);
    facet.leans[2] = lean_of(at[0], at[1]);
    for (int i = 0; i < drawing->count; i++)
        draw_facet(&drawing->maps[i], &facet);
}

static Box box_of_map(const SunMap *map) {
    vec3s least = {{-0.5F - map->shift.x, -0.5F - map->shift.y, 0}};
    vec3s greatest = glms_vec3_add(least, (vec3s){{(float)map->columns, (float)map->rows, 0}});
    return (Box){glms_vec3_divs(least, map->per_texel), glms_vec3_divs(greatest, map->per_texel)};
}

void sun_maps_draw(const SunView *view, const SunMap *maps, int count, float deepest) {
    Box all = NO_BOX;
    for (const SunMap *map = maps; map < maps + count; map++) {
        all = box_union(all, box_of_map(map));
        for (size_t i = 0; i < sun_map_texels(map); i++)
            map->texels[i] = (SunTexel){splat(NO_DEPTH), (Flags){0} + 0x8000};
    }
    double nearest = box_mapped(set_pose_bounds(view->pose), &view->from_world).least.z;
    if (!(nearest <= deepest))
        return;
    // The maps' rectangle, swept along the sun's rays.
    Vec3d middle = d3_lerp(d3_from(all.least), d3_from(all.greatest), 0.5);
    Affine to_world = affine_inverse(&view->from_world);
    Probe probe = {affine_point(&to_world, (Vec3d){middle.x, middle.y, deepest}),
                   affine_point(&to_world, (Vec3d){middle.x, middle.y, nearest}),
                   .slack = affine_extent(&to_world, d3_sub(d3_from(all.greatest), middle)),
                   .holdouts = view->holdouts, .end = 1};
    set_probe(view->pose, &probe, draw_triangle, &(Drawing){view, maps, count, deepest});
}
