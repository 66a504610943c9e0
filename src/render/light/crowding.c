#include "render/light/crowding.h"

// The mean outline of an even ellipsoid that is spread as the blobs are.
static double outline_of(const Blob *blobs, guint count) {
    double weight = DBL_MIN;
    double softness = 0;
    double firsts[3] = {0};
    double seconds[3][3] = {0};
    for (const Blob *blob = blobs; blob < blobs + count; blob++) {
        vec3s offset = glms_vec3_sub(blob->position, blobs->position);
        weight += blob->area;
        softness += (double)blob->area * blob->radius * blob->radius;
        for (int i = 0; i < 3; i++) {
            firsts[i] += (double)blob->area * offset.raw[i];
            for (int k = 0; k < 3; k++)
                seconds[i][k] += (double)blob->area * offset.raw[i] * offset.raw[k];
        }
    }
    // Its eigenvalues are the squares of the half axes.
    double shape[3][3];
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++)
            shape[i][k] =
                (5 * (seconds[i][k] - firsts[i] * firsts[k] / weight) + (i == k ? softness : 0)) /
                weight;
    double squares = 0;
    for (int i = 0, k = 1; i < 3; i++, k = (i + 1) % 3)
        squares += shape[i][i] * shape[k][k] - shape[i][k] * shape[i][k];
    return G_PI * sqrt(fmax(squares / 3, DBL_MIN));
}

void dim_by_crowding(Blob *blobs, guint count, int pieces) {
    // What they would cover if none were in front of another, and their optical depth, both as
    // areas.
    double covered = DBL_MIN;
    double depth = 0;
    for (const Blob *blob = blobs; blob < blobs + count; blob++) {
        float disc = fmaxf(GLM_PIf * blob->radius * blob->radius, FLT_MIN);
        float opacity = -expm1f(-blob->area / disc);
        covered += opacity * disc;
        depth -= log1pf(-fminf(opacity * (float)pieces, 0.999F)) * disc / (float)pieces;
    }
    double outline = outline_of(blobs, count);
    float share = (float)fmin(-expm1(-depth / outline) * outline / covered, 1);
    for (Blob *blob = blobs; depth > 0 && blob < blobs + count; blob++)
        blob->light = glms_vec3_scale(blob->light, share);
}
