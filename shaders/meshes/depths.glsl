// Sums up the depths that the samples of four pixels meet.

#include "common/stage.glsl"
#include "common/surface.glsl"

// Three clusters in rising depth, and how many samples each has. Some may have none.
struct Depths {
    vec4 depths[3], counts[3];
};

// The sample makes a fourth cluster, and then the two that are most alike become one.
void add_depth(inout Depths kept, vec4 nearness, bvec4 found) {
    vec4 depths[4], counts[4];
    depths[3] = mix(vec4(0), stage.orthographic ? -nearness : 1.0 / max(nearness, 1e-18), found);
    counts[3] = vec4(found);
    for (int i = 0; i < 3; i++) {
        bvec4 before = lessThan(depths[3], kept.depths[i]);
        depths[i] = mix(kept.depths[i], depths[3], before);
        counts[i] = mix(kept.counts[i], counts[3], before);
        depths[3] = mix(depths[3], kept.depths[i], before);
        counts[3] = mix(counts[3], kept.counts[i], before);
    }
    vec4 costs[3];
    for (int i = 0; i < 3; i++)
        costs[i] = (depths[i + 1] - depths[i]) * min(counts[i], counts[i + 1]);
    vec4 least = min(costs[0], min(costs[1], costs[2])), merged = vec4(0);
    for (int i = 0; i < 3; i++) {
        vec4 merges = (1.0 - merged) * step(costs[i], least);
        merged += merges;
        vec4 own = counts[i] * (1.0 - merged + merges), next = counts[i + 1] * merged;
        kept.counts[i] = own + next;
        vec4 share =
            mix(merged - merges, next / max(own + next, 1.0), greaterThan(merges, vec4(0)));
        kept.depths[i] = mix(depths[i] + (depths[i + 1] - depths[i]) * share, depths[i + 1],
                             equal(share, vec4(1)));
    }
}

// How far the nearness of one still surface may differ among a pixel's samples.
vec4 spread_of_one_surface(vec4 nearness, vec4 slope) {
    vec4 per_unit = stage.pixels_per_unit * (stage.orthographic ? vec4(1) : nearness);
    vec4 depth = stage.orthographic ? -nearness : 1.0 / max(nearness, 1e-18);
    vec4 carried = stage.camera_travel +
                   (stage.camera_turn + abs(stage.scales.z / stage.scales.x - 1.0)) * abs(depth);
    vec4 pixels =
        2.0 + (carried + stage.aperture * abs(depth / stage.focus_distance - 1.0)) * per_unit;
    return stage.orthographic ? slope * pixels + carried
                              : min(slope * pixels + carried * nearness * nearness, nearness / 2.0);
}

// Clusters that may be one surface are put at its farthest, so that what lies on it shows.
Surface resolve_depths(Depths kept, vec4 slope_x, vec4 slope_y, vec4 room) {
    vec4 nearness[3];
    vec4 last = kept.depths[0];
    for (int i = 1; i < 3; i++)
        last = mix(last, kept.depths[i], greaterThan(kept.counts[i], vec4(0)));
    vec4 total = kept.counts[0] + kept.counts[1] + kept.counts[2];
    for (int i = 2; i >= 0; i--) {
        last = mix(last, kept.depths[i], greaterThan(kept.counts[i], vec4(0)));
        nearness[i] = stage.orthographic ? -last : min(total, 1.0) / max(last, 1e-18);
    }
    vec4 slope = abs(slope_x) + abs(slope_y);
    vec4 placed[3];
    for (int i = 2; i >= 0; i--) {
        // More than the rounding of either depth.
        placed[i] = nearness[i] - (2e-4 * abs(nearness[i]) + slope / 4.0 +
                                   (stage.orthographic ? 2e-6 * abs(stage.near) : 0.0));
        if (i == 2)
            continue;
        vec4 gap = nearness[i] - nearness[i + 1];
        bvec4 joins = lessThanEqual(gap, spread_of_one_surface(nearness[i + 1], slope) / 1.5);
        // A cluster reaches a little further than its mean.
        placed[i + 1] -= mix(vec4(0), gap / 3.0, joins);
        placed[i] = mix(placed[i], placed[i + 1], joins);
    }
    Surface s;
    s.near = placed[0];
    s.middle = placed[1];
    s.far = min(placed[1], placed[2]);
    s.near_share = kept.counts[0] / max(total, 1.0);
    s.middle_share = kept.counts[1] / max(total, 1.0);
    s.slope_x = slope_x;
    s.slope_y = slope_y;
    s.room = stage.orthographic ? room : room * s.far * s.far / (1.0 + room * s.far);
    return s;
}
