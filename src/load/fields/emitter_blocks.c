#include "load/fields/emitter_blocks.h"

#include "load/assets/asset_types.h"
#include "load/assets/rig_nodes.h"
#include "load/assets/rig_shape.h"
#include "load/binding/bind.h"
#include "load/paths/path_fields.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/emitter.h"
#include "scene/limits.h"

#define FROM_FILES (VARIANT(SHAPE_MESH) | VARIANT(SHAPE_IMAGE) | VARIANT(SHAPE_POINTS))

static bool has_nodes(const Block *block) {
    const Node *file = block_get(block, "file");
    return file && rig_is_named(file->text);
}

static const Condition with_nodes = {"with a glTF or FBX `file`", has_nodes, NAMES("file")};

#define OWNER Shape
static const Field shape_fields[] = {
    {FIELD(type, type_choice), "point",
     "The shape. A disc and a ring lie flat in the XZ plane. A cone opens upwards from its tip. An "
     "image stands in the XY plane.",
     CHOICES("point", "line", "box", "sphere", "disc", "ring", "cone", "mesh", "image", "path",
             "points")},
    {FIELD(size, type_extent), "1",
     "The edges of a box, the scale of a mesh or of points, or the width of an image. For a line "
     "it is the "
     "vector from one end to the other, and one number is a length along X.",
     "units", .forms = ANY_FORM, .variants = VARIANT(SHAPE_LINE) | VARIANT(SHAPE_BOX) | FROM_FILES},
    {FIELD(radius, type_number), "1", "The radius. A cone's is that of its open end.", "units",
     RANGE(0, 1e9), .forms = ANY_FORM,
     .variants =
         VARIANT(SHAPE_SPHERE) | VARIANT(SHAPE_DISC) | VARIANT(SHAPE_RING) | VARIANT(SHAPE_CONE)},
    {FIELD(thickness, type_number), "0", "The diameter of the ring's tube.", "units", RANGE(0, 1e9),
     .forms = ANY_FORM, .variants = VARIANT(SHAPE_RING)},
    {FIELD(height, type_number), "1", "The distance from the cone's tip to its open end.", "units",
     .forms = ANY_FORM, .variants = VARIANT(SHAPE_CONE)},
    {FIELD(surface, type_bool), "false",
     "Particles are born on the surface only, not inside. For a disc, that is its rim.",
     .variants = VARIANT(SHAPE_BOX) | VARIANT(SHAPE_SPHERE) | VARIANT(SHAPE_DISC) |
                 VARIANT(SHAPE_RING) | VARIANT(SHAPE_CONE)},
    {UNSTORED("file", type_file_path), NULL,
     "For a mesh: a mesh file, or plane, cube or sphere. For an image: the image file. Particles "
     "are born at its opaque pixels. For points: a PLY, OBJ or CSV file. Particles are born at "
     "each in turn.",
     .required = true, .variants = FROM_FILES},
    {UNSTORED("node", type_name_or_number), NULL,
     "Takes only this object of the file, and those within it: its name, or its number from 0.",
     .variants = VARIANT(SHAPE_MESH), .only = &with_nodes},
    {UNSTORED("except", type_names_or_numbers), NULL,
     "Leaves out this object of the file, and those within it. It may be a list.",
     .variants = VARIANT(SHAPE_MESH), .only = &with_nodes},
    {FIELD(time_offset, type_number), "0",
     "The file's time when the scene's is 0. An emitter's mesh plays its file's animation.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS), .variants = VARIANT(SHAPE_MESH),
     .only = &with_nodes, .otherwise = "as for a camera from that file"},
    {FIELD_AS("along", path, type_path_name), NULL, "The name of an entry under `paths`.",
     .required = true, .variants = VARIANT(SHAPE_PATH)},
    {FIELD(fill, type_bool), "false", "Particles are born inside the path, not along its line.",
     .variants = VARIANT(SHAPE_PATH)},
    {0},
};

// What `file` fills, by variant.
static const Field shape_files[] = {
    {FIELD_AS("file", mesh, type_mesh)},
    {FIELD_AS("file", image, type_image)},
    {FIELD_AS("file", cloud, type_point_cloud)},
    {0},
};
static const Field line_size = {FIELD(size, type_span), "1", .forms = ANY_FORM};
#undef OWNER

static void finish_shape(Block *block) {
    Shape *shape = block->object;
    if (shape->type == SHAPE_LINE)
        bind_field(block->loader, &line_size, block_get(block, "size"), shape);
    int file = shape->type == SHAPE_POINTS ? 2 : shape->type == SHAPE_IMAGE;
    if (VARIANT(shape->type) & FROM_FILES)
        block->valid &=
            bind_field(block->loader, &shape_files[file], block_get(block, "file"), shape);
    if (shape->type == SHAPE_MESH)
        rig_shape_take(block);
    bool fills = shape->type == SHAPE_PATH && shape->fill && shape->path;
    if (fills && shape->path->unfilled)
        block_error(block, "fill", "cannot fill the path '%s': %s", shape->path->name,
                    shape->path->unfilled);
    else if (fills && !shape->path->inside)
        block_error(block, "fill",
                    "the path '%s' has no inside to fill; close it, or leave `fill` out",
                    shape->path->name);
}

const Table shape_table = {sizeof(Shape), shape_fields, .derived = shape_files, .shorthand = "type",
                           .finish = finish_shape};

#define OWNER Orbit
static const Field orbit_fields[] = {
    {FIELD(speed, type_number), "0",
     "How fast the path turns. Above 0 it turns counter-clockwise, seen from the tip of `axis`.",
     "degrees per second", .forms = ANY_FORM},
    {FIELD(axis, type_axis), "[0, 1, 0]",
     .help = "The direction of the axis, which passes through the emitter."},
    {0},
};
#undef OWNER

const Table orbit_table = {sizeof(Orbit), orbit_fields, .shorthand = "speed"};

#define OWNER Turbulence
static const Field turbulence_fields[] = {
    {FIELD(strength, type_number), "0", "How fast particles are pushed off their path.",
     "units per second", .forms = ANY_FORM},
    {FIELD(size, type_number), "1", "The size of the largest eddies.", "units", RANGE(1e-4, 1e9)},
    {FIELD(speed, type_number), "0.5", "How fast the pattern of eddies changes.",
     "changes per second", RANGE(0, 1e4)},
    {FIELD(octaves, type_integer), "2",
     "How many sizes of eddy there are. Each is half as large as the one before.", RANGE(1, 4)},
    {0},
};
#undef OWNER

const Table turbulence_table = {sizeof(Turbulence), turbulence_fields, .shorthand = "strength"};

#define OWNER Floor
static const Field floor_fields[] = {
    {FIELD(position, type_position), "[0, 0, 0]", .help = "Any point on the floor."},
    {FIELD(normal, type_axis), "[0, 1, 0]",
     .help = "The direction that the floor faces. Particles stay on that side."},
    {FIELD(bounce, type_number), "0.5",
     "The fraction of its speed towards the floor that a particle keeps when it bounces.",
     RANGE(0, 1), .forms = ANY_FORM},
    {FIELD(friction, type_number), "0.2",
     "The fraction of its speed along the floor that a particle loses at each bounce.", RANGE(0, 1),
     .forms = ANY_FORM},
    {0},
};
static const Field floor_derived[] = {{FIELD(present, type_bool)}, {0}};
#undef OWNER

const Table floor_table = {sizeof(Floor), floor_fields, .derived = floor_derived};

#define OWNER Force
static const Field force_fields[] = {
    {FIELD(type, type_choice), NULL,
     "An attractor pulls particles in, and a vortex swirls them round, each by strength / (1 + "
     "(distance / radius)^2). `curl` (random eddies) and `lorenz` (the Lorenz system) are flows "
     "that carry particles along.",
     CHOICES("attractor", "vortex", "curl", "lorenz"), .required = true},
    {FIELD(position, type_position), "[0, 0, 0]",
     "The centre of the force, in the world. If it moves, living particles feel that.",
     .forms = KEYED},
    {FIELD(axis, type_axis), "[0, 1, 0]", "The direction of the axis that the vortex turns about.",
     .variants = VARIANT(FORCE_VORTEX)},
    {FIELD(strength, type_number), "1",
     .help =
         "For an attractor or a vortex, the acceleration. For `curl`, the speed of the flow. For "
         "`lorenz`, how many times faster the flow runs. A negative strength acts the other way."},
    {FIELD(radius, type_number), "1", "The distance at which the force has half its strength.",
     "units", RANGE(1e-4, 1e9), .variants = VARIANT(FORCE_ATTRACTOR) | VARIANT(FORCE_VORTEX)},
    {FIELD(size, type_number), "1",
     "The size of the eddies, or the height of the Lorenz attractor.", "units", RANGE(1e-4, 1e9),
     .variants = VARIANT(FORCE_CURL) | VARIANT(FORCE_LORENZ)},
    {FIELD(speed, type_number), "0.5", "How fast the pattern of eddies changes.",
     "changes per second", RANGE(0, 1e4), .variants = VARIANT(FORCE_CURL)},
    {0},
};
#undef OWNER

const Table force_table = {sizeof(Force), force_fields, .shorthand = "type"};

#define OWNER Twinkle
static const Field twinkle_fields[] = {
    {FIELD(amount, type_number), "0",
     "How far the brightness rises and falls, as a fraction of its mean.", RANGE(0, 1)},
    {FIELD(rate, type_number), "8", "How often the brightness rises and falls.",
     "cycles per second", RANGE(0, 1e4), .forms = ANY_FORM},
    {0},
};
#undef OWNER

const Table twinkle_table = {sizeof(Twinkle), twinkle_fields, .shorthand = "amount"};

#define OWNER Flipbook
static const Field flipbook_fields[] = {
    {FIELD(columns, type_integer), "1", "The number of frames across the image.", RANGE(1, 256)},
    {FIELD(rows, type_integer), "1", "The number of frames down the image.", RANGE(1, 256)},
    {FIELD(frames, type_integer), NULL,
     "How many of the frames are used, counted left to right and then down.", RANGE(1, 65536),
     .otherwise = "all"},
    {FIELD(rate, type_number), "0",
     "Plays the frames at this rate, over and over. 0 plays them once in a particle's life.",
     "frames per second", RANGE(0, 1e4)},
    {FIELD(blend, type_bool), "true", .help = "Fades from each frame to the next."},
    {FIELD(random_start, type_bool), "false", .help = "Each particle begins at a random frame."},
    {0},
};
#undef OWNER

static void finish_flipbook(Block *block) {
    Flipbook *flipbook = block->object;
    int cells = flipbook->columns * flipbook->rows;
    if (flipbook->frames > cells && block_trusts(block, NAMES("columns", "rows")))
        block_error(block, "frames",
                    "'frames' cannot be more than `columns` times `rows`, which is %d", cells);
    if (flipbook->frames == 0)
        flipbook->frames = cells;
}

const Table flipbook_table = {sizeof(Flipbook), flipbook_fields, .finish = finish_flipbook};
