// How a gas is drawn. None of it changes the simulation. Its Values are constant or keyed.
#pragma once

#include "base/value.h"

typedef struct {
    // Smoke.
    Value density;
    Value color;      // the share of the light that it scatters
    Value thin_color; // absent for `color`
    float forward;    // the mean cosine of the angle by which it scatters
    float shadow;     // scales its density for light on the way in

    // Fire.
    Value intensity;
    float temperature; // kelvins where the heat is 1
    Value fire_color;  // absent for that of a black body
    float flame;       // scales the sheet where fuel burns
    Value crust;       // how much thick smoke cools where it is open to the sky
    float glow;        // scales the fire's light on its own smoke
    float flash;       // and on all else

    float detail, detail_size; // the size is in cells
    float veils;               // the share of the smoke that is drawn as thin skins
    float quality;
} GasLook;
