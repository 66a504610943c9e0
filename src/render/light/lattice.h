// What the catchers take at evenly spaced nodes of the picture, as the middle of the shutter's time
// sees them. Every fourth node is worked out, and those between only where they may differ from
// their neighbours' mean.
#pragma once

#include "render/light/spot.h"

enum { COARSEST = 4 }; // steps between the first nodes

enum {
    NODE_CAST = 1,       // a ray found its spot
    NODE_LIT_ITSELF = 2, // its light is not its neighbours' mean
    NODE_BENDS = 4,      // and is far from that
    NODE_NEAR_EDGE = 8,  // blur reaches it from another surface
};

typedef struct {
    int step;          // in pixels; a power of two. The first node is the picture's corner
    int columns, rows; // of nodes
    Spot *spots;
    Catch *values, *spare_values;
    uint8_t *flags;
    bool is_smeared; // by more than a step, by motion or by the lens
} Lattice;

Lattice lattice_new(const int picture_size[2]);
void lattice_clear(Lattice *lattice);

void lattice_fill(Lattice *lattice, const Spotting *spotting, int threads);

// Fills in the light of a spot at or beside a node, once the coarse nodes are known.
void lattice_light_spot(const Lattice *lattice, const Spotting *spotting, const int node[2],
                        Spot *spot, Catch *caught);

// How far a place lies from a spot's plane.
static inline float spot_distance(const Spot *spot, vec3s position) {
    return fabsf(glms_vec3_dot(spot->normals.flat, glms_vec3_sub(position, spot->position)));
}

// Whether two spots are on one surface: their normals have at least this cosine, and each is within
// `slack` of the other's plane.
static inline bool spots_agree(const Spot *a, const Spot *b, float cosine, float slack) {
    return a->holdout == b->holdout &&
           (!a->holdout ||
            (glms_vec3_dot(a->normals.smooth, b->normals.smooth) >= cosine &&
             spot_distance(a, b->position) <= slack && spot_distance(b, a->position) <= slack));
}

// For neighbouring nodes: no edge and no crease lies between them.
static inline bool nodes_join(const Lattice *lattice, const Spotting *spotting, const Spot *a,
                              const Spot *b) {
    return spots_agree(a, b, 0.9F, (float)lattice->step * pixel_size_at(spotting, a->position));
}
