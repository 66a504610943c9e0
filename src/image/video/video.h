// Video files, encoded by the ffmpeg program. The process must ignore SIGPIPE.
#pragma once

#include "image/format.h"

typedef struct Video Video;

// `frame` gives the size, and the type and encoding from format_describe; its pixels are not read.
Video *video_open(const Format *format, const FileSettings *settings, const Image *frame,
                  const char *path, GError **error);

// Frames come in order, from one thread at a time. Waits while ffmpeg is behind.
bool video_add(Video *video, const Image *frame, GError **error);

// Waits for ffmpeg, then gives the file its name.
bool video_finish(Video *video, GError **error);

// Stops ffmpeg and leaves no file, unless the video was finished.
void video_free(Video *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Video, video_free)
