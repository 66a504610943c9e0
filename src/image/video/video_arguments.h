// The ffmpeg command line for each video format.
#pragma once

#include "image/format.h"

// ffmpeg writes to an open file, so no name of the user's can be taken for an option or a URL.
enum { VIDEO_OUTPUT_DESCRIPTOR = 3 };

// Reads raw frames from standard input.
GStrv video_arguments(const Format *format, const FileSettings *settings, const Image *frame);
