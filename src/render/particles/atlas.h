// One texture that holds every frame of a scene's picture sprites, at every level of detail.
// Shaders clamp to a frame's own texels, so frames need no gaps and never bleed.
#pragma once

#include "gpu/buffer.h"
#include "scene/scene.h"

typedef struct {
    Flipbook flipbook;
    bool animated, mirrors, relief; // as in SpriteArt
    int width, height;              // of a frame
    int levels;
    float hue;
    int address;  // of its first frame in the table that raster/write_card.glsl reads
    float corner; // it fits the octagon through (1, corner) and (corner, 1)
    float radius; // and this circle
    float detail; // its finest feature, as a share of half its size
    float edge;   // how wide its edges are on the whole, likewise
} AtlasEntry;

typedef struct {
    GHashTable *entries;
    GArray *pieces; // waiting for atlas_upload
    GArray *table;
    int texels_each, kept_side; // a picture is halved while it is past both
    // Grey pictures go in a buffer, if all are grey and few enough. See raster/shade_card.glsl.
    bool is_grey;
    Buffer grey_texels;
    Texture texture;
    Buffer table_buffer;
} Atlas;

void atlas_init(Atlas *atlas, const Scene *scene);
void atlas_clear(Atlas *atlas);

// NULL for an emitter whose sprite is a formula. `hue` turns the colours of its picture.
const AtlasEntry *atlas_add(Atlas *atlas, const Emitter *emitter, float hue);

// Packs what was added, and binds it.
void atlas_upload(Gpu *gpu, Atlas *atlas);
