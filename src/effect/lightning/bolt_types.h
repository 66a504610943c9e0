// What sets strikes, arcs and ribbons apart once their channels are placed.
#pragma once

#include "effect/lightning/bolt_pen.h"
#include "effect/lightning/lightning.h"
#include "scene/limits.h"

// Fills in a flash's return strokes, but for their impacts, and returns how many there are.
int strike_strokes(const Discharge *discharge, Stroke strokes[MOST_STROKES]);

// Draws the mean light of the `seconds` around the pose's time.
void strike_draw(const Pen *pen, Pose *pose, double seconds);

// Fills in a grown channel's `sways`, so that no pose of it needs a sine for each node.
void arc_prepare(Channel *channel);

// These two move the pose's points away from the grown channel as time passes.
void arc_bend(Pose *pose);
void ribbon_bend(Pose *pose);

// `exposure` is the share of the frame for which the bolt is lit.
void arc_draw(const Pen *pen, Pose *pose, float exposure);
void ribbon_draw(const Pen *pen, Pose *pose, float exposure);
