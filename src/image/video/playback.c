#include "image/video/playback.h"

#include <string.h>

// Passing over this many frames costs about as much as starting ffmpeg again.
enum { MOST_SKIPPED_FRAMES = 32 };

// Prints a line with each frame's time stamp, and then one with the key.
static const char PRINT_STAMPS[] =
    "metadata=add:key=k:value=1,"
    "metadata=print:key=k:direct=1:file='pipe\\:" G_STRINGIFY(TOOL_NOTES_DESCRIPTOR) "'";

static gint64 stamp_at(const GArray *stamps, int index) {
    return g_array_index(stamps, gint64, index);
}

// Where decoding must start for a frame; 0 is the start of the file. It is one key frame early,
// because an open group of pictures needs the one before.
static int find_key(const Clip *clip, int index) {
    int low = 0;
    for (int high = (int)clip->key_stamps->len; high - low > 1;) {
        int middle = low + (high - low) / 2;
        if (stamp_at(clip->key_stamps, middle) <= stamp_at(clip->stamps, index))
            low = middle;
        else
            high = middle;
    }
    return MAX(low - 1, 0);
}

static bool is_within_reach(const Playback *playback, const Clip *clip, int index) {
    if (!playback->latest || index < playback->next - 1)
        return false;
    int farthest = playback->next + MOST_SKIPPED_FRAMES;
    int key = find_key(clip, index);
    return index <= farthest || key == 0 ||
           stamp_at(clip->key_stamps, key) <= stamp_at(clip->stamps, farthest);
}

static bool start(Playback *playback, const Clip *clip, int index, GError **error) {
    playback_stop(playback);
    playback->next = index;
    g_autoptr(GString) before = g_string_new("ffmpeg -nostdin -copyts -noautorotate");
    if (clip->decoder)
        g_string_append_printf(before, " -c:v %s", clip->decoder);
    int key = find_key(clip, index);
    if (key > 0)
        g_string_append_printf(before, " -seek_timestamp 1 -noaccurate_seek -ss %.0fus",
                               (double)(stamp_at(clip->key_stamps, key) - clip->seek_margin) *
                                   clip->seconds_a_tick * 1e6);
    bool has_stamps = clip->stamps->len > 0;
    g_autofree char *filters = samples_filters(&clip->samples);
    g_autofree char *after =
        g_strdup_printf("-map 0:V:0 -vf trim=start_%s=%" G_GINT64_FORMAT
                        ",%s,%s -vsync passthrough -f rawvideo pipe:1",
                        has_stamps ? "pts" : "frame",
                        has_stamps ? stamp_at(clip->stamps, index) : index, PRINT_STAMPS, filters);
    return tool_start(&playback->ffmpeg, before->str, clip->path, after, error);
}

// A frame that the decoder dropped would otherwise shift all that follow.
static bool has_expected_stamp(const Playback *playback, const Clip *clip) {
    for (char line[256]; fgets(line, sizeof line, playback->ffmpeg.notes);) {
        const char *stamp = strstr(line, " pts:");
        if (stamp)
            return clip->stamps->len == 0 || g_ascii_strtoll(stamp + strlen(" pts:"), NULL, 10) ==
                                                 stamp_at(clip->stamps, playback->next);
    }
    return false;
}

static bool advance(Playback *playback, const Clip *clip, GError **error) {
    g_auto(Image) samples = samples_describe(&clip->samples);
    if (!image_allocate(&samples, error))
        return false;
    size_t size = image_pixel_count(&samples) * image_pixel_bytes(&samples);
    if (fread(samples.pixels, size, 1, playback->ffmpeg.output) != 1 ||
        !has_expected_stamp(playback, clip)) {
        g_autofree char *complaint = tool_complaint(&playback->ffmpeg);
        return error_set(error, STATUS_BAD_INPUT,
                         "frame %d of its %d cannot be decoded (ffmpeg: %s)", playback->next + 1,
                         clip->frame_count, *complaint ? complaint : "no such frame");
    }
    g_clear_pointer(&playback->latest, g_bytes_unref);
    playback->latest = g_bytes_new_take(g_steal_pointer(&samples.pixels), size);
    playback->next++;
    return true;
}

GBytes *playback_read(Playback *playback, const Clip *clip, int index, GError **error) {
    bool is_running = is_within_reach(playback, clip, index) || start(playback, clip, index, error);
    while (is_running && playback->next <= index)
        is_running = advance(playback, clip, error);
    if (is_running)
        return g_bytes_ref(playback->latest);
    playback_stop(playback);
    g_prefix_error(error, "cannot read %s: ", clip->path);
    return NULL;
}

void playback_stop(Playback *playback) {
    tool_stop(&playback->ffmpeg);
    g_clear_pointer(&playback->latest, g_bytes_unref);
}
