// {file: SOUND, min: A, max: B}: keys that follow a sound's loudness.
#include "load/assets/asset_files.h"
#include "load/binding/mistakes.h"
#include "load/data/reached_time.h"
#include "load/data/sound_levels.h"
#include "load/data/source.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/types/value_forms.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// What leaks into a band from outside is not raised to `max`: a band's peak counts as at least this
// share of the whole sound's.
static const float LEAST_PEAK = 0.03F;

typedef struct {
    Band band;
    double attack, release, start;
} Sound;

static bool bind_band(Loader *loader, const Field *field, const Node *node, void *member) {
    static const Band bands[] = {
        {0, SOUND_SAMPLE_RATE / 2.0}, {0, 200}, {200, 4000}, {4000, SOUND_SAMPLE_RATE / 2.0}};
    Band *band = member;
    int named = spelling_find(node->text, NAMES("all", "bass", "mid", "treble"));
    if (named >= 0) {
        *band = bands[named];
        return true;
    }
    if (node->type != NODE_LIST || node->count != 2)
        return report_expected(loader, field, node, field->type->noun);
    return read_number(loader, field, node->entries[0].value, &band->low) &&
           read_number(loader, field, node->entries[1].value, &band->high) &&
           (band->low + 1 <= band->high ||
            problems_add(
                loader->problems, node->place,
                "a band's lower frequency comes first, and is 1 Hz or more below the other"));
}

static const FieldType type_band = {"all, bass, mid, treble or [low, high]",
                                    "{'anyOf':[{'enum':['all','bass','mid','treble']},{'type':'"
                                    "array','items':{'type':'number'},'minItems':2,'maxItems':2}]}",
                                    .bind = bind_band};

#define OWNER Sound
static const Field sound_fields[] = {
    {UNSTORED("file", type_file_path), NULL,
     "A sound (such as WAV, FLAC, MP3 or Ogg), or a video whose first sound track is taken.",
     .required = true},
    {UNSTORED("min", type_like_field), NULL, "The value in silence.", .otherwise = "zero"},
    {UNSTORED("max", type_like_field), NULL, "The value where the file is loudest.",
     .required = true},
    {FIELD(band, type_band), "all",
     "The frequencies that count. `bass` is below 200, and `treble` above 4000.", "Hz",
     RANGE(0, SOUND_SAMPLE_RATE / 2.0)},
    {FIELD(attack, type_number), "0.01",
     "How long the value takes to rise nine tenths of the way to a louder level.", "seconds",
     RANGE(0, 60)},
    {FIELD(release, type_number), "0.15",
     "How long it takes to fall nine tenths of the way to a quieter one.", "seconds", RANGE(0, 60)},
    {FIELD(start, type_number), "0",
     "The scene's time when the sound begins. Below 0, its beginning is skipped.", "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS)},
    {0},
};
#undef OWNER

// The share of a difference that is left after one level's time.
static float retention(double seconds) {
    return seconds > 0 ? (float)pow(0.1, 1 / (seconds * LEVELS_A_SECOND)) : 0;
}

// Puts the loudness, from 0 to 1, in each key's x. The first key and the last are silent.
static void follow_levels(const Sound *sound, const SoundLevels *levels, Key *keys, int count) {
    float rising = retention(sound->attack);
    float falling = retention(sound->release);
    float level = 0;
    float peak = fmaxf(LEAST_PEAK * levels->loudest_of_all, FLT_MIN);
    for (int i = 0; i < count; i++) {
        float target = i > 0 && i <= levels->count ? levels->in_band[i - 1] : 0;
        level = target + (level - target) * (target > level ? rising : falling);
        peak = fmaxf(peak, level);
        keys[i].time = sound->start + (i - 1.0) / LEVELS_A_SECOND;
        keys[i].value.x = i + 1 < count ? level : 0;
    }
    for (int i = 0; i < count; i++)
        keys[i].value.x /= peak;
}

// One period, in which what sounds at the end dies away over the start.
static Key *loop_levels(Block *settings, const Value *once, double period, int *count) {
    double steps = fmax(round(period * LEVELS_A_SECOND), 1);
    Key *keys = source_new_keys(settings, steps + 1);
    if (!keys)
        return NULL;
    *count = (int)steps + 1;
    float falling = retention(((const Sound *)settings->object)->release);
    float carried = value_number_at(once, period);
    for (int i = 0; i < *count; i++) {
        keys[i].time = period * i / steps;
        keys[i].value.x = fmaxf(value_number_at(once, keys[i].time), carried);
        carried *= falling;
    }
    keys[*count - 1].value = keys->value;
    return keys;
}

static bool make_sound_keys(Block *settings, const Field *field, Value *value) {
    Loader *loader = settings->loader;
    const Sound *sound = settings->object;
    Field end = *field;
    end.forms = 0;
    end.default_yaml = NULL;
    Value quiet;
    Value loud;
    bool valid = source_bind_setting(settings, "min", end, &quiet);
    if (!source_bind_setting(settings, "max", end, &loud) || !valid)
        return false;
    g_autoptr(GError) error = NULL;
    const SoundLevels *levels = sound_levels_load(
        loader, asset_path(loader, block_get(settings, "file")), sound->band, &error);
    if (!levels)
        return block_error(settings, "file", "%s", error->message);

    // After three releases a thousandth is left.
    int count = levels->count + 2 + (int)(3 * sound->release * LEVELS_A_SECOND);
    Key *keys = source_new_keys(settings, count);
    if (keys)
        follow_levels(sound, levels, keys, count);
    double period = keys_period(loader);
    if (keys && period > 0)
        keys = loop_levels(settings, &(Value){VALUE_KEYS, count, .keys = keys}, period, &count);
    if (!keys)
        return false;
    for (Key *key = keys; key < keys + count; key++)
        key->value = glms_vec3_lerp(quiet.keys->value, loud.keys->value, key->value.x);
    *value = source_value(field, keys, count, quiet.scalar && loud.scalar);
    return true;
}

static const Table sound_table = {sizeof(Sound), .fields = sound_fields};

const Source sound_source = {
    "sound", &sound_table, NAMES("min", "max", "band", "attack", "release"), true, make_sound_keys};
