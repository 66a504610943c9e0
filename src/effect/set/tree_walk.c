#include "effect/set/tree_walk.h"

WIDE bool node_meets(const NodeBoxes *node, Box box) {
    IntLanes meets = ~(IntLanes){0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        meets &= (node->least[axis] <= box.greatest.raw[axis]) &
                 (node->greatest[axis] >= box.least.raw[axis]);
    return lanes_bits(meets);
}

typedef struct {
    const MovingBall *ball;
    float slowness[3];
    bool stands;
} Walker;

// Items are met in the order of their squared distances from a ball that stands, and otherwise in
// that of the shares of its way. Those beyond this do not count.
INLINED float limit_of(const Walker *walker) {
    const MovingBall *ball = walker->ball;
    float radius = ball->radius + ball->slack.x + ball->slack.y + ball->slack.z;
    return ball->end < 0 ? -1 : walker->stands ? radius * radius : ball->end;
}

INLINED Lanes along_normals(const NodeSlabs *slabs, vec3s vector) {
    return slabs->normal[0] * vector.x + slabs->normal[1] * vector.y + slabs->normal[2] * vector.z;
}

// How far the ball must rise along each normal to touch the slab, and to be past it.
INLINED void find_rises(const NodeSlabs *slabs, const MovingBall *ball, Lanes rises[2]) {
    Lanes reach = lanes_abs(slabs->normal[0]) * ball->slack.x +
                  lanes_abs(slabs->normal[1]) * ball->slack.y +
                  (lanes_abs(slabs->normal[2]) * ball->slack.z + ball->radius);
    Lanes height = along_normals(slabs, ball->from);
    rises[0] = slabs->lowest - height - reach;
    rises[1] = slabs->highest - height + reach;
}

INLINED IntLanes meets_standing(const NodeBoxes *boxes, const NodeSlabs *slabs,
                                const MovingBall *ball, float limit, Lanes *order) {
    IntLanes meets = ~(IntLanes){0};
    Lanes square = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float at = ball->from.raw[axis];
        Lanes gap =
            lanes_max(lanes_max(boxes->least[axis] - at, at - boxes->greatest[axis]), (Lanes){0});
        meets &= gap <= ball->reach.raw[axis];
        square += gap * gap;
    }
    if (slabs) {
        Lanes rises[2];
        find_rises(slabs, ball, rises);
        meets &= ~((rises[0] > 0) | (rises[1] < 0));
    }
    *order = square;
    return meets & (square <= limit);
}

// A product of 0 and infinity compares false, and so changes neither end of the span.
INLINED void narrow(Lanes span[2], Lanes enters, Lanes leaves) {
    span[0] = lanes_max(enters, span[0]);
    span[1] = lanes_min(leaves, span[1]);
}

INLINED IntLanes meets_moving(const NodeBoxes *boxes, const NodeSlabs *slabs, const Walker *walker,
                              float limit, Lanes *order) {
    const MovingBall *ball = walker->ball;
    Lanes span[2] = {{0}, lanes_of(limit)};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float slowness = walker->slowness[axis];
        float at = ball->from.raw[axis];
        float reach = copysignf(ball->reach.raw[axis], slowness);
        const Lanes *near = slowness < 0 ? boxes->greatest : boxes->least;
        const Lanes *far = slowness < 0 ? boxes->least : boxes->greatest;
        narrow(span, (near[axis] - (at + reach)) * slowness, (far[axis] - (at - reach)) * slowness);
    }
    if (slabs) {
        Lanes rises[2];
        find_rises(slabs, ball, rises);
        Lanes slowness = 1 / along_normals(slabs, ball->travel);
        IntLanes falls = slowness < 0;
        narrow(span, lanes_choose(falls, rises[1], rises[0]) * slowness,
               lanes_choose(falls, rises[0], rises[1]) * slowness);
    }
    *order = span[0];
    return span[0] <= span[1];
}

typedef struct {
    int child;
    float order;
} Pending;

// Leaves the nearest on top.
INLINED int push_children(Pending *stack, int top, const NodeLinks *links, unsigned meets,
                          Lanes order) {
    for (int bottom = top; meets; meets &= meets - 1) {
        int i = __builtin_ctz(meets);
        int place = top++;
        for (; place > bottom && stack[place - 1].order < order[i]; place--)
            stack[place] = stack[place - 1];
        stack[place] = (Pending){links->children[i], order[i]};
    }
    return top;
}

INLINED void fetch_bytes(const void *start, size_t bytes) {
#pragma GCC unroll 4
    for (size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch((const char *)start + offset);
}

INLINED void fetch_ahead(const BoxTree *tree, const NodeBoxes *boxes, int child) {
    if (child > 0) {
        __builtin_prefetch(&tree->links[child]);
        fetch_bytes(&boxes[child], sizeof *boxes);
        if (tree->slabs)
            fetch_bytes(&tree->slabs[child], sizeof *tree->slabs);
    } else if (tree->triangles) {
        __builtin_prefetch(&tree->triangles[~child][0].x);
        __builtin_prefetch(&tree->triangles[~child][2].z);
    }
}

WIDE void tree_walk(const BoxTree *tree, const NodeBoxes *boxes, MovingBall *ball,
                    ItemVisitor visit, void *data) {
    vec3s travel = ball->travel;
    Walker walker = {ball,
                     {1 / travel.x, 1 / travel.y, 1 / travel.z},
                     travel.x == 0 && travel.y == 0 && travel.z == 0};
    float limit = limit_of(&walker);
    Pending stack[WALK_STACK_SIZE];
    int top = 0;
    for (int child = 0; limit >= 0;) {
        if (child >= 0) {
            const NodeLinks *links = &tree->links[child];
            const NodeSlabs *slabs = tree->slabs ? &tree->slabs[child] : NULL;
            Lanes order;
            unsigned meets = lanes_bits(
                (links->children != 0) &
                (walker.stands ? meets_standing(&boxes[child], slabs, ball, limit, &order)
                               : meets_moving(&boxes[child], slabs, &walker, limit, &order)));
            if (meets && !(meets & (meets - 1))) {
                child = links->children[__builtin_ctz(meets)];
                continue;
            }
            for (unsigned each = meets; each; each &= each - 1)
                fetch_ahead(tree, boxes, links->children[__builtin_ctz(each)]);
            top = push_children(stack, top, links, meets, order);
        } else {
            visit(~child, ball, data);
            limit = limit_of(&walker);
        }
        while (top > 0 && stack[top - 1].order > limit)
            top--;
        if (top == 0)
            return;
        child = stack[--top].child;
    }
}
