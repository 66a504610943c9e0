// Dijkstra's search over the lines of sight between points set round each obstacle.
#include "effect/lightning/bolt_route.h"

#include "effect/lightning/bolt_detour.h"

// A way may begin and end on a surface of the set, so nothing blocks this near to its ends.
static const float END_ROOM = 0.25F;

struct Route {
    const Scenery *scenery;
    GArray *obstacles;
    GArray *waypoints; // the targets come first
    int target_count;
    bool has_detour;
};

static Waypoint *waypoint(const Route *route, guint index) {
    return &g_array_index(route->waypoints, Waypoint, index);
}

// In the space where the obstacle spans -1 to 1. It is a little smaller there, so that a point
// on its surface lies outside.
static vec3s seen_from(const Obstacle *obstacle, vec3s point) {
    vec3s half = glms_vec3_maxv(glms_vec3_scale(obstacle->size, 0.499F), glms_vec3_fill(1e-4F));
    return glms_vec3_div(glms_vec3_sub(point, obstacle->position), half);
}

static bool crosses_cube(vec3s from, vec3s way) {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (way.raw[axis] == 0) {
            if (fabsf(from.raw[axis]) >= 1)
                return false;
            continue;
        }
        float low = (-1 - from.raw[axis]) / way.raw[axis];
        float high = (1 - from.raw[axis]) / way.raw[axis];
        enters = glm_max(enters, glm_min(low, high));
        leaves = glm_min(leaves, glm_max(low, high));
    }
    return enters <= leaves;
}

static bool blocks(const Obstacle *obstacle, vec3s from, vec3s to) {
    vec3s start = seen_from(obstacle, from);
    vec3s way = glms_vec3_sub(seen_from(obstacle, to), start);
    if (obstacle->shape == OBSTACLE_BOX)
        return crosses_cube(start, way);
    float nearest = -glms_vec3_dot(start, way) / glm_max(glms_vec3_norm2(way), FLT_MIN);
    return glms_vec3_norm2(glms_vec3_muladds(way, glm_clamp_zo(nearest), start)) < 1;
}

static bool is_an_end(const Route *route, vec3s point) {
    bool found = glms_vec3_eq(point, 0);
    for (int i = 0; i < route->target_count && !found; i++)
        found = glms_vec3_eqv(point, waypoint(route, (guint)i)->position);
    return found;
}

static bool set_is_clear(const Route *route, vec3s from, vec3s to) {
    float share = fminf(END_ROOM / glms_vec3_distance(from, to), 0.5F);
    return !scenery_blocks(route->scenery,
                           is_an_end(route, from) ? glms_vec3_lerp(from, to, share) : from,
                           is_an_end(route, to) ? glms_vec3_lerp(to, from, share) : to);
}

bool route_is_clear(const Route *route, vec3s from, vec3s to) {
    for (guint i = 0; i < route->obstacles->len; i++)
        if (blocks(&g_array_index(route->obstacles, Obstacle, i), from, to))
            return false;
    return !route->scenery || set_is_clear(route, from, to);
}

bool route_has_room(const Route *route, vec3s point, float room) {
    for (guint i = 0; i < route->obstacles->len; i++) {
        Obstacle swollen = g_array_index(route->obstacles, Obstacle, i);
        swollen.size = glms_vec3_adds(swollen.size, 2 * room);
        if (blocks(&swollen, point, point))
            return false;
    }
    return !route->scenery || scenery_room(route->scenery, point, room) >= room;
}

// From a 5 x 5 x 5 grid: the points on a box's edges, or 26 directions for a sphere.
static void surround(Route *route, const Obstacle *obstacle, float clearance) {
    vec3s half = glms_vec3_adds(glms_vec3_scale(obstacle->size, 0.5F), clearance);
    for (int cell = 0; cell < 125; cell++) {
        int steps[3] = {cell % 5 - 2, cell / 5 % 5 - 2, cell / 25 - 2};
        vec3s offset = {{(float)steps[0] / 2, (float)steps[1] / 2, (float)steps[2] / 2}};
        int outer = (abs(steps[0]) == 2) + (abs(steps[1]) == 2) + (abs(steps[2]) == 2);
        bool even = ((steps[0] | steps[1] | steps[2]) & 1) == 0;
        if (obstacle->shape == OBSTACLE_BOX ? outer < 2 : outer == 0 || !even)
            continue;
        // Far enough out that neighbours see each other past the sphere.
        if (obstacle->shape == OBSTACLE_SPHERE)
            offset = glms_vec3_scale_as(offset, 1.1F);
        Waypoint added = {.position = glms_vec3_muladd(offset, half, obstacle->position),
                          .remaining = INFINITY};
        if (route_has_room(route, added.position, 0))
            g_array_append_val(route->waypoints, added);
    }
}

// Leaves the waypoints in order of `remaining`.
static void find_ways(Route *route) {
    guint count = route->waypoints->len;
    for (guint settled = 0; settled < count; settled++) {
        Waypoint *via = waypoint(route, settled);
        Waypoint *nearest = via;
        for (guint i = settled + 1; i < count; i++)
            if (waypoint(route, i)->remaining < nearest->remaining)
                nearest = waypoint(route, i);
        Waypoint moved = *via;
        *via = *nearest;
        *nearest = moved;
        for (guint i = settled + 1; i < count; i++) {
            Waypoint *other = waypoint(route, i);
            float distance = route_distance(via, other->position);
            if (distance < other->remaining &&
                route_is_clear(route, other->position, via->position)) {
                other->remaining = distance;
                other->target = via->target;
            }
        }
    }
}

static void add_detour(Route *route, const vec3s *targets, uint32_t key) {
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(vec3s));
    detour_find(route, targets, route->target_count, key, points);
    route->has_detour = points->len > 0;
    for (guint i = 0; i < points->len; i++)
        g_array_append_vals(route->waypoints,
                            &(Waypoint){g_array_index(points, vec3s, i), .remaining = INFINITY}, 1);
}

Route *route_new(const Hindrances *hindrances, const vec3s *targets, int target_count,
                 float clearance) {
    const Obstacle *obstacles = hindrances->obstacles;
    Route *route = g_new(Route, 1);
    *route = (Route){hindrances->scenery, .obstacles = g_array_new(false, false, sizeof(Obstacle)),
                     .waypoints = g_array_new(false, false, sizeof(Waypoint)),
                     .target_count = target_count};
    for (int i = 0; i < hindrances->obstacle_count; i++)
        if (!blocks(&obstacles[i], glms_vec3_zero(), glms_vec3_zero()))
            g_array_append_val(route->obstacles, obstacles[i]);
    for (int i = 0; i < target_count; i++) {
        Waypoint target = {.position = targets[i], .target = i, .final = true};
        g_array_append_val(route->waypoints, target);
    }
    for (guint i = 0; i < route->obstacles->len; i++)
        surround(route, &g_array_index(route->obstacles, Obstacle, i), clearance);
    if (route->scenery)
        add_detour(route, targets, hindrances->key);
    find_ways(route);
    return route;
}

void route_free(Route *route) {
    g_array_unref(route->obstacles);
    g_array_unref(route->waypoints);
    g_free(route);
}

const Waypoint *route_next(const Route *route, vec3s from) {
    const Waypoint *best = NULL;
    float shortest = INFINITY;
    for (guint i = 0; i < route->waypoints->len && waypoint(route, i)->remaining < shortest; i++) {
        const Waypoint *via = waypoint(route, i);
        // A way that only passes through a waypoint is as short: prefer the one further on.
        float distance = route_distance(via, from) * 1.0001F;
        if (distance * 1.0001F < shortest && route_is_clear(route, from, via->position)) {
            best = via;
            shortest = distance;
        }
    }
    if (best)
        return best;
    best = waypoint(route, 0);
    // What has lost sight of the detour heads back to it.
    for (guint i = 1; route->has_detour && i < route->waypoints->len; i++)
        if (isfinite(waypoint(route, i)->remaining) &&
            glms_vec3_distance(from, waypoint(route, i)->position) <
                glms_vec3_distance(from, best->position))
            best = waypoint(route, i);
    for (int i = 1; !route->has_detour && i < route->target_count; i++)
        if (route_distance(waypoint(route, i), from) < route_distance(best, from))
            best = waypoint(route, i);
    return best;
}
