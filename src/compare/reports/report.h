// A judged comparison as JSON, JUnit XML or one HTML page, chosen by the file's extension.
#pragma once

#include <jansson.h>

#include "compare/comparison.h"

// Fails on an extension that is none of .json, .xml and .html.
bool report_check_path(const char *path, GError **error);
bool report_write(const Comparison *comparison, const char *path, GError **error);

// One entry of the JSON report's "frames".
json_t *report_describe_pair(const Pair *pair);
