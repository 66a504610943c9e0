// The electric potential at the sites where a discharge could grow next, kept up to date as
// charges are added (Kim, Sewall, Sud and Lin, "Fast Simulation of Laplacian Growth", 2007).
// The arithmetic is the same, bit for bit, on every CPU.
#pragma once

#include <glib.h>

#include "base/vector.h"

typedef struct {
    vec3s position;
    float potential;
    int parent; // the caller's
} Site;

typedef struct ChargeField ChargeField;

// Lengths are in steps of the growth. It has room for this many charges and sites in all.
ChargeField *charge_field_new(int charges, int sites);
void charge_field_free(ChargeField *field);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChargeField, charge_field_free)

// The site's `potential` is the one without the charges.
void charge_field_offer(ChargeField *field, Site site);

// Removes a site, with odds in proportion to its potential to the power `eta`, and leaves there
// the charge that earths it. `chance` is even in [0, 1). False when no site has any potential.
bool charge_field_take(ChargeField *field, int eta, float chance, Site *taken);
