#include "effect/light_aims.h"

#include "image/wide.h"

// Members further out than this many standard deviations count no more for it, or one stray spark
// would take an aim for itself.
static const float FURTHEST = 2.5F;

// What every member counts, so that a lone one has its aims too.
static const float LEAST_SHARE = 1e-4F;

// Cholesky's factor, which maps a ball onto the spread.
static mat3s root_of(mat3s spread) {
    mat3s root = GLMS_MAT3_ZERO_INIT;
    for (int i = 0; i < 3; i++) {
        float pivot = sqrtf(fmaxf(spread.raw[i][i], 1e-5F));
        root.raw[i][i] = pivot;
        for (int k = i + 1; k < 3; k++)
            root.raw[i][k] = spread.raw[i][k] / pivot;
        for (int k = 0; k < 3; k++)
            spread.col[k] = glms_vec3_muladds(root.col[i], -root.raw[i][k], spread.col[k]);
    }
    return root;
}

// Those of one set have a variance of 1 along any axis.
static vec3s corner_of(int aim) {
    static const vec3s corners[AIMS_A_SET] = {
        {{1, 1, 1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{-1, -1, 1}}};
    static const vec3s turns[AIM_SETS] = {
        {{0.2F, 0.3F, 0.1F}}, {{1.77F, 0.3F, 0.1F}}, {{0.9F, 1.0F, 0.4F}}, {{2.47F, 1.0F, 0.4F}}};
    return glms_mat4_mulv3(glms_euler_zyx(turns[aim / AIMS_A_SET]), corners[aim % AIMS_A_SET], 0);
}

Aiming aiming_begin(vec3s centre, mat3s covariance, float ball, double weight, mat3s axes) {
    Aiming aiming = {centre, .per_weight = (float)(1 / fmax(weight, FLT_MIN))};
    float variance = fmaxf(glms_mat3_trace(covariance) / 3 + ball, 1e-30F);
    mat3s spread = glms_mat3_mul(glms_mat3_mul(glms_mat3_transpose(axes), covariance), axes);
    for (int i = 0; i < 3; i++)
        spread.raw[i][i] += ball;
    mat3s to_sides = glms_mat3_mul(
        axes, glms_mat3_transpose(glms_mat3_inv(root_of(glms_mat3_scale(spread, 1 / variance)))));
    for (int aim = 0; aim < LIGHT_AIMS; aim++) {
        vec3s corner = corner_of(aim);
        vec3s side = glms_vec3_divs(glms_mat3_mulv(to_sides, corner), sqrtf(3 * variance));
        for (int axis = 0; axis < 3; axis++)
            aiming.sides[axis][aim] = side.raw[axis];
        // Variances add up, so small members hardly widen a large cluster.
        aiming.in_ball[aim] =
            glms_vec3_scale(glms_mat3_mulv(axes, corner), sqrtf(ball) * (ball / variance));
    }
    return aiming;
}

WIDE void aiming_add(Aiming *restrict aiming, const LightMember *restrict members, guint count) {
    for (const LightMember *member = members; member < members + count; member++) {
        float x = member->position.x - aiming->centre.x;
        float y = member->position.y - aiming->centre.y;
        float z = member->position.z - aiming->centre.z;
        float weight = member_weight(member) * aiming->per_weight;
        for (int aim = 0; aim < LIGHT_AIMS; aim++) {
            float out = at_most(at_least(x * aiming->sides[0][aim] + y * aiming->sides[1][aim] +
                                             z * aiming->sides[2][aim],
                                         0),
                                FURTHEST);
            // With the fourth power, the aims are about as widely spread as the members.
            float share = weight * (out * out * (out * out) + LEAST_SHARE);
            aiming->sums[0][aim] += share * x;
            aiming->sums[1][aim] += share * y;
            aiming->sums[2][aim] += share * z;
            aiming->sums[3][aim] += share;
        }
    }
}

void aiming_end(const Aiming *aiming, vec3s aims[LIGHT_AIMS]) {
    for (int aim = 0; aim < LIGHT_AIMS; aim++) {
        vec3s sum = {{aiming->sums[0][aim], aiming->sums[1][aim], aiming->sums[2][aim]}};
        aims[aim] = glms_vec3_add(glms_vec3_divs(sum, fmaxf(aiming->sums[3][aim], FLT_MIN)),
                                  aiming->in_ball[aim]);
    }
}
