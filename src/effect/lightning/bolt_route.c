// Dijkstra's search over the lines of sight between points set round each obstacle.
#include "effect/lightning/bolt_route.h"

struct Route {
    GArray *obstacles;
    GArray *waypoints; // the targets come first
    int target_count;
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

bool route_is_clear(const Route *route, vec3s from, vec3s to) {
    for (guint i = 0; i < route->obstacles->len; i++)
        if (blocks(&g_array_index(route->obstacles, Obstacle, i), from, to))
            return false;
    return true;
}

bool route_has_room(const Route *route, vec3s point, float room) {
    for (guint i = 0; i < route->obstacles->len; i++) {
        Obstacle swollen = g_array_index(route->obstacles, Obstacle, i);
        swollen.size = glms_vec3_adds(swollen.size, 2 * room);
        if (blocks(&swollen, point, point))
            return false;
    }
    return true;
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

Route *route_new(const Obstacle *obstacles, int obstacle_count, const vec3s *targets,
                 int target_count, float clearance) {
    Route *route = g_new(Route, 1);
    *route = (Route){.obstacles = g_array_new(false, false, sizeof(Obstacle)),
                     .waypoints = g_array_new(false, false, sizeof(Waypoint)),
                     .target_count = target_count};
    for (int i = 0; i < obstacle_count; i++)
        if (!blocks(&obstacles[i], glms_vec3_zero(), glms_vec3_zero()))
            g_array_append_val(route->obstacles, obstacles[i]);
    for (int i = 0; i < target_count; i++) {
        Waypoint target = {.position = targets[i], .target = i, .final = true};
        g_array_append_val(route->waypoints, target);
    }
    for (guint i = 0; i < route->obstacles->len; i++)
        surround(route, &g_array_index(route->obstacles, Obstacle, i), clearance);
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
    for (int i = 1; i < route->target_count; i++)
        if (route_distance(waypoint(route, i), from) < route_distance(best, from))
            best = waypoint(route, i);
    return best;
}
