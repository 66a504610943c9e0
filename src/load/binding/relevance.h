// Refuses the fields that are written but cannot matter.
#pragma once

#include "load/binding/block.h"

// Refuses each written field whose variants or condition rule it out.
void check_relevance(const Block *block);

void refuse_field(const Block *block, const char *name, const char *words);

// Reports the refusals, once every block is bound.
void report_irrelevant_fields(Loader *loader);
