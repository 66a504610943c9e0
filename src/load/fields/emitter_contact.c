#include "load/fields/emitter_contact.h"

#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/emitter.h"

#define OWNER Collide
static const Field collide_fields[] = {
    {FIELD(on_hit, type_choice), "bounce",
     "With `bounce`, a particle bounces, slides and comes to rest. With `stick`, it stays where it "
     "first hits. With `kill`, it dies there.",
     CHOICES("bounce", "stick", "kill")},
    {FIELD(bounce, type_number), "0.5",
     "The fraction of its speed towards a surface that a particle keeps when it bounces.",
     RANGE(0, 1), .forms = ANY_FORM, .variants = VARIANT(HIT_BOUNCE)},
    {FIELD(friction, type_number), "0.2",
     "The fraction of its speed along a surface that a particle loses at each bounce. It also "
     "slows a particle that slides, and holds it on a slope.",
     RANGE(0, 1), .forms = ANY_FORM, .variants = VARIANT(HIT_BOUNCE)},
    {FIELD(radius, type_number), NULL, "How far a particle's centre stays from a surface.", "units",
     RANGE(0, 1e9), .forms = ANY_FORM, .otherwise = "half its size at birth"},
    {FIELDS_AS("holdouts", holdouts.names, holdouts.count, type_name), NULL,
     "The names of the holdouts that particles meet.", .otherwise = "all that are `solid`"},
    {FIELD_AS("enabled", present, type_bool), "true",
     .help = "With false, particles pass through the holdouts."},
    {0},
};
#undef OWNER

const Table collide_table = {sizeof(Collide), collide_fields, .shorthand = "enabled"};

#define OWNER Ride
static const Field ride_fields[] = {
    {FIELD_AS("gas", gas_name, type_name), NULL, .help = "The name of an entry under `gas`."},
    {FIELD(strength, type_number), "1", "The fraction of the gas's velocity that a particle takes.",
     RANGE(0, 100), .forms = ANY_FORM},
    {FIELD(lag, type_number), "0.1",
     "How long a particle takes to follow a change in the flow. With more, it is flung out of "
     "eddies, as a heavy thing is.",
     "seconds", RANGE(0, 1000), .forms = ANY_FORM},
    {0},
};
#undef OWNER

const Table ride_table = {sizeof(Ride), ride_fields, .shorthand = "gas"};
