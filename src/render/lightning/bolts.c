#include "render/lightning/bolts.h"

// lightning/bolts.comp reads the structs as they are.
G_STATIC_ASSERT(sizeof(BoltSegment) == (size_t)BOLT_SEGMENT_TEXELS * TEXEL_BYTES &&
                offsetof(BoltSegment, light) == 32 && offsetof(BoltSegment, flat) == 44);

void bolts_init(Bolts *bolts, const Scene *scene) {
    *bolts = (Bolts){.lightning = lightning_new(scene),
                     .segments = g_array_new(false, false, sizeof(BoltSegment)),
                     .lights = g_array_new(false, false, sizeof(FlashLight)),
                     .starts = g_new0(guint, (size_t)scene->bolt_count + 1),
                     .buffer.format = GL_RGBA32UI};
}

void bolts_clear(Bolts *bolts) {
    lightning_free(bolts->lightning);
    g_array_unref(bolts->segments);
    g_array_unref(bolts->lights);
    g_free(bolts->starts);
    buffer_clear(&bolts->buffer);
}

void bolts_begin_frame(Gpu *gpu, Bolts *bolts, const Scene *scene, double time) {
    g_array_set_size(bolts->segments, 0);
    g_array_set_size(bolts->lights, 0);
    for (int i = 0; i < scene->bolt_count; i++) {
        lightning_draw(bolts->lightning, &scene->bolts[i], time, bolts->segments, bolts->lights);
        bolts->starts[i + 1] = bolts->segments->len;
    }
    // A ribbon's last piece looks at the segment after it.
    g_array_append_vals(bolts->segments, &(BoltSegment){0}, 1);
    buffer_upload(gpu, &bolts->buffer, bolts->segments->data,
                  bolts->segments->len * sizeof(BoltSegment));
}

void bolts_evaluate(Bolts *bolts, int index, int show, Records *records) {
    Gpu *gpu = records->gpu;
    int begin = (int)bolts->starts[index];
    int end = (int)bolts->starts[index + 1];
    RecordFeatures features = WITH_LINES;
    for (int i = begin; i < end; i++)
        features |= g_array_index(bolts->segments, BoltSegment, i).flat ? WITH_RIBBONS : 0;
    g_autoptr(GString) defines = g_string_new(records->stage->defines);
    define_int(defines, "RIBBONS", (features & WITH_RIBBONS) != 0);
    define_int(defines, "RECORD_TEXELS", record_texels(features));
    for (int first = begin; first < end; first += records_capacity(features)) {
        int count = MIN(end - first, records_capacity(features));
        int first_texel = records_prepare(records, count, features);
        gpu_use(gpu, gpu_program(gpu, "lightning/bolts", defines->str));
        records_bind(records, first_texel, show);
        buffer_bind_fetch(&bolts->buffer, FETCH_INPUT);
        glUniform1i(gpu_uniform(gpu, "first_segment"), first);
        glUniform1i(gpu_uniform(gpu, "segment_count"), count);
        gpu_dispatch(gpu, count);
        records_commit(records, count);
    }
}
