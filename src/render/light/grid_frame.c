#include "render/light/grid_frame.h"

#include "image/wide.h"

// The shares of the cells that are spread evenly, and round the blockers. The rest are on them.
static const float EVEN_SHARE = 0.1F, NEARBY_SHARE = 0.25F;

// In a blob's radii: past its shadow's edge.
static const float CLAIMED_REACH = 1.3F;

// By size and not by area, so that one large card does not take all the cells.
INLINED float claim_of(const Blob *blob) {
    return sqrtf(blob->area);
}

typedef double Doubles __attribute__((vector_size(32)));

WIDE static void find_spread(GridFrame *frame, const GArray *blockers) {
    const Blob *blobs = &g_array_index(blockers, Blob, 0);
    // Sums are taken about the first, so that they keep their precision far from the origin.
    vec3s near = blobs->position;
    mat3s to_axes = glms_mat3_transpose(frame->axes);
    Doubles firsts = {0};
    Doubles seconds = {0};
    for (const Blob *blob = blobs; blob < blobs + blockers->len; blob++) {
        vec3s offset = glms_mat3_mulv(to_axes, glms_vec3_sub(blob->position, near));
        Doubles values = {offset.x, offset.y, offset.z, blob->radius};
        double claim = claim_of(blob);
        firsts += (Doubles){offset.x, offset.y, offset.z, 1} * claim;
        seconds += values * values * claim;
    }
    vec3s mean;
    for (int axis = 0; axis < 3; axis++) {
        double first = firsts[axis] / firsts[3];
        double variance = fmax(seconds[axis] / firsts[3] - first * first, 0);
        mean.raw[axis] = (float)first;
        frame->scales.raw[axis] = (float)fmax(2 * sqrt(variance + seconds[3] / firsts[3]), 1e-18);
    }
    frame->centre = glms_vec3_add(near, glms_mat3_mulv(frame->axes, mean));
    mat4s to_offsets = glms_mat4_identity();
    for (int axis = 0; axis < 3; axis++)
        to_offsets.col[axis] = glms_vec4(glms_vec3_div(to_axes.col[axis], frame->scales), 0);
    frame->to_offsets = glms_translate(to_offsets, glms_vec3_negate(frame->centre));
}

// How much the claims grow at each step of each axis.
typedef double Slopes[3][WARP_STEPS + 2];

INLINED void add_slope(double *slopes, float step, double amount) {
    int first = (int)step;
    double later = amount * (step - (float)first);
    slopes[first] += amount - later;
    slopes[first + 1] += later;
}

WIDE static void add_claims(const GridFrame *frame, const GArray *blockers, Slopes slopes) {
    typedef float Floats __attribute__((vector_size(32)));
    typedef int32_t Bits __attribute__((vector_size(32)));
    vec3s per_unit = glms_vec3_div(glms_vec3_one(), frame->scales);
    const Floats reaches = {-per_unit.x, -per_unit.y, -per_unit.z, 0,
                            per_unit.x,  per_unit.y,  per_unit.z,  0};
    const Floats least_reaches = {-0.5F, -0.5F, -0.5F, -0.5F, 0.5F, 0.5F, 0.5F, 0.5F};
    for (guint i = 0; i < blockers->len; i++) {
        const Blob *blob = &g_array_index(blockers, Blob, i);
        vec3s at = grid_offsets(frame, blob->position);
        Floats ends = (Floats){at.x, at.y, at.z, 0, at.x, at.y, at.z, 0} +
                      reaches * (CLAIMED_REACH * blob->radius);
        ends /= 1 + (Floats)((Bits)ends & INT32_MAX);
        Floats steps = (ends + 1) * (0.5F * (WARP_STEPS - 1)) + 0.5F + least_reaches;
        float claim = claim_of(blob);
        for (int axis = 0; axis < 3; axis++) {
            float height = claim / at_least(steps[4 + axis] - steps[axis], 0.5F);
            add_slope(slopes[axis], at_most(at_least(steps[axis], 0), WARP_STEPS), height);
            add_slope(slopes[axis], at_most(at_least(steps[4 + axis], 0), WARP_STEPS), -height);
        }
    }
}

// Makes them add up to 1.
static void smooth(double *values, double steps) {
    double kept = exp(-1 / steps);
    for (int i = 1; i < WARP_STEPS; i++)
        values[i] += kept * values[i - 1];
    double sum = values[WARP_STEPS - 1];
    for (int i = WARP_STEPS - 2; i >= 0; i--)
        sum += values[i] += kept * values[i + 1];
    for (int i = 0; i < WARP_STEPS; i++)
        values[i] /= fmax(sum, DBL_MIN);
}

// The root gives thin parts their share of the cells, and the smoothing keeps neighbours alike.
static void fill_warp(GridFrame *frame, int axis, const double *slopes) {
    double on[WARP_STEPS];
    double nearby[WARP_STEPS];
    double height = 0;
    for (int i = 0; i < WARP_STEPS; i++)
        on[i] = fmax(height += slopes[i], 0);
    smooth(on, 1);
    for (int i = 0; i < WARP_STEPS; i++)
        on[i] = nearby[i] = sqrt(on[i]);
    smooth(on, 3);
    smooth(nearby, 32);
    double place = 0;
    for (int i = 0; i < WARP_STEPS; i++) {
        double share = EVEN_SHARE / WARP_STEPS + NEARBY_SHARE * nearby[i] +
                       (1 - EVEN_SHARE - NEARBY_SHARE) * on[i];
        frame->warp[i].raw[axis] = (float)(place + share / 2);
        place += share;
    }
}

// One axis is level, since clouds are mostly wide or tall.
mat3s axes_for_sun(vec3s towards_sun) {
    vec3s away = glms_vec3_negate(towards_sun);
    vec3s level = glms_vec3_crossn(away, fabsf(away.y) > 0.999F ? GLMS_ZUP : GLMS_YUP);
    return (mat3s){.col = {level, glms_vec3_cross(away, level), away}};
}

void grid_frame_fit(GridFrame *frame, const GArray *blockers, mat3s axes) {
    frame->axes = axes;
    find_spread(frame, blockers);
    Slopes slopes = {0};
    add_claims(frame, blockers, slopes);
    for (int axis = 0; axis < 3; axis++)
        fill_warp(frame, axis, slopes[axis]);
}

GridAxis grid_axis(const GridFrame *frame, int axis, int count) {
    GridAxis cells = {.count = count};
    int step = 0;
    // Edges and centres alternate.
    for (int i = 0; i <= 2 * count; i++) {
        float place = (float)i / (float)(2 * count);
        while (step < WARP_STEPS - 2 && frame->warp[step + 1].raw[axis] < place)
            step++;
        float share =
            glm_percentc(frame->warp[step].raw[axis], frame->warp[step + 1].raw[axis], place);
        float from_middle = 2 * ((float)step + 0.5F + share) / WARP_STEPS - 1;
        (i % 2 ? cells.centres : cells.edges)[i / 2] =
            frame->scales.raw[axis] * from_middle / (1 - fabsf(from_middle));
    }
    for (int i = 0; i < count; i++) {
        cells.widths[i] = fmaxf(cells.edges[i + 1] - cells.edges[i], 1e-18F);
        cells.per_width[i] = 1 / cells.widths[i];
    }
    return cells;
}

GridAxis grid_axis_even(int count, float width) {
    GridAxis cells = {.count = count};
    for (int i = 0; i < count; i++) {
        cells.edges[i + 1] = (float)(i + 1) * width;
        cells.centres[i] = ((float)i + 0.5F) * width;
        cells.widths[i] = width;
        cells.per_width[i] = 1 / width;
    }
    return cells;
}
