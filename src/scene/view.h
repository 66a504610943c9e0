// The camera at one instant.
#pragma once

#include "scene/scene.h"

// Eye space has X right, Y up and looks down -Z.
typedef struct {
    mat4s world_to_eye; // a rotation and a translation
    bool orthographic;
    float half_height;     // of the picture in eye units: at depth 1, or anywhere if orthographic
    float pixels_per_unit; // likewise
    float near;            // nothing closer is drawn
    float focus_distance;  // the depth that is sharp
    float aperture;        // the lens's diameter in world units; 0 is a pinhole
} View;

// In a looping scene any time is wrapped into the period.
View view_at(const Scene *scene, double time);
