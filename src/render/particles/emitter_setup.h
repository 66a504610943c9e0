// An emitter as the kernels see it: the traits that choose their code, and its numbers.
#pragma once

#include "effect/placing/tree.h"
#include "render/particles/atlas.h"
#include "render/particles/lookup_tables.h"
#include "render/particles/strip_pictures.h"
#include "render/raster/batch.h"
#include "render/stage.h"
#include "shaders/particles/layouts.h"

typedef struct {
    EmitterNumbers numbers;
    Traits traits;
    Forms forms;
    const Emitter *emitter;
    const EffectNode *node;
    Carrying carrying;
    RecordFeatures features;
    double shortest_life, longest_life;
    // From when a birth is due: the longest that a sweep delays it, and that the particle shows.
    double longest_wait, longest_stay;
    bool is_native;       // see native.h
    bool fires_on_bounce; // an emitter or an effect is set off by its bounces
} EmitterSetup;

// What all of a shot's emitters share.
typedef struct {
    const Stage *stage;
    LookupTables tables;
    Atlas atlas;
    StripPictures strips;
    Buffer tables_buffer; // if any is not native
    GPtrArray *setups;    // for each EffectNode, an array in its scene's order
} Emitters;

void emitters_init(Gpu *gpu, Emitters *emitters, const Stage *stage, const GPtrArray *tree);
void emitters_clear(Emitters *emitters);

static inline const EmitterSetup *emitters_find(const Emitters *emitters, const EffectNode *node,
                                                const Emitter *emitter) {
    return (const EmitterSetup *)emitters->setups->pdata[node->index] +
           (emitter - node->scene->emitters);
}
