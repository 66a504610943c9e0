// The top of a scene file, with bloom, light and holdouts.
#pragma once

#include "load/binding/field.h"

extern const Table scene_table;
