// The instants that a frame is the mean of, and the camera during them. Every element, the set and
// the meshes take both from here. A `moment` runs from 0 as the shutter opens to 1 as it closes.
#pragma once

#include "effect/camera/cuts.h"
#include "effect/camera/view.h"
#include "effect/placing/copy.h"

typedef struct {
    const Scene *scene;
    double time; // the frame's, in the scene
    Uncut uncut;
    // In seconds after the frame's time. `part` is all of it, or the slice that is being drawn.
    Interval whole, part;
    const Copy *copy; // that holds the element which is being drawn, or NULL
} Shutter;

// Centred on `time`, but for what a cut takes away.
Shutter shutter_at(const Scene *scene, double time);

// One of `count` equal parts of a whole shutter.
Shutter shutter_slice(const Shutter *shutter, int index, int count);

// The same shutter for the elements of a copy, which have their own space and clock.
Shutter shutter_within(const Shutter *shutter, const Copy *copy);

// On the element's clock: the frame's time, and the part's ends counted from it. Where time
// stands still they are equal, and where it runs backwards the shutter closes before it opens.
double shutter_time(const Shutter *shutter);
Interval shutter_interval(const Shutter *shutter);

// From the earliest to the latest, on that clock, for the whole time between two frames.
Interval shutter_frame_interval(const Shutter *shutter);

// As shutter_interval, for what is born at time 0. It is whole in the first frame, since the time
// before it does not count.
Interval shutter_interval_from_zero(const Shutter *shutter);

// The scene's time at a moment.
double shutter_instant(const Shutter *shutter, double moment);

// Where the element's space lies in the scene's at a moment.
Placement shutter_placement(const Shutter *shutter, double moment);

// The mean of its copy's intensity.
float shutter_intensity(const Shutter *shutter);

// The camera at a moment, in the scene's space or in the element's.
View shutter_view(const Shutter *shutter, double moment);
View shutter_view_within(const Shutter *shutter, double moment);

// Shaders take the camera's motion to be a parabola through three views. This is how many slices
// that needs, to be right to about a pixel.
int shutter_slices_for_camera(const Shutter *shutter);

// Likewise, an element's clock is taken to run evenly within a slice.
int shutter_slices_for_clock(const Shutter *shutter);

enum { MOST_SLICES = 16 };
