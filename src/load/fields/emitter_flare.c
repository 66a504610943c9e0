#include "load/fields/emitter_flare.h"

#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/emitter.h"

#define HEIGHTS "heights of the picture", RANGE(0, 100)
#define VARYING_ADVICE                                                                             \
    "a flare follows its particle, so give keys or a sound to the emitter's `intensity`"

#define OWNER Flare
static const Field flare_fields[] = {
    {FIELD(intensity, type_number), "1", "The flare's light, as a multiple of the particle's.",
     RANGE(0, 1e9), .keys_hint = "; " VARYING_ADVICE},
    {FIELD(glare, type_number), "0.7", "The diameter of the glow and the rays round the particle.",
     HEIGHTS},
    {FIELD(streak, type_number), "1.6",
     "The length of the streak that an anamorphic lens draws through the particle.", HEIGHTS},
    {FIELD(streak_color, type_color), "[0.25, 0.5, 1]",
     .help = "Multiplies the colour of the streak."},
    {FIELD(angle, type_number), "0", "Turns the streak, the rays and the ghosts' outlines.",
     "degrees"},
    {FIELD(ghosts, type_integer), "9",
     "How many reflections lie on the line from the particle through the picture's centre.",
     RANGE(0, MOST_GHOSTS)},
    {FIELD(ghost_size, type_number), "0.3", "The diameter of the largest ghosts.", HEIGHTS},
    {FIELD(ghost_intensity, type_number), "1", "Multiplies the light of the ghosts.",
     RANGE(0, 1e9)},
    {0},
};
static const Field flare_derived[] = {{FIELD(present, type_bool)}, {0}};
#undef OWNER

const Table flare_table = {sizeof(Flare), flare_fields, .derived = flare_derived,
                           .shorthand = "intensity",
                           .lookalike = {NAMES("keys", "file", "wiggle"), VARYING_ADVICE}};
