#include "effect/sprites/strip_art.h"

#include "base/hash.h"
#include "effect/sprites/sprite_grid.h"

// Gives the brightness at a point of the square from -1 to 1, Y up.
typedef float (*Painter)(const Grid *noise, vec2s at);

static float soft_edge(float place) {
    return glm_pow2(glm_max(1 - place * place, 0));
}

static float thread(float distance, float width) {
    return 1 / glm_pow2(1 + glm_pow2(distance / width));
}

static float paint_soft(G_GNUC_UNUSED const Grid *noise, vec2s at) {
    return soft_edge(at.y);
}

static float paint_band(G_GNUC_UNUSED const Grid *noise, G_GNUC_UNUSED vec2s at) {
    return 1;
}

// Whole turns, so that the picture repeats.
static float wave(float x, int turns, uint32_t key) {
    return sinf(GLM_PIf * ((float)turns * x + 2 * hash_unit(key, (uint32_t)turns)));
}

// Veils of silk: each is sharp where it folds, and thins away to one side.
static float paint_wisps(const Grid *noise, vec2s at) {
    float sum = 0;
    for (uint32_t veil = 0; veil < 7; veil++) {
        uint32_t key = hash_mix(veil + 11);
        float fold = 0.42F * wave(at.x, 1 + (int)veil % 2, key) + 0.14F * wave(at.x, 3, key) +
                     0.12F * ((float)veil - 3) / 3;
        float beyond = (at.y - fold) * (veil % 2 ? 1.0F : -1.0F);
        float strength = 0.55F + 0.45F * wave(at.x, 2, ~key);
        float fibres = grid_at(noise, (vec2s){{at.x, 5 * beyond + (float)veil}}).x;
        float sheet = beyond > 0 ? expf(-5 * beyond) * (0.16F + 0.09F * fibres) : 0;
        sum += strength * strength * (0.75F * thread(beyond, 0.03F) + sheet);
    }
    return (1 - expf(-1.3F * sum)) * glm_smoothstep(0, 0.5F, 1 - at.y * at.y);
}

// A hot core, in a sheath of writhing filaments.
static float paint_plasma(const Grid *noise, vec2s at) {
    vec4s bend = grid_at(noise, (vec2s){{2 * at.x, 0.35F * at.y}});
    vec4s licks = grid_at(noise, (vec2s){{at.x + 0.06F * bend.z, 0.6F * at.y + 0.08F * bend.w}});
    float core = thread(at.y + 0.035F * bend.x, 0.15F + 0.04F * bend.y);
    float filaments = thread(licks.x, 0.1F) + 0.6F * thread(licks.w, 0.12F);
    float sheath = glm_pow2(soft_edge(at.y)) * (0.05F + 0.3F * filaments * (0.8F + 0.6F * licks.y));
    return glm_clamp_zo(core * soft_edge(at.y) + sheath * (1 - core));
}

// Six spikes from the iris, and the fine rays that scratches give.
static float paint_glare(const Grid *noise, vec2s at) {
    float radius = glms_vec2_norm(at);
    float angle = atan2f(at.y, at.x);
    float off_spike = radius * sinf(remainderf(angle - GLM_PIf / 6, GLM_PIf / 3));
    float spikes = thread(off_spike, 0.005F + 0.012F * radius) / (1 + glm_pow2(radius / 0.11F));
    vec4s fine = grid_at(noise, glms_vec2_scale(at, 2.4F / radius));
    float rays = glm_pow2(glm_max(0.45F + 0.7F * fine.z + 0.5F * fine.x, 0));
    float halo = powf(1 + glm_pow2(radius / 0.045F), -1.2F);
    float rayed = glm_smoothstep(0.02F, 0.16F, radius);
    return (halo * glm_lerp(1, 0.4F + 1.5F * rays, rayed) + 0.22F * spikes) * soft_edge(radius);
}

static float paint_streak(G_GNUC_UNUSED const Grid *noise, vec2s at) {
    float left = 1 - fabsf(at.x);
    float line = thread(at.y, 0.05F + 0.1F * left * left * left) + 0.1F * left * soft_edge(at.y);
    return line * left * left / (1 + 5 * fabsf(at.x));
}

// The picture of a rounded, six-bladed iris, brightest at its rim.
static float paint_ghost(G_GNUC_UNUSED const Grid *noise, vec2s at) {
    float hexagon = glm_max(fabsf(at.y), 0.866F * fabsf(at.x) + 0.5F * fabsf(at.y)) / 0.866F;
    float reach = glm_lerp(hexagon, glms_vec2_norm(at), 0.45F);
    return glm_smoothstep(0, 0.22F, 1 - reach) * (0.4F + glm_pow2(reach * reach));
}

static Image paint(Painter painter, int width, int height) {
    Image image = {width, height, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    vec4s *pixel = image.pixels = g_new(vec4s, (size_t)width * (size_t)height);
    g_autofree Grid *noise = g_new(Grid, 1);
    grid_fill_with_noise(noise);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *pixel++ = glms_vec4_broadcast(glm_clamp_zo(
                painter(noise, (vec2s){{(float)(2 * x + 1 - width) / (float)width,
                                        (float)(height - 2 * y - 1) / (float)height}})));
    return image;
}

Image strip_art_paint(StripSprite sprite) {
    switch (sprite) {
    case STRIP_SOFT:
        return paint(paint_soft, 1, 128);
    case STRIP_BAND:
        return paint(paint_band, 1, 1);
    default:
        return paint(sprite == STRIP_WISPS ? paint_wisps : paint_plasma, 512, 128);
    }
}

Image flare_art_paint(FlarePicture picture) {
    return picture == FLARE_GLARE    ? paint(paint_glare, 384, 384)
           : picture == FLARE_STREAK ? paint(paint_streak, 256, 64)
                                     : paint(paint_ghost, 96, 96);
}
