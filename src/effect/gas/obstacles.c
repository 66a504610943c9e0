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
    void *grid; // Solids or Walls
} Voxelising;

static Vec3d cells_at(const Voxelising *job, const Standing *standing, Vec3d point) {
    return gas_cells_of(job->gas, affine_point(&standing->from_world, point));
}

static void add_solid(const SetTriangle *triangle, G_GNUC_UNUSED Probe *probe, void *data) {
    const Voxelising *job = data;
    Vec3d corners[3];
    Vec3d velocities[3];
    for (int i = 0; i < 3; i++) {
        Vec3d before = d3_add(triangle->corners[i], triangle->travels[i]);
        corners[i] = cells_at(job, &job->now, triangle->corners[i]);
        velocities[i] = d3_sub(corners[i], cells_at(job, &job->before, before));
    }
    solids_add_triangle(job->grid, corners, triangle->moves || job->box_moves ? velocities : NULL);
}

static void add_wall(const SetTriangle *triangle, G_GNUC_UNUSED Probe *probe, void *data) {
    const Voxelising *job = data;
    Vec3d corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = cells_at(job, &job->now, triangle->corners[i]);
    walls_add_triangle(job->grid, corners);
}

static bool copy_moves(const Copy *copy) {
    for (const EffectNode *node = copy->node; node->holder; node = node->holder)
        if (node->moves)
            return true;
    return false;
}

static void add_set(const Driver *driver, Interval times, TriangleVisitor add, void *grid) {
    const Gas *gas = driver->gas;
    const SetGeometry *set = driver->surroundings->set;
    Voxelising job = {gas, standing_at(driver->copy, times.closes),
                      standing_at(driver->copy, times.opens), copy_moves(driver->copy), grid};
    g_autoptr(SetPose) pose = set_pose_new(set, job.now.frame_time, job.before.frame_time);
    vec3s half = glms_vec3_adds(glms_vec3_scale(gas->size, 0.5F), (GAS_BRICK + 2) * gas->cell);
    Box box = {glms_vec3_sub(gas->position, half), glms_vec3_add(gas->position, half)};
    g_autofree bool *is_solid = scene_choose_holdouts(set->scene, (HoldoutChoice){0});
    set_each_triangle(pose, is_solid, box_mapped(box, &job.now.to_world), add, &job);
}

static bool meets_set(const Driver *driver) {
    return driver->gas->collide && driver->surroundings->set;
}

static bool meets_moving_set(const Driver *driver) {
    return meets_set(driver) &&
           (set_geometry_moves(driver->surroundings->set) || copy_moves(driver->copy));
}

Solids *obstacles_at(Driver *driver, int number) {
    if (driver->still)
        return solids_acquire(driver->still);
    Solids *solids = solids_new(gas_bricks(driver->gas));
    if (driver->gas->floor)
        solids_add_floor(solids);
    if (meets_set(driver))
        add_set(driver, lattice_interval(&driver->lattice, number), add_solid, solids);
    solids_finish(solids);
    if (!meets_moving_set(driver))
        driver->still = solids_acquire(solids);
    return solids;
}

const Walls *obstacles_as_walls(Driver *driver, double place) {
    if (meets_moving_set(driver))
        g_clear_pointer(&driver->walls, walls_free);
    if (!driver->walls && meets_set(driver)) {
        double next = ceil(place);
        double time = lattice_interval(&driver->lattice, (int)next).closes -
                      (next - place) * driver->lattice.step;
        driver->walls = walls_new(gas_bricks(driver->gas));
        add_set(driver, (Interval){time, time}, add_wall, driver->walls);
    }
    return driver->walls;
}
