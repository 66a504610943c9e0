#include "render/meshes/instances.h"

#include "render/meshes/holdout.h"
#include "render/sort.h"

G_STATIC_ASSERT(sizeof(Instance) == (size_t)INSTANCE_TEXELS * TEXEL_BYTES);

static int block_at(float pixel, int blocks) {
    return (int)glm_clamp(pixel / BLOCK_SIDE, 0, (float)blocks - 1);
}

BlockRange instance_blocks(const Instance *instance, const Canvas *canvas) {
    return (BlockRange){block_at(instance->centre.x - instance->half_width, canvas->columns),
                        block_at(instance->centre.y - instance->half_height, canvas->rows),
                        block_at(instance->centre.x + instance->half_width, canvas->columns),
                        block_at(instance->centre.y + instance->half_height, canvas->rows)};
}

void instances_init(Instances *solids) {
    *solids = (Instances){
        .geometries = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)mesh_geometry_free),
        .instances = g_array_new(false, false, sizeof(Instance)),
        .runs = g_array_new(false, false, sizeof(InstanceRun)),
        .written.format = GL_RGBA32F};
}

void instances_clear(Instances *solids) {
    g_hash_table_unref(solids->geometries);
    g_array_unref(solids->instances);
    g_array_unref(solids->runs);
    buffer_clear(&solids->written);
}

void instances_empty(Instances *solids) {
    g_array_set_size(solids->instances, 0);
    g_array_set_size(solids->runs, 0);
}

static const MeshGeometry *geometry_of(Gpu *gpu, Instances *solids, const MeshChoice *choice) {
    // A cube has one geometry as a particle and another as a holdout.
    void *key = (char *)choice->mesh + (choice->type == MESH_CUBE);
    MeshGeometry *geometry = g_hash_table_lookup(solids->geometries, key);
    if (!geometry) {
        geometry = mesh_geometry_new(gpu, choice);
        g_hash_table_insert(solids->geometries, key, geometry);
    }
    return geometry;
}

static bool same_material(const Material *a, const Material *b) {
    return a->geometry == b->geometry && a->blend == b->blend && a->lit == b->lit &&
           a->two_sided == b->two_sided && a->order == b->order && a->show == b->show;
}

static void append(Instances *solids, const Material *material, const Instance *instance) {
    GArray *runs = solids->runs;
    if (runs->len == 0 ||
        !same_material(&g_array_index(runs, InstanceRun, runs->len - 1).material, material)) {
        InstanceRun run = {*material, (int)solids->instances->len, 0};
        g_array_append_val(runs, run);
    }
    g_array_index(runs, InstanceRun, runs->len - 1).count++;
    g_array_append_vals(solids->instances, instance, 1);
}

void instances_collect(Gpu *gpu, Instances *solids, int count, const Emitter *emitter, int show) {
    const MeshGeometry *geometry = geometry_of(gpu, solids, &emitter->mesh);
    Material material = {.geometry = geometry,
                         .blend = emitter->blend,
                         .lit = emitter->lit,
                         // A file's winding is not to be trusted where depth can decide instead.
                         .two_sided =
                             emitter->mesh.type == MESH_FILE &&
                             (emitter->blend == BLEND_OPAQUE || !geometry->measures.closed),
                         .order = emitter->order,
                         .show = show};
    if (solids->instances->len + (size_t)count > G_MAXINT32 / sizeof(Instance))
        gpu_fail(gpu, STATUS_BAD_INPUT, "the frame shows over 16 million meshes");
    const Instance *written =
        buffer_map_to_read(gpu, &solids->written, (size_t)count * sizeof(Instance));
    if (!written)
        return;
    for (int i = 0; i < count; i++)
        if (written[i].half_width > 0)
            append(solids, &material, &written[i]);
    buffer_unmap(&solids->written);
}

void instances_add_holdouts(Gpu *gpu, Instances *solids, const Stage *stage) {
    for (int i = 0; i < stage->scene->holdout_count; i++) {
        const Holdout *holdout = &stage->scene->holdouts[i];
        // The cube's trick of three faces would not show a box from inside.
        MeshChoice whole = {MESH_FILE, holdout->shape.mesh};
        Material material = {.geometry = geometry_of(gpu, solids, &whole),
                             .blend = BLEND_OPAQUE,
                             .two_sided = true,
                             .show = SHOW_HOLE};
        Instance instance = holdout_instance(stage, holdout, &material.geometry->measures);
        if (instance.half_width > 0 && instance.half_height > 0)
            append(solids, &material, &instance);
    }
}

typedef struct {
    const InstanceRun *run;
    const Instance *instance;
} Placed;

static int drawn_earlier(const void *first, const void *second) {
    const Material *a = &((const InstanceRun *)first)->material;
    const Material *b = &((const InstanceRun *)second)->material;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (b->blend == BLEND_OPAQUE) - (a->blend == BLEND_OPAQUE);
}

// An opaque run is a group by itself; the translucent runs of one order are one together.
static const InstanceRun *end_of_group(const InstanceRun *run, const InstanceRun *end) {
    const InstanceRun *next = run + 1;
    while (next < end && run->material.blend != BLEND_OPAQUE && drawn_earlier(run, next) == 0)
        next++;
    return next;
}

// The opaque go from the front, so that the depth test spares most of their pixels.
static void append_by_depth(Instances *solids, const GArray *instances, const InstanceRun *first,
                            const InstanceRun *end) {
    g_autoptr(GArray) placed = g_array_new(false, false, sizeof(Placed));
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(SortItem));
    float direction = first->material.blend == BLEND_OPAQUE ? -1 : 1;
    for (const InstanceRun *run = first; run < end; run++)
        for (int i = run->first; i < run->first + run->count; i++) {
            Placed one = {run, &g_array_index(instances, Instance, i)};
            SortItem item = {sort_key(direction * one.instance->nearness), placed->len};
            g_array_append_val(placed, one);
            g_array_append_val(items, item);
        }
    g_autofree SortItem *sorted = g_new(SortItem, items->len);
    sort_items((SortItem *)(void *)items->data, sorted, items->len);
    for (guint i = 0; i < items->len; i++) {
        Placed one = g_array_index(placed, Placed, sorted[i].value);
        append(solids, &one.run->material, one.instance);
    }
}

void instances_sort(Instances *solids) {
    g_autoptr(GArray) runs = solids->runs;
    g_autoptr(GArray) instances = solids->instances;
    solids->runs = g_array_new(false, false, sizeof(InstanceRun));
    solids->instances = g_array_sized_new(false, false, sizeof(Instance), instances->len);
    g_array_sort(runs, drawn_earlier);
    const InstanceRun *end = &g_array_index(runs, InstanceRun, runs->len);
    for (const InstanceRun *run = &g_array_index(runs, InstanceRun, 0); run < end;) {
        const InstanceRun *next = end_of_group(run, end);
        append_by_depth(solids, instances, run, next);
        run = next;
    }
}
