#include "render/raster/batch.h"

int look_record_texels(Look look) {
    if (look & (LOOK_CARDS | LOOK_RIBBONS))
        return CARD_TEXELS;
    return look & (LOOK_HARD | LOOK_STREAKS | LOOK_LINES) ? STREAK_TEXELS : DOT_TEXELS;
}

void look_use_program(Gpu *gpu, const Canvas *canvas, const Batch *batch, const char *name,
                      const char *more_defines) {
    static const char *const flag_names[] = {
        "LOOK_HARD",   "LOOK_STREAKS",        "LOOK_LINES",         "LOOK_SQUARES", "LOOK_OVALS",
        "LOOK_IMAGES", "LOOK_RIBBONS",        "LOOK_BLENDS_FRAMES", "LOOK_TAPS",    "LOOK_DEFOCUS",
        "LOOK_OPAQUE", "LOOK_COVERING_LINES", "LOOK_COVERS"};
    g_autoptr(GString) defines = g_string_new(more_defines);
    for (size_t bit = 0; bit < G_N_ELEMENTS(flag_names); bit++)
        define_int(defines, flag_names[bit], (int)(batch->look >> bit & 1));
    define_int(defines, "LOOK_SOLIDS", canvas->has_solids);
    define_int(defines, "LOOK_GLASS", canvas->has_glass);
    define_int(defines, "LOOK_HOLES", canvas->has_holes);
    canvas_use_program(gpu, canvas, name, defines);
    buffer_bind_fetch(&canvas->solids.colors, FETCH_SOLID);
    buffer_bind_fetch(&canvas->solids.surfaces, FETCH_SURFACE);
    buffer_bind_fetch(&canvas->glass.colors, FETCH_GLASS);
    buffer_bind_fetch(&canvas->glass.surfaces, FETCH_GLASS_SURFACE);
    buffer_bind_fetch(batch->records, FETCH_RECORDS);
    glUniform1f(gpu_uniform(gpu, "order"), (float)batch->order);
}
