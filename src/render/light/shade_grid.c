#include "render/light/shade_grid.h"

#include "image/wide.h"

typedef struct {
    GridAxis axes[3];
    ptrdiff_t strides[3];
    float *extinction; // for each unit of length
} Smoke;

// It starts as Beer's law does, and then falls more slowly, since light that is scattered out of
// the way is not lost.
INLINED float share_through(float depth) {
    float root = 1 / (1 + depth / 2);
    return root * root;
}

static void gather_extinction(const Smoke *smoke, const GridFrame *frame, const Voxels *depths,
                              float density) {
    const GridAxis *coarse = smoke->axes;
    GridAxis columns = grid_axis(frame, 0, depths->size[0]);
    GridAxis rows = grid_axis(frame, 1, depths->size[1]);
    int across = columns.count / coarse[0].count;
    const float *fine = depths->values;
    for (int z = 0; z < depths->size[2]; z++)
        for (int y = 0; y < rows.count; y++) {
            int row = y / across;
            int slice = z * coarse[2].count / depths->size[2];
            float *sums = smoke->extinction + row * smoke->strides[1] + slice * smoke->strides[2];
            float gain =
                density * rows.widths[y] * coarse[1].per_width[row] * coarse[2].per_width[slice];
            for (int column = 0; column < coarse[0].count; column++) {
                float sum = 0;
                for (int x = column * across; x < (column + 1) * across; x++)
                    sum += *fine++ * columns.widths[x];
                sums[column] += sum * coarse[0].per_width[column] * gain;
            }
        }
}

// The mean over the six directions of the axes. A cell does not shade itself.
static void add_ambient(const Smoke *smoke, int axis, vec4s *shade) {
    const GridAxis *cells = &smoke->axes[axis];
    int other = (axis + 1) % 3;
    int third = (axis + 2) % 3;
    for (int line = 0; line < smoke->axes[other].count * smoke->axes[third].count; line++) {
        ptrdiff_t first = line % smoke->axes[other].count * smoke->strides[other] +
                          line / smoke->axes[other].count * smoke->strides[third];
        float depths[2] = {0};
        for (int i = 0; i < cells->count; i++)
            for (int way = 0; way < 2; way++) {
                int cell = way ? cells->count - 1 - i : i;
                ptrdiff_t at = first + cell * smoke->strides[axis];
                shade[at].a += share_through(depths[way]) / 6;
                depths[way] += smoke->extinction[at] * cells->widths[cell];
            }
    }
}

// One cell of an axis, as a light sees it.
typedef struct {
    ptrdiff_t at, to_nearer;
    float square;   // of its distance from the light
    float pull;     // that distance over the way to its nearer neighbour, as far as that counts
    float unpulled; // the rest of `square`
} Step;

// Lists the cells from the light outwards. A neighbour counts for less as it nears the light's
// plane, so nothing jumps when the light passes it.
static void list_steps(const GridAxis *cells, ptrdiff_t stride, float light, Step *steps) {
    int before = 0;
    while (before < cells->count && cells->centres[before] < light)
        before++;
    for (int i = 0; i < cells->count; i++) {
        int cell = i < before ? before - 1 - i : i;
        int nearer = i == 0 || i == before ? cell : cell + (i < before ? 1 : -1);
        float distance = fabsf(cells->centres[cell] - light);
        float gap = fabsf(cells->centres[cell] - cells->centres[nearer]);
        float counts = gap > 0 ? saturated(2 * (distance / gap - 1)) : 0;
        steps[i] =
            (Step){cell * stride, (nearer - cell) * stride, distance * distance,
                   gap > 0 ? counts * distance / gap : 0, (1 - counts) * distance * distance};
    }
}

// Works the optical depth out from the light by upwind differences, so each cell costs the same
// however far it is. A cell is lit as its near side is.
WIDE static void add_light(const Smoke *smoke, vec3s place, const FlashLight *flash, float *depths,
                           vec4s *shade, vec4s *unshaded) {
    Step steps[3][MOST_GRID_SIDE];
    for (int axis = 0; axis < 3; axis++)
        list_steps(&smoke->axes[axis], smoke->strides[axis], place.raw[axis], steps[axis]);
    float softness = flash->radius * flash->radius;
    vec4s color = glms_vec4(flash->light, 0);
    for (const Step *z = steps[2]; z < steps[2] + smoke->axes[2].count; z++)
        for (const Step *y = steps[1]; y < steps[1] + smoke->axes[1].count; y++)
            for (const Step *x = steps[0]; x < steps[0] + smoke->axes[0].count; x++) {
                ptrdiff_t at = x->at + y->at + z->at;
                float square = x->square + y->square + z->square + FLT_MIN;
                float each = 1 / (x->pull + y->pull + z->pull + 1e-6F +
                                  (x->unpulled + y->unpulled + z->unpulled + FLT_MIN) / square);
                float nearer =
                    (x->pull * depths[at + x->to_nearer] + y->pull * depths[at + y->to_nearer] +
                     z->pull * depths[at + z->to_nearer]) *
                    each;
                depths[at] = nearer + smoke->extinction[at] * sqrtf(square) * each;
                float strength = softness / (softness + square);
                unshaded[at] = glms_vec4_muladds(color, strength, unshaded[at]);
                shade[at] = glms_vec4_muladds(color, strength * share_through(nearer), shade[at]);
            }
}

void shade_grid_fill(Voxels *shade, const GridFrame *frame, const Voxels *depths, float density,
                     const FlashScene *thrown) {
    size_t count = voxels_count(shade);
    g_autofree float *extinction = g_new0(float, count);
    Smoke smoke = {.strides = {1, shade->size[0], (ptrdiff_t)shade->size[0] * shade->size[1]},
                   .extinction = extinction};
    for (int axis = 0; axis < 3; axis++)
        smoke.axes[axis] = grid_axis(frame, axis, shade->size[axis]);
    gather_extinction(&smoke, frame, depths, density);
    vec4s *shares = memset(shade->values, 0, count * sizeof(vec4s));
    for (int axis = 0; axis < 3; axis++)
        add_ambient(&smoke, axis, shares);
    g_autofree vec4s *unshaded = g_new0(vec4s, count);
    g_autofree float *light_depths = g_new0(float, count);
    for (guint i = 0; i < thrown->light_count; i++) {
        const FlashLight *flash = &thrown->lights[i];
        vec3s place = glms_vec3_mul(grid_offsets(frame, flash->position), frame->scales);
        add_light(&smoke, place, flash, light_depths, shares, unshaded);
    }
    for (size_t i = 0; i < count; i++)
        for (int channel = 0; channel < 3; channel++)
            shares[i].raw[channel] =
                saturated(shares[i].raw[channel] / at_least(unshaded[i].raw[channel], FLT_MIN));
}

// Rays cost much, so they take a coarser grid.
void shade_grid_add_set(Voxels *shade, const GridFrame *frame, const FlashScene *thrown) {
    FlashGrid grid = {.to_eye.col[3] = glms_vec4(frame->centre, 1)};
    for (int axis = 0; axis < 3; axis++) {
        grid.axes[axis] = grid_axis(frame, axis, shade->size[axis] * 5 / 8);
        grid.to_eye.col[axis] = glms_vec4(frame->axes.col[axis], 0);
    }
    Voxels past_set = flash_shade_of(thrown, &grid);
    const int *size = shade->size;
    float *shares = shade->values;
    for (int z = 0; z < size[2]; z++)
        for (int y = 0; y < size[1]; y++)
            for (int x = 0; x < size[0]; x++, shares += shade->channels) {
                const float place[] = {((float)x + 0.5F) / (float)size[0],
                                       ((float)y + 0.5F) / (float)size[1],
                                       ((float)z + 0.5F) / (float)size[2]};
                for (int channel = 0; channel < 3; channel++)
                    shares[channel] *= voxels_at(&past_set, place, channel);
            }
    g_free(past_set.values);
}
