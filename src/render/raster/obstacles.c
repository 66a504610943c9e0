#include "render/raster/obstacles.h"

void obstacles_use_program(Gpu *gpu, const Canvas *canvas, Obstacles obstacles, const char *name,
                           GString *defines) {
    define_int(defines, "WITH_SET", obstacles.set->layer_count > 0);
    define_int(defines, "MESH_LAYERS", obstacles.meshes->layer_count);
    define_int(defines, "WITH_GAS", obstacles.gas != NULL);
    define_int(defines, "WITH_HOLES", canvas->has_holes);
    canvas_use_program(gpu, canvas, name, defines);
    surfaces_bind(obstacles.set, FETCH_SET_SLOTS, FETCH_SET);
    surfaces_bind(obstacles.meshes, FETCH_MESH_SLOTS, FETCH_MESH_LAYERS);
    if (obstacles.gas)
        deep_image_bind(obstacles.gas);
}
