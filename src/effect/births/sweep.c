#include "effect/births/sweep.h"

#include "effect/shapes.h"

// The one birth in some thousands that lies beyond them all takes the first turn or the last.
enum { PROBES = 4096 };

// The sweep crosses all the sizes that a keyed shape has.
static Shape at_every_key(Shape shape) {
    Value *values[] = {&shape.size, &shape.radius, &shape.thickness, &shape.height};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        if (values[i]->form == VALUE_KEYS)
            values[i]->form = VALUE_PICK;
    return shape;
}

SweepFit sweep_fit(const Emitter *emitter) {
    const Sweep *sweep = &emitter->sweep;
    Shape shape = at_every_key(emitter->shape);
    g_autoptr(ShapeSampler) sampler = shape_sampler_new(&shape);
    SweepFit fit = {.first = INFINITY, .last = -INFINITY};
    vec3s least = glms_vec3_broadcast(INFINITY);
    vec3s greatest = glms_vec3_broadcast(-INFINITY);
    for (uint32_t key = 0; key < PROBES; key++) {
        vec3s point = shape_point(sampler, key, key);
        float way = sweep->outward ? glms_vec3_distance(point, sweep->from)
                                   : glms_vec3_dot(point, sweep->direction);
        fit.first = fminf(fit.first, way);
        fit.last = fmaxf(fit.last, way);
        least = glms_vec3_minv(least, point);
        greatest = glms_vec3_maxv(greatest, point);
    }
    float extent = glms_vec3_max(glms_vec3_sub(greatest, least));
    // What is left of no way at all is rounding.
    if (fit.last - fit.first < 1e-4F * extent)
        fit.last = fit.first;
    fit.rag_size = sweep->size > 0 ? sweep->size : extent > 0 ? extent / 8 : 1;
    if (emitter->burst > 0)
        fit.area_each = (float)(shape_area(sampler) / emitter->burst);
    return fit;
}
