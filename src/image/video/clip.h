// What a video file holds, as the ffprobe program finds it without decoding the frames.
#pragma once

#include "image/tags.h"
#include "image/video/samples.h"

typedef struct {
    char *path;
    SampleLayout samples;
    ImageTags tags;
    bool has_alpha;
    const char *decoder; // NULL for ffmpeg's own choice
    double rates[2];     // frames a second: the mean, and what the time stamps suggest
    int frame_count;
    // Time stamps as gint64, rising. Both are empty if the file does not stamp every frame.
    GArray *stamps, *key_stamps;
    gint64 seek_margin; // how long before a key frame a seek must aim, to land on it
    double seconds_a_tick;
} Clip;

bool clip_is_named(const char *path);

Clip *clip_open(const char *path, GError **error);
void clip_free(Clip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clip, clip_free)
