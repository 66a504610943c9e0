#include "render/light/set_rays.h"

#include "effect/set/set_layer.h"

// So that no ray slips between two triangles.
static const float EDGE_SLACK = 1e-5F;

typedef struct {
    const PlacedPart *placed;
    const NodeBoxes *boxes;
    mat4s from_eye;
    mat3s normals_to_eye;
    bool is_void;
} Part;

struct SetRays {
    mat4s to_world;
    const SetLayer *layers[2];
    Part parts[]; // as the geometry numbers them
};

// A plane may be given no size along its normal.
static Affine with_thickness(Affine map) {
    for (int i = 0; i < 3; i++) {
        Vec3d across = d3_cross(map.columns[(i + 1) % 3], map.columns[(i + 2) % 3]);
        if (d3_length(map.columns[i]) == 0)
            map.columns[i] = d3_scale(d3_unit(across), 1e-6 * sqrt(d3_length(across)));
    }
    return map;
}

static Part part_of(const PlacedPart *placed, const Affine *eye_to_world) {
    Affine to_world = with_thickness(placed->to_world[0]);
    Part part = {placed, placed->boxes ? placed->boxes : placed->part->shape->tree.boxes,
                 .is_void = affine_determinant(&to_world) == 0};
    if (part.is_void)
        return part;
    Affine to_part = affine_inverse(&to_world);
    for (int i = 0; i < 3; i++)
        part.from_eye.col[i] =
            glms_vec4(d3_round(affine_vector(&to_part, eye_to_world->columns[i])), 0);
    part.from_eye.col[3] = glms_vec4(d3_round(affine_point(&to_part, eye_to_world->shift)), 1);
    mat3s linear = glms_mat4_pick3t(part.from_eye);
    float largest = 0;
    for (int i = 0; i < 3; i++)
        largest = fmaxf(largest, glms_vec3_max(glms_vec3_abs(linear.col[i])));
    part.normals_to_eye = glms_mat3_scale(linear, 1 / largest);
    return part;
}

SetRays *set_rays_new(const SetPose *pose, mat4s world_to_eye) {
    SetRays *set = g_malloc(sizeof *set + (size_t)pose->geometry->part_count * sizeof(Part));
    Affine to_eye = affine_from(world_to_eye);
    Affine to_world = affine_inverse(&to_eye);
    set->to_world = glms_mat4_inv_fast(world_to_eye);
    set->layers[0] = pose->geometry->still;
    set->layers[1] = pose->moving;
    Part *part = set->parts;
    for (int layer = 0; layer < 2; layer++)
        for (int i = 0; i < set->layers[layer]->count; i++)
            *part++ = part_of(&set->layers[layer]->parts[i], &to_world);
    return set;
}

void set_rays_free(SetRays *rays) {
    g_free(rays);
}

// The rays in another space.
typedef struct {
    Triple from, way, slowness;
    Floats least, greatest; // a box round them all, with a lane for each axis
} Lines;

SHARED Triple mapped(const mat4s *map, Triple given, Triple shift) {
    shift = triple_step(shift, triple_splat(map->raw[0]), given.x);
    return triple_step(triple_step(shift, triple_splat(map->raw[1]), given.y),
                       triple_splat(map->raw[2]), given.z);
}

SHARED Floats inverse_of(Floats values) {
    return 1 / pick(magnitude(values) > 1e-30F, values, splat(1e-30F));
}

SHARED Lines lines_in(const mat4s *map, const Rays *rays) {
    Triple way = mapped(map, rays->way, (Triple){0});
    Triple from = mapped(map, rays->from, triple_splat(map->raw[3]));
    Triple to = triple_step(from, way, only(rays->live, rays->end));
    Square low = transposed(
        (Floats[]){lesser(from.x, to.x), lesser(from.y, to.y), lesser(from.z, to.z), splat(0)});
    Square high = transposed(
        (Floats[]){greater(from.x, to.x), greater(from.y, to.y), greater(from.z, to.z), splat(0)});
    return (Lines){from,
                   way,
                   {inverse_of(way.x), inverse_of(way.y), inverse_of(way.z)},
                   lesser(lesser(low.at[0], low.at[1]), lesser(low.at[2], low.at[3])),
                   greater(greater(high.at[0], high.at[1]), greater(high.at[2], high.at[3]))};
}

SHARED void clip(Floats span[2], float least, float greatest, Floats from, Floats slowness) {
    Floats first = (least - from) * slowness;
    Floats last = (greatest - from) * slowness;
    span[0] = greater(lesser(first, last), span[0]);
    span[1] = lesser(greater(first, last), span[1]);
}

typedef struct {
    int top;
    int32_t children[WALK_STACK_SIZE];
} Walk;

// A bit for each child that meets the box round the rays.
SHARED int children_near(const NodeBoxes *box, const Lines *lines) {
    int bits = 0;
    UNROLLED
    for (int part = 0; part < NODE_CHILDREN / LANES; part++) {
        Flags near = ~(Flags){0};
        UNROLLED
        for (int axis = 0; axis < 3; axis++)
            near &= (((const Quad *)&box->least[axis])[part] <= lines->greatest[axis]) &
                    (((const Quad *)&box->greatest[axis])[part] >= lines->least[axis]);
        bits |= lanes_in(near) << part * LANES;
    }
    return bits;
}

// The next item whose box any of the rays meets before its end, or -1.
SHARED int next_item(Walk *walk, const NodeLinks *links, const NodeBoxes *boxes, const Lines *lines,
                     Floats end) {
    while (walk->top > 0) {
        int node = walk->children[--walk->top];
        if (node < 0)
            return ~node;
        const NodeBoxes *box = &boxes[node];
        for (int lanes = children_near(box, lines); lanes; lanes &= lanes - 1) {
            int i = __builtin_ctz((unsigned)lanes);
            Floats span[2] = {splat(0), end};
            clip(span, box->least[0][i], box->greatest[0][i], lines->from.x, lines->slowness.x);
            clip(span, box->least[1][i], box->greatest[1][i], lines->from.y, lines->slowness.y);
            clip(span, box->least[2][i], box->greatest[2][i], lines->from.z, lines->slowness.z);
            walk->children[walk->top] = links[node].children[i];
            walk->top += (links[node].children[i] != 0) &
                         (lanes_in(span[0] <= span[1] * (1 + EDGE_SLACK)) != 0);
        }
    }
    return -1;
}

SHARED vec3s corner_of(const PlacedPart *placed, int triangle, int corner) {
    const Mesh *mesh = placed->part->shape->mesh;
    uint32_t vertex = mesh->triangles[triangle][corner];
    return placed->places[0] ? glms_vec3(placed->places[0][vertex])
                             : mesh->vertices[vertex].position;
}

typedef struct {
    Flags found;
    Floats share, second, third;
} Crossing;

// Moeller and Trumbore's test.
SHARED Crossing cross_triangle(const PlacedPart *placed, int triangle, const Lines *lines,
                               Floats end) {
    vec3s corner = corner_of(placed, triangle, 0);
    vec3s first = glms_vec3_sub(corner_of(placed, triangle, 1), corner);
    vec3s second = glms_vec3_sub(corner_of(placed, triangle, 2), corner);
    Triple normal = triple_splat(glms_vec3_cross(first, second).raw);
    Triple offset = triple_sub(triple_splat(corner.raw), lines->from);
    Triple across = triple_cross(offset, lines->way);
    Floats each = 1 / triple_dot(normal, lines->way);
    Crossing crossing = {.share = triple_dot(normal, offset) * each,
                         .second = triple_dot(across, triple_splat(second.raw)) * each,
                         .third = -triple_dot(across, triple_splat(first.raw)) * each};
    crossing.found = (crossing.share > 0) & (crossing.share < end) &
                     (crossing.second >= -EDGE_SLACK) & (crossing.third >= -EDGE_SLACK) &
                     (crossing.second + crossing.third <= 1 + EDGE_SLACK);
    return crossing;
}

// A lane that is done has an end below 0. Without `hits`, any surface ends a lane.
SHARED Floats search_part(const SetRays *set, const Part *part, const Rays *rays, Floats end,
                          RayHits *hits) {
    Lines lines = lines_in(&part->from_eye, rays);
    const NodeLinks *links = part->placed->part->shape->tree.links;
    Walk walk;
    walk.top = 1;
    walk.children[0] = 0;
    for (int triangle; (triangle = next_item(&walk, links, part->boxes, &lines, end)) >= 0;) {
        Crossing crossing = cross_triangle(part->placed, triangle, &lines, end);
        end = pick(crossing.found, hits ? crossing.share : splat(-1), end);
        if (!hits && !lanes_in(end > 0))
            break;
        for (int lanes = hits ? lanes_in(crossing.found) : 0; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz((unsigned)lanes);
            hits->ids[lane] = (TriangleId){(int)(part - set->parts), triangle};
            hits->weights[lane] = (vec3s){{1 - crossing.second[lane] - crossing.third[lane],
                                           crossing.second[lane], crossing.third[lane]}};
        }
    }
    return end;
}

SHARED bool is_of_sort(const Holdout *holdout, HoldoutSort sort) {
    return sort == HOLDOUTS_ALL ||
           (sort == HOLDOUTS_THAT_CATCH ? holdout->catches : holdout->shades);
}

SHARED Floats search(const SetRays *set, const Rays *rays, HoldoutSort sort, RayHits *hits) {
    Floats end = pick(rays->live, rays->end, splat(-1));
    Lines lines = lines_in(&set->to_world, rays);
    const Part *parts = set->parts;
    for (int layer = 0; layer < 2; parts += set->layers[layer++]->count) {
        const BoxTree *tree = &set->layers[layer]->tree;
        Walk walk;
        walk.top = set->layers[layer]->count > 0;
        walk.children[0] = 0;
        for (int i; lanes_in(end > 0) &&
                    (i = next_item(&walk, tree->links, tree->boxes, &lines, end)) >= 0;)
            if (!parts[i].is_void && is_of_sort(parts[i].placed->part->holdout, sort))
                end = search_part(set, &parts[i], rays, end, hits);
    }
    return end;
}

Flags set_rays_blocked(const SetRays *set, const Rays *rays, HoldoutSort sort) {
    return rays->live & (search(set, rays, sort, NULL) < 0);
}

RayHits set_rays_cast(const SetRays *set, const Rays *rays, HoldoutSort sort) {
    RayHits hits = {0};
    hits.end = search(set, rays, sort, &hits);
    hits.found = rays->live & (hits.end < rays->end);
    return hits;
}

// Two edges, and a normal as long as they are on average.
static mat3s triangle_axes(vec3s a, vec3s b, vec3s c) {
    mat3s axes = {.col = {glms_vec3_sub(b, a), glms_vec3_sub(c, a)}};
    vec3s normal = glms_vec3_cross(axes.col[0], axes.col[1]);
    axes.col[2] = glms_vec3_scale(normal, 1 / sqrtf(MAX(glms_vec3_norm(normal), FLT_MIN)));
    return axes;
}

static vec3s normal_in_eye(const Part *part, vec3s own) {
    vec3s normal = glms_mat3_mulv(part->normals_to_eye, own);
    return glms_vec3_scale(normal, 1 / sqrtf(MAX(glms_vec3_norm2(normal), FLT_MIN)));
}

static mat3s axes_of(const PlacedPart *placed, int triangle) {
    return triangle_axes(corner_of(placed, triangle, 0), corner_of(placed, triangle, 1),
                         corner_of(placed, triangle, 2));
}

vec3s set_rays_flat_normal(const SetRays *set, TriangleId id) {
    const Part *part = &set->parts[id.part];
    return normal_in_eye(part, axes_of(part->placed, id.triangle).col[2]);
}

Normals set_rays_normals(const SetRays *set, TriangleId id, vec3s weights) {
    const Part *part = &set->parts[id.part];
    const PlacedPart *placed = part->placed;
    const Mesh *mesh = placed->part->shape->mesh;
    const vec3s *own = placed->part->rig_part->normals;
    const MeshVertex *rest[3];
    vec3s smooth = {0};
    for (int i = 0; i < 3; i++) {
        rest[i] = &mesh->vertices[mesh->triangles[id.triangle][i]];
        smooth = glms_vec3_muladds(own ? own[3 * id.triangle + i] : rest[i]->normal, weights.raw[i],
                                   smooth);
    }
    mat3s axes = axes_of(placed, id.triangle);
    // A mesh that bends has normals only at rest. They keep their slant to the triangle.
    if (placed->places[0]) {
        mat3s at_rest = triangle_axes(rest[0]->position, rest[1]->position, rest[2]->position);
        smooth = glms_mat3_mulv(glms_mat3_transpose(glms_mat3_mul(at_rest, glms_mat3_inv(axes))),
                                smooth);
    }
    Normals normals = {normal_in_eye(part, axes.col[2]), normal_in_eye(part, smooth)};
    float agreement = glms_vec3_dot(normals.flat, normals.smooth);
    normals.smooth = fabsf(agreement) > 0.1F
                         ? glms_vec3_scale(normals.smooth, copysignf(1, agreement))
                         : normals.flat;
    return normals;
}
