// One emitter, with its kind merged in, defaults filled in and assets loaded.
// A Value takes every form, and is read at each particle's birth, unless its comment narrows that.
// Angles are degrees; three of them turn about X, then Y, then Z.
#pragma once

#include "base/value.h"
#include "image/image.h"
#include "scene/bolt.h"
#include "scene/mesh.h"
#include "scene/path.h"
#include "scene/point_cloud.h"
#include "scene/rig.h"

typedef enum {
    SHAPE_POINT,
    SHAPE_LINE,   // along `size`, centred
    SHAPE_BOX,    // of edges `size`
    SHAPE_SPHERE, // of `radius`
    SHAPE_DISC,   // of `radius`, in XZ; its surface is its rim
    SHAPE_RING,   // a torus of `radius` about Y whose tube is `thickness` across
    SHAPE_CONE,   // tip at the origin, `radius` at `height` up Y
    SHAPE_MESH,   // the surface of `mesh`, scaled by `size`
    SHAPE_IMAGE,  // the opaque pixels of `image` in XY, size.x wide
    SHAPE_PATH,   // along `path` or, with `fill`, inside it
    SHAPE_POINTS, // those of `cloud` in turn, scaled by `size`
} ShapeType;

typedef struct {
    ShapeType type;
    Value size, radius, thickness, height;
    bool surface;
    MeshChoice mesh;
    const Image *image;
    const Path *path;
    const PointCloud *cloud;
    bool fill;
    // An emitter's mesh plays if it has a rig. `mesh` is then one pose of all the parts in turn.
    const Rig *rig;
    const RigPart *parts;
    int part_count;
    double time_offset; // the rig's time when the scene's is 0
} Shape;

// Particles stand still and show the shape until their turn or, with `reverse`, once they land.
typedef struct {
    bool present;
    double duration; // for which the shape stands whole; INFINITY only with `reverse`
    // These are constant or keyed, and read as time passes. `color` may be absent.
    Value color, intensity, opacity;
    Value size; // may be absent
} Hold;

// Delays each birth by how far across the shape it is.
typedef struct {
    bool present;
    vec3s direction; // in the shape's space
    bool outward;    // `direction: outward`: away from `from`
    vec3s from;
    double duration;
    float ragged, scatter; // the shares of a turn that noise in space, and then chance, decide
    float size;            // of the noise; 0 follows the shape's
    Hold hold;
} Sweep;

typedef enum {
    TRIGGER_NONE,
    TRIGGER_BIRTH, // these four follow a parent emitter's particles
    TRIGGER_LIFE,
    TRIGGER_BOUNCE,
    TRIGGER_DEATH,
    TRIGGER_IMPACT, // these two follow a parent bolt's strokes
    TRIGGER_CHANNEL,
} Trigger;

typedef enum { SPACE_LOCAL, SPACE_WORLD } Space;

// Turns the whole path about an axis through the emitter.
typedef struct {
    Value speed; // degrees a second
    vec3s axis;
} Orbit;

// Pushes the path aside by curl noise, further as the particle ages.
typedef struct {
    Value strength; // units a second
    float size;     // of the largest eddies
    float speed;    // how often a second the pattern changes
    int octaves;    // 1 to 4
} Turbulence;

typedef struct {
    bool present;
    vec3s position, normal;
    Value bounce;   // share of the speed into the plane that comes back, 0 to 1
    Value friction; // share of the speed along the plane that each hit takes, 0 to 1
} Floor;

typedef enum { HIT_BOUNCE, HIT_STICK, HIT_KILL } HitResponse;

// How particles meet the set.
typedef struct {
    bool present;
    HitResponse on_hit;
    Value bounce, friction; // as a floor's
    Value radius;           // absent for half the size
    HoldoutChoice holdouts;
} Collide;

// The flow of a gas carries particles.
typedef struct {
    const char *gas_name; // or NULL
    const struct Gas *gas;
    Value strength;
    Value lag; // seconds
} Ride;

typedef enum {
    FORCE_ATTRACTOR, // accelerates towards `position` by strength / (1 + (distance / radius)^2)
    FORCE_VORTEX,    // accelerates about `axis` through `position`, with the same fall-off
    FORCE_CURL,      // a flow of curl noise: `strength` units a second, eddies of `size`
    FORCE_LORENZ,    // the Lorenz flow about `position`, `size` tall, `strength` times as fast
} ForceType;

enum { MOST_FORCES = 8 };

typedef struct {
    const char *name;
    ForceType type;
    Value position; // constant or keyed, read as time passes; world space
    vec3s axis;
    float strength, radius, size;
    float speed; // FORCE_CURL: how often a second the pattern changes
} Force;

typedef struct {
    float amount; // 0 to 1: how far the light swings about its mean
    Value rate;   // swings a second
} Twinkle;

typedef enum {
    SPRITE_SOFT,
    SPRITE_DISC,
    SPRITE_SQUARE,
    SPRITE_SMOKE,
    SPRITE_FLAME,
    SPRITE_STAR,
    SPRITE_RING,
} Sprite;

// Cuts `image` and `alpha_map` into frames, left to right and then down.
typedef struct {
    int columns, rows;
    int frames; // resolved: 1 to columns * rows
    float rate; // frames a second, repeating; 0 plays them once over the life
    bool blend, random_start;
} Flipbook;

typedef enum { FACING_CAMERA, FACING_VELOCITY, FACING_WORLD, FACING_UPRIGHT } Facing;
typedef enum { BLEND_ADD, BLEND_OVER, BLEND_OPAQUE, BLEND_DISTORT } Blend;
typedef enum { TRAIL_RIBBON, TRAIL_LINE } TrailStyle; // a ribbon tapers and fades; a line is even

typedef enum { STRIP_SOFT, STRIP_BAND, STRIP_WISPS, STRIP_PLASMA } StripSprite;

// How a trail or a beam shows a picture. An _along Value is absent, or keyed from 0 at the particle
// to 1 at the far end.
typedef struct {
    bool present; // a trail without it is drawn with a round brush
    StripSprite sprite;
    const Image *image; // replaces `sprite`
    float tile;         // the length of one copy of the picture; 0 stretches it
    float scroll;       // copies a second
    float twist, spin;  // degrees from end to end, and a second
    Value width_along, color_along, opacity_along;
} StripLook;

typedef struct {
    float length; // seconds of the path behind the particle; 0 is no trail
    TrailStyle style;
    float width;   // times the particle's size
    float opacity; // times the particle's
    int segments;  // 1 to 256
    StripLook strip;
} Trail;

// Drawn in place of the sprite, as wide as the particle's size.
typedef struct {
    Value from, to;  // keys are read as time passes; without `from` it starts at the particle
    int segments;    // 1 to 256
    StripLook strip; // present if there is a beam
} Beam;

// docs/beams.md explains them.
enum { MOST_GHOSTS = 24, MOST_LIVE_FLARES = 2000 };

// What a lens makes of each particle. Lengths are in heights of the picture.
typedef struct {
    bool present;
    float intensity;
    float glare, streak, angle;
    vec3s streak_color;
    int ghosts;
    float ghost_size, ghost_intensity;
} Flare;

// The lifetime of a particle that never dies. It stays at the start of its curves over life.
static const float FOREVER = 1e30F;

typedef struct Emitter Emitter;
struct Emitter {
    const char *name;
    double most_alive;        // of one copy, roughly; a trail counts once for each segment
    double most_alive_in_all; // likewise, of all the copies of an effect

    // When particles are born. `rate`, `burst` and `per_distance` may be combined.
    Value rate;          // a second; constant or keyed
    int burst;           // at once
    double every;        // seconds between bursts; 0 is one burst
    int repeats;         // bursts in all; 0 is no limit
    double per_distance; // for each unit that the emitter travels
    double start, delay; // emission begins at their sum
    double duration;     // INFINITY for no end
    bool loop;           // after `duration`, wait `delay` and emit again

    // A sub-emitter has one parent. Each event gives `burst` particles, and `rate` (constant) for
    // `duration`, beginning start + delay after it. TRIGGER_LIFE gives `rate` while the parent
    // lives. `every`, `repeats`, `per_distance`, `loop` and `follow` do not apply.
    const char *parent_name;
    const Emitter *parent;
    const Bolt *parent_bolt;
    Trigger trigger;
    bool inherit_color;

    // Where they are born and how they set off.
    Value position; // added to `follow`, or to the parent's place
    Value follow;   // the named point; absent, constant or keyed
    Value rotation; // of the shape and, in SPACE_LOCAL, the direction
    Shape shape;
    bool tint_by_shape; // by its image or its points
    Sweep sweep;
    Value direction;
    bool outward; // `direction: outward`: away from the shape's centre, or along a mesh's normal
    Space space;
    bool attach; // the living move and turn with `position`, `follow` and `rotation`
    Value spread, speed, inherit_velocity;

    // How they move.
    Value lifetime; // FOREVER is a constant
    Value gravity, drag;
    Value wind;       // the velocity of the air that carries them
    Value polynomial; // [a, b, c]: adds a t + b t^2 + c t^3, each along its own random direction
    Orbit orbit;
    Turbulence turbulence;
    Floor floor;
    Collide collide;
    Ride ride;
    Ease ease;           // of the progress along the path
    bool reverse;        // runs the path from its end to its start
    const Force *forces; // sorted by name
    int force_count;
    double step; // seconds between the integration steps that forces need

    // How they look. An _over_life Value is absent or keyed from 0 to 1.
    Value size, size_over_life; // numbers or per axis
    Value color, color_over_life;
    Value color_end;     // may be absent
    float color_scatter; // 0 to 1: blends in a tint of (1 + d) / 2 for a random unit vector d
    Value temperature, temperature_over_life; // kelvin; may be absent
    Value intensity, intensity_over_life;
    Value opacity, opacity_over_life;
    Twinkle twinkle;
    Value angle, spin; // a number N in the file means [0, 0, N]
    Sprite sprite;
    const Image *image;     // replaces `sprite`; see image_read_light, as for a shape's
    const Image *alpha_map; // see image_read_mask
    Flipbook flipbook;
    Facing facing;
    vec3s axis;      // FACING_UPRIGHT: where its top points
    float stretch;   // FACING_VELOCITY: seconds of travel added to the length
    MeshChoice mesh; // `mesh: plane` arrives as no mesh, FACING_WORLD and by default SPRITE_SQUARE
    bool lit;
    float flash; // scales the light that it throws
    Blend blend;
    float ripples; // across a particle of BLEND_DISTORT; 0 is a smooth lens
    int order;     // higher is drawn in front, whatever the depth
    Trail trail;
    Beam beam;
    Flare flare;
};
