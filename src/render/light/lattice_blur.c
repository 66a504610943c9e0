#include "render/light/lattice_blur.h"

#include "render/post/row_jobs.h"

enum { MOST_PAIRS = 12 };

// In steps: the first blur hides less than this.
static const float LEAST_SMEAR = 1;

typedef struct {
    const Lattice *lattice;
    const Spotting *spotting;
    mat4s to_ends[2]; // from the middle's eye space to that as the shutter opens, and closes
} Blurring;

// Taps go in opposite pairs, so that an even slope stays as it is beside an edge.
typedef struct {
    int x, y;
    float slack;
    Catch sum;
    float weight;
    bool meets_edge;
} Gathering;

static Gathering gathering_at(const Blurring *blurring, int x, int y, float reach) {
    const Lattice *lattice = blurring->lattice;
    int node = y * lattice->columns + x;
    float pixel = pixel_size_at(blurring->spotting, lattice->spots[node].position);
    return (Gathering){x, y, reach * (float)lattice->step * pixel, lattice->values[node], 1, false};
}

SHARED void add_pair(const Lattice *lattice, Gathering *gathering, int right, int down,
                     float weight) {
    if (abs(right) > MIN(gathering->x, lattice->columns - 1 - gathering->x) ||
        abs(down) > MIN(gathering->y, lattice->rows - 1 - gathering->y))
        return;
    int node = gathering->y * lattice->columns + gathering->x;
    int offset = down * lattice->columns + right;
    const Spot *spot = &lattice->spots[node];
    for (int side = -offset, i = 0; i < 2; side = offset, i++)
        if (spot[side].holdout != spot->holdout ||
            spot_distance(spot, spot[side].position) > gathering->slack ||
            glms_vec3_dot(spot->normals.smooth, spot[side].normals.smooth) < 0.9F) {
            gathering->meets_edge = true;
            return;
        }
    for (int channel = 0; channel < CAUGHT_CHANNELS; channel++)
        gathering->sum.of[channel] += weight * (lattice->values[node - offset].of[channel] +
                                                lattice->values[node + offset].of[channel]);
    gathering->weight += 2 * weight;
}

static Catch mean_of(Gathering gathering) {
    for (int channel = 0; channel < CAUGHT_CHANNELS; channel++)
        gathering.sum.of[channel] *= 1 / gathering.weight;
    return gathering.sum;
}

static Catch softened(const Blurring *blurring, int x, int y) {
    const Lattice *lattice = blurring->lattice;
    int node = y * lattice->columns + x;
    if (!(lattice->flags[node] & NODE_LIT_ITSELF && (x | y) & 1) &&
        !(lattice->flags[node] & NODE_BENDS) && !catch_has_loss(&lattice->values[node]))
        return lattice->values[node];
    Gathering gathering = gathering_at(blurring, x, y, 1);
    add_pair(lattice, &gathering, 1, 0, 0.5F);
    add_pair(lattice, &gathering, 0, 1, 0.5F);
    add_pair(lattice, &gathering, 1, 1, 0.25F);
    add_pair(lattice, &gathering, 1, -1, 0.25F);
    return mean_of(gathering);
}

// In the lattice's steps: half of how far a node's spot travels, and the radius of its defocus.
static vec3s smear_of(const Blurring *blurring, int node) {
    const View *view = stage_view(blurring->spotting->stage);
    vec3s position = blurring->lattice->spots[node].position;
    vec2s ends[2];
    vec3s travel = blurring->lattice->spots[node].travel;
    for (int end = 0; end < 2; end++)
        ends[end] = view_to_pixel(
            view, glms_mat4_mulv3(blurring->to_ends[end],
                                  glms_vec3_muladds(travel, (float)end - 0.5F, position), 1));
    return glms_vec3_divs((vec3s){{(ends[1].x - ends[0].x) / 2, (ends[1].y - ends[0].y) / 2,
                                   view_defocus_at(view, -position.z)}},
                          (float)blurring->lattice->step);
}

static float reach_of(vec3s smear) {
    return glms_vec2_norm(glms_vec2(smear)) + smear.z;
}

// By a sample of the nodes.
static bool smears_any(const Blurring *blurring) {
    const int stride = 13;
    const Lattice *lattice = blurring->lattice;
    for (int node = 0; node < lattice->columns * lattice->rows; node += stride)
        if (lattice->spots[node].holdout && reach_of(smear_of(blurring, node)) > LEAST_SMEAR)
            return true;
    return false;
}

static Catch smeared(const Blurring *blurring, int x, int y) {
    const Lattice *lattice = blurring->lattice;
    int node = y * lattice->columns + x;
    vec3s smear = smear_of(blurring, node);
    vec2s travel = glms_vec2(smear);
    float radius = smear.z;
    float reach = reach_of(smear);
    if (!(reach > LEAST_SMEAR && reach < (float)lattice->columns))
        return lattice->values[node];
    // The golden angle's multiples.
    static const vec2s headings[MOST_PAIRS] = {
        {{1, 0}},           {{-0.74F, 0.68F}}, {{0.09F, -1}},     {{0.61F, 0.79F}},
        {{-0.98F, -0.17F}}, {{0.84F, -0.54F}}, {{-0.26F, 0.97F}}, {{-0.46F, -0.89F}},
        {{0.94F, 0.34F}},   {{-0.92F, 0.38F}}, {{0.42F, -0.91F}}, {{0.3F, 0.95F}}};
    int pairs = (int)MIN(reach + 2 * radius * radius + 1, MOST_PAIRS);
    Gathering gathering = gathering_at(blurring, x, y, reach + 1);
    for (int i = 1; i <= pairs; i++) {
        float share = (float)i / ((float)pairs + 0.5F);
        vec2s tap = glms_vec2_muladds(headings[i - 1], radius * sqrtf(share),
                                      glms_vec2_scale(travel, share));
        add_pair(lattice, &gathering, (int)(tap.x + copysignf(0.5F, tap.x)),
                 (int)(tap.y + copysignf(0.5F, tap.y)), 1);
    }
    lattice->flags[node] |= gathering.meets_edge ? NODE_NEAR_EDGE : 0;
    return mean_of(gathering);
}

SHARED void blur_rows(const Blurring *blurring, int top, int bottom,
                      Catch (*blur)(const Blurring *, int, int)) {
    const Lattice *lattice = blurring->lattice;
    for (int y = top; y < bottom; y++)
        for (int x = 0, node = y * lattice->columns; x < lattice->columns; x++, node++)
            lattice->spare_values[node] =
                lattice->spots[node].holdout ? blur(blurring, x, y) : (Catch){0};
}

static void soften_rows(const void *blurring, int top, int bottom) {
    blur_rows(blurring, top, bottom, softened);
}

static void smear_rows(const void *blurring, int top, int bottom) {
    blur_rows(blurring, top, bottom, smeared);
}

void lattice_blur(Lattice *lattice, const Spotting *spotting, int threads) {
    const Stage *stage = spotting->stage;
    Blurring blurring = {.lattice = lattice, .spotting = spotting};
    mat4s to_world = glms_mat4_inv_fast(stage_view(stage)->world_to_eye);
    for (size_t end = 0; end < 2; end++)
        blurring.to_ends[end] =
            glms_mat4_mul(view_zoomed(&stage->views[2 * end], stage_view(stage)), to_world);
    lattice->is_smeared =
        (stage->camera_blurs || stage->defocus || spotting->set_moves) && smears_any(&blurring);
    for (int pass = 0; pass <= lattice->is_smeared; pass++) {
        run_row_jobs(pass ? smear_rows : soften_rows, &blurring, lattice->rows,
                     lattice->columns * lattice->step * lattice->step, threads);
        Catch *spare = lattice->values;
        lattice->values = lattice->spare_values;
        lattice->spare_values = spare;
    }
}
