#include "effect/set/set_queries.h"

#include "effect/set/triangle.h"

typedef struct {
    bool is_found;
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
    *finding = (Finding){true, *triangle, weights};
    probe->end = share;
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

static void take_if_nearer(const SetTriangle *triangle, Probe *probe, void *data) {
    Vec3d weights = triangle_nearest(triangle->corners, probe->from);
    double distance = d3_length(d3_sub(triangle_blend(triangle->corners, weights), probe->from));
    if (!(distance < probe->radius) || d3_length(triangle_normal(triangle->corners)) == 0)
        return;
    *(Finding *)data = (Finding){true, *triangle, weights};
    probe->radius = distance;
}

bool set_nearest(const SetPose *pose, const bool *holdouts, vec3s point, float reach, SetHit *hit) {
    Probe probe = ray(holdouts, point, point);
    probe.radius = reach;
    Finding finding = {0};
    set_probe(pose, &probe, take_if_nearer, &finding);
    return report(&finding, probe.from, hit);
}

void set_each_triangle(const SetPose *pose, const bool *holdouts, Box box, TriangleVisitor visit,
                       void *data) {
    Vec3d centre = d3_lerp(d3_from(box.least), d3_from(box.greatest), 0.5);
    Probe probe = {
        centre,  centre, {0, 1}, d3_sub(d3_from(box.greatest), centre), .holdouts = holdouts,
        .end = 1};
    set_probe(pose, &probe, visit, data);
}
