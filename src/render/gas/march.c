#include "render/gas/march.h"

#include "base/hash.h"
#include "render/gas/billows.h"

static const float SEGMENT_CELLS = 2.4F; // at a quality of 1
// Smoke of this optical depth over the gas's `length` is half way to its `thin_color`.
static const float THIN_DEPTH = 2;
// How far detail moves a sample, in cells for a slope of 1.
static const float WARP_CELLS = 2.2F;

typedef struct {
    const March *march;
    mat4s to_eye[3]; // from the fine grid
    float half_seconds;
    float reach; // of any blur, in pixels
} Marking;

// Half of the motion of a place in the fine grid that stands still, and its radius of defocus.
static vec3s blur_of(const Marking *marking, vec3s place) {
    const Stage *stage = marking->march->stage;
    const View *view = stage_view(stage);
    vec2s motion =
        glms_vec2_sub(canvas_pixel_of(stage, glms_mat4_mulv3(marking->to_eye[2], place, 1)),
                      canvas_pixel_of(stage, glms_mat4_mulv3(marking->to_eye[0], place, 1)));
    float depth = -glms_mat4_mulv3(marking->to_eye[1], place, 1).z;
    return (vec3s){{motion.x / 2, motion.y / 2, stage->defocus ? view_defocus_at(view, depth) : 0}};
}

static void mark_brick(const GasVolume *volume, const int first[3], void *context) {
    Marking *marking = context;
    const int side = GAS_BRICK / 2;
    float fastest = -1; // squared
    for (int i = 0; i < side * side * side; i++) {
        size_t cell = cell_at(volume->coarse, first[0] / 2 + i % side,
                              first[1] / 2 + i / side % side, first[2] / 2 + i / side / side);
        if (volume->clearance[cell] == 0)
            fastest = MAX(fastest, glms_vec3_norm2(volume->state->velocity[cell]));
    }
    if (fastest < 0)
        return;
    const Stage *stage = marking->march->stage;
    vec3s corner = {{(float)first[0], (float)first[1], (float)first[2]}};
    GasExtent extent = extent_of_box(stage, marking->to_eye[1], glms_vec3_subs(corner, 1.5F),
                                     glms_vec3_broadcast(GAS_BRICK + 3));
    if (extent.farthest <= extent.nearest)
        return;
    deep_image_mark(marking->march->image, extent.least, extent.greatest);
    vec3s blur = blur_of(marking, glms_vec3_adds(corner, (float)side));
    float flow = sqrtf(fastest) * fabsf(marking->half_seconds) * scale_of(marking->to_eye[1]) *
                 view_pixels_per_unit_at(stage_view(stage), extent.nearest);
    marking->reach = fmaxf(marking->reach, hypotf(blur.x, blur.y) + blur.z + flow);
}

static vec4s color_at(const Value *color, double time) {
    return glms_vec4(glms_vec3_clamp(value_at(color, time), 0, 1e6F), 0);
}

static void fill_billows(GasBlock *block, const GasVolume *volume, const SeenGas *seen) {
    const GasCoordinates *sets = volume->state->coordinates;
    float turns = 1 / (seen->gas->look.detail_size * BILLOWS_ACROSS);
    uint32_t key = hash_element(seen->copy->take.seed, seen->gas->name);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t own = hash_child(hash_child(key, i), (uint32_t)sets[i].resets);
        for (uint32_t axis = 0; axis < 3; axis++)
            block->billows[i].raw[axis] =
                hash_unit(own, axis) + (float)volume->state->bounds.first[axis] * turns;
        // The squares add up to 1, so the pattern keeps its strength and changes at an even pace.
        block->billows[i].w = sinf(GLM_PI_2f * sets[i].weight);
    }
    block->detail = (vec4s){{seen->gas->look.detail, turns, 0.6F,
                             WARP_CELLS * fminf(seen->gas->look.detail_size / 4, 1)}};
}

static void fill_colors(GasBlock *block, const March *march, const SeenGas *seen) {
    const GasVolume *volume = march->volume;
    const GasLook *look = &seen->gas->look;
    Shutter own = shutter_within(&march->stage->shutter, seen->copy);
    block->sun = glms_vec4(seen_gas_sun(march->stage, seen), look->forward);
    if (seen->lamp == LAMP_SCENE)
        block->sun_color = glms_vec4(march->stage->scene->light.color, 0);
    block->color = color_at(&look->color, volume->time);
    block->thin_color = look->thin_color.form == VALUE_ABSENT
                            ? block->color
                            : color_at(&look->thin_color, volume->time);
    block->thin_color.w = THIN_DEPTH * seen->gas->cell / seen->gas->length;
    block->gains = (vec4s){{shutter_intensity(&own), volume->flame_light,
                            seen->copy->node->hue / 60, volume->flame_extinction}};
    if (seen_gas_is_white(seen)) {
        block->color = block->thin_color = block->sun_color = glms_vec4_one();
        block->sun.w = 0;
        block->gains.x = 1;
    }
}

static GasBlock block_of(const Marking *marking, const SeenGas *seen) {
    const March *march = marking->march;
    const GasVolume *volume = march->volume;
    GasBlock block = {.from_eye = glms_mat4_mul(gas_volume_from_scene(volume),
                                                seen_gas_from_eye(march->stage, seen)),
                      .to_eye = {marking->to_eye[0], marking->to_eye[2]},
                      .size.w = SEGMENT_CELLS / sqrtf(fmaxf(seen->gas->look.quality, 0.5F)),
                      .anchor.w = seen->gas->floor ? (float)-volume->state->bounds.first[1] : -1e3F,
                      .crust = glm_clamp_zo(value_number_at(&seen->gas->look.crust, volume->time)),
                      .veils = seen->gas->look.veils,
                      .half_seconds = marking->half_seconds,
                      .blur_reach = marking->reach / march->image->spacing};
    for (int axis = 0; axis < 3; axis++) {
        block.size.raw[axis] = (float)volume->fine[axis];
        block.anchor.raw[axis] =
            (float)seen->gas->grid[axis] / 2 - (float)volume->state->bounds.first[axis];
    }
    fill_colors(&block, march, seen);
    fill_billows(&block, volume, seen);
    return block;
}

// It goes by the scene and not by the frame, so that a shot needs one program.
static bool can_glow(const Gas *gas) {
    for (const GasSource *source = gas->sources; source < gas->sources + gas->source_count;
         source++) {
        vec3s least;
        vec3s greatest;
        value_bounds(&source->heat, &least, &greatest);
        if (value_is_used(&source->fuel) || greatest.x > LEAST_GLOWING_HEAT)
            return true;
    }
    return false;
}

static void use_program(const March *march, const SeenGas *seen) {
    const Stage *stage = march->stage;
    const GasLook *look = &seen->gas->look;
    bool is_wide = march->image->format == GL_RGBA32F;
    g_autoptr(GString) defines =
        g_string_new(is_wide ? "#define DEEP_FORMAT rgba32f\n#define MOST_LIGHT 1e18\n"
                             : "#define DEEP_FORMAT rgba16f\n#define MOST_LIGHT 6e4\n");
    define_int(defines, "SHOW", seen->show);
    define_int(defines, "SLABS", march->image->slabs);
    define_int(defines, "WITH_SET", march->set->layer_count > 0);
    define_int(defines, "MERGES", march->merges);
    define_int(defines, "FIRE", can_glow(seen->gas));
    define_int(defines, "SHINES", !seen_gas_is_white(seen));
    define_int(defines, "DETAIL", look->detail > 0 ? 1 + (look->quality > 1) : 0);
    define_int(defines, "BLURS", stage->blurs || stage->defocus);
    g_string_append(defines, "#define CAMERA_BLURS false\n#define DEFOCUS true\n");
    gpu_use(march->gpu, gpu_program(march->gpu, "gas/march", defines->str));
}

void march_gas(const March *march, const SeenGas *seen) {
    Stage *stage = march->stage;
    Shutter own = shutter_within(&stage->shutter, seen->copy);
    Interval open = shutter_interval(&own);
    Marking marking = {march, .half_seconds = (float)(open.closes - open.opens) / 2};
    for (int i = 0; i < 3; i++)
        marking.to_eye[i] =
            glms_mat4_mul(seen_gas_to_eye(stage, seen, i), gas_volume_to_scene(march->volume));
    gas_volume_visit_bricks(march->volume, mark_brick, &marking);
    marking.reach = fminf(marking.reach, MOST_GAS_BLUR * (float)stage->canvas->picture_height);

    deep_image_require_set(march->image, march->stage->canvas, march->set);
    GasBlock block = block_of(&marking, seen);
    stage_upload(march->gpu, stage);
    buffer_give_block(march->gpu, march->block_buffer, UNIFORM_GAS, &block, sizeof block);
    use_program(march, seen);
    gas_grids_bind(march->grids);
    surfaces_bind(march->set, FETCH_SET_SLOTS, FETCH_SET);
    vec3s usual = blur_of(&marking, glms_vec3_scale(glms_vec3(block.size), 0.5F));
    usual = glms_vec3_scale(usual, fminf(marking.reach / (glms_vec3_norm(usual) + 1e-9F), 1));
    deep_image_march(march->gpu, march->image, marking.reach, usual);
}
