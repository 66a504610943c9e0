// The mistakes in a scene, each with its place, gathered so that one run reports them all.
#pragma once

#include "base/error.h"

typedef struct {
    const char *name; // a path, or "--set PATH=VALUE"
    int rank;         // the order in which origins are reported
    bool is_override;
} Origin;

typedef struct {
    const Origin *origin; // NULL for a default
    int line, column;     // from 1
} Place;

typedef struct Problems Problems;

Problems *problems_new(void);
void problems_free(Problems *problems);

// Returns false, so that a caller can `return problems_add(...)`. A repeat is dropped.
bool problems_add(Problems *problems, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Notes what looks wrong but does not keep the scene from loading.
void problems_warn(Problems *problems, Place place, const char *message);

// Takes the warnings, each as "FILE:LINE:COLUMN: warning: WHAT". The list ends with NULL.
GStrv problems_take_warnings(Problems *problems);

// Whether so many are known that further ones will only be counted.
bool problems_overflow(const Problems *problems);

// True if there are none; otherwise *error lists them in file order.
bool problems_check(Problems *problems, GError **error);
