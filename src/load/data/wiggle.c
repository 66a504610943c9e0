// {wiggle: AMOUNT, about: VALUE}: smooth noise, a Catmull-Rom spline through random numbers.
#include "base/curve.h"
#include "base/hash.h"
#include "load/data/reached_time.h"
#include "load/data/source.h"
#include "load/types/number_types.h"
#include "scene/limits.h"

enum { MOST_OCTAVES = 8, MOST_TURNS_A_SECOND = 1000 };

// A turn of the finest octave is this many straight pieces; a slow one is more, to hide the
// corners.
enum { LEAST_KEYS_A_TURN = 8, MOST_KEYS_A_TURN = 64, WANTED_KEYS_A_SECOND = 30 };

typedef struct {
    double frequency;
    int octaves;
    int64_t seed;

    uint32_t key;
    double turns_a_period; // of the first octave; 0 without a loop
    bool is_shared;        // by all three components
} Wiggle;

#define OWNER Wiggle
static const Field wiggle_fields[] = {
    {UNSTORED("wiggle", type_like_field), NULL,
     "The furthest that the value strays. It may be keyed, or come from a sound. One number moves "
     "each axis of a place on its own, keeps the proportions of a size, and changes a colour's "
     "brightness by that fraction.",
     .required = true},
    {UNSTORED("about", type_like_field), NULL,
     "The value that it strays from: a constant, keys, a table, a sound, another wiggle or a "
     "point's name.",
     .otherwise = "the field's default"},
    {FIELD(frequency, type_number), "2", "How often it heads for a new random value.",
     "times a second", RANGE(0.0001, MOST_TURNS_A_SECOND)},
    {FIELD(octaves, type_integer), "1",
     "The layers of noise. Each is twice as fast and half as strong as the one before.",
     RANGE(1, MOST_OCTAVES)},
    {FIELD(seed, type_integer), "0", "Gives another take of this wiggle alone.",
     RANGE(-0x1p63, 0x1p63)},
    {0},
};
#undef OWNER

// From -1 to 1. It repeats after `period` turns, unless that is 0.
static float noise_at(uint32_t key, double turns, int64_t period) {
    turns += hash_unit(key, UINT32_MAX); // so that the axes do not turn together
    double whole = floor(turns);
    float near[4];
    for (int i = 0; i < 4; i++) {
        int64_t turn = (int64_t)whole + i - 1;
        near[i] = 2 * hash_unit(key, (uint32_t)(period ? (turn + period) % period : turn)) - 1;
    }
    HermiteWeights weights = hermite_weights((float)(turns - whole));
    const float overshoot = 1.25F;
    return (near[1] + weights.change * (near[2] - near[1]) +
            weights.leaving * (near[2] - near[0]) / 2 +
            weights.arriving * (near[3] - near[1]) / 2) /
           overshoot;
}

static vec3s wiggle_at(const Wiggle *wiggle, double time) {
    vec3s sum = {0};
    for (int axis = 0; axis < (wiggle->is_shared ? 1 : 3); axis++) {
        for (int octave = 0; octave < wiggle->octaves; octave++) {
            int pace = 1 << octave;
            uint32_t key = hash_child(wiggle->key, (uint32_t)(axis * MOST_OCTAVES + octave));
            sum.raw[axis] += noise_at(key, time * wiggle->frequency * pace,
                                      (int64_t)wiggle->turns_a_period * pace) /
                             (float)pace;
        }
    }
    sum = glms_vec3_divs(sum, 2 - ldexpf(2, -wiggle->octaves));
    return wiggle->is_shared ? glms_vec3_broadcast(sum.x) : sum;
}

// Where a keyed value bends or jumps.
static void add_corners(GArray *times, const Value *value) {
    int count = 0;
    g_autofree Key *keys = value->form == VALUE_KEYS ? value_flatten(value, &count) : NULL;
    for (int i = 0; i < count; i++) {
        bool jumps = i + 1 < count && keys[i + 1].time == keys[i].time;
        double time = keys[i].time - (jumps ? 1e-6 : 0);
        g_array_append_val(times, time);
    }
}

static int compare_times(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

// The times of the keys are `step` times each whole number from `first` to `last`.
typedef struct {
    double step, first, last;
} Steps;

// A loop gets a whole number of turns.
static Steps plan_steps(const Loader *loader, Wiggle *wiggle) {
    double period = keys_period(loader);
    if (period > 0) {
        wiggle->turns_a_period = fmax(round(wiggle->frequency * period), 2);
        wiggle->frequency = wiggle->turns_a_period / period;
    }
    double finest = ldexp(wiggle->frequency, wiggle->octaves - 1);
    double step = 1 / (finest * CLAMP(ceil(WANTED_KEYS_A_SECOND / finest), LEAST_KEYS_A_TURN,
                                      MOST_KEYS_A_TURN));
    if (period > 0)
        return (Steps){step, 0, round(period / step)};
    TimeRange times = reached_by_keys(loader);
    return (Steps){step, floor(times.from / step), ceil(times.to / step)};
}

// Merges the two rising lists of times into the keys, and returns how many those are.
static int set_times(Key *keys, Steps steps, const GArray *corners) {
    int count = 0;
    guint corner = 0;
    for (int64_t step = (int64_t)steps.first;
         step <= (int64_t)steps.last || corner < corners->len;) {
        double time = step <= (int64_t)steps.last ? (double)step * steps.step : INFINITY;
        if (corner < corners->len && g_array_index(corners, double, corner) <= time)
            time = g_array_index(corners, double, corner++);
        else
            step++;
        if (count == 0 || time > keys[count - 1].time + 1e-9)
            keys[count++].time = time;
    }
    return count;
}

static bool bind_parts(Block *settings, const Field *field, Value *amount, Value *about) {
    bool keeps_type =
        field->type == &type_angles || field->type == &type_span || field->type == &type_number;
    Field centre = *field;
    centre.forms = KEYED;
    if (field->type == &type_vector)
        centre.type = &type_position;
    Field reach = {
        .type = keeps_type ? field->type : &type_extent, RANGE(0, MOST_MAGNITUDE), .forms = KEYED};
    bool valid = source_bind_setting(settings, "wiggle", reach, amount);
    return source_bind_setting(settings, "about", centre, about) && valid;
}

static bool make_wiggle(Block *settings, const Field *field, Value *value) {
    Loader *loader = settings->loader;
    Wiggle *wiggle = settings->object;
    if (ldexp(wiggle->frequency, wiggle->octaves - 1) > MOST_TURNS_A_SECOND)
        return block_error(settings, "octaves",
                           "the finest octave passes the limit of %d times a second",
                           MOST_TURNS_A_SECOND);
    Value amount;
    Value about;
    if (!bind_parts(settings, field, &amount, &about))
        return false;
    bool is_flicker = field->type == &type_color && amount.scalar;
    wiggle->is_shared = is_flicker || (field->type->spreads_number && amount.scalar);
    wiggle->key =
        hash_child(hash_element(loader->scene->seed, "wiggle") ^ route_hash(loader->route),
                   hash_element(wiggle->seed, ""));

    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(double));
    add_corners(corners, &about);
    add_corners(corners, &amount);
    g_array_sort(corners, compare_times);
    Steps steps = plan_steps(loader, wiggle);
    Key *keys = source_new_keys(settings, steps.last - steps.first + 1 + corners->len);
    if (!keys)
        return false;
    int count = set_times(keys, steps, corners);
    for (Key *key = keys; key < keys + count; key++) {
        vec3s centre = value_at(&about, key->time);
        vec3s stray = glms_vec3_mul(wiggle_at(wiggle, key->time), value_at(&amount, key->time));
        key->value = glms_vec3_add(centre, is_flicker ? glms_vec3_mul(stray, centre) : stray);
    }
    *value = source_value(field, keys, count, about.scalar && amount.scalar);
    return true;
}

static const Table wiggle_table = {sizeof(Wiggle), .fields = wiggle_fields};

const Source wiggle_source = {"wiggle", &wiggle_table, NAMES("wiggle", "about", "frequency"),
                              .make = make_wiggle};
