// Refuses the fields that are written but cannot matter.
#pragma once

#include "load/binding/block.h"

// Refuses each written field whose variants or condition rule it out.
void check_relevance(const Block *block);

// Refuses one of the block's own fields, if it was written, with "'NAME' only applies WORDS".
// `depends_on` is as in a Condition. The field is let through if it holds its default or is
// switched off, or came from a kind or an anchor and matters to another user of that.
void refuse_field(const Block *block, const char *name, const char *words,
                  const char *const *depends_on);

// The first node in an entry that --set or an effect's `set` put there, or NULL.
const Node *find_override(const Loader *loader, const Entry *entry);

// Reports the refusals, once every block is bound.
void report_irrelevant_fields(Loader *loader);
