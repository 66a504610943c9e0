#include "render/light/catch_reader.h"

G_STATIC_ASSERT((int)STRIP == (int)CAUGHT_TILE_SIDE);

// The colour of a catcher that no plate shows.
static const float MID_GREY = 0.18F;

typedef float Rows[CAUGHT_CHANNELS][STRIP];

INLINED void add_cells(const CaughtPixels *caught, const CaughtSlice *slice, const CaughtTile *tile,
                       int y, int strip_index, int step, Rows sums) {
    int side = CAUGHT_TILE_SIDE / step;
    const int32_t *cells = tile->cells + y % CAUGHT_TILE_SIDE / step * side;
    const Catch *above =
        slice->values + (ptrdiff_t)(y / step) * caught->node_columns + strip_index * side;
    const Catch *below = above + caught->node_columns;
    float down = ((float)(y % step) + 0.5F) / (float)step;
    for (int cell = 0; cell < side; cell++) {
        if (cells[cell] == CELL_BLENDED) {
#pragma GCC unroll 6
            for (int channel = 0; channel < CAUGHT_CHANNELS; channel++) {
                float left = above[cell].of[channel] +
                             (below[cell].of[channel] - above[cell].of[channel]) * down;
                float right = above[cell + 1].of[channel] +
                              (below[cell + 1].of[channel] - above[cell + 1].of[channel]) * down;
                for (int i = 0; i < step; i++)
                    sums[channel][cell * step + i] +=
                        left + (right - left) * (((float)i + 0.5F) / (float)step);
            }
        } else if (cells[cell] != CELL_EMPTY) {
            const Catch *pixels =
                &g_array_index(tile->pixels, Catch, cells[cell] + y % step * step);
            for (int channel = 0; channel < CAUGHT_CHANNELS; channel++)
                for (int i = 0; i < step; i++)
                    sums[channel][cell * step + i] += pixels[i].of[channel];
        }
    }
}

// Sums the slices. Returns whether any has something here.
INLINED bool read_rows(const CaughtPixels *caught, int y, int strip_index, Rows sums) {
    bool has_any = false;
    for (guint i = 0; i < caught->slices->len; i++) {
        const CaughtSlice *slice = &g_array_index(caught->slices, CaughtSlice, i);
        const CaughtTile *tile =
            &slice->tiles[y / CAUGHT_TILE_SIDE * caught->tile_columns + strip_index];
        if (!tile->cells)
            continue;
        if (!has_any)
            memset(sums, 0, sizeof(Rows));
        has_any = true;
        // The common step gets loops of a fixed length.
        if (caught->step == 4)
            add_cells(caught, slice, tile, y, strip_index, 4, sums);
        else
            add_cells(caught, slice, tile, y, strip_index, caught->step, sums);
    }
    return has_any;
}

// It is unchanged up to half of the room that is left below white.
INLINED float rolled_off(float light, float room) {
    float knee = room / 2;
    float excess = at_least(light - knee, 0);
    return at_most(light, knee) + knee * excess / at_least(knee + excess, 1e-9F);
}

// Turns the light into what is added to the picture, and the loss into what multiplies it.
INLINED void colour_by_plate(const CatchReader *reader, Rows rows, const float *restrict shown,
                             const Strip *restrict plate, const Strip *restrict backdrop) {
    for (int channel = 0; channel < COLORS; channel++) {
        float *restrict light = rows[CAUGHT_LIGHT + channel];
        float *restrict kept = rows[CAUGHT_LOSS + channel];
        for (int i = 0; i < STRIP; i++) {
            float color =
                at_least(plate->of[channel][i], 0) + MID_GREY * saturated(1 - plate->of[ALPHA][i]);
            light[i] = at_most(light[i] * shown[i] * reader->exposure * color, 1e18F);
            kept[i] = saturated(1 - kept[i] * shown[i]);
        }
        for (int i = 0; reader->rolls_off && i < STRIP; i++)
            light[i] = rolled_off(light[i], saturated(1 - backdrop->of[channel][i] * kept[i]));
    }
}

// Where the backdrop is clear, the shadow is black that covers.
INLINED void lay_on(Rows rows, Strip *restrict backdrop) {
    for (int channel = 0; channel < COLORS; channel++)
        for (int i = 0; i < STRIP; i++)
            backdrop->of[channel][i] = backdrop->of[channel][i] * rows[CAUGHT_LOSS + channel][i] +
                                       rows[CAUGHT_LIGHT + channel][i];
    for (int i = 0; i < STRIP; i++)
        backdrop->of[ALPHA][i] += (1 - backdrop->of[ALPHA][i]) * (1 - rows[CAUGHT_LOSS + GREEN][i]);
}

// Returns false if nothing is caught here.
INLINED bool read_caught(const CatchReader *reader, int y, int strip_index, Rows rows,
                         float *shown) {
    const CaughtPixels *caught = reader->caught;
    if (!caught || !read_rows(caught, y, strip_index, rows))
        return false;
    Strip hidden;
    memset(hidden.of[RED], 0, sizeof hidden.of[RED]);
    if (reader->matte)
        stretch_read(reader->matte, y, strip_index, &hidden);
    for (int i = 0; i < STRIP; i++)
        shown[i] = (1 - saturated(hidden.of[RED][i])) * (1 / (float)caught->slice_count);
    return true;
}

WIDE void catch_reader_read(const CatchReader *reader, int y, int strip_index,
                            Strip *restrict strip) {
    _Alignas(32) Strip plate;
    if (reader->plate)
        stretch_read(reader->plate, y, strip_index, &plate);
    else
        memset(&plate, 0, sizeof plate);
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] =
                plate.of[channel][i] + (1 - plate.of[ALPHA][i]) * reader->background.raw[channel];
    _Alignas(32) Rows rows;
    float shown[STRIP];
    if (!read_caught(reader, y, strip_index, rows, shown)) {
        if (reader->use == CATCH_ON_BACKDROP)
            return;
        memset(rows, 0, sizeof rows);
        memset(shown, 0, sizeof shown);
    }
    colour_by_plate(reader, rows, shown, &plate, strip);
    if (reader->use == CATCH_ON_BACKDROP) {
        lay_on(rows, strip);
        return;
    }
    bool is_shadow = reader->use == CATCH_SHADOW_ALONE;
    memcpy(strip->of, rows[is_shadow ? CAUGHT_LOSS : CAUGHT_LIGHT], COLORS * sizeof *rows);
    for (int i = 0; i < STRIP; i++)
        strip->of[ALPHA][i] = is_shadow;
}
