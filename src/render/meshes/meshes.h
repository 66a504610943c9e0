// Draws one order's mesh particles, instanced and with a depth buffer, over the canvas.
#pragma once

#include "render/meshes/instances.h"
#include "render/meshes/set.h"

typedef struct {
    Set *set;
    Surfaces
        surfaces; // what they leave for sprites: the opaque, then the translucent from the front
    Buffer instances, visible;
    GLuint query;
    bool culls;
} Meshes;

// `culls` leaves out hidden members of large crowds, which pays only without a GPU.
void meshes_init(Meshes *meshes, Set *set, bool culls);
void meshes_clear(Meshes *meshes);

// What follows decides what the meshes must leave behind.
typedef struct {
    bool any;
    bool cover;
} LaterSprites;

void meshes_draw(Meshes *meshes, Canvas *canvas, Instances *instances, LaterSprites later);
