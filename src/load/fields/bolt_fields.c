#include "load/fields/bolt_fields.h"

#include "load/binding/bind.h"
#include "load/binding/relevance.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

#define STRIKE VARIANT(BOLT_STRIKE)
#define ARC VARIANT(BOLT_ARC)
#define RIBBON VARIANT(BOLT_RIBBON)

static const Bolt *bolt_of(const Block *block) {
    return block->object;
}

static bool grows_by_breakdown(const Block *block) {
    return bolt_of(block)->growth == GROWTH_BREAKDOWN;
}

static bool grows_as_fractal(const Block *block) {
    return !grows_by_breakdown(block);
}

static bool repeats(const Block *block) {
    return bolt_of(block)->rate > 0;
}

static bool is_chain(const Block *block) {
    return bolt_of(block)->through_count > 0;
}

static bool is_one_link(const Block *block) {
    return !is_chain(block);
}

static const Condition with_breakdown = {"with `growth: breakdown`", grows_by_breakdown,
                                         NAMES("growth")};
static const Condition with_fractal = {"with `growth: fractal`", grows_as_fractal, NAMES("growth")};
static const Condition with_rate = {"with a `rate`", repeats, NAMES("rate")};
static const Condition with_chain = {"with `through`", is_chain, NAMES("through")};
static const Condition without_chain = {"without `through`", is_one_link, NAMES("through")};

#define OWNER Obstacle
static const Field obstacle_fields[] = {
    {FIELD(shape, type_choice), "sphere", "Its shape. A box is square to the axes.",
     CHOICES("sphere", "box")},
    {FIELD(position, type_vector), "[0, 0, 0]", "Its centre."},
    {FIELD(size, type_size), "1", "Its diameter or edge, for all axes or for each.",
     ABOVE(0, MOST_MAGNITUDE)},
    {0},
};
#undef OWNER
static const Table obstacle_table = {.size = sizeof(Obstacle), .fields = obstacle_fields};

#define OWNER Swell
static const Field swell_fields[] = {
    {FIELD(amount, type_number), "0.5", "How much narrower the rest of the ribbon is.",
     RANGE(0, 1)},
    {FIELD(length, type_number), "0.6", "Its share of the ribbon's length.", ABOVE(0, 1)},
    {FIELD(speed, type_number), "1", "How fast it travels from `from` to `to`, again and again.",
     .unit = "lengths a second", RANGE(-1000, 1000)},
    {0},
};
#undef OWNER
static const Table swell_table = {.size = sizeof(Swell), .fields = swell_fields};

static void finish_transition(Block *block) {
    const Transition *transition = block->object;
    if (transition->end < transition->start && block_trusts(block, NAMES("start", "end")))
        block_error(block, "end", "'end' (%g) comes before 'start' (%g)", transition->end,
                    transition->start);
}

#define OWNER Transition
static const Field transition_fields[] = {
    {FIELD(start, type_number), NULL, "When it begins, as a share of `duration`.", RANGE(0, 1)},
    {FIELD(end, type_number), NULL, "When it is complete, as a share of `duration`.", RANGE(0, 1)},
    {FIELD(ease, type_ease), NULL, "How it gets there."},
    {0},
};
#undef OWNER
static const Table transition_table = {
    .size = sizeof(Transition), .fields = transition_fields, .finish = finish_transition};

#define OWNER Bolt
static const Field bolt_fields[] = {
    {FIELD(type, type_choice), "strike",
     "A natural flash, a lasting discharge, or a stylised flat zigzag.",
     CHOICES("strike", "arc", "ribbon")},
    {FIELD(from, type_position), "[0, 3, 0]", "Where it starts.", .forms = ANY_FORM},
    {FIELD(to, type_position), "[0, -3, 0]", "Where it lands.", .forms = ANY_FORM},
    {FIELD(start, type_number), "0", "When it begins.", .unit = "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS)},
    {FIELD(duration, type_number), NULL,
     "How long one flash lasts, from leader to fade, or how long an arc burns.", .unit = "seconds",
     RANGE(0, MOST_SECONDS), .default_by_variant = {[BOLT_STRIKE] = "0.37", [BOLT_RIBBON] = "1"},
     .otherwise = "no end"},
    {FIELD(rate, type_number), "0",
     "The mean rate of flashes in a storm, or the rate at which an arc snaps to a new path. "
     "0 is a single flash or path.",
     .unit = "a second", RANGE(0, 1000), .default_by_variant = {[BOLT_ARC] = "6"}},
    {FIELD(end, type_number), NULL, "When a storm's last flash may begin.", .unit = "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS), .otherwise = "no end", .variants = STRIKE | RIBBON,
     .only = &with_rate},
    {FIELD(region, type_vector), "[0, 0, 0]",
     "The edges of a box. Each flash is shifted, both ends together, to a random place in it.",
     RANGE(0, MOST_MAGNITUDE), .variants = STRIKE | RIBBON},
    {FIELD(width, type_number), "0.03", "The diameter of the main channel's core.",
     RANGE(0, MOST_MAGNITUDE), .forms = ANY_FORM, .default_by_variant = {[BOLT_RIBBON] = "0.3"}},
    {FIELD(color, type_color), "'#b0c0ff'",
     "The colour of the sheath, the thin branches and the glow.", .forms = ANY_FORM},
    {FIELD(color_end, type_color), NULL, "The colour that it turns to near `to`.",
     .forms = ANY_FORM, .otherwise = "`color`"},
    {FIELD(intensity, type_number), "8",
     "The light in the core. For a strike, that of its first stroke in one frame at 24 fps.",
     RANGE(0, 1e30), .forms = ANY_FORM, .default_by_variant = {[BOLT_RIBBON] = "2"}},
    {FIELD(taper, type_number), "0",
     "How far it thins towards `to`, or a ribbon towards both ends. 1 is to nothing; below 0 it "
     "flares.",
     RANGE(-1, 1), .default_by_variant = {[BOLT_RIBBON] = "1"}},
    {FIELD(flash, type_number), "1", "Scales the light that it throws on `lit` particles.",
     RANGE(0, 1000)},
    {FIELD(order, type_integer), "0", "Higher is drawn in front, whatever the depth."},

    {FIELD(core, type_number), "0.4", "How white the core is; 0 leaves it the bolt's colour.",
     RANGE(0, 1), .variants = STRIKE | ARC},
    {FIELD(sheath, type_number), "0.16",
     "The light of the coloured sheath, as a share of the core's.", RANGE(0, 100),
     .variants = STRIKE | ARC},
    {FIELD(sheath_width, type_number), "5.5", "The sheath's diameter, times `width`.",
     RANGE(1, 100), .variants = STRIKE | ARC},
    {FIELD(flicker, type_number), "0.7", "How far an arc's light or a strike's afterglow swings.",
     RANGE(0, 1), .variants = STRIKE | ARC, .default_by_variant = {[BOLT_ARC] = "0.4"}},
    {FIELD(jaggedness, type_number), "17",
     "The mean turn from one segment to the next, as a camera sees it.", .unit = "degrees",
     RANGE(0, 45), .variants = STRIKE | ARC},
    {FIELD(branches, type_integer), "10", "How many branches leave the main channel.",
     RANGE(0, MOST_BRANCHES), .variants = STRIKE | ARC, .default_by_variant = {[BOLT_ARC] = "3"}},
    {FIELD(generations, type_integer), "4",
     "1 is plain branches, 2 gives those branches, and so on.", RANGE(1, 6),
     .variants = STRIKE | ARC},
    {FIELD(branch_angle, type_number), "43", "The mean angle between the two limbs of a fork.",
     .unit = "degrees", RANGE(0, 90), .variants = STRIKE | ARC},
    {FIELD(branch_length, type_number), "0.65",
     "The longest branch, as a share of the bolt's length.", ABOVE(0, 1), .variants = STRIKE | ARC,
     .default_by_variant = {[BOLT_ARC] = "0.3"}, .only = &with_fractal},
    {FIELD(branch_intensity, type_number), "1", "Scales the light of the branches.", RANGE(0, 100),
     .variants = STRIKE | ARC},
    {FIELD(growth, type_choice), "fractal",
     "How the path is found. Dielectric breakdown seeks out targets and goes round obstacles.",
     CHOICES("fractal", "breakdown"), .variants = STRIKE | ARC},
    {FIELD(segments, type_integer), "3000",
     "About how many steps the breakdown grows, in all its limbs.",
     RANGE(16, MOST_BREAKDOWN_SEGMENTS), .variants = STRIKE | ARC, .only = &with_breakdown},
    {FIELDS(targets, target_count, type_position), NULL,
     "More places to land. The one that the growth reaches first, of these and `to`, is struck.",
     .forms = ANY_FORM, .variants = STRIKE | ARC, .only = &with_breakdown},
    {FIELDS(obstacles, obstacle_count, type_named), NULL, "Unseen shapes that the path goes round.",
     .table = &obstacle_table, RANGE(0, MOST_OBSTACLES), .variants = STRIKE | ARC,
     .only = &with_breakdown},

    {FIELD(leader, type_number), NULL,
     "How long the leader takes to step down; the first stroke follows. At most half of "
     "`duration`.",
     .unit = "seconds", RANGE(0, MOST_SECONDS), .otherwise = "0.012, or less in a short flash",
     .variants = STRIKE},
    {FIELD(leader_intensity, type_number), "0.015",
     "The leader's light, as a share of `intensity`.", RANGE(0, 100), .variants = STRIKE},
    {FIELD(strokes, type_number), NULL, "The return strokes in a flash, rounded to a whole number.",
     RANGE(1, MOST_STROKES), .forms = ANY_FORM,
     .otherwise = "drawn as in nature, 3 to 4 on average", .variants = STRIKE},
    {FIELD(interval, type_number), "{min: 0.035, max: 0.06}",
     "The time from one stroke to the next.", .unit = "seconds", ABOVE(0, MOST_SECONDS),
     .forms = ANY_FORM, .variants = STRIKE},
    {FIELD(afterglow, type_number), "0.3",
     "The continuing glow that fades over the rest of the flash, as a share of `intensity`.",
     RANGE(0, 100), .forms = ANY_FORM, .variants = STRIKE},

    {FIELDS(through, through_count, type_position), NULL,
     "Points that a chain passes on its way from `from` to `to`.", .forms = ANY_FORM,
     .variants = ARC},
    {FIELD(hop, type_number), "0", "The delay from one link of a chain to the next.",
     .unit = "seconds", RANGE(0, MOST_SECONDS), .variants = ARC, .only = &with_chain},
    {FIELD(strands, type_integer), "1", "How many paths burn at once.", RANGE(1, MOST_STRANDS),
     .variants = ARC},
    {FIELD(spread, type_number), "0",
     "Fans the strands out in a cone of this half angle about the line to `to`; 180 is every "
     "direction.",
     .unit = "degrees", RANGE(0, 180), .variants = ARC, .only = &without_chain},
    {FIELD(reach, type_number), "1", "Each path's length, times the distance to `to`.",
     RANGE(0, 1000), .forms = ANY_FORM, .variants = ARC, .only = &without_chain},
    {FIELD(writhe, type_number), "0.04", "How far a path sways, as a share of its length.",
     RANGE(0, 1), .variants = ARC},
    {FIELD(writhe_speed, type_number), "2", "How fast it sways.", .unit = "a second",
     RANGE(0, 1000), .variants = ARC},
    {FIELD(bow, type_vector), "[0, 0, 0]", "How far a path's middle has drifted when it snaps.",
     .forms = ANY_FORM, .variants = ARC},

    {FIELD(points, type_integer), "15", "The corners of the zigzag, its ends included.",
     RANGE(2, 1000), .variants = RIBBON},
    {FIELD(jitter, type_number), NULL, "How far each corner may lie aside, on both cross axes.",
     RANGE(0, MOST_MAGNITUDE), .forms = ANY_FORM, .otherwise = "a thirtieth of the length",
     .variants = RIBBON},
    {FIELD(swell, type_block), NULL, "A swelling that travels along it.", .table = &swell_table,
     .variants = RIBBON},
    {FIELD(morph, type_block), "{start: 0.1, end: 0.4, ease: out_cubic}",
     "Its change to a second random shape.", .table = &transition_table, .variants = RIBBON},
    {FIELD(fade, type_block), "{start: 0.5, end: 1, ease: in_out_cubic}",
     "Its narrowing to nothing.", .table = &transition_table, .variants = RIBBON},
    {0},
};
#undef OWNER

static void finish_times(Block *block) {
    Bolt *bolt = block->object;
    if (bolt->type == BOLT_ARC && !block_get(block, "duration"))
        bolt->duration = INFINITY;
    if (!block_get(block, "end"))
        bolt->end = INFINITY;
    if (bolt->end <= bolt->start && block_trusts(block, NAMES("start")))
        block_error(block, "end", "'end' (%g) must come after 'start' (%g)", bolt->end,
                    bolt->start);
    if (!block_get(block, "leader"))
        bolt->leader = fmin(0.012, bolt->duration / 4);
    if (bolt->leader > bolt->duration / 2 && block_trusts(block, NAMES("duration")))
        block_error(block, "leader", "'leader' (%g) must be at most half of 'duration' (%g)",
                    bolt->leader, bolt->duration);
    if (bolt->hop > 0 && bolt->hop * bolt->through_count >= bolt->duration)
        block_error(block, "hop", "the chain's last link would begin after 'duration' (%g) is over",
                    bolt->duration);
}

static void finish_bolt(Block *block) {
    const Bolt *bolt = bolt_of(block);
    finish_times(block);
    if (bolt->target_count > MOST_TARGETS)
        block_error(block, "targets", "'targets' has %d entries; the limit is %d",
                    bolt->target_count, MOST_TARGETS);
    if (is_chain(block) && bolt->target_count > 0)
        refuse_field(block, "targets", without_chain.words, without_chain.depends_on);
}

const Table bolt_table = {.size = sizeof(Bolt), .fields = bolt_fields, .finish = finish_bolt};
