#include "effect/shapes.h"

#include "base/curve.h"
#include "base/hash.h"

// What each of a point's random values is for. Changing a number changes users' pictures.
enum { FOR_X, FOR_Y, FOR_Z, FOR_CHOICE, FOR_SIZE, FOR_RADIUS, FOR_THICKNESS, FOR_HEIGHT };

// A shape that is made of parts, such as triangles or rows of pixels, chooses one by its weight.
struct ShapeSampler {
    const Shape *shape;
    int part_count;
    double *weight_before; // of each part, and then of all
};

typedef struct {
    vec3s random;  // each even in [0, 1)
    double choice; // likewise, but fine enough for millions of parts
    vec3s size;
    float radius, thickness, height;
    bool surface;
} Draws;

static void triangle_of(const Mesh *mesh, int index, vec3s size, vec3s *corner, vec3s edges[2]) {
    *corner = glms_vec3_mul(mesh->vertices[mesh->triangles[index][0]].position, size);
    for (int i = 0; i < 2; i++)
        edges[i] = glms_vec3_sub(
            glms_vec3_mul(mesh->vertices[mesh->triangles[index][i + 1]].position, size), *corner);
}

static const Mesh *mesh_of(const Shape *shape) {
    return shape->type == SHAPE_MESH                  ? shape->mesh.mesh
           : shape->type == SHAPE_PATH && shape->fill ? shape->path->inside
                                                      : NULL;
}

// A path has no `size`, but one may be left over from a kind.
static vec3s scale_of(const Shape *shape, vec3s size) {
    return shape->type == SHAPE_PATH ? glms_vec3_one() : size;
}

static double triangle_weight(const Shape *shape, int index) {
    vec3s corner;
    vec3s edges[2];
    triangle_of(mesh_of(shape), index, scale_of(shape, value_at(&shape->size, 0)), &corner, edges);
    vec3s normal = glms_vec3_cross(edges[0], edges[1]);
    return hypot(hypot((double)normal.x, (double)normal.y), (double)normal.z);
}

static double alpha_at(const Image *image, int x, int y) {
    return fmaxf(image_sample(image, 4 * ((size_t)y * (size_t)image->width + (size_t)x) + 3), 0);
}

static double row_weight(const Shape *shape, int y) {
    double sum = 0;
    for (int x = 0; x < shape->image->width; x++)
        sum += alpha_at(shape->image, x, y);
    return sum;
}

static void weigh_parts(ShapeSampler *sampler, int count, double (*weight)(const Shape *, int)) {
    sampler->part_count = count;
    sampler->weight_before = g_new0(double, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        sampler->weight_before[i + 1] = sampler->weight_before[i] + weight(sampler->shape, i);
}

ShapeSampler *shape_sampler_new(const Shape *shape) {
    ShapeSampler *sampler = g_new0(ShapeSampler, 1);
    sampler->shape = shape;
    if (mesh_of(shape))
        weigh_parts(sampler, mesh_of(shape)->triangle_count, triangle_weight);
    if (shape->type == SHAPE_IMAGE)
        weigh_parts(sampler, shape->image->height, row_weight);
    return sampler;
}

void shape_sampler_free(ShapeSampler *sampler) {
    if (sampler)
        g_free(sampler->weight_before);
    g_free(sampler);
}

double shape_area(const ShapeSampler *sampler) {
    const Shape *shape = sampler->shape;
    double weight = sampler->weight_before ? sampler->weight_before[sampler->part_count] : 0;
    vec3s size = glms_vec3_abs(value_at(&shape->size, 0));
    double faces = size.x * size.y + size.y * size.z + size.z * size.x;
    double circle = G_PI * glm_pow2(value_number_at(&shape->radius, 0));
    switch (shape->type) {
    case SHAPE_MESH:
    case SHAPE_PATH:
        return weight / 2;
    case SHAPE_IMAGE:
        return weight * glm_pow2(size.x / (float)shape->image->width);
    case SHAPE_BOX:
        return glms_vec3_min(size) == 0 ? faces : 2 * faces * shape->surface;
    case SHAPE_SPHERE:
        return 4 * circle * shape->surface;
    case SHAPE_DISC:
        return circle * !shape->surface;
    default:
        return 0;
    }
}

// Returns -1 if no part has weight. `rest` is how much of the part's weight the choice passes.
static int choose_part(const ShapeSampler *sampler, double choice, double *rest) {
    double total = sampler->weight_before[sampler->part_count];
    int part =
        last_at_most(sampler->weight_before, sizeof(double), sampler->part_count, choice * total);
    *rest = choice * total - sampler->weight_before[part];
    return total > 0 ? part : -1;
}

static vec3s in_mesh(const ShapeSampler *sampler, const Draws *draws) {
    double rest = 0;
    int triangle = choose_part(sampler, draws->choice, &rest);
    if (triangle < 0)
        return glms_vec3_zero();
    vec3s corner;
    vec3s edges[2];
    triangle_of(mesh_of(sampler->shape), triangle, scale_of(sampler->shape, draws->size), &corner,
                edges);
    vec3s weights = draws->random;
    if (weights.x + weights.y > 1)
        weights = glms_vec3_sub(glms_vec3_one(), weights);
    return glms_vec3_muladds(edges[1], weights.y, glms_vec3_muladds(edges[0], weights.x, corner));
}

static vec3s in_image(const ShapeSampler *sampler, const Draws *draws) {
    const Image *image = sampler->shape->image;
    double rest = 0;
    int row = choose_part(sampler, draws->choice, &rest);
    if (row < 0)
        return glms_vec3_zero();
    int column = 0;
    for (int x = 0; x < image->width && rest >= 0; x++) {
        double alpha = alpha_at(image, x, row);
        column = alpha > 0 ? x : column;
        rest -= alpha;
    }
    vec3s pixels = {{(float)column + draws->random.x - (float)image->width / 2,
                     (float)image->height / 2 - (float)row - draws->random.y, 0}};
    return glms_vec3_scale(pixels, draws->size.x / (float)image->width);
}

static vec3s in_box(const Draws *draws) {
    vec3s point = glms_vec3_subs(draws->random, 0.5F);
    if (draws->surface) {
        vec3s edges = glms_vec3_abs(draws->size);
        double areas[] = {edges.y * edges.z, edges.z * edges.x, edges.x * edges.y};
        double choice = draws->choice * (areas[0] + areas[1] + areas[2]);
        int axis = (choice >= areas[0]) + (choice >= areas[0] + areas[1]);
        point.raw[axis] = copysignf(0.5F, point.raw[axis]);
    }
    return glms_vec3_mul(point, draws->size);
}

// On a circle about Y, at a share of a turn.
static vec3s on_circle(float share, float radius, float y) {
    float angle = 2 * GLM_PIf * share;
    return (vec3s){{radius * cosf(angle), y, radius * sinf(angle)}};
}

// From a circle's centre, as a share of its radius.
static float reach_of(const Draws *draws) {
    return draws->surface ? 1 : sqrtf(draws->random.y);
}

static vec3s in_sphere(const Draws *draws) {
    float y = 2 * draws->random.y - 1;
    float depth = draws->surface ? 1 : cbrtf(draws->random.z);
    return glms_vec3_scale(on_circle(draws->random.x, sqrtf(1 - y * y), y), draws->radius * depth);
}

static vec3s in_ring(const Draws *draws) {
    vec3s tube = on_circle(draws->random.z, reach_of(draws) * draws->thickness / 2, 0);
    // The tube's outer side is the longer, so it takes some of the inner side's points.
    if (2 * draws->choice * draws->radius >= draws->radius + tube.x)
        tube.x = -tube.x;
    return on_circle(draws->random.x, draws->radius + tube.x, tube.z);
}

static vec3s in_cone(const Draws *draws) {
    float rise = draws->surface ? sqrtf(draws->random.z) : cbrtf(draws->random.z);
    return glms_vec3_scale(
        on_circle(draws->random.x, draws->radius * reach_of(draws), draws->height), rise);
}

int cloud_index(const PointCloud *cloud, uint32_t number) {
    // A prime above any count, so it has no factor in common with one.
    const uint64_t stride = 2654435761U;
    return (int)(number * stride % (uint64_t)cloud->count);
}

vec3s shape_point(const ShapeSampler *sampler, uint32_t key, uint32_t number) {
    const Shape *shape = sampler->shape;
    Draws draws = {
        .random = {{hash_unit(key, FOR_X), hash_unit(key, FOR_Y), hash_unit(key, FOR_Z)}},
        .choice = hash_child(key, FOR_CHOICE) * 0x1p-32,
        .size = value_draw(&shape->size, 0, hash_child(key, FOR_SIZE)),
        .radius = value_draw(&shape->radius, 0, hash_child(key, FOR_RADIUS)).x,
        .thickness = value_draw(&shape->thickness, 0, hash_child(key, FOR_THICKNESS)).x,
        .height = value_draw(&shape->height, 0, hash_child(key, FOR_HEIGHT)).x,
        .surface = shape->surface,
    };
    switch (shape->type) {
    case SHAPE_POINT:
        break;
    case SHAPE_LINE:
        return glms_vec3_scale(draws.size, draws.random.x - 0.5F);
    case SHAPE_BOX:
        return in_box(&draws);
    case SHAPE_SPHERE:
        return in_sphere(&draws);
    case SHAPE_DISC:
        return on_circle(draws.random.x, draws.radius * reach_of(&draws), 0);
    case SHAPE_RING:
        return in_ring(&draws);
    case SHAPE_CONE:
        return in_cone(&draws);
    case SHAPE_MESH:
        return in_mesh(sampler, &draws);
    case SHAPE_IMAGE:
        return in_image(sampler, &draws);
    case SHAPE_PATH:
        return shape->fill ? in_mesh(sampler, &draws) : path_point(shape->path, draws.choice);
    case SHAPE_POINTS:
        return glms_vec3_mul(shape->cloud->positions[cloud_index(shape->cloud, number)],
                             draws.size);
    }
    return glms_vec3_zero();
}
