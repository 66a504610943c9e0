#include "render/light/flash_aims.h"

G_STATIC_ASSERT((int)AIMS_A_SET == (int)LANES);

void flash_aims(const FlashLight *flash, Triple sets[AIM_SETS]) {
    for (int set = 0; set < AIM_SETS; set++)
        for (int lane = 0; lane < LANES; lane++) {
            float along =
                ((float)(lane * AIM_SETS + (set + 1) % AIM_SETS) + 0.5F) / LIGHT_AIMS * 2 - 1;
            vec3s aim = glms_vec3_add(flash->position, flash->aims[set * LANES + lane]);
            triple_put(&sets[set], lane, glms_vec3_muladds(flash->half_axis, along, aim));
        }
}
