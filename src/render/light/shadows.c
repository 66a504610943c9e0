#include "render/light/shadows.h"

#include "render/light/shade_grid.h"

// With fewer, the fine grid's cells would show the single particles.
static const double FEWEST_FOR_FINE_GRID = 200e3;

static Voxels voxels_new(int side, int depth, int channels) {
    Voxels voxels = {{side, side, depth}, channels, NULL};
    voxels.values = g_new(float, voxels_count(&voxels) * (size_t)channels);
    return voxels;
}

Shadows *shadows_new(const Sun *sun, Shaded shaded, double most_blockers) {
    Shadows *shadows = g_new0(Shadows, 1);
    shadows->sun = sun;
    shadows->warp = (Voxels){{WARP_STEPS, 1, 1}, 4, shadows->frame.warp[0].raw};
    bool is_fine = most_blockers >= FEWEST_FOR_FINE_GRID;
    shadows->sun_depths = voxels_new(is_fine ? MOST_GRID_SIDE : 128,
                                     !shaded.particles && !shaded.gas ? 32
                                     : is_fine                        ? 72
                                                                      : 48,
                                     1);
    if (shaded.gas)
        shadows->on_gas = voxels_new(shadows->sun_depths.size[0], shadows->sun_depths.size[2], 1);
    if (shaded.particles)
        shadows->shade = voxels_new(32, 24, 4);
    return shadows;
}

void shadows_free(Shadows *shadows) {
    glDeleteTextures(G_N_ELEMENTS(shadows->textures), shadows->textures);
    g_free(shadows->sun_depths.values);
    g_free(shadows->shade.values);
    g_free(shadows->on_gas.values);
    g_free(shadows);
}

static void upload(GLuint *texture, const Voxels *voxels, GLuint unit) {
    const int *size = voxels->size;
    if (!*texture) {
        glCreateTextures(GL_TEXTURE_3D, 1, texture);
        glTextureStorage3D(*texture, 1, voxels->channels == 1 ? GL_R32F : GL_RGBA32F, size[0],
                           size[1], size[2]);
        glTextureParameteri(*texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        const GLenum wraps[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
        for (int axis = 0; axis < 3; axis++)
            glTextureParameteri(*texture, wraps[axis], GL_CLAMP_TO_EDGE);
    }
    glTextureSubImage3D(*texture, 0, 0, 0, 0, size[0], size[1], size[2],
                        voxels->channels == 1 ? GL_RED : GL_RGBA, GL_FLOAT, voxels->values);
    glBindTextureUnit(unit, *texture);
}

// `sun_depths` holds the cloudy particles alone.
static void cast_on_gas(Shadows *shadows, const GArray *blockers, const Shelter *shelters) {
    Voxels *depths = &shadows->on_gas;
    if (!depths->values)
        return;
    for (guint i = 0; i < blockers->len && !shadows->shades_gas; i++)
        shadows->shades_gas = blocker_sort(&g_array_index(blockers, Blob, i)) != BLOCKERS_GAS;
    if (!shadows->shades_gas)
        return;
    memcpy(depths->values, shadows->sun_depths.values, voxels_count(depths) * sizeof(float));
    sun_depths_add(depths, &shadows->frame, blockers, shelters, BLOCKERS_SOLID);
    sun_depths_sum(depths);
}

void shadows_cast(Gpu *gpu, Shadows *shadows, const GArray *blockers, const Shelter *shelters,
                  const FlashScene *thrown) {
    mat3s axes = glms_mat4_pick3(thrown->view->world_to_eye);
    const Sun *sun = shadows->sun;
    GridFrame *frame = &shadows->frame;
    Voxels *depths = &shadows->sun_depths;
    shadows->has_blockers = blockers->len > 0;
    shadows->shades_gas = false;
    memset(depths->values, 0, voxels_count(depths) * sizeof(float));
    if (shadows->has_blockers) {
        grid_frame_fit(frame, blockers, glms_mat3_mul(axes, axes_for_sun(sun->direction)));
        sun_depths_add(depths, frame, blockers, shelters, BLOCKERS_CLOUDY);
        cast_on_gas(shadows, blockers, shelters);
        sun_depths_add(depths, frame, blockers, shelters, BLOCKERS_GAS);
        // The coarse grid could not keep a solid from shading its own lit side.
        if (shadows->shade.values)
            shade_grid_fill(&shadows->shade, frame, depths, sun->density, thrown);
        if (shadows->shade.values && thrown->set)
            shade_grid_add_set(&shadows->shade, frame, thrown);
        sun_depths_add(depths, frame, blockers, shelters, BLOCKERS_SOLID);
        sun_depths_sum(depths);
    } else {
        memset(frame, 0, sizeof *frame);
        for (size_t i = 0; i < 4 * voxels_count(&shadows->shade); i++)
            shadows->shade.values[i] = 1;
    }
    if (!shadows->shade.values || gpu->error)
        return;
    upload(&shadows->textures[0], &shadows->warp, FETCH_WARP);
    upload(&shadows->textures[1], depths, FETCH_SUN_DEPTHS);
    upload(&shadows->textures[2], &shadows->shade, FETCH_SHADE);
}

static float sun_depth(const Shadows *shadows, vec3s place, float cells_further) {
    place.z += cells_further / (float)shadows->sun_depths.size[2];
    return voxels_at(&shadows->sun_depths, place.raw, 0);
}

// It looks further along the ray, to find the shadow of a solid that lies on it.
float shadows_depth_on_holdout(const Shadows *shadows, vec3s eye) {
    return sun_depth(shadows, grid_place(&shadows->frame, eye), SOLID_CLEARANCE + 0.5F);
}

float shadows_depth_on_gas(const Shadows *shadows, vec3s eye) {
    return shadows->sun->density *
           voxels_at(&shadows->on_gas, grid_place(&shadows->frame, eye).raw, 0);
}

Shade shadows_on_particle(const Shadows *shadows, vec3s eye) {
    vec3s place = grid_place(&shadows->frame, eye);
    vec4s shares;
    for (int channel = 0; channel < 4; channel++)
        shares.raw[channel] = voxels_at(&shadows->shade, place.raw, channel);
    return (Shade){glms_vec3(shares), shares.a,
                   expf(-shadows->sun->density * sun_depth(shadows, place, -SHADOW_BIAS))};
}
