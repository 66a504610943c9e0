#include "load/checks/budgets.h"

#include "load/checks/bolt_budget.h"
#include "load/checks/contact_rules.h"
#include "load/checks/effect_spans.h"
#include "load/checks/gas_rules.h"
#include "load/checks/particle_budget.h"
#include "load/inner_scenes.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// Of the effects that hold what is being counted, the one with the most copies.
typedef struct {
    Block *block;
    const char *name;
    double copies;
} Multiplier;

typedef struct {
    Loader *loader;
    ParticleTotal particles;
    double copies;
    Multiplier multiplier;
} Budget;

static const char *multiplying_field(const Block *block) {
    if (block_get(block, "parent"))
        return "parent";
    return block_get(block, "copies") ? "copies" : "at";
}

static bool add_copies(Budget *budget, Block *block, const char *name, double copies) {
    budget->copies += copies;
    if (isinf(copies))
        return report_endless_copies(block, name);
    Multiplier most =
        budget->multiplier.copies > 1 ? budget->multiplier : (Multiplier){block, name, 1};
    return budget->copies <= MOST_LIVE_COPIES ||
           block_error(most.block, multiplying_field(most.block),
                       "with '%s' about %s copies of effects are alive at once, counting the "
                       "effects inside effects; the limit is %d",
                       most.name, spelling_rough_words(budget->copies).text, MOST_LIVE_COPIES);
}

// Clocks within clocks multiply. At its own pace, a scene's fields keep its times in bounds.
static bool check_times(Loader *loader, Place place, const Reach *reach) {
    double furthest = fmax(fabs(reach->from), fabs(reach->to));
    return reach->pace <= 1 || furthest <= MOST_SECONDS ||
           problems_add(loader->problems, place,
                        "time runs so fast here that it reaches %s seconds; the limit is %s",
                        spelling_rough_words(furthest).text, spelling_words(MOST_SECONDS).text);
}

static BoltCost check_scene(Budget *budget, const Reach *reach, const Branch *branch,
                            const Inclusion *inclusion);

static BoltCost check_effect(Budget *budget, const Reach *holder, const Branch *outer,
                             const Inclusion *inclusion, const Effect *effect) {
    Loader *loader = budget->loader;
    Block *block = loader_block(loader, effect);
    g_autofree char *name = g_strconcat(outer->prefix, effect->name, NULL);
    g_autofree char *prefix = g_strconcat(name, ".", NULL);
    double copies = copies_within(holder, effect, holder->frame);
    Branch branch = {prefix, outer->outermost ? outer->outermost : block, outer->copies * copies};
    Reach reach = reach_inside(holder, effect);
    if (copies > budget->multiplier.copies)
        budget->multiplier = (Multiplier){block, name, copies};
    if (!add_copies(budget, block, name, branch.copies) ||
        !check_times(loader, block->place, &reach))
        return (BoltCost){0};
    if (!inclusion)
        warn_if_unseen(block, holder, &reach);
    Inclusion inner = inner_scene_inclusion(loader, effect, inclusion);
    problems_set_inclusion(loader->problems, &inner);
    BoltCost each = check_scene(budget, &reach, &branch, &inner);
    problems_set_inclusion(loader->problems, inclusion);
    return (BoltCost){copies * each.flashes, copies * each.segments, copies * each.pairs};
}

static BoltCost check_scene(Budget *budget, const Reach *reach, const Branch *branch,
                            const Inclusion *inclusion) {
    const Scene *scene = reach->scene;
    check_holdout_choices(budget->loader, scene);
    count_particles(budget->loader, reach, branch, &budget->particles);
    check_gas_budget(budget->loader, reach);
    g_autofree BoltCost *of_effects = g_new0(BoltCost, (size_t)scene->effect_count);
    Multiplier outer = budget->multiplier;
    for (int i = 0; i < scene->effect_count && budget->copies <= MOST_LIVE_COPIES; i++) {
        of_effects[i] = check_effect(budget, reach, branch, inclusion, &scene->effects[i]);
        budget->multiplier = outer;
    }
    return check_bolt_budget(budget->loader, reach, of_effects);
}

void check_budgets(Loader *loader, const Scene *scene) {
    g_autoptr(Estimates) estimates = estimates_new();
    Reach reach = reach_of_shot(estimates, scene);
    const Entry *clock = written_entry(loader->root, "time_scale");
    if (!check_times(loader, clock ? clock->key->place : loader->root->place, &reach))
        return;
    warn_of_late_starts(loader, &reach);
    Budget budget = {.loader = loader};
    check_scene(&budget, &reach, &(Branch){"", .copies = 1}, NULL);
    finish_particle_total(&budget.particles);
}
