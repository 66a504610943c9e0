#include "render/gas/gases.h"

#include "render/gas/lighting.h"
#include "render/gas/survey.h"
#include "render/light/gas_shade.h"

// The grids of a gas with more cells are freed while the solver needs the memory.
enum { LARGE_GRID_CELLS = 8 << 20 };

Gases *gases_new(Gpu *gpu, Stage *stage, GasPlayer *player) {
    Gases *gases = g_new0(Gases, 1);
    gases->gpu = gpu;
    gases->stage = stage;
    gases->player = player;
    gases->listed = g_array_new(false, false, sizeof(SeenGas));
    gases->block_buffer.format = GL_RGBA32F;
    return gases;
}

void gases_free(Gases *gases) {
    g_array_unref(gases->listed);
    deep_image_clear(&gases->image);
    gas_volume_clear(&gases->volume);
    gas_grids_clear(&gases->grids);
    buffer_clear(&gases->block_buffer);
    g_free(gases);
}

// Returns whether there is anything in it.
static bool hold(Gases *gases, const SeenGas *seen) {
    if (gases->held.gas != seen->gas || gases->held.copy != seen->copy) {
        if (cells_in(gases->volume.fine) > LARGE_GRID_CELLS) {
            gas_volume_clear(&gases->volume);
            gas_grids_clear(&gases->grids);
        }
        double time = seen_gas_time(gases->stage, seen);
        gas_volume_take(&gases->volume, seen->gas,
                        gas_state_at(gases->player, seen->copy, seen->gas, time), time);
        gases->held = *seen;
        gases->is_lit = false;
    }
    return cells_in(gases->volume.fine) > 0;
}

// The lights of bolts and emitters, placed in the fine grid.
static GArray *flashes_on(const Gases *gases, const SeenGas *seen) {
    const Stage *stage = gases->stage;
    mat4s from_eye =
        glms_mat4_mul(gas_volume_from_scene(&gases->volume), seen_gas_from_eye(stage, seen));
    GArray *flashes = g_array_new(false, false, sizeof(FlashLight));
    for (int i = 0; i < stage->block.flash_count_for_gas; i++) {
        vec4s place = stage->flashes.places[i];
        FlashLight flash = {glms_mat4_mulv3(from_eye, glms_vec3(place), 1),
                            place.w * scale_of(from_eye),
                            .light = glms_vec3(stage->flashes.colors[i])};
        if (glms_vec3_max(flash.light) > 0)
            g_array_append_val(flashes, flash);
    }
    return flashes;
}

static void light_up(Gases *gases, const SeenGas *seen) {
    if (gases->is_lit && gases->held.lamp == seen->lamp)
        return;
    GasVolume *volume = &gases->volume;
    g_autoptr(GArray) flashes = flashes_on(gases, seen);
    SoftLights lights = {.glow = seen_gas_is_white(seen) ? 0 : seen->gas->look.glow};
    if (seen->lamp == LAMP_SCENE) {
        lights.ambient = gases->stage->scene->light.ambient;
        lights.flashes = flashes;
        lights.past_set = gas_flash_shade(volume, gases->stage, seen);
    }
    // The six lamps differ only in their sun.
    if (!(gases->is_lit && seen_gas_is_white(&gases->held) && seen_gas_is_white(seen)))
        gas_light_softly(volume, lights);
    g_free(lights.past_set.values);
    gas_shadow(volume, seen_gas_sun(gases->stage, seen), volume->sun);
    if (seen->lamp == LAMP_SCENE)
        gas_shade_sun(volume, gases->stage, seen);
    gases->held.lamp = seen->lamp;
    gas_grids_upload(gases->gpu, &gases->grids, volume);
    gases->is_lit = true;
}

// Drops the listed gases that are behind the camera.
static GArray *extents_of_listed(Gases *gases) {
    GArray *extents = g_array_new(false, false, sizeof(GasExtent));
    for (guint i = 0; i < gases->listed->len; i++) {
        SeenGas seen = g_array_index(gases->listed, SeenGas, i);
        GasExtent extent;
        if (seen_gas_extent(gases->stage, &seen, &extent)) {
            g_array_index(gases->listed, SeenGas, extents->len) = seen;
            g_array_append_val(extents, extent);
        }
    }
    g_array_set_size(gases->listed, extents->len);
    // A lone gas's state is at hand, and may fill far less than its box. The depths stay those of
    // the box, so that the slabs do not jump.
    const SeenGas *lone = (const SeenGas *)gases->listed->data;
    if (extents->len == 1 && hold(gases, lone)) {
        const int *size = gases->volume.fine;
        GasExtent filled = extent_of_box(gases->stage,
                                         glms_mat4_mul(seen_gas_to_eye(gases->stage, lone, 1),
                                                       gas_volume_to_scene(&gases->volume)),
                                         glms_vec3_zero(),
                                         (vec3s){{(float)size[0], (float)size[1], (float)size[2]}});
        g_array_index(extents, GasExtent, 0).least = filled.least;
        g_array_index(extents, GasExtent, 0).greatest = filled.greatest;
    }
    return extents;
}

const DeepImage *gases_draw(Gases *gases, Canvas *canvas, const Surfaces *set,
                            const Surfaces *meshes, bool has_later_sprites) {
    Stage *stage = gases->stage;
    g_autoptr(GArray) extents = extents_of_listed(gases);
    DeepRequest request = {extents,
                           .has_depth = has_later_sprites || extents->len > 1 ||
                                        canvas->has_holes ||
                                        set->layer_count + meshes->layer_count > 0,
                           .blurs = stage->blurs || stage->defocus};
    March march = {gases->gpu,
                   stage,
                   &gases->image,
                   &gases->volume,
                   &gases->grids,
                   set,
                   .block_buffer = &gases->block_buffer};
    bool is_seen = deep_image_begin(gases->gpu, &gases->image, canvas, request);
    for (guint i = 0; i < gases->listed->len && is_seen && !gases->gpu->error; i++) {
        const SeenGas *seen = &g_array_index(gases->listed, SeenGas, i);
        if (!hold(gases, seen))
            continue;
        light_up(gases, seen);
        march_gas(&march, seen);
        march.merges = true;
    }
    g_array_set_size(gases->listed, 0);
    if (march.merges)
        deep_image_finish(gases->gpu, &gases->image, canvas,
                          (DeepSurroundings){set, meshes, stage->defocus});
    return march.merges && has_later_sprites ? &gases->image : NULL;
}

typedef struct {
    Gases *gases;
    const Gas *gas;
} GasElement;

static void begin(void *state, const Shutter *shutter, const GPtrArray *copies, GArray *lights) {
    (void)shutter;
    (void)copies;
    (void)lights;
    ((GasElement *)state)->gases->held = (SeenGas){0};
}

static void evaluate(void *state, const GPtrArray *copies, const Output *output) {
    const GasElement *element = state;
    for (guint i = 0; i < copies->len; i++) {
        SeenGas seen = {element->gas, copies->pdata[i], output->show, element->gases->lamp};
        g_array_append_val(element->gases->listed, seen);
    }
}

static void survey(void *state, const GPtrArray *copies, const Survey *wanted) {
    const GasElement *element = state;
    Gases *gases = element->gases;
    for (guint i = 0; i < copies->len && (wanted->fires || wanted->blockers); i++) {
        SeenGas seen = {element->gas, copies->pdata[i], SHOW_LIGHT, LAMP_SCENE};
        if (hold(gases, &seen))
            survey_gas(gases->stage, &seen, &gases->volume, wanted);
    }
}

Element gas_element(Gases *gases, const EffectNode *node, const Gas *gas) {
    static const ElementType type = {begin, evaluate, .free = g_free, .survey = survey};
    GasElement element = {gases, gas};
    return (Element){&type,         g_memdup2(&element, sizeof element),
                     node,          gas->name,
                     gas->order,    .features = WITH_COVERS,
                     .is_gas = true};
}
