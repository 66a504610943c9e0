#include "effect/lightning/bolt_set.h"

#include "effect/lightning/bolt_geometry.h"
#include "effect/set/copy_clock.h"
#include "effect/set/triangle.h"

// A surface within this many widths of its start is what a bolt comes from.
static const double SOURCE_WIDTHS = 2;

static const ShellId NO_SHELL = {-1, 0};

struct BoltSet {
    const Scene *scene;
    const Copy *copy;
    SetPlayer *player;
    GHashTable *choices; // from a Bolt to its holdouts
};

BoltSet *bolt_set_new(const Scene *scene) {
    BoltSet *set = g_new(BoltSet, 1);
    *set = (BoltSet){scene, .choices = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return set;
}

void bolt_set_free(BoltSet *set) {
    g_clear_pointer(&set->player, set_player_free);
    g_hash_table_unref(set->choices);
    g_free(set);
}

void bolt_set_enter(BoltSet *set, const Copy *copy) {
    set->copy = copy;
}

void bolt_set_forget(BoltSet *set) {
    if (set->player)
        set_player_forget(set->player);
}

static BoltSite site_at(const BoltSet *set, double time) {
    if (!set->copy)
        return (BoltSite){IN_PLACE, time};
    Instant instant = copy_instant_of(set->copy, time, NULL);
    return (BoltSite){copy_placement_at(set->copy, &instant), copy_frame_time(set->copy, time)};
}

BoltSite bolt_site(const Discharge *discharge) {
    return site_at(discharge->set, discharge_growth_time(discharge));
}

static Scenery scenery_at(const Discharge *discharge, double time) {
    BoltSet *set = discharge->set;
    const Bolt *bolt = discharge->bolt;
    set->player = set->player ? set->player : set_player_new(set->scene);
    if (!g_hash_table_contains(set->choices, bolt))
        g_hash_table_insert(set->choices, (void *)bolt,
                            scene_choose_holdouts(set->scene, bolt->holdouts));
    BoltSite site = site_at(set, time);
    SetSpan span = set_player_span(set->player, site.frame_time, false);
    return (Scenery){span.pose,
                     set_span_share(&span, site.frame_time),
                     g_hash_table_lookup(set->choices, bolt),
                     affine_from(placement_matrix(site.placement)),
                     site.placement.scale,
                     NO_SHELL};
}

static ShellId shell_of(const Scenery *scenery, TriangleId id) {
    const SetMesh *shape = scenery->pose->geometry->parts[id.part].shape;
    return (ShellId){id.part, shape->shells.roots[shape->mesh->triangles[id.triangle][0]]};
}

typedef struct {
    const Scenery *scenery;
    bool is_found;
    TriangleId id;
    Vec3d weights, place, face;
} Spot;

static bool is_left_out(const Scenery *scenery, TriangleId id) {
    return id.part == scenery->left_out.part &&
           shell_of(scenery, id).root == scenery->left_out.root;
}

// The nearest to a probe that stands, or the first on the way of one that travels.
static void take_if_first(const SetTriangle *triangle, Probe *probe, void *data) {
    Spot *spot = data;
    Vec3d corners[3];
    corners_at(triangle, probe->shares[0], corners);
    Vec3d face = triangle_normal(corners);
    if (is_left_out(spot->scenery, triangle->id) || d3_dot(face, face) == 0)
        return;
    Vec3d travel = d3_sub(probe->to, probe->from);
    Vec3d weights = {0};
    bool stands = d3_dot(travel, travel) == 0;
    double way = stands ? 0 : triangle_crossing(corners, probe->from, travel, &weights);
    if (stands) {
        weights = triangle_nearest(corners, probe->from);
        way = d3_length(d3_sub(triangle_blend(corners, weights), probe->from));
    }
    double *best = stands ? &probe->radius : &probe->end;
    if (!(way <= *best))
        return;
    *best = way;
    *spot =
        (Spot){spot->scenery, true, triangle->id, weights, triangle_blend(corners, weights), face};
}

static Spot find_spot(const Scenery *scenery, Vec3d from, Vec3d to, double reach) {
    Probe probe = {from,
                   to,
                   {scenery->share, scenery->share},
                   .holdouts = scenery->holdouts,
                   .radius = reach,
                   .end = 1};
    Spot spot = {.scenery = scenery};
    set_probe(scenery->pose, &probe, take_if_first, &spot);
    return spot;
}

// Leaves out the surface within `reach` of a point, or the solid that it is just inside.
static void leave_out_source(Scenery *scenery, Vec3d point, double reach) {
    Spot spot = find_spot(scenery, point, point, INFINITY);
    if (!spot.is_found)
        return;
    Vec3d away = d3_sub(point, spot.place);
    bool is_inside = set_winding(scenery->pose, spot.id) * d3_dot(spot.face, away) < 0 &&
                     d3_length(away) < set_shallow_depth(set_shell_bounds(scenery->pose, spot.id));
    if (is_inside || d3_length(away) < reach)
        scenery->left_out = shell_of(scenery, spot.id);
}

bool bolt_seek(const Discharge *discharge, const vec3s ends[2], double time, vec3s *place) {
    const Bolt *bolt = discharge->bolt;
    double birth = discharge_growth_time(discharge);
    Scenery scenery = scenery_at(discharge, birth);
    Vec3d from = affine_point(&scenery.to_world, d3_from(ends[0]));
    double width = discharge_value(discharge, &bolt->width, DRAW_WIDTH, birth).x;
    leave_out_source(&scenery, from, SOURCE_WIDTHS * width * scenery.unit);
    Spot spot = find_spot(&scenery, from, from, bolt->seek * scenery.unit);
    if (!spot.is_found)
        return false;

    double distance = d3_length(d3_sub(spot.place, from));
    Vec3d aim = spot.place;
    // Strands that fan out each take what is nearest on their own side.
    if (bolt->spread > 0 && bolt->type == BOLT_ARC)
        aim =
            d3_along(from, d3_unit(d3_sub(affine_point(&scenery.to_world, d3_from(ends[1])), from)),
                     distance);
    aim = d3_along(aim, d3_from(random_in_cube(hash_child(discharge->key, DRAW_WANDER))),
                   bolt->wander * distance / sqrt(2));
    spot = find_spot(&scenery, aim, aim, INFINITY);
    Spot nearer = find_spot(&scenery, from, spot.place, 0);
    spot = nearer.is_found ? nearer : spot;

    scenery = scenery_at(discharge, time);
    SetTriangle triangle = set_triangle(scenery.pose, spot.id);
    Vec3d corners[3];
    corners_at(&triangle, scenery.share, corners);
    Affine to_copy = affine_inverse(&scenery.to_world);
    *place = d3_round(affine_point(&to_copy, triangle_blend(corners, spot.weights)));
    return true;
}

Scenery scenery_of(const Discharge *discharge, vec3s origin, float scale) {
    Scenery scenery = scenery_at(discharge, discharge_growth_time(discharge));
    scenery.to_world.shift = affine_point(&scenery.to_world, d3_from(origin));
    for (int axis = 0; axis < 3; axis++)
        scenery.to_world.columns[axis] = d3_scale(scenery.to_world.columns[axis], 1.0 / scale);
    scenery.unit /= scale;
    leave_out_source(&scenery, scenery.to_world.shift, 0);
    return scenery;
}

bool scenery_blocks(const Scenery *scenery, vec3s from, vec3s to) {
    return !glms_vec3_eqv(from, to) &&
           find_spot(scenery, affine_point(&scenery->to_world, d3_from(from)),
                     affine_point(&scenery->to_world, d3_from(to)), 0)
               .is_found;
}

float scenery_room(const Scenery *scenery, vec3s point, float reach) {
    Vec3d place = affine_point(&scenery->to_world, d3_from(point));
    Spot spot = find_spot(scenery, place, place, reach * scenery->unit);
    return spot.is_found ? (float)(d3_length(d3_sub(spot.place, place)) / scenery->unit) : reach;
}
