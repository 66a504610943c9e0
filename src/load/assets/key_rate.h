// The frame rate at which a file's keys were made.
#pragma once

#include "scene/track.h"

// Of `so_far`, which may be NULL, and the joint's tracks that change, the one with the most keys.
const CameraTrack *track_with_most_keys(const CameraTrack *so_far, const CameraJoint *joint);

// Whether every key's time is a whole number of frames.
bool keys_are_on_frames(const CameraTrack *track, double fps);

// 0 if the keys do not tell. Where a few keys fit several rates, `expected` comes first.
double keys_frame_rate(const CameraTrack *track, double expected);
