#include "load/checks/particle_budget.h"

#include "load/binding/block.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

static const char *spawning_field(const Block *block) {
    if (block_get(block, "rate"))
        return "rate";
    if (block_get(block, "copies"))
        return "copies";
    return block_get(block, "burst") ? "burst" : "per_distance";
}

static void check_limit(Block *block, const char *field, double amount, int limit,
                        const char *what) {
    if (amount > limit && block->valid)
        block_error(block, field, "'%s' needs about %s %s; the limit is %s",
                    ((const Emitter *)block->object)->name, spelling_rough_words(amount).text, what,
                    spelling_words(limit).text);
}

static void check_emitter(const Reach *reach, Block *block) {
    const Emitter *emitter = block->object;
    double age = oldest_age(reach, emitter);
    if (emitter->trigger != TRIGGER_NONE)
        check_limit(block, spawning_field(block), births_an_event(reach, emitter, MOST_SECONDS),
                    MOST_PARTICLES_AN_EVENT, "particles from one event");
    if (emitter->trigger == TRIGGER_LIFE)
        check_limit(
            block, "rate", births_an_event(reach, emitter, oldest_with_sweep(reach, emitter)),
            MOST_EVENTS_A_PARENT, "live particles behind each parent (`rate` times `lifetime`)");
    if (emitter->force_count == 0 && !emitter->collide.present && !emitter->ride.gas)
        return;
    check_limit(block, block_get(block, "step") ? "step" : "lifetime", age / emitter->step,
                MOST_STEPS, "steps in one life (`lifetime` divided by `step`)");
    check_limit(block, "trail", emitter->trail.length / emitter->step, MOST_TRAIL_STEPS,
                "steps in a trail (its `length` divided by `step`)");
}

void count_particles(Loader *loader, const Reach *reach, const Branch *branch,
                     ParticleTotal *total) {
    for (int i = 0; i < reach->scene->emitter_count; i++) {
        const Emitter *emitter = &reach->scene->emitters[i];
        Block *block = loader_block(loader, emitter);
        double age = oldest_with_sweep(reach, emitter);
        check_emitter(reach, block);
        // When time runs fast, many more live and die within one frame.
        double hurried = reach->pace > 1 ? reach->frame * (1 - 1 / reach->pace) : 0;
        int records = 1 + (emitter->trail.length > 0 ? emitter->trail.segments : 0) +
                      (emitter->beam.strip.present ? emitter->beam.segments : 0);
        double particles = branch->copies * births_within(reach, emitter, age + hurried);
        if (emitter->flare.present)
            check_limit(block, "flare", particles, MOST_LIVE_FLARES, "lens flares at once");
        if (emitter->collide.present || emitter->ride.gas || emitter->shape.rig)
            check_limit(block, spawning_field(block), total->traced += particles,
                        MOST_TRACED_PARTICLES,
                        "live particles that `collide`, `ride` or have an animated `shape`, with "
                        "those of the other emitters");
        double live = particles * records;
        ((Emitter *)block->object)->most_alive =
            fmax(emitter->most_alive, births_within(reach, emitter, age) * records);
        ((Emitter *)block->object)->most_alive_in_all = fmax(emitter->most_alive_in_all, live);
        total->total += live;
        if (live > total->most) {
            total->most = live;
            total->block = branch->outermost ? branch->outermost : block;
            g_free(total->name);
            total->name = g_strconcat(branch->prefix, emitter->name, NULL);
        }
        total->costly |= emitter_covers(emitter) || emitter->force_count > 0;
    }
}

void finish_particle_total(ParticleTotal *total) {
    int limit = total->costly ? MOST_LIVE_COSTLY_PARTICLES : MOST_LIVE_PARTICLES;
    if (total->block && total->block->valid && total->total > limit)
        block_error(total->block, spawning_field(total->block),
                    "the scene needs about %s live particles and trail segments, %s of them for "
                    "'%s'; the limit is %s%s",
                    spelling_rough_words(total->total).text, spelling_rough_words(total->most).text,
                    total->name, spelling_words(limit).text,
                    total->costly ? " when any emitter has `forces` or a `blend` other than add"
                                  : "");
    g_clear_pointer(&total->name, g_free);
}
