#include "render/particles/lookup_tables.h"

#include "base/color.h"
#include "effect/births/solid_fill.h"
#include "effect/shapes.h"
#include "image/light.h"
#include "render/meshes/mesh_geometry.h"
#include "render/particles/life_change.h"

// Shaders choose among them by a random number of 24 bits, so many more could not all be reached.
enum { MOST_SHAPE_PIXELS = 1 << 22 };

void tables_init(LookupTables *tables) {
    tables->texels = g_array_new(false, false, sizeof(vec4s));
    tables->known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tables->bounds = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

void tables_clear(LookupTables *tables) {
    g_clear_pointer(&tables->texels, g_array_unref);
    g_clear_pointer(&tables->known, g_hash_table_unref);
    g_clear_pointer(&tables->bounds, g_hash_table_unref);
}

vec2s split_time(double time) {
    return (vec2s){{(float)floor(time), (float)(time - floor(time))}};
}

vec2s tables_bounds(LookupTables *tables, const Value *number) {
    vec2s *bounds = g_hash_table_lookup(tables->bounds, number->keys);
    if (!bounds) {
        vec3s least;
        vec3s greatest;
        value_bounds(number, &least, &greatest);
        bounds = g_memdup2(&(vec2s){{least.x, greatest.x}}, sizeof *bounds);
        g_hash_table_insert(tables->bounds, (void *)number->keys, bounds);
    }
    return *bounds;
}

static void append(LookupTables *tables, vec4s texel) {
    g_array_append_val(tables->texels, texel);
}

typedef int (*Packer)(LookupTables *tables, const void *source);

static TablePlace add_once(LookupTables *tables, const void *identity, Packer pack,
                           const void *source) {
    TablePlace *table = g_hash_table_lookup(tables->known, identity);
    if (!table) {
        table = g_new(TablePlace, 1);
        table->address = (int32_t)tables->texels->len;
        table->count = pack(tables, source);
        g_hash_table_insert(tables->known, (void *)identity, table);
    }
    return *table;
}

// A last copy gives the final key a neighbour to blend towards.
static int pack_keys(LookupTables *tables, const Key *keys, int count) {
    for (int i = 0; i <= count; i++) {
        const Key *key = &keys[MIN(i, count - 1)];
        double span = i + 1 < count ? key[1].time - key->time : 0;
        vec2s time = split_time(key->time);
        append(tables, (vec4s){{time.x, time.y, span > 1e-12 ? (float)(1 / span) : 0, 0}});
        append(tables, glms_vec4(key->value, 0));
    }
    return count;
}

static int pack_value(LookupTables *tables, const void *source) {
    const Value *value = source;
    int count = value->count;
    if (value->form == VALUE_PICK) {
        for (int i = 0; i < count; i++)
            append(tables, glms_vec4(value->keys[i].value, 0));
        return count;
    }
    g_autofree Key *keys = value_flatten(value, &count);
    return pack_keys(tables, keys, count);
}

TablePlace tables_add_value(LookupTables *tables, const Value *value) {
    return add_once(tables, value->keys, pack_value, value);
}

TablePlace tables_add_ease(LookupTables *tables, Ease ease) {
    const Key ends[] = {{0, {{0, 0, 0}}}, {1, {{1, 1, 1}}}};
    Value progress = {.form = VALUE_KEYS, .count = 2, .keys = ends, .ease = ease};
    return add_once(tables, &ease_names[ease], pack_value, &progress);
}

// 500 K to 40,000 K, each 3.5% above the last.
static int pack_black_body(LookupTables *tables, const void *source) {
    (void)source;
    Key keys[128];
    const int count = G_N_ELEMENTS(keys);
    for (int i = 0; i < count; i++) {
        keys[i].time = 500 * pow(80, i / (count - 1.0));
        keys[i].value = color_of_temperature((float)keys[i].time);
    }
    return pack_keys(tables, keys, count);
}

TablePlace tables_add_black_body(LookupTables *tables) {
    return add_once(tables, tables, pack_black_body, NULL);
}

static int pack_life_change(LookupTables *tables, const void *emitter) {
    vec4s steps[LIFE_CHANGE_STEPS];
    life_change_measure(emitter, steps);
    g_array_append_vals(tables->texels, steps, LIFE_CHANGE_STEPS);
    return LIFE_CHANGE_STEPS;
}

TablePlace tables_add_life_change(LookupTables *tables, const Emitter *emitter) {
    return add_once(tables, emitter, pack_life_change, emitter);
}

static vec3s corner_of(const Mesh *mesh, int triangle, int corner) {
    return mesh->vertices[mesh->triangles[triangle][corner]].position;
}

static double triangle_area(const Mesh *mesh, int triangle) {
    return glms_vec3_norm(mesh_area_vector(mesh, triangle));
}

static int pack_mesh(LookupTables *tables, const void *source) {
    const Mesh *mesh = source;
    double total = DBL_MIN;
    for (int i = 0; i < mesh->triangle_count; i++)
        total += triangle_area(mesh, i);
    double before = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        append(tables, (vec4s){{0, (float)(before / total), 0, 0}});
        for (int corner = 0; corner < 3; corner++)
            append(tables, glms_vec4(corner_of(mesh, i, corner), 0));
        before += triangle_area(mesh, i);
    }
    return mesh->triangle_count;
}

TablePlace tables_add_mesh(LookupTables *tables, const Mesh *mesh) {
    return add_once(tables, mesh, pack_mesh, mesh);
}

static float alpha_at(const Image *image, size_t pixel) {
    return fmaxf(image_sample(image, 4 * pixel + 3), 0);
}

// The image is 1 wide and centred. An empty one gives a single black pixel. The pixels' side
// comes last.
static int pack_pixels(LookupTables *tables, const Image *image) {
    g_autoptr(LightDecoder) decoder = light_decoder_new_plain(image);
    double total = 0;
    for (size_t i = 0; i < image_pixel_count(image); i++)
        total += alpha_at(image, i);
    float side = 1 / (float)image->width;
    double before = 0;
    int count = 0;
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        if (alpha_at(image, i) == 0 && (total > 0 || i > 0))
            continue;
        div_t at = div((int)i, image->width);
        append(tables, (vec4s){{0, count ? (float)(before / total) : 0,
                                ((float)at.rem + 0.5F) * side - 0.5F,
                                ((float)image->height / 2 - (float)at.quot - 0.5F) * side}});
        vec4s pixel = light_decoder_pixel(decoder, i);
        append(tables,
               glms_vec4(glms_vec3_divs(glms_vec3(pixel), fmaxf(pixel.w, FLT_MIN)), pixel.w));
        before += pixel.w;
        count++;
    }
    append(tables, (vec4s){{side}});
    return count;
}

static int pack_image(LookupTables *tables, const void *source) {
    const Image *image = source;
    double visible = 0;
    for (size_t i = 0; i < image_pixel_count(image); i++)
        visible += alpha_at(image, i) > 0;
    double factor = ceil(sqrt(visible / MOST_SHAPE_PIXELS));
    g_autoptr(LightDecoder) decoder = light_decoder_new_plain(image);
    g_auto(Image) shrunk = {0};
    if (factor > 1 && !light_decoder_resample(decoder, (int)ceil(image->width / factor),
                                              (int)ceil(image->height / factor), &shrunk, NULL))
        g_error("not enough memory for a shape's picture");
    return pack_pixels(tables, factor > 1 ? &shrunk : image);
}

TablePlace tables_add_image(LookupTables *tables, const Image *image) {
    return add_once(tables, image, pack_image, image);
}

static int pack_path(LookupTables *tables, const void *source) {
    const Path *path = source;
    for (const Contour *contour = path->contours; contour < path->contours + path->contour_count;
         contour++)
        for (int i = contour->first; i < contour->first + contour->count - 1; i++) {
            append(tables, (vec4s){{0, (float)(path->distances[i] / path->length), 0, 0}});
            append(tables, glms_vec4(path->points[i], 0));
            append(tables, glms_vec4(path->points[i + 1], 0));
        }
    return path->point_count - path->contour_count;
}

TablePlace tables_add_path(LookupTables *tables, const Path *path) {
    return add_once(tables, path, pack_path, path);
}

// As a mesh, with a triangle's red, green and blue in the w of its three corners.
static int pack_inside(LookupTables *tables, const void *source) {
    const Path *path = source;
    guint first = tables->texels->len;
    int count = pack_mesh(tables, path->inside);
    vec4s *texel = &g_array_index(tables->texels, vec4s, first);
    for (int i = 0; i < count; i++, texel += 4)
        for (int channel = 0; channel < 3; channel++)
            texel[1 + channel].w = path->colors[i].raw[channel];
    return count;
}

TablePlace tables_add_inside(LookupTables *tables, const Path *path) {
    return add_once(tables, path->inside, pack_inside, path);
}

static int pack_cloud(LookupTables *tables, const void *source) {
    const PointCloud *cloud = source;
    for (int number = 0; number < cloud->count; number++) {
        int index = cloud_index(cloud, (uint32_t)number);
        append(tables, glms_vec4(cloud->positions[index], 0));
        append(tables, glms_vec4(cloud->colors ? cloud->colors[index] : glms_vec3_one(), 1));
    }
    return cloud->count;
}

TablePlace tables_add_cloud(LookupTables *tables, const PointCloud *cloud) {
    return add_once(tables, cloud, pack_cloud, cloud);
}

static int pack_solid_fill(LookupTables *tables, const void *source) {
    const Emitter *emitter = source;
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(vec3s));
    g_autoptr(GArray) colors = g_array_new(false, false, sizeof(vec3s));
    solid_fill(emitter->shape.path, emitter->burst, places, colors);
    return pack_cloud(tables, &(PointCloud){(int)places->len, &g_array_index(places, vec3s, 0),
                                            &g_array_index(colors, vec3s, 0)});
}

TablePlace tables_add_solid_fill(LookupTables *tables, const Emitter *emitter) {
    return add_once(tables, &emitter->sweep, pack_solid_fill, emitter);
}
