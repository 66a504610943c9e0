// The edges that show a mesh's form: its borders, its creases and its outline from the camera.
#pragma once

#include "job/guides/overlay.h"

// Of each mesh that has been drawn. Threads may share it.
typedef struct {
    GHashTable *edges;
    GMutex lock;
} Wireframes;

void wireframes_init(Wireframes *wireframes);
void wireframes_clear(Wireframes *wireframes);

void wireframe_draw(Wireframes *wireframes, const Mesh *mesh, Overlay *overlay);
