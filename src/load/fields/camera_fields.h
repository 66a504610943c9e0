// The fields under `camera:`.
#pragma once

#include "load/binding/field.h"

extern const Table camera_table;
