#include "render/particles/kernel.h"

#include <string.h>

G_STATIC_ASSERT(FETCH_SUN_MAPS < NATIVE_BINDINGS);

void store_clear(Store *store) {
    buffer_clear(&store->buffer);
    g_free(store->bytes);
    *store = (Store){.buffer = store->buffer};
}

void store_reserve(Gpu *gpu, Store *store, const EmitterSetup *setup, size_t size) {
    store->is_native = setup->is_native;
    store->size = size;
    if (!store->is_native) {
        buffer_reserve(gpu, &store->buffer, size);
    } else if (size >= store->capacity) {
        g_free(store->bytes);
        store->capacity = size + size / 4 + 1;
        store->bytes = g_malloc0(store->capacity);
    }
}

void store_zero(Gpu *gpu, Store *store, const EmitterSetup *setup, size_t size) {
    store_reserve(gpu, store, setup, size);
    if (store->is_native)
        memset(store->bytes, 0, size);
    else
        buffer_zero(gpu, &store->buffer, 0, size);
}

void store_fill(Gpu *gpu, Store *store, const EmitterSetup *setup, const void *data, size_t size) {
    store_reserve(gpu, store, setup, size);
    if (!store->is_native)
        buffer_upload(gpu, &store->buffer, data, size);
    else if (size > 0)
        memcpy(store->bytes, data, size);
}

const void *store_map(Gpu *gpu, Store *store) {
    if (gpu->error)
        return NULL;
    return store->is_native ? store->bytes : buffer_map_to_read(gpu, &store->buffer, store->size);
}

void store_unmap(Store *store) {
    if (!store->is_native)
        buffer_unmap(&store->buffer);
}

void kernels_init(Kernels *kernels, Gpu *gpu, Stage *stage, const Emitters *emitters) {
    *kernels = (Kernels){gpu, stage, emitters, .feedback.format = GL_R32I};
    for (int i = 0; i < UNIFORM_BINDINGS; i++)
        kernels->blocks[i].format = GL_RGBA32F;
    buffer_upload(gpu, &kernels->feedback, &(Feedback){0}, sizeof(Feedback));
}

void kernels_clear(Kernels *kernels) {
    for (int i = 0; i < UNIFORM_BINDINGS; i++)
        buffer_clear(&kernels->blocks[i]);
    buffer_clear(&kernels->feedback);
}

// The arguments of the two constructors in particles/emitter.glsl.
static char *defines_of(const Traits *traits, const Forms *forms) {
    GString *text = g_string_new("#define TRAITS ");
    for (size_t i = 0; i < sizeof *traits; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               ((const bool *)traits)[i] ? "true" : "false");
    g_string_append(text, "\n#define FORMS ");
    for (size_t i = 0; i < sizeof *forms / sizeof(int); i++)
        g_string_append_printf(text, "%s%d", i ? ", " : "", ((const int *)forms)[i]);
    return g_string_free(g_string_append_c(text, '\n'), false);
}

static void give_block(Kernels *kernels, int binding, const void *block, size_t size) {
    kernels->bindings.uniforms[binding] = block;
    if (!kernels->setup->is_native)
        buffer_give_block(kernels->gpu, &kernels->blocks[binding], binding, block, size);
}

static void fetch_array(NativeBindings *bindings, int unit, const GArray *texels) {
    bindings->fetched[unit] = texels->data;
    bindings->fetched_texels[unit] = texels->len;
}

static void fetch_shadows(NativeBindings *bindings, const Shadows *shadows) {
    bindings->fetched[FETCH_WARP] = &shadows->warp;
    bindings->fetched[FETCH_SUN_DEPTHS] = &shadows->sun_depths;
    bindings->fetched[FETCH_SHADE] = &shadows->shade;
}

NativeBindings kernels_native_bindings(const Kernels *kernels, const EmitterSetup *setup,
                                       const Traits *traits) {
    NativeBindings bindings = {traits, &setup->forms,
                               .uniforms = {[UNIFORM_STAGE] = &kernels->stage->block,
                                            [UNIFORM_LIGHTS] = &kernels->stage->flashes,
                                            [UNIFORM_EMITTER] = &setup->numbers,
                                            [UNIFORM_CARRIAGE] = &kernels->carriage}};
    fetch_array(&bindings, FETCH_TABLES, kernels->emitters->tables.texels);
    fetch_array(&bindings, FETCH_FRAMES, kernels->emitters->atlas.table);
    if (traits->has_shadows)
        fetch_shadows(&bindings, kernels->stage->shadows);
    if (traits->has_set_shade)
        fetch_array(&bindings, FETCH_SUN_MAPS, set_shade_texels(kernels->stage->set_shade));
    return bindings;
}

void kernel_use(Kernels *kernels, Kernel kernel, const EmitterSetup *setup, const Traits *traits) {
    static const char *const names[KERNEL_COUNT] = {"particles/particles", "particles/events",
                                                    "particles/settle", "light/survey"};
    Gpu *gpu = kernels->gpu;
    kernels->setup = setup;
    kernels->kernel = kernel;
    kernels->traits = *traits;
    kernels->bindings = kernels_native_bindings(kernels, setup, &kernels->traits);
    give_block(kernels, UNIFORM_EMITTER, &setup->numbers, sizeof setup->numbers);
    if (setup->is_native)
        return;
    g_autofree char *defines = defines_of(traits, &setup->forms);
    gpu_use(gpu, gpu_program(gpu, names[kernel], defines));
    stage_upload(gpu, kernels->stage);
    give_block(kernels, UNIFORM_CARRIAGE, &kernels->carriage, sizeof kernels->carriage);
    buffer_bind_fetch(&kernels->emitters->tables_buffer, FETCH_TABLES);
    buffer_bind_store(gpu, &kernels->feedback, STORE_FEEDBACK);
}

void kernel_fetch(Kernels *kernels, int unit, const Store *store) {
    kernels->bindings.fetched[unit] = store->bytes;
    kernels->bindings.fetched_texels[unit] = store->is_native ? store->size / TEXEL_BYTES : 0;
    if (!kernels->setup->is_native)
        buffer_bind_fetch(&store->buffer, unit);
}

void kernel_store_part(Kernels *kernels, int binding, const Store *store, size_t offset,
                       size_t size) {
    kernels->bindings.stored[binding] = store->bytes;
    if (!kernels->setup->is_native)
        buffer_bind_window(kernels->gpu, &store->buffer, binding, offset, size);
}

void kernel_store(Kernels *kernels, int binding, const Store *store) {
    kernel_store_part(kernels, binding, store, 0, MAX(store->size, TEXEL_BYTES));
}

// Reading it makes a GPU finish its work first, so that is done only where there may be news.
static Feedback take_feedback(Kernels *kernels) {
    Gpu *gpu = kernels->gpu;
    const Traits *traits = &kernels->traits;
    Feedback feedback = {0};
    bool may_report = traits->is_stepped || traits->has_floor ||
                      (traits->blurs && kernels->kernel == KERNEL_PARTICLES);
    if (may_report && !gpu->error)
        glGetNamedBufferSubData(kernels->feedback.name, 0, sizeof feedback, &feedback);
    if (feedback.wants_pieces || feedback.is_unsettled || feedback.was_cut_short)
        buffer_zero(gpu, &kernels->feedback, 0, sizeof feedback);
    if (feedback.was_cut_short)
        gpu_fail(gpu, STATUS_BAD_INPUT,
                 "emitter '%s%s' needs more steps and bounces in one frame than the driver allows; "
                 "give it a longer step, a shorter trail or less bounce",
                 kernels->setup->node->prefix, kernels->setup->emitter->name);
    return feedback;
}

Feedback kernel_run(Kernels *kernels, const Work *work, int invocations) {
    give_block(kernels, UNIFORM_WORK, work, sizeof *work);
    if (!kernels->setup->is_native) {
        gpu_dispatch(kernels->gpu, invocations);
        return take_feedback(kernels);
    }
    Feedback feedback = {0};
    kernels->bindings.stored[STORE_FEEDBACK] = &feedback;
    if (!kernels->gpu->error)
        native_run(kernels->kernel, &kernels->bindings, invocations);
    kernels->bindings.stored[STORE_FEEDBACK] = NULL;
    return feedback;
}
