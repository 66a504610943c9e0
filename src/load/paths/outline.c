#include "load/paths/outline.h"

#include <math.h>

#include "base/error.h"
#include "load/yaml/spelling.h"
#include "scene/path.h"

// How far a straight piece may stray from its curve, as a share of the curve's length.
static const double FLATNESS = 1.0 / 2000;
static const double MOST_COORDINATE = 1e15;

Outline *outline_new(void) {
    Outline outline = {g_array_new(false, false, sizeof(Point)),
                       g_array_new(false, false, sizeof(Polyline))};
    return g_memdup2(&outline, sizeof outline);
}

void outline_free(Outline *outline) {
    if (!outline)
        return;
    g_array_unref(outline->points);
    g_array_unref(outline->lines);
    g_free(outline);
}

static bool is_full(const Outline *outline) {
    return outline->points->len > MOST_PATH_POINTS;
}

static Polyline *last_line(const Outline *outline) {
    return outline_line(outline, outline->lines->len - 1);
}

static Point last_point(const Outline *outline) {
    return g_array_index(outline->points, Point, outline->points->len - 1);
}

void outline_move(Outline *outline, Point to) {
    if (is_full(outline))
        return;
    Polyline line = {(int)outline->points->len, 1, false};
    g_array_append_val(outline->lines, line);
    g_array_append_val(outline->points, to);
}

void outline_line_to(Outline *outline, Point to) {
    if (is_full(outline))
        return;
    last_line(outline)->count++;
    g_array_append_val(outline->points, to);
}

static Point between(Point a, Point b, double share) {
    return (Point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static double distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

void outline_quadratic(Outline *outline, Point control, Point to) {
    outline_cubic(outline, between(last_point(outline), control, 2.0 / 3),
                  between(to, control, 2.0 / 3), to);
}

// Wang's bound gives the number of equal steps.
void outline_cubic(Outline *outline, Point first, Point second, Point to) {
    Point from = last_point(outline);
    double length = distance(from, first) + distance(first, second) + distance(second, to);
    double bend = 2 * fmax(distance(between(from, second, 0.5), first),
                           distance(between(first, to, 0.5), second));
    int steps = (int)fmin(fmax(ceil(sqrt(0.75 * bend / (FLATNESS * length))), 1), 64);
    for (int i = 1; i < steps && !is_full(outline); i++) {
        double t = (double)i / steps;
        Point middle = between(first, second, t);
        outline_line_to(outline, between(between(between(from, first, t), middle, t),
                                         between(middle, between(second, to, t), t), t));
    }
    outline_line_to(outline, to);
}

void outline_close(Outline *outline) {
    last_line(outline)->closed = true;
}

void outline_append_line(Outline *outline, const Outline *from, const Polyline *line) {
    if (is_full(outline))
        return;
    Polyline copy = {(int)outline->points->len, line->count, line->closed};
    g_array_append_val(outline->lines, copy);
    g_array_append_vals(outline->points, outline_points(from, line), (guint)line->count);
}

void outline_append(Outline *outline, const Outline *from) {
    for (guint i = 0; i < from->lines->len; i++)
        outline_append_line(outline, from, outline_line(from, i));
}

Extent extent_of(const Point *points, int count) {
    Extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        Point p = points[i];
        extent = (Extent){{MIN(extent.least.x, p.x), MIN(extent.least.y, p.y)},
                          {MAX(extent.greatest.x, p.x), MAX(extent.greatest.y, p.y)}};
    }
    return extent;
}

Extent outline_extent(const Outline *outline) {
    return extent_of((const void *)outline->points->data, (int)outline->points->len);
}

double outline_area(const Outline *outline) {
    double twice = 0;
    for (guint i = 0; i < outline->lines->len; i++) {
        const Polyline *line = outline_line(outline, i);
        const Point *p = outline_points(outline, line);
        for (int k = 2; k < line->count; k++)
            twice += (p[k - 1].x - p->x) * (p[k].y - p->y) - (p[k].x - p->x) * (p[k - 1].y - p->y);
    }
    return twice / 2;
}

bool outline_check(const Outline *outline, GError **error) {
    if (is_full(outline))
        return error_set(error, STATUS_BAD_INPUT,
                         "with its curves cut into straight pieces, it passes the limit of %s "
                         "points",
                         spelling_words(MOST_PATH_POINTS).text);
    for (guint i = 0; i < outline->points->len; i++) {
        Point point = g_array_index(outline->points, Point, i);
        if (!(fabs(point.x) <= MOST_COORDINATE && fabs(point.y) <= MOST_COORDINATE))
            return error_set(error, STATUS_BAD_INPUT, "a coordinate passes the limit of %g",
                             MOST_COORDINATE);
    }
    return true;
}

void patch_clear(void *patch) {
    outline_free(((Patch *)patch)->region);
}

void figure_add_patch(Figure *figure, Outline *region, vec3s color) {
    if (!figure->patches) {
        figure->patches = g_array_new(false, false, sizeof(Patch));
        g_array_set_clear_func(figure->patches, patch_clear);
    }
    Patch patch = {region, color};
    g_array_append_val(figure->patches, patch);
}

void figure_clear(Figure *figure) {
    g_clear_pointer(&figure->lines, outline_free);
    g_clear_pointer(&figure->patches, g_array_unref);
    g_clear_error(&figure->unfilled);
}
