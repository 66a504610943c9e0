// What `compare` and `test` share: tolerances, reports, and telling the verdicts.
#pragma once

#include "cli/arguments.h"
#include "compare/comparison.h"

extern const Option judging_options[];

// Reads the tolerances, and refuses a report that could not be written later.
bool judging_prepare(const Arguments *arguments, Comparison *comparison, GError **error);

// Prints the verdicts and writes the reports. Fails with STATUS_DIFFERENT if any pair did.
bool judging_conclude(const Arguments *arguments, const Comparison *comparison, GError **error);
