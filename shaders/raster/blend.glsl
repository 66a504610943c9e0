// How a record's light joins the canvas. The meshes and the gas of its order are already there, and
// records follow from back to front.

#include "raster/obstacles.glsl"
#include "raster/shade.glsl"

// How much of a record is in front of a layer, and in front of the farthest of its surfaces.
struct Clearance {
    vec4 share, of_far;
};

vec4 left_of_fade(vec4 progress) {
    progress = saturated(progress);
    return 1.0 - progress * progress * (3.0 - 2.0 * progress);
}

// A sprite stands for a ball. Where that enters a slanted surface it fades on the hidden side, over
// a distance that shrinks as it sinks, so that a resting one shows and a buried one does not.
Clearance clearance_of(Record record, Offsets at, Surface surface) {
    vec4 nearness = nearness_at(record, at), progress = progress_at(record, at);
    vec4 axis_sunk = surface.near - nearness -
                     surface.slope_x * (at.x - record.half_axis.x * progress) -
                     surface.slope_y * (at.y - record.half_axis.y * progress);
    vec4 slope = sqrt(surface.slope_x * surface.slope_x + surface.slope_y * surface.slope_y);
    vec4 span =
        min(1.5 * (record.radius * slope - max(axis_sunk, 0.0)), min(surface.room, record.fades.y));
    vec4 per_span = 1.0 / max(span, record.fades.x + 1e-25);
    vec4 near = left_of_fade((surface.near - nearness) * per_span);
    vec4 middle = left_of_fade((surface.middle - nearness) * per_span);
    vec4 far = left_of_fade((surface.far - nearness) * per_span);
    return Clearance(
        far + (near - far) * surface.near_share + (middle - far) * surface.middle_share, far);
}

// 1 where part of a pixel is left open. What is seen through that part covers all that is seen
// behind it, not only its share of the pixel.
vec4 is_open(vec4 hidden) {
    return step(hidden, vec4(0.999));
}

// What is behind becomes added + (1 - covered) * behind. Both come multiplied by `shown`.
mat4 blend_of(Record record, Offsets at, Obstacles obstacles, vec4 shown, out vec4 covered) {
    mat4 added = shade(record, at, shown);
    covered = WITH_HOLES == 1 ? abs(added[3]) : added[3];
    added[3] = WITH_HOLES == 1 ? max(added[3], 0.0) : added[3];
    vec4 visible = vec4(1), past_set = vec4(1);
#if WITH_GAS
    // Gas dims a record, which puts back what it covers of the gas in front of it.
    Veils veils =
        veils_before(record.centre.x + at.x, record.centre.y + at.y, nearness_at(record, at));
    added = veiled(added, covered, veils);
    mat4 gas_on_set = mat4(0);
#endif
#if WITH_SET
    Clearance of_set = clearance_of(record, at, obstacles.set);
    visible -= obstacles.set.hidden * (1.0 - of_set.share);
    past_set = max(is_open(obstacles.set.hidden), of_set.of_far);
    covered *= past_set;
#if WITH_GAS && WITH_COVERS
    gas_on_set = each_times(obstacles.set_veils.light, covered * (1.0 - visible));
#endif
#endif
#if MESH_LAYERS
    vec4 hidden = vec4(0), past_meshes = vec4(0);
    mat4 all_light = mat4(0), light_behind = mat4(0);
    for (int i = 0; i < MESH_LAYERS; i++) {
        Surface surface = obstacles.meshes[i];
        Clearance clearance = clearance_of(record, at, surface);
        visible -= past_set * surface.hidden * (1.0 - clearance.share);
        hidden += surface.hidden;
        past_meshes = max(past_meshes, clearance.of_far * step(1e-6, surface.hidden));
        all_light += obstacles.mesh_light[i];
        light_behind += matrixCompMult(obstacles.mesh_light[i], in_every_channel(clearance.share));
    }
    past_meshes = max(past_meshes, is_open(hidden));
    // From behind meshes, a record puts back the part of their own light that it covers.
    for (int channel = 0; channel < 4; channel++) {
        added[channel] *= max(visible, 0.0);
        if (WITH_COVERS == 1)
            added[channel] +=
                covered * max(past_meshes * all_light[channel] - light_behind[channel], 0.0);
    }
    covered *= past_meshes;
#else
    added = matrixCompMult(added, in_every_channel(visible));
#endif
#if WITH_GAS && WITH_SET
    added += gas_on_set;
#endif
    return added;
}
