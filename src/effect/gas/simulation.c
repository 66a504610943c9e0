#include "effect/gas/simulation.h"

#include "effect/gas/checkpoints.h"
#include "effect/gas/settings.h"
#include "effect/gas/solver.h"
#include "effect/gas/store.h"

// A checkpoint is made this many steps apart. Little gas is quicker to simulate, so it gets fewer.
enum { CHECKPOINT_STEPS = 12, RARE_CHECKPOINT_STEPS = 120, FEW_BRICKS = 40 };

enum { VERY_MANY_BRICKS = 16000 };

typedef struct {
    Digest digest;
    float speed; // its drive's
} StepName;

// One thread simulates at a time, with the others' help. A loop needs an earlier step on the way.
static struct {
    GRecMutex mutex;
    Solver *solver;
    int simulations;
} shared;

Simulation *simulation_new(const Surroundings *surroundings, const Copy *copy, const Gas *gas) {
    Simulation *simulation = g_new(Simulation, 1);
    *simulation =
        (Simulation){driver_new(surroundings, copy, gas),
                     g_array_new(false, false, sizeof(StepName)), .driven = -1, .spent = INT_MAX};
    g_atomic_int_inc(&shared.simulations);
    return simulation;
}

static void free_solver(void) {
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&shared.mutex);
    g_clear_pointer(&shared.solver, solver_free);
}

static void bracket_clear(Bracket *bracket) {
    snapshot_release(bracket->before);
    snapshot_release(bracket->after);
    *bracket = (Bracket){0};
}

void simulation_free(Simulation *simulation) {
    bracket_clear(&simulation->bracket);
    snapshot_release(simulation->earlier);
    drive_clear(&simulation->drive);
    g_array_unref(simulation->steps);
    driver_clear(&simulation->driver);
    g_free(simulation);
    if (g_atomic_int_dec_and_test(&shared.simulations)) {
        free_solver();
        store_empty();
    }
}

static bool is_stopped(void) {
    return gas_settings()->stop && *gas_settings()->stop;
}

static const Drive *drive_of(Simulation *simulation, int number) {
    if (simulation->driven != number) {
        drive_clear(&simulation->drive);
        simulation->drive = driver_drive(&simulation->driver, number);
        simulation->driven = number;
    }
    return &simulation->drive;
}

static StepName name_of(const Simulation *simulation, int number) {
    return g_array_index(simulation->steps, StepName, number);
}

static void add_step(GChecksum *checksum, const Simulation *simulation, int number) {
    g_checksum_update(checksum, name_of(simulation, number).digest.bytes, sizeof(Digest));
}

// Returns false if the job was stopped first.
static bool name_steps(Simulation *simulation, int last) {
    const Lattice *lattice = &simulation->driver.lattice;
    for (int number = (int)simulation->steps->len; number <= last && !is_stopped(); number++) {
        const Drive *drive = drive_of(simulation, number);
        GChecksum *checksum = digest_begin();
        if (number > 0)
            add_step(checksum, simulation, number - 1);
        else if (gas_settings()->build)
            g_checksum_update(checksum, (const guchar *)gas_settings()->build, -1);
        drive_digest(drive, checksum);
        float pull = lattice_pull(lattice, number);
        g_checksum_update(checksum, (const guchar *)&pull, sizeof pull);
        if (pull > 0)
            add_step(checksum, simulation, number - lattice->period);
        g_array_append_vals(simulation->steps, &(StepName){digest_end(checksum), drive->speed}, 1);
    }
    return !is_stopped();
}

static const Snapshot *whole_step(Simulation *simulation, int number);

// Takes over a whole step, and draws it towards the one a period earlier.
static Snapshot *joined(Simulation *simulation, int number, Snapshot *own) {
    const Lattice *lattice = &simulation->driver.lattice;
    float pull = lattice_pull(lattice, number);
    if (pull == 0)
        return own;
    store_restore(simulation->earlier);
    g_clear_pointer(&simulation->earlier, snapshot_release);
    simulation->earlier = whole_step(simulation, number - lattice->period);
    Snapshot *mixed = simulation->earlier ? snapshot_mix(own, simulation->earlier, pull) : NULL;
    snapshot_release(own);
    if (pull == 1)
        g_clear_pointer(&simulation->earlier, snapshot_release);
    return mixed;
}

static bool deserves_checkpoint(int number, const Snapshot *snapshot) {
    int apart = snapshot->bricks.end > FEW_BRICKS ? CHECKPOINT_STEPS : RARE_CHECKPOINT_STEPS;
    return number > 0 && number % apart == 0;
}

// The snapshot after one that is on the way to step `number`, and from there to `wanted`.
// NULL once the job is stopped.
static const Snapshot *next_piece(Simulation *simulation, int number, int wanted,
                                  const Snapshot *before) {
    StepName step = name_of(simulation, number);
    SnapshotName name = {step.digest, solver_next_ticks(before, step.speed) % STEP_TICKS};
    const Snapshot *after = store_find(name);
    if (after)
        return after;
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&shared.mutex);
    after = store_find(name);
    if (after || is_stopped())
        return after;
    const Drive *drive = drive_of(simulation, number);
    if (is_stopped())
        return NULL;
    if (!shared.solver)
        shared.solver = solver_new();
    store_make_room(snapshot_bytes(before));
    Snapshot *made = solver_advance(shared.solver, before, drive);
    if (name.ticks == 0)
        made = joined(simulation, number, made);
    if (!made)
        return NULL;
    made->step = name.step;
    store_keep(number, wanted, made);
    if (name.ticks == 0 && deserves_checkpoint(number, made))
        checkpoint_write(made);
    return made;
}

// The last piece on the way from step `number` to the next that is in the store, up to some ticks.
static const Snapshot *stored_piece(const Simulation *simulation, int number, int ticks) {
    const Snapshot *found = NULL;
    for (; ticks > 0 && !found; ticks--)
        found = store_find((SnapshotName){name_of(simulation, number + 1).digest, ticks});
    return found;
}

// The latest that is at hand, up to step *number, which it lowers to the last whole one in that.
static const Snapshot *nearest_step(Simulation *simulation, int *number) {
    for (int wanted = *number; *number >= 0; --*number) {
        SnapshotName name = {name_of(simulation, *number).digest, 0};
        const Snapshot *found =
            *number < wanted ? stored_piece(simulation, *number, STEP_TICKS - 1) : NULL;
        found = found ? found : store_find(name);
        if (found)
            return found;
        if (*number > 0 && *number % CHECKPOINT_STEPS == 0)
            found = checkpoint_read(name.step, gas_bricks(simulation->driver.gas));
        if (found) {
            store_keep(*number, *number, found);
            return found;
        }
    }
    return solver_begin(drive_of(simulation, 0));
}

static void note_if_spent(Simulation *simulation, int number, const Snapshot *snapshot) {
    if (snapshot->bricks.end == 1 && number - 1 > driver_end(&simulation->driver))
        simulation->spent = MIN(simulation->spent, number);
}

// NULL if nothing is left by then, or the job is stopped.
static const Snapshot *whole_step(Simulation *simulation, int number) {
    if (number >= simulation->spent || !name_steps(simulation, number))
        return NULL;
    const Snapshot *snapshot = store_find((SnapshotName){name_of(simulation, number).digest, 0});
    if (snapshot)
        return snapshot;
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&shared.mutex);
    const GasSettings *settings = gas_settings();
    int first = number;
    snapshot = nearest_step(simulation, &first);
    for (int done = first; snapshot && done < number;) {
        const Snapshot *next =
            done < simulation->spent ? next_piece(simulation, done + 1, number, snapshot) : NULL;
        snapshot_release(snapshot);
        snapshot = next;
        if (!snapshot || snapshot->header.ticks > 0)
            continue;
        note_if_spent(simulation, ++done, snapshot);
        if (settings->progress)
            settings->progress(settings->context, simulation->driver.gas->name, done - first,
                               number - first);
    }
    return snapshot;
}

static Bracket find_bracket(Simulation *simulation, double place) {
    // A loop's steps may number twice the limit, and a frame may be asked for past the shot's end.
    if (place < 0 || place > 4.0 * MOST_GAS_STEPS)
        return (Bracket){0};
    int number = (int)place;
    float ticks = (float)(place - number) * STEP_TICKS;
    if (number >= simulation->spent || !name_steps(simulation, number + (ticks > 0)))
        return (Bracket){0};
    Bracket bracket = {stored_piece(simulation, number, (int)ticks), .place = place};
    if (!bracket.before)
        bracket.before = whole_step(simulation, number);
    while (bracket.before && ticks > (float)bracket.before->header.ticks) {
        const Snapshot *next = next_piece(simulation, number + 1, number + 1, bracket.before);
        float next_ticks = next && next->header.ticks ? (float)next->header.ticks : STEP_TICKS;
        if (next && next_ticks > ticks)
            return (Bracket){bracket.before, next,
                             (ticks - (float)bracket.before->header.ticks) / STEP_TICKS,
                             (next_ticks - ticks) / STEP_TICKS, place};
        snapshot_release(bracket.before);
        bracket.before = next;
    }
    return bracket;
}

const Bracket *simulation_bracket(Simulation *simulation, double place) {
    store_restore(simulation->bracket.before);
    store_restore(simulation->bracket.after);
    bracket_clear(&simulation->bracket);
    simulation->bracket = find_bracket(simulation, place);
    // Drawing so large a gas needs the memory.
    const Snapshot *found = simulation->bracket.before;
    if (found && found->bricks.end > VERY_MANY_BRICKS)
        free_solver();
    return &simulation->bracket;
}
