#include "load/fields/emitter_fields.h"

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/checks/emitter_rules.h"
#include "load/fields/emitter_blocks.h"
#include "load/fields/emitter_contact.h"
#include "load/fields/emitter_flare.h"
#include "load/fields/emitter_strips.h"
#include "load/fields/emitter_sweep.h"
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
     .help = "The name of an entry under `particles`. The emitter takes that entry's fields, "
             "except for those that it sets itself."},

    {FIELD(rate, type_number), "0",
     "Emits a steady stream. Particle number i is born at `start` + i / `rate`.",
     "particles per second", RANGE(0, 1e9), .forms = KEYED},
    {FIELD(burst, type_integer), "0",
     "Emits this many particles at once. `all` is one for each point of a `shape` of points.",
     RANGE(0, 1e9), .keyword = "all"},
    {FIELD(every, type_number), "0", "Repeats the burst at this interval. 0 gives a single burst.",
     SECONDS, .only = &with_burst_alone},
    {FIELD(repeats, type_integer), "0", "How many bursts there are in all. 0 sets no limit.",
     RANGE(0, 1e9), .only = &with_every},
    {FIELD(per_distance, type_number), "0",
     "Emits particles evenly along the path that the emitter travels.",
     "particles per unit of distance", RANGE(0, 1e9), .only = &with_motion},
    {FIELD(start, type_number), "0",
     "When emission begins. Below 0, the effect is already under way in the first frame. For a "
     "sub-emitter it counts from each event.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS)},
    {FIELD(delay, type_number), "0",
     "A wait between `start` and the first birth. With `loop`, it comes before each round.",
     SECONDS},
    {FIELD(duration, type_number), NULL, "How long emission lasts.", SECONDS,
     .otherwise = "no end"},
    {FIELD(loop, type_bool), "false", "After `duration`, waits `delay` and emits again.",
     .only = &with_duration_alone},

    {FIELD_AS("parent", parent_name, type_name), NULL,
     .help = "The name of an emitter or a bolt. This emitter becomes its sub-emitter, and emits "
             "where and when the event in `trigger` happens."},
    {FIELD(trigger, type_choice), NULL,
     "The event that makes a sub-emitter emit. A parent particle has `birth`, `bounce` (its first "
     "8) and `death`. At each, `burst` particles are born, and `rate` runs for `duration`. With "
     "`life`, `rate` runs while the parent particle lives. A bolt has `impact` (where it lands) "
     "and `channel` (along it), at each stroke.",
     CHOICES("none", "birth", "life", "bounce", "death", "impact", "channel"),
     .otherwise = "death, or impact for a bolt", .only = &with_parent},
    {FIELD(inherit_color, type_bool), "false", "Multiplies a particle's colour by its parent's.",
     .only = &with_parent},

    {FIELD(position, type_position), "[0, 0, 0]",
     "Where the emitter is. With `follow` or `parent`, it is an offset from there.", EACH},
    {FIELD(follow, type_position), NULL, "A point that carries the emitter along.", .forms = KEYED,
     .only = &without_parent},
    {FIELD(rotation, type_angles), "0", "Turns the emitter about X, then Y, then Z.", "degrees",
     EACH},
    {FIELD(attach, type_bool), "false",
     "Living particles move and turn with the emitter. Without it, each is left behind at its "
     "birth.",
     .only = &attachable},
    {FIELD(shape, type_block), NULL, "The region around the emitter in which particles are born.",
     .table = &shape_table},
    {FIELD(sweep, type_block), NULL,
     "Sends births across the shape: each place emits later by how far across it lies.",
     .table = &sweep_table},
    {FIELD(direction, type_vector), "[0, 1, 0]",
     "The direction in which particles set off. Its length does not matter. `outward` is away from "
     "the shape's centre, or along a mesh's normal.",
     EACH, .keyword = "outward"},
    {FIELD(space, type_choice), "local",
     "With `local`, `direction` turns with the emitter's `rotation`. With `world`, it does not.",
     CHOICES("local", "world"), .only = &with_rotation},
    {FIELD(spread, type_number), "180",
     "How far a particle's direction may stray from `direction`: half the angle of a cone. 180 "
     "sends particles evenly in all directions. With `direction: outward` the default is 0.",
     "degrees", RANGE(0, 180), EACH},
    {FIELD(speed, type_number), "1", "The speed at birth.", "units per second", EACH},
    {FIELD(inherit_velocity, type_number), "0",
     "The fraction of the emitter's velocity, or of the parent particle's, that a particle gets at "
     "birth. It may be negative.",
     RANGE(-1000, 1000), EACH, .only = &with_velocity},

    {FIELD(lifetime, type_number), "1",
     "How long a particle lives. One that lives `forever` stays at the start of its curves over "
     "life, and a looping scene does not repeat it.",
     "seconds", RANGE(0, 1e9), EACH, .keyword = "forever"},
    {FIELD(gravity, type_vector), "[0, 0, 0]", "A steady acceleration.", "units per second squared",
     EACH},
    {FIELD(drag, type_number), "0",
     "Air resistance, which slows particles: dv/dt = gravity - drag * v. A particle coasts about "
     "`speed` / `drag` units.",
     "1 / seconds", RANGE(0, 1e6), EACH},
    {FIELD(wind, type_vector), "[0, 0, 0]", "The velocity of the air that carries particles.",
     "units per second", EACH},
    {FIELD(polynomial, type_vector), "[0, 0, 0]",
     "Bends each path at random. [a, b, c] adds a t + b t^2 + c t^3 to a particle's position at "
     "age t, with each term along its own random direction.",
     EACH},
    {FIELD(orbit, type_block), NULL,
     "Turns each particle's whole path about an axis as time passes.", .table = &orbit_table},
    {FIELD(turbulence, type_block), NULL,
     "Pushes particles off their paths in swirling eddies (curl noise). The push grows with age, "
     "and stops growing after about 3 seconds.",
     .table = &turbulence_table},
    {FIELD(floor, type_block), NULL,
     "An endless plane that particles bounce on. There is none unless this is written.",
     .table = &floor_table},
    {FIELD(collide, type_block), NULL,
     "Particles bounce off the holdouts, stick to them or die on them. Without it they pass "
     "through.",
     .table = &collide_table},
    {FIELD(ride, type_block), NULL, "The flow of a gas carries particles along.",
     .table = &ride_table},
    {FIELD(ease, type_ease), "linear",
     .help = "Changes the pace at which a particle moves along its path, but not the path itself."},
    {FIELD(reverse, type_bool), "false",
     .help = "Particles run along their paths from the end to the start, as in an implosion."},
    {FIELDS(forces, force_count, type_named), NULL,
     "Attractors, vortices and flows. They are simulated in steps, so they take longer to render "
     "than the other motion.",
     RANGE(0, MOST_FORCES), .table = &force_table},
    {FIELD(step, type_number), "1/60",
     "The time step with which `forces`, `ride` and the curved paths of particles that `collide` "
     "are simulated. With a Lorenz flow the default is 1/240.",
     "seconds", RANGE(1e-6, 10), .only = &with_forces},

    {FIELD(size, type_size), "0.1",
     "A particle's diameter, or the length of its edge. For an oblong `image`, one number is the "
     "longer side.",
     "units", RANGE(0, 1e9), EACH},
    {FIELD(size_over_life, type_size), NULL, "Multiplies `size` as a particle ages.", RANGE(0, 1e9),
     CURVE},
    {FIELD(color, type_color), "white", "The colour at birth.", EACH},
    {FIELD(color_end, type_color), NULL,
     "The colour at death. `color` blends into it over a particle's life.", EACH},
    {FIELD(color_over_life, type_color), NULL, "Multiplies the colour as a particle ages.", CURVE},
    {FIELD(tint_by_shape, type_bool), "true",
     "Multiplies the colour by that of the shape's image, points or filled drawing, where a "
     "particle is born.",
     .only = &with_colored_shape},
    {FIELD(color_scatter, type_number), "0",
     "How much of a random tint is blended into each particle. The tint is (1 + d) / 2 for a "
     "random unit vector d.",
     RANGE(0, 1)},
    {FIELD(temperature, type_number), NULL,
     "Multiplies the colour by that of an object glowing at this temperature (a black body).",
     "kelvin", RANGE(0, 100000), EACH},
    {FIELD(temperature_over_life, type_number), NULL,
     "Multiplies `temperature` as a particle ages.", RANGE(0, 100), CURVE,
     .only = &with_temperature},
    {FIELD(intensity, type_number), "1", "Multiplies the light that a particle gives.",
     RANGE(0, 1e30), EACH},
    {FIELD(intensity_over_life, type_number), NULL, "Multiplies `intensity` as a particle ages.",
     RANGE(0, 1e9), CURVE},
    {FIELD(opacity, type_number), "1",
     "Multiplies both the light that a particle gives and how much it hides of what is behind it. "
     "So an `opaque` particle fades away, and not to black.",
     RANGE(0, 1), EACH},
    {FIELD(opacity_over_life, type_number), NULL, "Multiplies `opacity` as a particle ages.",
     RANGE(0, 1), CURVE},
    {FIELD(twinkle, type_block), NULL, "Makes each particle's brightness rise and fall.",
     .table = &twinkle_table},
    {FIELD(angle, type_angles), "0", "How a particle is turned at birth.", "degrees", EACH},
    {FIELD(spin, type_angles), "0", "How fast a particle turns.", "degrees per second", EACH},
    {FIELD(sprite, type_choice), "soft",
     "The built-in picture that a particle shows. With `mesh: plane` the default is `square`.",
     CHOICES("soft", "disc", "square", "smoke", "flame", "star", "ring"), .only = &with_own_sprite,
     .file_hint = "; for a picture file, write `image` in place of `sprite`"},
    {FIELD(image, type_image), NULL, "A picture to draw in place of `sprite`.",
     .only = &with_sprites, .mistaken_name = "texture"},
    {FIELD(alpha_map, type_mask), NULL,
     "A picture that masks the sprite. Where it is black or transparent, the sprite does not show.",
     .only = &with_sprites},
    {FIELD(flipbook, type_block), NULL,
     "Cuts `image` and `alpha_map` into a grid of frames, and plays them as an animation.",
     .table = &flipbook_table, .only = &with_picture},
    {FIELD(facing, type_choice), "camera",
     "With `camera`, a sprite faces the camera. With `velocity`, it also points the way that it "
     "moves. With `world`, it turns freely by `angle` and `spin`, which is the default with `mesh: "
     "plane`. With `upright`, it turns towards the camera about `axis` only.",
     CHOICES("camera", "velocity", "world", "upright"), .only = &with_sprites},
    {FIELD(axis, type_axis), "[0, 1, 0]", "Where the top of an upright sprite points.",
     .only = &with_upright_facing},
    {FIELD(stretch, type_number), "0.02",
     "Lengthens a sprite by the distance that it travels in this time.", "seconds", RANGE(0, 1000),
     .only = &with_velocity_facing},
    {FIELD(mesh, type_mesh), NULL,
     .help = "Draws each particle as a 3D shape in place of a sprite. `plane` is a sprite that is "
             "free to turn."},
    {FIELD(lit, type_bool), "false",
     .help = "Particles are shaded by the scene's `light` and by what throws light."},
    {FIELD(flash, type_number), "0",
     "Scales the light that it throws on `lit` particles, on gas and on holdouts with `catch`. "
     "At 1, that is the light that its particles show.",
     RANGE(0, 1e6)},
    {FIELD(blend, type_choice), "add",
     "With `add`, a particle's light is added and it hides nothing. With `over`, it hides what is "
     "behind it according to its opacity. With `opaque`, it hides that wholly. With `distort`, it "
     "gives "
     "no light, but bends the plate and what is behind it, by its `intensity` and `opacity`.",
     CHOICES("add", "over", "opaque", "distort")},
    {FIELD(ripples, type_number), "6",
     "How many ripples of hot air lie across a particle that distorts. With 0 it bends outwards, "
     "as "
     "a shock wave does, which is the default with `sprite: ring`.",
     RANGE(0, 100), .only = &with_distortion},
    {FIELD(order, type_integer), "0",
     "A higher order is drawn in front, whatever the depth. Holdouts hide what is behind them at "
     "any order.",
     RANGE(-1000, 1000)},
    {FIELD(trail, type_block), NULL, "Draws a streak along the path behind each particle.",
     .table = &trail_table, .mistaken_name = "ribbon"},
    {FIELD(beam, type_block), NULL,
     "Draws each particle as a strip between two places, in place of a sprite. `size` is its "
     "width.",
     .table = &beam_table},
    {FIELD(flare, type_block), NULL,
     "Gives each particle a lens flare, which fades as holdouts hide the particle.",
     .table = &flare_table},
    {0},
};
static const Field emitter_derived[] = {{FIELD(outward, type_bool)}, {0}};
#undef OWNER

const Table emitter_table = {sizeof(Emitter), emitter_fields, .derived = emitter_derived,
                             .inherit = inherit_kind, .finish = finish_emitter};
