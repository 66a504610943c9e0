#include "render/gas/survey.h"

#include "base/color.h"

// About this many blobs lie along the box's longest edge.
enum { BLOBS_ACROSS = 32 };

// For each coarse cell: the mean share of its light that leaves the gas along the six axes.
static float *find_escapes(const GasVolume *volume) {
    size_t count = cells_in(volume->coarse);
    float *escapes = g_new0(float, count);
    g_autofree float *clear = g_new0(float, count);
    g_autofree float *open = g_new0(float, count);
    for (size_t i = 0; i < count; i++)
        clear[i] = volume->matter[i].w > 0 ? expf(-fminf(volume->matter[i].w, 10)) : 1;
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= (size_t)volume->coarse[axis++]) {
        size_t length = stride * (size_t)volume->coarse[axis];
        for (size_t first = 0; first < count; first += length) {
            for (size_t i = first; i < first + length; i++) {
                float half = (i < first + stride ? 1 : open[i - stride]) * clear[i];
                escapes[i] += half / 6;
                open[i] = fmaxf(half * clear[i], 1e-9F);
            }
            for (size_t i = first + length; i-- > first;) {
                float half = (i + stride >= first + length ? 1 : open[i + stride]) * clear[i];
                escapes[i] += half / 6;
                open[i] = fmaxf(half * clear[i], 1e-9F);
            }
        }
    }
    return escapes;
}

typedef struct {
    const Survey *survey;
    const float *escapes; // NULL if no light is wanted
    mat4s to_eye;         // from the fine grid
    float hue, gain;
    int side; // of a blob, in coarse cells
} Surveying;

static void add_blobs(const Surveying *surveying, const GasVolume *volume, const int first[3]) {
    int side = surveying->side;
    vec4s smoke = {0}; // places, each times its weight, and the sum of those
    vec4s fire = {0};
    vec3s light = {0};
    for (int i = 0; i < side * side * side; i++) {
        int x = first[0] / 2 + i % side;
        int y = first[1] / 2 + i / side % side;
        int z = first[2] / 2 + i / side / side;
        size_t cell = cell_at(volume->coarse, x, y, z);
        vec4s place = {{2 * (float)x + 1, 2 * (float)y + 1, 2 * (float)z + 1, 1}};
        smoke = glms_vec4_muladds(place, volume->matter[cell].w, smoke);
        vec3s own = glms_vec3_scale(glms_vec3(volume->matter[cell]),
                                    surveying->escapes ? surveying->escapes[cell] : 0);
        light = glms_vec3_add(light, own);
        fire = glms_vec4_muladds(place, glms_vec3_hadd(own), fire);
    }
    float cell = scale_of(surveying->to_eye);
    float area = 8 * cell * cell; // of a coarse cell, for an amount of 1 in a cell's length
    float radius = 1.2F * (float)side * cell;
    // Blockers overlap, or their grid would show in the shadow of thin smoke.
    if (surveying->survey->blockers && smoke.w > 1e-4F) {
        Blob blob = {
            glms_mat4_mulv3(surveying->to_eye, glms_vec3_divs(glms_vec3(smoke), smoke.w), 1),
            2 * radius, .area = smoke.w * area};
        g_array_append_val(surveying->survey->blockers, blob);
    }
    if (fire.w > 1e-6F) {
        Blob blob = {glms_mat4_mulv3(surveying->to_eye, glms_vec3_divs(glms_vec3(fire), fire.w), 1),
                     radius,
                     .light = glms_vec3_scale(color_turn_hue(light, surveying->hue),
                                              surveying->gain * area / GLM_PIf)};
        g_array_append_val(surveying->survey->fires, blob);
    }
}

static void survey_brick(const GasVolume *volume, const int first[3], void *context) {
    const Surveying *surveying = context;
    int step = 2 * surveying->side;
    for (int z = first[2]; z < first[2] + GAS_BRICK; z += step)
        for (int y = first[1]; y < first[1] + GAS_BRICK; y += step)
            for (int x = first[0]; x < first[0] + GAS_BRICK; x += step)
                add_blobs(surveying, volume, (const int[]){x, y, z});
}

void survey_gas(const Stage *stage, const SeenGas *seen, const GasVolume *volume,
                const Survey *survey) {
    const Gas *gas = seen->gas;
    Shutter own = shutter_within(&stage->shutter, seen->copy);
    g_autofree float *escapes =
        survey->fires && volume->has_fire && gas->look.flash > 0 ? find_escapes(volume) : NULL;
    Surveying surveying = {
        survey,
        escapes,
        glms_mat4_mul(seen_gas_to_eye(stage, seen, 1), gas_volume_to_scene(volume)),
        seen->copy->node->hue,
        shutter_intensity(&own) * gas->look.flash,
        1};
    while (surveying.side < GAS_BRICK / 2 && 3 * surveying.side * BLOBS_ACROSS < gas->cells)
        surveying.side *= 2;
    gas_volume_visit_bricks(volume, survey_brick, &surveying);
}
