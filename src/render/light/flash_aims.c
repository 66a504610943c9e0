#include "render/light/flash_aims.h"

// Cholesky's factor, which maps a ball onto the spread.
static mat3s root_of(mat3s spread) {
    mat3s root = GLMS_MAT3_ZERO_INIT;
    float least = 1e-6F * glms_mat3_trace(spread) + FLT_MIN;
    for (int i = 0; i < 3; i++) {
        float pivot = sqrtf(fmaxf(spread.raw[i][i], least));
        for (int k = i; k < 3; k++)
            root.raw[i][k] = spread.raw[i][k] / pivot;
        for (int k = 0; k < 3; k++)
            spread.col[k] = glms_vec3_muladds(root.col[i], -root.raw[i][k], spread.col[k]);
    }
    return root;
}

void flash_aims(const FlashLight *flash, mat3s axes, Triple sets[AIM_SETS]) {
    static const vec3s corners[LANES] = {{{1, 1, 1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{-1, -1, 1}}};
    static const vec3s turns[AIM_SETS] = {
        {{0.2F, 0.3F, 0.1F}}, {{1.77F, 0.3F, 0.1F}}, {{0.9F, 1.0F, 0.4F}}, {{2.47F, 1.0F, 0.4F}}};
    mat3s spread = glms_mat3_mul(glms_mat3_mul(glms_mat3_transpose(axes), flash->spread), axes);
    mat3s root = glms_mat3_mul(axes, root_of(spread));
    for (int set = 0; set < AIM_SETS; set++)
        for (int lane = 0; lane < LANES; lane++) {
            vec3s corner = glms_mat4_mulv3(glms_euler_zyx(turns[set]), corners[lane], 0);
            float along =
                ((float)(lane * AIM_SETS + (set + 1) % AIM_SETS) + 0.5F) / (LANES * AIM_SETS) * 2 -
                1;
            vec3s aim =
                glms_vec3_muladds(flash->half_axis, along,
                                  glms_vec3_add(flash->position, glms_mat3_mulv(root, corner)));
            triple_put(&sets[set], lane, aim);
        }
}
