#include "render/particles/atlas.h"

#include "base/color.h"
#include "effect/sprites/sprite_art.h"
#include "image/halves.h"
#include "image/light.h"
#include "image/mask.h"
#include "image/resample.h"
#include "scene/span.h"
#include "shaders/shared.h"

// They take twice the memory of others, and shaders count them in floats.
enum { MOST_GREY_TEXELS = 1 << 23 };

// A scene's pictures share these. One that is past its share loses its finest levels, but only
// those that would show if the sprite were more than KEPT_FRAMES times as wide as the whole frame.
enum { SHARED_TEXELS = 4096 * 4096, KEPT_FRAMES = 4 };

// One level of one frame.
typedef struct {
    int width, height;
    vec4s *pixels;    // until the next level is made from it
    uint16_t *halves; // from then on
    bool is_grey;
    int address; // in the table
    int x, y;
} Piece;

static void clear_piece(void *piece) {
    g_free(((Piece *)piece)->halves);
}

static void note_picture(const ScenePart *part, void *pictures) {
    const Emitter *emitter = part->emitter;
    if (emitter && (emitter->image || emitter->alpha_map))
        g_hash_table_add(pictures, (void *)(emitter->image ? emitter->image : emitter->alpha_map));
}

static int count_pictures(const Scene *scene) {
    g_autoptr(GHashTable) pictures = g_hash_table_new(NULL, NULL);
    scene_visit(scene, note_picture, pictures);
    return (int)g_hash_table_size(pictures);
}

void atlas_init(Atlas *atlas, const Scene *scene) {
    *atlas = (Atlas){.entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .pieces = g_array_new(false, false, sizeof(Piece)),
                     .table = g_array_new(false, true, sizeof(vec4s)),
                     .texels_each = SHARED_TEXELS / MAX(count_pictures(scene), 1),
                     .kept_side = KEPT_FRAMES * MAX(scene->size[0], scene->size[1]),
                     .grey_texels.format = GL_RGBA32UI,
                     .table_buffer.format = GL_RGBA32F};
    g_array_set_clear_func(atlas->pieces, clear_piece);
}

void atlas_clear(Atlas *atlas) {
    g_clear_pointer(&atlas->entries, g_hash_table_unref);
    g_clear_pointer(&atlas->pieces, g_array_unref);
    g_clear_pointer(&atlas->table, g_array_unref);
    texture_clear(&atlas->texture);
    buffer_clear(&atlas->grey_texels);
    buffer_clear(&atlas->table_buffer);
}

static Piece new_piece(int width, int height) {
    return (Piece){
        .width = width, .height = height, .pixels = g_new0(vec4s, (size_t)width * (size_t)height)};
}

// One frame of a picture, a mask or both, at the size of the larger.
typedef struct {
    const AtlasEntry *entry;
    const Image *image;
    LightDecoder *decoder; // of the image
    Mask mask;
    int frame, width, height;
} Cutting;

// The nearest pixel to a place in the frame, whatever the image's own size.
static size_t frame_pixel(const Cutting *cutting, const Image *image, int x, int y) {
    const Flipbook *book = &cutting->entry->flipbook;
    int left = cutting->frame % book->columns;
    int top = cutting->frame / book->columns;
    int column = (int)((left + (x + 0.5) / cutting->width) * image->width / book->columns);
    int row = (int)((top + (y + 0.5) / cutting->height) * image->height / book->rows);
    return (size_t)row * (size_t)image->width + (size_t)column;
}

static void cut_row(const void *context, int y, float *row) {
    const Cutting *cutting = context;
    const Mask *mask = &cutting->mask;
    for (int x = 0; x < cutting->width; x++) {
        vec4s pixel = glms_vec4_one();
        if (cutting->image)
            pixel =
                light_decoder_pixel(cutting->decoder, frame_pixel(cutting, cutting->image, x, y));
        if (mask->stored)
            pixel =
                glms_vec4_scale(pixel, mask_share(mask, frame_pixel(cutting, mask->stored, x, y)));
        pixel = glms_vec4_clamp(pixel, cutting->entry->relief ? -1 : 0, LARGEST_HALF);
        if (cutting->entry->hue != 0)
            pixel = glms_vec4(color_turn_hue(glms_vec3(pixel), cutting->entry->hue), pixel.w);
        pixel.w = at_most(pixel.w, 1);
        ((vec4s *)row)[x] = pixel;
    }
}

static Piece cut_frame(const Cutting *cutting) {
    const AtlasEntry *entry = cutting->entry;
    Image frame;
    if (!resample(&(RowSource){cutting->width, cutting->height, cut_row, cutting}, entry->width,
                  entry->height, &frame, NULL))
        g_error("not enough memory for a sprite's picture");
    return (Piece){frame.width, frame.height, .pixels = frame.pixels};
}

// The part of fine texel `fine` that falls in coarse texel `coarse`, in coarse texels.
static float overlap(int fine, int fine_count, int coarse, int coarse_count) {
    float scale = (float)coarse_count / (float)fine_count;
    return fmaxf(fminf((float)(fine + 1) * scale, (float)coarse + 1) -
                     fmaxf((float)fine * scale, (float)coarse),
                 0);
}

// By area, so that odd sizes keep their mean too.
static Piece halve(const Piece *fine) {
    Piece coarse = new_piece((fine->width + 1) / 2, (fine->height + 1) / 2);
    vec4s *pixel = coarse.pixels;
    for (int y = 0; y < coarse.height; y++)
        for (int x = 0; x < coarse.width; x++, pixel++)
            for (int v = MAX(2 * y - 1, 0); v < MIN(2 * y + 2, fine->height); v++)
                for (int u = MAX(2 * x - 1, 0); u < MIN(2 * x + 2, fine->width); u++) {
                    float weight = overlap(u, fine->width, x, coarse.width) *
                                   overlap(v, fine->height, y, coarse.height);
                    *pixel = glms_vec4_muladds(fine->pixels[v * fine->width + u], weight, *pixel);
                }
    return coarse;
}

// Sprites are mostly round, and skipping their empty corners saves two fifths of their pixels.
static void widen_outline(AtlasEntry *entry, const Piece *piece) {
    float square = 1;
    float corner = GLM_SQRT2f - 1;
    for (int y = 0; y < piece->height; y++)
        for (int x = 0; x < piece->width; x++) {
            if (glms_vec4_eq(piece->pixels[y * piece->width + x], 0))
                continue;
            float u = (float)(abs(2 * x + 1 - piece->width) + 2) / (float)piece->width;
            float v = (float)(abs(2 * y + 1 - piece->height) + 2) / (float)piece->height;
            corner = fmaxf(corner, u + v - 1);
            square = fmaxf(square, u * u + v * v);
        }
    entry->corner = fmaxf(entry->corner, fminf(corner, 1));
    entry->radius = fmaxf(entry->radius, sqrtf(square));
}

// In texels: 1 for a hard outline, however much else is smooth.
static float edge_width_of(const Piece *piece) {
    double peak = 0;
    double steps = 0;
    double squares = DBL_MIN;
    for (int y = 0; y < piece->height; y++)
        for (int x = 0; x < piece->width; x++) {
            const vec4s *pixel = &piece->pixels[y * piece->width + x];
            // Past the frame there is nothing, which may be an edge too.
            vec4s left = x > 0 ? pixel[-1] : glms_vec4_zero();
            vec4s above = y > 0 ? pixel[-piece->width] : glms_vec4_zero();
            double step =
                fmaxf(glms_vec4_distance(*pixel, left), glms_vec4_distance(*pixel, above));
            peak = fmax(peak, glms_vec4_norm(*pixel));
            steps += step;
            squares += step * step;
        }
    return steps > 0 ? (float)(peak * steps / squares) : INFINITY;
}

static void keep_piece(Atlas *atlas, Piece piece, int address) {
    g_autofree vec4s *pixels = g_steal_pointer(&piece.pixels);
    size_t count = (size_t)piece.width * (size_t)piece.height;
    piece.halves = g_new(uint16_t, 4 * count);
    piece.is_grey = true;
    piece.address = address;
    for (size_t i = 0; i < count; i++) {
        piece.is_grey &= pixels[i].r == pixels[i].g && pixels[i].g == pixels[i].b;
        for (size_t channel = 0; channel < 4; channel++)
            piece.halves[4 * i + channel] = (uint16_t)half_of_float(pixels[i].raw[channel]);
    }
    g_array_append_val(atlas->pieces, piece);
}

static void add_levels(Atlas *atlas, Piece piece, int levels) {
    int mean = (int)atlas->table->len;
    g_array_set_size(atlas->table, (guint)(mean + 1 + levels));
    for (int level = 1; level < levels; level++) {
        Piece coarser = halve(&piece);
        keep_piece(atlas, piece, mean + level);
        piece = coarser;
    }
    g_array_index(atlas->table, vec4s, mean) = piece.pixels[0];
    keep_piece(atlas, piece, mean + levels);
}

static void choose_size(const Atlas *atlas, AtlasEntry *entry, int width, int height) {
    while ((double)width * height * entry->flipbook.frames > atlas->texels_each &&
           MAX(width, height) / 2 >= atlas->kept_side) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    entry->width = width;
    entry->height = height;
    entry->levels = 1 + (int)ceil(log2(MAX(width, height)));
}

static void add_frames(Atlas *atlas, AtlasEntry *entry, const Image *image, const Image *mask) {
    const Flipbook *book = &entry->flipbook;
    g_autoptr(LightDecoder) decoder = image ? light_decoder_new_plain(image) : NULL;
    Cutting cutting = {
        entry,
        image,
        decoder,
        mask ? mask_of(mask, MASK_AUTO) : (Mask){0},
        .width = MAX(MAX(image ? image->width : 0, mask ? mask->width : 0) / book->columns, 1),
        .height = MAX(MAX(image ? image->height : 0, mask ? mask->height : 0) / book->rows, 1)};
    choose_size(atlas, entry, cutting.width, cutting.height);
    entry->address = (int)atlas->table->len;
    entry->edge = 1;
    for (; cutting.frame < book->frames; cutting.frame++) {
        Piece piece = cut_frame(&cutting);
        entry->edge =
            fminf(entry->edge, 2 * edge_width_of(&piece) / (float)MAX(entry->width, entry->height));
        widen_outline(entry, &piece);
        add_levels(atlas, piece, entry->levels);
    }
}

const AtlasEntry *atlas_add(Atlas *atlas, const Emitter *emitter, float hue) {
    bool from_files = emitter->image || emitter->alpha_map;
    if (!from_files && emitter->sprite < SPRITE_SMOKE)
        return NULL;
    const Flipbook *book = &emitter->flipbook;
    g_autofree char *key = from_files
                               ? g_strdup_printf("%p %p %d %d %d %a", (const void *)emitter->image,
                                                 (const void *)emitter->alpha_map, book->columns,
                                                 book->rows, book->frames, emitter->image ? hue : 0)
                               : g_strdup_printf("%d", emitter->sprite);
    AtlasEntry *entry = g_hash_table_lookup(atlas->entries, key);
    if (entry)
        return entry;
    entry = g_new(AtlasEntry, 1);
    g_hash_table_insert(atlas->entries, g_steal_pointer(&key), entry);
    if (from_files) {
        *entry = (AtlasEntry){.flipbook = *book, .animated = true, .hue = hue};
        add_frames(atlas, entry, emitter->image, emitter->alpha_map);
        entry->detail = 2 / (float)MAX(entry->width, entry->height);
        return entry;
    }
    SpriteArt art = sprite_art_paint(emitter->sprite);
    *entry = (AtlasEntry){.flipbook = art.flipbook,
                          .animated = art.animated,
                          .mirrors = art.mirrors,
                          .relief = art.relief,
                          .detail = art.relief ? 0.125F : 0.06F};
    add_frames(atlas, entry, &art.image, NULL);
    image_clear(&art.image);
    return entry;
}

static int taller_first(const void *a, const void *b) {
    return ((const Piece *)b)->height - ((const Piece *)a)->height;
}

// Lays the pieces out on shelves, and returns the height that they take.
static int shelve(GArray *pieces, int width) {
    int x = 0;
    int y = 0;
    int bottom = 0;
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = &g_array_index(pieces, Piece, i);
        if (x + piece->width > width) {
            x = 0;
            y = bottom;
        }
        piece->x = x;
        piece->y = y;
        x += piece->width;
        bottom = MAX(bottom, y + piece->height);
    }
    return bottom;
}

static void upload_texture(Gpu *gpu, Atlas *atlas) {
    g_array_sort(atlas->pieces, taller_first);
    int width = 1;
    for (guint i = 0; i < atlas->pieces->len; i++)
        width = MAX(width, g_array_index(atlas->pieces, Piece, i).width);
    while (shelve(atlas->pieces, width) > 2 * width)
        width *= 2;
    int height = shelve(atlas->pieces, width);
    if (!texture_reserve(gpu, &atlas->texture, GL_RGBA16F, width, height))
        return;
    glClearTexImage(atlas->texture.name, 0, GL_RGBA, GL_FLOAT, NULL);
    vec4s scale = {{0.5F / (float)width, 0.5F / (float)height}};
    for (guint i = 0; i < atlas->pieces->len; i++) {
        const Piece *piece = &g_array_index(atlas->pieces, Piece, i);
        glTextureSubImage2D(atlas->texture.name, 0, piece->x, piece->y, piece->width, piece->height,
                            GL_RGBA, GL_HALF_FLOAT, piece->halves);
        g_array_index(atlas->table, vec4s, piece->address) =
            (vec4s){{(float)(2 * piece->x + piece->width) * scale.x,
                     (float)(2 * piece->y + piece->height) * scale.y, (float)piece->width * scale.x,
                     (float)piece->height * scale.y}};
    }
    glBindTextureUnit(FETCH_ATLAS, atlas->texture.name);
}

// How many texels the pieces have if all are grey, or else 0.
static size_t count_grey_texels(const GArray *pieces) {
    size_t count = 0;
    for (guint i = 0; i < pieces->len && count <= MOST_GREY_TEXELS; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        if (!piece->is_grey)
            return 0;
        count += (size_t)piece->width * (size_t)piece->height;
    }
    return count <= MOST_GREY_TEXELS ? count : 0;
}

static uint32_t pack_grey(uint16_t half) {
    float value = float_of_half(half);
    float scaled = value < 0x1p-30F ? 0 : ldexpf(value, -GREY_EXPONENT);
    return (bits_of_float(scaled) + (1U << (GREY_FIRST_BIT - 1))) >> GREY_FIRST_BIT;
}

static void upload_grey(Gpu *gpu, Atlas *atlas, size_t count) {
    uint32_t(*texels)[4] = buffer_map_to_write(gpu, &atlas->grey_texels, count * TEXEL_BYTES);
    if (!texels)
        return;
    int address = 0;
    for (guint i = 0; i < atlas->pieces->len; i++) {
        const Piece *piece = &g_array_index(atlas->pieces, Piece, i);
        g_array_index(atlas->table, vec4s, piece->address) =
            (vec4s){{(float)address, (float)piece->width, (float)piece->height}};
        for (int texel = 0; texel < piece->width * piece->height; texel++, address++)
            for (int corner = 0; corner < 4; corner++) {
                int x = MIN(texel % piece->width + corner % 2, piece->width - 1);
                int y = MIN(texel / piece->width + corner / 2, piece->height - 1);
                const uint16_t *pixel = piece->halves + 4 * (y * piece->width + x);
                texels[address][corner] = pack_grey(pixel[0]) | pack_grey(pixel[3]) << 16;
            }
    }
    buffer_unmap(&atlas->grey_texels);
    buffer_bind_fetch(&atlas->grey_texels, FETCH_GREY_ATLAS);
}

void atlas_upload(Gpu *gpu, Atlas *atlas) {
    if (atlas->pieces->len == 0)
        return;
    size_t grey_texels = count_grey_texels(atlas->pieces);
    atlas->is_grey = grey_texels > 0;
    if (atlas->is_grey)
        upload_grey(gpu, atlas, grey_texels);
    else
        upload_texture(gpu, atlas);
    g_array_set_size(atlas->pieces, 0);
    buffer_upload(gpu, &atlas->table_buffer, atlas->table->data, atlas->table->len * sizeof(vec4s));
    buffer_bind_fetch(&atlas->table_buffer, FETCH_FRAMES);
}
