// Marches a ray through one gas, from the front, and adds what it meets to the marched slabs.

#include "common/camera.glsl"
#include "common/hue.glsl"
#include "common/show.glsl"
#include "gas/medium.glsl"
#include "gas/tiles.glsl"
#include "gas/wall.glsl"

UNIFORM_TABLE(UNIFORM_DEEP, DeepBlock, deep);
// For each coarse cell, how many cells away the nearest that holds gas is, along any one axis.
layout(binding = FETCH_INPUT) uniform isamplerBuffer clearances;
layout(binding = FETCH_GAS_VELOCITY) uniform sampler3D velocities;
layout(binding = 0, DEEP_FORMAT) uniform image2DArray marched_light;
layout(binding = 1, DEEP_FORMAT) uniform image2DArray marched_moments;
layout(binding = 2, rgba16f) uniform image2DArray marched_blur;

// A ray ends when less than this of what lies further would show.
const float LEAST_SHOWN = 0.002;

struct Ray {
    vec3 origin, heading;
    float cells_a_depth;
    float first, last; // the part of it that is in the grid and in view, in cells
    float wall;        // where the set hides the rest
};

Ray ray_through(vec2 pixel) {
    vec2 across = (pixel - stage.picture_centre) * vec2(1, -1) / stage.pixels_per_unit;
    vec3 origin = (gas.from_eye * vec4(stage.orthographic ? across : vec2(0), 0, 1)).xyz;
    vec3 along = mat3(gas.from_eye) * vec3(stage.orthographic ? vec2(0) : across, -1);
    float cells_a_depth = length(along);
    vec3 heading = along / cells_a_depth;
    vec3 slopes = 1.0 / mix(heading, vec3(1e-9), lessThan(abs(heading), vec3(1e-9)));
    vec3 low = -origin * slopes, high = (gas.size.xyz - origin) * slopes;
    vec3 enters = min(low, high), leaves = max(low, high);
    float last = min(leaves.x, min(leaves.y, leaves.z)), wall = NO_WALL;
    if (WITH_SET == 1) {
        wall = min(wall_depth(pixel) * cells_a_depth, last + WALL_SLACK);
        // Blur and the wall's edge need what is hidden, but the last slab has none to leave it to.
        last = wall > deep.slabs[SLABS - 1].x * cells_a_depth ? min(last, wall) : last;
    }
    return Ray(origin, heading, cells_a_depth,
               max(max(enters.x, enters.y), max(enters.z, stage.near * cells_a_depth)), last, wall);
}

// How many segments may be passed over, from the one that has its middle here.
float empty_segments(vec3 middle) {
    ivec3 size = ivec3(gas.size.xyz) / 2, cell = clamp(ivec3(middle * 0.5), ivec3(0), size - 1);
    float clearance = float(texelFetch(clearances, (cell.z * size.y + cell.y) * size.x + cell.x).x);
    return max(floor((2.0 * clearance - 2.8) / gas.size.w + 0.6), 0.0);
}

// In pixels, right and down, while the slice lasts.
vec2 motion_at(vec3 place) {
    vec3 velocity = textureLod(velocities, in_grids(place), 0.0).xyz;
    return to_pixel((gas.to_eye[1] * vec4(place + velocity * gas.half_seconds, 1)).xyz) -
           to_pixel((gas.to_eye[0] * vec4(place - velocity * gas.half_seconds, 1)).xyz);
}

// Towards thinner smoke, in eye space.
vec3 normal_at(vec3 place) {
    vec3 slope;
    for (int axis = 0; axis < 3; axis++)
        slope[axis] = cell_at(place - mat3(1)[axis]).x - cell_at(place + mat3(1)[axis]).x;
    return unit_or_zero(unit_or_zero(slope) * mat3(gas.from_eye) / length(gas.from_eye[0].xyz));
}

vec4 as_shown(vec4 color, vec3 place, float depth) {
#if SHOW == SHOW_DEPTH
    return as_depth_sums(color.a, weight_of(color), depth);
#elif SHOW == SHOW_MOTION
    return as_motion_sums(color.a, weight_of(color),
                          motion_at(place) * vec2(1, -1) * stage.motion_gain);
#elif SHOW == SHOW_NORMAL
    return as_vector_sums(color.a, weight_of(color), normal_at(place).xy);
#else
    return SHOW == SHOW_HOLE ? vec4(0) : color;
#endif
}

// All that a ray has met up to the end of a slab.
struct Met {
    vec4 light;
    vec4 moments; // within the slab: weight times place, times its square, weight; and coverage
};

void store(ivec3 texel, Met met) {
    imageStore(marched_light, texel, met.light);
    if (SLABS > 1)
        imageStore(marched_moments, texel, met.moments);
}

// Two gases, given each at a slab's start and at its end. Each dims the other by the share of it
// that lies in front.
Met merged(Met so_far, Met a_before, Met a, Met b_before, Met b) {
    vec2 means_a = a.moments.xy / max(a.moments.z, 1e-7);
    vec2 means_b = b.moments.xy / max(b.moments.z, 1e-7);
    float variance = means_a.y - means_a.x * means_a.x + means_b.y - means_b.x * means_b.x;
    float a_first = smoothstep(-2.2, 2.2, (means_b.x - means_a.x) / sqrt(max(variance, 1e-4)));
    float shown_a = 1.0 - mix(b.moments.w, b_before.moments.w, a_first);
    float shown_b = 1.0 - mix(a_before.moments.w, a.moments.w, a_first);
    return Met(so_far.light + (a.light - a_before.light) * shown_a +
                   (b.light - b_before.light) * shown_b,
               vec4(a.moments.xyz * shown_a + b.moments.xyz * shown_b,
                    1.0 - (1.0 - a.moments.w) * (1.0 - b.moments.w)));
}

// How far along a ray the segments of a slab may begin.
float end_of(int slab, Ray ray) {
    vec3 bounds = deep.slabs[min(slab, SLABS - 1)].xyz * ray.cells_a_depth;
    float end = bounds.z - 0.5 * gas.size.w;
    // The pixels near a ray may meet the wall a little nearer or further, in another slab.
    if (WITH_SET == 1)
        end = ray.wall < bounds.z + gas.size.w && bounds.x < ray.wall + WALL_SLACK ? ray.wall : end;
    return slab >= SLABS - 1 ? ray.last : min(end, ray.last);
}

void main() {
    if (!has_own_ray())
        return;
    ivec2 texel = own_ray();
    vec3 grid = deep.rays.xyz;
    vec2 pixel = grid.xy + (vec2(texel) + 0.5) * grid.z;
    Ray ray = ray_through(pixel);
    float phase = phase_of(dot(ray.heading, gas.sun.xyz)), longest = gas.size.w;

    // Steps keep their places in the gas as the camera moves. Those of neighbouring rays lie
    // between each other, so that no slices show.
    float stagger = fract(0.5 * float(texel.x & 1) + 0.75 * float(texel.y & 1)) + 0.125;
    vec4 shares = (vec4(0, 1, 2, 3) + stagger) / float(SEGMENT_STEPS);
    float anchor = dot(gas.anchor.xyz - ray.origin, ray.heading);
    float along = anchor + floor((ray.first - anchor) / longest) * longest;

    Knot from = knot_at(ray.origin + ray.heading * along);
    vec4 light = vec4(0);
    float shown = 1.0;
    vec2 mean_along = vec2(0);
    Met nothing = Met(vec4(0), vec4(0));
    Met own_before = nothing, other_before = nothing, both = nothing;
    int slab = 0;
    do {
        vec3 bounds = deep.slabs[slab].xyz;
        float end = end_of(slab, ray);
        vec3 moments = vec3(0);
        // A software driver runs a loop's body once even where no ray needs it, so these loops are
        // written to add nothing then.
        do {
            float skipped = 0.0, empty;
            do {
                vec3 ahead = ray.origin + ray.heading * (along + 0.5 * longest);
                empty = along < ray.last ? empty_segments(ahead) : 0.0;
                along += empty * longest;
                skipped += empty;
            } while (empty > 0.0);

            // After a skip, a turn only reads the first knot. Thick smoke takes shorter steps.
            float segment =
                along >= end || skipped > 0.0 ? 0.0 : longest / min(1.0 + 0.5 * from.light.w, 2.5);
            if (WITH_SET == 1)
                segment = along < ray.wall ? min(segment, ray.wall - along) : segment;
            vec3 start = ray.origin + ray.heading * along, span = ray.heading * segment;
            Knot to = knot_at(start + span);
            // The camera may stand in the middle of a step.
            float step = segment / float(SEGMENT_STEPS);
            vec4 lengths = clamp(along + step * vec4(1, 2, 3, 4) - ray.first, 0.0, step);
            vec4 seen, alongs = along + segment * shares;
            vec4 color = segment_light(start, span, shares, lengths, from, to, phase, seen);
            seen *= shown;
            float weight = dot(seen, vec4(1));
            mean_along += vec2(dot(seen, alongs), weight);
            float middle = dot(seen, alongs) / max(weight, 1e-20);
            light += shown *
                     as_shown(color, ray.origin + ray.heading * middle, middle / ray.cells_a_depth);
            vec4 places = (alongs / ray.cells_a_depth - bounds.x) * bounds.y;
            moments += vec3(dot(seen, places), dot(seen, places * places), weight);
            shown *= 1.0 - color.a;
            from = to;
            along += segment;
            // What is left is taken to be like what was met.
            if (shown < LEAST_SHOWN) {
                light /= 1.0 - shown;
                shown = 0.0;
            }
        } while (along < end && shown > 0.0);

        Met own = Met(light, vec4(moments, 1.0 - shown));
        if (SHOW == SHOW_LIGHT)
            own.light.rgb = min(with_hue_turned(light.rgb, gas.gains.z) * gas.gains.x, MOST_LIGHT);
        // The slabs in which the ray meets nothing are stored at once, and take no turn above.
        do {
            ivec3 at = ivec3(texel, slab);
            if (MERGES == 1) {
                Met other = Met(imageLoad(marched_light, at), imageLoad(marched_moments, at));
                both = merged(both, own_before, own, other_before, other);
                own_before = own;
                other_before = other;
            }
            store(at, MERGES == 1 ? both : own);
            own.moments.xyz = vec3(0);
        } while (++slab < SLABS && !(along < end_of(slab, ray) && shown > 0.0));
    } while (slab < SLABS);

    if (BLURS == 1) {
        float middle = mean_along.x / max(mean_along.y, 1e-20);
        vec3 blur = vec3(0.5 * motion_at(ray.origin + ray.heading * middle),
                         defocus_at(vec3(0, 0, -middle / ray.cells_a_depth))) /
                    deep.rays.w;
        // A blur reaches no further than the tiles that were set aside for it.
        blur *= min(1.0, gas.blur_reach / (length(blur.xy) + blur.z + 1e-9));
        vec4 weighed = mean_along.y > 1e-7 ? vec4(blur, 1) * min(mean_along.y, 1.0) : vec4(0);
        ivec3 at = ivec3(texel, 0);
        imageStore(marched_blur, at, MERGES == 1 ? weighed + imageLoad(marched_blur, at) : weighed);
    }
}
