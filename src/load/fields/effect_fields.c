#include "load/fields/effect_fields.h"

#include <string.h>

#include "base/embedded.h"
#include "base/suggest.h"
#include "load/binding/bind.h"
#include "load/binding/mistakes.h"
#include "load/checks/emitter_rules.h"
#include "load/fields/clock_fields.h"
#include "load/fields/emitter_blocks.h"
#include "load/inner_scenes.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

static bool bind_preset(Loader *loader, const Field *field, const Node *node, void *effect) {
    (void)effect;
    g_auto(GStrv) names = embedded_preset_names();
    if (spelling_find(node->text, (const char *const *)names) >= 0)
        return true;
    const char *nearest = suggest_nearest(node->text, (const char *const *)names);
    if (nearest && !strpbrk(node->text, "./"))
        return report_unknown(loader, node, "preset", nearest);
    return report_expected(loader, field, node, type_preset.noun);
}

const FieldType type_preset = {"the name of a preset that `fulmen new` lists", .bind = bind_preset};

static bool bind_overrides(Loader *loader, const Field *field, const Node *node, void *effect) {
    (void)effect;
    return node->type == NODE_MAP || node->type == NODE_BLANK ||
           report_expected(loader, field, node, field->type->noun);
}

static const FieldType type_overrides = {"a map of paths to values, such as {emitters.a.rate: 40}",
                                         "{'type':'object'}", .bind = bind_overrides};
static const FieldType type_inner_scene = {.is_pointer = true};

// What each of the field `trigger`'s choices stands for.
static const Trigger TRIGGERS[] = {TRIGGER_BIRTH, TRIGGER_BOUNCE, TRIGGER_DEATH, TRIGGER_IMPACT};

#define OWNER Effect
static const Field effect_fields[] = {
    {UNSTORED("file", type_file_path), NULL,
     .help =
         "The scene file to place. It brings its emitters, bolts and effects. Its camera, size, "
         "bloom, light, backdrop and holdouts are not used."},
    {UNSTORED("preset", type_preset), NULL, "The preset to place, in place of a `file`.",
     .file_hint = "; for a scene file, write `file`"},
    {UNSTORED("set", type_overrides), NULL,
     .help = "Changes fields of the placed scene, each given by a path, as for `--set`, or by "
             "nested maps. A path to a file is relative to "
             "the scene that says it."},
    {FIELD(seed, type_integer), NULL, "The seed of the placed scene, as `--seed` gives it.",
     RANGE(-0x1p63, 0x1p63), .otherwise = "the placed scene's own"},

    {FIELD(position, type_position), "[0, 0, 0]",
     "Where the origin of the placed scene is. With `at` or `parent`, it is an offset from there.",
     .forms = ANY_FORM, .mistaken_name = "follow"},
    {FIELD(rotation, type_angles), "0",
     "Turns the effect about X, then Y, then Z. Its gravity, wind and floors turn with it.",
     "degrees", .forms = ANY_FORM},
    {FIELD(scale, type_number), "1",
     "Multiplies every length in the effect: sizes, speeds, gravity, eddies and the widths of "
     "bolts. Only a key may be 0.",
     RANGE(0, MOST_MAGNITUDE), .forms = ANY_FORM, .mistaken_name = "size"},
    {FIELD(attach, type_bool), "false",
     .help = "Living particles move, turn and grow with the effect. Without it, each stays where "
             "the effect stood at its birth."},

    {FIELD(start, type_number), "0",
     "This scene's time when the effect's is 0. With `parent`, it counts from each event.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS), .forms = RANDOM},
    {FIELD_AS("time_scale", clock.scale, type_number), "1",
     "How fast the effect's time runs. 0.25 is slow motion, 0 stands still, and below 0 it runs "
     "backwards.",
     RANGE(-MOST_TIME_SCALE, MOST_TIME_SCALE), .forms = RANDOM, .only = &without_time,
     .keys_hint = TIME_SCALE_KEYS_HINT},
    {FIELD_AS("time", clock.keys, type_number), NULL,
     "The effect's time, with keys at times that count from `start`. One number freezes it there.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS), .forms = KEYED},
    {FIELD(duration, type_number), NULL,
     "The effect's own time after which nothing more is born in it.", "seconds",
     RANGE(0, MOST_SECONDS), .otherwise = "no end", .mistaken_name = "end"},

    {FIELD(hue, type_number), "0",
     "Turns all the effect's colours round the HSV wheel. 120 takes red to green.", "degrees",
     .mistaken_name = "color"},
    {FIELD(intensity, type_number), "1", "Multiplies the light that the effect gives.",
     RANGE(0, 1e9), .forms = ANY_FORM},
    {FIELD(order, type_integer), "0", "Is added to the `order` of all that is in the effect.",
     RANGE(-1000, 1000)},

    {FIELDS_AS("at", places, place_count, type_position), NULL,
     "Places that each get a copy of the effect. One place needs no list.", .forms = KEYED,
     .takes_one = true},
    {FIELD(copies, type_integer), "1",
     "How many copies there are, at each place or event. Each is a different take, and draws its "
     "own value from a range or a pick.",
     RANGE(1, MOST_LIVE_COPIES)},
    {FIELD(shape, type_block), NULL,
     "The region in which the copies are scattered. Its values must be constant.",
     .table = &shape_table},
    {FIELD_AS("parent", parent_name, type_name), NULL,
     .help = "The name of an emitter or a bolt, or of one inside another effect, as in sky.hit. A "
             "copy begins where and when the event in `trigger` happens."},
    {FIELD(trigger, type_choice), NULL,
     "The event that begins a copy. A parent particle has `birth`, `bounce` (its first 8) and "
     "`death`. A bolt has `impact`, once for each flash, at its first stroke.",
     CHOICES("birth", "bounce", "death", "impact"), .otherwise = "death, or impact for a bolt",
     .only = &with_parent},
    {0},
};
static const Field effect_derived[] = {{FIELD(scene, type_inner_scene)}, {0}};
#undef OWNER

static void check_shape(Block *block, const Shape *shape) {
    for (const Field *field = shape_table.fields; field->name; field++) {
        const Value *value = (const void *)((const char *)shape + field->offset);
        g_autofree char *path = g_strconcat("shape.", field->name, NULL);
        if (field->storage == STORE_VALUE && value->form > VALUE_CONSTANT)
            block_error(block, path, "'%s' must be constant in an effect's `shape`", field->name);
    }
}

static void check_places(Block *block, const Effect *effect) {
    if (block_get(block, "at") && effect->parent_name)
        block_error(block, "at", "'at' cannot go with `parent`, whose events give the places");
    else if (block_get(block, "at") && effect->place_count == 0)
        block_error(block, "at", "'at' must list one or more places");
    check_shape(block, &effect->shape);
    vec3s least;
    vec3s greatest;
    value_bounds(&effect->scale, &least, &greatest);
    if (least.x < 0)
        block_error(block, "scale", "'scale' must stay above 0, but its curve swings down to %g",
                    least.x);
    else if (least.x == 0 && effect->scale.form != VALUE_KEYS)
        block_error(block, "scale", "'scale' must be above 0; only a key may be 0");
}

static void load_source(Block *block, Effect *effect) {
    bool has_file = block_get(block, "file");
    bool has_preset = block_get(block, "preset");
    if (has_file && has_preset)
        block_error(block, "preset", "'%s' has both `file` and `preset`; give one", effect->name);
    else if (has_file || has_preset)
        effect->scene = inner_scene_load(block);
    else if (block_trusts(block, NAMES("file", "preset")))
        block_error(block, NULL, "'%s' places nothing; give it `file` or `preset`", effect->name);
    block->valid &= effect->scene != NULL;
}

static void finish_effect(Block *block) {
    Effect *effect = block->object;
    if (strchr(effect->name, '.'))
        block_error(block, NULL, "an effect's name cannot hold a dot, which leads into it");
    if (!block_get(block, "duration"))
        effect->duration = INFINITY;
    bool has_trigger = effect->parent_name && block_get(block, "trigger");
    effect->trigger = has_trigger ? TRIGGERS[effect->trigger] : TRIGGER_NONE;
    finish_clock(&effect->clock);
    check_places(block, effect);
    load_source(block, effect);
}

const Table effect_table = {sizeof(Effect),        effect_fields,      .derived = effect_derived,
                            .shorthand = "preset", .passes_on = "set", .finish = finish_effect};
