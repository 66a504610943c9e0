#include "load/data/sound_levels.h"

#include <string.h>

#include "image/video/tool.h"
#include "load/assets/asset_files.h"

enum { BLOCK_SAMPLES = SOUND_SAMPLE_RATE / LEVELS_A_SECOND };

// A level is a weighted mean of this many blocks to each side, which smooths even a bass note.
enum { WINDOW_BLOCKS = 4 };

// Left and right within the band, then left and right as they are. Mixing the two sides first
// would cancel what is out of phase.
typedef float Sample[4];

typedef struct {
    float in_band, of_all;
} Power;

static char *filters_for(Band band) {
    GString *filters = g_string_new(NULL);
    g_string_printf(filters,
                    "aresample=%d:async=1:first_pts=0,aformat=flt:channel_layouts=stereo,"
                    "pan=quad|FL=FL|FR=FR|BL=FL|BR=FR",
                    SOUND_SAMPLE_RATE);
    // Each twice, for 24 dB an octave.
    for (int i = 0; i < 2 && band.low >= 1; i++)
        g_string_append_printf(filters, ",highpass=f=%.0f:c=FL+FR", band.low);
    for (int i = 0; i < 2 && 2 * round(band.high) < SOUND_SAMPLE_RATE; i++)
        g_string_append_printf(filters, ",lowpass=f=%.0f:c=FL+FR", fmax(band.high, 1));
    return g_string_free(filters, false);
}

static void read_powers(FILE *samples, GArray *powers) {
    Sample block[BLOCK_SAMPLES];
    for (size_t count; (count = fread(block, sizeof *block, BLOCK_SAMPLES, samples)) > 0;) {
        Power power = {0};
        for (size_t i = 0; i < count; i++) {
            power.in_band += block[i][0] * block[i][0] + block[i][1] * block[i][1];
            power.of_all += block[i][2] * block[i][2] + block[i][3] * block[i][3];
        }
        if (!isfinite(power.in_band + power.of_all))
            power = (Power){0};
        g_array_append_val(powers, power);
    }
}

static bool report_failure(const Tool *tool, GError **error) {
    g_autofree char *message = tool_complaint(tool);
    if (!*message || strstr(message, "matches no streams"))
        return error_set(error, STATUS_BAD_INPUT, "it holds no sound");
    return error_set(error, STATUS_BAD_INPUT,
                     "it is damaged, or is no sound or video file (ffmpeg: %s)", message);
}

// Up to a minute past the limit.
static bool decode(const char *path, Band band, int skipped_seconds, GArray *powers,
                   GError **error) {
    g_autofree char *filters = filters_for(band);
    // The first pass looks past the limit; the second does not seek at all.
    g_autofree char *before =
        g_strdup_printf("ffmpeg -nostdin -filter_threads 1 %s %d",
                        skipped_seconds ? "-ss" : "-itsoffset", skipped_seconds);
    g_autofree char *after = g_strdup_printf("-map 0:a:0 -af %s -t %d -f f32le pipe:1", filters,
                                             MOST_SOUND_SECONDS + 60 - skipped_seconds);
    g_auto(Tool) tool = {0};
    if (!tool_start(&tool, before, path, after, error))
        return false;
    read_powers(tool.output, powers);
    // Seeking past its end gives the last moments of some files.
    if (powers->len > (skipped_seconds ? 30U : MOST_SOUND_SECONDS) * LEVELS_A_SECOND)
        return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %d hours",
                         MOST_SOUND_SECONDS / 3600);
    return skipped_seconds || (tool_wait(&tool) && powers->len > 0) || report_failure(&tool, error);
}

static const SoundLevels *levels_of(Arena *arena, const Power *powers, int count) {
    SoundLevels *levels = arena_allocate(arena, 1, sizeof *levels);
    float *in_band = arena_allocate(arena, (size_t)count + 1, sizeof *in_band);
    *levels = (SoundLevels){in_band, .count = count + 1};
    for (int i = 0; i <= count; i++) {
        Power sum = {0};
        float weights = 0;
        for (int block = MAX(i - WINDOW_BLOCKS, 0); block < MIN(i + WINDOW_BLOCKS, count);
             block++) {
            float weight = WINDOW_BLOCKS + 0.5F - fabsf((float)(block - i) + 0.5F);
            sum.in_band += weight / BLOCK_SAMPLES * powers[block].in_band;
            sum.of_all += weight / BLOCK_SAMPLES * powers[block].of_all;
            weights += weight;
        }
        in_band[i] = sqrtf(sum.in_band / weights);
        levels->loudest_of_all = fmaxf(levels->loudest_of_all, sqrtf(sum.of_all / weights));
    }
    return levels;
}

// A video may be far larger than an asset. The keys that come of it stand for it in the
// fingerprint.
static const void *read_levels(Loader *loader, const char *path, const void *band, GError **error) {
    if (!asset_note_used(loader, path, error))
        return NULL;
    g_autoptr(GArray) powers = g_array_new(false, false, sizeof(Power));
    // A look past the limit comes first, as decoding up to it takes many seconds.
    bool valid = decode(path, *(const Band *)band, MOST_SOUND_SECONDS, powers, error) &&
                 decode(path, *(const Band *)band, 0, g_array_set_size(powers, 0), error);
    if (valid)
        return levels_of(loader->scratch, &g_array_index(powers, Power, 0), (int)powers->len);
    g_prefix_error(error, "cannot read the sound '%s': ", path);
    return NULL;
}

const SoundLevels *sound_levels_load(Loader *loader, const char *path, Band band, GError **error) {
    g_autofree char *purpose = filters_for(band);
    return asset_make_once(loader, path, purpose, read_levels, &band, error);
}
