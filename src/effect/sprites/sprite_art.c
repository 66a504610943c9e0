#include "effect/sprites/sprite_art.h"

#include "effect/sprites/sprite_grid.h"

enum { FLAME_FRAMES = 24, SMOKE_VARIANTS = 8 };

// What one frame is painted from.
typedef struct {
    int frame;
    Grid noise, puff;
} Model;

// Gives premultiplied colour at a point of the square from -1 to 1, Y up.
typedef vec4s (*Painter)(const Model *model, vec2s at);

// Takes a sprite to nothing at its circle.
static float vignette(vec2s at) {
    return glm_smoothstep(0, 0.2F, 1 - glms_vec2_norm2(at));
}

static vec4s paint_smoke(const Model *model, vec2s at) {
    float shift = 0.73F * (float)model->frame;
    vec4s noise = grid_at(&model->noise, (vec2s){{at.x + shift, at.y + 0.41F * shift}});
    // The billows are torn more towards the edge, where they thin into wisps.
    float tear = 0.03F + 0.04F * glms_vec2_norm2(at);
    vec4s puff = grid_at(&model->puff, (vec2s){{at.x + tear * noise.z, at.y + tear * noise.w}});
    float depth = 3.2F * puff.w * puff.w / (puff.w + 0.12F) * (1 + 0.6F * noise.w);
    float alpha = depth / sqrtf(1 + depth * depth) * vignette(at);
    float open = 0.65F + 0.4F * puff.z / (0.5F + fabsf(puff.z)) + 0.06F * noise.z;
    // The puff as a whole is round too.
    vec2s slope = {{0.7F * puff.x + 0.8F * at.x, 0.7F * puff.y + 0.8F * at.y}};
    float tilt = 1.4F * open * alpha / sqrtf(0.5F + glms_vec2_norm2(slope));
    return (vec4s){{slope.x * tilt, slope.y * tilt, open * alpha, alpha}};
}

// A flame is a glowing skin round unburnt gas: sharp outside, brightest where seen edge-on.
static vec4s paint_flame(const Model *model, vec2s at) {
    float life = (float)model->frame / (FLAME_FRAMES - 1);
    float height = 0.5F + 0.5F * at.y;
    vec4s sway =
        grid_at(&model->noise, (vec2s){{0.55F * at.x + 0.4F * life, 0.45F * at.y - 0.75F * life}});
    vec2s bent = {{at.x + (0.16F + 0.17F * height) * sway.x, at.y + 0.15F * sway.y}};
    vec4s licks =
        grid_at(&model->noise,
                (vec2s){{0.9F * bent.x + 0.15F * life + 0.5F, 0.22F * bent.y - 0.4F * life}});
    // Three pointed tongues, which part and tear off as the fuel runs out.
    float across = fabsf(bent.x + 0.12F * licks.x);
    float off_tongue = glm_min(across, fabsf(across - 0.4F) + 0.04F);
    float fuel = 0.92F - 0.8F * height - 0.55F * across - (1.0F + 0.6F * height) * off_tongue +
                 0.18F * sway.y + 0.2F * licks.w - 0.35F * life * life -
                 0.5F * glm_pow2(glm_max(1 - 3 * height, 0));
    float skin = 1 / (1 + 30 * fuel * fuel);
    float fold = 1 / (1 + 30 * licks.y * licks.y);
    float heat = glm_clamp_zo(0.15F + 0.6F * skin + 0.55F * fold + 0.15F * licks.z);
    float alpha = heat * glm_smoothstep(0, 0.3F - 0.2F * height, fuel) *
                  glm_smoothstep(0.02F, 0.55F, height) * vignette(at);
    return (vec4s){{alpha, alpha * (0.55F + 0.45F * heat), alpha * (0.3F + 0.7F * heat), alpha}};
}

static vec4s grey(float alpha) {
    return glms_vec4_broadcast(glm_clamp_zo(alpha));
}

static float ray(float along, float across, float length) {
    float left = fmaxf(1 - fabsf(along) / length, 0);
    float width = 0.012F + 0.04F * left * left;
    return left * left * expf(-across * across / (width * width));
}

static vec4s paint_star(const Model *model, vec2s at) {
    (void)model;
    float radius = glms_vec2_norm(at);
    float sum = (at.x + at.y) * GLM_SQRT1_2f;
    float difference = (at.x - at.y) * GLM_SQRT1_2f;
    float rays = ray(at.x, at.y, 1) + ray(at.y, at.x, 1) +
                 0.4F * (ray(sum, difference, 0.5F) + ray(difference, sum, 0.5F));
    float halo = 1.3F * expf(-9 * radius) * fmaxf(1 - radius, 0);
    return grey(1.05F * (1 - expf(-1.5F * (rays + halo))));
}

// A shock front: sharp outside, trailing off inside in faint streaks.
static vec4s paint_ring(const Model *model, vec2s at) {
    float radius = glms_vec2_norm(at);
    float inside = 0.92F - radius;
    if (inside < 0)
        return grey(glm_smoothstep(-0.04F, 0, inside));
    float streaks = grid_at(&model->noise, glms_vec2_scale(at, 0.8F / radius + 0.3F)).z;
    float wake = expf(-inside * (9 - 5 * streaks)) * glm_clamp_zo(3 - 4 * inside);
    return grey(0.6F * expf(-inside * inside / 0.0015F) + 0.4F * wake);
}

static Image paint(Painter painter, int side, int frames) {
    Image image = {side * frames, side, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    image.pixels = g_new0(vec4s, (size_t)image.width * (size_t)side);
    g_autofree Model *model = g_new(Model, 1);
    grid_fill_with_noise(&model->noise);
    for (model->frame = 0; model->frame < frames; model->frame++) {
        if (painter == paint_smoke)
            grid_fill_with_puff(&model->puff, model->frame);
        for (int y = 0; y < side; y++) {
            vec4s *row = (vec4s *)image_row(&image, y) + model->frame * side;
            for (int x = 0; x < side; x++) {
                vec2s at = {{(float)(2 * x + 1 - side), (float)(side - 2 * y - 1)}};
                at = glms_vec2_divs(at, (float)side);
                if (glms_vec2_norm2(at) < 1)
                    row[x] = painter(model, at);
            }
        }
    }
    return image;
}

SpriteArt sprite_art_paint(Sprite sprite) {
    switch (sprite) {
    case SPRITE_SMOKE:
        return (SpriteArt){.image = paint(paint_smoke, 192, SMOKE_VARIANTS),
                           .flipbook = {SMOKE_VARIANTS, 1, SMOKE_VARIANTS, .random_start = true},
                           .mirrors = true,
                           .relief = true};
    case SPRITE_FLAME:
        return (SpriteArt){.image = paint(paint_flame, 160, FLAME_FRAMES),
                           .flipbook = {FLAME_FRAMES, 1, FLAME_FRAMES, .blend = true},
                           .animated = true,
                           .mirrors = true};
    default:
        return (SpriteArt){.image = paint(sprite == SPRITE_STAR ? paint_star : paint_ring, 256, 1),
                           .flipbook = {.columns = 1, .rows = 1, .frames = 1}};
    }
}
