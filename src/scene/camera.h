// The scene's camera. Its Values are constant or keyed.
#pragma once

#include "base/value.h"

typedef enum { PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC } Projection;

// The axes in the order in which they are turned about.
typedef enum {
    ROTATE_XYZ,
    ROTATE_XZY,
    ROTATE_YXZ,
    ROTATE_YZX,
    ROTATE_ZXY,
    ROTATE_ZYX
} RotationOrder;

extern const char *const rotation_order_names[];

// What wrote a .chan file.
typedef enum { PROGRAM_BLENDER, PROGRAM_NUKE } CameraProgram;

typedef enum { TRACK_LINEAR, TRACK_STEP, TRACK_CUBIC } Interpolation;

typedef struct {
    double time;
    vec4s value;               // a vector, or a quaternion
    vec4s slope_in, slope_out; // a second; TRACK_CUBIC only
} CameraSample;

// Has at least one sample, and is held outside them.
typedef struct {
    CameraSample *samples;
    int count;
    Interpolation interpolation;
} CameraTrack;

// One link of the chain that carries an imported camera.
typedef struct {
    CameraTrack translation, rotation, scale;
} CameraJoint;

typedef struct {
    Projection projection;
    Value position, look_at, up, roll;
    Value fov;          // vertical
    Value focal_length; // replaces `fov` unless absent
    float sensor_width; // spans the picture's width, unless there is a sensor_height
    float sensor_height;
    Value height;         // of an orthographic picture
    Value focus_distance; // absent for the distance to `look_at`
    Value aperture;

    // How a .chan file was read.
    CameraProgram program;
    RotationOrder rotation_order;

    // An imported camera, outermost joint first; it replaces position, look_at, up and roll.
    double time_offset; // the joints' time when the scene's is 0
    const CameraJoint *joints;
    int joint_count;
} Camera;
