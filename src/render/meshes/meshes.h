// Draws one order's mesh particles over the canvas: instanced and with a depth buffer, or else
// through render/scan.
#pragma once

#include "render/meshes/instances.h"
#include "render/meshes/set.h"

typedef struct {
    Set *set;
    Surfaces
        surfaces; // what they leave for sprites: the opaque, then the translucent from the front
    Buffer instances;
    GLuint query;
} Meshes;

void meshes_init(Meshes *meshes, Set *set);
void meshes_clear(Meshes *meshes);

// What follows decides what the meshes must leave behind.
typedef struct {
    bool any;
    bool cover;
} LaterSprites;

void meshes_draw(Meshes *meshes, Canvas *canvas, Instances *instances, LaterSprites later);
