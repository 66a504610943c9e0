// The frame's mesh particles and holdouts, collected and put in drawing order.
#pragma once

#include "render/meshes/mesh_geometry.h"
#include "render/stage.h"

// As particles/instance.glsl writes it.
typedef struct {
    vec2s centre;
    float half_width, nearness; // half_width and half_height bound it on the canvas
    vec4s color;
    vec3s first_place;
    float first_time;
    vec3s middle_place;
    float smear; // pixels
    vec3s last_place;
    float last_time;
    versors first_turn, last_turn;
    vec3s scale;
    float half_height;
} Instance;

typedef struct {
    int left, top, right, bottom; // inclusive
} BlockRange;

BlockRange instance_blocks(const Instance *instance, const Canvas *canvas);

// What instances that are drawn together have in common.
typedef struct {
    const MeshGeometry *geometry;
    Blend blend;
    bool lit, two_sided;
    int order, show;
} Material;

typedef struct {
    Material material;
    int first, count;
} InstanceRun;

typedef struct {
    GHashTable *geometries; // by Mesh
    GArray *instances, *runs;
    Buffer written; // by particles/particles.comp
} Instances;

void instances_init(Instances *solids);
void instances_clear(Instances *solids);
void instances_empty(Instances *solids);

// Keeps those of `count` instances in `written` that show.
void instances_collect(Gpu *gpu, Instances *solids, int count, const Emitter *emitter, int show);

void instances_add_holdouts(Gpu *gpu, Instances *solids, const Stage *stage);

// By order; within one, the opaque first and then the rest from back to front.
void instances_sort(Instances *solids);
