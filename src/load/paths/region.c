// Two sweeps from bottom to top: one finds what an outline would cost, the other fills it.
#include "load/paths/region.h"

#include <math.h>

#include "base/error.h"
#include "load/yaml/spelling.h"
#include "scene/path.h"

// A step is an edge that the sweep passes at the height of a corner. This many take seconds.
static const int64_t MOST_STEPS_A_PATH = 400000000;
// What an edge costs by itself.
enum { STEPS_AN_EDGE = 80 };

typedef struct Edge {
    Point low, high;
    // While filling: the edge across the inside to the right, since the height `since`.
    const struct Edge *partner;
    double since, x;
} Edge;

static int lowest_first(const void *first, const void *second) {
    const Edge *a = first;
    const Edge *b = second;
    return (a->low.y > b->low.y) - (a->low.y < b->low.y);
}

static void append_edges(GArray *edges, const Outline *outline) {
    for (guint i = 0; outline && i < outline->lines->len; i++) {
        const Polyline *line = outline_line(outline, i);
        const Point *points = outline_points(outline, line);
        for (int k = 0; k < line->count; k++) {
            Point a = points[k];
            Point b = points[(k + 1) % line->count];
            Edge edge = {.low = a.y < b.y ? a : b, .high = a.y < b.y ? b : a};
            g_array_append_val(edges, edge);
        }
    }
    g_array_sort(edges, lowest_first);
}

static double side_of(const Edge *edge, Point point) {
    return (edge->high.x - edge->low.x) * (point.y - edge->low.y) -
           (edge->high.y - edge->low.y) * (point.x - edge->low.x);
}

static bool cross(const Edge *a, const Edge *b) {
    return side_of(a, b->low) * side_of(a, b->high) < 0 &&
           side_of(b, a->low) * side_of(b, a->high) < 0;
}

static bool afford(RegionWork *work, const Outline *outline, const Outline *other) {
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    append_edges(edges, outline);
    append_edges(edges, other);
    g_autofree const Edge **active = g_new(const Edge *, edges->len);
    int count = 0;
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        int kept = 0;
        for (int k = 0; k < count; k++) {
            work->crossings += cross(edge, active[k]);
            if (active[k]->high.y > edge->low.y)
                active[kept++] = active[k];
        }
        active[kept] = edge;
        count = kept + 1;
        work->steps += count + STEPS_AN_EDGE;
        if (work->crossings > MOST_PATH_CROSSINGS)
            return error_set(&work->error, STATUS_BAD_INPUT,
                             "its outlines cross each other more than the limit of %s times",
                             spelling_words(MOST_PATH_CROSSINGS).text);
        if (work->steps > MOST_STEPS_A_PATH)
            return error_set(&work->error, STATUS_BAD_INPUT,
                             "it has too many outlines side by side to be filled; simplify it");
    }
    return true;
}

// A wide outline is swept on its side, where a line of text has only a few edges side by side.
static bool is_wide(const Outline *outline) {
    Extent extent = outline_extent(outline);
    return extent.greatest.x - extent.least.x > extent.greatest.y - extent.least.y;
}

// By a quarter turn, one way or the other, which loses no digit.
static void turn_points(GArray *all, double sense) {
    Point *points = (void *)all->data;
    for (guint i = 0; i < all->len; i++)
        points[i] = (Point){-sense * points[i].y, sense * points[i].x};
}

// NULL stays NULL.
static Outline *turned(const Outline *outline, double sense) {
    if (!outline)
        return NULL;
    Outline *copy = outline_new();
    outline_append(copy, outline);
    turn_points(copy->points, sense);
    return copy;
}

static Outline *sweep(RegionWork *work, const Outline *outline, RegionOperation operation,
                      const Outline *other) {
    if (!afford(work, outline, other))
        return outline_new();
    Outline *region = region_clip(outline, operation, other);
    if (!region)
        error_set(&work->error, STATUS_BAD_INPUT, "its outlines are too tangled to be filled");
    return region ? region : outline_new();
}

Outline *region_make(RegionWork *work, const Outline *outline, RegionOperation operation,
                     const Outline *other) {
    if (work->error || outline->points->len == 0 || !outline_check(outline, &work->error))
        return outline_new();
    if (!is_wide(outline))
        return sweep(work, outline, operation, other);
    g_autoptr(Outline) upright = turned(outline, 1);
    g_autoptr(Outline) upright_other = turned(other, 1);
    g_autoptr(Outline) region = sweep(work, upright, operation, upright_other);
    return turned(region, -1);
}

void region_work_settle(RegionWork *work) {
    work->steps += work->crossings * STEPS_AN_EDGE;
    work->crossings = 0;
}

// A line across each piece of a stroke. They cross where it is so wide that it folds over itself.
static Outline *ribs_of(const Outline *lines, double width) {
    Outline *ribs = outline_new();
    for (guint i = 0; i < lines->lines->len; i++) {
        const Polyline *line = outline_line(lines, i);
        const Point *p = outline_points(lines, line);
        for (int k = 1; k < line->count; k++) {
            Point way = {p[k].x - p[k - 1].x, p[k].y - p[k - 1].y};
            double scale = width / 2 / fmax(hypot(way.x, way.y), 1e-30);
            outline_move(ribs, (Point){p[k].x + way.y * scale, p[k].y - way.x * scale});
            outline_line_to(ribs, (Point){p[k].x - way.y * scale, p[k].y + way.x * scale});
        }
    }
    return ribs;
}

Outline *region_of_stroke(RegionWork *work, const Outline *lines, Nib nib) {
    if (work->error)
        return outline_new();
    g_autoptr(Outline) ribs = ribs_of(lines, nib.width);
    region_work_settle(work);
    return outline_check(ribs, &work->error) && afford(work, lines, NULL) &&
                   afford(work, ribs, NULL)
               ? region_offset(lines, nib)
               : outline_new();
}

bool region_work_check(RegionWork *work, GError **error) {
    if (!work->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&work->error));
    return false;
}

static Point at_height(const Edge *edge, double y) {
    double share = (y - edge->low.y) / (edge->high.y - edge->low.y);
    return (Point){edge->low.x + (edge->high.x - edge->low.x) * share, y};
}

// Ends the trapezoid to the right of an edge, unless it goes on with the same partner.
static void set_partner(Edge *edge, const Edge *partner, double y, GArray *corners) {
    if (edge->partner == partner)
        return;
    if (edge->partner) {
        Point low[] = {at_height(edge, edge->since), at_height(edge->partner, edge->since)};
        Point high[] = {at_height(edge, y), at_height(edge->partner, y)};
        if (low[1].x > low[0].x)
            g_array_append_vals(corners, (Point[]){low[0], low[1], high[1]}, 3);
        if (high[1].x > high[0].x)
            g_array_append_vals(corners, (Point[]){low[0], high[1], high[0]}, 3);
    }
    edge->partner = partner;
    edge->since = y;
}

// They are nearly in order from the last band.
static void sort_across(Edge **active, int count, double y) {
    for (int i = 0; i < count; i++) {
        Edge *edge = active[i];
        edge->x = at_height(edge, y).x;
        int k = i;
        for (; k > 0 && active[k - 1]->x > edge->x; k--)
            active[k] = active[k - 1];
        active[k] = edge;
    }
}

static void sweep_trapezoids(const Outline *region, GArray *corners) {
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    append_edges(edges, region);
    Edge *all = (void *)edges->data;
    g_autofree Edge **active = g_new(Edge *, edges->len);
    int count = 0;
    guint next = 0;
    for (double y = edges->len ? all->low.y : INFINITY; isfinite(y);) {
        for (; next < edges->len && all[next].low.y <= y; next++)
            active[count++] = &all[next];
        double top = next < edges->len ? all[next].low.y : INFINITY;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (active[i]->high.y <= y) {
                set_partner(active[i], NULL, y, corners);
                continue;
            }
            top = MIN(top, active[i]->high.y);
            active[kept++] = active[i];
        }
        count = kept;
        sort_across(active, count, (y + top) / 2);
        for (int i = 0; i < count; i++)
            set_partner(active[i], i % 2 == 0 && i + 1 < count ? active[i + 1] : NULL, y, corners);
        y = top;
    }
}

GArray *region_triangulate(const Outline *region) {
    GArray *corners = g_array_new(false, false, sizeof(Point));
    g_autoptr(Outline) upright = is_wide(region) ? turned(region, 1) : NULL;
    sweep_trapezoids(upright ? upright : region, corners);
    if (upright)
        turn_points(corners, -1);
    return corners;
}
