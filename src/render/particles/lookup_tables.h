// Everything that shaders look up for a scene's emitters, packed as particles/keys.glsl reads
// it.
#pragma once

#include "scene/emitter.h"

typedef struct {
    int32_t address, count;
} TablePlace;

static inline vec4s table_numbers(TablePlace table) {
    return (vec4s){
        {(float)(table.address >> 16), (float)(table.address & 0xffff), (float)table.count}};
}

typedef struct {
    GArray *texels;     // vec4s
    GHashTable *known;  // a source's address to its TablePlace, so that shared ones are packed once
    GHashTable *bounds; // a number's keys to its vec2s
} LookupTables;

void tables_init(LookupTables *tables);
void tables_clear(LookupTables *tables);

// A time as whole seconds and a fraction.
vec2s split_time(double time);

// The least and the greatest that a number gets. Many emitters may ask it of the same long keys.
vec2s tables_bounds(LookupTables *tables, const Value *number);

// The keys or the picks.
TablePlace tables_add_value(LookupTables *tables, const Value *value);
TablePlace tables_add_ease(LookupTables *tables, Ease ease);
TablePlace tables_add_black_body(LookupTables *tables);

// See life_change.h.
TablePlace tables_add_life_change(LookupTables *tables, const Emitter *emitter);

// Triangles or pixels, each at its running share of the whole area or opacity.
TablePlace tables_add_mesh(LookupTables *tables, const Mesh *mesh);
TablePlace tables_add_image(LookupTables *tables, const Image *image);
// Likewise the straight pieces of a line, by length.
TablePlace tables_add_path(LookupTables *tables, const Path *path);
// Likewise the triangles of its inside, with their colours.
TablePlace tables_add_inside(LookupTables *tables, const Path *path);

// Each point's place and colour, in the order in which they are dealt.
TablePlace tables_add_cloud(LookupTables *tables, const PointCloud *cloud);
// The same for the places of effect/births/solid_fill.h.
TablePlace tables_add_solid_fill(LookupTables *tables, const Emitter *emitter);
