// The set's trees give what a look at every triangle gives.
#include "base/hash.h"
#include "effect/set/set_queries.h"
#include "effect/set/triangle.h"
#include "tests/unit/scene_text.h"

static const char PROPS[] =
    "holdouts:\n"
    "  ball: {shape: sphere, size: [3, 1, 2], rotation: [20, 30, 40], position: [1, 0, 0]}\n"
    "  flat: {shape: plane, size: [4, 4, 0], rotation: [-90, 0, 0], position: [0, -2, 0]}\n"
    "  crate: {shape: cube, position: [-2, 1, 0]}\n"
    "  spinner:\n"
    "    shape: sphere\n"
    "    size: [0.2, 3, 1]\n"
    "    position: {keys: {0: [0, 0, 2], 1: [9, 0, 2]}}\n"
    "    rotation: {keys: {0: [0, 0, 0], 1: [0, 0, 200]}}\n";

static vec3s random_point(uint32_t key) {
    return (vec3s){
        {6 * hash_unit(key, 0) - 3, 6 * hash_unit(key, 1) - 3, 6 * hash_unit(key, 2) - 3}};
}

static GArray *all_triangles(const SetPose *pose) {
    GArray *all = g_array_new(false, false, sizeof(SetTriangle));
    for (int part = 0; part < pose->geometry->part_count; part++)
        for (int i = 0; i < pose->geometry->parts[part].shape->mesh->triangle_count; i++) {
            SetTriangle triangle = set_triangle(pose, (TriangleId){part, i});
            g_array_append_val(all, triangle);
        }
    return all;
}

static double distance_at(const SetTriangle *triangle, double share, Vec3d point) {
    Vec3d corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = d3_along(triangle->corners[i], triangle->travels[i], share);
    return d3_length(d3_sub(triangle_blend(corners, triangle_nearest(corners, point)), point));
}

static void rays_and_nearest_points_miss_nothing(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD(PROPS, NULL);
    const SetGeometry *geometry = set_geometry_acquire(scene);
    SetPose *pose = set_pose_new(geometry, 0.1, 0.1);
    g_autoptr(GArray) all = all_triangles(pose);
    int hits = 0;
    for (uint32_t key = 0; key < 500; key++) {
        vec3s from = random_point(key);
        vec3s to = random_point(~key);
        double first = INFINITY;
        double nearest = INFINITY;
        for (guint i = 0; i < all->len; i++) {
            const SetTriangle *triangle = &g_array_index(all, SetTriangle, i);
            first = fmin(first, triangle_crossing(triangle->corners, d3_from(from),
                                                  d3_sub(d3_from(to), d3_from(from)), &(Vec3d){0}));
            nearest = fmin(nearest, distance_at(triangle, 0, d3_from(from)));
        }
        SetHit hit;
        assert_int_equal(set_cast(pose, NULL, from, to, &hit), first <= 1);
        if (first <= 1)
            assert_float_equal(hit.distance, first * glms_vec3_distance(from, to), 1e-5);
        hits += first <= 1;
        assert_true(set_nearest(pose, NULL, from, INFINITY, &hit));
        assert_float_equal(hit.distance, nearest, 1e-5);
    }
    assert_in_range(hits, 100, 400);
    set_pose_free(pose);
    set_geometry_release(geometry);
}

static void note_triangle(const SetTriangle *triangle, G_GNUC_UNUSED Probe *probe, void *seen) {
    g_hash_table_add(seen, GINT_TO_POINTER(triangle->id.part << 16 | triangle->id.triangle));
}

static void a_probe_meets_what_moves_across_it(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD(PROPS, NULL);
    const SetGeometry *geometry = set_geometry_acquire(scene);
    SetPose *pose = set_pose_new(geometry, 0.1, 0.125);
    g_autoptr(GArray) all = all_triangles(pose);
    int touched = 0;
    for (uint32_t key = 0; key < 100; key++) {
        Probe probe = {d3_from(random_point(key)),
                       d3_from(random_point(~key)),
                       {0.25, 1},
                       .radius = 0.1,
                       .end = 1};
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        set_probe(pose, &probe, note_triangle, seen);
        assert_true(g_hash_table_size(seen) < all->len / 2);
        for (guint i = 0; i < all->len; i++)
            for (int step = 0; step <= 30; step++) {
                const SetTriangle *triangle = &g_array_index(all, SetTriangle, i);
                if (distance_at(triangle, 0.25 + step / 40.0,
                                d3_lerp(probe.from, probe.to, step / 30.0)) > probe.radius)
                    continue;
                touched++;
                assert_true(g_hash_table_contains(
                    seen, GINT_TO_POINTER(triangle->id.part << 16 | triangle->id.triangle)));
            }
    }
    assert_true(touched > 200);
    set_pose_free(pose);
    set_geometry_release(geometry);
}

static void it_knows_when_it_moves(void **state) {
    (void)state;
    g_autoptr(Scene) scene = LOAD(PROPS, NULL);
    const SetGeometry *geometry = set_geometry_acquire(scene);
    assert_true(set_geometry_moves_during(geometry, 0.5, 2));
    assert_false(set_geometry_moves_during(geometry, 1.5, 2));
    set_geometry_release(geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_nearest_points_miss_nothing),
        cmocka_unit_test(a_probe_meets_what_moves_across_it),
        cmocka_unit_test(it_knows_when_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
