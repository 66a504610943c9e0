#include "render/gas/grids.h"

#include "image/halves.h"
#include "render/gas/billows.h"
#include "render/gas/containing.h"

void gas_grids_clear(GasGrids *grids) {
    Texture *textures[] = {&grids->fine,       &grids->soft_light, &grids->offsets[0],
                           &grids->offsets[1], &grids->velocity,   &grids->noise};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++)
        texture_clear(textures[i]);
    buffer_clear(&grids->clearance);
    buffer_clear(&grids->fire);
}

// A software driver compiles a shader again whenever a side of a texture becomes a power of two. So
// grids have empty cells beyond their far sides, which keep them from ever being one.
static void reserve_padded(Gpu *gpu, Texture *texture, GLenum format, const int size[3],
                           int padding) {
    const int padded[] = {size[0] + padding, size[1] + padding, size[2] + padding};
    if (!texture_reserve_volume(gpu, texture, format, padded))
        return;
    for (int axis = 0; axis < 3; axis++) {
        int first[3] = {0};
        int count[] = {padded[0], padded[1], padded[2]};
        first[axis] = size[axis];
        count[axis] = padding;
        glClearTexSubImage(texture->name, 0, first[0], first[1], first[2], count[0], count[1],
                           count[2], GL_RGBA, GL_FLOAT, NULL);
    }
}

// With room to be filtered. The driver's own conversion is far slower.
INLINED uint32_t half_of(float value) {
    return half_of_float(at_most(at_least(value, 0), 6e4F));
}

INLINED void pack_cells(uint32_t *restrict packed, const float *extinction, const float *heat,
                        const float *flame, const float *sun) {
    for (size_t i = 0; i < GAS_BRICK; i++) {
        packed[2 * i] = half_of(extinction[i]) | half_of(heat[i]) << 16;
        packed[2 * i + 1] = half_of(flame[i]) | half_of(sun[i]) << 16;
    }
}

WIDE static void upload_fine(Gpu *gpu, Texture *texture, const GasVolume *volume) {
    const int *size = volume->fine;
    reserve_padded(gpu, texture, GL_RGBA16F, size, GRID_PADDING);
    size_t count = (size_t)size[0] * (size_t)size[1];
    g_autofree uint32_t *packed = g_new(uint32_t, 2 * count);
    for (int z = 0; z < size[2] && !gpu->error; z++) {
        for (size_t i = 0, cell = (size_t)z * count; i < count; i += GAS_BRICK, cell += GAS_BRICK)
            pack_cells(packed + 2 * i, volume->extinction + cell, volume->state->heat + cell,
                       volume->state->flame + cell, volume->sun + cell);
        gas_contain_layer(volume, z, (uint16_t(*)[4])packed);
        glTextureSubImage3D(texture->name, 0, 0, 0, z, size[0], size[1], 1, GL_RGBA, GL_HALF_FLOAT,
                            packed);
    }
}

static void upload_coarse(Gpu *gpu, Texture *texture, const int size[3], const vec4s *texels) {
    reserve_padded(gpu, texture, GL_RGBA32F, size, GRID_PADDING / 2);
    if (!gpu->error)
        glTextureSubImage3D(texture->name, 0, 0, 0, 0, size[0], size[1], size[2], GL_RGBA, GL_FLOAT,
                            texels);
}

INLINED void pack_vectors(uint16_t *restrict packed, const vec4s vectors[4]) {
    const float *values = (const float *)vectors;
    for (int i = 0; i < 16; i++)
        packed[i] = (uint16_t)half_of_float(values[i]);
}

// `fourth` may be NULL.
WIDE static void upload_vectors(Gpu *gpu, Texture *texture, const int size[3], const vec3s *vectors,
                                const float *fourth) {
    reserve_padded(gpu, texture, GL_RGBA16F, size, GRID_PADDING / 2);
    size_t count = (size_t)size[0] * (size_t)size[1];
    g_autofree uint16_t *packed = g_new(uint16_t, 4 * count);
    for (int z = 0; z < size[2] && !gpu->error; z++) {
        for (size_t i = 0, cell = (size_t)z * count; i < count; i += 4) {
            vec4s some[4];
            for (int k = 0; k < 4; k++, cell++)
                some[k] = glms_vec4(vectors[cell], fourth ? fourth[cell] : 0);
            pack_vectors(packed + 4 * i, some);
        }
        glTextureSubImage3D(texture->name, 0, 0, 0, z, size[0], size[1], 1, GL_RGBA, GL_HALF_FLOAT,
                            packed);
    }
}

// It is signed, as llvmpipe filters unsigned bytes in whole numbers, which each CPU rounds its own
// way.
static void upload_noise(Gpu *gpu, Texture *noise) {
    const int side = BILLOWS_SIDE;
    if (!texture_reserve_volume(gpu, noise, GL_RGBA8_SNORM, (const int[]){side, side, side}))
        return;
    glTextureSubImage3D(noise->name, 0, 0, 0, 0, side, side, side, GL_RGBA, GL_BYTE,
                        billows_texels());
    const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (int i = 0; i < 3; i++)
        glTextureParameteri(noise->name, axes[i], GL_REPEAT);
}

void gas_grids_upload(Gpu *gpu, GasGrids *grids, const GasVolume *volume) {
    const GasState *state = volume->state;
    upload_fine(gpu, &grids->fine, volume);
    upload_coarse(gpu, &grids->soft_light, volume->coarse, volume->soft_light);
    upload_vectors(gpu, &grids->velocity, volume->coarse, state->velocity, NULL);
    for (int i = 0; i < 2; i++)
        upload_vectors(gpu, &grids->offsets[i], volume->coarse, state->coordinates[i].offsets,
                       i == 0 ? volume->exposure : volume->leeway);
    if (volume->gas->look.detail > 0)
        upload_noise(gpu, &grids->noise);
    grids->clearance.format = GL_R8I;
    grids->fire.format = GL_RGBA32F;
    buffer_upload(gpu, &grids->clearance, volume->clearance, cells_in(volume->coarse));
    buffer_upload(gpu, &grids->fire, volume->fire.rows, sizeof volume->fire.rows);
}

void gas_grids_bind(const GasGrids *grids) {
    glBindTextureUnit(FETCH_GAS_FINE, grids->fine.name);
    glBindTextureUnit(FETCH_GAS_LIGHT, grids->soft_light.name);
    glBindTextureUnit(FETCH_GAS_OFFSETS, grids->offsets[0].name);
    glBindTextureUnit(FETCH_GAS_OFFSETS + 1, grids->offsets[1].name);
    glBindTextureUnit(FETCH_GAS_VELOCITY, grids->velocity.name);
    glBindTextureUnit(FETCH_GAS_NOISE, grids->noise.name);
    buffer_bind_fetch(&grids->clearance, FETCH_INPUT);
    buffer_bind_fetch(&grids->fire, FETCH_EXTRA);
}
