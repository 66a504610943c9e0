#include "render/light/shelter.h"

#include "render/light/set_rays.h"

static const float STEEPEST = 4;

struct Shelters {
    const SetGeometry *geometry;
};

Shelters *shelters_new(const Scene *scene) {
    return g_memdup2(&(Shelters){set_geometry_acquire(scene)}, sizeof(Shelters));
}

void shelters_free(Shelters *shelters) {
    set_geometry_release(shelters->geometry);
    g_free(shelters);
}

Shelter *shelters_find(const Shelters *of, double time, mat4s world_to_eye, vec3s to_sun,
                       const GArray *blockers) {
    g_autoptr(SetPose) pose = set_pose_new(of->geometry, time, time);
    SetRays *set = set_rays_new(pose, world_to_eye);
    Shelter *shelters = g_new(Shelter, blockers->len);
    for (guint first = 0; first < blockers->len; first += LANES) {
        int count = (int)MIN(LANES, blockers->len - first);
        Rays rays = {.way = triple_splat(to_sun.raw),
                     .end = splat(1e30F),
                     .live = (Flags){0, 1, 2, 3} < count};
        for (int lane = 0; lane < LANES; lane++)
            triple_put(&rays.from, lane,
                       g_array_index(blockers, Blob, first + (guint)MIN(lane, count - 1)).position);
        RayHits hits = set_rays_cast(set, &rays, HOLDOUTS_THAT_CATCH);
        for (int lane = 0; lane < count; lane++) {
            Shelter *shelter = &shelters[first + (guint)lane];
            *shelter = (Shelter){INFINITY, 0};
            if (!hits.found[lane])
                continue;
            vec3s normal = set_rays_normals(set, hits.ids[lane], hits.weights[lane]).flat;
            float slope = glms_vec3_norm(glms_vec3_cross(normal, to_sun)) /
                          fabsf(glms_vec3_dot(normal, to_sun));
            *shelter = (Shelter){hits.end[lane], fminf(slope, STEEPEST)};
        }
    }
    set_rays_free(set);
    return shelters;
}
