#include "load/fields/gas_look_fields.h"

#include "load/types/number_types.h"
#include "scene/gas_look.h"

#define OWNER GasLook
static const Field gas_look_fields[] = {
    {FIELD(density, type_number), "1", "Scales how much the smoke hides.", RANGE(0, 1000),
     .forms = KEYED},
    {FIELD(color, type_color), "[0.2, 0.2, 0.2]",
     "The smoke's colour under white light: near black for soot, and white for steam.",
     .forms = KEYED},
    {FIELD(thin_color, type_color), NULL, "The colour that the smoke turns to as it thins.",
     .forms = KEYED, .otherwise = "`color`"},
    {FIELD(forward, type_number), "0.55",
     "How much the smoke scatters sunlight forwards, which gives it a bright rim against the "
     "light. At 0 it scatters evenly.",
     RANGE(0, 0.9)},
    {FIELD(shadow, type_number), "1",
     "Scales the shadows that the smoke throws on itself. Below 1, light reaches further in.",
     RANGE(0, 100)},
    {FIELD(intensity, type_number), "1", "Scales the light of the fire.", RANGE(0, 10000),
     .forms = KEYED},
    {FIELD(temperature, type_number), "2300",
     "The temperature of the hottest fire, which sets its colour. Cooler parts are redder and far "
     "dimmer.",
     .unit = "kelvins", RANGE(1000, 20000)},
    {FIELD(fire_color, type_color), NULL, "One colour for all the fire.", .forms = KEYED,
     .otherwise = "that of a black body"},
    {FIELD(flame, type_number), "1",
     "Scales the bright sheet where fuel burns. At 0, only hot smoke shines.", RANGE(0, 100)},
    {FIELD(crust, type_number), "0.5",
     "How much cooler thick smoke looks where it is open to the sky, so that fire shows in the "
     "cracks between its billows.",
     RANGE(0, 1), .forms = KEYED},
    {FIELD(glow, type_number), "1", "Scales the light that the fire throws on its own smoke.",
     RANGE(0, 100)},
    {FIELD(flash, type_number), "8",
     "Scales the light that the fire throws on `lit` particles and on holdouts with `catch`. "
     "At 1 that is just the light that it shows, which is far less than a real fire gives.",
     RANGE(0, 1000)},
    {FIELD(detail, type_number), "1.5",
     "The strength of the billows that are too small to simulate. They move with the flow.",
     RANGE(0, 3)},
    {FIELD(detail_size, type_number), "4", "The width of the largest of those billows.",
     .unit = "cells", RANGE(1, 64)},
    {FIELD(veils, type_number), "0",
     "Gathers the smoke into thin, folded skins, as of ink in water or of incense. It suits a low "
     "`density`.",
     RANGE(0, 1)},
    {FIELD(quality, type_number), "1",
     "Scales the number of rays across the picture and of steps along each. 2 is sharper, and "
     "takes up to 6 times as long to draw.",
     RANGE(0.25, 4)},
    {0},
};
#undef OWNER

const Table gas_look_table = {.size = sizeof(GasLook), .fields = gas_look_fields};
