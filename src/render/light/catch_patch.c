#include "render/light/catch_patch.h"

enum { CORNERS = 4, MOST_DONORS = 10, FURTHEST_RING = 16 };

// In the lattice's steps: samples this near to two planes take from both alike.
static const float LEAST_MISFIT = 0.15F;

Unprojection unprojection_of(const Group *group, const View *view) {
    const ToPixels *to = &group->to_canvas;
    const Linear *depth = view->orthographic ? &to->nearness : &to->w;
    Triple across = triple_cross(to->y.gain, depth->gain);
    Floats each = 1 / triple_dot(to->x.gain, across);
    Unprojection from = {.per_x = triple_scale(across, each),
                         .per_y = triple_scale(triple_cross(depth->gain, to->x.gain), each),
                         .per_depth = triple_scale(triple_cross(to->x.gain, to->y.gain), each)};
    from.origin =
        triple_step(triple_step(triple_scale(from.per_x, -to->x.offset), from.per_y, -to->y.offset),
                    from.per_depth, -depth->offset);
    from.from_middle = group->moment - 0.5F;
    return from;
}

// A spot whose value a cell's samples may take.
typedef struct {
    vec4s plane;
    float drift;
    Catch value;
} Donor;

typedef struct {
    const Patching *patching;
    const int *node;
    bool orthographic;
    float most_misfit; // in pixels
    Donor donors[MOST_DONORS];
    int donor_count;
} Patch;

static void add_donor(Patch *patch, const Spot *spot, Catch value) {
    vec3s normal = spot->normals.flat;
    patch->donors[patch->donor_count++] =
        (Donor){spot->holdout ? glms_vec4(normal, -glms_vec3_dot(normal, spot->position))
                              : (vec4s){{0, 0, 0, 1e15F}},
                spot_drift(spot), value};
}

// Blur carries a surface past the nodes that lie on it, and a thin one may have none.
static void find_donor(Patch *patch, vec3s position, float from_middle) {
    const Lattice *lattice = patch->patching->lattice;
    const Spotting *spotting = patch->patching->spotting;
    float misfit = patch->most_misfit * pixel_size_at(spotting, position);
    int best = -1;
    for (int ring = 1; ring <= FURTHEST_RING && best < 0; ring += 1 + ring / 3)
        for (int i = 0; i < 9; i++) {
            int x =
                CLAMP(patch->node[0] + (i % 3 - 1) * ring + (i % 3 == 2), 0, lattice->columns - 1);
            int y = CLAMP(patch->node[1] + (i / 3 - 1) * ring + (i / 3 == 2), 0, lattice->rows - 1);
            const Spot *spot = &lattice->spots[y * lattice->columns + x];
            if (!spot->holdout)
                continue;
            float distance =
                spot_distance(spot, glms_vec3_muladds(spot->normals.flat,
                                                      -spot_drift(spot) * from_middle, position));
            if (distance < misfit) {
                misfit = distance;
                best = y * lattice->columns + x;
            }
        }
    if (best >= 0) {
        add_donor(patch, &lattice->spots[best], lattice->values[best]);
        return;
    }
    Spot spot = spot_nearest(spotting, position);
    Catch value = {0};
    lattice_light_spot(lattice, spotting, patch->node, &spot, &value);
    const Shadows *shadows = spotting->stage->shadows;
    if (shadows && shadows->has_blockers)
        spots_take_shadow(spotting, (const Spot *[LANES]){&spot}, (Catch *[LANES]){&value});
    // Where the sample sees it, which for a holdout that moves is not where it is now.
    spot.position =
        glms_vec3_muladds(spot.normals.flat, -spot_drift(&spot) * from_middle, position);
    add_donor(patch, &spot, value);
}

SHARED Floats misfit_of(const Donor *donor, Triple places, Floats from_middle, Floats per_pixel) {
    return lesser(magnitude(triple_dot(triple_splat(donor->plane.raw), places) + donor->plane.w -
                            donor->drift * from_middle) *
                      per_pixel,
                  splat(1e8F));
}

// Adds to the donors' shares what some samples of a pixel take from them. `nearby` are the
// corners' weights by their distances.
static void share_out(Patch *patch, Triple places, Floats from_middle, Flags shows,
                      const float nearby[CORNERS], Floats shares[MOST_DONORS]) {
    const View *view = stage_view(patch->patching->spotting->stage);
    Floats per_pixel = view->pixels_per_unit /
                       (patch->orthographic ? splat(1) : greater(-places.z, splat(view->near)));
    Floats weights[MOST_DONORS];
    Floats least = splat(INFINITY);
    Floats sum = splat(0);
    for (int i = 0;; i++) {
        if (i == patch->donor_count) {
            int strays = lanes_in(shows & (least > patch->most_misfit));
            if (!strays || i == MOST_DONORS)
                break;
            int lane = __builtin_ctz((unsigned)strays);
            find_donor(patch, triple_lane(places, lane), from_middle[lane]);
        }
        Floats misfit = misfit_of(&patch->donors[i], places, from_middle, per_pixel);
        least = lesser(least, misfit);
        Floats square =
            misfit * misfit + glm_pow2(LEAST_MISFIT * (float)patch->patching->lattice->step);
        weights[i] = (i < CORNERS ? nearby[i] : 0.1F) / (square * square);
        sum += weights[i];
    }
    Floats each = only(shows & (sum > 0), 1 / sum);
    for (int i = 0; i < patch->donor_count; i++)
        shares[i] += only(shows, weights[i] * each);
}

static void fill_pixel(Patch *patch, int x, int y, const float nearby[CORNERS], Catch *caught) {
    const Tile *tile = patch->patching->tile;
    int groups = groups_for(tile->sample_count);
    Floats shares[MOST_DONORS] = {0};
    for (int group = 0; group < groups; group++) {
        Floats nearness = tile->layers[0].nearness[group][y * TILE_STRIDE + x];
        Flags shows = nearness > NOTHING;
        if (!lanes_in(shows))
            continue;
        const Unprojection *from = &patch->patching->unprojections[group];
        nearness = pick(shows, nearness, splat(1));
        Floats w = patch->orthographic ? splat(1) : 1 / nearness;
        Triple places =
            triple_step(from->origin, from->per_depth, patch->orthographic ? nearness : w);
        places = triple_step(places, from->per_x, (float)(tile->left + x) * w);
        places = triple_step(places, from->per_y, (float)(tile->top + y) * w);
        share_out(patch, places, from->from_middle, shows, nearby, shares);
    }
    for (int i = 0; i < patch->donor_count; i++) {
        float share = sum_of_lanes(shares[i]) / (float)(groups * LANES);
        for (int channel = 0; channel < CAUGHT_CHANNELS; channel++)
            caught->of[channel] += share * patch->donors[i].value.of[channel];
    }
}

void catch_patch_fill(const Patching *patching, const int node[2], const int corner[2],
                      Catch *pixels) {
    const Lattice *lattice = patching->lattice;
    const Stage *stage = patching->spotting->stage;
    int step = lattice->step;
    Patch patch;
    patch.patching = patching;
    patch.node = node;
    patch.orthographic = stage_view(stage)->orthographic;
    patch.most_misfit = (float)step / 2 + 0.5F;
    patch.donor_count = 0;
    for (int i = 0; i < CORNERS; i++) {
        int at = (node[1] + i / 2) * lattice->columns + node[0] + i % 2;
        add_donor(&patch, &lattice->spots[at], lattice->values[at]);
    }
    for (int y = 0; y < step; y++)
        for (int x = 0; x < step; x++) {
            float right = ((float)x + 0.5F) / (float)step;
            float down = ((float)y + 0.5F) / (float)step;
            const float nearby[CORNERS] = {(1 - right) * (1 - down), right * (1 - down),
                                           (1 - right) * down, right * down};
            fill_pixel(&patch, corner[0] + x, corner[1] + y, nearby, pixels++);
        }
}
