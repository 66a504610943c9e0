#include "render/raster/quads.h"

void quads_clear(Quads *quads) {
    glDeleteFramebuffers(1, &quads->framebuffer);
    texture_clear(&quads->target);
}

static void transfer(Gpu *gpu, const Quads *quads, const Canvas *canvas, bool to_canvas) {
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "TO_CANVAS", to_canvas);
    canvas_use_program(gpu, canvas, "raster/quads_transfer", defines);
    glBindImageTexture(0, quads->target.name, 0, false, 0, GL_READ_WRITE, GL_RGBA32F);
    canvas_dispatch_rows(gpu, canvas, &canvas->light);
}

static void take_canvas(Gpu *gpu, Quads *quads, Canvas *canvas) {
    if (!quads->framebuffer)
        glCreateFramebuffers(1, &quads->framebuffer);
    if (texture_reserve(gpu, &quads->target, GL_RGBA32F, canvas->width, canvas->height))
        glNamedFramebufferTexture(quads->framebuffer, GL_COLOR_ATTACHMENT0, quads->target.name, 0);
    canvas_bind_flags(gpu, canvas);
    transfer(gpu, quads, canvas, false);
    quads->holds_light = true;
}

void quads_draw(Gpu *gpu, Quads *quads, Canvas *canvas, const Batch *batch) {
    if (!quads->holds_light)
        take_canvas(gpu, quads, canvas);
    batch_use_program(gpu, canvas, batch, "raster/quads", "");
    if (gpu->error)
        return;
    glUniform1i(gpu_uniform(gpu, "record_texels"), record_texels(batch->features));
    glUniform1i(gpu_uniform(gpu, "record_count"), batch->count);
    glBindFramebuffer(GL_FRAMEBUFFER, quads->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count);
    glDisable(GL_BLEND);
    // Even unused, a second source would bar drawing to two targets.
    glBlendFunc(GL_ONE, GL_ZERO);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void quads_finish(Gpu *gpu, Quads *quads, Canvas *canvas) {
    if (quads->holds_light && !gpu->error) {
        transfer(gpu, quads, canvas, true);
        for (int block = 0; block < canvas->columns * canvas->rows; block++)
            canvas->flags[block] |= BLOCK_LIT;
    }
    quads->holds_light = false;
}
