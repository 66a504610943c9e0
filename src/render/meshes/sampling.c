#include "render/meshes/sampling.h"

const Sampling *samplings_find(Samplings *samplings, int count) {
    Sampling **made = &samplings->made[g_bit_storage((gulong)count) - 1];
    if (*made)
        return *made;
    const Stage *stage = samplings->stage;
    const Scene *scene = stage->scene;
    size_t parts = 0;
    for (int i = 0; i < scene->holdout_count; i++)
        parts += (size_t)scene->holdouts[i].part_count;
    Sampling *sampling = *made = g_malloc(sizeof(Sampling) + parts * sizeof(PlacedHoldout));
    sampling->stage = stage;
    sampling->maps = samplings->maps;
    sampling->count = count;
    sampling->holdout_count = 0;
    for (int i = 0; i < count; i++)
        sampling->samples[i] = sample_choose(stage, i, count);
    for (int i = 0; i < scene->holdout_count; i++) {
        const Holdout *holdout = &scene->holdouts[i];
        for (int k = 0; k < holdout->part_count; k++) {
            PlacedHoldout *placed = &sampling->holdouts[sampling->holdout_count++];
            placed->geometry = holdout_geometry(samplings->geometries, &holdout->parts[k]);
            holdout_place(placed, stage, holdout, &holdout->parts[k], sampling->samples, count);
        }
    }
    return sampling;
}

void samplings_forget(Samplings *samplings) {
    for (int i = 0; i < SAMPLE_COUNTS; i++) {
        Sampling *sampling = g_steal_pointer(&samplings->made[i]);
        for (int k = 0; sampling && k < sampling->holdout_count; k++)
            g_clear_pointer(&sampling->holdouts[k].bent, bent_mesh_free);
        g_free(sampling);
    }
}

SampleMap sample_map_new(const Canvas *canvas) {
    int columns = tiles_for(canvas->width);
    int rows = tiles_for(canvas->height);
    return (SampleMap){columns, rows, g_new0(uint8_t, (size_t)columns * (size_t)rows)};
}

void sample_map_clear(SampleMap *map) {
    g_free(map->counts);
}

void sample_map_require(SampleMap *map, BlockRange blocks, int count) {
    const int side = TILE_SIDE / BLOCK_SIDE;
    for (int row = blocks.top / side; row <= blocks.bottom / side; row++)
        for (int column = blocks.left / side; column <= blocks.right / side; column++) {
            uint8_t *kept = &map->counts[row * map->columns + column];
            *kept = (uint8_t)MAX(*kept, count);
        }
}
