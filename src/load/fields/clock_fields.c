#include "load/fields/clock_fields.h"

#include "load/binding/block.h"

static bool has_no_time(const Block *block) {
    return !block_get(block, "time");
}

const Condition without_time = {"without `time`", has_no_time, NAMES("time")};

void finish_clock(Clock *clock) {
    // A plain number is one key, which holds at all times.
    if (clock->keys.form == VALUE_CONSTANT)
        clock->keys.form = VALUE_KEYS;
}
