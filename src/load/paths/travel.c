#include "load/paths/travel.h"

#include "base/curve.h"
#include "load/binding/bind.h"
#include "load/paths/path_fields.h"
#include "load/types/number_types.h"
#include "load/yaml/spelling.h"

// No two keys may share a time, so a jump between contours takes this long.
static const double JUMP_SECONDS = 1e-8;

typedef struct {
    const Path *along;
    Value progress;
    Value place;
} Travel;

#define OWNER Travel
static const Field travel_fields[] = {
    {FIELD(along, type_path_name), NULL, "The path that the point travels on.", .required = true},
    {FIELD(progress, type_number), "0",
     "Where the point is, as a fraction of the path's length. Past 1 it goes round a closed path "
     "again.",
     RANGE(-10000, 10000), .forms = KEYED},
    {0},
};
#undef OWNER

static bool goes_round(const Path *path) {
    return path->contour_count == 1 && path->contours->closed;
}

static void add_key(GArray *keys, double time, vec3s place) {
    if (keys->len > 0)
        time = fmax(time, g_array_index(keys, Key, keys->len - 1).time + JUMP_SECONDS);
    g_array_append_val(keys, ((Key){time, place}));
}

static void add_share(GArray *keys, const Path *path, const Key *progress) {
    double share = progress->value.x;
    add_key(keys, progress->time, path_point(path, share - (goes_round(path) ? floor(share) : 0)));
}

// Adds a key for each corner that lies between two keys of the progress. The corners are numbered
// on from lap to lap.
static void add_corners(GArray *keys, const Path *path, const Key *from, const Key *to) {
    double start = from->value.x * path->length;
    double end = to->value.x * path->length;
    int64_t count = path->point_count - goes_round(path);
    double lap = goes_round(path) ? floor((double)from->value.x) : 0;
    int step = end > start ? 1 : -1;
    int64_t corner = (int64_t)lap * count + last_at_most(path->distances, sizeof(double),
                                                         (int)count, start - lap * path->length);
    for (; keys->len <= MOST_PATH_POINTS; corner += step) {
        if (!goes_round(path) && (corner < 0 || corner >= count))
            return;
        lap = floor((double)corner / (double)count);
        int64_t index = corner - (int64_t)lap * count;
        double share = (lap * path->length + path->distances[index] - start) / (end - start);
        if (share > 1)
            return;
        if (share >= 0)
            add_key(keys, from->time + share * (to->time - from->time), path->points[index]);
    }
}

static void finish_travel(Block *block) {
    Travel *travel = block->object;
    if (!block->valid || !spend_path_points(block, 0))
        return;
    int count = 1;
    bool moves = travel->progress.form == VALUE_KEYS;
    g_autofree Key *flat = moves ? value_flatten(&travel->progress, &count) : NULL;
    const Key *progress = moves ? flat : travel->progress.keys;
    GArray *keys = g_array_new(false, false, sizeof(Key));
    for (int i = 0; i < count; i++) {
        if (i > 0 && progress[i].time > progress[i - 1].time &&
            progress[i].value.x != progress[i - 1].value.x)
            add_corners(keys, travel->along, &progress[i - 1], &progress[i]);
        add_share(keys, travel->along, &progress[i]);
    }
    travel->place = (Value){.form = travel->progress.form, .count = (int)keys->len};
    travel->place.keys = arena_adopt(block->loader->kept, g_array_free(keys, false));
    if (travel->place.count > MOST_PATH_POINTS)
        block_error(block, "progress", "the point would pass more corners than the limit of %s",
                    spelling_words(MOST_PATH_POINTS).text);
    else
        spend_path_points(block, travel->place.count);
}

const Table travel_table = {sizeof(Travel), travel_fields, .finish = finish_travel};

bool bind_travel(Loader *loader, const Entry *entry, Value *point) {
    static const Field field = {.name = "point", .type = &type_block, .table = &travel_table};
    Travel *travel = arena_allocate(loader->scratch, 1, sizeof *travel);
    bool valid = bind_entry(loader, &field, entry, travel);
    *point = valid ? travel->place : (Value){0};
    return valid;
}
