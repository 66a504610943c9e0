// The fields of an entry under `lightning:`.
#pragma once

#include "load/binding/field.h"

extern const Table bolt_table;
