// The points of a clustered light at which shadow rays are aimed. Each is a mean of the members on
// one side of the cluster. So it moves as smoothly as they do, and never lies beyond a wall that
// they are all pressed against.
#pragma once

#include <glib.h>
#include <stdint.h>

#include "base/vector.h"

// Each set of four is a tetrahedron round the cluster's centre.
enum { AIM_SETS = 4, AIMS_A_SET = 4, LIGHT_AIMS = AIM_SETS * AIMS_A_SET };

typedef struct {
    vec3s position;
    float square;   // of its radius
    vec3s power;    // its light times that
    uint32_t index; // among the given lights
} LightMember;

static inline float member_weight(const LightMember *member) {
    return member->power.r + member->power.g + member->power.b;
}

typedef struct {
    vec3s centre;
    vec3s in_ball[LIGHT_AIMS]; // how far the members' own size moves each aim
    float per_weight;
    float sides[3][LIGHT_AIMS]; // from an offset to the standard deviations towards each aim
    float sums[4][LIGHT_AIMS];  // of offsets, each times its share, and of those
} Aiming;

// `ball` is the variance of the places within a member. The aims lie still in the world, whose
// `axes` these are in the members' space.
Aiming aiming_begin(vec3s centre, mat3s covariance, float ball, double weight, mat3s axes);
void aiming_add(Aiming *aiming, const LightMember *members, guint count);

// They are offsets from the centre.
void aiming_end(const Aiming *aiming, vec3s aims[LIGHT_AIMS]);
