#include "load/fields/emitter_fields.h"

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/checks/emitter_rules.h"
#include "load/fields/emitter_blocks.h"
#include "load/fields/points_and_kinds.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

#define SECONDS "seconds", RANGE(0, MOST_SECONDS)
#define EACH .forms = ANY_FORM
#define CURVE .forms = OVER_LIFE

#define OWNER Emitter
static const Field emitter_fields[] = {
    {UNSTORED("kind", type_unstored_name), NULL,
     .help = "An entry under `particles` whose fields this emitter takes, unless it has its own."},

    {FIELD(rate, type_number), "0", "A steady stream: particle i is born at start + i / rate.",
     "a second", RANGE(0, 1e9), .forms = KEYED},
    {FIELD(burst, type_integer), "0", "Particles that are born at once.", RANGE(0, 1e9)},
    {FIELD(every, type_number), "0", "Repeats the burst at this interval; 0 is one burst.", SECONDS,
     .only = &with_burst_alone},
    {FIELD(repeats, type_integer), "0", "How many bursts there are in all; 0 is no limit.",
     RANGE(0, 1e9), .only = &with_every},
    {FIELD(per_distance, type_number), "0", "Births along the way that the emitter travels.",
     "a unit", RANGE(0, 1e9), .only = &with_motion},
    {FIELD(start, type_number), "0",
     "When emission begins. Below 0 the effect is already under way. A sub-emitter counts from "
     "each event.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS)},
    {FIELD(delay, type_number), "0", "A wait after `start`, and again in each `loop`.", SECONDS},
    {FIELD(duration, type_number), NULL, "How long emission lasts.", SECONDS,
     .otherwise = "no end"},
    {FIELD(loop, type_bool), "false", "After `duration`, waits `delay` and emits again.",
     .only = &with_duration_alone},

    {FIELD_AS("parent", parent_name, type_name), NULL,
     .help = "Makes this a sub-emitter of another emitter's particles, or of a bolt."},
    {FIELD(trigger, type_choice), NULL,
     "The parent's events that each give `burst` particles, and `rate` for `duration`. With life, "
     "`rate` lasts while the parent lives; only a particle's first 8 bounces count. A bolt has "
     "impact and channel, on each stroke.",
     CHOICES("none", "birth", "life", "bounce", "death", "impact", "channel"),
     .otherwise = "death, or impact for a bolt", .only = &with_parent},
    {FIELD(inherit_color, type_bool), "false", "Multiplies the colour by the parent's.",
     .only = &with_parent},

    {FIELD(position, type_position), "[0, 0, 0]",
     "Where the emitter is. It is added to `follow`, or to the parent's place.", EACH},
    {FIELD(follow, type_position), NULL, "A point that carries the emitter.", .forms = KEYED,
     .only = &without_parent},
    {FIELD(rotation, type_angles), "0", "Turns the emitter about X, then Y, then Z.", "degrees",
     EACH},
    {FIELD(shape, type_block), NULL, "Where around the emitter particles are born.",
     .table = &shape_table},
    {FIELD(direction, type_vector), "[0, 1, 0]",
     "The way that particles set off; its length does not matter. Outward is away from the shape's "
     "centre, or along a mesh's normal.",
     EACH, .keyword = "outward"},
    {FIELD(space, type_choice), "local", "Whether `direction` turns with the emitter's `rotation`.",
     CHOICES("local", "world"), .only = &with_rotation},
    {FIELD(spread, type_number), "180",
     "Half the angle of the cone about `direction`; 180 is every way, evenly. With `direction: "
     "outward` the default is 0.",
     "degrees", RANGE(0, 180), EACH},
    {FIELD(speed, type_number), "1", "The speed at birth.", "units a second", EACH},
    {FIELD(inherit_velocity, type_number), "0",
     "The share of the emitter's or the parent's velocity that is added; it may be negative.",
     RANGE(-1000, 1000), EACH, .only = &with_velocity},

    {FIELD(lifetime, type_number), "1", "How long a particle lives.", "seconds", RANGE(0, 1e9),
     EACH},
    {FIELD(gravity, type_vector), "[0, 0, 0]", "A steady acceleration.", "units a second squared",
     EACH},
    {FIELD(drag, type_number), "0", "Slows particles: dv/dt = gravity - drag * v.", "a second",
     RANGE(0, 1e6), EACH},
    {FIELD(wind, type_vector), "[0, 0, 0]", "The velocity of the air that carries particles.",
     "units a second", EACH},
    {FIELD(polynomial, type_vector), "[0, 0, 0]",
     "[a, b, c] adds a t + b t^2 + c t^3 to the path, each along a random direction of its own.",
     EACH},
    {FIELD(orbit, type_block), NULL, "Turns the whole path about an axis.", .table = &orbit_table},
    {FIELD(turbulence, type_block), NULL, "Pushes the path aside by curl noise, further with age.",
     .table = &turbulence_table},
    {FIELD(floor, type_block), NULL, "A plane that particles bounce on, if this is written.",
     .table = &floor_table},
    {FIELD(ease, type_ease), "linear", .help = "Eases the progress along the path."},
    {FIELD(reverse, type_bool), "false",
     .help = "Runs the path from its end to its start, as in an implosion."},
    {FIELDS(forces, force_count, type_named), NULL,
     "Forces that are stepped through time, which costs more than the other motion.",
     RANGE(0, MOST_FORCES), .table = &force_table},
    {FIELD(step, type_number), "1/60",
     "The time between the steps of `forces`. With a Lorenz flow the default is 1/240.", "seconds",
     RANGE(1e-6, 10), .only = &with_forces},

    {FIELD(size, type_size), "0.1", "The diameter, or the edge.", "units", RANGE(0, 1e9), EACH},
    {FIELD(size_over_life, type_size), NULL, "Multiplies `size`.", RANGE(0, 1e9), CURVE},
    {FIELD(color, type_color), "white", "The colour at birth.", EACH},
    {FIELD(color_end, type_color), NULL, "The colour at death, which `color` blends into.", EACH},
    {FIELD(color_over_life, type_color), NULL, "Multiplies the colour.", CURVE},
    {FIELD(color_scatter, type_number), "0",
     "Blends in a random tint: (1 + d) / 2 for a random unit vector d.", RANGE(0, 1)},
    {FIELD(temperature, type_number), NULL,
     "Multiplies the colour by that of a glowing black body.", "kelvin", RANGE(0, 100000), EACH},
    {FIELD(temperature_over_life, type_number), NULL, "Multiplies `temperature`.", RANGE(0, 100),
     CURVE, .only = &with_temperature},
    {FIELD(intensity, type_number), "1", "Multiplies the light.", RANGE(0, 1e30), EACH},
    {FIELD(intensity_over_life, type_number), NULL, "Multiplies `intensity`.", RANGE(0, 1e9),
     CURVE},
    {FIELD(opacity, type_number), "1", "Multiplies both the light and the coverage.", RANGE(0, 1),
     EACH},
    {FIELD(opacity_over_life, type_number), NULL, "Multiplies `opacity`.", RANGE(0, 1), CURVE},
    {FIELD(twinkle, type_block), NULL, "Makes the light swing.", .table = &twinkle_table},
    {FIELD(angle, type_angles), "0", "How a particle is turned at birth.", "degrees", EACH},
    {FIELD(spin, type_angles), "0", "How fast it turns.", "degrees a second", EACH},
    {FIELD(sprite, type_choice), "soft",
     "The built-in picture. With `mesh: plane` it is a square "
     "by default.",
     CHOICES("soft", "disc", "square", "smoke", "flame", "star", "ring"), .only = &with_own_sprite},
    {FIELD(image, type_image), NULL, "A picture to draw in place of `sprite`.",
     .only = &with_sprites},
    {FIELD(alpha_map, type_mask), NULL, "A picture whose grey, times its alpha, masks the sprite.",
     .only = &with_sprites},
    {FIELD(flipbook, type_block), NULL, "Cuts `image` and `alpha_map` into frames.",
     .table = &flipbook_table, .only = &with_picture},
    {FIELD(facing, type_choice), "camera",
     "Sprites face the camera, lie along their velocity, or turn freely in the world, as they do "
     "by default with `mesh: plane`.",
     CHOICES("camera", "velocity", "world"), .only = &with_sprites},
    {FIELD(stretch, type_number), "0.02", "The travel that is added to a sprite's length.",
     "seconds", RANGE(0, 1000), .only = &with_velocity_facing},
    {FIELD(mesh, type_mesh), NULL,
     .help = "Draws a solid in place of a sprite, or with plane a sprite that is free to turn."},
    {FIELD(lit, type_bool), "false", .help = "Shades particles by `light` and by lightning."},
    {FIELD(blend, type_choice), "add",
     "Light adds up and covers nothing, covers by its opacity, or hides what is behind it.",
     CHOICES("add", "over", "opaque")},
    {FIELD(order, type_integer), "0", "A higher order is drawn in front, whatever the depth.",
     RANGE(-1000, 1000)},
    {FIELD(trail, type_block), NULL, "Draws the path behind each particle.", .table = &trail_table},
    {0},
};
static const Field emitter_derived[] = {{FIELD(outward, type_bool)}, {0}};
#undef OWNER

const Table emitter_table = {sizeof(Emitter), emitter_fields, .derived = emitter_derived,
                             .inherit = inherit_kind, .finish = finish_emitter};
