#include "effect/lights.h"

typedef struct {
    FlashLight *members;
    guint count;
    FlashLight merged;
    int widest_axis;
    double error; // of standing in for its members
} Cluster;

static double power_of(const FlashLight *light) {
    return (double)glms_vec3_max(light->light) * light->radius * light->radius + DBL_MIN;
}

static Cluster cluster_of(FlashLight *members, guint count) {
    Cluster cluster = {.members = members, .count = count};
    double power = 0;
    for (guint i = 0; i < count; i++)
        power += power_of(&members[i]);
    vec3s centre = {0};
    for (guint i = 0; i < count; i++)
        centre =
            glms_vec3_muladds(members[i].position, (float)(power_of(&members[i]) / power), centre);
    vec3s spread = {0};
    vec3s half_axis = {0};
    float softness = 0;
    for (guint i = 0; i < count; i++) {
        float share = (float)(power_of(&members[i]) / power);
        vec3s offset = glms_vec3_sub(members[i].position, centre);
        spread = glms_vec3_muladds(glms_vec3_mul(offset, offset), share, spread);
        half_axis = glms_vec3_muladds(members[i].half_axis, share, half_axis);
        softness += share * members[i].radius * members[i].radius;
    }
    float square = fmaxf(softness + glms_vec3_hadd(spread), FLT_MIN);
    cluster.merged =
        (FlashLight){.position = centre, .radius = sqrtf(square), .half_axis = half_axis};
    for (guint i = 0; i < count; i++)
        cluster.merged.light = glms_vec3_muladds(
            members[i].light, members[i].radius * members[i].radius / square, cluster.merged.light);
    for (int axis = 1; axis < 3; axis++)
        if (spread.raw[axis] > spread.raw[cluster.widest_axis])
            cluster.widest_axis = axis;
    cluster.error = count > 1 ? power * glms_vec3_hadd(spread) : -1;
    return cluster;
}

// Moves the members before the centre on the widest axis to the front, and returns their number.
static guint partition(const Cluster *cluster) {
    guint before = 0;
    for (guint i = 0; i < cluster->count; i++) {
        FlashLight member = cluster->members[i];
        if (member.position.raw[cluster->widest_axis] <
            cluster->merged.position.raw[cluster->widest_axis]) {
            cluster->members[i] = cluster->members[before];
            cluster->members[before++] = member;
        }
    }
    return CLAMP(before, 1, cluster->count - 1);
}

void lights_merge(GArray *lights, guint most) {
    if (lights->len <= most)
        return;
    g_autofree Cluster *clusters = g_new(Cluster, most);
    clusters[0] = cluster_of(&g_array_index(lights, FlashLight, 0), lights->len);
    for (guint count = 1; count < most; count++) {
        Cluster *worst = clusters;
        for (guint i = 1; i < count; i++)
            worst = clusters[i].error > worst->error || worst->count == 1 ? &clusters[i] : worst;
        guint before = partition(worst);
        clusters[count] = cluster_of(worst->members + before, worst->count - before);
        *worst = cluster_of(worst->members, before);
    }
    for (guint i = 0; i < most; i++)
        g_array_index(lights, FlashLight, i) = clusters[i].merged;
    g_array_set_size(lights, most);
}
