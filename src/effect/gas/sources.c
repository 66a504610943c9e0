#include "effect/gas/sources.h"

#include "base/rotation.h"
#include "effect/gas/snapshot.h"
#include "scene/span.h"

Interval source_span(const Driver *driver, const GasSource *source) {
    Interval span = {source->start, source->start + source->duration};
    if (driver->lattice.period > 0)
        return span;
    span.opens = fmax(span.opens, driver->gas->start);
    // The end of an effect's births ends an emitter's, and those particles give gas while they
    // live.
    Interval births = driver->copy->take.births;
    if (source->emitter)
        return (Interval){span.opens, fmin(span.closes, emitter_span(source->emitter).end)};
    return (Interval){fmax(span.opens, births.opens), fmin(span.closes, births.closes)};
}

// A source during a part of a step.
typedef struct {
    const Gas *gas;
    const GasSource *source;
    Drive *drive;
    double step;
    Interval times, shares;
} Part;

static double middle_of(Interval interval) {
    return (interval.opens + interval.closes) / 2;
}

static versors turn_at(const GasSource *source, double time) {
    return turn_from_degrees(value_at(&source->rotation, time), "xyz");
}

// Turns leave crumbs where there should be zeros, so each part is rounded by the whole's length.
static vec3s rounded_turned(versors turn, vec3s vector, double factor) {
    float length = glms_vec3_norm(vector);
    vec3s turned = glms_quat_rotatev(turn, vector);
    return length > 0 ? glms_vec3_scale(rounded_place(d3_scale(d3_from(turned), 64.0 / length)),
                                        rounded_amount(length * factor) / 64)
                      : glms_vec3_zero();
}

static Emission amounts_of(const Part *part) {
    const GasSource *source = part->source;
    double time = middle_of(part->times);
    return (Emission){
        .from = (float)part->shares.opens,
        .to = (float)part->shares.closes,
        .fuel = rounded_amount(fmax(value_number_at(&source->fuel, time), 0)),
        .smoke = rounded_amount(fmax(value_number_at(&source->smoke, time), 0)),
        .heat = rounded_amount(fmax(value_number_at(&source->heat, time), 0)),
        .expansion = rounded_amount(value_number_at(&source->expansion, time) * part->step),
        .noise = source->noise,
        .velocity = rounded_turned(turn_at(source, time), value_at(&source->velocity, time),
                                   part->step / part->gas->cell),
        .grip = glms_vec3_norm2(value_at(&source->velocity, time)) > 0,
        .inherit = source->inherit_velocity,
        .is_of_particles = source->emitter != NULL,
    };
}

static float greatest_part(vec3s vector) {
    return glms_vec3_max(glms_vec3_abs(vector));
}

// Gas that leaps clear of its source in one piece of a step leaves still air behind it, and the jet
// loses most of its reach. So it may go only a share of the source's half thickness.
static float jet_speed(const Emission *emission, float radius) {
    const float longest_leap = 0.75F;
    float half = emission->surface                ? 0
                 : emission->type == SHAPE_BOX    ? glms_vec3_min(emission->half_size)
                 : emission->type == SHAPE_POINT  ? radius
                 : emission->type == SHAPE_SPHERE ? emission->radius
                                                  : 0;
    return greatest_part(emission->velocity) *
           MAX(USUAL_TRAVEL / (longest_leap * MAX(half, 1.5F)), 1);
}

// Of the last emission. Places are in the copy's space, and the radius is in cells.
static void add_stamp(const Part *part, Vec3d from, Vec3d to, float radius) {
    Drive *drive = part->drive;
    Stamp stamp = {rounded_place(d3_sub(gas_cells_of(part->gas, from), (Vec3d){0.5, 0.5, 0.5})),
                   rounded_place(d3_scale(d3_sub(to, from), 1.0 / part->gas->cell)), radius,
                   (int32_t)drive->emissions->len - 1};
    for (int axis = 0; axis < 3; axis++) {
        float half = (float)part->gas->grid[axis] / 2;
        float travel = stamp.travel.raw[axis] / 2;
        if (fabsf(stamp.from.raw[axis] + travel - half) > half + fabsf(travel) + radius + 2)
            return;
    }
    g_array_append_val(drive->stamps, stamp);
    const Emission *emission = &g_array_index(drive->emissions, Emission, stamp.emission);
    float lasts = emission->to - emission->from;
    float blast = fabsf(emission->expansion) * radius / 3;
    drive->blast = MAX(drive->blast, blast);
    float speed = jet_speed(emission, radius) + blast +
                  (lasts > 0 ? greatest_part(stamp.travel) / lasts * emission->inherit : 0);
    drive->speed = MAX(drive->speed, speed);
}

static void add_particles(const Driver *driver, const Part *part, Interval step) {
    const Surroundings *surroundings = driver->surroundings;
    if (!surroundings->find_particles || part->shares.opens == 1)
        return;
    g_autoptr(GArray) particles = g_array_new(false, false, sizeof(GasParticle));
    surroundings->find_particles(surroundings->context, driver->copy, part->source->emitter, step,
                                 particles);
    Emission emission = amounts_of(part);
    g_array_append_val(part->drive->emissions, emission);
    float radius = rounded_amount(value_number_at(&part->source->radius, middle_of(part->times)) /
                                  part->gas->cell);
    for (guint i = 0; i < particles->len; i++) {
        const GasParticle *particle = &g_array_index(particles, GasParticle, i);
        add_stamp(part, d3_from(particle->from), d3_from(particle->to), MAX(radius, 0));
    }
}

// In the copy's space.
static GArray *points_at(const GasSource *source, SourcePoints *points, double time) {
    Placement placement = {value_at(&source->position, time), 1, turn_at(source, time)};
    GArray *places = source_points_at(points, time);
    for (guint i = 0; i < places->len; i++)
        g_array_index(places, vec3s, i) =
            placement_apply(placement, g_array_index(places, vec3s, i));
    return places;
}

static void add_points(const Part *part, SourcePoints *points) {
    Emission emission = amounts_of(part);
    g_array_append_val(part->drive->emissions, emission);
    g_autoptr(GArray) from = points_at(part->source, points, part->times.opens);
    g_autoptr(GArray) to = points_at(part->source, points, part->times.closes);
    for (guint i = 0; i < from->len; i++)
        add_stamp(part, d3_from(g_array_index(from, vec3s, i)),
                  d3_from(g_array_index(to, vec3s, i)), 0);
}

// Fills in the shape's part of an emission. A line is a thin box, and a disc's rim a thin ring.
static void describe_shape(const Part *part, double time, Emission *emission) {
    const Shape *shape = &part->source->shape;
    double per_unit = 1.0 / part->gas->cell;
    vec3s size = value_at(&shape->size, time);
    float radius = rounded_amount(fmax(value_number_at(&shape->radius, time), 0) * per_unit);
    versors turn = turn_at(part->source, time);
    emission->type = (int32_t)shape->type;
    emission->surface = shape->surface;
    emission->radius = radius;
    emission->half_size = (vec3s){{radius, 0, radius}};
    switch (shape->type) {
    case SHAPE_LINE:
        turn = glms_quat_mul(turn, glms_quat_from_vecs(GLMS_XUP, glms_vec3_normalize(size)));
        *emission = amounts_of(part);
        emission->type = SHAPE_BOX;
        emission->half_size.x = rounded_amount(glms_vec3_norm(size) * per_unit / 2);
        break;
    case SHAPE_BOX:
        emission->radius = 0;
        emission->half_size = rounded_vector(glms_vec3_abs(size), per_unit / 2);
        break;
    case SHAPE_DISC:
        emission->type = shape->surface ? SHAPE_RING : SHAPE_DISC;
        emission->surface = false;
        break;
    case SHAPE_RING:
        emission->thickness = rounded_amount(value_number_at(&shape->thickness, time) * per_unit);
        emission->half_size = glms_vec3_adds(emission->half_size, fabsf(emission->thickness) / 2);
        break;
    case SHAPE_CONE:
        emission->height = rounded_amount(value_number_at(&shape->height, time) * per_unit);
        emission->half_size.y = fabsf(emission->height);
        break;
    case SHAPE_SPHERE:
        emission->half_size.z = 0;
        break;
    default:
        *emission = amounts_of(part);
    }
    for (int axis = 0; axis < 3; axis++) {
        vec3s own = {0};
        own.raw[axis] = 1;
        emission->axes[axis] = rounded_turned(turn, own, 1);
    }
}

static void add_formula(const Part *part) {
    Emission emission = amounts_of(part);
    describe_shape(part, middle_of(part->times), &emission);
    g_array_append_val(part->drive->emissions, emission);
    add_stamp(part, d3_from(value_at(&part->source->position, part->times.opens)),
              d3_from(value_at(&part->source->position, part->times.closes)),
              glms_vec3_norm(emission.half_size));
}

// How much a Value changes during an interval.
static double change_of(const Value *value, Interval times) {
    vec3s middle = value_at(value, middle_of(times));
    return glms_vec3_distance(value_at(value, times.opens), middle) +
           glms_vec3_distance(middle, value_at(value, times.closes));
}

// A source that moves or turns fast is stamped several times in a step, to follow its curve.
static int parts_needed(const Part *whole) {
    const double cells_a_part = 3.1;
    const double degrees_a_part = 4.1;
    const GasSource *source = whole->source;
    double units = change_of(&source->position, whole->times) +
                   change_of(&source->shape.radius, whole->times) +
                   change_of(&source->shape.size, whole->times);
    double parts = units / whole->gas->cell / cells_a_part +
                   change_of(&source->rotation, whole->times) / degrees_a_part;
    return (int)fmin(parts + 1, STEP_TICKS);
}

static Interval share_of(Interval whole, int index, int count) {
    double length = whole.closes - whole.opens;
    return (Interval){whole.opens + length * index / count,
                      whole.opens + length * (index + 1) / count};
}

static double share_in(Interval step, double time) {
    double share = (time - step.opens) / (step.closes - step.opens);
    return floor(share * 1024 + 0.499) / 1024;
}

void source_add(Driver *driver, int index, int number, Drive *drive) {
    const GasSource *source = &driver->gas->sources[index];
    Interval step = lattice_interval(&driver->lattice, number);
    Interval span = source_span(driver, source);
    Interval shares = {fmax(share_in(step, span.opens), 0), fmin(share_in(step, span.closes), 1)};
    if (span.closes <= span.opens || shares.opens > 1 || shares.closes <= 0)
        return;
    double length = driver->lattice.step;
    double unwrapped = driver->lattice.origin + (number - 0.5) * length;
    Interval births = driver->copy->take.births;
    if (driver->lattice.period > 0 && (unwrapped < births.opens || unwrapped > births.closes))
        return;
    Part whole = {
        driver->gas,
        source,
        drive,
        length,
        .times = {step.opens + shares.opens * length, step.opens + shares.closes * length},
        .shares = shares};
    if (source->emitter) {
        add_particles(driver, &whole, step);
        return;
    }
    if (!shape_has_formula(&source->shape) && !driver->points[index])
        driver->points[index] = source_points_new(driver->copy->node, driver->gas, &source->shape);
    int count = parts_needed(&whole);
    for (int i = 0; i < count; i++) {
        Part part = whole;
        part.times = share_of(whole.times, i, count);
        part.shares = share_of(whole.shares, i, count);
        if (shape_has_formula(&source->shape))
            add_formula(&part);
        else
            add_points(&part, driver->points[index]);
    }
}
