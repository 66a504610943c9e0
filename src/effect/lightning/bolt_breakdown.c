// A channel by dielectric breakdown (Niemeyer, Pietronero and Wiesmann, 1984): it grows a step at
// a time, most likely where the field is strongest, until it meets a target. The applied field
// follows the shortest ways round the obstacles, and sites lie on no lattice.
// Growth magnifies any rounding, so only exactly rounded arithmetic is used. Lengths are in steps.
#include "effect/lightning/bolt_channel.h"

#include "effect/lightning/bolt_field.h"
#include "effect/lightning/bolt_geometry.h"
#include "effect/lightning/bolt_route.h"
#include "scene/limits.h"

enum { SITES_PER_TWIG = 3, SHORTEST_BRANCH = 3 };

// This share of the way is crossed in one jump, as a streamer rises from the target.
static const float JUMP_SHARE = 0.03F;

// The trunk is about this much longer than the shortest way.
static const float WINDING = 1.35F;

// A grown step. Twig 0 is the root.
typedef struct {
    vec3s position;
    const Waypoint *via; // where it heads
    float way_left;
    int depth; // steps from the root
    int parent;
    int first_child, next_sibling; // 0 for none
    int height;                    // the steps in the longest limb that starts with this one
    int heir;                      // the child with which that limb goes on
} Twig;

typedef struct {
    const Bolt *bolt;
    uint32_t key;
    vec3s targets[MOST_TARGETS + 1];
    Scenery scenery;
    Route *route;
    GArray *twigs;
    float whole_way; // from the root to a target
    int foremost;    // the twig with the least way left
    GArray *waiting; // the twigs that are ahead of the pace
} Growing;

static Twig *twig(const Growing *growing, int index) {
    return &g_array_index(growing->twigs, Twig, index);
}

static int add_twig(Growing *growing, int parent, vec3s position) {
    int index = (int)growing->twigs->len;
    Twig added = {
        .position = position, .parent = parent, .via = route_next(growing->route, position)};
    added.depth = index ? twig(growing, parent)->depth + 1 : 0;
    added.way_left = route_distance(added.via, position);
    g_array_append_val(growing->twigs, added);
    if (added.way_left < twig(growing, growing->foremost)->way_left)
        growing->foremost = index;
    return index;
}

// The number of steps that a tree of so many segments spans, at the dimension of lightning.
static float steps_across(int segments) {
    float root = sqrtf((float)segments);
    return fmaxf(1.35F * root * sqrtf(sqrtf(root)), 4);
}

// Snapped to a fine grid, which hides the last bits of eased and fanned-out ends.
static vec3s in_steps(vec3s offset, float scale) {
    for (int axis = 0; axis < 3; axis++)
        offset.raw[axis] = roundf(glm_clamp(offset.raw[axis] * scale, -1e7F, 1e7F) * 16) / 16;
    return offset;
}

// Measures the scene in steps, `scale` to the unit, and finds the ways through it.
static void survey(Growing *growing, const Discharge *discharge, float scale) {
    const Bolt *bolt = growing->bolt;
    vec3s ends[2] = {0};
    for (int i = 0; i <= bolt->target_count; i++) {
        discharge_ends(discharge, i, discharge_growth_time(discharge), ends);
        growing->targets[i] = in_steps(glms_vec3_sub(ends[1], ends[0]), scale);
    }
    Obstacle obstacles[MOST_OBSTACLES];
    for (int i = 0; i < bolt->obstacle_count; i++) {
        obstacles[i] = bolt->obstacles[i];
        obstacles[i].position = in_steps(glms_vec3_sub(obstacles[i].position, ends[0]), scale);
        obstacles[i].size = in_steps(obstacles[i].size, scale);
    }
    g_clear_pointer(&growing->route, route_free);
    bool avoids = bolt->avoid && discharge->set;
    if (avoids)
        growing->scenery = scenery_of(discharge, ends[0], scale);
    growing->route = route_new(&(Hindrances){obstacles, bolt->obstacle_count,
                                             avoids ? &growing->scenery : NULL, growing->key},
                               growing->targets, bolt->target_count + 1, 1.5F);
    g_array_set_size(growing->twigs, 0);
    add_twig(growing, 0, glms_vec3_zero());
    growing->whole_way = twig(growing, 0)->way_left;
}

static float nearest_target_distance(const Discharge *discharge) {
    float nearest = INFINITY;
    for (int i = 0; i <= discharge->bolt->target_count; i++) {
        vec3s ends[2];
        discharge_ends(discharge, i, discharge_growth_time(discharge), ends);
        nearest = fminf(nearest, glms_vec3_distance(ends[0], ends[1]));
    }
    return nearest;
}

// Turns a unit vector by about `degrees` to a random side.
static vec3s veered(vec3s direction, float degrees, uint32_t key) {
    float angle = glm_rad(degrees);
    vec3s side = direction_of(glms_vec3_cross(direction, random_in_cube(key)));
    return direction_of(
        glms_vec3_muladds(side, angle, glms_vec3_scale(direction, 1 - angle * angle / 3)));
}

static float covered(const Growing *growing, int index) {
    return fmaxf(1 - (twig(growing, index)->way_left - 2) / growing->whole_way, 0);
}

// Two sites carry on from a twig, and one would fork.
static void offer_sites(const Growing *growing, ChargeField *field, int index) {
    const Waypoint *via = twig(growing, index)->via;
    vec3s position = twig(growing, index)->position;
    vec3s onward =
        index ? glms_vec3_sub(position, twig(growing, twig(growing, index)->parent)->position)
              : glms_vec3_zero();
    vec3s pull = direction_of(glms_vec3_sub(via->position, position));
    float near = covered(growing, index);
    vec3s direction =
        direction_of(glms_vec3_muladds(pull, 0.05F + 0.16F * near * near * near, onward));
    for (uint32_t i = 0; i < SITES_PER_TWIG; i++) {
        uint32_t key = hash_child(hash_child(growing->key, index), i);
        float degrees = i == 0 ? growing->bolt->branch_angle
                               : growing->bolt->jaggedness * (0.3F + 2 * hash_unit(key, 0));
        Site site = {.position = glms_vec3_add(position, veered(direction, degrees, key)),
                     .parent = index};
        // The root is held above the potential around it, and some is lost along the channel.
        site.potential = growing->whole_way * 1.35F - route_distance(via, site.position) -
                         0.4F * (float)twig(growing, index)->depth;
        // The room is for the kinks that are added when it is drawn.
        if (route_has_room(growing->route, site.position, 0.3F) &&
            route_is_clear(growing->route, position, site.position))
            charge_field_offer(field, site);
    }
}

// How many steps from the root a tip may be by now. The segments then last the whole way, and
// the slower tips have time to become branches.
static float pace(const Growing *growing, int step) {
    float spent = sqrtf((float)(step + 1) / (float)growing->bolt->segments);
    return WINDING * growing->whole_way * spent * sqrtf(spent) + 2;
}

// Lets the waiting twigs that are no longer ahead of the pace grow on.
static void release_twigs(Growing *growing, ChargeField *field, float depth) {
    for (guint i = growing->waiting->len; i-- > 0;) {
        int index = g_array_index(growing->waiting, int, i);
        if ((float)twig(growing, index)->depth <= depth) {
            offer_sites(growing, field, index);
            g_array_remove_index_fast(growing->waiting, i);
        }
    }
}

static void grow(Growing *growing) {
    int segments = growing->bolt->segments;
    g_autoptr(ChargeField) field = charge_field_new(segments, (segments + 1) * SITES_PER_TWIG);
    offer_sites(growing, field, 0);
    for (int step = 0; step < segments && covered(growing, growing->foremost) < 1 - JUMP_SHARE;
         step++) {
        float due = pace(growing, step);
        release_twigs(growing, field, due);
        // A higher power favours the tips, which makes up for lost time.
        float late = due / WINDING / growing->whole_way - covered(growing, growing->foremost);
        int eta = (int)glm_clamp(2.5F + 12 * late, 2, 6);
        Site site;
        if (!charge_field_take(field, eta, hash_unit(~growing->key, step), &site))
            continue;
        int index = add_twig(growing, site.parent, site.position);
        g_array_append_val(growing->waiting, index);
    }
}

// The final jump, from the foremost twig to its target. False if an obstacle is in the way.
static bool jump_to_target(Growing *growing) {
    for (int tries = 0; tries < 8 * (int)growing->whole_way + 8; tries++) {
        const Waypoint *via = twig(growing, growing->foremost)->via;
        vec3s position = twig(growing, growing->foremost)->position;
        vec3s next = via->position;
        bool far = glms_vec3_distance(position, next) > 1.5F;
        if (far) {
            vec3s direction = direction_of(glms_vec3_sub(next, position));
            uint32_t key = hash_child(growing->key + 1, tries);
            float degrees = 2 * growing->bolt->jaggedness * hash_unit(key, 0);
            next = glms_vec3_add(position, veered(direction, degrees, key));
        }
        if (!route_is_clear(growing->route, position, next))
            continue;
        int added = add_twig(growing, growing->foremost, next);
        if (!far && via->final) {
            growing->foremost = added;
            return true;
        }
    }
    return false;
}

// Splits the tree into limbs, each as long as it can be, but for the trunk.
static void find_limbs(const Growing *growing) {
    for (int i = (int)growing->twigs->len - 1; i > 0; i--) {
        Twig *child = twig(growing, i);
        Twig *parent = twig(growing, child->parent);
        child->next_sibling = parent->first_child;
        parent->first_child = i;
        if (++child->height > parent->height) {
            parent->height = child->height;
            parent->heir = i;
        }
    }
    for (int i = growing->foremost; i > 0; i = twig(growing, i)->parent)
        twig(growing, twig(growing, i)->parent)->heir = i;
    twig(growing, growing->foremost)->heir = 0;
}

// The points of the limb that starts with twig `first`, in the channel's units.
static GArray *limb_points(const Growing *growing, int first, float unit) {
    GArray *points = g_array_new(false, false, sizeof(vec3s));
    for (int i = first; i; i = twig(growing, i)->heir) {
        vec3s point = glms_vec3_divs(twig(growing, i)->position, unit);
        g_array_append_val(points, point);
    }
    return points;
}

typedef struct {
    int twig, height;
    int node; // of the channel, that it leaves
} Offshoot;

static int longest_first(const void *first, const void *second) {
    const Offshoot *a = first;
    const Offshoot *b = second;
    return a->height != b->height ? b->height - a->height : a->twig - b->twig;
}

// Adds the branches of the limb whose first twig became channel node `node`.
static void add_branches(const Growing *growing, Channel *channel, float unit, int first,
                         int node) {
    int generation = channel_node(channel, node)->generation + 1;
    if (generation > growing->bolt->generations)
        return;
    g_autoptr(GArray) offshoots = g_array_new(false, false, sizeof(Offshoot));
    for (int i = first; i; i = twig(growing, i)->heir, node++)
        for (int child = twig(growing, i)->first_child; child;
             child = twig(growing, child)->next_sibling) {
            Offshoot offshoot = {child, twig(growing, child)->height, node};
            if (child != twig(growing, i)->heir && offshoot.height >= SHORTEST_BRANCH)
                g_array_append_val(offshoots, offshoot);
        }
    g_array_sort(offshoots, longest_first);
    guint kept =
        generation == 1 ? MIN(offshoots->len, (guint)growing->bolt->branches) : offshoots->len;
    for (guint i = 0; i < kept; i++) {
        const Offshoot *offshoot = &g_array_index(offshoots, Offshoot, i);
        g_autoptr(GArray) points = limb_points(growing, offshoot->twig, unit);
        float vigour = fminf(3.0F * (float)offshoot->height / growing->whole_way, 1);
        int added = channel_add_branch(channel, offshoot->node, (void *)points->data,
                                       (int)points->len, vigour);
        add_branches(growing, channel, unit, offshoot->twig, added);
    }
}

static Channel *channel_from(const Growing *growing, bool joined) {
    int reached = twig(growing, growing->foremost)->via->target;
    vec3s target = growing->targets[reached];
    float unit = fmaxf(glms_vec3_norm(target), 1);
    Channel *channel = channel_new(direction_of(target));
    channel->target = reached;
    channel->joined = joined;
    find_limbs(growing);
    int first = twig(growing, 0)->heir;
    g_autoptr(GArray) points = limb_points(growing, first, unit);
    channel_add_trunk(channel, (void *)points->data, (int)points->len, growing->bolt->taper);
    if (first)
        add_branches(growing, channel, unit, first, 1);
    return channel;
}

Channel *channel_grow_breakdown(const Discharge *discharge) {
    const Bolt *bolt = discharge->bolt;
    Growing growing = {.bolt = bolt,
                       .key = hash_child(discharge->key, DRAW_CHANNEL),
                       .twigs = g_array_new(false, true, sizeof(Twig)),
                       .waiting = g_array_new(false, false, sizeof(int))};
    float steps = steps_across(bolt->segments);
    float scale = steps / fmaxf(nearest_target_distance(discharge), 1e-12F);
    survey(&growing, discharge, scale);
    // A detour calls for longer steps.
    if (growing.whole_way > 1.1F * steps)
        survey(&growing, discharge, scale * steps / growing.whole_way);
    growing.whole_way = fminf(growing.whole_way, 4 * steps);
    grow(&growing);
    Channel *channel = channel_from(&growing, jump_to_target(&growing));
    route_free(growing.route);
    g_array_unref(growing.twigs);
    g_array_unref(growing.waiting);
    return channel;
}
