#include "render/lightning/bolts.h"

#include "base/color.h"

// lightning/bolts.comp reads the structs as they are.
G_STATIC_ASSERT(sizeof(BoltSegment) == (size_t)BOLT_SEGMENT_TEXELS * TEXEL_BYTES &&
                offsetof(BoltSegment, light) == 32 && offsetof(BoltSegment, flat) == 44 &&
                offsetof(BoltSegment, drift) == 48);

typedef struct {
    Stage *stage;
    Lightning *lightning;
    const Bolt *bolt;
    RecordFeatures features;
    GArray *segments;
    GArray *ends; // where each copy's segments end
    Buffer buffer;
} BoltState;

static void place_lights(const Shutter *shutter, GArray *lights, guint first) {
    Placement placement = shutter_placement(shutter, 0.5);
    float intensity = shutter_intensity(shutter);
    for (guint i = first; i < lights->len; i++) {
        FlashLight *flash = &g_array_index(lights, FlashLight, i);
        *flash = (FlashLight){
            placement_apply(placement, flash->position), flash->radius * placement.scale,
            glms_vec3_scale(color_turn_hue(flash->light, shutter->copy->node->hue), intensity),
            .half_axis = glms_vec3_scale(glms_quat_rotatev(placement.turn, flash->half_axis),
                                         placement.scale)};
    }
}

static void begin(void *state, const Shutter *shutter, const GPtrArray *copies, GArray *lights) {
    BoltState *bolt = state;
    g_array_set_size(bolt->segments, 0);
    g_array_set_size(bolt->ends, 0);
    for (guint i = 0; i < copies->len; i++) {
        Shutter own = shutter_within(shutter, copies->pdata[i]);
        guint first_light = lights->len;
        lightning_enter(bolt->lightning, own.copy);
        lightning_draw(bolt->lightning, bolt->bolt, &own, bolt->segments, lights);
        place_lights(&own, lights, first_light);
        g_array_append_val(bolt->ends, bolt->segments->len);
        // A ribbon's last piece looks at the segment after it.
        g_array_append_vals(bolt->segments, &(BoltSegment){0}, 1);
    }
}

static void write_records(BoltState *bolt, int first, int end, const Output *output) {
    Records *records = output->records;
    Gpu *gpu = records->gpu;
    const char *defines =
        bolt->features & WITH_RIBBONS ? "#define RIBBONS 1\n" : "#define RIBBONS 0\n";
    stage_upload(gpu, bolt->stage);
    for (; first < end; first += records_capacity(bolt->features)) {
        int count = MIN(end - first, records_capacity(bolt->features));
        int first_texel = records_prepare(records, count, bolt->features);
        gpu_use(gpu, gpu_program(gpu, "lightning/bolts", defines));
        records_bind(records, first_texel, output->show);
        buffer_bind_fetch(&bolt->buffer, FETCH_INPUT);
        glUniform1i(gpu_uniform(gpu, "record_texels"), record_texels(bolt->features));
        glUniform1i(gpu_uniform(gpu, "first_segment"), first);
        glUniform1i(gpu_uniform(gpu, "segment_count"), count);
        gpu_dispatch(gpu, count);
        records_commit(records, count, NULL);
    }
}

static void evaluate(void *state, const GPtrArray *copies, const Output *output) {
    BoltState *bolt = state;
    if (bolt->segments->len == copies->len)
        return;
    buffer_upload(output->records->gpu, &bolt->buffer, bolt->segments->data,
                  bolt->segments->len * sizeof(BoltSegment));
    int first = 0;
    for (guint i = 0; i < copies->len; i++) {
        int end = (int)g_array_index(bolt->ends, guint, i);
        if (first < end) {
            stage_enter(bolt->stage, copies->pdata[i], true);
            write_records(bolt, first, end, output);
        }
        first = end + 1;
    }
}

static void free_state(void *state) {
    BoltState *bolt = state;
    g_array_unref(bolt->segments);
    g_array_unref(bolt->ends);
    buffer_clear(&bolt->buffer);
    g_free(bolt);
}

Element bolt_element(Stage *stage, Lightning *lightning, const EffectNode *node, const Bolt *bolt) {
    static const ElementType type = {begin, evaluate, .free = free_state};
    RecordFeatures features = WITH_LINES | (bolt->type == BOLT_RIBBON ? WITH_RIBBONS : 0) |
                              (stage->has_surfaces ? WITH_DEPTH : 0);
    BoltState state = {stage,
                       lightning,
                       bolt,
                       features,
                       g_array_new(false, false, sizeof(BoltSegment)),
                       g_array_new(false, false, sizeof(guint)),
                       .buffer.format = GL_RGBA32UI};
    return (Element){&type,       g_memdup2(&state, sizeof state),
                     node,        bolt->name,
                     bolt->order, .features = features};
}
