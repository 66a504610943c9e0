// Where a holdout stands at a time of the frame's clock.
#pragma once

#include "scene/scene.h"

// From the holdout's own space to the world.
mat4s holdout_to_world(const Scene *scene, const Holdout *holdout, double time);

// The same from the space of one of its parts.
mat4s holdout_part_to_world(const Scene *scene, const Holdout *holdout, const RigPart *part,
                            double time);

// The time in the file of a holdout that has a rig. It stands still where the file does.
double holdout_rig_time(const Scene *scene, const Holdout *holdout, double time);

// The times between which a part may move or bend.
TrackSpan holdout_part_motion(const Holdout *holdout, const RigPart *part);
