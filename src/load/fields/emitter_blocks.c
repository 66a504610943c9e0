#include "load/fields/emitter_blocks.h"

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

#define OWNER Shape
static const Field shape_fields[] = {
    {FIELD(type, type_choice), "point",
     "A disc and a ring lie in XZ, a cone opens up Y from its tip, and an image lies in XY.",
     CHOICES("point", "line", "box", "sphere", "disc", "ring", "cone", "mesh", "image")},
    {FIELD(size, type_extent), "1",
     "A box's edges, a line from end to end (a number runs along X), a mesh's scale or an image's "
     "width.",
     "units", .forms = ANY_FORM,
     .variants =
         VARIANT(SHAPE_LINE) | VARIANT(SHAPE_BOX) | VARIANT(SHAPE_MESH) | VARIANT(SHAPE_IMAGE)},
    {FIELD(radius, type_number), "1", "Half the width; a cone's is at its open end.", "units",
     RANGE(0, 1e9), .forms = ANY_FORM,
     .variants =
         VARIANT(SHAPE_SPHERE) | VARIANT(SHAPE_DISC) | VARIANT(SHAPE_RING) | VARIANT(SHAPE_CONE)},
    {FIELD(thickness, type_number), "0", "The diameter of the ring's tube.", "units", RANGE(0, 1e9),
     .forms = ANY_FORM, .variants = VARIANT(SHAPE_RING)},
    {FIELD(height, type_number), "1", "From the cone's tip to its open end.", "units",
     .forms = ANY_FORM, .variants = VARIANT(SHAPE_CONE)},
    {FIELD(surface, type_bool), "false", "Births lie on the skin only; a disc's is its rim.",
     .variants = VARIANT(SHAPE_BOX) | VARIANT(SHAPE_SPHERE) | VARIANT(SHAPE_DISC) |
                 VARIANT(SHAPE_RING) | VARIANT(SHAPE_CONE)},
    {UNSTORED("file", type_file_path), NULL,
     "The mesh (a file, plane, cube or sphere), or the image, whose opaque pixels give birth and "
     "tint the particles.",
     .required = true, .variants = VARIANT(SHAPE_MESH) | VARIANT(SHAPE_IMAGE)},
    {0},
};

// What `file` fills, by variant.
static const Field shape_files[] = {
    {FIELD_AS("file", mesh, type_mesh)},
    {FIELD_AS("file", image, type_image)},
    {0},
};
static const Field line_size = {FIELD(size, type_span), "1", .forms = ANY_FORM};
#undef OWNER

static void finish_shape(Block *block) {
    Shape *shape = block->object;
    if (shape->type == SHAPE_LINE)
        bind_field(block->loader, &line_size, block_get(block, "size"), shape);
    if (shape->type == SHAPE_MESH || shape->type == SHAPE_IMAGE)
        block->valid &= bind_field(block->loader, &shape_files[shape->type == SHAPE_IMAGE],
                                   block_get(block, "file"), shape);
}

const Table shape_table = {sizeof(Shape), shape_fields, .derived = shape_files, .shorthand = "type",
                           .finish = finish_shape};

#define OWNER Orbit
static const Field orbit_fields[] = {
    {FIELD(speed, type_number), "0", "Counter-clockwise, seen from the axis's tip.",
     "degrees a second", .forms = ANY_FORM},
    {FIELD(axis, type_axis), "[0, 1, 0]", .help = "It passes through the emitter."},
    {0},
};
#undef OWNER

const Table orbit_table = {sizeof(Orbit), orbit_fields, .shorthand = "speed"};

#define OWNER Turbulence
static const Field turbulence_fields[] = {
    {FIELD(strength, type_number), "0", "How fast the path is pushed aside.", "units a second",
     .forms = ANY_FORM},
    {FIELD(size, type_number), "1", "The size of the largest eddies.", "units", RANGE(1e-4, 1e9)},
    {FIELD(speed, type_number), "0.5", "How often the pattern changes.", "a second", RANGE(0, 1e4)},
    {FIELD(octaves, type_integer), "2", "Each adds eddies half as large.", RANGE(1, 4)},
    {0},
};
#undef OWNER

const Table turbulence_table = {sizeof(Turbulence), turbulence_fields, .shorthand = "strength"};

#define OWNER Floor
static const Field floor_fields[] = {
    {FIELD(position, type_position), "[0, 0, 0]", .help = "Any point of the plane."},
    {FIELD(normal, type_axis), "[0, 1, 0]", .help = "Points to the side where particles stay."},
    {FIELD(bounce, type_number), "0.5", "The share of the speed into the plane that comes back.",
     RANGE(0, 1), .forms = ANY_FORM},
    {FIELD(friction, type_number), "0.2",
     "The share of the speed along the plane that each hit takes.", RANGE(0, 1), .forms = ANY_FORM},
    {0},
};
static const Field floor_derived[] = {{FIELD(present, type_bool)}, {0}};
#undef OWNER

const Table floor_table = {sizeof(Floor), floor_fields, .derived = floor_derived};

#define OWNER Force
static const Field force_fields[] = {
    {FIELD(type, type_choice), NULL,
     "An attractor pulls and a vortex swirls, by strength / (1 + (distance / radius)^2). Curl "
     "noise "
     "and the Lorenz system are flows that carry particles.",
     CHOICES("attractor", "vortex", "curl", "lorenz"), .required = true},
    {FIELD(position, type_position), "[0, 0, 0]", "Its centre in the world, read as time passes.",
     .forms = KEYED},
    {FIELD(axis, type_axis), "[0, 1, 0]", "What the vortex turns about.",
     .variants = VARIANT(FORCE_VORTEX)},
    {FIELD(strength, type_number), "1",
     .help = "An acceleration, the speed of curl noise, or the pace of the Lorenz flow. A negative "
             "one acts the other way."},
    {FIELD(radius, type_number), "1", "Where the force has fallen to half.", "units",
     RANGE(1e-4, 1e9), .variants = VARIANT(FORCE_ATTRACTOR) | VARIANT(FORCE_VORTEX)},
    {FIELD(size, type_number), "1", "The size of the eddies, or the Lorenz attractor's height.",
     "units", RANGE(1e-4, 1e9), .variants = VARIANT(FORCE_CURL) | VARIANT(FORCE_LORENZ)},
    {FIELD(speed, type_number), "0.5", "How often the pattern changes.", "a second", RANGE(0, 1e4),
     .variants = VARIANT(FORCE_CURL)},
    {0},
};
#undef OWNER

const Table force_table = {sizeof(Force), force_fields, .shorthand = "type"};

#define OWNER Twinkle
static const Field twinkle_fields[] = {
    {FIELD(amount, type_number), "0", "How far the light swings about its mean.", RANGE(0, 1)},
    {FIELD(rate, type_number), "8", "How often it swings.", "a second", RANGE(0, 1e4),
     .forms = ANY_FORM},
    {0},
};
#undef OWNER

const Table twinkle_table = {sizeof(Twinkle), twinkle_fields, .shorthand = "amount"};

#define OWNER Flipbook
static const Field flipbook_fields[] = {
    {FIELD(columns, type_integer), "1", "Frames across the image.", RANGE(1, 256)},
    {FIELD(rows, type_integer), "1", "Frames down the image.", RANGE(1, 256)},
    {FIELD(frames, type_integer), NULL, "How many are used, left to right and then down.",
     RANGE(1, 65536), .otherwise = "all"},
    {FIELD(rate, type_number), "0", "Repeats the frames at this rate; 0 plays them once in a life.",
     "frames a second", RANGE(0, 1e4)},
    {FIELD(blend, type_bool), "true", .help = "Fades from each frame to the next."},
    {FIELD(random_start, type_bool), "false",
     .help = "Each particle begins at a frame of its own."},
    {0},
};
#undef OWNER

static void finish_flipbook(Block *block) {
    Flipbook *flipbook = block->object;
    int cells = flipbook->columns * flipbook->rows;
    if (flipbook->frames > cells && block_trusts(block, NAMES("columns", "rows")))
        block_error(block, "frames", "'frames' cannot pass columns times rows, which is %d", cells);
    if (flipbook->frames == 0)
        flipbook->frames = cells;
}

const Table flipbook_table = {sizeof(Flipbook), flipbook_fields, .finish = finish_flipbook};

#define OWNER Trail
static const Field trail_fields[] = {
    {FIELD(length, type_number), "0", "How much of the path is drawn behind the particle.",
     "seconds", RANGE(0, MOST_SECONDS)},
    {FIELD(style, type_choice), "ribbon", "A ribbon tapers and fades; a line is even.",
     CHOICES("ribbon", "line")},
    {FIELD(width, type_number), "1", "Multiplies the particle's size.", RANGE(0, 1e6)},
    {FIELD(opacity, type_number), "1", "Multiplies the particle's opacity.", RANGE(0, 1)},
    {FIELD(segments, type_integer), "16", "More follow a winding path better.", RANGE(1, 256)},
    {0},
};
#undef OWNER

const Table trail_table = {sizeof(Trail), trail_fields, .shorthand = "length"};
