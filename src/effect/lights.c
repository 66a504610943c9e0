// Clusters are split from the top down, the widest and brightest first. Three things keep that
// continuous: a split's direction is a continuous function of the cluster's covariance, members
// near the cut go partly to both sides, and the last splits that the budget allows are only partly
// made, with their two halves still on the way out from their parent's place.
#include "effect/lights.h"

#include <string.h>

#include "image/wide.h"

// Members within this many standard deviations of a cut are shared.
static const float CUT_WIDTH = 0.2F;
// A split is whole once its error is this many times that of the worst cluster left unsplit.
// A bolt's lights are so soft that a quick split does not show.
static const double WHOLE_SPLIT = 2.5, WHOLE_SPLIT_OF_GIVEN = 1.5;

// Blobs that are closer together than this, for their radii, stay as one. It is a square.
static const double LEAST_SPREAD = 0.02;

typedef struct {
    LightMember *members; // NULL once it is split
    guint count;
    int parent, depth;
    bool of_blobs; // and not of given lights
    vec3s power, centre, half_axis;
    float square;     // the mean of its members'
    mat3s covariance; // of their positions
    double weight, error;
    bool has_aims;
    vec3s aims[LIGHT_AIMS];
} Cluster;

static double least_error(const Cluster *cluster) {
    return cluster->of_blobs ? LEAST_SPREAD * cluster->weight * cluster->square : 0;
}

// Sums are taken about `near`, so that they keep their precision far from the origin.
WIDE static void measure(Cluster *cluster, vec3s near) {
    typedef double Doubles __attribute__((vector_size(32)));
    Doubles firsts = {0};
    Doubles squares = {0};
    Doubles products = {0};
    Doubles power = {0};
    for (const LightMember *member = cluster->members; member < cluster->members + cluster->count;
         member++) {
        Doubles offset = {member->position.x - near.x, member->position.y - near.y,
                          member->position.z - near.z, 1};
        Doubles weighted = offset * (double)member_weight(member);
        firsts += weighted;
        squares += weighted * offset;
        products += weighted * (Doubles){offset[1], offset[2], offset[0], member->square};
        power += (Doubles){member->power.r, member->power.g, member->power.b, 0};
    }
    cluster->weight = firsts[3];
    double each = 1 / fmax(cluster->weight, DBL_MIN);
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        double mean = firsts[i] * each;
        cluster->power.raw[i] = (float)power[i];
        cluster->centre.raw[i] = (float)(near.raw[i] + mean);
        cluster->covariance.raw[i][i] = (float)fmax(squares[i] * each - mean * mean, 0);
        cluster->covariance.raw[i][next] = cluster->covariance.raw[next][i] =
            (float)(products[i] * each - mean * firsts[next] * each);
    }
    cluster->square = (float)(products[3] * each);
    cluster->error =
        cluster->count > 1 ? cluster->weight * glms_mat3_trace(cluster->covariance) : 0;
    if (cluster->error <= least_error(cluster))
        cluster->error = 0;
}

// Leans towards the longest axis. That axis itself would jump where two are equally long.
static vec3s direction_of_cut(const Cluster *cluster, mat3s axes) {
    // No line that a scene is likely to hold is at right angles to any of these.
    static const vec3s seeds[] = {
        {{0.82F, 0.33F, 0.47F}}, {{-0.51F, 0.79F, 0.34F}}, {{-0.26F, -0.52F, 0.81F}}};
    mat3s shape = glms_mat3_scale(cluster->covariance, 1 / glms_mat3_trace(cluster->covariance));
    vec3s direction = glms_mat3_mulv(axes, seeds[cluster->depth % 3]);
    for (int i = 0; i < 2; i++)
        direction = glms_vec3_normalize(
            glms_vec3_muladds(direction, 0.01F, glms_mat3_mulv(shape, direction)));
    return direction;
}

INLINED float along(const LightMember *member, vec3s from, vec3s direction) {
    return (member->position.x - from.x) * direction.x +
           (member->position.y - from.y) * direction.y +
           (member->position.z - from.z) * direction.z;
}

INLINED void give_share(Cluster *half, const LightMember *member, float share) {
    LightMember *given = &half->members[half->count];
    *given = *member;
    given->power = glms_vec3_scale(member->power, share);
    half->count += share > 0;
}

// The third moment puts the cut halfway between two lights, however much brighter one is.
static void split(Cluster *cluster, mat3s axes, Cluster halves[2]) {
    vec3s direction = direction_of_cut(cluster, axes);
    const LightMember *end = cluster->members + cluster->count;
    double second = DBL_MIN;
    double third = 0;
    for (const LightMember *member = cluster->members; member < end; member++) {
        double distance = along(member, cluster->centre, direction);
        double term = member_weight(member) * distance * distance;
        second += term;
        third += term * distance;
    }
    float cut = (float)(third / (2 * second));
    float steepness = (float)fmin(0.5 / (CUT_WIDTH * sqrt(second / cluster->weight)), 1e30);
    // The first half takes the parent's memory, as it never overtakes the reading.
    halves[0].members = cluster->members;
    halves[1].members = g_new(LightMember, cluster->count);
    for (const LightMember *place = cluster->members; place < end; place++) {
        LightMember member = *place;
        float share =
            saturated((along(&member, cluster->centre, direction) - cut) * steepness + 0.5F);
        give_share(&halves[0], &member, 1 - share);
        give_share(&halves[1], &member, share);
    }
    cluster->members = NULL;
}

static Cluster *worst_unsplit(Cluster *clusters, int count) {
    Cluster *worst = NULL;
    for (Cluster *cluster = clusters; cluster < clusters + count; cluster++)
        if (cluster->members && (!worst || cluster->error > worst->error))
            worst = cluster;
    return worst;
}

static void find_half_axis(Cluster *cluster, const FlashLight *given) {
    for (guint i = 0; given && i < cluster->count; i++) {
        const LightMember *member = &cluster->members[i];
        cluster->half_axis =
            glms_vec3_muladds(given[member->index].half_axis,
                              (float)(member_weight(member) / cluster->weight), cluster->half_axis);
    }
}

// All that have been made, parents before their halves.
typedef struct {
    Cluster *clusters;
    int count;
    mat3s axes;
} Family;

static bool is_within(const Family *family, const Cluster *part, const Cluster *whole) {
    while (part > whole)
        part = &family->clusters[part->parent];
    return part == whole;
}

// The variance of the places that one member shines from.
static float ball_of(const Cluster *cluster) {
    return cluster->square / 6;
}

// Blobs shine from all over their balls, and given lights from the one line that stands for them.
static void find_aims(const Family *family, Cluster *cluster) {
    if (cluster->has_aims || !cluster->of_blobs)
        return;
    Aiming aiming = aiming_begin(cluster->centre, cluster->covariance, ball_of(cluster),
                                 cluster->weight, family->axes);
    for (const Cluster *part = cluster; part < family->clusters + family->count; part++)
        if (part->members && is_within(family, part, cluster))
            aiming_add(&aiming, part->members, part->count);
    aiming_end(&aiming, cluster->aims);
    cluster->has_aims = true;
}

static void move_towards_parent(const Family *family, Cluster *cluster, double worst_error) {
    Cluster *parent = &family->clusters[cluster->parent];
    double excess = parent->error / fmax(fmax(worst_error, least_error(parent)), DBL_MIN);
    double whole = cluster->of_blobs ? WHOLE_SPLIT : WHOLE_SPLIT_OF_GIVEN;
    float made = glm_smoothstep(1, (float)whole, (float)fmin(excess, whole));
    if (made == 1)
        return;
    find_aims(family, parent);
    find_aims(family, cluster);
    for (int i = 0; i < LIGHT_AIMS; i++)
        cluster->aims[i] = glms_vec3_lerp(parent->aims[i], cluster->aims[i], made);
    cluster->centre = glms_vec3_lerp(parent->centre, cluster->centre, made);
    cluster->half_axis = glms_vec3_lerp(parent->half_axis, cluster->half_axis, made);
    cluster->square = glm_lerp(parent->square, cluster->square, made);
    for (int i = 0; i < 3; i++)
        cluster->covariance.col[i] =
            glms_vec3_lerp(parent->covariance.col[i], cluster->covariance.col[i], made);
}

static FlashLight light_of(const Family *family, Cluster *cluster) {
    float spread = glms_mat3_trace(cluster->covariance);
    float square = fmaxf(cluster->square + spread, 1e-24F);
    FlashLight light = {cluster->centre, sqrtf(square), glms_vec3_divs(cluster->power, square),
                        cluster->half_axis,
                        .blur = cluster->of_blobs ? sqrtf(spread + 3 * ball_of(cluster)) : 0};
    find_aims(family, cluster);
    memcpy(light.aims, cluster->aims, sizeof light.aims);
    return light;
}

// Takes `all`'s members. `given` are the lights that they were made from, or NULL.
static void append_clusters(GArray *lights, Cluster all, const FlashLight *given, guint most,
                            mat3s axes) {
    g_autofree Cluster *clusters = g_new0(Cluster, (size_t)2 * most);
    measure(&all, glms_vec3_zero());
    measure(&all, all.centre);
    find_half_axis(&all, given);
    clusters[0] = all;
    int count = 1;
    Cluster *worst = clusters;
    for (guint leaves = 1; leaves < most && worst->error > 0; leaves++) {
        split(worst, axes, &clusters[count]);
        for (int end = count + 2; count < end; count++) {
            clusters[count].parent = (int)(worst - clusters);
            clusters[count].of_blobs = all.of_blobs;
            clusters[count].depth = worst->depth + 1;
            measure(&clusters[count], worst->centre);
            find_half_axis(&clusters[count], given);
        }
        worst = worst_unsplit(clusters, count);
    }
    Family family = {clusters, count, axes};
    for (Cluster *cluster = clusters + 1; cluster < clusters + count; cluster++)
        move_towards_parent(&family, cluster, worst->error);
    for (Cluster *cluster = clusters; cluster < clusters + count; cluster++) {
        if (cluster->members && cluster->weight > 0) {
            FlashLight light = light_of(&family, cluster);
            g_array_append_val(lights, light);
        }
        g_free(cluster->members);
    }
}

void lights_merge(GArray *lights, guint most) {
    if (lights->len <= most)
        return;
    Cluster all = {g_new(LightMember, lights->len), .count = lights->len};
    g_autofree FlashLight *given = g_memdup2(lights->data, lights->len * sizeof *given);
    for (guint i = 0; i < all.count; i++) {
        float square = given[i].radius * given[i].radius;
        all.members[i] =
            (LightMember){given[i].position, square, glms_vec3_scale(given[i].light, square), i};
    }
    append_clusters(g_array_set_size(lights, 0), all, given, most, glms_mat3_identity());
}

void lights_from_blobs(GArray *lights, const GArray *blobs, guint most, mat3s axes) {
    if (blobs->len == 0)
        return;
    Cluster all = {g_new(LightMember, blobs->len), .count = blobs->len, .of_blobs = true};
    for (guint i = 0; i < all.count; i++) {
        const Blob *blob = &g_array_index(blobs, Blob, i);
        all.members[i] = (LightMember){blob->position, blob->radius * blob->radius, blob->light, i};
    }
    append_clusters(lights, all, NULL, most, axes);
}
