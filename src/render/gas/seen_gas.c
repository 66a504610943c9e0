#include "render/gas/seen_gas.h"

// At a quality of 1: the rays across a cell, and the fewest up the picture.
static const float RAYS_A_CELL = 2.6F;
static const float FEWEST_RAYS = 360;

double seen_gas_time(const Stage *stage, const SeenGas *seen) {
    Shutter own = shutter_within(&stage->shutter, seen->copy);
    if (own.part.opens == -own.part.closes)
        return shutter_time(&own);
    Interval open = shutter_interval(&own);
    return shutter_time(&own) + (open.opens + open.closes) / 2;
}

mat4s seen_gas_to_eye(const Stage *stage, const SeenGas *seen, int moment) {
    Shutter own = shutter_within(&stage->shutter, seen->copy);
    return glms_mat4_mul(view_zoomed(&stage->views[moment], stage_view(stage)),
                         placement_matrix(shutter_placement(&own, moment / 2.0)));
}

mat4s seen_gas_from_eye(const Stage *stage, const SeenGas *seen) {
    Shutter own = shutter_within(&stage->shutter, seen->copy);
    return glms_mat4_mul(
        placement_matrix(placement_relative(IN_PLACE, shutter_placement(&own, 0.5))),
        glms_mat4_inv_fast(stage_view(stage)->world_to_eye));
}

vec3s seen_gas_sun(const Stage *stage, const SeenGas *seen) {
    static const vec3s sides[] = {
        [LAMP_RIGHT] = {{1, 0, 0}}, [LAMP_TOP] = {{0, 1, 0}},     [LAMP_BACK] = {{0, 0, -1}},
        [LAMP_LEFT] = {{-1, 0, 0}}, [LAMP_BOTTOM] = {{0, -1, 0}}, [LAMP_FRONT] = {{0, 0, 1}}};
    if (seen_gas_is_white(seen)) {
        mat4s from_eye = seen_gas_from_eye(stage, seen);
        return glms_vec3_divs(glms_mat4_mulv3(from_eye, sides[seen->lamp], 0), scale_of(from_eye));
    }
    Shutter own = shutter_within(&stage->shutter, seen->copy);
    return glms_quat_rotatev(glms_quat_conjugate(shutter_placement(&own, 0.5).turn),
                             stage->scene->light.direction);
}

GasExtent extent_of_box(const Stage *stage, mat4s to_eye, vec3s corner, vec3s size) {
    GasExtent extent = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}, INFINITY, -INFINITY, 0};
    for (int i = 0; i < 8; i++) {
        vec3s side = {{(float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2)}};
        vec3s eye = glms_mat4_mulv3(to_eye, glms_vec3_muladd(side, size, corner), 1);
        vec2s pixel = canvas_pixel_of(stage, eye);
        extent.least = glms_vec2_minv(extent.least, pixel);
        extent.greatest = glms_vec2_maxv(extent.greatest, pixel);
        extent.nearest = fminf(extent.nearest, -eye.z);
        extent.farthest = fmaxf(extent.farthest, -eye.z);
    }
    const View *view = stage_view(stage);
    // A box that the camera's plane cuts may reach any side towards which it lies.
    for (int axis = 0; axis < 2 && !view->orthographic && extent.nearest < view->near; axis++) {
        float centre = stage_picture_centre(stage).raw[axis];
        extent.least.raw[axis] = extent.least.raw[axis] < centre ? -1e9F : extent.least.raw[axis];
        extent.greatest.raw[axis] =
            extent.greatest.raw[axis] > centre ? 1e9F : extent.greatest.raw[axis];
    }
    extent.nearest = fmaxf(extent.nearest, view->near);
    return extent;
}

static float pixels_a_cell(const Stage *stage, const SeenGas *seen) {
    mat4s to_eye = seen_gas_to_eye(stage, seen, 1);
    float cell = seen->gas->cell * scale_of(to_eye);
    float depth = fmaxf(-glms_mat4_mulv3(to_eye, seen->gas->position, 1).z,
                        cell * (float)seen->gas->cells / 4);
    return cell * view_pixels_per_unit_at(stage_view(stage), depth);
}

bool seen_gas_extent(const Stage *stage, const SeenGas *seen, GasExtent *extent) {
    const Gas *gas = seen->gas;
    vec3s corner = gas_corner(gas);
    *extent = extent_of_box(stage, seen_gas_to_eye(stage, seen, 1), corner,
                            glms_vec3_scale(glms_vec3_sub(gas->position, corner), 2));
    // However few its cells, a gas has detail down to about a pixel of a small picture.
    float widest = fmaxf((float)stage->canvas->picture_height / FEWEST_RAYS, 1);
    extent->spacing = fminf(pixels_a_cell(stage, seen) / RAYS_A_CELL, widest) / gas->look.quality;
    return extent->farthest > extent->nearest;
}
