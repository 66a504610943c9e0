// Shortest ways round obstacles to the nearest of several targets.
#pragma once

#include <glib.h>

#include "effect/lightning/bolt_set.h"

typedef struct {
    vec3s position;
    float remaining; // the length of the way on from here; INFINITY if there is none
    int target;      // the one that it leads to
    bool final;      // it is that target
} Waypoint;

typedef struct Route Route;

typedef struct {
    const Obstacle *obstacles;
    int obstacle_count;
    const Scenery *scenery; // or NULL; it must outlive the route
    uint32_t key;           // varies the way round it
} Hindrances;

// Ways keep about `clearance` from the obstacles. One that holds the origin is left out.
Route *route_new(const Hindrances *hindrances, const vec3s *targets, int target_count,
                 float clearance);
void route_free(Route *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Route, route_free)

bool route_is_clear(const Route *route, vec3s from, vec3s to);

// Whether a point is at least about `room` from every obstacle.
bool route_has_room(const Route *route, vec3s point, float room);

// Where to head for from a point. Where no way exists, it is the nearest target all the same.
const Waypoint *route_next(const Route *route, vec3s from);

static inline float route_distance(const Waypoint *via, vec3s from) {
    return glms_vec3_distance(from, via->position) + via->remaining;
}
