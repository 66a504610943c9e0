#include "render/raster/batch.h"

G_STATIC_ASSERT(offsetof(Record, color) == (size_t)RECORD_COLOR * TEXEL_BYTES &&
                offsetof(Record, half_axis) == (size_t)RECORD_SHAPE * TEXEL_BYTES);

int record_texels(RecordFeatures features) {
    if (features & (WITH_LIT_CARDS | WITH_STRIPS))
        return LIT_CARD_TEXELS;
    if (features & (WITH_SHAPES | WITH_RIBBONS))
        return CARD_TEXELS;
    if (features & WITH_DEPTH)
        return DEEP_TEXELS;
    return features & (WITH_HARD | WITH_STREAKS | WITH_LINES | WITH_OPAQUE) ? STREAK_TEXELS
                                                                            : DOT_TEXELS;
}

static const char *feature_name(RecordFeature feature) {
    switch (feature) {
        CASE_NAME(WITH_HARD);
        CASE_NAME(WITH_STREAKS);
        CASE_NAME(WITH_LINES);
        CASE_NAME(WITH_SQUARES);
        CASE_NAME(WITH_OVALS);
        CASE_NAME(WITH_IMAGES);
        CASE_NAME(WITH_RIBBONS);
        CASE_NAME(WITH_BLENDS_FRAMES);
        CASE_NAME(WITH_TAPS);
        CASE_NAME(WITH_DEFOCUS);
        CASE_NAME(WITH_OPAQUE);
        CASE_NAME(WITH_COVERING_LINES);
        CASE_NAME(WITH_COVERS);
        CASE_NAME(WITH_DEPTH);
        CASE_NAME(WITH_LIT_CARDS);
        CASE_NAME(WITH_GROUPS);
        CASE_NAME(WITH_BOXES);
        CASE_NAME(WITH_LIT_BOXES);
        CASE_NAME(WITH_TILT);
        CASE_NAME(WITH_GREY_IMAGES);
        CASE_NAME(WITH_STRIPS);
        CASE_NAME(ONLY_SHAPES);
    }
    g_assert_not_reached();
}

void batch_use_program(Gpu *gpu, const Canvas *canvas, const Batch *batch, const char *name,
                       const char *more_defines) {
    g_autoptr(GString) defines = g_string_new(more_defines);
    for (RecordFeatures bit = 1; bit <= LAST_FEATURE; bit <<= 1)
        define_int(defines, feature_name(bit),
                   (batch->features & bit & ~(unsigned)WITH_DEPTH) != 0);
    define_int(defines, "SHOW", canvas->show);
    obstacles_use_program(gpu, canvas, batch->obstacles, name, defines);
    buffer_bind_fetch(batch->records, FETCH_RECORDS);
}
