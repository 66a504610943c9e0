#include "render/scan/patches.h"

#include "render/scan/triangles.h"

// In pixels, more than rounding and snapping move a point.
static const float SLACK = 0.05F;

typedef struct {
    Tile *tile;
    const Solid *solid;
    ToPixels projection;
    float near;        // the least w that is drawn
    float outer_faces; // 1 if the viewer is outside and the mesh is not mirrored, else 0
    Shader shader;
} Walk;

typedef struct {
    Floats left, top, right, bottom, nearest;
} Extent;

// Narrows `window` to the samples of an extent, and returns whether it may show in any.
SHARED bool may_show(const Walk *walk, Extent extent, Window *window) {
    Floats left = greater(extent.left, splat(window->left));
    Floats top = greater(extent.top, splat(window->top));
    Floats right = lesser(extent.right, splat(window->right));
    Floats bottom = lesser(extent.bottom, splat(window->bottom));
    Flags seen = walk->solid->present & (left <= right) & (top <= bottom);
    if (!lanes_in(seen))
        return false;
    *window = window_round(seen, left, top, right, bottom);
    float nearest = greatest_lane(pick(seen, extent.nearest, splat(NOTHING)));
    return !tile_hides(walk->tile, cells_of(*window), nearest);
}

// How far a linear function strays from its value at a box's centre.
SHARED Floats reach_in(Triple gain, vec3s extent) {
    return magnitude(gain.x) * extent.x + magnitude(gain.y) * extent.y +
           magnitude(gain.z) * extent.z;
}

SHARED Floats greatest_in(Linear row, const TreeNode *node) {
    return linear_at(&row, triple_splat(node->centre.raw)) + reach_in(row.gain, node->extent);
}

SHARED Floats least_in(Linear row, const TreeNode *node) {
    return linear_at(&row, triple_splat(node->centre.raw)) - reach_in(row.gain, node->extent);
}

// A box that the near plane cuts has no bounds on the canvas, but may lie outside a side of the
// view.
static bool cut_box_may_show(const Walk *walk, const TreeNode *node) {
    const ToPixels *to = &walk->projection;
    Window window = walk->tile->window;
    return lanes_in(walk->solid->present & (greatest_in(to->w, node) >= walk->near) &
                    (greatest_in(linear_step(to->x, to->w, splat(1 - window.left)), node) >= 0) &
                    (greatest_in(linear_step(to->y, to->w, splat(1 - window.top)), node) >= 0) &
                    (least_in(linear_step(to->x, to->w, splat(-1 - window.right)), node) <= 0) &
                    (least_in(linear_step(to->y, to->w, splat(-1 - window.bottom)), node) <= 0));
}

static bool box_may_show(const Walk *walk, const TreeNode *node) {
    const ToPixels *to = &walk->projection;
    Triple centre = triple_splat(node->centre.raw);
    Floats w = linear_at(&to->w, centre);
    Floats least_w = w - reach_in(to->w.gain, node->extent);
    if (lanes_in(least_w > walk->near) != ALL_LANES)
        return cut_box_may_show(walk, node);
    Floats x = linear_at(&to->x, centre) / w;
    Floats y = linear_at(&to->y, centre) / w;
    Floats most_gain = 1 / least_w;
    Floats across =
        reach_in(triple_step(to->x.gain, to->w.gain, -x), node->extent) * most_gain + SLACK;
    Floats down =
        reach_in(triple_step(to->y.gain, to->w.gain, -y), node->extent) * most_gain + SLACK;
    Window window = walk->tile->window;
    return may_show(walk,
                    (Extent){x - across, y - down, x + across, y + down,
                             greatest_in(to->nearness, node) * most_gain},
                    &window);
}

SHARED Triple point_in_poses(const Solid *solid, int point) {
    uint32_t vertex = g_array_index(solid->tree->point_vertices, uint32_t, point);
    vec4s a = solid->poses[0][vertex];
    vec4s b = solid->poses[1][vertex];
    vec4s c = solid->poses[2][vertex];
    vec4s d = solid->poses[3][vertex];
    return (Triple){{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
}

SHARED Corner project(const Walk *walk, int point, bool snaps) {
    const Solid *solid = walk->solid;
    Triple own = solid->poses[0]
                     ? point_in_poses(solid, point)
                     : triple_splat(g_array_index(solid->tree->points, vec3s, point).raw);
    const ToPixels *to = &walk->projection;
    Floats x = linear_at(&to->x, own);
    Floats y = linear_at(&to->y, own);
    Floats w = linear_at(&to->w, own);
    Floats nearness = linear_at(&to->nearness, own);
    Floats weight = 1 / w;
    Corner corner = {snaps ? rounded(x * weight, 1.0F / 256) : x * weight,
                     snaps ? rounded(y * weight, 1.0F / 256) : y * weight,
                     splat(1),
                     nearness * weight,
                     weight,
                     w >= walk->near};
    Flags ahead = corner.is_ahead;
    if (lanes_in(ahead) == ALL_LANES)
        return corner;
    return (Corner){pick(ahead, corner.x, x),      pick(ahead, corner.y, y),
                    pick(ahead, corner.w, w),      pick(ahead, corner.nearness, nearness),
                    pick(ahead, weight, splat(1)), ahead};
}

static void draw_patch(Walk *walk, const TreeNode *node) {
    const Solid *solid = walk->solid;
    Corner corners[MOST_PATCH_POINTS];
    Extent extent = {splat(FLT_MAX), splat(FLT_MAX), splat(-FLT_MAX), splat(-FLT_MAX),
                     splat(NOTHING)};
    Flags ahead = ~(Flags){0};
    for (int i = 0; i < node->point_count; i++) {
        Corner corner = project(walk, node->first_point + i, true);
        corners[i] = corner;
        extent = (Extent){lesser(corner.x, extent.left), lesser(corner.y, extent.top),
                          greater(corner.x, extent.right), greater(corner.y, extent.bottom),
                          greater(corner.nearness, extent.nearest)};
        ahead &= corner.is_ahead;
    }
    Patch patch = {solid->tree->triangles + node->first_triangle,
                   node->triangle_count,
                   corners,
                   lanes_in(ahead) == ALL_LANES,
                   solid->winding != 0 ? solid->winding : node->winding * walk->outer_faces,
                   walk->tile->window};
    if (patch.all_ahead && !may_show(walk, extent, &patch.window))
        return;
    // Snapping a far corner would lift a ground that passes the camera, maybe across the lens.
    for (int i = 0; !patch.all_ahead && i < node->point_count; i++)
        corners[i] = project(walk, node->first_point + i, false);
    tile_prepare(walk->tile, cells_of(patch.window));
    shader_begin_patch(&walk->shader, node);
    triangles_draw(walk->tile, &walk->shader, &patch);
    walk->tile->stale |= cells_of(patch.window);
}

// The backs of a closed shell are hidden by its fronts, unless the near plane cuts it.
static bool shows_only_outer_faces(const Walk *walk, const TreeNode *root) {
    const Solid *solid = walk->solid;
    const View *view = stage_view(solid->stage);
    Flags is_whole = view->orthographic ? greatest_in(walk->projection.nearness, root) < -view->near
                                        : least_in(walk->projection.w, root) > view->near;
    const Linear *rows = solid->to_eye;
    Floats volume = triple_dot(rows[0].gain, triple_cross(rows[1].gain, rows[2].gain));
    return solid->role != SOLID_TRANSLUCENT && lanes_in(is_whole & (volume > 0)) == ALL_LANES;
}

void patches_draw(Tile *tile, const Solid *solid) {
    if (!lanes_in(solid->present))
        return;
    const TreeNode *nodes = solid->nodes;
    const View *view = stage_view(solid->stage);
    Walk walk;
    walk.tile = tile;
    walk.solid = solid;
    walk.projection = solid_projection(solid, tile);
    walk.near = view->orthographic ? 0 : view->near;
    if (!box_may_show(&walk, nodes))
        return;
    walk.outer_faces = solid->winding == 0 && shows_only_outer_faces(&walk, nodes);
    shader_begin(&walk.shader, solid);
    for (const TreeNode *node = nodes; node < nodes + nodes->after;) {
        bool shows = node == nodes || box_may_show(&walk, node);
        if (shows && node->triangle_count > 0)
            draw_patch(&walk, node);
        node = shows ? node + 1 : nodes + node->after;
    }
}
