#include "load/assets/key_rate.h"

#include <glib.h>

// Keys that lie further apart were set by hand, and not one for each frame.
static const double SLOWEST_RATE = 9.9;

const CameraTrack *track_with_most_keys(const CameraTrack *so_far, const CameraJoint *joint) {
    const CameraTrack *tracks[] = {&joint->translation, &joint->rotation, &joint->scale};
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        TrackSpan span = NO_MOTION;
        span_include_track(&span, tracks[i]);
        if (span.first <= span.last && (!so_far || tracks[i]->count > so_far->count))
            so_far = tracks[i];
    }
    return so_far;
}

// A file holds its times as floats.
bool keys_are_on_frames(const CameraTrack *track, double fps) {
    for (int i = 0; i < track->count; i++) {
        double frame = track->samples[i].time * fps;
        if (fabs(remainder(frame, 1)) > 0.01 + 32 * FLT_EPSILON * fabs(frame))
            return false;
    }
    return true;
}

double keys_frame_rate(const CameraTrack *track, double expected) {
    double seconds = track->samples[track->count - 1].time - track->samples->time;
    double spaced = round((track->count - 1) / seconds);
    if (track->count > 2 && spaced > SLOWEST_RATE && keys_are_on_frames(track, spaced))
        return spaced;
    const double usual[] = {expected, 24, 25, 30, 24 / 1.001, 30 / 1.001, 48, 50, 60, 60 / 1.001};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        if (keys_are_on_frames(track, usual[i]))
            return usual[i];
    return 0;
}
