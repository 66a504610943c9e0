#include "effect/gas/obstacles.h"

#include "effect/set/copy_clock.h"
#include "effect/set/set_queries.h"

// The gas's space and the frame's clock at one of its times.
typedef struct {
    double frame_time;
    Affine to_world, from_world;
} Standing;

static Standing standing_at(const Copy *copy, double time) {
    Instant instant = copy_instant_of(copy, time, NULL);
    Affine to_world = affine_from(placement_matrix(copy_placement_at(copy, &instant)));
    return (Standing){copy_frame_time(copy, time), to_world, affine_inverse(&to_world)};
}

typedef struct {
    const Gas *gas;
    Standing now, before;
    bool box_moves;
    Solids *solids;
} Voxelising;

static void add_triangle(const SetTriangle *triangle, Probe *probe, void *data) {
    (void)probe;
    const Voxelising *job = data;
    Vec3d corners[3];
    Vec3d velocities[3];
    for (int i = 0; i < 3; i++) {
        Vec3d before = d3_add(triangle->corners[i], triangle->travels[i]);
        corners[i] =
            gas_cells_of(job->gas, affine_point(&job->now.from_world, triangle->corners[i]));
        velocities[i] = d3_sub(
            corners[i], gas_cells_of(job->gas, affine_point(&job->before.from_world, before)));
    }
    solids_add_triangle(job->solids, corners,
                        triangle->moves || job->box_moves ? velocities : NULL);
}

static bool copy_moves(const Copy *copy) {
    for (const EffectNode *node = copy->node; node->holder; node = node->holder)
        if (node->moves)
            return true;
    return false;
}

static void add_set(const Driver *driver, int number, Solids *solids) {
    const Gas *gas = driver->gas;
    const SetGeometry *set = driver->surroundings->set;
    Interval times = lattice_interval(&driver->lattice, number);
    Voxelising job = {gas, standing_at(driver->copy, times.closes),
                      standing_at(driver->copy, times.opens), copy_moves(driver->copy), solids};
    g_autoptr(SetPose) pose = set_pose_new(set, job.now.frame_time, job.before.frame_time);
    vec3s half = glms_vec3_adds(glms_vec3_scale(gas->size, 0.5F), (GAS_BRICK + 2) * gas->cell);
    Box box = {glms_vec3_sub(gas->position, half), glms_vec3_add(gas->position, half)};
    g_autofree bool *is_solid = scene_choose_holdouts(set->scene, (HoldoutChoice){0});
    set_each_triangle(pose, is_solid, box_mapped(box, &job.now.to_world), add_triangle, &job);
}

Solids *obstacles_at(Driver *driver, int number) {
    if (driver->still)
        return solids_acquire(driver->still);
    const SetGeometry *set = driver->gas->collide ? driver->surroundings->set : NULL;
    Solids *solids = solids_new(gas_bricks(driver->gas));
    if (driver->gas->floor)
        solids_add_floor(solids);
    if (set)
        add_set(driver, number, solids);
    solids_finish(solids);
    if (!set || !(set_geometry_moves(set) || copy_moves(driver->copy)))
        driver->still = solids_acquire(solids);
    return solids;
}
