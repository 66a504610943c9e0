// Something in a scene that gives light or covers: an emitter or a bolt. A new sort of element
// fills in an ElementType, and elements.c lists it.
#pragma once

#include "render/meshes/instances.h"
#include "render/raster/records.h"
#include "render/stage.h"

// Where an element's work goes.
typedef struct {
    Records *records;
    Instances *instances;
    int show; // a SHOW_ constant
} Output;

// Each function works in the element's own space and time.
typedef struct {
    // Prepares for a slice of a frame, and appends the FlashLights that it throws. May be NULL.
    void (*begin)(void *state, const Shutter *shutter, GArray *lights);
    // Writes that slice's records and instances, once for each layer. The stage has been entered.
    void (*evaluate)(void *state, const Output *output);
    GDestroyNotify free;
} ElementType;

typedef struct {
    const ElementType *type;
    void *state;
    const char *name;
    const Placement *placement; // or NULL
    int order;
    RecordFeatures features;
    bool has_meshes;
} Element;
