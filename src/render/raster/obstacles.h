// What may hide a record or a gas, for raster/obstacles.glsl.
#pragma once

#include "render/gas/deep_image.h"

typedef struct {
    const Surfaces *set, *meshes;
    const DeepImage *gas; // or NULL
} Obstacles;

static inline int obstacles_count_layers(Obstacles obstacles) {
    return obstacles.set->layer_count + obstacles.meshes->layer_count + (obstacles.gas != NULL);
}

// Puts a program that draws on the canvas among them in use.
void obstacles_use_program(Gpu *gpu, const Canvas *canvas, Obstacles obstacles, const char *name,
                           GString *defines);
