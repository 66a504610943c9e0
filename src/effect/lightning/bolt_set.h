// The set as bolts meet it, in the space and the time of the copy that they are in.
#pragma once

#include "effect/lightning/bolt_schedule.h"
#include "effect/placing/copy.h"
#include "effect/set/set_player.h"

// Of the outermost scene. It costs nothing until a bolt asks.
BoltSet *bolt_set_new(const Scene *scene);
void bolt_set_free(BoltSet *set);

// NULL stands for the outermost scene, at the frame's own time.
void bolt_set_enter(BoltSet *set, const Copy *copy);

// Drops the poses that nothing has asked for since the last call.
void bolt_set_forget(BoltSet *set);

// How a discharge lies in the set when it is born, which decides its channel.
typedef struct {
    Placement placement;
    double frame_time;
} BoltSite;

BoltSite bolt_site(const Discharge *discharge);

// Where a discharge that seeks has landed, if it has: the place goes with its holdout. `ends` are
// those that it has without the set, at its birth.
bool bolt_seek(const Discharge *discharge, const vec3s ends[2], double time, vec3s *place);

// One connected surface.
typedef struct {
    int part;
    uint32_t root;
} ShellId;

// The set as a discharge is born, in a space of its own. It lasts until the set's next use.
typedef struct {
    const SetPose *pose;
    double share;
    const bool *holdouts;
    Affine to_world;
    double unit;      // in the world
    ShellId left_out; // the solid that it starts in
} Scenery;

// Its space has `origin` at 0, and `scale` units to the copy's one.
Scenery scenery_of(const Discharge *discharge, vec3s origin, float scale);

bool scenery_blocks(const Scenery *scenery, vec3s from, vec3s to);

// How far the nearest surface is, up to `reach`.
float scenery_room(const Scenery *scenery, vec3s point, float reach);
