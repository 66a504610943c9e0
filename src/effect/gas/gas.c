#include "effect/gas/gas.h"

#include "effect/gas/obstacles.h"
#include "effect/gas/store.h"
#include "effect/gas/unpacking.h"

// The arrays of a larger state are freed while the solver needs the memory.
enum { LARGE_STATE_BYTES = 128 << 20 };

// What may make one copy's gas differ from another's. It has no padding.
typedef struct {
    const Gas *gas;
    const EffectNode *node; // these two are 0 if neither the set nor particles reach the gas
    uint64_t copy;
    Interval births;
} SimulationKey;

// What a state was made from.
typedef struct {
    const Gas *gas;
    SnapshotName before, after;
    double since;
} Shown;

struct GasPlayer {
    const Scene *scene;
    Surroundings surroundings;
    GHashTable *simulations; // by the bytes of their keys
    double frame_time;
    int64_t frames; // how often that has changed

    GasState state;
    Room state_room;
    Shown shown;

    GasFlow flow;
    Room flow_room;
};

GasPlayer *gas_player_new(const Scene *scene, GasParticleFinder find_particles, void *context) {
    GasPlayer *player = g_new0(GasPlayer, 1);
    player->scene = scene;
    player->surroundings = (Surroundings){NULL, find_particles, context};
    player->simulations =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                              (GDestroyNotify)simulation_free);
    return player;
}

void gas_player_free(GasPlayer *player) {
    if (!player)
        return;
    room_clear(&player->state_room);
    room_clear(&player->flow_room);
    g_hash_table_unref(player->simulations);
    if (player->surroundings.set)
        set_geometry_release(player->surroundings.set);
    g_free(player);
}

// How far a looping effect's time has been wound back.
static double skipped_time(const Copy *copy) {
    const Scene *scene = copy->node->scene;
    return copy->skipped != 0 ? round(copy->skipped / scene_period(scene)) * elements_period(scene)
                              : 0;
}

// As it was in its first period, so that every period has the same simulation.
static Copy unwound(const Copy *copy) {
    // Far coarser than the rounding of those times.
    const double grain = 0x1p-20;
    Copy first = *copy;
    first.skipped = 0;
    first.take.births.opens = round((first.take.births.opens + skipped_time(copy)) / grain) * grain;
    first.take.births.closes =
        round((first.take.births.closes + skipped_time(copy)) / grain) * grain;
    return first;
}

static gboolean is_unused(G_GNUC_UNUSED void *key, void *simulation, void *frames) {
    return ((const Simulation *)simulation)->used + 2 < *(const int64_t *)frames;
}

// Copies come and go, so what the last frames did not ask for is forgotten.
static void note_frame(GasPlayer *player, const Copy *copy) {
    while (copy->holder)
        copy = copy->holder;
    if (copy->window.opens == player->frame_time)
        return;
    player->frame_time = copy->window.opens;
    player->frames++;
    g_hash_table_foreach_remove(player->simulations, is_unused, &player->frames);
}

static Simulation *simulation_of(GasPlayer *player, const Copy *copy, const Gas *gas) {
    bool is_own = gas->collide && scene_has_solid(player->scene);
    if (is_own && !player->surroundings.set)
        player->surroundings.set = set_geometry_acquire(player->scene);
    for (int i = 0; i < gas->source_count; i++)
        is_own |= gas->sources[i].emitter != NULL;
    SimulationKey key = {gas, is_own ? copy->node : NULL, is_own ? copy->id : 0, copy->take.births};
    g_autoptr(GBytes) bytes = g_bytes_new(&key, sizeof key);
    Simulation *simulation = g_hash_table_lookup(player->simulations, bytes);
    if (!simulation) {
        simulation = simulation_new(&player->surroundings, copy, gas);
        g_hash_table_insert(player->simulations, g_steal_pointer(&bytes), simulation);
    }
    simulation->driver.copy = copy;
    simulation->used = player->frames;
    note_frame(player, copy);
    return simulation;
}

static bool is_same(const Shown *a, const Shown *b) {
    return a->gas == b->gas && a->since == b->since &&
           memcmp(&a->before, &b->before, sizeof a->before) == 0 &&
           memcmp(&a->after, &b->after, sizeof a->after) == 0;
}

const GasState *gas_state_at(GasPlayer *player, const Copy *copy, const Gas *gas, double time) {
    Copy first = unwound(copy);
    Simulation *simulation = simulation_of(player, &first, gas);
    const Lattice *lattice = &simulation->driver.lattice;
    double place = lattice_place(lattice, time + skipped_time(copy));
    if (player->state_room.size > LARGE_STATE_BYTES) {
        room_clear(&player->state_room);
        player->shown = (Shown){0};
    }
    const Bracket *bracket = simulation_bracket(simulation, place);
    Shown shown = {gas, snapshot_name(bracket->before), snapshot_name(bracket->after),
                   bracket->since};
    if (!is_same(&shown, &player->shown))
        unpack_state(gas, lattice, bracket, &player->state_room, &player->state);
    player->shown = shown;
    player->state.walls = bracket->before ? obstacles_as_walls(&simulation->driver, place) : NULL;
    ResetTurn turn = lattice_resets(lattice, bracket->before ? place : 0);
    for (int set = 0; set < 2; set++) {
        player->state.coordinates[set].weight = set == turn.latest ? turn.share : 1 - turn.share;
        player->state.coordinates[set].resets = turn.counts[set];
    }
    return &player->state;
}

GasLattice gas_lattice(const Copy *copy, const Gas *gas) {
    Lattice lattice = lattice_of(&copy->take, gas);
    return (GasLattice){lattice.period > 0 ? 0 : lattice.origin, lattice.step};
}

const GasFlow *gas_flow_at(GasPlayer *player, const Copy *copy, const Gas *gas, int64_t number) {
    Copy first = unwound(copy);
    Simulation *simulation = simulation_of(player, &first, gas);
    const Lattice *lattice = &simulation->driver.lattice;
    double time = gas_lattice(copy, gas).origin + (double)number * lattice->step;
    const Bracket *bracket =
        simulation_bracket(simulation, round(lattice_place(lattice, time + skipped_time(copy))));
    unpack_flow(gas, lattice, bracket->before, &player->flow_room, &player->flow);
    player->flow.wind = value_at(&gas->wind, elements_wrap_time(copy->node->scene, time));
    return &player->flow;
}
