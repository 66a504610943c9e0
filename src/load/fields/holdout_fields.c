#include "load/fields/holdout_fields.h"

#include "load/assets/asset_types.h"
#include "load/assets/rig_nodes.h"
#include "load/assets/rig_playback.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

static bool has_nodes(const Block *block) {
    const Node *shape = block_get(block, "shape");
    return shape && rig_is_named(shape->text);
}

static const Condition with_nodes = {"with a glTF or FBX `shape`", has_nodes, NAMES("shape")};

static bool catches(const Block *block) {
    return ((const Holdout *)block->object)->catches;
}

static const Condition with_catch = {"with `catch`", catches, NAMES("catch")};

#define OWNER Holdout
static const Field holdout_fields[] = {
    {FIELD(shape, type_mesh), NULL,
     "The holdout's shape. The built-in shapes are centred and 1 unit across, and the plane faces "
     "+Z. A glTF or FBX file plays its animation.",
     .required = true, .mistaken_name = "file"},
    {FIELD(position, type_position), "[0, 0, 0]",
     "Where the centre of a built-in shape is. A mesh file is moved by this much from where the "
     "file places it.",
     .forms = KEYED},
    {FIELD(rotation, type_angles), "0", "Turns the holdout about X, then Y, then Z.", "degrees",
     .forms = KEYED},
    {FIELD(size, type_size), "1", "Scales the shape.", "units", RANGE(0, 1e9), .forms = KEYED},
    {UNSTORED("node", type_name_or_number), NULL,
     "Takes only this object of the file, and those within it: its name, or its number from 0.",
     .only = &with_nodes},
    {UNSTORED("except", type_names_or_numbers), NULL,
     "Leaves out this object of the file, and those within it. It may be a list.",
     .only = &with_nodes},
    {FIELD(time_offset, type_number), "0", "The file's time when the scene's is 0.", "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS), .only = &with_nodes,
     .otherwise = "as for a camera from that file"},
    {FIELD(solid, type_bool), "true",
     .help = "Particles that `collide`, bolts and gas meet the holdout. With false it only hides."},
    {FIELD(shades, type_bool), "true",
     .help = "With the `shadows` of `light`, it keeps the sun from `lit` particles, gas and "
             "catchers. Give false to a room that is lit from inside."},
    {FIELD_AS("catch", catches, type_bool), "false",
     .help = "The plate takes the effect's light and shadow where the holdout is."},
    {FIELD(catch_light, type_number), "1",
     "Multiplies the light that it catches. A dark plate needs more.", RANGE(0, 1e6),
     .only = &with_catch},
    {FIELD(catch_shadow, type_number), "1", "How much of the effect's shadow it shows.",
     RANGE(0, 1), .only = &with_catch},
    {0},
};
static const FieldType type_parts = {.is_pointer = true};
static const Field holdout_derived[] = {{FIELD(parts, type_parts)}, {0}};
#undef OWNER

static void take_parts(Block *block, GError **error) {
    Holdout *holdout = block->object;
    Playback playback;
    const RigParts *parts = playback_open_parts(block, "shape", &playback, error);
    if (!parts)
        return;
    holdout->parts = parts->parts;
    holdout->part_count = parts->count;
    holdout->rig = playback.rig;
    holdout->time_offset = playback.time_offset;
    loader_identify_content(block->loader, holdout->parts, playback.taken,
                            (size_t)playback.rig->node_count);
}

static void finish_holdout(Block *block) {
    Holdout *holdout = block->object;
    RigPart *whole = arena_allocate(block->loader->kept, 1, sizeof *whole);
    *whole = (RigPart){holdout->shape.mesh, .node = NO_NODE};
    holdout->parts = whole;
    holdout->part_count = 1;
    bool is_partial = playback_is_partial(block);
    if (!whole->mesh || !has_nodes(block) || !(is_partial || whole->mesh->is_animated))
        return;
    g_autoptr(GError) error = NULL;
    take_parts(block, &error);
    if (error && is_partial)
        block_error(block, "shape", "%s", error->message);
    else if (error)
        block_warn(block, "shape", "the holdout stands still, because of %s", error->message);
}

const Table holdout_table = {sizeof(Holdout), holdout_fields, holdout_derived, "shape",
                             .finish = finish_holdout};
