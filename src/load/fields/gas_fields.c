#include "load/fields/gas_fields.h"

#include "load/binding/bind.h"
#include "load/fields/gas_look_fields.h"
#include "load/fields/gas_source_fields.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

// The defaults that have units, for a `length` of 1.
static const float BUOYANCY = 9, TURBULENCE = 6, EDDY_SIZE = 0.3F;
// Warm smoke has a fifth of a flame's heat, and with those it would stall and scatter.
static const float SMOKE_BUOYANCY = 18, SMOKE_TURBULENCE = 2;

#define OWNER GasTurbulence
static const Field turbulence_fields[] = {
    {FIELD(strength, type_number), NULL, "How hard random eddies stir the smoke and the fire.",
     "units per second squared", RANGE(0, 1e9), .forms = KEYED,
     .otherwise = "6 times `length`, or 2 times if no source has `fuel`"},
    {FIELD(size, type_number), NULL, "The size of the largest eddies.", "units", ABOVE(0, 1e9),
     .otherwise = "0.3 times `length`"},
    {FIELD(speed, type_number), "3", "How fast the pattern of eddies changes.",
     "changes per second", RANGE(0, 1000)},
    {0},
};
#undef OWNER

static const Table gas_turbulence_table = {sizeof(GasTurbulence), turbulence_fields,
                                           .shorthand = "strength"};

#define OWNER Gas
static const Field gas_fields[] = {
    {FIELD(position, type_position), "[0, 0, 0]",
     .help = "The centre of the box that is simulated. Gas thins out before it reaches the sides.",
     .keys_hint = "; the box stands still, so make it large enough, and move the source"},
    {FIELD(size, type_size), NULL, "The edges of the box.", "units", ABOVE(0, 1e9),
     .required = true},
    {FIELD(cells, type_integer), "128",
     "The number of cells along the box's longest edge. Twice as many take about 12 times as long.",
     RANGE(8, MOST_GAS_CELLS), .mistaken_name = "resolution"},
    {FIELD(floor, type_bool), "false",
     .help = "Closes the bottom of the box, so that gas spreads along it."},
    {FIELD(collide, type_bool), "true", .help = "Makes the gas go round the holdouts."},
    {FIELD(start, type_number), "0",
     "When the simulation begins. Below 0, the fire is already burning in the first frame.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS)},
    {FIELD(step, type_number), NULL,
     "The time between the simulation's steps, whatever the frame rate. Fast gas splits a step in "
     "up to 8.",
     "seconds", RANGE(1e-4, 10), .otherwise = "1/24"},
    {FIELDS(sources, source_count, type_named), NULL, "What gives off fuel, smoke and heat.",
     RANGE(1, MOST_GAS_SOURCES), .table = &gas_source_table, .required = true},
    {FIELD(length, type_number), NULL,
     "The size of the fire. The defaults of `buoyancy` and `turbulence`, and the thickness of the "
     "smoke, follow it.",
     "units", ABOVE(0, 1e9),
     .otherwise = "the widest source's width, kept between 1/16 and 1/3 of the box's longest edge"},
    {FIELD(buoyancy, type_number), NULL, "How fast gas with a heat of 1 accelerates upwards.",
     "units per second squared",
     .otherwise = "9 times `length`, or 18 times if no source has `fuel`"},
    {FIELD(weight, type_number), "0", "How fast gas with smoke of 1 accelerates downwards.",
     .unit = "units per second squared"},
    {FIELD(burn, type_number), "7",
     "How fast fuel burns where it meets air. Less gives taller flames.", "per second",
     RANGE(0.01, 1000)},
    {FIELD(soot, type_number), "0.6", "The smoke that fuel of 1 leaves.", RANGE(0, 100)},
    {FIELD(expansion, type_number), "0.15", "How much the gas swells as fuel of 1 burns.",
     "volumes", RANGE(0, 100)},
    {FIELD(cooling, type_number), "2.5",
     "How fast hot gas cools. Thin smoke cools faster than thick, and flames faster than warm air.",
     "per second", RANGE(0, 1000)},
    {FIELD(fade, type_number), "0.25", "How fast smoke thins out by itself.", "per second",
     RANGE(0, 1000)},
    {FIELD(vorticity, type_number), "1",
     "Keeps small swirls turning. At 0 the gas is smooth, and above 3 it is ragged.", RANGE(0, 10)},
    {FIELD(drag, type_number), "0", "How fast the gas slows to the speed of the wind, as in water.",
     "per second", RANGE(0, 1000)},
    {FIELD(wind, type_vector), "[0, 0, 0]", "The velocity of the air round the gas.",
     "units per second", .forms = KEYED},
    {FIELD(turbulence, type_block), NULL, "Stirs the gas.", .table = &gas_turbulence_table},
    {FIELD(renewal, type_number), "0.25",
     "How long the look's fine detail moves with the flow before it is renewed. Less keeps it from "
     "being stretched in fast gas, and more lets it drift with slow smoke. A loop keeps to "
     "its value at time 0.",
     "seconds", RANGE(0.01, 10), .forms = KEYED},
    {FIELD(look, type_block), NULL, "How the gas is drawn. None of it changes the simulation.",
     .table = &gas_look_table},
    {FIELD(order, type_integer), "0",
     .help = "A higher order is drawn in front, whatever the depth."},
    {0},
};
#undef OWNER

// Returns whether it is within the limit.
static bool divide_box(vec3s size, int cells, int grid[3]) {
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        // The margin keeps a half from rounding differently in a scaled scene.
        grid[axis] = MAX((int)((double)size.raw[axis] / glms_vec3_max(size) * cells + 0.499), 1);
        volume *= ceil((double)grid[axis] / GAS_BRICK) * GAS_BRICK;
    }
    return volume <= MOST_GAS_VOLUME;
}

static void lay_grid(Block *block, Gas *gas) {
    gas->cell = (float)((double)glms_vec3_max(gas->size) / gas->cells);
    int fitting = gas->cells;
    while (!divide_box(gas->size, fitting, gas->grid))
        fitting--;
    if (fitting < gas->cells)
        block_error(block, "cells",
                    "the grid passes the limit of 256 x 256 x 256 cells in all; this box can have "
                    "up to `cells: %d`",
                    fitting);
}

static void follow_length(Block *block, Gas *gas) {
    if (!block_get(block, "length")) {
        float longest = glms_vec3_max(gas->size);
        gas->length = longest / 16;
        for (int i = 0; i < gas->source_count; i++)
            gas->length = glm_clamp(gas_source_width(&gas->sources[i]), gas->length, longest / 3);
    }
    bool burns = false;
    for (int i = 0; i < gas->source_count; i++)
        burns |= value_is_used(&gas->sources[i].fuel);
    if (!block_get(block, "buoyancy"))
        gas->buoyancy = (burns ? BUOYANCY : SMOKE_BUOYANCY) * gas->length;
    if (gas->turbulence.strength.form == VALUE_ABSENT)
        gas->turbulence.strength = block_constant(
            block, glms_vec3_broadcast((burns ? TURBULENCE : SMOKE_TURBULENCE) * gas->length));
    if (gas->turbulence.size == 0)
        gas->turbulence.size = EDDY_SIZE * gas->length;
}

static void finish_gas(Block *block) {
    Gas *gas = block->object;
    if (!block_get(block, "step"))
        gas->step = 1.0 / 24;
    if (!block_trusts(block, NAMES("size", "cells", "sources")) || glms_vec3_min(gas->size) <= 0)
        return;
    lay_grid(block, gas);
    follow_length(block, gas);
    for (int i = 0; i < gas->source_count; i++)
        if (isinf(gas->sources[i].start))
            ((GasSource *)gas->sources)[i].start = gas->start;
}

const Table gas_table = {sizeof(Gas), gas_fields, .finish = finish_gas};
