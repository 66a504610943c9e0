#include "effect/set/set_queries.h"

#include "effect/set/triangle.h"

typedef struct {
    bool is_found, wants_any;
    SetTriangle triangle;
    Vec3d weights;
} Finding;

static bool report(const Finding *finding, Vec3d asker, SetHit *hit) {
    if (!finding->is_found)
        return false;
    const SetTriangle *triangle = &finding->triangle;
    Vec3d place = triangle_blend(triangle->corners, finding->weights);
    Vec3d normal = d3_unit(triangle_normal(triangle->corners));
    Vec3d away = d3_sub(asker, place);
    *hit = (SetHit){triangle->id,
                    d3_round(finding->weights),
                    d3_round(place),
                    d3_round(d3_scale(normal, d3_dot(normal, away) < 0 ? -1 : 1)),
                    d3_round(triangle_blend(triangle->travels, finding->weights)),
                    (float)d3_length(away)};
    return true;
}

static void take_if_crossed(const SetTriangle *triangle, Probe *probe, void *data) {
    Finding *finding = data;
    Vec3d weights;
    double share =
        triangle_crossing(triangle->corners, probe->from, d3_sub(probe->to, probe->from), &weights);
    if (share > probe->end)
        return;
    *finding = (Finding){true, finding->wants_any, *triangle, weights};
    probe->end = finding->wants_any ? -1 : share;
}

static Probe ray(const bool *holdouts, vec3s from, vec3s to) {
    return (Probe){d3_from(from), d3_from(to), .holdouts = holdouts, .end = 1};
}

bool set_cast(const SetPose *pose, const bool *holdouts, vec3s from, vec3s to, SetHit *hit) {
    Probe probe = ray(holdouts, from, to);
    Finding finding = {0};
    set_probe(pose, &probe, take_if_crossed, &finding);
    return report(&finding, probe.from, hit);
}

bool set_blocks(const SetPose *pose, const bool *holdouts, vec3s from, vec3s to) {
    Probe probe = ray(holdouts, from, to);
    Finding finding = {.wants_any = true};
    set_probe(pose, &probe, take_if_crossed, &finding);
    return finding.is_found;
}

static void take_if_nearer(const SetTriangle *triangle, Probe *probe, void *data) {
    Vec3d weights = triangle_nearest(triangle->corners, probe->from);
    double distance = d3_length(d3_sub(triangle_blend(triangle->corners, weights), probe->from));
    if (!(distance < probe->radius) || d3_length(triangle_normal(triangle->corners)) == 0)
        return;
    *(Finding *)data = (Finding){true, false, *triangle, weights};
    probe->radius = distance;
}

bool set_nearest(const SetPose *pose, const bool *holdouts, vec3s point, float reach, SetHit *hit) {
    Probe probe = ray(holdouts, point, point);
    probe.radius = reach;
    Finding finding = {0};
    set_probe(pose, &probe, take_if_nearer, &finding);
    return report(&finding, probe.from, hit);
}

typedef struct {
    const SetPose *pose;
    int depth; // how many more closed surfaces the ray leaves than it enters
} Crossings;

static void count_crossing(const SetTriangle *triangle, Probe *probe, void *data) {
    Crossings *crossings = data;
    Vec3d travel = d3_sub(probe->to, probe->from);
    Vec3d weights;
    Vec3d corners[3];
    corners_at(triangle, probe->shares[0], corners);
    if (triangle_crossing(corners, probe->from, travel, &weights) <= 1)
        crossings->depth += set_winding(crossings->pose, triangle->id) *
                            (d3_dot(triangle_normal(corners), travel) > 0 ? 1 : -1);
}

bool set_contains(const SetPose *pose, const bool *holdouts, Vec3d point, double share) {
    // No modelled edge lies along it.
    static const Vec3d ASKEW = {0.2718281828, 0.9092974268, 0.3151592653};
    Box bounds = set_pose_bounds(pose);
    if (!box_holds(bounds, d3_round(point)))
        return false;
    Probe probe = {point, .shares = {share, share}, .holdouts = holdouts, .end = 1};
    probe.to = d3_along(probe.from, ASKEW, 2 * glms_vec3_distance(bounds.least, bounds.greatest));
    Crossings crossings = {pose, 0};
    set_probe(pose, &probe, count_crossing, &crossings);
    return crossings.depth > 0;
}

void set_each_triangle(const SetPose *pose, const bool *holdouts, Box box, TriangleVisitor visit,
                       void *data) {
    Vec3d centre = d3_lerp(d3_from(box.least), d3_from(box.greatest), 0.5);
    Probe probe = {
        centre,  centre, {0, 1}, d3_sub(d3_from(box.greatest), centre), .holdouts = holdouts,
        .end = 1};
    set_probe(pose, &probe, visit, data);
}
