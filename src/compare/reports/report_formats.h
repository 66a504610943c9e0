// The text of each kind of report.
#pragma once

#include "compare/reports/report.h"

json_t *report_describe(const Comparison *comparison);

char *report_json(const Comparison *comparison);
char *report_junit(const Comparison *comparison);
char *report_html(const Comparison *comparison);
