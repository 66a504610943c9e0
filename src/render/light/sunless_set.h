// Finds a set that is closed to the sun, as a room that was lit from inside is.
#pragma once

#include "effect/set/set_geometry.h"

// A holdout that the sun shines on, if it reaches none of some hundreds of places in the camera's
// view. Otherwise NULL.
const Holdout *holdout_closing_out_sun(const SetGeometry *geometry, double time);
