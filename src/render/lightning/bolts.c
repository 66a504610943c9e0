#include "render/lightning/bolts.h"

// lightning/bolts.comp reads the structs as they are.
G_STATIC_ASSERT(sizeof(BoltSegment) == (size_t)BOLT_SEGMENT_TEXELS * TEXEL_BYTES &&
                offsetof(BoltSegment, light) == 32 && offsetof(BoltSegment, flat) == 44 &&
                offsetof(BoltSegment, drift) == 48);

typedef struct {
    const Stage *stage;
    Lightning *lightning;
    const Bolt *bolt;
    RecordFeatures features;
    GArray *segments;
    Buffer buffer;
} BoltState;

static void begin(void *state, const Shutter *shutter, GArray *lights) {
    BoltState *bolt = state;
    lightning_draw(bolt->lightning, bolt->bolt, shutter, g_array_set_size(bolt->segments, 0),
                   lights);
    // A ribbon's last piece looks at the segment after it.
    g_array_append_vals(bolt->segments, &(BoltSegment){0}, 1);
}

static void evaluate(void *state, const Output *output) {
    BoltState *bolt = state;
    Records *records = output->records;
    Gpu *gpu = records->gpu;
    int total = (int)bolt->segments->len - 1;
    if (total == 0)
        return;
    buffer_upload(gpu, &bolt->buffer, bolt->segments->data,
                  bolt->segments->len * sizeof(BoltSegment));
    g_autoptr(GString) defines = g_string_new(bolt->stage->defines);
    define_int(defines, "RIBBONS", (bolt->features & WITH_RIBBONS) != 0);
    define_int(defines, "RECORD_TEXELS", record_texels(bolt->features));
    for (int first = 0; first < total; first += records_capacity(bolt->features)) {
        int count = MIN(total - first, records_capacity(bolt->features));
        int first_texel = records_prepare(records, count, bolt->features);
        gpu_use(gpu, gpu_program(gpu, "lightning/bolts", defines->str));
        records_bind(records, first_texel, output->show);
        buffer_bind_fetch(&bolt->buffer, FETCH_INPUT);
        glUniform1i(gpu_uniform(gpu, "first_segment"), first);
        glUniform1i(gpu_uniform(gpu, "segment_count"), count);
        gpu_dispatch(gpu, count);
        records_commit(records, count, NULL);
    }
}

static void free_state(void *state) {
    BoltState *bolt = state;
    g_array_unref(bolt->segments);
    buffer_clear(&bolt->buffer);
    g_free(bolt);
}

Element bolt_element(const Stage *stage, Lightning *lightning, const Bolt *bolt) {
    static const ElementType type = {begin, evaluate, free_state};
    RecordFeatures features = WITH_LINES | (bolt->type == BOLT_RIBBON ? WITH_RIBBONS : 0) |
                              (stage->has_surfaces ? WITH_DEPTH : 0);
    BoltState state = {stage,
                       lightning,
                       bolt,
                       features,
                       g_array_new(false, false, sizeof(BoltSegment)),
                       .buffer.format = GL_RGBA32UI};
    return (Element){&type,       g_memdup2(&state, sizeof state),
                     bolt->name,  bolt->placement,
                     bolt->order, .features = features};
}
