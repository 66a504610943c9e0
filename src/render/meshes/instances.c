#include "render/meshes/instances.h"

#include "render/sort.h"

G_STATIC_ASSERT(sizeof(Instance) == (size_t)INSTANCE_TEXELS * TEXEL_BYTES);

BlockRange instance_blocks(const Instance *instance, const Canvas *canvas) {
    return blocks_between(canvas, glms_vec2_subs(instance->centre, instance->radius),
                          glms_vec2_adds(instance->centre, instance->radius));
}

void instances_init(Instances *instances) {
    *instances = (Instances){.geometries = geometries_new(),
                             .items = g_array_new(false, false, sizeof(Instance)),
                             .runs = g_array_new(false, false, sizeof(InstanceRun))};
}

void instances_clear(Instances *instances) {
    g_hash_table_unref(instances->geometries);
    g_array_unref(instances->items);
    g_array_unref(instances->runs);
}

void instances_empty(Instances *instances) {
    g_array_set_size(instances->items, 0);
    g_array_set_size(instances->runs, 0);
}

static bool same_material(const Material *a, const Material *b) {
    return a->geometry == b->geometry && a->blend == b->blend && a->lit == b->lit &&
           a->two_sided == b->two_sided && a->show == b->show;
}

static void append(Instances *instances, const Material *material, const Instance *instance) {
    GArray *runs = instances->runs;
    if (runs->len == 0 ||
        !same_material(&g_array_index(runs, InstanceRun, runs->len - 1).material, material)) {
        InstanceRun run = {*material, (int)instances->items->len, 0};
        g_array_append_val(runs, run);
    }
    g_array_index(runs, InstanceRun, runs->len - 1).count++;
    g_array_append_vals(instances->items, instance, 1);
}

static Material material_of(const MeshGeometry *geometry, const Emitter *emitter, Blend blend,
                            int show) {
    // A file's winding is not to be trusted where depth can decide instead.
    bool two_sided =
        emitter->mesh.type == MESH_FILE && (blend == BLEND_OPAQUE || !geometry->measures.closed);
    return (Material){geometry, blend, emitter->lit, two_sided, show};
}

void instances_collect(Gpu *gpu, Instances *instances, const Instance *written, int count,
                       const Emitter *emitter, int show) {
    const MeshGeometry *geometry = geometries_find(gpu, instances->geometries, &emitter->mesh);
    // What decides is whether each covers fully, not whether its emitter is `over` or `opaque`.
    const Material materials[] = {
        material_of(geometry, emitter, emitter->blend == BLEND_ADD ? BLEND_ADD : BLEND_OVER, show),
        material_of(geometry, emitter, BLEND_OPAQUE, show)};
    if (instances->items->len + (size_t)count > G_MAXINT32 / sizeof(Instance))
        gpu_fail(gpu, STATUS_BAD_INPUT, "the frame shows over 16 million meshes");
    if (gpu->error)
        return;
    for (int opaque = 0; opaque < 2; opaque++)
        for (int i = 0; i < count; i++)
            if (written[i].radius > 0 && (written[i].color.a == 1) == opaque)
                append(instances, &materials[opaque], &written[i]);
}

typedef struct {
    const InstanceRun *run;
    const Instance *instance;
} Placed;

static int drawn_earlier(const void *first, const void *second) {
    const Material *a = &((const InstanceRun *)first)->material;
    const Material *b = &((const InstanceRun *)second)->material;
    return (b->blend == BLEND_OPAQUE) - (a->blend == BLEND_OPAQUE);
}

// An opaque run is a group by itself; the translucent runs are one together.
static const InstanceRun *end_of_group(const InstanceRun *run, const InstanceRun *end) {
    const InstanceRun *next = run + 1;
    while (next < end && run->material.blend != BLEND_OPAQUE)
        next++;
    return next;
}

// The opaque go from the front, so that the depth test spares most of their pixels.
static void append_by_depth(Instances *instances, const GArray *unsorted, const InstanceRun *first,
                            const InstanceRun *end) {
    g_autoptr(GArray) placed = g_array_new(false, false, sizeof(Placed));
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(SortItem));
    float direction = first->material.blend == BLEND_OPAQUE ? -1 : 1;
    for (const InstanceRun *run = first; run < end; run++)
        for (int i = run->first; i < run->first + run->count; i++) {
            Placed one = {run, &g_array_index(unsorted, Instance, i)};
            SortItem item = {sort_key(direction * one.instance->nearness), placed->len};
            g_array_append_val(placed, one);
            g_array_append_val(items, item);
        }
    g_autofree SortItem *sorted = g_new(SortItem, items->len);
    sort_items((SortItem *)(void *)items->data, sorted, items->len);
    for (guint i = 0; i < items->len; i++) {
        Placed one = g_array_index(placed, Placed, sorted[i].value);
        append(instances, &one.run->material, one.instance);
    }
}

void instances_sort(Instances *instances) {
    g_autoptr(GArray) runs = instances->runs;
    g_autoptr(GArray) unsorted = instances->items;
    instances->runs = g_array_new(false, false, sizeof(InstanceRun));
    instances->items = g_array_sized_new(false, false, sizeof(Instance), unsorted->len);
    g_array_sort(runs, drawn_earlier);
    const InstanceRun *end = &g_array_index(runs, InstanceRun, runs->len);
    for (const InstanceRun *run = &g_array_index(runs, InstanceRun, 0); run < end;) {
        const InstanceRun *next = end_of_group(run, end);
        append_by_depth(instances, unsorted, run, next);
        run = next;
    }
}
