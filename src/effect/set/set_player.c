#include "effect/set/set_player.h"

#include "effect/set/set_beat.h"

enum { FEWEST_BEATS_A_SECOND = 24, BEATS_AT_HAND = 8, MOST_KEPT = 2048, MOST_BYTES = 96 << 20 };

// The numbers of the beats that stand for all the time before and after anything moves.
static const int64_t BEFORE = INT64_MIN, AFTER = INT64_MAX;

// It is counted by references.
typedef struct {
    int64_t number;
    SetBeat beat;
    uint64_t last_use;
} Kept;

// What a player shares with its forks.
typedef struct {
    const SetGeometry *geometry;
    double beat_seconds, beat_rate;
    int64_t beats_a_loop; // or 0
    double first, last;   // the times between which anything moves

    GMutex lock; // for the rest
    GHashTable *kept;
    size_t bytes;
    uint64_t uses, forgot_at;
} Film;

struct SetPlayer {
    Film *film;
    bool is_fork;
    Kept *at_hand[BEATS_AT_HAND];
};

static void kept_clear(void *kept) {
    set_beat_clear(&((Kept *)kept)->beat);
}

static void kept_release(void *kept) {
    g_atomic_rc_box_release_full(kept, kept_clear);
}

SetPlayer *set_player_new(const Scene *scene) {
    Film *film = g_new0(Film, 1);
    const SetGeometry *geometry = film->geometry = set_geometry_acquire(scene);
    double each = ceil(scene_frame_seconds(scene) * FEWEST_BEATS_A_SECOND - 0.1);
    double seconds = film->beat_seconds = scene_frame_seconds(scene) / fmax(each, 1);
    film->beat_rate = 1 / seconds;
    film->beats_a_loop = llround(scene_period(scene) / seconds);
    bool moves = set_geometry_moves(geometry);
    film->first = !moves        ? INFINITY
                  : scene->loop ? -INFINITY
                                : (floor(geometry->motion.first / seconds) - 1) * seconds;
    film->last =
        !moves || scene->loop ? INFINITY : (ceil(geometry->motion.last / seconds) + 1) * seconds;
    g_mutex_init(&film->lock);
    film->kept = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, kept_release);
    return g_memdup2(&(SetPlayer){.film = film}, sizeof(SetPlayer));
}

SetPlayer *set_player_fork(const SetPlayer *player) {
    return g_memdup2(&(SetPlayer){player->film, .is_fork = true}, sizeof(SetPlayer));
}

static void empty_hand(SetPlayer *player) {
    for (int i = 0; i < BEATS_AT_HAND; i++)
        g_clear_pointer(&player->at_hand[i], kept_release);
}

void set_player_free(SetPlayer *player) {
    empty_hand(player);
    Film *film = player->film;
    if (!player->is_fork) {
        g_hash_table_unref(film->kept);
        g_mutex_clear(&film->lock);
        set_geometry_release(film->geometry);
        g_free(film);
    }
    g_free(player);
}

static gboolean drop_if_unused(G_GNUC_UNUSED void *number, void *item, void *data) {
    const Kept *kept = item;
    Film *film = data;
    film->bytes -= kept->last_use <= film->forgot_at ? kept->beat.bytes : 0;
    return kept->last_use <= film->forgot_at;
}

void set_player_forget(SetPlayer *player) {
    Film *film = player->film;
    empty_hand(player);
    g_hash_table_foreach_remove(film->kept, drop_if_unused, film);
    film->forgot_at = film->uses;
}

const SetGeometry *set_player_geometry(const SetPlayer *player) {
    return player->film->geometry;
}

double set_player_beat_seconds(const SetPlayer *player) {
    return player->film->beat_seconds;
}

static void make_room(Film *film) {
    while (film->bytes > MOST_BYTES || g_hash_table_size(film->kept) > MOST_KEPT) {
        const Kept *oldest = NULL;
        GHashTableIter all;
        g_hash_table_iter_init(&all, film->kept);
        for (void *kept; g_hash_table_iter_next(&all, NULL, &kept);)
            oldest = !oldest || ((Kept *)kept)->last_use < oldest->last_use ? kept : oldest;
        if (!oldest)
            return;
        film->bytes -= oldest->beat.bytes;
        g_hash_table_remove(film->kept, &oldest->number);
    }
}

static SetBeat beat_numbered(const Film *film, int64_t number) {
    if (number != BEFORE && number != AFTER)
        return set_beat_between(film->geometry, (double)number * film->beat_seconds,
                                (double)(number + 1) * film->beat_seconds);
    double edge = number == AFTER ? film->last : film->first;
    return set_beat_between(film->geometry, isfinite(edge) ? edge : 0, isfinite(edge) ? edge : 0);
}

static Kept *acquire(Film *film, int64_t number) {
    g_mutex_lock(&film->lock);
    Kept *kept = g_hash_table_lookup(film->kept, &number);
    if (!kept) {
        make_room(film);
        kept = g_atomic_rc_box_new(Kept);
        *kept = (Kept){number, .beat = beat_numbered(film, number)};
        film->bytes += kept->beat.bytes;
        g_hash_table_insert(film->kept, &kept->number, kept);
    }
    kept->last_use = ++film->uses;
    kept = g_atomic_rc_box_acquire(kept);
    g_mutex_unlock(&film->lock);
    return kept;
}

static inline const SetBeat *beat_of(SetPlayer *player, int64_t number) {
    Kept **slot = &player->at_hand[(uint64_t)number % BEATS_AT_HAND];
    if (!*slot || (*slot)->number != number) {
        g_clear_pointer(slot, kept_release);
        *slot = acquire(player->film, number);
    }
    return &(*slot)->beat;
}

SetSpan set_player_span(SetPlayer *player, double time, bool backwards) {
    const Film *film = player->film;
    // A time on a cut belongs to the span ahead, however it was rounded.
    time += (backwards ? -1 : 1) * (1e-9 + 1e-14 * fabs(time));
    if (time >= film->last)
        return (SetSpan){beat_of(player, AFTER)->poses[0], film->last, INFINITY};
    if (!(time >= film->first))
        return (SetSpan){beat_of(player, BEFORE)->poses[0], -INFINITY, film->first};
    double beats = CLAMP(time * film->beat_rate, -0x1p60, 0x1p60);
    int64_t whole = (int64_t)beats - (beats < (double)(int64_t)beats);
    int64_t loop = film->beats_a_loop;
    const SetBeat *beat = beat_of(player, loop > 0 ? (whole % loop + loop) % loop : whole);
    double start = (double)whole * film->beat_seconds;
    if (beat->span_count == 1)
        return (SetSpan){beat->poses[0], start, start + film->beat_seconds};
    int span = MIN((int)((beats - (double)whole) * beat->span_count), beat->span_count - 1);
    double each = film->beat_seconds / beat->span_count;
    return (SetSpan){beat->poses[span], start + span * each, start + (span + 1) * each};
}
