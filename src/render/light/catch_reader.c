#include "render/light/catch_reader.h"

G_STATIC_ASSERT((int)STRIP == (int)CAUGHT_TILE_SIDE);

// The colour of a catcher that no plate shows.
static const float MID_GREY = 0.18F;

typedef float Rows[CAUGHT_CHANNELS][STRIP];

// As if every cell blended its nodes.
INLINED void blend_nodes(const float *above, const float *below, float down, int step,
                         float *restrict row) {
    int side = STRIP / step;
    float lefts[STRIP];
    float rises[STRIP];
    for (int i = 0; i < side; i++) {
        lefts[i] = above[i] + (below[i] - above[i]) * down;
        rises[i] = above[i + 1] + (below[i + 1] - above[i + 1]) * down - lefts[i];
    }
    for (int cell = 0; cell < side; cell++)
#pragma GCC unroll 8
        for (int i = 0; i < step; i++)
            row[cell * step + i] = lefts[cell] + rises[cell] * (((float)i + 0.5F) / (float)step);
}

INLINED void read_slice(const CaughtPixels *caught, const CaughtSlice *slice,
                        const CaughtTile *tile, int y, int strip_index, int step, Rows rows) {
    int side = STRIP / step;
    ptrdiff_t columns = caught->node_columns;
    for (int channel = CAUGHT_LOSS; !tile->has_loss && channel < CAUGHT_CHANNELS; channel++)
        for (int i = 0; i < STRIP; i++)
            rows[channel][i] = 0;
    for (int channel = 0; channel < (tile->has_loss ? CAUGHT_CHANNELS : CAUGHT_LOSS); channel++) {
        const float *above =
            slice->planes + (channel * caught->node_rows + y / step) * columns + strip_index * side;
        blend_nodes(above, above + columns, ((float)(y % step) + 0.5F) / (float)step, step,
                    rows[channel]);
    }
    const int32_t *cells = tile->cells + y % CAUGHT_TILE_SIDE / step * side;
    if (tile->is_all_blended)
        return;
    for (int cell = 0; cell < side; cell++)
        for (int i = 0; cells[cell] != CELL_BLENDED && i < step; i++) {
            Catch pixel = cells[cell] == CELL_EMPTY
                              ? (Catch){0}
                              : tile->pixels[cells[cell] + y % step * step + i];
            for (int channel = 0; channel < CAUGHT_CHANNELS; channel++)
                rows[channel][cell * step + i] = pixel.of[channel];
        }
}

// Sums the slices. Returns whether any has something here.
INLINED bool read_rows(const CaughtPixels *caught, int y, int strip_index, Rows sums) {
    bool has_any = false;
    for (guint number = 0; number < caught->slices->len; number++) {
        const CaughtSlice *slice = &g_array_index(caught->slices, CaughtSlice, number);
        const CaughtTile *tile =
            &slice->tiles[y / CAUGHT_TILE_SIDE * caught->tile_columns + strip_index];
        if (!tile->cells)
            continue;
        Rows further;
        // The common steps get loops of a fixed length.
        if (caught->step == 4)
            read_slice(caught, slice, tile, y, strip_index, 4, has_any ? further : sums);
        else if (caught->step == 8)
            read_slice(caught, slice, tile, y, strip_index, 8, has_any ? further : sums);
        else
            read_slice(caught, slice, tile, y, strip_index, caught->step, has_any ? further : sums);
        for (int channel = 0; has_any && channel < CAUGHT_CHANNELS; channel++)
            for (int i = 0; i < STRIP; i++)
                sums[channel][i] += further[channel][i];
        has_any = true;
    }
    return has_any;
}

// It is unchanged up to half of the room that is left below white.
INLINED float rolled_off(float light, float room) {
    float knee = room / 2;
    float excess = at_least(light - knee, 0);
    return at_most(light, knee) + knee * excess / at_least(knee + excess, 1e-9F);
}

// Turns a channel's light into what is added to the picture, and its loss into what multiplies it.
// The result is the backdrop with both.
INLINED void apply_to_channel(const CatchReader *reader, float *restrict light,
                              float *restrict loss, const float *restrict shown,
                              const float *restrict bare, float background,
                              float *restrict colors) {
    float exposure = reader->exposure;
    int is_bright = 0;
    for (int i = 0; i < STRIP; i++) {
        light[i] = at_most(
            light[i] * shown[i] * exposure * (at_least(colors[i], 0) + MID_GREY * bare[i]), 1e18F);
        loss[i] = 1 - loss[i] * shown[i];
        colors[i] = (colors[i] + background * bare[i]) * loss[i];
        is_bright |= 2 * light[i] + colors[i] > 1;
    }
    // Most light is too faint to be changed, and dividing is slow.
    if (is_bright && reader->rolls_off)
        for (int i = 0; i < STRIP; i++)
            light[i] = rolled_off(light[i], saturated(1 - colors[i]));
    for (int i = 0; i < STRIP; i++)
        colors[i] += light[i];
}

// Returns false if nothing is caught here.
INLINED bool read_caught(const CatchReader *reader, int y, int strip_index, Rows rows,
                         float *shown) {
    const CaughtPixels *caught = reader->caught;
    if (!caught || !read_rows(caught, y, strip_index, rows))
        return false;
    for (int i = 0; i < STRIP; i++)
        shown[i] = 1 / (float)caught->slice_count;
    if (!reader->matte)
        return true;
    Strip hidden;
    stretch_read(reader->matte, y, strip_index, &hidden);
    for (int i = 0; i < STRIP; i++)
        shown[i] *= 1 - saturated(hidden.of[RED][i]);
    return true;
}

WIDE void catch_reader_read(const CatchReader *reader, int y, int strip_index,
                            Strip *restrict strip) {
    if (reader->plate)
        stretch_read(reader->plate, y, strip_index, strip);
    else
        memset(strip, 0, sizeof *strip);
    _Alignas(32) Rows rows;
    float shown[STRIP];
    if (!read_caught(reader, y, strip_index, rows, shown)) {
        memset(rows, 0, sizeof rows);
        memset(shown, 0, sizeof shown);
    }
    float bare[STRIP]; // of the plate
    for (int i = 0; i < STRIP; i++)
        bare[i] = saturated(1 - strip->of[ALPHA][i]);
    for (int channel = 0; channel < COLORS; channel++)
        apply_to_channel(reader, rows[CAUGHT_LIGHT + channel], rows[CAUGHT_LOSS + channel], shown,
                         bare, reader->background.raw[channel], strip->of[channel]);
    if (reader->use == CATCH_ON_BACKDROP) {
        // Where the backdrop is clear, the shadow is black that covers.
        float clear = 1 - reader->background.a;
        for (int i = 0; i < STRIP; i++)
            strip->of[ALPHA][i] = 1 - bare[i] * clear * rows[CAUGHT_LOSS + GREEN][i];
        return;
    }
    bool is_shadow = reader->use == CATCH_SHADOW_ALONE;
    memcpy(strip->of, rows[is_shadow ? CAUGHT_LOSS : CAUGHT_LIGHT], COLORS * sizeof *rows);
    for (int i = 0; i < STRIP; i++)
        strip->of[ALPHA][i] = is_shadow;
}
