// What a ball touches where it is, and what it touches first along an arc.
#pragma once

#include "effect/collide/arc.h"
#include "effect/set/set_pose.h"

// An emitter's `floor`. A ball's centre comes down to it.
typedef struct {
    Vec3d position, normal;
} Plane;

enum { FLOOR_PART = -1, NO_PART = -2 };

// What a ball may meet from now on, until the pose ends.
typedef struct {
    const SetPose *pose;
    double share, pace; // how far through the pose it is, and how much further each second
    const bool *holdouts;
    const Plane *floor; // or NULL
    PartChoice parts;
    int ignored_part;
    bool leaves_solids; // the insides of closed surfaces that can move do not hold it
} Surroundings;

typedef struct {
    TriangleId id;
    Vec3d weights;
    Vec3d normal;   // from the surface to the ball's centre
    Vec3d velocity; // of the surface there
    double distance;
    bool moves;
} Touch;

static inline bool touch_is_on_face(const Touch *touch) {
    return touch->weights.x > 0 && touch->weights.y > 0 && touch->weights.z > 0;
}

// The seconds after which the ball first touches anything, or INFINITY if not within `seconds`.
// It may come to the share `closest` of its radius, or of its distance now if that is less.
double touch_first(const Surroundings *around, const Arc *arc, double seconds, double radius,
                   double closest, Touch *touch);

// What lies within this many radii is in contact.
static const double CONTACT_RADII = 1.05;
enum { MOST_CONTACTS = 4 };

// The nearest place in each direction that is in contact, nearest first. Returns how many.
int touch_all(const Surroundings *around, Vec3d centre, double radius,
              Touch contacts[MOST_CONTACTS]);

// Whether the ball is in contact with the face of one triangle, away from its edges.
bool touch_again(const Surroundings *around, TriangleId id, Vec3d centre, double radius,
                 Touch *touch);

// The nearest surface of the set within `reach`, which may be INFINITY.
bool touch_nearest(const Surroundings *around, Vec3d centre, double reach, Touch *touch);

// Whether anything that moves may come into contact with a ball that stands for `seconds`.
bool touch_is_near(const Surroundings *around, Vec3d centre, double seconds, double radius);
