// The JSON Schema (draft 7) of a scene file, made from the field tables.
#pragma once

#include <jansson.h>

json_t *schema_new(void);
