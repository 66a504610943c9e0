#include "effect/gas/crossings.h"

#include "effect/set/triangle.h"

// A triangle, seen along the axis that it faces most.
typedef struct {
    double corners[3][3], normal[3];
    int across[2], along;
} FacedTriangle;

// Whether its outline touches the square round a point.
static bool touches_column(const FacedTriangle *facing, double u, double v) {
    double sign = facing->normal[facing->along] < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const double *from = facing->corners[i];
        const double *to = facing->corners[(i + 1) % 3];
        double du = to[facing->across[0]] - from[facing->across[0]];
        double dv = to[facing->across[1]] - from[facing->across[1]];
        double inside = du * (v - from[facing->across[1]]) - dv * (u - from[facing->across[0]]);
        if (sign * inside + (fabs(du) + fabs(dv)) / 2 < 0)
            return false;
    }
    return true;
}

void crossings_visit(IntQuad cells, const Vec3d corners[3], CrossingVisitor *visit, void *context) {
    Vec3d normal = triangle_normal(corners);
    FacedTriangle facing = {.normal = {normal.x, normal.y, normal.z}};
    for (int i = 0; i < 3; i++)
        memcpy(facing.corners[i],
               (double[]){corners[i].x - NUDGE, corners[i].y - NUDGE, corners[i].z - NUDGE},
               sizeof facing.corners[i]);
    IntQuad first = {0};
    IntQuad last = {0};
    for (int axis = 0; axis < 3; axis++) {
        const double(*at)[3] = (const double(*)[3])facing.corners;
        double least = fmax(floor(fmin(fmin(at[0][axis], at[1][axis]), at[2][axis])), -1);
        double most = fmin(floor(fmax(fmax(at[0][axis], at[1][axis]), at[2][axis])), cells[axis]);
        if (least > most)
            return;
        first[axis] = (int)least;
        last[axis] = (int)most;
        if (fabs(facing.normal[axis]) > fabs(facing.normal[facing.along]))
            facing.along = axis;
    }
    int w = facing.along;
    int u = facing.across[0] = (w + 1) % 3;
    int v = facing.across[1] = (w + 2) % 3;
    if (!(fabs(facing.normal[w]) > 0) || isinf(facing.normal[w]))
        return;
    double slopes[] = {-facing.normal[u] / facing.normal[w], -facing.normal[v] / facing.normal[w]};
    double spread = (fabs(slopes[0]) + fabs(slopes[1])) / 2;
    const double *anchor = facing.corners[0];
    IntQuad last_column = last;
    last_column[w] = first[w];
    EACH_PLACE(column, first, last_column) {
        if (!touches_column(&facing, column[u] + 0.5, column[v] + 0.5))
            continue;
        double depth = anchor[w] + slopes[0] * (column[u] + 0.5 - anchor[u]) +
                       slopes[1] * (column[v] + 0.5 - anchor[v]);
        visit(&(Crossing){column, w, last[w], depth, spread}, context);
    }
}
