#include "render/meshes/targets.h"

void targets_clear(Targets *targets) {
    glDeleteFramebuffers(1, &targets->framebuffer);
    Texture *textures[] = {&targets->set_depths, &targets->depth,      &targets->packed_light,
                           &targets->details,    &targets->peel_depth, &targets->light,
                           &targets->keys[0],    &targets->keys[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++)
        texture_clear(textures[i]);
    buffer_clear(&targets->openings);
}

static void attach(Gpu *gpu, Targets *targets, const Canvas *canvas, GLenum place, Texture *texture,
                   int layer) {
    GLenum format = place == GL_DEPTH_ATTACHMENT        ? GL_DEPTH_COMPONENT32F
                    : texture == &targets->packed_light ? GL_RG32UI
                                                        : GL_RGBA32F;
    if (texture)
        texture_reserve_array(gpu, texture, format, canvas->width, canvas->height,
                              texture == &targets->set_depths ? SET_SAMPLES_AT_ONCE : 1);
    glNamedFramebufferTextureLayer(targets->framebuffer, place, texture ? texture->name : 0, 0,
                                   layer);
}

void targets_begin(Gpu *gpu, Targets *targets, const Stage *stage, Attachments attachments,
                   BlockRange bounds) {
    const Canvas *canvas = stage->canvas;
    if (!targets->framebuffer)
        glCreateFramebuffers(1, &targets->framebuffer);
    attach(gpu, targets, canvas, GL_DEPTH_ATTACHMENT, attachments.depth, attachments.depth_layer);
    GLenum outputs[2];
    for (GLenum i = 0; i < 2; i++) {
        attach(gpu, targets, canvas, GL_COLOR_ATTACHMENT0 + i, attachments.colors[i], 0);
        outputs[i] = attachments.colors[i] ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    if (gpu->error)
        return;
    glNamedFramebufferDrawBuffers(targets->framebuffer, attachments.colors[1] ? 2 : 1, outputs);
    glBindFramebuffer(GL_FRAMEBUFFER, targets->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    if (attachments.depth) {
        DepthRule rule = depth_rule(stage);
        glClearNamedFramebufferfv(targets->framebuffer, GL_DEPTH, 0, &rule.of_nothing);
        glDepthFunc(rule.factor > 0 ? GL_GEQUAL : GL_LEQUAL);
        glEnable(GL_DEPTH_TEST);
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(bounds.left * BLOCK_SIDE, bounds.top * BLOCK_SIDE,
              (bounds.right - bounds.left + 1) * BLOCK_SIDE,
              (bounds.bottom - bounds.top + 1) * BLOCK_SIDE);
}

void targets_end(void) {
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void targets_fill(Gpu *gpu, const Texture *target, BlockRange blocks, vec4s value) {
    if (!gpu->error)
        glClearTexSubImage(target->name, 0, blocks.left * BLOCK_SIDE, blocks.top * BLOCK_SIDE, 0,
                           (blocks.right - blocks.left + 1) * BLOCK_SIDE,
                           (blocks.bottom - blocks.top + 1) * BLOCK_SIDE, 1, GL_RGBA, GL_FLOAT,
                           value.raw);
}

static const char *sheet_name(SheetType type) {
    switch (type) {
        CASE_NAME(SHEET_SET);
        CASE_NAME(SHEET_OPAQUE);
        CASE_NAME(SHEET_TRANSLUCENT);
    }
    g_assert_not_reached();
}

static void use_gather_program(Gpu *gpu, const Stage *stage, const Surfaces *surfaces,
                               const Sheet *sheet) {
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, sheet_name(sheet->type), 1);
    define_int(defines, "DEPTHS", surfaces->row_texels >= SURFACE_TEXELS);
    define_int(defines, "SHOW", stage->canvas->show);
    define_int(defines, "SEEN_THROUGH", sheet->seen_through);
    // A software driver would pay for these at every sample if they were uniforms.
    define_int(defines, "IS_LAST_SAMPLE",
               surfaces->row_texels >= SURFACE_TEXELS &&
                   sheet->first_sample + sheet->sample_count == sheet->total_samples);
    canvas_use_program(gpu, stage->canvas, "meshes/gather", defines);
    DepthRule rule = depth_rule(stage);
    glUniform3f(gpu_uniform(gpu, "depth_rule"), rule.factor, rule.offset, rule.of_nothing);
    glUniform1f(gpu_uniform(gpu, "camera_swing"), camera_swing(stage));
    glUniform2i(gpu_uniform(gpu, "sample_counts"), sheet->first_sample, sheet->sample_count);
    glUniform1i(gpu_uniform(gpu, "is_front_sheet"), sheet->is_front);
}

void targets_gather(Gpu *gpu, Targets *targets, const Stage *stage, Surfaces *surfaces,
                    const Sheet *sheet) {
    const size_t opening_bytes = (size_t)BLOCK_SIDE * TEXEL_BYTES;
    size_t slot_bytes = opening_bytes * (size_t)surfaces->row_texels;
    Buffer *layer = &surfaces->layers[sheet->layer];
    buffer_reserve(gpu, layer, (size_t)surfaces->slot_count * slot_bytes);
    if (sheet->layer >= surfaces->layer_count && sheet->slots.top > 0)
        buffer_zero(gpu, layer, 0, (size_t)sheet->slots.top * slot_bytes);
    targets->openings.format = GL_RGBA32F;
    buffer_reserve(gpu, &targets->openings,
                   sheet->seen_through ? (size_t)surfaces->slot_count * opening_bytes : 0);

    use_gather_program(gpu, stage, surfaces, sheet);
    glUniform1i(gpu_uniform(gpu, "is_new_layer"),
                sheet->first_sample == 0 || sheet->layer >= surfaces->layer_count);
    surfaces->layer_count = MAX(surfaces->layer_count, sheet->layer + 1);
    buffer_bind_fetch(&surfaces->corners, FETCH_JOBS);
    buffer_bind_fetch(layer, FETCH_MESH_LAYERS);
    buffer_bind_fetch(&targets->openings, FETCH_RECORDS);
    glBindTextureUnit(FETCH_EXTRA, sheet->depths->name);
    glBindTextureUnit(FETCH_INPUT, sheet->type == SHEET_OPAQUE ? targets->packed_light.name
                                                               : targets->light.name);
    glBindTextureUnit(FETCH_BLOCKS, targets->details.name);
    for (Band slots = {.bottom = sheet->slots.top};
         band_next(&slots, sheet->slots.bottom, slot_bytes);) {
        size_t count = (size_t)(slots.bottom - slots.top);
        buffer_bind_window(gpu, layer, STORE_OUTPUT, (size_t)slots.top * slot_bytes,
                           count * slot_bytes);
        if (sheet->seen_through)
            buffer_bind_window(gpu, &targets->openings, STORE_EXTRA,
                               (size_t)slots.top * opening_bytes, count * opening_bytes);
        glUniform2i(gpu_uniform(gpu, "slot_range"), slots.top, slots.bottom);
        gpu_dispatch(gpu, (int)count * BLOCK_SIDE);
    }
}
