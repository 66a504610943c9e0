#include "render/scan/map_scan.h"

static int texel_along(const DepthMap *map, int axis, vec2s origin, int pixel) {
    int count = axis == 0 ? map->width : map->height;
    float place = origin.raw[axis] + (float)pixel / map->texel_size.raw[axis];
    return (int)glm_clamp(place, 0, (float)count - 1);
}

void map_scan(Tile *tile, const DepthMap *map, const Sample *samples, const Group *group) {
    const Window window = tile->window;
    tile_prepare(tile, cells_of(window));
    tile->stale |= cells_of(window);
    vec2s origins[LANES];
    int columns[TILE_SIDE][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        origins[lane] = depth_map_origin(map, &samples[group->samples[lane]]);
        for (int x = 0; x < TILE_SIDE; x++)
            columns[x][lane] = texel_along(map, 0, origins[lane], tile->left + x);
    }
    TileLayer *layer = tile->layers;
    for (int y = (int)window.top; y <= (int)window.bottom; y++) {
        const DepthTexel *rows[LANES];
        for (int lane = 0; lane < LANES; lane++)
            rows[lane] = map->texels +
                         (ptrdiff_t)texel_along(map, 1, origins[lane], tile->top + y) * map->width;
        for (int x = (int)window.left; x <= (int)window.right; x++) {
            int pixel = y * TILE_STRIDE + x;
            const DepthTexel *last = &rows[3][columns[x][3]];
            Floats nearness = {rows[0][columns[x][0]].nearness, rows[1][columns[x][1]].nearness,
                               rows[2][columns[x][2]].nearness, last->nearness};
            Floats *kept = &layer->nearness[tile->plane][pixel];
            Flags is_nearer = nearness > *kept;
            *kept = pick(is_nearer, nearness, *kept);
            if (tile->has_light)
                layer->paint[pixel].alpha = only(~is_nearer, layer->paint[pixel].alpha);
            if (tile->keeps_details && is_nearer[LANES - 1])
                layer->details[pixel] = (Floats){last->slope.x, last->slope.y, last->room};
        }
    }
}
