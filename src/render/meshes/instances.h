// The mesh particles of one order, collected and put in drawing order.
#pragma once

#include "render/meshes/mesh_geometry.h"
#include "render/meshes/surfaces.h"
#include "render/stage.h"

// As particles/instance.glsl writes it.
typedef struct {
    vec2s centre;
    float radius, nearness; // `radius` bounds it on the canvas
    vec4s color;
    vec3s first_place;
    float first_moment;
    vec3s middle_place;
    float smear; // pixels
    vec3s last_place;
    float last_moment;
    versors first_turn, last_turn;
    vec3s scale;
    float unused;
    // These are written only for SHOW_MOTION, as Motion in particles/vectors.glsl.
    vec3s velocity;
    float growth;
    vec3s spin;
    float padding;
} Instance;

BlockRange instance_blocks(const Instance *instance, const Canvas *canvas);

// What instances that are drawn together have in common.
typedef struct {
    MeshGeometry *geometry;
    Blend blend;
    bool lit, two_sided;
    int show;
} Material;

typedef struct {
    Material material;
    int first, count;
} InstanceRun;

typedef struct {
    const Stage *stage;
    Geometries *geometries;
    GArray *items, *runs;
} Instances;

void instances_init(Instances *instances, const Stage *stage);
void instances_clear(Instances *instances);
void instances_empty(Instances *instances);

// Keeps those of `count` instances that show.
void instances_collect(Gpu *gpu, Instances *instances, const Instance *written, int count,
                       const Emitter *emitter, int show);

// The opaque first and then the rest from back to front.
void instances_sort(Instances *instances);
