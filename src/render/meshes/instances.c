#include "render/meshes/instances.h"

#include "render/sort.h"

G_STATIC_ASSERT(sizeof(Instance) == (size_t)INSTANCE_TEXELS * TEXEL_BYTES);

BlockRange instance_blocks(const Instance *instance, const Canvas *canvas) {
    return blocks_between(canvas, glms_vec2_subs(instance->centre, instance->radius),
                          glms_vec2_adds(instance->centre, instance->radius));
}

void instances_init(Instances *instances, const Stage *stage) {
    *instances = (Instances){.stage = stage,
                             .geometries = geometries_new(),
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

static Material material_of(MeshGeometry *geometry, const Emitter *emitter, Blend blend, int show) {
    // A file's winding is not to be trusted where depth can decide instead.
    bool two_sided =
        emitter->mesh.type == MESH_FILE && (blend == BLEND_OPAQUE || !geometry->measures.closed);
    return (Material){geometry, blend, emitter->lit, two_sided, show};
}

// Of the mesh's own units, where it is nearest.
static float pixels_per_unit_of(const Instances *instances, const Instance *instance, float reach) {
    float scale = glms_vec3_max(instance->scale);
    float z = MAX(instance->middle_place.z, MAX(instance->first_place.z, instance->last_place.z));
    return scale * view_pixels_per_unit_at(stage_view(instances->stage), -z - reach * scale);
}

// The opaque of each level of detail are a run, from the finest, which are mostly the nearest. The
// translucent will be mixed by depth, so they share the finest level that any needs.
static void append_by_level(Instances *instances, const Instance *written, int count,
                            const Emitter *emitter, int show) {
    enum { TRANSLUCENT = DETAIL_LEVELS + 1, UNSEEN };
    MeshGeometry *geometry = geometries_find(instances->geometries, &emitter->mesh);
    g_autofree uint8_t *groups = g_new(uint8_t, (size_t)count);
    bool used[UNSEEN + 1] = {0};
    int finest = 0;
    for (int i = 0; i < count; i++) {
        groups[i] = UNSEEN;
        if (!(written[i].radius > 0))
            continue;
        int level = mesh_geometry_level_for(
            geometry, pixels_per_unit_of(instances, &written[i], geometry->measures.reach));
        // What decides is whether each covers fully, not whether its emitter is `over` or `opaque`.
        groups[i] = (uint8_t)(written[i].color.a == 1 ? level : TRANSLUCENT);
        finest = groups[i] == TRANSLUCENT ? MAX(finest, level) : finest;
        used[groups[i]] = true;
    }
    Blend see_through = emitter->blend == BLEND_ADD ? BLEND_ADD : BLEND_OVER;
    for (int group = TRANSLUCENT; group >= 0; group--) {
        if (!used[group])
            continue;
        Material material =
            material_of(mesh_geometry_at(geometry, group == TRANSLUCENT ? finest : group), emitter,
                        group == TRANSLUCENT ? see_through : BLEND_OPAQUE, show);
        for (int i = 0; i < count; i++)
            if (groups[i] == group)
                append(instances, &material, &written[i]);
    }
}

void instances_collect(Gpu *gpu, Instances *instances, const Instance *written, int count,
                       const Emitter *emitter, int show) {
    if (instances->items->len + (size_t)count > G_MAXINT32 / sizeof(Instance))
        gpu_fail(gpu, STATUS_BAD_INPUT, "the frame shows over 16 million meshes");
    if (gpu->error)
        return;
    append_by_level(instances, written, count, emitter, show);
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
