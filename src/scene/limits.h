// What a scene may ask for; image/image.h limits the size of pictures.
// docs/limits.md explains each.
#pragma once

enum {
    MOST_SCENE_BYTES = 32 << 20,
    MOST_NESTING = 32,
    MOST_NODES = 2000000, // with every alias expanded
    MOST_NAME_BYTES = 200,
    MOST_ELEMENTS = 50000, // in one map of names, one list, or one tree of effects
    MOST_ASSET_BYTES = 256 << 20,
    MOST_MESH_TRIANGLES = 2000000,
    MOST_GLTF_DEPTH = 500, // nodes within nodes; those above a camera have MOST_NESTING
    MOST_CAMERA_KEYS = 1000000,
    MOST_FRAMES = 10000000,
    MOST_LIVE_PARTICLES = 100000000,
    MOST_LIVE_COSTLY_PARTICLES = 20000000, // when any are sorted or stepped
    MOST_TRACED_PARTICLES = 2000000,       // alive at once, that collide, ride or have a rig
    MOST_PARTICLES_AN_EVENT = 1000000,
    MOST_EVENTS_A_PARENT = 4000, // within the lifetime of its children
    MOST_STEPS = 1000000,        // in one life
    MOST_TRAIL_STEPS = 2000,
    MOST_FIRING_BOUNCES = 8,  // of one particle
    MOST_GENERATIONS = 8,     // of sub-emitters below an emitter or a bolt
    MOST_EFFECT_DEPTH = 8,    // effects within effects
    MOST_INNER_SCENES = 1000, // that differ in file, overrides or seed
    MOST_LIVE_COPIES = 10000, // of all effects
    MOST_TIME_SCALE = 1000000,
    MOST_BRANCHES = 1000,
    MOST_STRANDS = 1000,
    MOST_STROKES = 32, // in one flash
    MOST_TARGETS = 64,
    MOST_OBSTACLES = 16,
    MOST_BREAKDOWN_SEGMENTS = 50000,
    MOST_LIVE_FLASHES = 10000,
    MOST_LIVE_BOLT_SEGMENTS = 1000000, // before the finest kinks are added
    MOST_SECONDS = 10000000,
    MOST_MAGNITUDE = 1000000000, // of a number whose field states no range
};
