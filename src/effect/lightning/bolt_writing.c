#include "effect/lightning/bolt_writing.h"

#include "base/curve.h"

static double reading_across(const Gauge *gauge, const Path *path, vec3s point) {
    float way = glms_vec3_dot(point, gauge->direction);
    return glm_clamp_zo((way - gauge->first) / (gauge->last - gauge->first)) * path->length;
}

double gauge_reading(const Gauge *gauge, const Path *path, const Contour *contour,
                     double distance) {
    return gauge_is_length(gauge)
               ? distance
               : reading_across(gauge, path, contour_point(path, contour, distance));
}

// Where a gauge reads a share between two points of a path, over which it changes evenly.
typedef struct {
    double distance; // clamped to the two
    bool rises;      // the part before `distance` is that which reads less
    bool is_within;
} Crossing;

static Crossing crossing_of(const Gauge *gauge, const Path *path, const int ends[2], double share) {
    double from = path->distances[ends[0]];
    double to = path->distances[ends[1]];
    double limit = share * path->length;
    if (share <= 0 || share >= 1)
        return (Crossing){share <= 0 ? from : to, true, false};
    if (gauge_is_length(gauge))
        return (Crossing){CLAMP(limit, from, to), true, from < limit && limit <= to};
    double a = reading_across(gauge, path, path->points[ends[0]]);
    double b = reading_across(gauge, path, path->points[ends[1]]);
    if ((a < limit) == (b < limit))
        return (Crossing){a < limit ? to : from, true, false};
    return (Crossing){from + (to - from) * (limit - a) / (b - a), a < b, true};
}

static void add_stretch(GArray *stretches, Stretch stretch) {
    Stretch *last = stretches->len ? &g_array_index(stretches, Stretch, stretches->len - 1) : NULL;
    if (last && last->contour == stretch.contour && last->to == stretch.from) {
        last->to = stretch.to;
        return;
    }
    stretch.before = last ? last->before + last->to - last->from : 0;
    g_array_append_val(stretches, stretch);
}

static void add_piece(const Writing *writing, const Bolt *bolt, Written written,
                      const Contour *contour, const int ends[2]) {
    const Path *path = bolt->along;
    Crossing head = crossing_of(&bolt->progress_gauge, path, ends, written.head);
    Crossing tail = crossing_of(&bolt->erase_gauge, path, ends, written.tail);
    double from =
        fmax(head.rises ? path->distances[ends[0]] : head.distance, tail.rises ? tail.distance : 0);
    double to = fmin(head.rises ? head.distance : path->distances[ends[1]],
                     tail.rises ? INFINITY : tail.distance);
    if (!(from < to))
        return;
    add_stretch(writing->stretches, (Stretch){contour, from, to, 0});
    if (head.is_within && head.distance == (head.rises ? to : from))
        g_array_append_vals(writing->heads, (&(Head){contour, head.distance}), 1);
}

Writing writing_new(const Bolt *bolt, Written written) {
    Writing writing = {g_array_new(false, false, sizeof(Stretch)),
                       g_array_new(false, false, sizeof(Head))};
    const Path *path = bolt->along;
    bool by_length = gauge_is_length(&bolt->progress_gauge) && gauge_is_length(&bolt->erase_gauge);
    for (const Contour *contour = path->contours; contour < path->contours + path->contour_count;
         contour++) {
        int step = by_length ? contour->count - 1 : 1;
        for (int i = contour->first; i < contour->first + contour->count - 1; i += step)
            add_piece(&writing, bolt, written, contour, (int[]){i, i + step});
    }
    return writing;
}

void writing_clear(Writing *writing) {
    g_clear_pointer(&writing->stretches, g_array_unref);
    g_clear_pointer(&writing->heads, g_array_unref);
}

vec3s writing_point(const Writing *writing, const Path *path, double share) {
    const Stretch *all = (const void *)writing->stretches->data;
    int count = (int)writing->stretches->len;
    if (count == 0)
        return path->points[0];
    double way = share * (all[count - 1].before + all[count - 1].to - all[count - 1].from);
    const Stretch *stretch = &all[last_at_most(&all->before, sizeof *all, count, way)];
    return contour_point(path, stretch->contour, stretch->from + way - stretch->before);
}
