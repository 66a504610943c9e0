#include "load/fields/scene_fields.h"

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/fields/bolt_fields.h"
#include "load/fields/camera_fields.h"
#include "load/fields/clock_fields.h"
#include "load/fields/effect_fields.h"
#include "load/fields/emitter_fields.h"
#include "load/fields/gas_fields.h"
#include "load/fields/holdout_fields.h"
#include "load/fields/points_and_kinds.h"
#include "load/paths/path_fields.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/types/value_forms.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

#define OWNER Bloom
static const Field bloom_fields[] = {
    {FIELD(strength, type_number), "0.5",
     "How much of the light above `threshold` is added to the picture as glow.", RANGE(0, 1000),
     .forms = KEYED},
    {FIELD(radius, type_number), "0.5",
     "How wide the glow is, from a tight halo at 0 to a wide one at 1.", RANGE(0, 1),
     .forms = KEYED},
    {FIELD(threshold, type_number), "0", "Only light brighter than this glows. White is 1.",
     RANGE(0, 1e9), .forms = KEYED},
    {FIELD(tint, type_color), "white", "A colour that multiplies the glow.", .forms = KEYED},
    {0},
};
#undef OWNER

static const Table bloom_table = {sizeof(Bloom), bloom_fields, .shorthand = "strength"};

static bool has_shadows(const Block *block) {
    return ((const Sun *)block->object)->shadows;
}

static const Condition with_shadows = {"with `shadows`", has_shadows, NAMES("shadows")};

#define OWNER Sun
static const Field light_fields[] = {
    {FIELD(direction, type_axis), "[-0.4, 0.8, 0.45]",
     .help = "The direction from the scene towards the light."},
    {FIELD(color, type_color), "[0.8, 0.8, 0.8]", .help = "The light on a surface that faces it."},
    {FIELD(ambient, type_color), "[0.2, 0.2, 0.2]", .help = "The light that comes from all sides."},
    {FIELD(shadows, type_bool), "false",
     .help = "Holdouts, and particles that cover, shade `lit` particles and gas. `lit` particles "
             "also scatter light forwards."},
    {FIELD(density, type_number), "1",
     "Multiplies how much light is blocked on its way to `lit` particles. Less lets it in deeper.",
     RANGE(0, 1000), .only = &with_shadows},
    {FIELD(forward, type_number), "0.4",
     "The share of light that `lit` particles scatter forwards, which gives backlit smoke its "
     "bright rim.",
     RANGE(0, 1), .only = &with_shadows},
    {0},
};
#undef OWNER

static const Table light_table = {sizeof(Sun), .fields = light_fields};

static bool holds_lit_emitter(const Scene *scene) {
    if (scene->gas_count > 0)
        return true;
    for (int i = 0; i < scene->emitter_count; i++)
        if (scene->emitters[i].lit)
            return true;
    for (int i = 0; i < scene->effect_count; i++)
        if (scene->effects[i].scene && holds_lit_emitter(scene->effects[i].scene))
            return true;
    return false;
}

static bool has_lit_emitter(const Block *block) {
    return holds_lit_emitter(block->object) || scene_has_catcher(block->object);
}

static const Condition with_lit = {
    "when one of the `emitters` is `lit`, there is `gas`, or a holdout has `catch`",
    has_lit_emitter,
    NAMES("emitters.*.lit", "emitters.*.kind", "particles.*.lit", "effects", "gas",
          "holdouts.*.catch")};

#define OWNER DepthPass
static const Field depth_pass_fields[] = {
    {FIELD(file, type_sequence), NULL, .help = "An EXR file, or a sequence of them."},
    {FIELD(channel, type_name), NULL, "The channel that holds the depth.",
     .otherwise = "the one that is named as a depth, or else the only one"},
    {FIELD(measure, type_choice), "planar",
     "What the file holds. `planar` is the distance along the camera's axis, as Blender writes "
     "it. `radial` is the distance from the camera. `inverse` is 1 over `planar`, as Nuke writes "
     "it.",
     CHOICES("planar", "radial", "inverse")},
    {FIELD(scale, type_number), "1",
     "The scene's units in one of the file's: 0.01 for centimetres in a scene of metres.",
     ABOVE(0, 1e9)},
    {0},
};
#undef OWNER

static void finish_depth_pass(Block *block) {
    bool has_settings =
        block_get(block, "channel") || block_get(block, "measure") || block_get(block, "scale");
    if (has_settings && !block_get(block, "file"))
        block_error(block, NULL, "a depth pass needs a `file`");
}

static const Table depth_pass_table = {sizeof(DepthPass), depth_pass_fields, .shorthand = "file",
                                       .finish = finish_depth_pass};

static bool has_matte(const Block *block) {
    return block_get(block, "matte");
}

static const Condition with_matte = {"with a `matte`", has_matte, NAMES("matte")};

static bool bind_version(Loader *loader, const Field *field, const Node *node, void *scene) {
    (void)scene;
    double version = 0;
    return read_number(loader, field, node, &version) &&
           (version == 1 || problems_add(loader->problems, node->place,
                                         "this fulmen reads scenes of version 1, not %g", version));
}

static const FieldType type_version = {"1", "{'const':1}", .bind = bind_version};

// Paths, points and kinds come before all that may name them, size and rate before the camera, and
// the seed and the elements before the effects.
#define OWNER Scene
static const Field scene_fields[] = {
    {UNSTORED("version", type_version), "1", .help = "The version of the scene format."},
    {FIELD(size, type_pixels), "[1920, 1080]", "The size of the picture.", "pixels",
     RANGE(1, IMAGE_MAX_SIDE), .outermost_only = true},
    {FIELD(fps, type_frame_rate), "24",
     "The frame rate. 23.976, 29.97 and 59.94 mean the exact rates 24000/1001 and so on.",
     "frames per second", RANGE(0.001, 100000)},
    {FIELD(duration, type_number), "2",
     "The length of the scene. It has `duration` times `fps` frames, rounded up.", "seconds",
     ABOVE(0, MOST_SECONDS)},
    {FIELD(first_frame, type_integer), "1", .help = "The number of the frame that shows time 0.",
     .outermost_only = true},
    {FIELD(seed, type_integer), "0",
     "Chooses all the random values. Another seed gives another variation of the same effect.",
     RANGE(-0x1p63, 0x1p63)},
    {FIELD(loop, type_bool), "false",
     .help = "Makes the scene repeat without a seam: the frame after the last is the same as the "
             "first."},
    {FIELD_AS("time_scale", clock.scale, type_number), "1",
     "How fast time runs for emitters, bolts and effects. 0.25 is slow motion, 0 stands still, and "
     "below 0 it runs backwards. The camera, holdouts, plate, bloom and exposure keep the frame's "
     "time.",
     RANGE(-MOST_TIME_SCALE, MOST_TIME_SCALE), .only = &without_time,
     .keys_hint = TIME_SCALE_KEYS_HINT},
    {FIELD_AS("time", clock.keys, type_number), NULL,
     "The time of emitters, bolts and effects, with keys at the frame's time. It makes ramps, "
     "freezes and rewinds. One number freezes them there.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS), .forms = KEYED},
    {FIELD(shutter, type_number), "0.5",
     "The amount of motion blur: how long the shutter is open, centred on the frame's time. 0 "
     "turns it off.",
     "frames", RANGE(0, 4), .outermost_only = true},
    {FIELD(antialias, type_bool), "true",
     .help = "Smooths the edges of meshes. Sprites and bolts are always smooth.",
     .outermost_only = true},
    {FIELD(background, type_color), NULL,
     "A colour under the effect, which makes the image opaque.", .keyword = "transparent",
     .otherwise = "transparent", .outermost_only = true},
    {FIELD(plate, type_sequence), NULL,
     .help = "Footage to render the effect over: an image, a video, or a sequence such as "
             "shot.####.png.",
     .outermost_only = true},
    {FIELD(matte, type_sequence), NULL,
     .help =
         "An image, a video or a sequence that hides the effect where it is white. It acts before "
         "bloom, so glow still spills over its edges.",
     .outermost_only = true},
    {FIELD(matte_channel, type_choice), "auto",
     "What holds the matte: its `grey` times its alpha, or its `alpha` alone. `auto` takes the "
     "alpha if the matte is all black and partly transparent.",
     CHOICES("auto", "grey", "alpha"), .only = &with_matte, .outermost_only = true},
    {FIELD(depth_pass, type_block), NULL,
     "The depth pass of a 3D render of the footage. It hides what is behind it, as a holdout does.",
     .table = &depth_pass_table, .outermost_only = true},
    {FIELD(exposure, type_number), "0",
     "Brightens or darkens the effect. Each stop doubles its light.", "stops", RANGE(-40, 40),
     .forms = KEYED, .outermost_only = true},
    {FIELD(tonemap, type_choice), "neutral",
     "The curve that fits bright light into the range of a display. `none` clips it at white.",
     CHOICES("none", "neutral", "aces", "agx"), .outermost_only = true},
    {FIELD(dither, type_bool), "false",
     .help = "Adds fine noise, which hides the bands in an 8-bit glow.", .outermost_only = true},
    {FIELDS(paths, path_count, type_named), NULL,
     "Named lines in space, made from text, an SVG file or points. Arcs, points and emitters "
     "follow one with `along`.",
     .table = &path_table},
    {UNSTORED("points", type_points), NULL,
     .help = "Named places, fixed or moving. Any position may be the name of one. One that travels "
             "on a path has `along`, the path's name, and `progress`, a fraction of its length."},
    {UNSTORED("particles", type_kinds), NULL,
     "Kinds of particle. A kind is a named set of emitter fields, which an emitter takes over with "
     "`kind`.",
     .table = &emitter_table},
    {FIELD(bloom, type_block), NULL, "The glow around bright light.", .table = &bloom_table,
     .outermost_only = true},
    {FIELD(camera, type_block), NULL, "What the scene is seen through.", .table = &camera_table,
     .outermost_only = true},
    {FIELD(light, type_block), NULL,
     "The light that shines on particles with `lit: true`, besides that of lightning.",
     .table = &light_table, .only = &with_lit, .outermost_only = true},
    {FIELDS(emitters, emitter_count, type_named), NULL, "The sources of particles.",
     .table = &emitter_table},
    {FIELDS_AS("lightning", bolts, bolt_count, type_named), NULL,
     "The bolts: strikes, arcs and ribbons.", .table = &bolt_table},
    {FIELDS_AS("gas", gases, gas_count, type_named), NULL,
     "Fire and smoke that are simulated in a box.", .table = &gas_table},
    {FIELDS(effects, effect_count, type_named), NULL,
     "Other scene files and presets, placed in this scene.", .table = &effect_table},
    {FIELDS(holdouts, holdout_count, type_named), NULL,
     "Stand-ins for objects in the footage. They are not drawn, but hide what is behind them, "
     "whatever its `order`.",
     .table = &holdout_table, .outermost_only = true},
    {0},
};
static const Field scene_derived[] = {{FIELD(has_background, type_bool)}, {0}};
#undef OWNER

static void finish_scene(Block *block) {
    Scene *scene = block->object;
    finish_clock(&scene->clock);
    scene->has_background =
        block_get(block, "background") && !block_has_keyword(block, "background");
    if (scene_frame_count(scene) > MOST_FRAMES && block_trusts(block, NAMES("duration", "fps")))
        block_error(block, block_get(block, "duration") ? "duration" : "fps",
                    "the scene passes the limit of %s frames", spelling_words(MOST_FRAMES).text);
}

const Table scene_table = {sizeof(Scene), scene_fields, .derived = scene_derived,
                           .finish = finish_scene, .is_top_level = true};
