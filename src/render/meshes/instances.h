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
} SolidRun;

typedef struct {
    GHashTable *geometries; // by Mesh
    GArray *instances, *runs;
    Buffer written; // by particles/particles.comp
} Solids;

void solids_init(Solids *solids);
void solids_clear(Solids *solids);
void solids_empty(Solids *solids);

// Keeps those of `count` instances in `written` that show.
void solids_collect(Gpu *gpu, Solids *solids, int count, const Emitter *emitter, int show);

void solids_add_holdouts(Gpu *gpu, Solids *solids, const Stage *stage);

// By order; within one, the opaque first and then the rest from back to front.
void solids_sort(Solids *solids);
