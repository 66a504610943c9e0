#include "render/light/lattice.h"

#include "render/light/lattice_blur.h"
#include "render/post/row_jobs.h"

enum { FEWEST_NODES_ACROSS = 170, LONGEST_STEP = 32 };

// Of the light: a larger second difference calls for more nodes.
static const float MOST_BEND = 0.04F;
// Light is judged as if it were at least this many times the faintest.
static const float DIM = 1e5F;

Lattice lattice_new(const int picture_size[2]) {
    Lattice lattice = {.step = 1};
    while (lattice.step < LONGEST_STEP &&
           2 * lattice.step * FEWEST_NODES_ACROSS <= MIN(picture_size[0], picture_size[1]))
        lattice.step *= 2;
    int coarse = COARSEST * lattice.step;
    lattice.columns = (picture_size[0] + coarse - 1) / coarse * COARSEST + 1;
    lattice.rows = (picture_size[1] + coarse - 1) / coarse * COARSEST + 1;
    size_t count = (size_t)lattice.columns * (size_t)lattice.rows;
    lattice.spots = g_new(Spot, count);
    lattice.values = g_new(Catch, count);
    lattice.spare_values = g_new(Catch, count);
    lattice.flags = g_new(uint8_t, count);
    return lattice;
}

void lattice_clear(Lattice *lattice) {
    g_clear_pointer(&lattice->spots, g_free);
    g_clear_pointer(&lattice->values, g_free);
    g_clear_pointer(&lattice->spare_values, g_free);
    g_clear_pointer(&lattice->flags, g_free);
}

// The square between four known nodes.
typedef struct {
    bool is_flat, needs_nodes;
    Sight sight; // that all the nodes round it share
} Cell;

// One halving of the distance between the known nodes.
typedef struct {
    Lattice *lattice;
    const Spotting *spotting;
    int gap; // between the known nodes; 0 if there are none
    SpotLight *coarse_lights;
    Cell *cells;
    int cell_columns, cell_rows;
} Round;

// The wide lights' shadows do not count, since further nodes would only borrow them. Nor do edges,
// which get their nodes anyway.
static bool bends_along(const Round *round, int node, int stride) {
    const Spot *spot = &round->lattice->spots[node];
    const Spot *before = spot - stride;
    const Spot *after = spot + stride;
    if (!spot->holdout || before->holdout != spot->holdout || after->holdout != spot->holdout)
        return false;
    float seen = glms_vec3_hadd(spot->wide_seen) / 3;
    float sides = before->narrow + after->narrow + seen * (before->wide + after->wide);
    return fabsf(sides - 2 * (spot->narrow + seen * spot->wide)) >
           MOST_BEND * (DIM * round->spotting->faintest + sides / 2);
}

static void find_bends(const void *context, int top, int bottom) {
    const Round *round = context;
    const Lattice *lattice = round->lattice;
    int gap = round->gap;
    for (int y = top * gap; y < bottom * gap; y += gap)
        for (int x = 0; x < lattice->columns; x += gap) {
            int node = y * lattice->columns + x;
            // One on the border is judged by its neighbour.
            int across = CLAMP(x, gap, lattice->columns - 1 - gap) - x;
            int down = (CLAMP(y, gap, lattice->rows - 1 - gap) - y) * lattice->columns;
            bool bends = lattice->spots[node].holdout && lattice->flags[node] & NODE_LIT_ITSELF &&
                         (round->cell_columns < 2 || round->cell_rows < 2 ||
                          bends_along(round, node + across, gap) ||
                          bends_along(round, node + down, gap * lattice->columns));
            lattice->flags[node] =
                (uint8_t)((lattice->flags[node] & ~NODE_BENDS) | (bends ? NODE_BENDS : 0));
        }
}

static Cell judge_cell(const Round *round, int x, int y) {
    const Lattice *lattice = round->lattice;
    int gap = round->gap;
    int first = y * lattice->columns + x;
    const int corners[] = {first, first + gap, first + gap * lattice->columns,
                           first + gap * lattice->columns + gap};
    const Spot *spot = &lattice->spots[first];
    float slack = 0.25F * pixel_size_at(round->spotting, spot->position);
    Cell cell = {true, false, {UINT64_MAX, UINT64_MAX}};
    for (int i = 0; i < 4; i++) {
        cell.is_flat = cell.is_flat &&
                       (i == 0 || spots_agree(spot, &lattice->spots[corners[i]], 0.9995F, slack));
        cell.needs_nodes |= !cell.is_flat || lattice->flags[corners[i]] & NODE_BENDS;
    }
    // The wider ring lets a thin shadow be followed between the nodes that it falls on.
    int reach = cell.needs_nodes ? gap : 0;
    for (int v = MAX(y - reach, 0); v <= MIN(y + gap + reach, lattice->rows - 1); v += gap)
        for (int u = MAX(x - reach, 0); u <= MIN(x + gap + reach, lattice->columns - 1); u += gap) {
            const Sight *sight = &lattice->spots[v * lattice->columns + u].sight;
            cell.sight = (Sight){cell.sight.seen & sight->seen, cell.sight.hidden & sight->hidden};
        }
    return cell;
}

static void judge_cells(const void *context, int top, int bottom) {
    const Round *round = context;
    for (int row = top; row < bottom; row++)
        for (int column = 0; column < round->cell_columns; column++)
            round->cells[row * round->cell_columns + column] =
                judge_cell(round, column * round->gap, row * round->gap);
}

// A new node lies within one cell, or between two.
static Cell cells_at(const Round *round, int x, int y) {
    int gap = round->gap;
    const Cell *first =
        &round->cells[MAX(y - 1, 0) / gap * round->cell_columns + MAX(x - 1, 0) / gap];
    const Cell *last = &round->cells[MIN(y / gap, round->cell_rows - 1) * round->cell_columns +
                                     MIN(x / gap, round->cell_columns - 1)];
    return (Cell){first->is_flat && last->is_flat,
                  first->needs_nodes || last->needs_nodes,
                  {first->sight.seen & last->sight.seen, first->sight.hidden & last->sight.hidden}};
}

// Within flat cells. Halfway across the picture is not halfway along the surface.
static void interpolate(const Round *round, int x, int y, Cell cell) {
    const Lattice *lattice = round->lattice;
    int node = y * lattice->columns + x;
    int across = x & (round->gap - 1);
    int down = (y & (round->gap - 1)) * lattice->columns;
    const Spot *first = &lattice->spots[node - across - down];
    const Spot *last = &lattice->spots[node + across + down];
    Spot *spot = &lattice->spots[node];
    *spot = *first;
    spot->sight = cell.sight;
    lattice->flags[node] = cell.needs_nodes ? NODE_LIT_ITSELF : 0;
    if (!spot->holdout)
        return;
    float share = stage_view(round->spotting->stage)->orthographic
                      ? 0.5F
                      : first->position.z / (first->position.z + last->position.z);
    spot->position = glms_vec3_lerp(first->position, last->position, share);
    spot->wide_seen = glms_vec3_center(first->wide_seen, last->wide_seen);
    Catch *own = &lattice->values[node];
    if (cell.needs_nodes) {
        spot->normals.smooth = glms_vec3_center(first->normals.smooth, last->normals.smooth);
        catch_light(own, spot_light(round->spotting, spot, NO_AIM), spot->wide_seen);
        return;
    }
    spot->narrow = (first->narrow + last->narrow) / 2;
    spot->wide = (first->wide + last->wide) / 2;
    for (int channel = CAUGHT_LIGHT; channel < CAUGHT_LIGHT + 3; channel++)
        own->of[channel] = (own[-across - down].of[channel] + own[across + down].of[channel] +
                            own[across - down].of[channel] + own[down - across].of[channel]) /
                           4;
}

static bool may_share(const Lattice *lattice, const Spotting *spotting, const Spot *spot,
                      const Spot *other) {
    return spots_agree(spot, other, 0.8F,
                       (float)(COARSEST * lattice->step) * pixel_size_at(spotting, spot->position) /
                           2);
}

// From the coarse nodes round it that are on its surface; the next ring counts only if those are
// not. Returns whether there are any.
static bool borrow_wide_share(const Lattice *lattice, const Spotting *spotting, const int node[2],
                              Spot *spot) {
    for (int reach = COARSEST; reach <= 2 * COARSEST; reach *= 2) {
        vec4s sum = {0};
        int left = node[0] / COARSEST * COARSEST + COARSEST - reach;
        int top = node[1] / COARSEST * COARSEST + COARSEST - reach;
        for (int y = MAX(top, 0); y < MIN(node[1] + reach, lattice->rows); y += COARSEST)
            for (int x = MAX(left, 0); x < MIN(node[0] + reach, lattice->columns); x += COARSEST) {
                const Spot *other = &lattice->spots[y * lattice->columns + x];
                if (may_share(lattice, spotting, spot, other))
                    sum = glms_vec4_muladds(
                        glms_vec4(other->wide_seen, 1),
                        (float)((reach - abs(x - node[0])) * (reach - abs(y - node[1]))), sum);
            }
        if (sum.w > 0) {
            spot->wide_seen = glms_vec3_divs(glms_vec3(sum), sum.w);
            return true;
        }
    }
    return false;
}

// What some spots have found, each with the same corner of its set of aims.
typedef struct {
    vec3s tried, seen;
    float weight;
} AimSums;

static void add_finding(AimSums *sums, const SpotLight *light, float weight) {
    *sums = (AimSums){glms_vec3_muladds(light->tried, weight, sums->tried),
                      glms_vec3_muladds(light->seen, weight, sums->seen), sums->weight + weight};
}

// Each corner gets the same weight. The spot tries those that no neighbour has, or a thin holdout
// would flicker as it crossed the nodes.
static void find_wide_share(const Spotting *spotting, Spot *spot, AimSums sums[LANES]) {
    vec3s tried = {0};
    vec3s seen = {0};
    for (int corner = 0; corner < LANES; corner++) {
        if (sums[corner].weight == 0) {
            Spot copy = *spot;
            SpotLight light = spot_light(spotting, &copy, corner);
            add_finding(&sums[corner], &light, 1);
        }
        tried = glms_vec3_muladds(sums[corner].tried, 1 / sums[corner].weight, tried);
        seen = glms_vec3_muladds(sums[corner].seen, 1 / sums[corner].weight, seen);
    }
    spot->wide_seen = share_of_light(seen, tried);
}

// Any 4 by 4 coarse nodes have all the aims, and any 2 by 2 all the corners.
static int aim_at(int x, int y) {
    x /= COARSEST;
    y /= COARSEST;
    return x % 2 + y % 2 * 2 + (x / 2 % 2 + y / 2 % 2 * 2) * LANES;
}

void lattice_light_spot(const Lattice *lattice, const Spotting *spotting, const int node[2],
                        Spot *spot, Catch *caught) {
    if (!spot->holdout)
        return;
    if (!borrow_wide_share(lattice, spotting, node, spot))
        find_wide_share(spotting, spot, (AimSums[LANES]){0});
    catch_light(caught, spot_light(spotting, spot, NO_AIM), spot->wide_seen);
}

static SpotLight *coarse_light(const Round *round, int x, int y) {
    return &round->coarse_lights[y / COARSEST * (round->lattice->columns / COARSEST + 1) +
                                 x / COARSEST];
}

static void join_aims_at(const Round *round, int x, int y) {
    const Lattice *lattice = round->lattice;
    Spot *spot = &lattice->spots[y * lattice->columns + x];
    AimSums sums[LANES] = {0};
    // The first and the last of five have the same aim, and so half the weight each.
    const int reach = 2 * COARSEST;
    for (int v = MAX(y - reach, 0); v <= MIN(y + reach, lattice->rows - 1); v += COARSEST)
        for (int u = MAX(x - reach, 0); u <= MIN(x + reach, lattice->columns - 1); u += COARSEST)
            if (may_share(lattice, round->spotting, spot,
                          &lattice->spots[v * lattice->columns + u]))
                add_finding(&sums[aim_at(u, v) % LANES], coarse_light(round, u, v),
                            (abs(u - x) == reach ? 0.5F : 1) * (abs(v - y) == reach ? 0.5F : 1));
    find_wide_share(round->spotting, spot, sums);
    catch_light(&lattice->values[y * lattice->columns + x], *coarse_light(round, x, y),
                spot->wide_seen);
}

static void join_aims(const void *context, int top, int bottom) {
    const Round *round = context;
    const Lattice *lattice = round->lattice;
    for (int y = top * COARSEST; y < bottom * COARSEST; y += COARSEST)
        for (int x = 0; x < lattice->columns; x += COARSEST)
            if (lattice->spots[y * lattice->columns + x].holdout)
                join_aims_at(round, x, y);
}

// Nodes of one row that wait to be worked out together.
typedef struct {
    int count;
    int columns[LANES];
    Sight sights[LANES];
} Waiting;

static void work_out(const Round *round, Waiting *waiting, int y) {
    const Lattice *lattice = round->lattice;
    Floats x;
    for (int lane = 0; lane < LANES; lane++)
        x[lane] = (float)(waiting->columns[MIN(lane, waiting->count - 1)] * lattice->step);
    Rays rays = spotting_rays(round->spotting, x, splat((float)(y * lattice->step)));
    Spot spots[LANES];
    spots_find(round->spotting, &rays, spots);
    for (int lane = 0; lane < waiting->count; lane++) {
        int column = waiting->columns[lane];
        int node = y * lattice->columns + column;
        spots[lane].sight = spots[lane].holdout ? waiting->sights[lane] : (Sight){0};
        if (round->gap)
            lattice_light_spot(lattice, round->spotting, (const int[]){column, y}, &spots[lane],
                               &lattice->values[node]);
        else
            *coarse_light(round, column, y) =
                spot_light(round->spotting, &spots[lane], aim_at(column, y));
        lattice->spots[node] = spots[lane];
        lattice->flags[node] = NODE_CAST | NODE_LIT_ITSELF;
    }
    waiting->count = 0;
}

static void add_nodes(const void *context, int top, int bottom) {
    const Round *round = context;
    int gap = round->gap ? round->gap / 2 : COARSEST;
    for (int y = top * gap; y < bottom * gap; y += gap) {
        Waiting waiting = {0};
        bool has_known = round->gap && y % round->gap == 0;
        for (int x = has_known ? gap : 0; x < round->lattice->columns;
             x += has_known ? 2 * gap : gap) {
            Cell cell = round->gap ? cells_at(round, x, y) : (Cell){.needs_nodes = true};
            if (cell.is_flat) {
                interpolate(round, x, y, cell);
                continue;
            }
            waiting.columns[waiting.count] = x;
            waiting.sights[waiting.count] = cell.sight;
            if (++waiting.count == LANES)
                work_out(round, &waiting, y);
        }
        if (waiting.count > 0)
            work_out(round, &waiting, y);
    }
}

// A small shadow could fall between the coarse nodes. So every second node looks for one, and then
// those between that are beside one, or on an edge.
static bool may_be_shaded(const Round *round, int x, int y) {
    const Lattice *lattice = round->lattice;
    int node = y * lattice->columns + x;
    const Catch *own = &lattice->values[node];
    int across = x % 2;
    int down = y % 2 * lattice->columns;
    if ((across + down == 0) != (round->gap == 2))
        return false;
    return round->gap == 2 || lattice->flags[node] & NODE_CAST ||
           catch_has_loss(own - across - down) || catch_has_loss(own + across - down) ||
           catch_has_loss(own - across + down) || catch_has_loss(own + across + down);
}

static void add_shadow(const void *context, int top, int bottom) {
    const Round *round = context;
    const Lattice *lattice = round->lattice;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < lattice->columns;) {
            const Spot *spots[LANES] = {NULL};
            Catch *caught[LANES] = {NULL};
            for (int lane = 0; lane < LANES && x < lattice->columns; x++)
                if (may_be_shaded(round, x, y)) {
                    spots[lane] = &lattice->spots[y * lattice->columns + x];
                    caught[lane++] = &lattice->values[y * lattice->columns + x];
                }
            spots_take_shadow(round->spotting, spots, caught);
        }
}

// For every `gap`th row of nodes, or as many of them as `rows` says.
static void run(RowJob *job, const Round *round, int rows, int threads) {
    const int *size = round->spotting->stage->scene->size;
    run_row_jobs(job, round, rows, size[0] * size[1] / rows, threads);
}

void lattice_fill(Lattice *lattice, const Spotting *spotting, int threads) {
    memset(lattice->values, 0, (size_t)lattice->columns * (size_t)lattice->rows * sizeof(Catch));
    g_autofree Cell *cells =
        g_new(Cell, (size_t)(lattice->columns / 2) * (size_t)(lattice->rows / 2));
    int coarse_rows = lattice->rows / COARSEST + 1;
    g_autofree SpotLight *lights =
        g_new(SpotLight, (size_t)coarse_rows * (size_t)(lattice->columns / COARSEST + 1));
    Round round = {lattice, spotting, .coarse_lights = lights, .cells = cells};
    run(add_nodes, &round, coarse_rows, threads);
    run(join_aims, &round, coarse_rows, threads);
    for (round.gap = COARSEST; round.gap > 1; round.gap /= 2) {
        round.cell_columns = (lattice->columns - 1) / round.gap;
        round.cell_rows = (lattice->rows - 1) / round.gap;
        find_bends(&round, 0, round.cell_rows + 1);
        run(judge_cells, &round, round.cell_rows, threads);
        run(add_nodes, &round, 2 * round.cell_rows + 1, threads);
    }
    const Shadows *shadows = spotting->stage->shadows;
    for (round.gap = 2; round.gap > 0 && shadows && shadows->has_blockers; round.gap--)
        run(add_shadow, &round, lattice->rows, threads);
    lattice_blur(lattice, spotting, threads);
}
