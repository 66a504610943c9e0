#include "load/data/smoothing.h"

#include <glib.h>

#include "base/curve.h"

// One component of the keys, and the area under it up to each.
typedef struct {
    double time, value, area;
} Knot;

// Outside the knots, they repeat.
static double area_until(const Knot *knots, int count, double time) {
    const Knot *last = &knots[count - 1];
    double periods = floor((time - knots->time) / (last->time - knots->time));
    time -= periods * (last->time - knots->time);
    const Knot *from = knots + last_at_most(&knots->time, sizeof *knots, count - 1, time);
    double seconds = time - from->time;
    double slope = (from[1].value - from->value) / (from[1].time - from->time);
    return periods * last->area + from->area + seconds * (from->value + slope * seconds / 2);
}

static void average_axis(Key *keys, Knot *knots, int count, int axis, double reach, bool repeats) {
    for (int i = 0; i < count; i++) {
        knots[i] = (Knot){keys[i].time, keys[i].value.raw[axis], 0};
        if (i > 0)
            knots[i].area = knots[i - 1].area + (knots[i].time - knots[i - 1].time) *
                                                    (knots[i].value + knots[i - 1].value) / 2;
    }
    for (int i = 0; i < count; i++) {
        double time = keys[i].time;
        double half =
            repeats ? reach : fmin(reach, fmin(time - keys->time, keys[count - 1].time - time));
        if (half > 1e-6)
            keys[i].value.raw[axis] = (float)((area_until(knots, count, time + half) -
                                               area_until(knots, count, time - half)) /
                                              (2 * half));
    }
}

void smooth_keys(Key *keys, int count, double seconds, bool repeats) {
    if (count < 3 || seconds == 0)
        return;
    g_autofree Knot *knots = g_new(Knot, (size_t)count);
    for (int pass = 0; pass < 3; pass++)
        for (int axis = 0; axis < 3; axis++)
            average_axis(keys, knots, count, axis, seconds / 4, repeats);
}
