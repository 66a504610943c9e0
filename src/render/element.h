// Something in a scene that gives light or covers: an emitter, a bolt or a gas, with all its
// copies. A new sort of element fills in an ElementType, and elements.c lists it.
#pragma once

#include "effect/blobs.h"
#include "render/meshes/instances.h"
#include "render/raster/records.h"
#include "render/stage.h"

// Where an element's work goes.
typedef struct {
    Records *records;
    Instances *instances;
    int show; // a SHOW_ constant
} Output;

typedef struct {
    // Prepares for a slice of a frame, and appends the FlashLights that it throws, in the outermost
    // scene's space. May be NULL.
    void (*begin)(void *state, const Shutter *shutter, const GPtrArray *copies, GArray *lights);
    // Writes that slice's records and instances, once for each layer. It enters each copy's stage.
    void (*evaluate)(void *state, const GPtrArray *copies, const Output *output);
    GDestroyNotify free;
    // Appends what it throws and blocks in that slice, before anything is evaluated. May be NULL.
    void (*survey)(void *state, const GPtrArray *copies, const Survey *survey);
} ElementType;

typedef struct {
    const ElementType *type;
    void *state;
    const EffectNode *node;
    const char *name; // within its scene
    int order;        // likewise
    RecordFeatures features;
    bool has_meshes;
    bool distorts; // and shows in no other way
    bool is_gas;
} Element;
