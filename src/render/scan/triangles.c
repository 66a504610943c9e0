// Edges are linear functions in homogeneous coordinates, so nothing needs clipping (Olano and Greer
// 1997). A sample on an edge belongs to the triangle to its right or below.
#include "render/scan/triangles.h"

typedef double Doubles __attribute__((vector_size(8 * LANES)));

// A triangle under this many pixels across has exact edges in floats, and at most 4x4 samples.
static const float SMALL_SIDE = 4;

// A linear function of the pixels from a triangle's origin.
typedef struct {
    Floats at_origin, per_x, per_y;
} Plane;

typedef struct {
    Tile *tile;
    Shader *shader;
    float nearest; // the nearness of the near plane
    bool orthographic, keeps_details;

    const PatchTriangle *source;
    const Corner *corners[3];
    Flags live;
    Floats left, top, right, bottom; // its samples' bounds; the origin is their top left
    Plane edges[3];                  // each is `area` at the corner opposite
    Floats area;                     // twice that, and positive
    Plane nearness;

    Shading *shading;
    Plane weights[2]; // of the second and third corners, times the nearness in perspective
} Triangle;

SHARED Floats plane_at(const Plane *plane, Floats x, Floats y) {
    return plane->at_origin + plane->per_y * y + plane->per_x * x;
}

SHARED Plane plane_scaled(Plane plane, Floats factor) {
    return (Plane){plane.at_origin * factor, plane.per_x * factor, plane.per_y * factor};
}

// Counting from `base`, a nearness like the corners', keeps a sliver's from being lost in rounding.
SHARED void find_nearness(Triangle *triangle, Floats base, SolidRole role) {
    Plane sum = {0};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        const Corner *corner = triangle->corners[i];
        Plane part = plane_scaled(triangle->edges[i], corner->nearness - base);
        sum =
            (Plane){sum.at_origin + part.at_origin, sum.per_x + part.per_x, sum.per_y + part.per_y};
    }
    sum = plane_scaled(sum, 1 / triangle->area);
    sum.at_origin += base;
    if (role == SOLID_HOLDOUT) {
        // A hair further away, so that a mesh that lies on it shows.
        sum =
            plane_scaled(sum, splat(triangle->orthographic ? 1 + HOLDOUT_HAIR : 1 - HOLDOUT_HAIR));
        sum.at_origin -= greater(magnitude(sum.per_x), magnitude(sum.per_y)) / 4 +
                         (triangle->orthographic ? HOLDOUT_HAIR * triangle->nearest : 0);
    }
    triangle->nearness = sum;
}

SHARED void shade(Triangle *triangle) {
    shade_triangle(triangle->shader, triangle->source, triangle->shading);
    for (int i = 1; i < 3 && triangle->shading->type != SHADING_FLAT; i++)
        triangle->weights[i - 1] =
            plane_scaled(triangle->edges[i], triangle->corners[i]->weight / triangle->area);
}

SHARED Paint paint_at(const Triangle *triangle, Floats x, Floats y, Floats nearness) {
    const Shading *shading = triangle->shading;
    if (shading->type == SHADING_FLAT)
        return (Paint){shading->light.first, shading->alpha};
    Floats depth = triangle->orthographic ? splat(1) : 1 / nearness;
    Floats second = plane_at(&triangle->weights[0], x, y) * depth;
    Floats third = plane_at(&triangle->weights[1], x, y) * depth;
    return (Paint){shading->type == SHADING_SMOOTH
                       ? varying_at(&shading->light, second, third)
                       : shade_pixel(triangle->shader->solid, shading, second, third),
                   shading->alpha};
}

SHARED Paint pick_paint(Flags mask, Paint chosen, Paint other) {
    return (Paint){{pick(mask, chosen.light.x, other.light.x),
                    pick(mask, chosen.light.y, other.light.y),
                    pick(mask, chosen.light.z, other.light.z)},
                   pick(mask, chosen.alpha, other.alpha)};
}

SHARED Floats details_of(const Triangle *triangle) {
    return (Floats){triangle->nearness.per_x[LANES - 1], triangle->nearness.per_y[LANES - 1],
                    triangle->shader->solid->room};
}

// The nearest surfaces each have a layer. What they push out is blended into the last.
SHARED void put_translucent(Tile *tile, int pixel, Flags carried, Floats nearness, Paint paint) {
    TileLayer *last = &tile->layers[tile->layer_count - 1];
    for (TileLayer *layer = &tile->layers[1]; layer < last; layer++) {
        Floats *kept_nearness = &layer->nearness[tile->plane][pixel];
        Floats old_nearness = *kept_nearness;
        Paint old_paint = layer->paint[pixel];
        Flags swaps = carried & (nearness >= old_nearness);
        *kept_nearness = pick(swaps, nearness, old_nearness);
        layer->paint[pixel] = pick_paint(swaps, paint, old_paint);
        nearness = pick(swaps, old_nearness, nearness);
        carried &= nearness > NOTHING;
        if (!lanes_in(carried))
            return;
        paint = pick_paint(swaps, old_paint, paint);
    }
    Floats *kept_nearness = &last->nearness[tile->plane][pixel];
    Flags has_any = *kept_nearness > NOTHING;
    Paint old = pick_paint(has_any, last->paint[pixel], (Paint){0});
    Floats cover = only(carried, magnitude(paint.alpha));
    paint = pick_paint(carried, paint, (Paint){0});
    last->paint[pixel] = (Paint){triple_step(paint.light, old.light, 1 - cover),
                                 greater(paint.alpha, splat(0)) + old.alpha * (1 - cover)};
    tile->blended_cover[pixel] = cover + only(has_any, tile->blended_cover[pixel]) * (1 - cover);
    *kept_nearness = pick(carried, nearness, *kept_nearness);
}

// Whether a surface is in front of the opaque layer, given that layer's nearness.
SHARED Flags passes(const Triangle *triangle, SolidRole role, Floats nearness, Floats kept) {
    Floats rounding = 2e-6F * (triangle->orthographic ? triangle->nearest - nearness : nearness);
    return ((role == SOLID_TRANSLUCENT ? nearness + rounding : nearness) >= kept) &
           (nearness <= triangle->nearest);
}

// `x` and `y` are from the origin, and `kept` is the opaque layer's nearness.
SHARED void put(const Triangle *triangle, SolidRole role, Floats *kept, int pixel, Flags shows,
                Floats x, Floats y, Floats nearness) {
    Tile *tile = triangle->tile;
    if (role == SOLID_TRANSLUCENT) {
        put_translucent(tile, pixel, shows, nearness, paint_at(triangle, x, y, nearness));
        return;
    }
    TileLayer *layer = &tile->layers[0];
    kept[pixel] = pick(shows, nearness, kept[pixel]);
    if (triangle->keeps_details && shows[LANES - 1])
        layer->details[pixel] = details_of(triangle);
    if (role != SOLID_SET)
        layer->paint[pixel] =
            pick_paint(shows, paint_at(triangle, x, y, nearness), layer->paint[pixel]);
}

SHARED Floats least_nearness(const Triangle *triangle) {
    const Corner *const *corners = triangle->corners;
    return lesser(corners[0]->nearness, lesser(corners[1]->nearness, corners[2]->nearness));
}

// Each lane tries the few samples from its own origin on, so it does not matter how far it moves.
SHARED void draw_small(Triangle *triangle, SolidRole role, Floats signed_area) {
    Floats side = pick(signed_area < 0, splat(-1), splat(1));
    Floats least[3];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        const Corner *from = triangle->corners[(i + 1) % 3];
        const Corner *to = triangle->corners[(i + 2) % 3];
        Floats per_x = (from->y - to->y) * side;
        Floats per_y = (to->x - from->x) * side;
        triangle->edges[i] = (Plane){
            per_x * (triangle->left - from->x) + per_y * (triangle->top - from->y), per_x, per_y};
        least[i] = only(per_x * 4096 + per_y < 0, splat(0x1p-17F));
    }
    Floats width = pick(triangle->live, triangle->right - triangle->left, splat(-1));
    Floats height = pick(triangle->live, triangle->bottom - triangle->top, splat(-1));
    int last_row = (int)greatest_lane(height);
    uint64_t hits = 0; // by row, column and lane
    for (int row = 0; row <= last_row; row++) {
        Floats y = splat((float)row);
        unsigned row_hits = 0;
        UNROLLED
        for (int column = 0; column < 4; column++) {
            Floats x = splat((float)column);
            Flags inside = (x <= width) & (y <= height);
            UNROLLED
            for (int i = 0; i < 3; i++)
                inside &= plane_at(&triangle->edges[i], x, y) >= least[i];
            row_hits |= (unsigned)lanes_in(inside) << column * LANES;
        }
        hits |= (uint64_t)row_hits << row * 4 * LANES;
    }
    if (!hits)
        return;
    triangle->area = magnitude(signed_area);
    find_nearness(triangle, least_nearness(triangle), role);
    Floats *kept = triangle->tile->layers[0].nearness[triangle->tile->plane];
    Flags origins =
        __builtin_convertvector(triangle->top * (float)TILE_STRIDE + triangle->left, Flags);
    bool is_shaded = role == SOLID_SET;
    for (; hits; hits &= hits - 1) {
        int bit = __builtin_ctzll(hits);
        int lane = bit % LANES;
        int column = bit / LANES % 4;
        int row = bit / LANES / 4;
        Floats x = splat((float)column);
        Floats y = splat((float)row);
        int pixel = origins[lane] + row * TILE_STRIDE + column;
        Floats nearness = plane_at(&triangle->nearness, x, y);
        Flags shows = ((Flags){0, 1, 2, 3} == lane) & passes(triangle, role, nearness, kept[pixel]);
        if (!lanes_in(shows))
            continue;
        if (!is_shaded)
            shade(triangle);
        is_shaded = true;
        put(triangle, role, kept, pixel, shows, x, y, nearness);
    }
}

// Where an edge crosses each row, and +-infinity for whether it is on the triangle's left or right.
typedef struct {
    Floats at_top, per_row, side;
} Crossing;

#define WIDE(floats) __builtin_convertvector(floats, Doubles)
#define NARROW(doubles) __builtin_convertvector(doubles, Floats)

// Doubles make these exact, so two triangles agree on the edge that they share.
SHARED void find_edges(Triangle *triangle, float winding, Crossing crossings[3]) {
    for (int i = 0; i < 3; i++) {
        const Corner *from = triangle->corners[(i + 1) % 3];
        const Corner *to = triangle->corners[(i + 2) % 3];
        Doubles per_x = WIDE(from->y) * WIDE(to->w) - WIDE(to->y) * WIDE(from->w);
        Doubles per_y = WIDE(to->x) * WIDE(from->w) - WIDE(from->x) * WIDE(to->w);
        Doubles at_zero = WIDE(from->x) * WIDE(to->y) - WIDE(to->x) * WIDE(from->y);
        triangle->edges[i] =
            (Plane){NARROW(at_zero + per_x * WIDE(triangle->left) + per_y * WIDE(triangle->top)),
                    NARROW(per_x), NARROW(per_y)};
        const Corner *own = triangle->corners[0];
        if (i == 0)
            triangle->area =
                NARROW(per_x * WIDE(own->x) + per_y * WIDE(own->y) + at_zero * WIDE(own->w));
        // A level edge is taken to lean a very little.
        Floats lean = only(triangle->edges[i].per_x == 0, triangle->edges[i].per_y);
        per_x += WIDE(lean) * 0x1p-40;
        crossings[i].at_top = NARROW(-at_zero / per_x);
        crossings[i].per_row = NARROW(-per_y / per_x);
        crossings[i].side =
            pick((NARROW(per_x) > 0) ^ (triangle->area < 0), splat(INFINITY), splat(-INFINITY));
    }
    triangle->live &= (magnitude(triangle->area) > 0) & (triangle->area * winding <= 0);
    for (int i = 0; i < 3; i++)
        triangle->edges[i] =
            plane_scaled(triangle->edges[i], pick(triangle->area < 0, splat(-1), splat(1)));
    triangle->area = magnitude(triangle->area);
}

// A row's samples, from the origin, and the tile's pixels that hold any of them.
typedef struct {
    Floats begin, end;
    int first_column, end_column;
} Span;

SHARED Span span_of(const Triangle *triangle, const Crossing crossings[3], Floats y) {
    Floats begin = triangle->left;
    Floats end = triangle->right + 1;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        Floats crossing = crossings[i].at_top + crossings[i].per_row * y;
        begin = greater(lesser(crossing, crossings[i].side), begin);
        end = lesser(greater(crossing, crossings[i].side), end);
    }
    Flags in_row = triangle->live & (y >= triangle->top) & (y <= triangle->bottom) & (begin < end);
    begin = rounded_up(pick(in_row, begin, splat(TILE_SIDE)));
    end = rounded_up(only(in_row, end));
    return (Span){begin - triangle->left, end - triangle->left, (int)least_lane(begin),
                  (int)greatest_lane(end)};
}

SHARED bool is_hidden(const Triangle *triangle, Window window) {
    const Corner *const *corners = triangle->corners;
    Floats nearest =
        greater(corners[0]->nearness, greater(corners[1]->nearness, corners[2]->nearness));
    return tile_hides(triangle->tile, cells_of(window), greatest_lane(nearest));
}

// All lanes walk each row together, from where the first begins to where the last ends.
SHARED void draw_large(Triangle *triangle, SolidRole role, float winding, bool is_ahead) {
    Window window = window_round(triangle->live, triangle->left, triangle->top, triangle->right,
                                 triangle->bottom);
    if (is_ahead && window.bottom - window.top >= CELL_SIDE && is_hidden(triangle, window))
        return;
    Crossing crossings[3];
    find_edges(triangle, winding, crossings);
    find_nearness(triangle, is_ahead ? least_nearness(triangle) : splat(0), role);
    // In a loop of their own, the rows' long chains of arithmetic overlap.
    Span spans[TILE_SIDE];
    for (int row = (int)window.top; row <= (int)window.bottom; row++)
        spans[row] = span_of(triangle, crossings, splat((float)row));
    if (role != SOLID_SET)
        shade(triangle);
    const Plane nearness = triangle->nearness;
    Floats *kept = triangle->tile->layers[0].nearness[triangle->tile->plane];
    for (int row = (int)window.top; row <= (int)window.bottom; row++) {
        const Span span = spans[row];
        Floats x = (float)span.first_column - triangle->left;
        Floats y = (float)row - triangle->top;
        Floats at_left = nearness.at_origin + nearness.per_y * y;
        for (int pixel = row * TILE_STRIDE + span.first_column;
             pixel < row * TILE_STRIDE + span.end_column; pixel++) {
            Floats here = at_left + nearness.per_x * x;
            Flags shows =
                (x >= span.begin) & (x < span.end) & passes(triangle, role, here, kept[pixel]);
            if (role == SOLID_SET || lanes_in(shows))
                put(triangle, role, kept, pixel, shows, x, y, here);
            x += 1;
        }
    }
}

// Whether the eye lies in a triangle's plane, to within rounding. Which side it is on is then
// noise.
SHARED Flags holds_the_eye(const Corner *a, const Corner *b, const Corner *c) {
    const Corner *corners[] = {a, b, c, a, b};
    Floats volume = splat(0);
    Floats terms = splat(0);
    for (int i = 0; i < 3; i++) {
        Floats first = corners[i]->w * corners[i + 1]->x * corners[i + 2]->y;
        Floats second = corners[i]->w * corners[i + 2]->x * corners[i + 1]->y;
        volume += first - second;
        terms += magnitude(first) + magnitude(second);
    }
    return magnitude(volume) <= 4 * FLT_EPSILON * terms;
}

SHARED void draw_triangle(Triangle *triangle, SolidRole role, const Patch *patch) {
    const Corner *a = triangle->corners[0];
    const Corner *b = triangle->corners[1];
    const Corner *c = triangle->corners[2];
    Flags live = triangle->shader->solid->present;
    Floats left = splat(patch->window.left);
    Floats top = splat(patch->window.top);
    Floats right = splat(patch->window.right);
    Floats bottom = splat(patch->window.bottom);
    bool is_ahead =
        patch->all_ahead || lanes_in(a->is_ahead & b->is_ahead & c->is_ahead) == ALL_LANES;
    Floats area = splat(0);
    bool is_small = false;
    if (is_ahead) {
        // Rows run downwards, so a counter-clockwise triangle's is negative.
        area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
        live &= (magnitude(area) > 0) & (area * patch->winding <= 0);
        if (!lanes_in(live))
            return;
        Floats least_x = lesser(a->x, lesser(b->x, c->x));
        Floats least_y = lesser(a->y, lesser(b->y, c->y));
        Floats greatest_x = greater(a->x, greater(b->x, c->x));
        Floats greatest_y = greater(a->y, greater(b->y, c->y));
        is_small =
            !lanes_in(live & (greater(greatest_x - least_x, greatest_y - least_y) >= SMALL_SIDE));
        left = rounded_up(greater(least_x, left));
        top = rounded_up(greater(least_y, top));
        right = rounded_down(lesser(greatest_x, right));
        bottom = rounded_down(lesser(greatest_y, bottom));
        live &= (left <= right) & (top <= bottom);
    } else {
        live &= (a->is_ahead | b->is_ahead | c->is_ahead) & ~holds_the_eye(a, b, c);
    }
    if (!lanes_in(live))
        return;
    triangle->live = live;
    triangle->left = only(live, left);
    triangle->top = only(live, top);
    triangle->right = right;
    triangle->bottom = bottom;
    if (is_small)
        draw_small(triangle, role, area);
    else
        draw_large(triangle, role, patch->winding, is_ahead);
}

SHARED void draw_all(Triangle *triangle, SolidRole role, const Patch *patch) {
    for (const PatchTriangle *source = patch->triangles;
         source < patch->triangles + patch->triangle_count; source++) {
        triangle->source = source;
        UNROLLED
        for (int i = 0; i < 3; i++)
            triangle->corners[i] = &patch->corners[source->points[i]];
        draw_triangle(triangle, role, patch);
    }
}

void triangles_draw(Tile *tile, Shader *shader, const Patch *patch) {
    const View *view = stage_view(shader->solid->stage);
    Shading shading;
    Triangle triangle;
    triangle.shading = &shading;
    triangle.tile = tile;
    triangle.shader = shader;
    triangle.keeps_details = tile->keeps_details;
    triangle.nearest = view->orthographic ? -view->near : 1 / view->near;
    triangle.orthographic = view->orthographic;
    // Each role gets loops of its own, with no test of the role inside them.
    switch (shader->solid->role) {
    case SOLID_SET:
        draw_all(&triangle, SOLID_SET, patch);
        break;
    case SOLID_HOLDOUT:
        draw_all(&triangle, SOLID_HOLDOUT, patch);
        break;
    case SOLID_OPAQUE:
        draw_all(&triangle, SOLID_OPAQUE, patch);
        break;
    case SOLID_TRANSLUCENT:
        draw_all(&triangle, SOLID_TRANSLUCENT, patch);
        break;
    }
}
