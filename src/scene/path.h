// One entry under `paths:`: lines in space, already scaled, turned and placed.
#pragma once

#include <stdbool.h>

#include "scene/mesh.h"

// docs/paths.md explains each.
enum {
    MOST_PATH_POINTS = 1000000,        // of one path, with its curves cut into straight pieces
    MOST_SCENE_PATH_POINTS = 10000000, // of all paths
    MOST_PATH_CROSSINGS = 50000,       // between filled outlines
    MOST_TEXT_CHARACTERS = 5000,
    MOST_DRAWING_BYTES = 32 << 20,  // of an SVG, unpacked
    MOST_DRAWING_ELEMENTS = 200000, // with every <use> expanded
    MOST_DRAWING_DEPTH = 200,
};

// What a pen draws without being lifted: a run of a path's points, at least two.
typedef struct {
    int first, count;
    bool closed; // its last point repeats its first
    float size;  // of a letter, or of the like in a drawing; arcs scale their detail by it
    vec3s color; // on a path's `rim`: that of the inside to its left
} Contour;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;

// The fields from which the loader makes a path.
typedef struct {
    const char *text;
    Alignment align;
    float line_spacing, letter_spacing;
    const char *part;
    const vec3s *points;
    int point_count;
    bool closed, smooth;
    float height, width, capital_height;
    vec3s position, rotation;
} PathSource;

typedef struct Path {
    const char *name;
    PathSource source;

    // In the order in which a hand would write them. Neighbours within a contour differ.
    const Contour *contours;
    int contour_count; // at least 1
    const vec3s *points;
    // How far along the path each point is. The gap between two contours has no length, so a
    // contour's first point has the distance of the point before it.
    const double *distances;
    int point_count;
    double length; // above 0

    const Mesh *inside;     // triangles that cover the filled part once; NULL if there is none
    const vec3s *colors;    // of each of those triangles
    const struct Path *rim; // with an inside: the lines round each of its colours
    const char *unfilled;   // why it has no inside, if that is past a limit
    vec3s normal;           // of the plane that it lies in, or nearest to
    vec3s least, greatest;  // the corners of its bounds
    float size;             // the usual `size` of its contours
    double length_in_sizes; // the sum of each contour's length over its size
} Path;

// The point at a share of the length, which is clamped to 0..1.
vec3s path_point(const Path *path, double share);

// The point of one contour at a distance along the whole path, clamped to the contour's ends.
vec3s contour_point(const Path *path, const Contour *contour, double distance);

static inline double contour_start(const Path *path, const Contour *contour) {
    return path->distances[contour->first];
}

static inline double contour_end(const Path *path, const Contour *contour) {
    return path->distances[contour->first + contour->count - 1];
}
