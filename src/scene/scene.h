// The typed scene: checked, complete and read-only, so that threads can share it.
#pragma once

#include "image/mask.h"
#include "scene/bolt.h"
#include "scene/camera.h"
#include "scene/effect.h"
#include "scene/emitter.h"
#include "scene/gas.h"
#include "scene/path.h"
#include "scene/rig.h"

typedef enum { TONEMAP_NONE, TONEMAP_NEUTRAL, TONEMAP_ACES, TONEMAP_AGX } Tonemap;

typedef struct {
    int numerator, denominator;
} FrameRate;

// Its Values are constant or keyed.
typedef struct {
    Value strength, radius, threshold, tint;
} Bloom;

// What shines on `lit` particles, besides lightning.
typedef struct {
    vec3s direction; // towards the light
    vec3s color, ambient;
    bool shadows;  // what covers, and the set, shade the effect
    float density; // multiplies the optical depth that light meets
    float forward; // the share of light that particles scatter forwards
} Sun;

// An unseen object that hides what is behind it. Its Values are constant or keyed.
typedef struct {
    const char *name;
    MeshChoice shape;
    Value position, rotation, size;
    const RigPart *parts; // what is drawn: the whole shape, or pieces of its file
    int part_count;
    const Rig *rig;     // moves the parts; NULL for a whole shape
    double time_offset; // the rig's time when the scene's is 0
    bool solid;         // particles, bolts and gas meet it
    bool shades;        // keeps the sun off, if the light has `shadows`
    bool catches;       // the effect's light and shadow
    float catch_light, catch_shadow;
} Holdout;

typedef enum { DEPTH_PLANAR, DEPTH_RADIAL, DEPTH_INVERSE } DepthMeasure;

// The depth of the footage at each pixel, which hides what is behind it as a holdout does.
typedef struct {
    const char *file;    // as a plate's, or NULL
    const char *channel; // or NULL
    DepthMeasure measure;
    float scale;
} DepthPass;

// One entry under `points:`. What names it has its own copy of the place.
typedef struct {
    const char *name;
    Value place;
} NamedPoint;

struct Scene {
    int size[2];
    FrameRate fps;
    double duration;
    int first_frame;
    int64_t seed;
    bool loop;
    Clock clock; // from the frame's time to that of the elements and effects
    double shutter;
    bool antialias;
    bool has_background;
    vec3s background;
    const char *plate, *matte; // paths that may hold a frame mark, ready to open; or NULL
    MaskChannel matte_channel;
    DepthPass depth_pass;
    Value exposure; // stops; constant or keyed
    Tonemap tonemap;
    bool dither;
    Bloom bloom;
    Camera camera;
    Sun light;

    // Each sorted by name, so that their order in the file changes no byte of a frame.
    // No two elements share a name.
    const Path *paths;
    int path_count;
    const Emitter *emitters;
    int emitter_count;
    const Bolt *bolts;
    int bolt_count;
    const Gas *gases;
    int gas_count;
    const Holdout *holdouts;
    int holdout_count;
    const Effect *effects;
    int effect_count;
    const NamedPoint *points; // in the file's order; only guides use them
    int point_count;
};

bool scene_has_catcher(const Scene *scene);

// Whether any holdout keeps the sun from the effect.
bool scene_has_set_shade(const Scene *scene);
// Which do, for the caller to free.
bool *scene_shading_holdouts(const Scene *scene);
bool scene_has_solid(const Scene *scene);

// Or NULL.
const Holdout *scene_find_holdout(const Scene *scene, const char *name);

// Whether each of the scene's holdouts is chosen and solid. The caller frees it with g_free.
bool *scene_choose_holdouts(const Scene *scene, HoldoutChoice choice);

// ceil(duration * fps)
int scene_frame_count(const Scene *scene);

// The time that a frame shows. In a looping scene it wraps to the first period.
double scene_frame_time(const Scene *scene, int frame);

static inline double scene_frame_seconds(const Scene *scene) {
    return (double)scene->fps.denominator / scene->fps.numerator;
}

// The seconds after which a looping scene repeats, else 0.
static inline double scene_period(const Scene *scene) {
    return scene->loop ? scene_frame_count(scene) * scene_frame_seconds(scene) : 0;
}

// How far one period takes a keyed clock.
double loop_gain(const Value *keys, double period);

// The seconds of their own clock after which a scene's elements repeat, else 0.
double elements_period(const Scene *scene);

// In a looping scene, the same instant in the first period.
static inline double scene_wrap_time(const Scene *scene, double time) {
    double period = scene_period(scene);
    return period > 0 ? time - period * floor(time / period) : time;
}
