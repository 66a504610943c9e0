// The mistakes in a scene, each with its place, gathered so that one run reports them all.
#pragma once

#include "base/error.h"

typedef struct {
    const char *name; // a path, or "--set PATH=VALUE"
    int rank;         // the order in which origins are reported
    bool is_override;
    const char *folder; // that its paths are relative to; NULL for the current one
} Origin;

typedef struct {
    const Origin *origin; // NULL for a default
    int line, column;     // from 1
} Place;

// The entry under `effects:` that brought a file in.
typedef struct Inclusion {
    const Origin *file;
    Place place;
    const struct Inclusion *outer; // what brought in the file of that entry, or NULL
} Inclusion;

typedef struct Problems Problems;

Problems *problems_new(void);
void problems_free(Problems *problems);

// From now on, a mistake in one of these files is followed by notes of what brought it in.
void problems_set_inclusion(Problems *problems, const Inclusion *innermost);

// Returns false, so that a caller can `return problems_add(...)`. A repeat is dropped.
bool problems_add(Problems *problems, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Notes what looks wrong but does not keep the scene from loading.
void problems_warn(Problems *problems, Place place, const char *message);

// Takes the warnings, each as "FILE:LINE:COLUMN: warning: WHAT". The list ends with NULL.
GStrv problems_take_warnings(Problems *problems);

bool problems_are_none(const Problems *problems);

// Whether so many are known that further ones will only be counted.
bool problems_overflow(const Problems *problems);

// True if there are none; otherwise *error lists them in file order.
bool problems_check(Problems *problems, GError **error);
