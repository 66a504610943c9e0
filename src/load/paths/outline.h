// Flat polylines, as text and drawings are before they are placed. Y points up.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/vector.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    int first, count;
    bool closed; // an edge leads from its last point back to its first
} Polyline;

typedef struct {
    GArray *points, *lines;
} Outline;

typedef struct {
    Point least, greatest;
} Extent;

Outline *outline_new(void);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

static inline Polyline *outline_line(const Outline *outline, guint index) {
    return &g_array_index(outline->lines, Polyline, index);
}

static inline Point *outline_points(const Outline *outline, const Polyline *line) {
    return &g_array_index(outline->points, Point, line->first);
}

// A pen. All but the first go on from the last point. Once the outline has passed
// MOST_PATH_POINTS, it grows no more.
void outline_move(Outline *outline, Point to);
void outline_line_to(Outline *outline, Point to);
void outline_quadratic(Outline *outline, Point control, Point to);
void outline_cubic(Outline *outline, Point first, Point second, Point to);
void outline_close(Outline *outline);

void outline_append_line(Outline *outline, const Outline *from, const Polyline *line);
void outline_append(Outline *outline, const Outline *from);

Extent extent_of(const Point *points, int count);
Extent outline_extent(const Outline *outline);

// With every line closed. Counter-clockwise counts as positive.
double outline_area(const Outline *outline);

// Whether it is within MOST_PATH_POINTS, with no coordinate too large to compute with.
bool outline_check(const Outline *outline, GError **error);

// A part of the inside that has one colour.
typedef struct {
    Outline *region; // closed lines that do not cross
    vec3s color;
} Patch;

void patch_clear(void *patch);

// What text or a drawing comes to.
typedef struct {
    Outline *lines;        // in the order of writing
    GArray *patches;       // which do not overlap; NULL for none
    GError *unfilled;      // why there are none, if the inside is past a limit
    double letter_size;    // 0 unless it is text
    double capital_height; // likewise
} Figure;

// Takes over the region.
void figure_add_patch(Figure *figure, Outline *region, vec3s color);
void figure_clear(Figure *figure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figure, figure_clear)
