// Where the cells of the shadow grids lie. They fill all space, in columns along the sun's rays,
// and are finest where the blockers are. They follow those continuously and take no notice of the
// camera, so shadows neither jump nor swim.
#pragma once

#include "effect/blobs.h"
#include "render/light/voxels.h"

enum { WARP_STEPS = 1024, MOST_GRID_SIDE = 160 };

// A point's offsets are its distances from the centre along the axes, in units of `scales`. These
// are squashed to lie between 0 and 1, and the warp then gives its place in a grid.
typedef struct {
    mat3s axes; // the third points away from the sun
    vec3s centre, scales;
    mat4s to_offsets;
    vec4s warp[WARP_STEPS];
} GridFrame;

// The third points away from the sun.
mat3s axes_for_sun(vec3s towards_sun);

// There must be some blockers.
void grid_frame_fit(GridFrame *frame, const GArray *blockers, mat3s axes);

static inline float squashed(float offset) {
    return 0.5F + 0.5F * offset / (1 + fabsf(offset));
}

static inline vec3s grid_offsets(const GridFrame *frame, vec3s point) {
    return glms_mat4_mulv3(frame->to_offsets, point, 1);
}

static inline float grid_place_on_axis(const GridFrame *frame, int axis, float offset) {
    Between steps = cells_round(squashed(offset), WARP_STEPS);
    return glm_lerp(frame->warp[steps.first].raw[axis], frame->warp[steps.second].raw[axis],
                    steps.share);
}

static inline vec3s grid_place(const GridFrame *frame, vec3s point) {
    vec3s offsets = grid_offsets(frame, point);
    return (vec3s){{grid_place_on_axis(frame, 0, offsets.x),
                    grid_place_on_axis(frame, 1, offsets.y),
                    grid_place_on_axis(frame, 2, offsets.z)}};
}

// The cells of a grid along one axis, in the scene's units from the frame's centre.
typedef struct {
    int count;
    float edges[MOST_GRID_SIDE + 1];
    float centres[MOST_GRID_SIDE], widths[MOST_GRID_SIDE], per_width[MOST_GRID_SIDE];
} GridAxis;

GridAxis grid_axis(const GridFrame *frame, int axis, int count);
// From 0 on.
GridAxis grid_axis_even(int count, float width);
