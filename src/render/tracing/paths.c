#include "render/tracing/paths.h"

#include <string.h>

#include "base/parallel.h"
#include "image/wide.h"

// More than the kernels look before and after an age to measure a velocity.
static const double GLANCES = 1.25 / 256;

// Of the frame's time: how far particles get ahead of each other while the set moves.
static const double ROUND_SECONDS = 0.17;

// In a sequence, a flight through a still set goes on this far while its data is in the cache.
static const float HEAD_START = 0.2F;

enum { MOST_STEPS_AHEAD = 8, PARTICLES_A_TURN = 128, LOOK_AHEAD = 8 };

typedef struct {
    uint32_t address, count;
    float death, landed;
} Header;

G_STATIC_ASSERT(sizeof(Header) == TEXEL_BYTES &&
                sizeof(Segment) == (SEGMENT_TEXELS + 1UL) * TEXEL_BYTES &&
                sizeof(Bounce) == (size_t)BOUNCE_TEXELS * TEXEL_BYTES);

static void find_window(const Emitter *emitter, const Visit *visit, Wanted *wanted) {
    enum { LOOKS = 8 };
    double lifetime = wanted->birth.lifetime;
    double oldest = fmax(visit->settle_ago, visit->window.oldest);
    double last = CLAMP(wanted->birth.age - visit->window.newest, 0, lifetime) + GLANCES;
    double first =
        visit->wants_bounces ? last : CLAMP(wanted->birth.age - oldest, 0, lifetime) - GLANCES;
    wanted->from = wanted->to = (float)path_time_of(emitter, lifetime, last);
    // An easing may turn back.
    for (int i = 0; i < (emitter->ease == EASE_LINEAR ? 1 : LOOKS); i++) {
        float time = (float)path_time_of(emitter, lifetime, first + (last - first) * i / LOOKS);
        wanted->from = MIN(wanted->from, time);
        wanted->to = MAX(wanted->to, time);
    }
    wanted->from = MAX(wanted->from, 0);
    wanted->to = MAX(wanted->to, 0);
}

// The last that starts by a time, or else the first.
static int segment_at(const Trajectory *trajectory, int guess, float time) {
    int index = MAX(MIN(guess, trajectory->segment_count - 1), 0);
    while (index > 0 && trajectory->segments[index].start > time)
        index--;
    while (index + 1 < trajectory->segment_count && trajectory->segments[index + 1].start <= time)
        index++;
    return index;
}

// A path that was asked for further back than it is kept begins again, and more is kept from then.
static void drop_if_too_late(Shelf *shelf, const Visit *visit, float margin, const Wanted *wanted) {
    Trajectory *trajectory = wanted->trajectory;
    if (trajectory->segment_count == 0 || visit->wants_bounces ||
        trajectory->earliest <= wanted->from)
        return;
    shelf->margin = MAX(shelf->margin, 1.5F * (margin + trajectory->earliest - wanted->from));
    trajectory_clear(trajectory);
}

static void forget_before(Trajectory *trajectory, float time) {
    int first = segment_at(trajectory, trajectory->segment_last_read, time);
    trajectory->segment_last_read -= first;
    trajectory->segment_count -= first;
    if (first > 0)
        memmove(trajectory->segments, trajectory->segments + first,
                (size_t)trajectory->segment_count * sizeof(Segment));
}

// The particles go on together, round by round, so that few poses of the set are needed at once,
// and a gas's steps are needed in their order.
typedef struct {
    Tracer *tracer;
    GasLattice lattice; // of the rounds
    float margin;
    double round;
    GPtrArray *waiting;
} Rounds;

static double round_of(const Rounds *rounds, const Wanted *wanted) {
    if (isinf(rounds->lattice.step))
        return 0;
    double time = wanted->trajectory->segments
                      ? trajectory_next_time(wanted->trajectory, rounds->tracer)
                      : wanted->times.own + 0.5 * rounds->tracer->step;
    return floor((time - rounds->lattice.origin) / rounds->lattice.step + 0.5);
}

static bool has_reached(const Wanted *wanted, float time) {
    return wanted->trajectory->segments && trajectory_has_passed(wanted->trajectory, time);
}

static void take_round(const Rounds *rounds, const Tracer *tracer, Wanted *wanted) {
    Trajectory *trajectory = wanted->trajectory;
    float goal = wanted->to;
    if (trajectory->segments && isinf(rounds->lattice.step)) {
        float lead = MIN(HEAD_START, MOST_STEPS_AHEAD * (float)tracer->step);
        goal = MAX(goal, MIN(goal + lead, wanted->birth.lifetime));
    }
    if (!trajectory->segments || tracer->is_steered)
        native_conceive(tracer->particle, wanted->number);
    if (!trajectory->segments)
        trajectory_begin(trajectory, tracer, &wanted->birth, wanted->times);
    else if (tracer->is_steered)
        native_launch(tracer->particle);
    float keep_from = wanted->from - rounds->margin;
    forget_before(trajectory, keep_from);
    do {
        trajectory_step(trajectory, tracer, wanted->times, keep_from);
        wanted->round = has_reached(wanted, goal) ? INFINITY : round_of(rounds, wanted);
    } while (wanted->round <= rounds->round);
}

// Paths lie all over memory, so a loop over them asks for each well before its turn, and then for
// its segments. A compiler drops a call that only does that, unless it is inlined.
INLINED void fetch_path(const Wanted *wanted, size_t bytes) {
    const size_t cache_line = 64;
    for (size_t offset = 0; offset < bytes + cache_line; offset += cache_line)
        __builtin_prefetch((const char *)wanted->trajectory + offset);
}

INLINED void fetch_segments(const Wanted *wanted) {
    const Trajectory *trajectory = wanted->trajectory;
    int first = MAX(trajectory->segment_last_read, 0);
    for (int i = first; i < MIN(first + 3, trajectory->segment_count); i++) {
        __builtin_prefetch(&trajectory->segments[i]);
        __builtin_prefetch(&trajectory->segments[i].last_bounce);
    }
}

INLINED void fetch_ahead(const GPtrArray *listed, guint index, size_t bytes) {
    if (index + 2 * LOOK_AHEAD >= listed->len)
        return;
    __builtin_prefetch(listed->pdata[index + 2 * LOOK_AHEAD]);
    fetch_path(listed->pdata[index + LOOK_AHEAD], bytes);
    fetch_segments(listed->pdata[index + LOOK_AHEAD / 2]);
}

static void take_turn(void *context, int turn) {
    const Rounds *rounds = context;
    Tracer tracer = *rounds->tracer;
    tracer.particle = native_particle_new(tracer.bindings);
    tracer.player = set_player_fork(tracer.player);
    guint first = (guint)turn * PARTICLES_A_TURN;
    for (guint i = first; i < MIN(first + PARTICLES_A_TURN, rounds->waiting->len); i++) {
        Wanted *wanted = rounds->waiting->pdata[i];
        fetch_ahead(rounds->waiting, i, sizeof(Trajectory));
        if (wanted->round <= rounds->round)
            take_round(rounds, &tracer, wanted);
    }
    set_player_free(tracer.player);
    native_particle_free(tracer.particle);
}

// Drops those that are done, and goes on to the next round that any of the others needs.
static void next_round(Rounds *rounds) {
    GPtrArray *waiting = rounds->waiting;
    rounds->round = INFINITY;
    int left = 0;
    for (guint i = 0; i < waiting->len; i++) {
        Wanted *wanted = waiting->pdata[i];
        rounds->round = MIN(rounds->round, wanted->round);
        if (wanted->round < INFINITY)
            waiting->pdata[left++] = wanted;
    }
    g_ptr_array_set_size(waiting, left);
}

static Rounds rounds_of(Tracer *tracer, const Shelf *shelf) {
    const Emitter *emitter = tracer->setup->emitter;
    double pace = isnan(tracer->set_pace) ? 1 : fabs(tracer->set_pace);
    Rounds rounds = {
        tracer, {0, tracer->is_timed ? ROUND_SECONDS / pace : INFINITY}, .margin = shelf->margin};
    if (emitter->ride.gas)
        rounds.lattice = gas_lattice(tracer->copy, emitter->ride.gas);
    // Renderers work on neighbouring frames, in any order.
    double frame = scene_frame_seconds(set_player_geometry(tracer->player)->scene) / pace;
    rounds.margin = fmaxf(rounds.margin, (float)((g_atomic_int_get(&shelf->users) + 1) * frame));
    if (emitter->reverse)
        rounds.margin = INFINITY;
    return rounds;
}

typedef struct {
    GArray *texels;
    guint used;
    int first_header;
} Packing;

// The array is lengthened in large steps, and always has a texel to spare.
static void *take_texels(Packing *packing, guint count) {
    enum { TEXELS_AT_ONCE = 1024 };
    guint first = packing->used;
    packing->used += count;
    if (packing->used >= packing->texels->len)
        g_array_set_size(packing->texels, packing->used + TEXELS_AT_ONCE);
    return &g_array_index(packing->texels, Header, first);
}

// Nothing beyond the window goes in, as how much of that is known depends on the other frames.
static void pack(const Tracer *tracer, const Visit *visit, const Wanted *wanted, Packing *packing) {
    Trajectory *trajectory = wanted->trajectory;
    Header header = {packing->used, .death = FOREVER,
                     .landed = trajectory->landed <= wanted->to ? trajectory->landed : FOREVER};
    if (trajectory->killed <= wanted->to)
        header.death = (float)age_of_path_time(tracer->setup->emitter, wanted->birth.lifetime,
                                               trajectory->killed);
    if (visit->wants_bounces) {
        while ((int)header.count < trajectory->bounce_count &&
               trajectory->bounces[header.count].time <= wanted->to)
            header.count++;
        if (header.count > 0)
            memcpy(take_texels(packing, header.count * BOUNCE_TEXELS), trajectory->bounces,
                   header.count * sizeof(Bounce));
    } else {
        int first = segment_at(trajectory, trajectory->segment_last_read, wanted->from);
        int last = segment_at(trajectory, first, wanted->to);
        trajectory->segment_last_read = first;
        header.count = (uint32_t)(last - first + 1);
        guint each = SEGMENT_TEXELS + tracer->setup->traits.lies_down;
        char *room = take_texels(packing, header.count * each);
        // Each is copied whole, over the start of the next one's room.
        for (int i = first; i <= last; i++, room += (size_t)each * TEXEL_BYTES)
            memcpy(room, &trajectory->segments[i], sizeof(Segment));
    }
    g_array_index(packing->texels, Header, packing->first_header + wanted->number) = header;
}

void paths_trace(Tracer *tracer, Shelf *shelf, GasPlayer *gas_player, const Visit *visit,
                 GArray *wanted, GArray *texels, int first_header) {
    Packing packing = {texels, texels->len, first_header};
    const Emitter *emitter = tracer->setup->emitter;
    Rounds rounds = rounds_of(tracer, shelf);
    g_autoptr(GPtrArray) waiting = rounds.waiting = g_ptr_array_new();
    for (guint i = 0; i < wanted->len; i++) {
        Wanted *one = &g_array_index(wanted, Wanted, i);
        if (i + 2 * LOOK_AHEAD < wanted->len) {
            fetch_path(one + 2L * LOOK_AHEAD, offsetof(Trajectory, killed));
            fetch_segments(one + LOOK_AHEAD);
        }
        find_window(emitter, visit, one);
        drop_if_too_late(shelf, visit, rounds.margin, one);
        if (has_reached(one, one->to)) {
            pack(tracer, visit, one, &packing);
            continue;
        }
        one->round = round_of(&rounds, one);
        g_ptr_array_add(waiting, one);
    }
    rounds.margin = fmaxf(rounds.margin, shelf->margin);
    g_autoptr(GPtrArray) traced = g_ptr_array_copy(waiting, NULL, NULL);
    for (next_round(&rounds); waiting->len > 0; next_round(&rounds)) {
        if (emitter->ride.gas)
            tracer->flow =
                gas_flow_at(gas_player, tracer->copy, emitter->ride.gas, (int64_t)rounds.round);
        parallel_for(0, ((int)waiting->len - 1) / PARTICLES_A_TURN + 1, 1, take_turn, &rounds);
    }
    for (guint i = 0; i < traced->len; i++) {
        fetch_ahead(traced, i, offsetof(Trajectory, killed));
        pack(tracer, visit, traced->pdata[i], &packing);
    }
    g_array_set_size(texels, packing.used);
}
