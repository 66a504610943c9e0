// Items are split by the surface area heuristic, over bins (Wald 2007).
#include "effect/set/box_tree.h"

#include "effect/set/triangle.h"

enum { BINS = 12, CACHE_LINE = 64 };

typedef struct {
    Box box;
    int number;
} Item;

typedef struct {
    Item *first;
    int count;
} Range;

static float middle_of(const Item *item, int axis) {
    return item->box.least.raw[axis] / 2 + item->box.greatest.raw[axis] / 2;
}

static double half_area(Box box) {
    vec3s size = glms_vec3_sub(box.greatest, box.least);
    return (double)size.x * size.y + (double)size.y * size.z + (double)size.z * size.x;
}

typedef struct {
    int axis;
    float start, per_unit;
} Binning;

static Binning binning_of(Range range) {
    Box middles = NO_BOX;
    for (const Item *item = range.first; item < range.first + range.count; item++)
        middles = box_with(middles,
                           (vec3s){{middle_of(item, 0), middle_of(item, 1), middle_of(item, 2)}});
    vec3s size = glms_vec3_sub(middles.greatest, middles.least);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return (Binning){axis, middles.least.raw[axis], BINS / size.raw[axis]};
}

static int bin_of(const Item *item, Binning binning) {
    float place = (middle_of(item, binning.axis) - binning.start) * binning.per_unit;
    return place > 0 ? (int)MIN(place, BINS - 1) : 0;
}

// The first bin of the second half, or 0 if all lie in one.
static int cheapest_cut(Range range, Binning binning) {
    Box boxes[BINS];
    int counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = NO_BOX;
    for (const Item *item = range.first; item < range.first + range.count; item++) {
        int bin = bin_of(item, binning);
        boxes[bin] = box_union(boxes[bin], item->box);
        counts[bin]++;
    }
    double areas_from[BINS];
    Box side = NO_BOX;
    for (int bin = BINS - 1; bin > 0; bin--) {
        side = box_union(side, boxes[bin]);
        areas_from[bin] = half_area(side);
    }
    int cut = 0;
    int before = 0;
    double least_cost = INFINITY;
    side = NO_BOX;
    for (int bin = 1; bin < BINS; bin++) {
        side = box_union(side, boxes[bin - 1]);
        before += counts[bin - 1];
        double cost = half_area(side) * before + areas_from[bin] * (range.count - before);
        if (before > 0 && before < range.count && cost < least_cost) {
            least_cost = cost;
            cut = bin;
        }
    }
    return cut;
}

// Leaves the first part in `range`, and returns the second.
static Range split(Range *range, int depth) {
    Binning binning = binning_of(*range);
    int cut = depth < DEEPEST_BY_AREA && range->count > 2 ? cheapest_cut(*range, binning) : 0;
    int kept = cut ? 0 : range->count / 2;
    for (int i = 0; cut && i < range->count; i++)
        if (bin_of(&range->first[i], binning) < cut) {
            Item item = range->first[i];
            range->first[i] = range->first[kept];
            range->first[kept++] = item;
        }
    Range second = {range->first + kept, range->count - kept};
    range->count = kept;
    return second;
}

// Nodes near the root are left with room, so that the many near the items are full.
static int split_node(Range parts[NODE_CHILDREN], int depth) {
    Range all = parts[0];
    if (all.count <= NODE_CHILDREN) {
        for (int i = 0; i < all.count; i++)
            parts[i] = (Range){all.first + i, 1};
        return all.count;
    }
    int64_t share = NODE_CHILDREN;
    while (share * NODE_CHILDREN < all.count)
        share *= NODE_CHILDREN;
    int count = 1;
    for (Range *largest = parts; count < NODE_CHILDREN && largest->count > share;) {
        parts[count++] = split(largest, depth);
        for (int i = 0; i < count; i++)
            largest = parts[i].count > largest->count ? &parts[i] : largest;
    }
    return count;
}

static int add_node(GArray *nodes, Range all, int depth) {
    int index = (int)nodes->len;
    g_array_set_size(nodes, nodes->len + 1);
    Range parts[NODE_CHILDREN] = {all};
    int count = split_node(parts, depth);
    for (int i = 0; i < count; i++) {
        int child =
            parts[i].count > 1 ? add_node(nodes, parts[i], depth + 1) : ~parts[i].first->number;
        g_array_index(nodes, NodeLinks, index).children[i] = child;
    }
    return index;
}

BoxTree box_tree_build(const Box *items, int count) {
    g_autofree Item *sorted = g_new(Item, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        sorted[i] = (Item){items[i], i};
    GArray *nodes = g_array_new(false, true, sizeof(NodeLinks));
    add_node(nodes, (Range){sorted, count}, 0);
    BoxTree tree = {.node_count = (int)nodes->len};
    tree.links = (NodeLinks *)g_array_free(nodes, false);
    tree.boxes = box_tree_refit(&tree, items);
    return tree;
}

void box_tree_clear(BoxTree *tree) {
    g_free(tree->links);
    g_aligned_free(tree->boxes);
    g_aligned_free(tree->slabs);
}

INLINED Box bounds_of(const NodeBoxes *node) {
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        box.least.raw[axis] = -lanes_greatest(-node->least[axis]);
        box.greatest.raw[axis] = lanes_greatest(node->greatest[axis]);
    }
    return box;
}

WIDE Box node_bounds(const NodeBoxes *node) {
    return bounds_of(node);
}

WIDE static void refit(const BoxTree *tree, const Box *items, NodeBoxes *boxes) {
    for (int node = tree->node_count; node-- > 0;)
        for (int i = 0; i < NODE_CHILDREN; i++) {
            int child = tree->links[node].children[i];
            Box box = child > 0 ? bounds_of(&boxes[child]) : child < 0 ? items[~child] : NO_BOX;
            for (int axis = 0; axis < 3; axis++) {
                boxes[node].least[axis][i] = box.least.raw[axis];
                boxes[node].greatest[axis][i] = box.greatest.raw[axis];
            }
        }
}

NodeBoxes *box_tree_refit(const BoxTree *tree, const Box *items) {
    NodeBoxes *boxes = g_aligned_alloc((size_t)tree->node_count, sizeof *boxes, CACHE_LINE);
    refit(tree, items, boxes);
    return boxes;
}

// The triangles, listed in the order of the tree.
typedef struct {
    BoxTree *tree;
    int *listed;
    int count;
} Listing;

// Fits one child's slab round the triangles that are listed from `first` on.
static void fit_slab(const Listing *listing, int first, Vec3d face, NodeSlabs *slabs, int lane) {
    vec3s normal = d3_round(d3_unit(face));
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = first; i < listing->count; i++)
        for (int corner = 0; corner < 3; corner++) {
            double height = d3_dot(d3_from(normal),
                                   d3_from(listing->tree->triangles[listing->listed[i]][corner]));
            lowest = MIN(lowest, height);
            highest = MAX(highest, height);
        }
    for (int axis = 0; axis < 3; axis++)
        slabs->normal[axis][lane] = normal.raw[axis];
    slabs->lowest[lane] = (float)(lowest - 2 * FLT_EPSILON * fabs(lowest));
    slabs->highest[lane] = (float)(highest + 2 * FLT_EPSILON * fabs(highest));
}

// Lists the triangles of a child, and returns the sum of their normals.
static Vec3d add_slabs(Listing *listing, int child) {
    if (child < 0) {
        listing->listed[listing->count++] = ~child;
        const vec3s *corners = listing->tree->triangles[~child];
        return triangle_normal(
            (Vec3d[]){d3_from(corners[0]), d3_from(corners[1]), d3_from(corners[2])});
    }
    Vec3d sum = {0};
    IntLanes children = listing->tree->links[child].children;
    for (int i = 0; i < NODE_CHILDREN && children[i] != 0; i++) {
        int first = listing->count;
        Vec3d face = add_slabs(listing, children[i]);
        fit_slab(listing, first, face, &listing->tree->slabs[child], i);
        sum = d3_along(sum, face, d3_dot(sum, face) < 0 ? -1 : 1);
    }
    return sum;
}

void box_tree_add_slabs(BoxTree *tree, const vec3s (*triangles)[3], int count) {
    g_autofree int *listed = g_new(int, (size_t)count);
    tree->slabs = g_aligned_alloc0((size_t)tree->node_count, sizeof(NodeSlabs), CACHE_LINE);
    tree->triangles = triangles;
    add_slabs(&(Listing){tree, listed, 0}, 0);
}
