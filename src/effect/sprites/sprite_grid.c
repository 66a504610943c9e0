#include "effect/sprites/sprite_grid.h"

#include <glib.h>
#include <string.h>

#include "base/hash.h"

static vec4s signed_bytes(uint32_t bits) {
    vec4s bytes = {{(int8_t)bits, (int8_t)(bits >> 8), (int8_t)(bits >> 16), (int8_t)(bits >> 24)}};
    return glms_vec4_scale(bytes, 1.0F / 128);
}

// Adds the gradient noise of one lattice point, which reaches `span` cells each way.
static void add_wavelet(Grid *grid, int column, int row, int span, vec4s weight) {
    uint32_t key = hash_child(hash_child((uint32_t)span, (uint32_t)column), (uint32_t)row);
    vec4s across = glms_vec4_mul(signed_bytes(key), weight);
    vec4s up = glms_vec4_mul(signed_bytes(hash_mix(key)), weight);
    for (int y = 1 - span; y < span; y++)
        for (int x = 1 - span; x < span; x++) {
            float u = (float)x / (float)span;
            float v = (float)y / (float)span;
            float window = glm_smooth(1 - fabsf(u)) * glm_smooth(1 - fabsf(v));
            vec4s *cell = &grid->cells[(row + y) % GRID_SIDE][(column + x) % GRID_SIDE];
            *cell = glms_vec4_muladds(across, u * window, glms_vec4_muladds(up, v * window, *cell));
        }
}

void grid_fill_with_noise(Grid *grid) {
    memset(grid, 0, sizeof *grid);
    vec4s weight = glms_vec4_broadcast(2);
    for (int span = GRID_SIDE / 4; span >= 4; span /= 2) {
        // Each octave is shifted, so that their lattices do not line up.
        for (int row = span * 4 / 3; row < GRID_SIDE + span; row += span)
            for (int column = span * 5 / 3; column < GRID_SIDE + span; column += span)
                add_wavelet(grid, column, row, span, weight);
        weight = glms_vec4_mul(weight, (vec4s){{0.33F, 0.33F, 0.6F, 0.6F}});
    }
}

typedef struct {
    vec3s centre;
    float radius;
} Ball;

// Raises the heights in z to the ball's, with a fillet, and adds its thickness to w.
static void add_ball(Grid *grid, Ball ball) {
    const float cell_size = 2.0F / GRID_SIDE;
    float fillet = 0.25F * ball.radius;
    int reach = (int)(ball.radius / cell_size) + 1;
    int column = (int)((ball.centre.x + 1) / cell_size);
    int row = (int)((ball.centre.y + 1) / cell_size);
    for (int y = MAX(row - reach, 0); y <= MIN(row + reach, GRID_SIDE - 1); y++)
        for (int x = MAX(column - reach, 0); x <= MIN(column + reach, GRID_SIDE - 1); x++) {
            vec2s offset = {{((float)x + 0.5F) * cell_size - 1 - ball.centre.x,
                             ((float)y + 0.5F) * cell_size - 1 - ball.centre.y}};
            float inside = 1 - glms_vec2_norm2(offset) / (ball.radius * ball.radius);
            if (inside <= 0)
                continue;
            vec4s *cell = &grid->cells[y][x];
            float rise = ball.centre.z + ball.radius * sqrtf(inside) - cell->z;
            float near = glm_max(fillet - fabsf(rise), 0);
            cell->z += (glm_max(rise, 0) + near * near / (4 * fillet)) * glm_min(2.5F * inside, 1);
            cell->w += ball.radius * inside * inside;
        }
}

// Smaller balls bud from the side that faces us, along a jittered sunflower spiral.
static void add_billow(Grid *grid, Ball ball, int generations, uint32_t key) {
    const int buds = 10;
    add_ball(grid, ball);
    for (int i = 0; generations > 0 && i < buds; i++) {
        uint32_t bud = hash_child(key, (uint32_t)i);
        float z = 1.15F * ((float)i + hash_unit(bud, 100)) / (float)buds - 0.15F;
        float turn = 2.4F * (float)i + hash_unit(bud, 101) + 6.3F * hash_unit(key, 100);
        float out = sqrtf(1 - z * z);
        vec3s heading = {{out * cosf(turn), out * sinf(turn), z}};
        float distance = ball.radius * (0.7F + 0.3F * hash_unit(bud, 102));
        add_billow(grid,
                   (Ball){glms_vec3_muladds(heading, distance, ball.centre),
                          ball.radius * (0.3F + 0.3F * hash_unit(bud, 103))},
                   generations - 1, bud);
    }
}

static float height_at(const Grid *grid, int x, int y) {
    return grid->cells[(unsigned)y % GRID_SIDE][(unsigned)x % GRID_SIDE].z;
}

// Where one ball overhangs another, the step would be drawn as a crack.
static void soften(Grid *heights) {
    for (int y = 1; y < GRID_SIDE - 1; y++)
        for (int x = 1; x < GRID_SIDE - 1; x++)
            heights->cells[y][x].z = (heights->cells[y - 1][x].z + heights->cells[y + 1][x].z +
                                      heights->cells[y][x - 1].z + heights->cells[y][x + 1].z) /
                                     4;
}

// Light soaks into smoke, so slopes and hollows are measured over several distances.
static vec4s shade(const Grid *heights, int x, int y) {
    vec4s shaded = {{0, 0, 0, heights->cells[y][x].w}};
    for (int reach = 2; reach <= 18; reach *= 3) {
        float left = height_at(heights, x - reach, y);
        float right = height_at(heights, x + reach, y);
        float below = height_at(heights, x, y - reach);
        float above = height_at(heights, x, y + reach);
        float scale = GRID_SIDE / 12.0F / (float)reach;
        shaded.x += (left - right) * scale;
        shaded.y += (below - above) * scale;
        float bulge = 4 * height_at(heights, x, y) - left - right - below - above;
        shaded.z += bulge * 12 / (float)(reach + 6);
    }
    return shaded;
}

void grid_fill_with_puff(Grid *grid, int variant) {
    g_autofree Grid *heights = g_new0(Grid, 1);
    add_billow(heights, (Ball){.radius = 0.53F}, 3, hash_mix((uint32_t)variant + 1));
    soften(heights);
    for (int y = 0; y < GRID_SIDE; y++)
        for (int x = 0; x < GRID_SIDE; x++)
            grid->cells[y][x] = shade(heights, x, y);
}
