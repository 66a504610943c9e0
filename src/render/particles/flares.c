#include "render/particles/flares.h"

// A source that is more pixels across than this is probed at only so many.
enum { MOST_PROBES = 48, DEMAND_SHIFT = 4 };

// A row of four pixels, as in common/surface.glsl.
typedef struct {
    float hidden[BLOCK_SIDE], near[BLOCK_SIDE], middle[BLOCK_SIDE], far[BLOCK_SIDE];
    float near_share[BLOCK_SIDE], middle_share[BLOCK_SIDE], rest[3][BLOCK_SIDE];
} SurfaceRow;

G_STATIC_ASSERT(sizeof(SurfaceRow) == (size_t)SURFACE_TEXELS * TEXEL_BYTES);

typedef struct {
    int left, top, right, bottom; // inclusive
} Pixels;

static int pixel_within(float place, int side) {
    return (int)fminf(fmaxf(place, 0), (float)side - 1);
}

static Pixels pixels_of(const FlareSource *source, const Canvas *canvas) {
    vec2s reach = {{fabsf(source->half_travel.x) + source->radius,
                    fabsf(source->half_travel.y) + source->radius}};
    return (Pixels){pixel_within(source->centre.x - reach.x, canvas->width),
                    pixel_within(source->centre.y - reach.y, canvas->height),
                    pixel_within(source->centre.x + reach.x, canvas->width),
                    pixel_within(source->centre.y + reach.y, canvas->height)};
}

static void require_set(const Flares *flares, const Surfaces *set, const Canvas *canvas) {
    int columns = ((canvas->width - 1) >> DEMAND_SHIFT) + 1;
    int cells = columns * (((canvas->height - 1) >> DEMAND_SHIFT) + 1);
    g_autofree int32_t *memory = g_new0(int32_t, (size_t)cells + 1);
    int32_t *ends = memory + 1;
    for (int i = 0; i < flares->count; i++) {
        if (!(flares->sources[i].radius > 0))
            continue;
        Pixels box = pixels_of(&flares->sources[i], canvas);
        for (int y = box.top >> DEMAND_SHIFT; y <= box.bottom >> DEMAND_SHIFT; y++)
            for (int x = box.left >> DEMAND_SHIFT; x <= box.right >> DEMAND_SHIFT; x++)
                ends[y * columns + x] = 1;
    }
    for (int cell = 0; cell < cells; cell++)
        ends[cell] += ends[cell - 1];
    surfaces_require(set, &(Demand){ends, DEMAND_SHIFT, columns});
}

// A source that lies on a surface shows, and is gone once it has sunk by its radius.
static float sunk_behind(const FlareSource *source, float surface) {
    return glm_smoothstep(0, fmaxf(source->front - source->nearness, FLT_MIN),
                          surface - source->nearness);
}

static float hidden_at(const FlareSource *source, const Surfaces *set, const SurfaceRow *rows,
                       int x, int y) {
    int slot = set->block_slots[y / BLOCK_SIDE * set->columns + x / BLOCK_SIDE];
    if (slot < 0)
        return 0;
    const SurfaceRow *row = &rows[slot * BLOCK_SIDE + y % BLOCK_SIDE];
    x %= BLOCK_SIDE;
    float far = sunk_behind(source, row->far[x]);
    return row->hidden[x] * (far + row->near_share[x] * (sunk_behind(source, row->near[x]) - far) +
                             row->middle_share[x] * (sunk_behind(source, row->middle[x]) - far));
}

static float soft_integral(float x) {
    x = glm_clamp(x, -1, 1);
    return x * (1 + x * x * (x * x / 5 - 2.0F / 3));
}

// The light of a soft ball on its way.
static float weight_at(const FlareSource *source, vec2s pixel) {
    vec2s at = glms_vec2_divs(glms_vec2_sub(pixel, source->centre), source->radius);
    float travel = glms_vec2_norm(source->half_travel);
    vec2s heading = travel > 0 ? glms_vec2_divs(source->half_travel, travel) : (vec2s){{1, 0}};
    float along = glms_vec2_dot(at, heading);
    float chord = sqrtf(fmaxf(1 - glm_pow2(glms_vec2_cross(at, heading)), 1e-6F));
    travel = fmaxf(travel / source->radius, 1e-2F);
    return glm_pow2(chord * chord) * chord *
           (soft_integral((along + travel) / chord) - soft_integral((along - travel) / chord));
}

static float visible_share(const FlareSource *source, const Surfaces *set, const SurfaceRow *rows,
                           const Canvas *canvas) {
    Pixels box = pixels_of(source, canvas);
    int step =
        (int)fminf(2 * source->radius / MOST_PROBES, (float)canvas->height / MOST_PROBES) + 1;
    double all = 0;
    double hidden = 0;
    // The probes keep their places as the source moves.
    for (int y = box.top / step * step; y <= box.bottom; y += step)
        for (int x = box.left / step * step; x <= box.right; x += step) {
            float weight = weight_at(source, (vec2s){{(float)x + 0.5F, (float)y + 0.5F}});
            all += weight;
            hidden += weight > 0 ? weight * hidden_at(source, set, rows, x, y) : 0;
        }
    return all > 0 ? (float)fmax(1 - hidden / all, 0) : 1;
}

static void dim(const Flares *flares, int place, float share) {
    int end = (place + 1) * flares->stride;
    for (int slot = end - flares->slots; slot < end; slot++) {
        Record *record = (void *)((char *)flares->records + record_bytes(flares->features, slot));
        record->color = glms_vec4_scale(record->color, share);
        record->radius = share > 1e-6F ? record->radius : 0;
    }
}

void flares_dim(const Flares *flares, const Records *output) {
    const Surfaces *set = output->waiting.obstacles.set;
    if (set->layer_count == 0 || output->gpu->error)
        return;
    require_set(flares, set, output->canvas);
    if (set->slot_count == 0)
        return;
    Buffer layer = set->layers[0];
    const SurfaceRow *rows = buffer_map_to_read(
        output->gpu, &layer, (size_t)set->slot_count * BLOCK_SIDE * sizeof(SurfaceRow));
    if (!rows)
        return;
    for (int i = 0; i < flares->count; i++)
        if (flares->sources[i].radius > 0)
            dim(flares, i, visible_share(&flares->sources[i], set, rows, output->canvas));
    buffer_unmap(&layer);
}
