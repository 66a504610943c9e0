#include "load/paths/path_shape.h"

#include "base/curve.h"
#include "base/rotation.h"
#include "load/paths/region.h"

// The straight pieces from one point of a smooth path to the next.
enum { SMOOTH_STEPS = 16 };
// A contour's detail is scaled as if for a letter at most this many times its own extent.
static const float MOST_SIZE_OVER_EXTENT = 2.5F;

typedef struct {
    Arena *arena;
    Path *path;
    versors turn;
    GArray *points, *contours;
    int first; // of the contour in the making
} Shaping;

static Shaping shaping_new(Arena *arena, Path *path) {
    return (Shaping){arena,
                     path,
                     turn_from_degrees(path->source.rotation, "xyz"),
                     g_array_new(false, false, sizeof(vec3s)),
                     g_array_new(false, false, sizeof(Contour)),
                     0};
}

static vec3s placed(const Shaping *shaping, vec3s point) {
    return glms_vec3_add(glms_quat_rotatev(shaping->turn, point), shaping->path->source.position);
}

static void add_point(Shaping *shaping, vec3s point) {
    GArray *points = shaping->points;
    point = placed(shaping, point);
    if ((int)points->len == shaping->first ||
        glms_vec3_distance(point, g_array_index(points, vec3s, points->len - 1)) > 0)
        g_array_append_val(points, point);
}

static void end_contour(Shaping *shaping, vec3s color) {
    Contour contour = {shaping->first, (int)shaping->points->len - shaping->first, .color = color};
    if (contour.count < 2) {
        g_array_set_size(shaping->points, (guint)shaping->first);
        return;
    }
    vec3s *points = &g_array_index(shaping->points, vec3s, contour.first);
    contour.closed = glms_vec3_eqv(points[0], points[contour.count - 1]);
    g_array_append_val(shaping->contours, contour);
    shaping->first += contour.count;
}

// How far a contour reaches: between two points that are about the furthest apart.
static float reach_of(const vec3s *points, int count) {
    vec3s from = points[0];
    float reach = 0;
    for (int pass = 0; pass < 2; pass++) {
        vec3s furthest = from;
        for (int i = 0; i < count; i++) {
            float distance = glms_vec3_distance(from, points[i]);
            furthest = distance > reach ? points[i] : furthest;
            reach = fmaxf(reach, distance);
        }
        from = furthest;
    }
    return reach;
}

// Without a letter's size, the usual one is the contours' geometric mean, weighted by length.
static void set_sizes(Path *path, Contour *contours, float letter_size) {
    double logarithms = 0;
    for (Contour *contour = contours; contour < contours + path->contour_count; contour++) {
        double length = contour_end(path, contour) - contour_start(path, contour);
        // As a letter's height is to its diagonal, and to the length of its outline.
        contour->size = fminf(0.7F * reach_of(path->points + contour->first, contour->count),
                              (float)(length / 5));
        contour->size = fmaxf(contour->size, FLT_MIN);
        logarithms += logf(contour->size) * length;
    }
    path->size = letter_size > 0 ? letter_size : (float)exp(logarithms / path->length);
    for (Contour *contour = contours; contour < contours + path->contour_count; contour++) {
        contour->size = fminf(path->size, MOST_SIZE_OVER_EXTENT * contour->size);
        path->length_in_sizes +=
            (contour_end(path, contour) - contour_start(path, contour)) / contour->size;
    }
}

static bool finish(Shaping *shaping, float letter_size, GError **error) {
    Path *path = shaping->path;
    path->point_count = (int)shaping->points->len;
    path->contour_count = (int)shaping->contours->len;
    Contour *contours = arena_adopt(shaping->arena, g_array_free(shaping->contours, false));
    const vec3s *points = arena_adopt(shaping->arena, g_array_free(shaping->points, false));
    double *distances = arena_allocate(shaping->arena, (size_t)path->point_count, sizeof(double));
    if (path->contour_count == 0)
        return error_set(error, STATUS_BAD_INPUT, "it has no length");
    path->contours = contours;
    path->points = points;
    path->distances = distances;
    path->least = path->greatest = points[0];
    for (const Contour *contour = contours; contour < contours + path->contour_count; contour++) {
        for (int i = contour->first; i < contour->first + contour->count; i++) {
            path->length += i > contour->first ? glms_vec3_distance(points[i - 1], points[i]) : 0;
            distances[i] = path->length;
            path->least = glms_vec3_minv(path->least, points[i]);
            path->greatest = glms_vec3_maxv(path->greatest, points[i]);
        }
    }
    set_sizes(path, contours, letter_size);
    return true;
}

// Where flat points lie in the path's own space.
typedef struct {
    Point centre; // lies at `origin`
    double scale;
    vec3s origin, right, up;
} Plane;

static vec3s on_plane(const Plane *plane, Point point) {
    float x = (float)((point.x - plane->centre.x) * plane->scale);
    float y = (float)((point.y - plane->centre.y) * plane->scale);
    return glms_vec3_muladds(plane->up, y, glms_vec3_muladds(plane->right, x, plane->origin));
}

static void add_lines(Shaping *shaping, const Plane *plane, const Outline *lines, vec3s color) {
    for (guint i = 0; i < lines->lines->len; i++) {
        const Polyline *line = outline_line(lines, i);
        const Point *points = outline_points(lines, line);
        for (int k = 0; k < line->count + line->closed; k++)
            add_point(shaping, on_plane(plane, points[k % line->count]));
        end_contour(shaping, color);
    }
}

static void fill(const Shaping *shaping, const Plane *plane, const Figure *figure) {
    Path *path = shaping->path;
    path->normal = glms_quat_rotatev(shaping->turn, glms_vec3_cross(plane->right, plane->up));
    Path *rim = arena_allocate(shaping->arena, 1, sizeof *rim);
    *rim = (Path){.source = path->source};
    Shaping edging = shaping_new(shaping->arena, rim);
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(Point));
    g_autoptr(GArray) colors = g_array_new(false, false, sizeof(vec3s));
    for (guint i = 0; figure->patches && i < figure->patches->len; i++) {
        const Patch *patch = &g_array_index(figure->patches, Patch, i);
        add_lines(&edging, plane, patch->region, patch->color);
        g_autoptr(GArray) own = region_triangulate(patch->region);
        g_array_append_vals(corners, own->data, own->len);
        while (colors->len < corners->len / 3)
            g_array_append_val(colors, patch->color);
    }
    if (!finish(&edging, 0, NULL) || corners->len == 0)
        return;
    MeshVertex *vertices = arena_allocate(shaping->arena, corners->len, sizeof *vertices);
    uint32_t(*triangles)[3] = arena_allocate(shaping->arena, corners->len / 3, sizeof *triangles);
    for (guint i = 0; i < corners->len; i++) {
        vec3s corner = on_plane(plane, g_array_index(corners, Point, i));
        vertices[i] = (MeshVertex){placed(shaping, corner), path->normal};
        triangles[i / 3][i % 3] = i;
    }
    Mesh mesh = {.vertex_count = (int)corners->len,
                 .triangle_count = (int)corners->len / 3,
                 .vertices = vertices,
                 .triangles = (const uint32_t(*)[3])triangles};
    path->inside = arena_adopt(shaping->arena, g_memdup2(&mesh, sizeof mesh));
    path->colors = arena_adopt(shaping->arena, g_array_steal(colors, NULL));
    path->rim = rim;
}

static double scale_to_fit(const PathSource *source, Point size, double capital_height) {
    // A level line has no height to go by.
    bool is_level = size.y <= 1e-6 * size.x;
    double scale = source->width > 0 ? source->width / size.x : INFINITY;
    if (source->capital_height > 0 && capital_height > 0)
        scale = fmin(scale, source->capital_height / capital_height);
    if (isfinite(scale) && (is_level || source->height == 0))
        return scale;
    return fmin(scale, (source->height > 0 ? source->height : 1) / (is_level ? size.x : size.y));
}

bool path_from_figure(Arena *arena, Path *path, const Figure *figure, GError **error) {
    Extent extent = outline_extent(figure->lines);
    Point size = {extent.greatest.x - extent.least.x, extent.greatest.y - extent.least.y};
    if (!(fmax(size.x, size.y) > 1e-15))
        return error_set(error, STATUS_BAD_INPUT, "it has no length");
    Plane plane = {{extent.least.x + size.x / 2, extent.least.y + size.y / 2},
                   scale_to_fit(&path->source, size, figure->capital_height),
                   .right = {{1, 0, 0}},
                   .up = {{0, 1, 0}}};
    Shaping shaping = shaping_new(arena, path);
    add_lines(&shaping, &plane, figure->lines, glms_vec3_one());
    fill(&shaping, &plane, figure);
    if (figure->unfilled)
        path->unfilled = arena_adopt(arena, g_strdup(figure->unfilled->message));
    return finish(&shaping, (float)(figure->letter_size * plane.scale), error);
}

// The plane of the first point and of the two that span the most with it. It faces +Z if it can.
static Plane plane_through(const vec3s *points, int count) {
    vec3s longest = {0};
    vec3s normal = {0};
    for (int i = 1; i < count; i++) {
        vec3s offset = glms_vec3_sub(points[i], points[0]);
        longest = glms_vec3_norm2(offset) > glms_vec3_norm2(longest) ? offset : longest;
    }
    float reach = fmaxf(glms_vec3_norm(longest), FLT_MIN);
    vec3s right = glms_vec3_divs(longest, reach);
    for (int i = 1; i < count; i++) {
        vec3s other =
            glms_vec3_cross(right, glms_vec3_divs(glms_vec3_sub(points[i], points[0]), reach));
        normal = glms_vec3_norm2(other) > glms_vec3_norm2(normal) ? other : normal;
    }
    if (glms_vec3_norm(normal) < 1e-5F)
        normal = glms_vec3_cross(right, fabsf(right.z) < 0.9F ? (vec3s){{-right.y, right.x, 0}}
                                                              : (vec3s){{0, 1, 0}});
    normal = glms_vec3_scale_as(normal, normal.z < 0 ? -1 : 1);
    return (Plane){
        .scale = 1, .origin = points[0], .right = right, .up = glms_vec3_cross(normal, right)};
}

// A cubic whose tangents halve the corners, and are as long as those of a circle would be. Scaled
// to their own span, they make no loops between uneven points.
static vec3s smooth_point(const vec3s near[4], float share) {
    HermiteWeights weights = hermite_weights(share);
    vec3s chord = glms_vec3_sub(near[2], near[1]);
    vec3s point = glms_vec3_muladds(chord, weights.change, near[1]);
    for (size_t end = 0; end < 2; end++) {
        vec3s beyond = glms_vec3_sub(near[2 * end + 1], near[2 * end]);
        vec3s sum = glms_vec3_add(glms_vec3_normalize(chord),
                                  glms_vec3_normalize(glms_vec3_eq(beyond, 0) ? chord : beyond));
        float length = 4 * glms_vec3_norm(chord) / (2 + glms_vec3_norm(sum));
        point = glms_vec3_muladds(glms_vec3_normalize(sum),
                                  (end ? weights.arriving : weights.leaving) * length, point);
    }
    return point;
}

static GArray *line_through(const PathSource *source, bool closed) {
    GArray *line = g_array_new(false, false, sizeof(vec3s));
    const vec3s *points = source->points;
    int count = source->point_count;
    count -= closed && glms_vec3_eqv(points[0], points[count - 1]);
    int steps = source->smooth ? SMOOTH_STEPS : 1;
    for (int i = 0; i < count - !closed; i++) {
        vec3s near[4];
        for (int k = 0; k < 4; k++)
            near[k] = points[closed ? (i + k - 1 + count) % count : CLAMP(i + k - 1, 0, count - 1)];
        for (int step = 0; step < steps; step++) {
            vec3s point = smooth_point(near, (float)step / (float)steps);
            g_array_append_val(line, point);
        }
    }
    return g_array_append_vals(line, &points[closed ? 0 : count - 1], 1);
}

bool path_from_points(Arena *arena, Path *path, GError **error) {
    const PathSource *source = &path->source;
    if (source->point_count < 2)
        return error_set(error, STATUS_BAD_INPUT, "it needs at least two points");
    bool closed =
        source->closed || glms_vec3_eqv(source->points[0], source->points[source->point_count - 1]);
    g_autoptr(GArray) line = line_through(source, closed);
    const vec3s *points = (const void *)line->data;
    Plane plane = plane_through(points, (int)line->len);
    g_autoptr(Outline) flat = outline_new();
    for (guint i = 0; closed && i < line->len; i++) {
        vec3s offset = glms_vec3_sub(points[i], plane.origin);
        (i ? outline_line_to : outline_move)(
            flat, (Point){glms_vec3_dot(offset, plane.right), glms_vec3_dot(offset, plane.up)});
    }
    RegionWork work = {0};
    g_auto(Figure) figure = {0};
    figure_add_patch(&figure, region_make(&work, flat, REGION_NONZERO, NULL), glms_vec3_one());
    if (!region_work_check(&work, error))
        return false;
    Shaping shaping = shaping_new(arena, path);
    for (guint i = 0; i < line->len; i++)
        add_point(&shaping, points[i]);
    end_contour(&shaping, glms_vec3_one());
    fill(&shaping, &plane, &figure);
    return finish(&shaping, 0, error);
}
