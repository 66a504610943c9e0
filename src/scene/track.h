// Plays the keys that another program has saved.
#pragma once

#include "scene/camera.h"

// A rotation is not normalised.
vec4s track_at(const CameraTrack *track, double time, bool is_rotation);

// From the joint's space to its parent's.
mat4s joint_at(const CameraJoint *joint, double time);

// It is empty, with `first` after `last`, for what never moves.
typedef struct {
    double first, last;
} TrackSpan;

static const TrackSpan NO_MOTION = {INFINITY, -INFINITY};

// Each widens a span to the keys of the tracks that change.
void span_include_track(TrackSpan *span, const CameraTrack *track);
void span_include_joint(TrackSpan *span, const CameraJoint *joint);
