// Cellular noise: Worley, "A Cellular Texture Basis Function", 1996.
#include "render/gas/billows.h"

#include <glib.h>
#include <math.h>

#include "base/hash.h"

enum { SIDE = BILLOWS_SIDE, TEXELS = SIDE * SIDE * SIDE };

static int texel_at(int x, int y, int z) {
    return ((z & (SIDE - 1)) * SIDE + (y & (SIDE - 1))) * SIDE + (x & (SIDE - 1));
}

// Keeps the square of each texel's distance to the nearest centre, as a share of `reach`.
static void add_centre(float *nearest, const float centre[3], float reach) {
    int first[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (int)ceilf(centre[axis] - reach);
    int count = (int)(2 * reach) + 1;
    for (int z = first[2]; z < first[2] + count; z++)
        for (int y = first[1]; y < first[1] + count; y++) {
            float across = ((float)y - centre[1]) * ((float)y - centre[1]) +
                           ((float)z - centre[2]) * ((float)z - centre[2]);
            for (int x = first[0]; x < first[0] + count && across < reach * reach; x++) {
                float along = (float)x - centre[0];
                float *kept = &nearest[texel_at(x, y, z)];
                *kept = MIN(*kept, (across + along * along) / (reach * reach));
            }
        }
}

static void add_octave(float *heights, int across, float weight) {
    g_autofree float *nearest = g_new(float, TEXELS);
    for (int i = 0; i < TEXELS; i++)
        nearest[i] = 1;
    float spacing = (float)SIDE / (float)across;
    for (int i = 0; i < across * across * across; i++) {
        uint32_t key = hash_child((uint32_t)across, (uint32_t)i);
        int cell[3] = {i % across, i / across % across, i / across / across};
        float centre[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            centre[axis] = ((float)cell[axis] + hash_unit(key, axis)) * spacing;
        add_centre(nearest, centre, 0.9F * spacing);
    }
    for (int i = 0; i < TEXELS; i++)
        heights[i] -= weight * nearest[i];
}

static int8_t as_byte(float value) {
    return (int8_t)lrintf(CLAMP(2 * value, -1, 1) * INT8_MAX);
}

static void *make_texels(void *unused) {
    (void)unused;
    g_autofree float *heights = g_new0(float, TEXELS);
    add_octave(heights, BILLOWS_ACROSS, 0.6F);
    add_octave(heights, 2 * BILLOWS_ACROSS - 1, 0.33F);
    add_octave(heights, 3 * BILLOWS_ACROSS + 2, 0.15F);
    double sum = 0;
    for (int i = 0; i < TEXELS; i++)
        sum += heights[i];
    int8_t(*texels)[4] = g_malloc((size_t)TEXELS * 4);
    for (int i = 0; i < TEXELS; i++) {
        int x = i % SIDE;
        int y = i / SIDE % SIDE;
        int z = i / SIDE / SIDE;
        texels[i][0] = as_byte(heights[texel_at(x + 1, y, z)] - heights[texel_at(x - 1, y, z)]);
        texels[i][1] = as_byte(heights[texel_at(x, y + 1, z)] - heights[texel_at(x, y - 1, z)]);
        texels[i][2] = as_byte(heights[texel_at(x, y, z + 1)] - heights[texel_at(x, y, z - 1)]);
        texels[i][3] = as_byte(heights[i] - (float)(sum / TEXELS));
    }
    return texels;
}

const int8_t *billows_texels(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_texels, NULL);
}
