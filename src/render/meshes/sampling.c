#include "render/meshes/sampling.h"

const Sampling *samplings_find(Samplings *samplings, int count) {
    Sampling **made = &samplings->made[g_bit_storage((gulong)count) - 1];
    if (*made)
        return *made;
    const Stage *stage = samplings->stage;
    const Scene *scene = stage->scene;
    Sampling *sampling = *made =
        g_malloc(sizeof(Sampling) + (size_t)scene->holdout_count * sizeof(PlacedHoldout));
    sampling->stage = stage;
    sampling->count = count;
    sampling->holdout_count = scene->holdout_count;
    for (int i = 0; i < count; i++)
        sampling->samples[i] = sample_choose(stage, i, count);
    for (int i = 0; i < scene->holdout_count; i++) {
        sampling->holdouts[i].geometry =
            holdout_geometry(samplings->geometries, &scene->holdouts[i]);
        holdout_place(&sampling->holdouts[i], stage, &scene->holdouts[i], sampling->samples, count);
    }
    return sampling;
}

void samplings_forget(Samplings *samplings) {
    for (int i = 0; i < SAMPLE_COUNTS; i++)
        g_clear_pointer(&samplings->made[i], g_free);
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
