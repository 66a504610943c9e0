// The instants that a frame is the mean of, and the camera during them. Every element, the set and
// the meshes take both from here. A `moment` runs from 0 as the shutter opens to 1 as it closes.
#pragma once

#include "effect/camera/cuts.h"
#include "effect/camera/view.h"

typedef struct {
    double opens, closes; // seconds after the frame's time
} Interval;

typedef struct {
    const Scene *scene;
    double time; // the frame's, in the scene
    Uncut uncut;
    Interval whole, part; // `part` is all of it, or the slice that is being drawn
    const Placement *placement;
} Shutter;

// Centred on `time`, but for what a cut takes away.
Shutter shutter_at(const Scene *scene, double time);

// One of `count` equal parts of a whole shutter.
Shutter shutter_slice(const Shutter *shutter, int index, int count);

// The same shutter for an element that has its own space and clock.
Shutter shutter_within(const Shutter *shutter, const Placement *placement);

// On the element's clock: the frame's time, and the part's ends counted from it.
double shutter_time(const Shutter *shutter);
Interval shutter_interval(const Shutter *shutter);

// The same for what is born at time 0. It is whole in the first frame, since the time before
// it does not count.
Interval shutter_interval_from_zero(const Shutter *shutter);

// The scene's time at a moment.
double shutter_instant(const Shutter *shutter, double moment);

// The camera at a moment, in the scene's space or in the element's.
View shutter_view(const Shutter *shutter, double moment);
View shutter_view_within(const Shutter *shutter, double moment);

// Shaders take the camera's motion to be a parabola through three views. This is how many slices
// that needs, to be right to about a pixel.
int shutter_slices_for_camera(const Shutter *shutter);

enum { MOST_SLICES = 16 };
