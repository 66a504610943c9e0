// A ball closes in on each triangle by conservative advancement (Mirtich 1996): it goes on only for
// as long as it surely cannot touch. So it passes through nothing, however fast either of them is.
#include "effect/collide/touch.h"

#include "effect/set/triangle.h"
#include "image/wide.h"

enum { MOST_ADVANCES = 32 };

// A gap of this share of the least distance is a touch.
static const double NEAR_ENOUGH = 1e-4;

// Normals within about 20 degrees are of one surface.
static const double SAME_SURFACE = 0.94;

typedef struct {
    const Surroundings *around;
    const Arc *arc;
    double seconds, radius, closest;
    Touch *touches;
    int count;
} Search;

static bool counts(const Surroundings *around, const SetTriangle *triangle, const Vec3d corners[3],
                   Vec3d away) {
    Vec3d face = triangle_normal(corners);
    if (triangle->id.part == around->ignored_part || d3_dot(face, face) == 0)
        return false;
    bool can_move = triangle->id.part >= around->pose->geometry->still_count;
    return !(around->leaves_solids && can_move) ||
           set_winding(around->pose, triangle->id) * d3_dot(face, away) >= 0;
}

INLINED void find_touch(const Surroundings *around, const SetTriangle *triangle,
                        const Vec3d corners[3], Vec3d centre, Touch *touch) {
    Vec3d weights = triangle_nearest(corners, centre);
    Vec3d away = d3_sub(centre, triangle_blend(corners, weights));
    double distance = d3_length(away);
    touch->id = triangle->id;
    touch->weights = weights;
    touch->normal = distance > 0 ? d3_scale(away, 1 / distance) : d3_unit(triangle_normal(corners));
    touch->velocity = triangle->moves
                          ? d3_scale(triangle_blend(triangle->travels, weights), around->pace)
                          : (Vec3d){0};
    touch->distance = distance;
    touch->moves = triangle->moves;
}

// When gap + rise * t + bend * t^2 / 2 first comes to 0. `bend` is not above 0.
INLINED double seconds_to_close(double gap, double rise, double bend) {
    double root = sqrt(rise * rise - 2 * bend * gap);
    return rise < 0 ? 2 * gap / (root - rise) : bend < 0 ? (rise + root) / -bend : INFINITY;
}

// At least as fast as the triangle turns and stretches: the norm of its velocity's gradient.
static double turning_rate(const SetTriangle *triangle, const Vec3d corners[3], double pace) {
    Vec3d edges[2] = {d3_sub(corners[1], corners[0]), d3_sub(corners[2], corners[0])};
    Vec3d changes[2] = {d3_sub(triangle->travels[1], triangle->travels[0]),
                        d3_sub(triangle->travels[2], triangle->travels[0])};
    Vec3d face = d3_cross(edges[0], edges[1]);
    double square = d3_dot(changes[0], changes[0]) * d3_dot(edges[1], edges[1]) +
                    d3_dot(changes[1], changes[1]) * d3_dot(edges[0], edges[0]) -
                    2 * d3_dot(changes[0], changes[1]) * d3_dot(edges[0], edges[1]);
    return fabs(pace) * sqrt(MAX(square, 0) / d3_dot(face, face));
}

// For so long a plane surely stays between them.
INLINED double safe_seconds(const Search *search, const SetTriangle *triangle,
                            const Vec3d corners[3], const Arc *arc, const Touch *touch, double gap,
                            double left) {
    Vec3d pull = arc_pull(arc);
    double bend = MIN(d3_dot(pull, touch->normal), 0);
    double rise = d3_dot(arc->velocity, touch->normal);
    if (!triangle->moves)
        return seconds_to_close(gap, rise, bend);
    double pace = search->around->pace;
    double fastest = -INFINITY;
    for (int i = 0; i < 3; i++)
        fastest = MAX(fastest, pace * d3_dot(triangle->travels[i], touch->normal));
    double by_corners = seconds_to_close(gap, rise - fastest, bend);
    if (by_corners > left)
        return by_corners;
    // The far corners of a large triangle may be much faster than the place that matters, so this
    // plane turns with the triangle.
    double turning = 2 * turning_rate(triangle, corners, pace);
    Vec3d slip = d3_sub(arc->velocity, touch->velocity);
    double speed = d3_length(slip) + d3_length(pull) * left / 2;
    double by_place = seconds_to_close(gap, d3_dot(slip, touch->normal),
                                       bend - turning * (2 * speed + turning * touch->distance));
    return fmax(by_corners, isfinite(turning) ? fmin(by_place, 1 / turning) : 0);
}

// For so long the triangle stays beyond a plane that is out of reach, which settles most at once.
INLINED double seconds_beyond_plane(const Search *search, const SetTriangle *triangle) {
    const Arc *arc = search->arc;
    double seconds = search->seconds;
    Vec3d corners[3];
    corners_at(triangle, search->around->share, corners);
    Vec3d face = triangle_normal(corners);
    double height = d3_dot(d3_sub(arc->position, corners[0]), face);
    face = d3_scale(face, height < 0 ? -1 : 1);
    double fastest = triangle->moves ? -INFINITY : 0;
    for (int i = 0; triangle->moves && i < 3; i++)
        fastest = MAX(fastest, search->around->pace * d3_dot(triangle->travels[i], face));
    double rise = d3_dot(arc->velocity, face) - fastest;
    double bend = MIN(d3_dot(arc_pull(arc), face), 0);
    // The bound on the height is least at one of the ends.
    double least = fabs(height) + MIN(rise * seconds + bend * seconds * seconds / 2, 0);
    double limit = search->closest * search->radius;
    double square = d3_dot(face, face);
    if (least > 0 && least * least > limit * limit * square)
        return INFINITY;
    return height * height > search->radius * search->radius * square
               ? seconds_to_close(fabs(height) - limit * sqrt(square), rise, bend)
               : 0;
}

WIDE static void advance_to(const SetTriangle *triangle, Probe *probe, void *data) {
    Search *search = data;
    const Surroundings *around = search->around;
    double time = seconds_beyond_plane(search, triangle);
    if (!(time <= search->seconds))
        return;
    Arc arc = time > 0 ? arc_after(search->arc, time) : *search->arc;
    double limit = search->closest * search->radius;
    for (int turn = 0;; turn++) {
        Vec3d corners[3];
        corners_at(triangle, around->share + around->pace * time, corners);
        Touch touch;
        find_touch(around, triangle, corners, arc.position, &touch);
        limit = time == 0 && turn == 0 ? MIN(limit, search->closest * touch.distance) : limit;
        double gap = touch.distance - limit;
        if (gap <= NEAR_ENOUGH * limit || turn == MOST_ADVANCES) {
            if (limit > 0 && counts(around, triangle, corners, touch.normal)) {
                // Without drag the probe keeps pace with the ball, and what lies beyond is spared.
                if (arc.drag == 0)
                    probe->end = MIN(probe->end * time / search->seconds + 1e-6, probe->end);
                search->seconds = time;
                search->touches[0] = touch;
                search->count = 1;
            }
            return;
        }
        time += safe_seconds(search, triangle, corners, &arc, &touch, gap, search->seconds - time);
        if (!(time < search->seconds))
            return;
        arc = arc_after(search->arc, time);
    }
}

// The floor is a triangle that reaches further than the ball can, one radius down.
static void search_all(Search *search, Probe *probe, TriangleVisitor visit) {
    const Surroundings *around = search->around;
    probe->holdouts = around->holdouts;
    probe->parts = around->parts;
    probe->end = 1;
    set_probe(around->pose, probe, visit, search);
    if (!around->floor)
        return;
    Vec3d up = around->floor->normal;
    double height = d3_dot(d3_sub(probe->from, around->floor->position), up) + search->radius;
    double reach =
        d3_length(d3_sub(probe->to, probe->from)) + d3_length(probe->slack) + 2 * search->radius;
    if (height > reach)
        return;
    Vec3d below = d3_along(probe->from, up, -height);
    Vec3d first = d3_unit(d3_cross(up, fabs(up.x) < 0.5 ? (Vec3d){1, 0, 0} : (Vec3d){0, 1, 0}));
    Vec3d second = d3_cross(up, first);
    Vec3d back = d3_along(below, first, -2 * reach);
    visit(&(SetTriangle){{FLOOR_PART, 0},
                         .corners = {d3_along(below, first, 4 * reach),
                                     d3_along(back, second, 4 * reach),
                                     d3_along(back, second, -4 * reach)}},
          probe, search);
}

double touch_first(const Surroundings *around, const Arc *arc, double seconds, double radius,
                   double closest, Touch *touch) {
    // Drag alone does not bend the path, and only what moves cares about the pace along it.
    Vec3d bend = around->pace != 0 ? arc_pull(arc) : arc->acceleration;
    double bow = seconds * (arc->drag * seconds > 8 ? 1 / arc->drag : seconds / 8);
    // It bows to one side of its chord, so the probe lies halfway out.
    Vec3d shift = d3_scale(bend, -bow / 2);
    Probe probe = {d3_add(arc->position, shift),
                   d3_add(arc_after(arc, seconds).position, shift),
                   {around->share, around->share + around->pace * seconds},
                   d3_abs(shift),
                   .radius = MIN(closest * (1 + 2 * NEAR_ENOUGH), 1) * radius};
    Search search = {around, arc, seconds, radius, closest, touch, 0};
    search_all(&search, &probe, advance_to);
    return search.count > 0 ? search.seconds : INFINITY;
}

static void add_contact(const SetTriangle *triangle, Probe *probe, void *data) {
    Search *search = data;
    Vec3d corners[3];
    corners_at(triangle, search->around->share, corners);
    Touch touch;
    find_touch(search->around, triangle, corners, probe->from, &touch);
    if (!(touch.distance <= probe->radius) ||
        !counts(search->around, triangle, corners, touch.normal))
        return;
    Touch *touches = search->touches;
    int place = 0;
    for (; place < search->count && touches[place].distance <= touch.distance; place++)
        if (d3_dot(touches[place].normal, touch.normal) > SAME_SURFACE)
            return;
    Touch further[MOST_CONTACTS];
    int kept = 0;
    for (int i = place; i < search->count; i++)
        if (d3_dot(touches[i].normal, touch.normal) <= SAME_SURFACE)
            further[kept++] = touches[i];
    search->count = MIN(place + 1 + kept, MOST_CONTACTS);
    for (int i = place; i < search->count; i++)
        touches[i] = i == place ? touch : further[i - place - 1];
}

static Probe standing(const Surroundings *around, Vec3d centre, double radius) {
    return (Probe){
        centre,           centre,  {around->share, around->share}, .holdouts = around->holdouts,
        .radius = radius, .end = 1};
}

int touch_all(const Surroundings *around, Vec3d centre, double radius,
              Touch contacts[MOST_CONTACTS]) {
    Probe probe = standing(around, centre, CONTACT_RADII * radius);
    Search search = {around, .radius = radius, .touches = contacts};
    search_all(&search, &probe, add_contact);
    return search.count;
}

bool touch_again(const Surroundings *around, TriangleId id, Vec3d centre, double radius,
                 Touch *touch) {
    SetTriangle triangle = set_triangle(around->pose, id);
    Vec3d corners[3];
    corners_at(&triangle, around->share, corners);
    find_touch(around, &triangle, corners, centre, touch);
    return touch->distance <= CONTACT_RADII * radius && touch_is_on_face(touch) &&
           counts(around, &triangle, corners, touch->normal);
}

static void take_if_nearer(const SetTriangle *triangle, Probe *probe, void *data) {
    Search *search = data;
    Vec3d corners[3];
    corners_at(triangle, search->around->share, corners);
    Touch touch;
    find_touch(search->around, triangle, corners, probe->from, &touch);
    if (touch.distance < probe->radius && counts(search->around, triangle, corners, touch.normal)) {
        probe->radius = touch.distance;
        search->touches[0] = touch;
        search->count = 1;
    }
}

bool touch_nearest(const Surroundings *around, Vec3d centre, double reach, Touch *touch) {
    Probe probe = standing(around, centre, reach);
    Search search = {around, .touches = touch};
    set_probe(around->pose, &probe, take_if_nearer, &search);
    return search.count > 0;
}

static void stop_if_moving(const SetTriangle *triangle, Probe *probe, G_GNUC_UNUSED void *data) {
    probe->end = triangle->moves ? -1 : probe->end;
}

bool touch_is_near(const Surroundings *around, Vec3d centre, double seconds, double radius) {
    Probe probe = standing(around, centre, CONTACT_RADII * radius);
    probe.shares[1] += around->pace * seconds;
    probe.parts = PARTS_MOVING;
    if (around->pace != 0)
        set_probe(around->pose, &probe, stop_if_moving, NULL);
    return probe.end < 0;
}
