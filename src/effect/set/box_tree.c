// Items are split by the surface area heuristic, over bins (Wald 2007).
#include "effect/set/box_tree.h"

#include <string.h>

// Below DEEPEST_BY_AREA items are halved by count, which bounds the depth and so a walk's stack.
enum { BINS = 12, DEEPEST_BY_AREA = 24, STACK_SIZE = 3 * (DEEPEST_BY_AREA + 16) + 4 };

typedef int32_t Mask4 __attribute__((vector_size(16)));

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

static int add_node(GArray *nodes, Range all, int depth) {
    int index = (int)nodes->len;
    g_array_set_size(nodes, nodes->len + 1);
    Range parts[4] = {all};
    for (int i = 0; all.count <= 4 && i < all.count; i++)
        parts[i] = (Range){all.first + i, 1};
    for (int count = 1; all.count > 4 && count < 4; count++) {
        Range *largest = parts;
        for (int i = 1; i < count; i++)
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        parts[count] = split(largest, depth);
    }
    for (int i = 0; i < 4; i++) {
        int child = parts[i].count > 1    ? add_node(nodes, parts[i], depth + 1)
                    : parts[i].count == 1 ? ~parts[i].first->number
                                          : 0;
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
    g_free(tree->boxes);
}

Box node_bounds(const NodeBoxes *node) {
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        Float4 low = node->least[axis];
        Float4 high = node->greatest[axis];
        box.least.raw[axis] = MIN(MIN(low[0], low[1]), MIN(low[2], low[3]));
        box.greatest.raw[axis] = MAX(MAX(high[0], high[1]), MAX(high[2], high[3]));
    }
    return box;
}

NodeBoxes *box_tree_refit(const BoxTree *tree, const Box *items) {
    NodeBoxes *boxes = g_new(NodeBoxes, (size_t)tree->node_count);
    for (int node = tree->node_count; node-- > 0;)
        for (int i = 0; i < 4; i++) {
            int child = tree->links[node].children[i];
            Box box = child > 0 ? node_bounds(&boxes[child]) : child < 0 ? items[~child] : NO_BOX;
            for (int axis = 0; axis < 3; axis++) {
                boxes[node].least[axis][i] = box.least.raw[axis];
                boxes[node].greatest[axis][i] = box.greatest.raw[axis];
            }
        }
    return boxes;
}

// A bit for each lane that is set.
static inline unsigned bits_of(Mask4 mask) {
#ifdef __SSE__
    return (unsigned)__builtin_ia32_movmskps((Float4)mask);
#else
    return (mask[0] & 1U) | (mask[1] & 2U) | (mask[2] & 4U) | (mask[3] & 8U);
#endif
}

bool node_meets(const NodeBoxes *node, Box box) {
    Mask4 meets = ~(Mask4){0};
    for (int axis = 0; axis < 3; axis++)
        meets &= (node->least[axis] <= box.greatest.raw[axis]) &
                 (node->greatest[axis] >= box.least.raw[axis]);
    return bits_of(meets);
}

static inline Float4 greater(Float4 a, Float4 b) {
    Float4 result;
    for (int i = 0; i < 4; i++)
        result[i] = a[i] > b[i] ? a[i] : b[i];
    return result;
}

static inline Float4 lesser(Float4 a, Float4 b) {
    Float4 result;
    for (int i = 0; i < 4; i++)
        result[i] = a[i] < b[i] ? a[i] : b[i];
    return result;
}

// A MovingBox with each number in all four lanes.
typedef struct {
    Float4 least[3], greatest[3]; // as it sets off
    Float4 from[3], slowness[3];
    bool falls[3];
    bool stands;
    float limit; // of the order
} Lanes;

static inline void spread_size(Lanes *lanes, const MovingBox *box) {
    for (int axis = 0; axis < 3; axis++) {
        lanes->least[axis] = lanes->from[axis] - box->padding.raw[axis];
        lanes->greatest[axis] = lanes->from[axis] + box->padding.raw[axis];
    }
    lanes->limit = box->end < 0 ? -1 : lanes->stands ? box->radius * box->radius : box->end;
}

static inline void spread(Lanes *lanes, const MovingBox *box) {
    lanes->stands = box->travel.x == 0 && box->travel.y == 0 && box->travel.z == 0;
    for (int axis = 0; axis < 3; axis++) {
        float at = box->from.raw[axis];
        float slowness = 1 / box->travel.raw[axis];
        lanes->from[axis] = (Float4){at, at, at, at};
        lanes->slowness[axis] = (Float4){slowness, slowness, slowness, slowness};
        lanes->falls[axis] = slowness < 0;
    }
    spread_size(lanes, box);
}

// Which children a box that stands meets, and their squared distances.
static inline Mask4 meets_standing(const NodeBoxes *node, const Lanes *lanes, Float4 *order) {
    Mask4 meets = ~(Mask4){0};
    Float4 square = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        Float4 at = lanes->from[axis];
        Float4 gap =
            greater(greater(node->least[axis] - at, at - node->greatest[axis]), (Float4){0});
        meets &= (node->least[axis] <= lanes->greatest[axis]) &
                 (node->greatest[axis] >= lanes->least[axis]);
        square += gap * gap;
    }
    *order = square;
    return meets & (square <= lanes->limit);
}

// Which children a box that travels meets, and at what shares of the way.
static inline Mask4 meets_moving(const NodeBoxes *node, const Lanes *lanes, Float4 *order) {
    Float4 enters = {0};
    Float4 leaves = enters + lanes->limit;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const Float4 ends[2] = {(node->least[axis] - lanes->greatest[axis]) * lanes->slowness[axis],
                                (node->greatest[axis] - lanes->least[axis]) *
                                    lanes->slowness[axis]};
        // 0 times infinity compares false, and so changes neither.
        enters = greater(ends[lanes->falls[axis]], enters);
        leaves = lesser(ends[!lanes->falls[axis]], leaves);
    }
    *order = enters;
    return enters <= leaves;
}

typedef struct {
    int child;
    float order;
} Pending;

// Leaves the nearest on top.
static inline int push_children(Pending *stack, int top, const int32_t *children, unsigned meets,
                                Float4 order) {
    for (int bottom = top; meets; meets &= meets - 1) {
        int i = __builtin_ctz(meets);
        int place = top++;
        for (; place > bottom && stack[place - 1].order < order[i]; place--)
            stack[place] = stack[place - 1];
        stack[place] = (Pending){children[i], order[i]};
    }
    return top;
}

void box_tree_walk(const BoxTree *tree, const NodeBoxes *boxes, MovingBox *box, ItemVisitor visit,
                   void *data) {
    Lanes lanes;
    spread(&lanes, box);
    Pending stack[STACK_SIZE];
    int top = 0;
    for (int child = 0; lanes.limit >= 0;) {
        if (child >= 0) {
            Float4 order;
            Mask4 children;
            memcpy(&children, tree->links[child].children, sizeof children);
            unsigned meets = bits_of((children != 0) &
                                     (lanes.stands ? meets_standing(&boxes[child], &lanes, &order)
                                                   : meets_moving(&boxes[child], &lanes, &order)));
            if (meets && !(meets & (meets - 1))) {
                child = tree->links[child].children[__builtin_ctz(meets)];
                continue;
            }
            for (unsigned each = meets; each; each &= each - 1) {
                int next = tree->links[child].children[__builtin_ctz(each)];
                __builtin_prefetch(&boxes[MAX(next, 0)]);
                __builtin_prefetch(&boxes[MAX(next, 0)].greatest[2]);
                __builtin_prefetch(&tree->links[MAX(next, 0)]);
            }
            top = push_children(stack, top, tree->links[child].children, meets, order);
        } else {
            visit(~child, box, data);
            spread_size(&lanes, box);
        }
        while (top > 0 && stack[top - 1].order > lanes.limit)
            top--;
        if (top == 0)
            return;
        child = stack[--top].child;
    }
}
