#include "load/fields/emitter_sweep.h"

#include "load/binding/bind.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

#define OWNER Hold
static const Field hold_fields[] = {
    {FIELD(duration, type_number), "0",
     "How long the shape stands whole: before the sweep begins or, with `reverse`, after it ends. "
     "With `reverse` the default is `forever`.",
     "seconds", RANGE(0, MOST_SECONDS), .keyword = "forever"},
    {FIELD(color, type_color), NULL,
     "The colour of standing particles. Its keys are read as time passes.", .forms = KEYED,
     .otherwise = "that of the shape's image or points, or else white"},
    {FIELD(intensity, type_number), "1",
     "Multiplies the light of standing particles. Its keys are read as time passes.",
     RANGE(0, 1e30), .forms = KEYED},
    {FIELD(opacity, type_number), "1",
     "The opacity of the standing shape. Its keys are read as time passes.", RANGE(0, 1),
     .forms = KEYED},
    {FIELD(size, type_size), NULL, "The size of standing particles.", "units", RANGE(0, 1e9),
     .otherwise = "what makes a burst of round sprites cover the shape, or else `size`"},
    {0},
};
static const Field hold_derived[] = {{FIELD(present, type_bool)}, {0}};
#undef OWNER

static void finish_hold(Block *block) {
    if (block_has_keyword(block, "duration"))
        ((Hold *)block->object)->duration = INFINITY;
}

static const Table hold_table = {sizeof(Hold), hold_fields, .derived = hold_derived,
                                 .shorthand = "duration", .finish = finish_hold};

static bool is_outward(const Block *block) {
    return block_has_keyword(block, "direction");
}

static bool is_ragged(const Block *block) {
    return block_get(block, "ragged");
}

static const Condition when_outward = {"with `direction: outward`", is_outward, NAMES("direction")};
static const Condition when_ragged = {"with `ragged`", is_ragged, NAMES("ragged")};

#define OWNER Sweep
static const Field sweep_fields[] = {
    {FIELD(duration, type_number), "1", "The time in which births cross the shape.", "seconds",
     RANGE(0, MOST_SECONDS)},
    {FIELD(direction, type_axis), "[1, 0, 0]",
     "The way that births cross the shape. It turns with the emitter's `rotation`. `outward` is "
     "away from `from`.",
     .keyword = "outward"},
    {FIELD(from, type_position), "[0, 0, 0]",
     "Where an outward sweep begins, measured from the emitter.", .only = &when_outward},
    {FIELD(ragged, type_number), "0",
     "How much of a particle's turn is decided by noise in space. It tears the sweep's edge, and 1 "
     "eats holes everywhere at once.",
     RANGE(0, 1)},
    {FIELD(size, type_number), NULL, "The size of the largest rags.", "units", RANGE(1e-4, 1e9),
     .otherwise = "an eighth of the shape's longest side", .only = &when_ragged},
    {FIELD(scatter, type_number), "0",
     "How much of a particle's turn is decided by chance. It makes the sweep's edge grainy.",
     RANGE(0, 1)},
    {FIELD(hold, type_block), NULL,
     "Particles stand still and show the shape until their turn, which dissolves it. With "
     "`reverse` they stand once they have landed, which assembles it.",
     .table = &hold_table},
    {0},
};
static const Field sweep_derived[] = {
    {FIELD(present, type_bool)}, {FIELD(outward, type_bool)}, {0}};
#undef OWNER

static void finish_sweep(Block *block) {
    Sweep *sweep = block->object;
    sweep->outward = is_outward(block);
    sweep->hold.present = block_get(block, "hold");
}

const Table sweep_table = {sizeof(Sweep), sweep_fields, .derived = sweep_derived,
                           .shorthand = "duration", .finish = finish_sweep};
