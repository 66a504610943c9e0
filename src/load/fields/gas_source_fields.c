#include "load/fields/gas_source_fields.h"

#include "load/binding/bind.h"
#include "load/fields/emitter_blocks.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

// Too cool to glow.
static const float HEAT_OF_SMOKE = 0.22F;

static bool has_emitter(const Block *block) {
    return block_get(block, "emitter");
}

static bool has_no_emitter(const Block *block) {
    return !has_emitter(block);
}

static const Condition with_emitter = {
    "with an `emitter`; a ball is `shape: {type: sphere, radius: R}`", has_emitter,
    NAMES("emitter")};
static const Condition without_emitter = {"without an `emitter`", has_no_emitter, NAMES("emitter")};

#define OWNER GasSource
static const Field source_fields[] = {
    {FIELD(position, type_position), "[0, 0, 0]",
     "Where the source is. It is not relative to the gas's box.", .forms = KEYED,
     .mistaken_name = "follow", .only = &without_emitter},
    {FIELD(rotation, type_angles), "0", "Turns the source about X, then Y, then Z.", "degrees",
     .forms = KEYED, .only = &without_emitter},
    {FIELD(shape, type_block), NULL,
     "The region that gives off gas. What is thinner than two cells is made that thick.",
     .table = &shape_table, .only = &without_emitter},
    {FIELD_AS("emitter", emitter_name, type_name), NULL,
     .help = "The name of an emitter in the same file. Each of its particles gives off gas."},
    {FIELD(radius, type_number), "0",
     "The radius of the ball of gas round each particle. It is never under one cell.", "units",
     RANGE(0, 1e9), .forms = KEYED, .only = &with_emitter},
    {FIELD(start, type_number), NULL, "When the source begins.", "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS), .otherwise = "when the gas does"},
    {FIELD(duration, type_number), NULL, "How long the source gives off gas.", "seconds",
     ABOVE(0, MOST_SECONDS), .otherwise = "no end"},
    {FIELD(fuel, type_number), "0",
     "The fuel in the source, which burns into heat and smoke. 1 is a fire, and more burns for "
     "longer.",
     RANGE(0, 100), .forms = KEYED},
    {FIELD(smoke, type_number), NULL, "How thick the smoke in the source is.", RANGE(0, 100),
     .forms = KEYED, .otherwise = "0 with `fuel`, and else 1"},
    {FIELD(heat, type_number), NULL,
     "How hot the source is. A flame is 1, and below 0.25 nothing glows.", RANGE(0, 10),
     .forms = KEYED, .otherwise = "0.22, which makes smoke rise", .mistaken_name = "temperature"},
    {FIELD(expansion, type_number), "0",
     "How fast the gas in the source swells, which drives a blast. Below 0 it sucks air in.",
     "volumes per second", RANGE(-1000, 1000), .forms = KEYED},
    {FIELD(velocity, type_vector), NULL,
     "Blows the gas in the source at this velocity, which turns with `rotation`.",
     "units per second", .forms = KEYED, .otherwise = "it does not blow"},
    {FIELD(inherit_velocity, type_number), "0.3",
     "The fraction of a moving source's velocity that it gives the gas.", RANGE(0, 1)},
    {FIELD(noise, type_number), "0.7",
     "How patchy and restless the source is. At 0 it is even and steady.", RANGE(0, 1)},
    {0},
};
#undef OWNER

static void finish_source(Block *block) {
    GasSource *source = block->object;
    if (!block_get(block, "start"))
        source->start = -INFINITY;
    if (!block_get(block, "duration"))
        source->duration = INFINITY;
    if (!block_get(block, "smoke"))
        source->smoke = block_constant(block, glms_vec3_broadcast(!block_get(block, "fuel")));
    if (!block_get(block, "heat"))
        source->heat = block_constant(block, glms_vec3_broadcast(HEAT_OF_SMOKE));
    const Shape *shape = &source->shape;
    const Value *lengths[] = {&shape->size, &shape->radius, &shape->thickness, &shape->height};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        if (lengths[i]->form == VALUE_RANGE || lengths[i]->form == VALUE_PICK) {
            block_error(block, "shape",
                        "the shape of a source of gas may have keys, but cannot be random");
            return;
        }
}

const Table gas_source_table = {sizeof(GasSource), source_fields, .finish = finish_source};

static float greatest(const Value *value) {
    vec3s least;
    vec3s most;
    value_bounds(value, &least, &most);
    return glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(least), glms_vec3_abs(most)));
}

float gas_source_width(const GasSource *source) {
    const Shape *shape = &source->shape;
    if (source->emitter_name)
        return 2 * greatest(&source->radius);
    switch (shape->type) {
    case SHAPE_POINT:
        return 0;
    case SHAPE_SPHERE:
    case SHAPE_DISC:
    case SHAPE_RING:
    case SHAPE_CONE:
        return 2 * greatest(&shape->radius);
    case SHAPE_PATH:
        return shape->path ? shape->path->size / 2 : 0;
    default:
        return greatest(&shape->size);
    }
}
