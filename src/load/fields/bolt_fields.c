#include "load/fields/bolt_fields.h"

#include "load/binding/bind.h"
#include "load/binding/relevance.h"
#include "load/paths/path_fields.h"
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

static bool follows_path(const Block *block) {
    return bolt_of(block)->type == BOLT_ARC && block_get(block, "along");
}

static bool is_free(const Block *block) {
    return !follows_path(block);
}

static bool seeks(const Block *block) {
    return block_get(block, "seek");
}

static bool meets_set(const Block *block) {
    return seeks(block) || block_get(block, "avoid");
}

static const Condition with_seek = {"with `seek`", seeks, NAMES("seek")};
static const Condition with_set = {"with `seek` or `avoid`", meets_set, NAMES("seek", "avoid")};
static const Condition with_path = {"with `along`", follows_path, NAMES("along", "type")};
static const Condition without_path = {"without `along`", is_free, NAMES("along")};
static const Condition with_breakdown = {"with `growth: breakdown`", grows_by_breakdown,
                                         NAMES("growth")};
static const Condition with_fractal = {"with `growth: fractal`", grows_as_fractal, NAMES("growth")};
static const Condition with_rate = {"with a `rate`", repeats, NAMES("rate")};
static const Condition with_chain = {"with `through`", is_chain, NAMES("through")};
static const Condition without_chain = {"without `through`", is_one_link, NAMES("through")};

#define OWNER Obstacle
static const Field obstacle_fields[] = {
    {FIELD(shape, type_choice), "sphere", "The obstacle's shape. A box is aligned with the axes.",
     CHOICES("sphere", "box")},
    {FIELD(position, type_vector), "[0, 0, 0]", "The obstacle's centre."},
    {FIELD(size, type_size), "1",
     "The obstacle's diameter or edge, as one number or one for each axis.",
     ABOVE(0, MOST_MAGNITUDE)},
    {0},
};
#undef OWNER
static const Table obstacle_table = {.size = sizeof(Obstacle), .fields = obstacle_fields};

#define OWNER Swell
static const Field swell_fields[] = {
    {FIELD(amount, type_number), "0.5",
     "How much narrower the ribbon is outside the swelling, as a fraction of its width.",
     RANGE(0, 1)},
    {FIELD(length, type_number), "0.6", "The swelling's length, as a fraction of the ribbon's.",
     ABOVE(0, 1)},
    {FIELD(speed, type_number), "1",
     "How fast the swelling travels from `from` to `to`. It then starts again.",
     .unit = "ribbon lengths per second", RANGE(-1000, 1000)},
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
    {FIELD(start, type_number), NULL, "When the change begins, as a fraction of `duration`.",
     RANGE(0, 1)},
    {FIELD(end, type_number), NULL, "When the change is complete, as a fraction of `duration`.",
     RANGE(0, 1)},
    {FIELD(ease, type_ease), NULL, "The pace of the change."},
    {0},
};
#undef OWNER
static const Table transition_table = {
    .size = sizeof(Transition), .fields = transition_fields, .finish = finish_transition};

#define OWNER Bolt
static const Field bolt_fields[] = {
    {FIELD(type, type_choice), "strike",
     "A `strike` is a natural flash, an `arc` is a lasting discharge, and a `ribbon` is a stylised "
     "flat zigzag.",
     CHOICES("strike", "arc", "ribbon")},
    {FIELD(from, type_position), "[0, 3, 0]", "Where the bolt starts.", .forms = ANY_FORM,
     .only = &without_path},
    {FIELD(to, type_position), "[0, -3, 0]", "Where the bolt lands.", .forms = ANY_FORM,
     .only = &without_path},
    {FIELD(start, type_number), "0", "When the bolt begins.", .unit = "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS)},
    {FIELD(duration, type_number), NULL,
     "How long one flash lasts, from its first glimmer to the end of its afterglow, or how long an "
     "arc burns.",
     .unit = "seconds", RANGE(0, MOST_SECONDS),
     .default_by_variant = {[BOLT_STRIKE] = "0.37", [BOLT_RIBBON] = "1"}, .otherwise = "no end"},
    {FIELD(rate, type_number), "0",
     "For a strike or a ribbon, how often it flashes on average, which makes a storm. For an arc, "
     "how often it jumps to a new path. 0 gives a single flash or path.",
     .unit = "flashes or paths per second", RANGE(0, 1000),
     .default_by_variant = {[BOLT_ARC] = "6"}},
    {FIELD(end, type_number), NULL, "The latest time at which a storm's flash may begin.",
     .unit = "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS), .otherwise = "no end",
     .variants = STRIKE | RIBBON, .only = &with_rate},
    {FIELD(region, type_vector), "[0, 0, 0]",
     "The size of a box that scatters the flashes. Each flash is moved, with both its ends, to a "
     "random place in the box.",
     RANGE(0, MOST_MAGNITUDE), .variants = STRIKE | RIBBON},
    {FIELD(width, type_number), "0.03",
     "The diameter of the bright core of the main channel, or the width of a ribbon.",
     RANGE(0, MOST_MAGNITUDE), .forms = ANY_FORM, .default_by_variant = {[BOLT_RIBBON] = "0.3"}},
    {FIELD(color, type_color), "'#b0c0ff'",
     "The colour of the sheath around the core, of the thin branches and of the glow.",
     .forms = ANY_FORM},
    {FIELD(color_end, type_color), NULL, "The colour that the bolt turns to near `to`.",
     .forms = ANY_FORM, .otherwise = "`color`"},
    {FIELD(intensity, type_number), "8",
     "The brightness of the core. For a strike, it is that of the first stroke, as one frame shows "
     "it at 24 fps.",
     RANGE(0, 1e30), .forms = ANY_FORM, .default_by_variant = {[BOLT_RIBBON] = "2"}},
    {FIELD(taper, type_number), "0",
     "How much the bolt thins towards `to`, or a ribbon towards both ends. At 1 it thins to "
     "nothing, and below 0 it widens.",
     RANGE(-1, 1), .default_by_variant = {[BOLT_RIBBON] = "1"}},
    {FIELD(flash, type_number), "1",
     "Scales the light that it throws on `lit` particles, on gas and on holdouts with `catch`.",
     RANGE(0, 1000)},
    {FIELD(order, type_integer), "0",
     "A higher order is drawn in front, whatever the depth. Holdouts hide what is behind them at "
     "any order."},

    {FIELD(core, type_number), "0.4", "How white the core is. At 0 it has the bolt's colour.",
     RANGE(0, 1), .variants = STRIKE | ARC},
    {FIELD(sheath, type_number), "0.16",
     "The brightness of the coloured sheath around the core, as a fraction of the core's.",
     RANGE(0, 100), .variants = STRIKE | ARC},
    {FIELD(sheath_width, type_number), "5.5", "The sheath's diameter, as a multiple of `width`.",
     RANGE(1, 100), .variants = STRIKE | ARC},
    {FIELD(flicker, type_number), "0.7",
     "How much an arc's light, or a strike's afterglow, flickers.", RANGE(0, 1),
     .variants = STRIKE | ARC, .default_by_variant = {[BOLT_ARC] = "0.4"}},
    {FIELD(jaggedness, type_number), "17",
     "The mean angle by which the path turns from one segment to the next, as a camera sees it.",
     .unit = "degrees", RANGE(0, 45), .variants = STRIKE | ARC},
    {FIELD(branches, type_integer), "10", "How many branches leave the main channel.",
     RANGE(0, MOST_BRANCHES), .variants = STRIKE | ARC, .default_by_variant = {[BOLT_ARC] = "3"}},
    {FIELD(generations, type_integer), "4",
     "How many levels of branching there are. With 1, branches have none of their own.",
     RANGE(1, 6), .variants = STRIKE | ARC},
    {FIELD(branch_angle, type_number), "43", "The mean angle between the two limbs of a fork.",
     .unit = "degrees", RANGE(0, 90), .variants = STRIKE | ARC},
    {FIELD(branch_length, type_number), "0.65",
     "The length of the longest branch, as a fraction of the bolt's.", ABOVE(0, 1),
     .variants = STRIKE | ARC, .default_by_variant = {[BOLT_ARC] = "0.3"}, .only = &with_fractal},
    {FIELD(branch_intensity, type_number), "1", "Scales the light of the branches.", RANGE(0, 100),
     .variants = STRIKE | ARC},
    {FIELD(growth, type_choice), "fractal",
     "How the path is made. `fractal` bends a straight line at random. `breakdown` grows it step "
     "by step, so that it seeks out `targets` and goes round `obstacles`.",
     CHOICES("fractal", "breakdown"), .variants = STRIKE | ARC, .only = &without_path},
    {FIELD(segments, type_integer), "3000",
     "About how many steps the path grows, with all its branches. More give a finer and bushier "
     "bolt.",
     RANGE(16, MOST_BREAKDOWN_SEGMENTS), .variants = STRIKE | ARC, .only = &with_breakdown},
    {FIELDS(targets, target_count, type_position), NULL,
     "Other places where the bolt may land. It strikes whichever of these and `to` it reaches "
     "first.",
     .forms = ANY_FORM, .variants = STRIKE | ARC, .only = &with_breakdown},
    {FIELDS(obstacles, obstacle_count, type_named), NULL,
     "Shapes that the path goes round. They are not drawn.", .table = &obstacle_table,
     RANGE(0, MOST_OBSTACLES), .variants = STRIKE | ARC, .only = &with_breakdown},
    {FIELD(avoid, type_bool), "false", "The path goes round the holdouts.",
     .variants = STRIKE | ARC, .only = &with_breakdown},
    {FIELD(seek, type_number), "0",
     "The bolt lands on the nearest holdout within this distance of `from`. If there is none, it "
     "goes to `to`. `nearest` sets no limit.",
     "units", RANGE(0, MOST_MAGNITUDE), .keyword = "nearest", .only = &without_path},
    {FIELD(wander, type_number), "0.3",
     "How far from the nearest place each flash or path may land, as a fraction of the distance to "
     "it.",
     RANGE(0, 1), .only = &with_seek},
    {FIELDS_AS("holdouts", holdouts.names, holdouts.count, type_name), NULL,
     "The names of the holdouts that the bolt seeks or avoids.",
     .otherwise = "all that are `solid`", .only = &with_set},

    {FIELD(leader, type_number), NULL,
     "How long the leader takes. That is the faint channel which works its way down before the "
     "first stroke. At most half of `duration`.",
     .unit = "seconds", RANGE(0, MOST_SECONDS), .otherwise = "0.012, or less in a short flash",
     .variants = STRIKE},
    {FIELD(leader_intensity, type_number), "0.015",
     "The leader's brightness, as a fraction of `intensity`.", RANGE(0, 100), .variants = STRIKE},
    {FIELD(strokes, type_number), NULL,
     "How many strokes, or bright pulses, a flash has. It is rounded to a whole number.",
     RANGE(1, MOST_STROKES), .forms = ANY_FORM,
     .otherwise = "random, as in nature: 3 to 4 on average", .variants = STRIKE},
    {FIELD(interval, type_number), "{min: 0.035, max: 0.06}",
     "The time from one stroke to the next.", .unit = "seconds", ABOVE(0, MOST_SECONDS),
     .forms = ANY_FORM, .variants = STRIKE},
    {FIELD(afterglow, type_number), "0.3",
     "The brightness of the glow that fades over the rest of the flash, as a fraction of "
     "`intensity`.",
     RANGE(0, 100), .forms = ANY_FORM, .variants = STRIKE},

    {FIELDS(through, through_count, type_position), NULL,
     "Points that the arc passes on its way from `from` to `to`. They make it a chain of links.",
     .forms = ANY_FORM, .variants = ARC, .only = &without_path},
    {FIELD(hop, type_number), "0",
     "The delay between the lighting of one link of a chain and the next.", .unit = "seconds",
     RANGE(0, MOST_SECONDS), .variants = ARC, .only = &with_chain},
    {FIELD(strands, type_integer), "1", "How many paths burn at once.", RANGE(1, MOST_STRANDS),
     .variants = ARC},
    {FIELD(spread, type_number), "0",
     "Fans the strands out around the line to `to`: half the angle of a cone. 180 sends them in "
     "all directions.",
     .unit = "degrees", RANGE(0, 180), .variants = ARC, .only = &without_chain},
    {FIELD(reach, type_number), "1", "Each path's length, as a multiple of the distance to `to`.",
     RANGE(0, 1000), .forms = ANY_FORM, .variants = ARC, .only = &without_chain},
    {FIELD(writhe, type_number), "0.04", "How far a path sways, as a fraction of its length.",
     RANGE(0, 1), .variants = ARC},
    {FIELD(writhe_speed, type_number), "2", "How fast a path sways.", .unit = "changes per second",
     RANGE(0, 1000), .variants = ARC},
    {FIELD(bow, type_vector), "[0, 0, 0]",
     "How far, and which way, the middle of a path drifts before the arc jumps to the next path.",
     .forms = ANY_FORM, .variants = ARC, .only = &without_path},
    {FIELD(along, type_path_name), NULL,
     "A path that the arc crawls over, in place of `from` and `to`. Some defaults then change to "
     "suit it, and `writhe`, `branches` and `branch_length` go by the size of its letters.",
     .variants = ARC},
    {FIELD(progress, type_number), "1",
     "How far the arc is written, as a fraction of the path's length.", RANGE(0, 1), .forms = KEYED,
     .variants = ARC, .only = &with_path},
    {FIELD(erase, type_number), "0",
     "How far the arc has gone out again, from the start of the path.", RANGE(0, 1), .forms = KEYED,
     .variants = ARC, .only = &with_path},
    {FIELD_AS("progress_direction", progress_gauge.direction, type_axis), NULL,
     "Measures `progress` across the path in this direction, so that it is written as by a wipe.",
     .otherwise = "along the path", .variants = ARC, .only = &with_path},
    {FIELD_AS("erase_direction", erase_gauge.direction, type_axis), NULL,
     "Measures `erase` across the path in this direction, as a sweep goes.",
     .otherwise = "along the path", .variants = ARC, .only = &with_path},
    {FIELD(head, type_number), "1", "Scales the heat where the arc is being written.",
     RANGE(0, 100), .variants = ARC, .only = &with_path},

    {FIELD(points, type_integer), "15", "The number of corners in the zigzag, including its ends.",
     RANGE(2, 1000), .variants = RIBBON},
    {FIELD(jitter, type_number), NULL,
     "How far each corner may lie to the side, in both directions across the ribbon.",
     RANGE(0, MOST_MAGNITUDE), .forms = ANY_FORM, .otherwise = "a thirtieth of the length",
     .variants = RIBBON},
    {FIELD(swell, type_block), NULL, "A swelling that travels along the ribbon.",
     .table = &swell_table, .variants = RIBBON},
    {FIELD(morph, type_block), "{start: 0.1, end: 0.4, ease: out_cubic}",
     "The ribbon's change to a second random shape.", .table = &transition_table,
     .variants = RIBBON},
    {FIELD(fade, type_block), "{start: 0.5, end: 1, ease: in_out_cubic}",
     "The ribbon's narrowing to nothing.", .table = &transition_table, .variants = RIBBON},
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

// The core's width on a path, as a share of a letter's size.
static const float WIDTH_ON_PATH = 0.0115F;

static void fit_gauge(Block *block, const char *field, Gauge *gauge) {
    const Path *path = bolt_of(block)->along;
    if (glms_vec3_eq(gauge->direction, 0))
        return;
    *gauge = (Gauge){glms_vec3_normalize(gauge->direction), INFINITY, -INFINITY};
    for (int i = 0; i < path->point_count; i++) {
        float way = glms_vec3_dot(path->points[i], gauge->direction);
        gauge->first = fminf(gauge->first, way);
        gauge->last = fmaxf(gauge->last, way);
    }
    if (gauge->last - gauge->first <= 1e-4F * glms_vec3_distance(path->least, path->greatest))
        block_error(block, field, "the path '%s' is flat in the direction of '%s'", path->name,
                    field);
}

static void finish_on_path(Block *block) {
    static const char *const defaults[][2] = {
        {"rate", "24"},           {"strands", "3"},       {"branches", "9"},
        {"branch_length", "0.4"}, {"color", "'#5c8cff'"}, {"intensity", "11"},
        {"core", "0.2"},          {"sheath", "0.4"},      {"sheath_width", "9"},
    };
    Bolt *bolt = block->object;
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        if (!block_get(block, defaults[i][0]))
            bind_field(block->loader, table_find(block->table, defaults[i][0]),
                       loader_default(block->loader, defaults[i][1]), bolt);
    if (!block_get(block, "width"))
        bolt->width = block_constant(block, glms_vec3_broadcast(WIDTH_ON_PATH * bolt->along->size));
    for (const char *const *name = NAMES("spread", "reach"); *name; name++)
        refuse_field(block, *name, without_path.words, without_path.depends_on);
    fit_gauge(block, "progress_direction", &bolt->progress_gauge);
    fit_gauge(block, "erase_direction", &bolt->erase_gauge);
    // --set may have left these behind.
    bolt->through_count = 0;
    bolt->growth = GROWTH_FRACTAL;
}

static void finish_bolt(Block *block) {
    Bolt *bolt = block->object;
    bolt->along = bolt->type == BOLT_ARC ? bolt->along : NULL;
    if (bolt->along)
        finish_on_path(block);
    finish_times(block);
    bolt->avoid &= bolt->growth == GROWTH_BREAKDOWN && bolt->type != BOLT_RIBBON;
    bolt->seek = bolt->along ? 0 : block_has_keyword(block, "seek") ? INFINITY : bolt->seek;
    if (bolt->target_count > MOST_TARGETS)
        block_error(block, "targets", "'targets' has %d entries; the limit is %d",
                    bolt->target_count, MOST_TARGETS);
    if (is_chain(block) && bolt->target_count > 0)
        refuse_field(block, "targets", without_chain.words, without_chain.depends_on);
}

const Table bolt_table = {.size = sizeof(Bolt), .fields = bolt_fields, .finish = finish_bolt};
