#include "render/raster/batch.h"

int record_texels(RecordFeatures features) {
    if (features & (WITH_CARDS | WITH_RIBBONS))
        return CARD_TEXELS;
    return features & (WITH_HARD | WITH_STREAKS | WITH_LINES) ? STREAK_TEXELS : DOT_TEXELS;
}

void batch_use_program(Gpu *gpu, const Canvas *canvas, const Batch *batch, const char *name,
                       const char *more_defines) {
    static const char *const flag_names[] = {
        "WITH_HARD",   "WITH_STREAKS",        "WITH_LINES",         "WITH_SQUARES", "WITH_OVALS",
        "WITH_IMAGES", "WITH_RIBBONS",        "WITH_BLENDS_FRAMES", "WITH_TAPS",    "WITH_DEFOCUS",
        "WITH_OPAQUE", "WITH_COVERING_LINES", "WITH_COVERS"};
    g_autoptr(GString) defines = g_string_new(more_defines);
    for (size_t bit = 0; bit < G_N_ELEMENTS(flag_names); bit++)
        define_int(defines, flag_names[bit], (int)(batch->features >> bit & 1));
    define_int(defines, "WITH_SOLIDS", canvas->has_solids);
    define_int(defines, "WITH_GLASS", canvas->has_glass);
    define_int(defines, "WITH_HOLES", canvas->has_holes);
    canvas_use_program(gpu, canvas, name, defines);
    buffer_bind_fetch(&canvas->solids.colors, FETCH_SOLID);
    buffer_bind_fetch(&canvas->solids.surfaces, FETCH_SURFACE);
    buffer_bind_fetch(&canvas->glass.colors, FETCH_GLASS);
    buffer_bind_fetch(&canvas->glass.surfaces, FETCH_GLASS_SURFACE);
    buffer_bind_fetch(batch->records, FETCH_RECORDS);
    glUniform1f(gpu_uniform(gpu, "order"), (float)batch->order);
}
