#include "load/fields/scene_fields.h"

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/fields/bolt_fields.h"
#include "load/fields/camera_fields.h"
#include "load/fields/emitter_fields.h"
#include "load/fields/points_and_kinds.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/types/value_forms.h"
#include "scene/limits.h"

#define OWNER Bloom
static const Field bloom_fields[] = {
    {FIELD(strength, type_number), "0.5",
     "How much of the light above `threshold` is added as glow.", RANGE(0, 1000), .forms = KEYED},
    {FIELD(radius, type_number), "0.5", "Moves the glow from a tight halo to a wide one.",
     RANGE(0, 1), .forms = KEYED},
    {FIELD(threshold, type_number), "0", "Only the light above this glows.", RANGE(0, 1e9),
     .forms = KEYED},
    {FIELD(tint, type_color), "white", "Multiplies the glow.", .forms = KEYED},
    {0},
};
#undef OWNER

static const Table bloom_table = {sizeof(Bloom), bloom_fields, .shorthand = "strength"};

#define OWNER Sun
static const Field light_fields[] = {
    {FIELD(direction, type_axis), "[-0.4, 0.8, 0.45]", .help = "Points towards the light."},
    {FIELD(color, type_color), "[0.8, 0.8, 0.8]", .help = "The light on a surface that faces it."},
    {FIELD(ambient, type_color), "[0.2, 0.2, 0.2]", .help = "The light that comes from all sides."},
    {0},
};
#undef OWNER

static const Table light_table = {sizeof(Sun), .fields = light_fields};

#define OWNER Holdout
static const Field holdout_fields[] = {
    {FIELD(shape, type_mesh), NULL, "Built-in shapes are centred and 1 across; the plane faces +Z.",
     .required = true},
    {FIELD(position, type_position), "[0, 0, 0]", "Where its centre is.", .forms = KEYED},
    {FIELD(rotation, type_angles), "0", "Turns it about X, then Y, then Z.", "degrees",
     .forms = KEYED},
    {FIELD(size, type_size), "1", "Scales the shape.", "units", RANGE(0, 1e9), .forms = KEYED},
    {0},
};
#undef OWNER

static const Table holdout_table = {sizeof(Holdout), holdout_fields, .shorthand = "shape"};

static bool has_lit_emitter(const Block *block) {
    const Scene *scene = block->object;
    for (int i = 0; i < scene->emitter_count; i++)
        if (scene->emitters[i].lit)
            return true;
    return false;
}

static const Condition with_lit = {"when one of the `emitters` is `lit`", has_lit_emitter,
                                   NAMES("emitters.*.lit", "emitters.*.kind", "particles.*.lit")};

static bool bind_version(Loader *loader, const Field *field, const Node *node, void *scene) {
    (void)scene;
    double version = 0;
    return read_number(loader, field, node, &version) &&
           (version == 1 || problems_add(loader->problems, node->place,
                                         "this fulmen reads scenes of version 1, not %g", version));
}

static const FieldType type_version = {"1", "{'const':1}", .bind = bind_version};

// Points and kinds come before all that may name them, and size and rate before the camera.
#define OWNER Scene
static const Field scene_fields[] = {
    {UNSTORED("version", type_version), "1", .help = "The version of the scene format."},
    {FIELD(size, type_pixels), "[1920, 1080]", "The size of the picture.", "pixels",
     RANGE(1, IMAGE_MAX_SIDE)},
    {FIELD(fps, type_frame_rate), "24",
     "The frame rate. 23.976, 29.97 and 59.94 mean the exact rates 24000/1001 and so on.",
     "frames a second", RANGE(0.001, 100000)},
    {FIELD(duration, type_number), "2", "The scene has ceil(duration * fps) frames.", "seconds",
     ABOVE(0, MOST_SECONDS)},
    {FIELD(first_frame, type_integer), "1", .help = "The number of the frame that shows time 0."},
    {FIELD(seed, type_integer), "0", "Another seed gives another take of the same effect.",
     RANGE(-0x1p63, 0x1p63)},
    {FIELD(loop, type_bool), "false", .help = "Makes the frame after the last equal the first."},
    {FIELD(shutter, type_number), "0.5",
     "Motion blur: how long the shutter is open, centred on the frame's time.", "frames",
     RANGE(0, 4)},
    {FIELD(antialias, type_bool), "true",
     .help = "Smooths the edges of meshes. Sprites and bolts are always smooth."},
    {FIELD(background, type_color), NULL,
     "A colour under the effect, which makes the image opaque.", .keyword = "transparent",
     .otherwise = "transparent"},
    {FIELD(plate, type_sequence), NULL,
     .help = "An image, or a sequence such as shot.####.png, to render over."},
    {FIELD(matte, type_sequence), NULL,
     .help = "An image or a sequence that hides the effect, before bloom, where it is white."},
    {FIELD(exposure, type_number), "0", "Each stop doubles the effect's light.", "stops",
     RANGE(-40, 40), .forms = KEYED},
    {FIELD(tonemap, type_choice), "neutral",
     "How bright light is brought into range; none clips it.",
     CHOICES("none", "neutral", "aces", "agx")},
    {FIELD(dither, type_bool), "false", .help = "Hides banding in 8-bit glow with fine noise."},
    {UNSTORED("points", type_points), NULL,
     .help = "Named places, fixed or moving, that any position may use."},
    {UNSTORED("particles", type_kinds), NULL,
     "Named kinds of particle. Each holds any emitter fields, for emitters to use with `kind`.",
     .table = &emitter_table},
    {FIELD(bloom, type_block), NULL, "The glow around bright light.", .table = &bloom_table},
    {FIELD(camera, type_block), NULL, "What the scene is seen through.", .table = &camera_table},
    {FIELD(light, type_block), NULL, "What shines on `lit` particles, besides lightning.",
     .table = &light_table, .only = &with_lit},
    {FIELDS(emitters, emitter_count, type_named), NULL, "The sources of particles.",
     .table = &emitter_table},
    {FIELDS_AS("lightning", bolts, bolt_count, type_named), NULL, "Strikes, arcs and ribbons.",
     .table = &bolt_table},
    {FIELDS(holdouts, holdout_count, type_named), NULL,
     "Unseen objects that hide what is behind them.", .table = &holdout_table},
    {0},
};
static const Field scene_derived[] = {{FIELD(has_background, type_bool)}, {0}};
#undef OWNER

static void finish_scene(Block *block) {
    Scene *scene = block->object;
    scene->has_background =
        block_get(block, "background") && !block_has_keyword(block, "background");
    if (scene_frame_count(scene) > MOST_FRAMES && block_trusts(block, NAMES("duration", "fps")))
        block_error(block, block_get(block, "duration") ? "duration" : "fps",
                    "the scene passes the limit of %d frames", MOST_FRAMES);
}

const Table scene_table = {sizeof(Scene), scene_fields, .derived = scene_derived,
                           .finish = finish_scene, .is_top_level = true};
