#include "render/light/sun_depths.h"

#include "image/wide.h"
#include "shaders/shared.h"

// A blob's profile is (1 - r^2)^2 out to this many of its radii. An opaque one then casts a shadow
// of its own size.
static const float REACH = 1.2F;
// In cells: a profile that reaches less far than the first is taken as a point, and one that
// reaches past the second is not at all.
static const float POINT_REACH = 1.7F, WIDE_REACH = 2.3F;
// No profile is drawn with less, or it could fall between the cells.
static const float LEAST_REACH = 1.6F;
// From the first to the second, its shadow comes to keep its shape.
static const float BLURRED_REACH = 0.9F, SHARP_REACH = 4;

// In cells: further than a holdout looks along the rays, and than the cells blur.
static const float SHELTER_CLEARANCE = SOLID_CLEARANCE + 2.25F;

static const float BLUR_CELLS = 3;

enum { ROW_STEP = 8 }; // a grid's side is a multiple of it

typedef struct {
    Voxels *depths;
    const GridFrame *frame;
    GridAxis axes[3];
} Splatting;

INLINED float *row_of(const Voxels *depths, int y, int z) {
    return depths->values + ((ptrdiff_t)z * depths->size[1] + y) * depths->size[0];
}

INLINED void add_point(const Splatting *splatting, const Between cells[3], float area) {
    const GridAxis *axes = splatting->axes;
    float left = (1 - cells[0].share) * axes[0].per_width[cells[0].first];
    float right = cells[0].share * axes[0].per_width[cells[0].second];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int y = i & 1 ? cells[1].second : cells[1].first;
        float amount = area * axes[1].per_width[y] * (i & 1 ? cells[1].share : 1 - cells[1].share) *
                       (i & 2 ? cells[2].share : 1 - cells[2].share);
        float *row = row_of(splatting->depths, y, i & 2 ? cells[2].second : cells[2].first);
        row[cells[0].first] += amount * left;
        row[cells[0].second] += amount * right;
    }
}

// In cells from the grid's side, for a distance from the frame's centre.
INLINED float cells_to(const Splatting *splatting, int axis, float distance) {
    const GridFrame *frame = splatting->frame;
    return grid_place_on_axis(frame, axis, distance / frame->scales.raw[axis]) *
           (float)splatting->axes[axis].count;
}

INLINED void add_to_row(float *restrict row, const float *restrict squares, float inside,
                        float amount) {
    for (int i = 0; i < ROW_STEP; i++) {
        float profile = at_least(inside - squares[i], 0);
        row[i] += amount * profile * profile;
    }
}

// `span` is where it begins and ends along the rays, in cells.
WIDE static void add_disc(const Splatting *splatting, vec2s centre, vec2s reach, vec2s span,
                          float area) {
    float squares[2][MOST_GRID_SIDE];
    int first[2];
    int end[2];
    for (int axis = 0; axis < 2; axis++) {
        const GridAxis *cells = &splatting->axes[axis];
        int step = axis == 0 ? ROW_STEP : 1;
        first[axis] =
            (int)cells_to(splatting, axis, centre.raw[axis] - reach.raw[axis]) / step * step;
        end[axis] = MIN((int)cells_to(splatting, axis, centre.raw[axis] + reach.raw[axis]) + 1,
                        cells->count);
        for (int i = first[axis]; i < (end[axis] + step - 1) / step * step; i++)
            squares[axis][i] = glm_pow2((cells->centres[i] - centre.raw[axis]) / reach.raw[axis]);
    }
    float peak = area / reach.x / reach.y * (3 / GLM_PIf);
    int last = splatting->axes[2].count - 1;
    float before = 0;
    for (int z = CLAMP((int)span.x, 0, last); before < 1; z++) {
        float so_far = z == last ? 1 : glm_smoothstep(span.x, span.y, (float)(z + 1));
        for (int y = first[1]; y < end[1]; y++)
            for (int x = first[0]; x < end[0]; x += ROW_STEP)
                add_to_row(row_of(splatting->depths, y, z) + x, &squares[0][x], 1 - squares[1][y],
                           peak * (so_far - before));
        before = so_far;
    }
}

// A grid's cells change their width only slowly, so this is nearly continuous.
INLINED float width_at(const GridAxis *axis, Between cells) {
    return glm_lerp(axis->widths[cells.first], axis->widths[cells.second], cells.share);
}

// How far to the side a profile is felt, once the cells have blurred it.
static float blurred_reach(const Splatting *splatting, int axis, float centre, float reach) {
    const GridAxis *cells = &splatting->axes[axis];
    float furthest = 0;
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        float place = cells_to(splatting, axis, centre + side * reach) + side * BLUR_CELLS;
        Between end = cells_round(place / (float)cells->count, cells->count);
        furthest = fmaxf(furthest, side * (glm_lerp(cells->centres[end.first],
                                                    cells->centres[end.second], end.share) -
                                           centre));
    }
    return furthest;
}

INLINED void add_blob(const Splatting *splatting, const Blob *blob, const Shelter *shelter,
                      BlockerSort sort) {
    const GridFrame *frame = splatting->frame;
    vec3s offsets = grid_offsets(frame, blob->position);
    vec3s place = glms_vec3_mul(offsets, frame->scales);
    Between cells[3];
    for (int axis = 0; axis < 3; axis++)
        cells[axis] = cells_round(grid_place_on_axis(frame, axis, offsets.raw[axis]),
                                  splatting->axes[axis].count);
    float clear = 0;
    if (sort == BLOCKERS_SOLID) {
        clear = cells_to(splatting, 2, place.z + blob->clearance) + SOLID_CLEARANCE;
        cells[2] = cells_round(clear / (float)splatting->axes[2].count, splatting->axes[2].count);
    }
    float reach = REACH * blob->radius;
    vec2s widths = {
        {width_at(&splatting->axes[0], cells[0]), width_at(&splatting->axes[1], cells[1])}};
    // Nothing of it may come before this, in cells along the rays.
    float earliest = -1;
    if (shelter && shelter->distance < INFINITY) {
        float aside = MAX(blurred_reach(splatting, 0, place.x, reach),
                          blurred_reach(splatting, 1, place.y, reach));
        earliest = cells_to(splatting, 2, place.z - shelter->distance + shelter->slope * aside) +
                   SHELTER_CLEARANCE;
        if (earliest > (float)cells[2].first + cells[2].share)
            cells[2] = cells_round((earliest + 0.5F) / (float)splatting->axes[2].count,
                                   splatting->axes[2].count);
    }
    float reach_in_cells = reach / MIN(widths.x, widths.y);
    float wide = saturated((reach_in_cells - POINT_REACH) / (WIDE_REACH - POINT_REACH));
    // What the cells blur blocks no more than its outline does. This is near to
    // (1 - exp(-depth)) / depth.
    float depth = blob->area / at_least(GLM_PIf * blob->radius * blob->radius, FLT_MIN);
    float share = 1 / (1 + depth * at_most(0.5F + depth / 16, 1));
    float sharp = saturated((reach_in_cells - BLURRED_REACH) / (SHARP_REACH - BLURRED_REACH));
    float area = blob->area * (share + (1 - share) * sharp);
    // Past the last cell there is no room for it.
    area *= saturated((float)splatting->axes[2].count - 1 - earliest);
    if (wide < 1)
        add_point(splatting, cells, (1 - wide) * area);
    if (wide == 0)
        return;
    vec2s span = {{clear, clear}};
    if (sort != BLOCKERS_SOLID)
        span = (vec2s){
            {cells_to(splatting, 2, place.z - reach), cells_to(splatting, 2, place.z + reach)}};
    add_disc(splatting, glms_vec2(place),
             (vec2s){{MAX(reach, LEAST_REACH * widths.x), MAX(reach, LEAST_REACH * widths.y)}},
             (vec2s){{MAX(span.x - 0.75F, earliest), MAX(span.y + 0.75F, earliest + 1)}},
             wide * area);
}

WIDE void sun_depths_add(Voxels *depths, const GridFrame *frame, const GArray *blockers,
                         const Shelter *shelters, BlockerSort sort) {
    Splatting splatting = {.depths = depths, .frame = frame};
    for (int axis = 0; axis < 3; axis++)
        splatting.axes[axis] = grid_axis(frame, axis, depths->size[axis]);
    for (guint i = 0; i < blockers->len; i++) {
        const Blob *blob = &g_array_index(blockers, Blob, i);
        if (blocker_sort(blob) == sort)
            add_blob(&splatting, blob, shelters ? &shelters[i] : NULL, sort);
    }
}

INLINED void blur_three(float *restrict out, const float *before, const float *own,
                        const float *after) {
    for (int i = 0; i < ROW_STEP; i++)
        out[i] = 0.5F * own[i] + 0.25F * (before[i] + after[i]);
}

INLINED void carry_on(float *restrict depths, float *restrict sums, const float *own) {
    for (int i = 0; i < ROW_STEP; i++) {
        depths[i] = sums[i] + 0.5F * own[i];
        sums[i] += own[i];
    }
}

WIDE void sun_depths_sum(Voxels *depths) {
    ptrdiff_t width = depths->size[0];
    ptrdiff_t area = width * depths->size[1];
    g_autofree float *sums = g_new0(float, (size_t)area);
    // It has a margin of zeros. A row's ends meet, but both lie at infinity.
    g_autofree float *room = g_new0(float, (size_t)(area + 2));
    float *blurred = room + 1;
    for (int z = 0; z < depths->size[2]; z++) {
        float *slice = row_of(depths, 0, z);
        for (ptrdiff_t i = 0; i < area; i += ROW_STEP)
            blur_three(blurred + i, slice + i - (i >= width ? width : 0), slice + i,
                       slice + i + (i + width < area ? width : 0));
        for (ptrdiff_t i = 0; i < area; i += ROW_STEP) {
            float own[ROW_STEP];
            blur_three(own, blurred + i - 1, blurred + i, blurred + i + 1);
            carry_on(slice + i, sums + i, own);
        }
    }
}
