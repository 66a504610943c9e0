#include "render/particles/shape_setup.h"

#include "effect/births/sweep.h"

// With fewer, a standing shape has no outline to make crisp.
enum { FEWEST_IN_SOLID = 1000 };

// How many discs cover each place of a shape that stands, on the whole.
static const float LAYERS = 6;

static void set_path(EmitterSetup *setup, LookupTables *tables) {
    const Emitter *emitter = setup->emitter;
    const Path *path = emitter->shape.path;
    Traits *traits = &setup->traits;
    traits->on_path = !emitter->shape.fill;
    traits->on_points = emitter->shape.fill && emitter->sweep.hold.present &&
                        emitter->burst >= FEWEST_IN_SOLID && emitter->burst <= MOST_CLOUD_POINTS;
    traits->in_path = emitter->shape.fill && !traits->on_points;
    setup->numbers.shape_table =
        table_numbers(traits->on_path   ? tables_add_path(tables, path)
                      : traits->in_path ? tables_add_inside(tables, path)
                                        : tables_add_solid_fill(tables, emitter));
    setup->numbers.shape_centre = glms_vec4(glms_vec3_center(path->least, path->greatest), 0);
    // A `size` may be left over from a kind.
    setup->forms.shape_size = FORM_CONSTANT;
    setup->numbers.shape_size.first = glms_vec4_one();
}

void set_up_shape(EmitterSetup *setup, LookupTables *tables) {
    const Shape *shape = &setup->emitter->shape;
    Traits *traits = &setup->traits;
    traits->on_surface = shape->surface;
    traits->in_line = shape->type == SHAPE_LINE;
    traits->in_box = shape->type == SHAPE_BOX;
    traits->in_sphere = shape->type == SHAPE_SPHERE;
    traits->in_disc = shape->type == SHAPE_DISC;
    traits->in_ring = shape->type == SHAPE_RING;
    traits->in_cone = shape->type == SHAPE_CONE;
    traits->on_mesh = shape->type == SHAPE_MESH;
    traits->on_rig = traits->on_mesh && shape->rig;
    traits->on_image = shape->type == SHAPE_IMAGE;
    traits->on_points = shape->type == SHAPE_POINTS;
    traits->takes_tint = setup->emitter->tint_by_shape;
    if (shape->type == SHAPE_PATH)
        set_path(setup, tables);
    if (shape->type == SHAPE_POINTS)
        setup->numbers.shape_table = table_numbers(tables_add_cloud(tables, shape->cloud));
    if (traits->on_mesh)
        setup->numbers.shape_table = table_numbers(tables_add_mesh(tables, shape->mesh.mesh));
    if (traits->on_image)
        setup->numbers.shape_table = table_numbers(tables_add_image(tables, shape->image));
}

static void set_hold(EmitterSetup *setup, float area_each) {
    const Emitter *emitter = setup->emitter;
    const Hold *hold = &emitter->sweep.hold;
    Traits *traits = &setup->traits;
    traits->holds = true;
    traits->holds_in_own_color = hold->color.form != VALUE_ABSENT;
    setup->numbers.hold_seconds = (float)fmin(hold->duration, FOREVER);
    bool is_round = !traits->is_card && !traits->is_mesh && !traits->is_beam;
    vec3s size = hold->size.form != VALUE_ABSENT
                     ? value_at(&hold->size, 0)
                     : glms_vec3_broadcast(sqrtf(LAYERS * area_each / GLM_PI_4f));
    bool covers_shape = is_round && area_each > 0;
    setup->numbers.hold_size = glms_vec4(size, covers_shape || hold->size.form != VALUE_ABSENT);
    float layers = covers_shape ? GLM_PI_4f * size.x * size.x / area_each : 0;
    setup->numbers.hold_layers = layers > 1 ? layers : 0;
    setup->numbers.burst = (float)emitter->burst;
    setup->features |= WITH_HARD;
    // Those with short lives set off late, so that the landings cross the shape.
    setup->longest_wait += emitter->reverse ? setup->longest_life : hold->duration;
}

void set_up_sweep(EmitterSetup *setup) {
    const Sweep *sweep = &setup->emitter->sweep;
    if (!sweep->present)
        return;
    EmitterNumbers *numbers = &setup->numbers;
    SweepFit fit = sweep_fit(setup->emitter);
    setup->traits.sweeps = true;
    setup->traits.sweeps_outward = sweep->outward;
    setup->traits.is_ragged = sweep->ragged > 0;
    numbers->sweep_way = glms_vec4(sweep->outward ? sweep->from : sweep->direction, 0);
    numbers->sweep_start = fit.first;
    numbers->sweep_gain = fit.last > fit.first ? 1 / (fit.last - fit.first) : 0;
    numbers->sweep_seconds = (float)sweep->duration;
    numbers->sweep_ragged = sweep->ragged;
    numbers->sweep_scatter = sweep->scatter;
    numbers->rag_size = fit.rag_size;
    setup->longest_wait = sweep->duration;
    if (sweep->hold.present)
        set_hold(setup, fit.area_each);
}
