// Decodes a clip's frames. Any order gives the same pixels, and a rising one costs one decode.
#pragma once

#include "image/video/clip.h"
#include "image/video/tool.h"

// Starts as all zeros, and is for one clip and one thread at a time.
typedef struct {
    Tool ffmpeg;
    int next;       // the frame that ffmpeg will give
    GBytes *latest; // the samples of the one before that
} Playback;

// The samples of a frame that the clip has, counted from 0; see samples_to_image.
GBytes *playback_read(Playback *playback, const Clip *clip, int index, GError **error);

void playback_stop(Playback *playback);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playback, playback_stop)
