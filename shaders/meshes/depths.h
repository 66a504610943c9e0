// Sums up the depths that the samples of four pixels meet, as a Surface (common/surface.glsl). This
// is both C and GLSL, after render/scan/lanes.h or meshes/lanes.glsl.

// What moves a surface's depth from one sample to the next.
struct Lens {
    bool orthographic;
    float pixels_per_unit, near, aperture, focus_distance;
    float travel, turn; // while the shutter is open; a zoom counts as a turn
};

// Three clusters in rising depth, and how many samples each has. Some may have none.
struct Depths {
    Floats depths[3], counts[3];
};

SHARED Floats depth_of(Lens lens, Floats nearness) {
    return lens.orthographic ? -nearness : 1.0F / greater(nearness, splat(1e-18F));
}

// Some samples at one nearness make a fourth cluster, and then the two that are most alike become
// one.
SHARED Depths add_depth(Lens lens, Depths kept, Floats nearness, Floats count) {
    Floats depths[4];
    Floats counts[4];
    depths[3] = pick(below(splat(0), count), depth_of(lens, nearness), splat(0));
    counts[3] = count;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        Flags before = below(depths[3], kept.depths[i]);
        depths[i] = pick(before, depths[3], kept.depths[i]);
        counts[i] = pick(before, counts[3], kept.counts[i]);
        depths[3] = pick(before, kept.depths[i], depths[3]);
        counts[3] = pick(before, kept.counts[i], counts[3]);
    }
    Floats costs[3];
    UNROLLED
    for (int i = 0; i < 3; i++)
        costs[i] = (depths[i + 1] - depths[i]) * lesser(counts[i], counts[i + 1]);
    Floats least = lesser(costs[0], lesser(costs[1], costs[2]));
    Floats merged = splat(0);
    UNROLLED
    for (int i = 0; i < 3; i++) {
        Floats merges = pick(not_above(costs[i], least), 1.0F - merged, splat(0));
        merged += merges;
        Floats next = counts[i + 1] * merged;
        kept.counts[i] = counts[i] * (1.0F - merged + merges) + next;
        Floats share =
            pick(below(splat(0), merges), next / greater(kept.counts[i], splat(1)), merged);
        kept.depths[i] = pick(below(share, splat(1)),
                              depths[i] + (depths[i + 1] - depths[i]) * share, depths[i + 1]);
    }
    return kept;
}

SHARED Floats steepness_of(Surface s) {
    return magnitude(s.slope_x) + magnitude(s.slope_y);
}

// Whether two nearnesses in one pixel may both belong to one still surface.
SHARED Flags may_be_one_surface(Lens lens, Floats nearer, Floats nearness, Floats slope) {
    Floats per_unit = lens.pixels_per_unit * (lens.orthographic ? splat(1) : nearness);
    Floats depth = depth_of(lens, nearness);
    Floats carried = lens.travel + lens.turn * magnitude(depth);
    Floats defocus = lens.aperture * magnitude(depth * (1.0F / lens.focus_distance) - 1.0F);
    Floats slanted = slope * (2.0F + (carried + defocus) * per_unit);
    Floats spread = lens.orthographic
                        ? slanted + carried
                        : lesser(slanted + carried * nearness * nearness, nearness * 0.5F);
    return not_above((nearer - nearness) * 1.5F, spread);
}

// The nearness that an object of this size spans, behind a surface.
SHARED Floats room_behind(Lens lens, Floats nearness, Floats size) {
    return lens.orthographic ? size : size * nearness * nearness / (1.0F + size * nearness);
}

// Further by more than the rounding of either depth, so that what lies on a surface shows. A face
// that is seen edge on has any slope, but does not leave its object.
SHARED Floats just_behind(Lens lens, Floats nearness, Surface s) {
    Floats slanted = lesser(steepness_of(s) * 0.25F, room_behind(lens, nearness, s.room));
    return nearness - (2e-4F * magnitude(nearness) + slanted +
                       (lens.orthographic ? 2e-6F * magnitude(splat(lens.near)) : splat(0)));
}

// Takes a Surface with its slopes, and its object's size as `room`. Puts all of it at the farthest
// sample.
SHARED Surface as_one_surface(Lens lens, Surface s, Floats farthest) {
    s.near = s.middle = s.far = just_behind(lens, farthest, s);
    s.near_share = splat(1);
    s.middle_share = splat(0);
    return s;
}

// Takes that Surface, and parts it into the clusters wherever it is not `one`. Those that may be
// one surface are put at its farthest.
SHARED Surface as_clusters(Lens lens, Surface s, Flags one, Depths kept) {
    Floats nearness[3];
    Floats last = kept.depths[0];
    for (int i = 1; i < 3; i++)
        last = pick(below(splat(0), kept.counts[i]), kept.depths[i], last);
    for (int i = 2; i >= 0; i--) {
        last = pick(below(splat(0), kept.counts[i]), kept.depths[i], last);
        nearness[i] = depth_of(lens, last);
    }
    Floats slope = steepness_of(s);
    Floats placed[3];
    placed[2] = just_behind(lens, nearness[2], s);
    for (int i = 1; i >= 0; i--) {
        Flags joins = may_be_one_surface(lens, nearness[i], nearness[i + 1], slope);
        // A cluster reaches a little further than its mean.
        placed[i + 1] -= pick(joins, (nearness[i] - nearness[i + 1]) / 3.0F, splat(0));
        placed[i] = pick(joins, placed[i + 1], just_behind(lens, nearness[i], s));
    }
    Floats total = greater(kept.counts[0] + kept.counts[1] + kept.counts[2], splat(1));
    s.near = pick(one, s.near, placed[0]);
    s.middle = pick(one, s.middle, placed[1]);
    s.far = pick(one, s.far, lesser(placed[1], placed[2]));
    s.near_share = pick(one, s.near_share, kept.counts[0] / total);
    s.middle_share = pick(one, s.middle_share, kept.counts[1] / total);
    return s;
}
