#include "load/fields/emitter_strips.h"

#include "load/assets/asset_types.h"
#include "load/binding/bind.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

// A wide picture shows the corners that a thin line hides.
enum { PICTURED_TRAIL_SEGMENTS = 64 };

static bool has_no_image(const Block *block) {
    return !block_get(block, "image");
}

static const Condition without_image = {"without `image`", has_no_image, NAMES("image")};

// clang-format off
#define STRIP_FIELDS                                                                               \
    {FIELD_AS("sprite", strip.sprite, type_choice), "soft",                                        \
     "The built-in picture that runs along it.", CHOICES("soft", "band", "wisps", "plasma"),       \
     .only = &without_image,                                                                       \
     .file_hint = "; for a picture file, write `image` in place of `sprite`"},                     \
    {FIELD_AS("image", strip.image, type_image), NULL,                                             \
     "A picture to run along it in place of `sprite`, with its width along the length.",           \
     .mistaken_name = "texture"},                                                                  \
    {FIELD_AS("tile", strip.tile, type_number), "0",                                               \
     "Repeats the picture at this length. 0 stretches it from end to end.", "units",               \
     RANGE(0, 1e9)},                                                                               \
    {FIELD_AS("scroll", strip.scroll, type_number), "0",                                           \
     "How fast the picture runs towards the far end.", "pictures per second", RANGE(-1e4, 1e4)},   \
    {FIELD_AS("twist", strip.twist, type_number), "0",                                             \
     "How far it turns about its own length from end to end.", "degrees", RANGE(-1e5, 1e5)},       \
    {FIELD_AS("spin", strip.spin, type_number), "0", "How fast it turns about its own length.",    \
     "degrees per second", RANGE(-1e5, 1e5)},                                                      \
    {FIELD_AS("width_along", strip.width_along, type_number), NULL,                                \
     "Multiplies the width, from the particle (0) to the far end (1).", RANGE(0, 1e6),             \
     .forms = OVER_LIFE},                                                                          \
    {FIELD_AS("color_along", strip.color_along, type_color), NULL,                                 \
     "Multiplies the colour, from the particle (0) to the far end (1).", .forms = OVER_LIFE},      \
    {FIELD_AS("opacity_along", strip.opacity_along, type_number), NULL,                            \
     "Multiplies the opacity, from the particle (0) to the far end (1).", RANGE(0, 1),             \
     .forms = OVER_LIFE}
// clang-format on

#define OWNER Trail
static const Field trail_fields[] = {
    {FIELD(length, type_number), "0", "How much of the particle's past path is drawn behind it.",
     "seconds", RANGE(0, MOST_SECONDS)},
    {FIELD(style, type_choice), "ribbon",
     "A ribbon narrows and fades towards its end, unless `width_along` and `opacity_along` say "
     "otherwise. A line is the same all along.",
     CHOICES("ribbon", "line")},
    {FIELD(width, type_number), "1", "The trail's width, as a multiple of the particle's size.",
     RANGE(0, 1e6)},
    {FIELD(opacity, type_number), "1", "The trail's opacity, as a multiple of the particle's.",
     RANGE(0, 1)},
    {FIELD(segments, type_integer), "16",
     "The number of straight pieces in a trail. More of them follow a winding path better. With "
     "a picture, a twist or a curve along it, the default is 64.",
     RANGE(1, 256)},
    STRIP_FIELDS,
    {0},
};
static const Field trail_derived[] = {{FIELD_AS("present", strip.present, type_bool)}, {0}};
#undef OWNER

static void finish_trail(Block *block) {
    Trail *trail = block->object;
    StripLook *strip = &trail->strip;
    // Defaults that are only spelled out ask for nothing.
    strip->present =
        trail->length > 0 &&
        (strip->image || strip->sprite != STRIP_SOFT || strip->twist != 0 || strip->spin != 0 ||
         strip->width_along.count || strip->color_along.count || strip->opacity_along.count);
    if (strip->present && !block_get(block, "segments"))
        trail->segments = PICTURED_TRAIL_SEGMENTS;
}

const Table trail_table = {sizeof(Trail), trail_fields, .derived = trail_derived,
                           .shorthand = "length", .finish = finish_trail};

#define OWNER Beam
static const Field beam_fields[] = {
    {FIELD(to, type_position), NULL, "Where the beam ends. Its keys are read as time passes.",
     .forms = ANY_FORM},
    {FIELD(from, type_position), NULL, "Where the beam begins. Its keys are read as time passes.",
     .forms = ANY_FORM, .otherwise = "at the particle"},
    {FIELD(segments, type_integer), "32",
     "The number of pieces in a beam. More of them follow its curves and its twist better.",
     RANGE(1, 256)},
    STRIP_FIELDS,
    {0},
};
#undef OWNER

static void finish_beam(Block *block) {
    Beam *beam = block->object;
    beam->strip.present = beam->to.form != VALUE_ABSENT;
    if (!beam->strip.present && block->map->count > 0 && block_trusts(block, NAMES("to")))
        block_error(block, NULL, "a beam needs `to`, the place where it ends");
}

const Table beam_table = {sizeof(Beam), beam_fields, .shorthand = "to", .finish = finish_beam,
                          .lookalike = {NAMES("width", "size", "thickness"),
                                        "a beam is as wide as the emitter's `size`"}};
