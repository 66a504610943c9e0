// An emitter as the shaders see it: macros for the forms of its fields, and slots for their values.
// Emitters of the same forms share programs, and a field that is not used costs nothing.
#pragma once

#include "render/particles/atlas.h"
#include "render/particles/lookup_tables.h"
#include "render/raster/batch.h"
#include "render/stage.h"

typedef struct {
    const Emitter *emitter;
    GRefString *defines;
    size_t slots_offset; // bytes into the scene's slots
    RecordFeatures features;
    double shortest_life, longest_life;
    Program *program; // particles/particles.comp, once used
} EmitterSetup;

// What all of a scene's emitters share.
typedef struct {
    const Stage *stage;
    LookupTables tables;
    Atlas atlas;
    GArray *slots; // vec4s
    Buffer tables_buffer, slots_buffer;
    EmitterSetup *setups; // in the scene's order
    int count;
} Emitters;

void emitters_init(Gpu *gpu, Emitters *emitters, const Stage *stage);
void emitters_clear(Emitters *emitters);

static inline EmitterSetup *emitters_find(const Emitters *emitters, const Emitter *emitter) {
    return &emitters->setups[emitter - emitters->stage->scene->emitters];
}

Program *emitter_program(Gpu *gpu, const EmitterSetup *setup, const char *name,
                         const char *more_defines);
void emitter_bind_slots(const Emitters *emitters, const EmitterSetup *setup);
