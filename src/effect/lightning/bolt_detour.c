// A* over a lattice that is turned at random, and made only where the search goes.
#include "effect/lightning/bolt_detour.h"

#include "effect/lightning/bolt_geometry.h"

// The lattice has CELLS_ACROSS cells to the nearest target, and ends FURTHEST from the origin.
enum { CELLS_ACROSS = 24, FURTHEST = 127, MOST_VISITS = 60000 };

// The search leans this much towards the targets, and away from cells that are close to a surface.
static const float EAGERNESS = 1.2F, CRAMPED_COST = 3;

typedef struct Cell {
    int index[3];
    vec3s position;
    float way, guess; // from the origin, and in all
    const struct Cell *before;
    GSequenceIter *place; // while it waits
    bool is_done;
} Cell;

typedef struct {
    const Route *route;
    const vec3s *targets;
    int target_count;
    vec3s axes[3]; // a cell long
    float side;
    GHashTable *cells;
    GSequence *waiting;
} Search;

static const vec3s *nearest_target(const Search *search, vec3s from) {
    const vec3s *best = search->targets;
    for (int i = 1; i < search->target_count; i++)
        if (glms_vec3_distance2(from, search->targets[i]) < glms_vec3_distance2(from, *best))
            best = &search->targets[i];
    return best;
}

static int number_of(const int index[3]) {
    return ((index[0] + FURTHEST) << 16 | (index[1] + FURTHEST) << 8) | (index[2] + FURTHEST);
}

static int by_guess(const void *first, const void *second, G_GNUC_UNUSED void *data) {
    const Cell *a = first;
    const Cell *b = second;
    if (a->guess != b->guess)
        return a->guess < b->guess ? -1 : 1;
    return number_of(a->index) - number_of(b->index);
}

static Cell *cell_at(const Search *search, const int index[3]) {
    Cell *cell = g_hash_table_lookup(search->cells, GINT_TO_POINTER(number_of(index)));
    if (cell)
        return cell;
    cell = g_new(Cell, 1);
    *cell = (Cell){{index[0], index[1], index[2]}, .way = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        cell->position = glms_vec3_muladds(search->axes[axis], (float)index[axis], cell->position);
    g_hash_table_insert(search->cells, GINT_TO_POINTER(number_of(index)), cell);
    return cell;
}

static void offer(const Search *search, Cell *cell, const Cell *before, float way) {
    g_clear_pointer(&cell->place, g_sequence_remove);
    cell->way = way;
    cell->before = before;
    cell->guess = way + EAGERNESS * glms_vec3_distance(cell->position,
                                                       *nearest_target(search, cell->position));
    cell->place = g_sequence_insert_sorted(search->waiting, cell, by_guess, NULL);
}

static void offer_neighbours(const Search *search, const Cell *cell) {
    bool is_open = route_has_room(search->route, cell->position, 1.8F * search->side);
    bool is_cramped = !is_open && !route_has_room(search->route, cell->position, search->side);
    for (int i = 0; i < 27; i++) {
        const int index[3] = {cell->index[0] + i % 3 - 1, cell->index[1] + i / 3 % 3 - 1,
                              cell->index[2] + i / 9 - 1};
        if (MAX(abs(index[0]), MAX(abs(index[1]), abs(index[2]))) > FURTHEST)
            continue;
        Cell *next = cell_at(search, index);
        float way = cell->way + glms_vec3_distance(cell->position, next->position) *
                                    (is_cramped ? CRAMPED_COST : 1);
        if (!next->is_done && way < next->way &&
            (is_open || route_is_clear(search->route, cell->position, next->position)))
            offer(search, next, cell, way);
    }
}

static const Cell *find_last_cell(const Search *search) {
    offer(search, cell_at(search, (int[3]){0}), NULL, 0);
    for (int visits = 0; visits < MOST_VISITS && !g_sequence_is_empty(search->waiting); visits++) {
        Cell *cell = g_sequence_get(g_sequence_get_begin_iter(search->waiting));
        g_clear_pointer(&cell->place, g_sequence_remove);
        cell->is_done = true;
        const vec3s *target = nearest_target(search, cell->position);
        if (glms_vec3_distance(cell->position, *target) < 3 * search->side &&
            route_is_clear(search->route, cell->position, *target))
            return cell;
        offer_neighbours(search, cell);
    }
    return NULL;
}

void detour_find(const Route *route, const vec3s *targets, int target_count, uint32_t key,
                 GArray *points) {
    g_autoptr(GHashTable) cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GSequence) waiting = g_sequence_new(NULL);
    Search search = {route, targets, target_count, .cells = cells, .waiting = waiting};
    search.side = glms_vec3_norm(*nearest_target(&search, glms_vec3_zero())) / CELLS_ACROSS;
    if (search.side == 0)
        return;
    search.axes[0] = direction_of(random_in_cube(key));
    across(search.axes[0], search.axes + 1);
    for (int axis = 0; axis < 3; axis++)
        search.axes[axis] = glms_vec3_scale(search.axes[axis], search.side);
    for (const Cell *cell = find_last_cell(&search); cell && cell->before; cell = cell->before)
        g_array_prepend_val(points, cell->position);
}
