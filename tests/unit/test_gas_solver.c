// Holds the solver to formulas.
#include "gases.h"

#include "base/hash.h"
#include "effect/gas/projection.h"

// A ball of smoke that is given once, in air where nothing else happens. Cells are 0.125 wide.
static const char PUFF[] =
    "gas: {g: {size: 8, cells: 64, buoyancy: 0, cooling: 0, fade: 0, vorticity: 0,\n"
    "  turbulence: 0, sources: {s: {shape: {type: sphere, radius: 0.75}, noise: 0,\n"
    "  duration: 0.00001}}}}\n";

static const double PUFF_VOLUME = 4 * G_PI / 3 * 0.75 * 0.75 * 0.75;

#define assert_near(got, wanted, share)                                                            \
    assert_float_equal(got, wanted, fabs((double)(wanted)) * (share))

static void shapes_have_their_volumes(G_GNUC_UNUSED void **state) {
    const struct {
        const char *shape;
        double volume;
    } cases[] = {
        {"{type: sphere, radius: 1.5}", 4.5 * G_PI},
        {"{type: box, size: [1, 2, 3]}", 6},
        {"{type: ring, radius: 1.5, thickness: 1}", 0.75 * G_PI * G_PI},
        {"{type: disc, radius: 2}", G_PI},
        {"{type: line, size: [2, 2, 1]}", 3 * 0.27 * 0.27}, // two cells, and a soft edge
        {"{type: sphere, radius: 2, surface: true}", 4 * G_PI},
        {"{type: cone, radius: 1.5, height: 1.5}", 1.25 * G_PI * 1.125},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *shape = g_strconcat("gas.g.sources.s.shape=", cases[i].shape, NULL);
        g_auto(Played) played = play(LOAD(PUFF, "gas.g.sources.s.shape=null", shape,
                                          "gas.g.sources.s.rotation=[20, 30, 40]"));
        assert_near(cloud_at(&played, 0).total, cases[i].volume, 0.12);
    }
}

// Two faint copies in place of one that moves would spread wider.
static void wind_carries_smoke_unchanged_at_any_time(G_GNUC_UNUSED void **state) {
    g_auto(Played) played =
        play(LOAD(PUFF, "gas.g.size=[16, 4, 4]", "gas.g.cells=128", "gas.g.wind=[13, 0, 0]",
                  "gas.g.sources.s.position=[-3.5, 0, 0]"));
    Cloud first = cloud_at(&played, 0);
    assert_near(first.total, PUFF_VOLUME, 0.03);
    for (int i = 1; i <= 10; i++) {
        Cloud cloud = cloud_at(&played, 0.051 * i);
        assert_float_equal(cloud.centre.x, -3.5 + 13 * 0.051 * i, 0.03);
        assert_near(cloud.total, first.total, 0.03);
        assert_near(cloud.spread, first.spread, 0.05);
        assert_near(cloud.peak, 1, 0.01);
    }
}

static void coordinates_move_with_the_flow(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(PUFF, "gas.g.wind=[1.5, 0, 0]", "gas.g.renewal=0.375"));
    const GasState *gas = state_at(&played, 0.3);
    size_t middle = 0;
    while (d3_length(d3_sub(place_of(played.scene->gases, gas->bounds, 2, middle),
                            (Vec3d){0.45, 0, 0})) > 0.25)
        middle++;
    assert_near(gas->velocity[middle].x, 12, 0.01);
    assert_near(gas->coordinates[0].offsets[middle].x, -12 * 0.3, 0.02);
    assert_near(gas->coordinates[0].weight + gas->coordinates[1].weight, 1, 1e-6);
    assert_float_equal(state_at(&played, 0.375)->coordinates[1].weight, 0, 0);
}

static void renewal_follows_its_keys(G_GNUC_UNUSED void **state) {
    g_auto(Played) played =
        play(LOAD(PUFF, "gas.g.renewal={keys: {0: 0.125, 0.2: 0.5}, ease: hold}"));
    const double resets[] = {0.125, 0.25, 0.75, 1.25};
    for (int i = 0; i < 4; i++) {
        const GasCoordinates *latest = &state_at(&played, resets[i])->coordinates[1 - i % 2];
        assert_int_equal(latest->resets, i + 1);
        assert_float_equal(latest->weight, 0, 0);
    }
    assert_near(state_at(&played, 0.5)->coordinates[0].weight, 0.5, 1e-6);
}

static void rising_smoke_is_conserved(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(PUFF, "gas.g.buoyancy=12", "gas.g.vorticity=1",
                                      "gas.g.sources.s.position=[0, -2, 0]"));
    double total = cloud_at(&played, 0).total;
    Cloud cloud = cloud_at(&played, 1.5);
    assert_true(cloud.centre.y > -1);
    assert_near(cloud.total, total, 0.1);
}

// A ball has to push air aside, so it rises by two thirds of its buoyancy.
static void a_warm_ball_accelerates_as_in_theory(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(PUFF, "gas.g.buoyancy=3", "gas.g.sources.s.heat=1",
                                      "gas.g.step=0.01", "gas.g.length=8"));
    // Its soft edge is cooler.
    const GasState *gas = state_at(&played, 0);
    double sums[2] = {0};
    for (size_t i = 0; i < cells_in(gas->bounds); i++) {
        sums[0] += gas->smoke[i] * gas->heat[i];
        sums[1] += gas->smoke[i];
    }
    double acceleration = 2.0 / 3 * 3 * sums[0] / sums[1];
    assert_near(cloud_at(&played, 0.3).centre.y, acceleration * 0.3 * 0.3 / 2, 0.1);
}

static void smoke_fades_and_fuel_leaves_soot(G_GNUC_UNUSED void **state) {
    g_auto(Played) fading = play(LOAD(PUFF, "gas.g.fade=0.7"));
    assert_near(cloud_at(&fading, 1).peak, exp(-0.7), 0.03);
    g_auto(Played) burning =
        play(LOAD(PUFF, "gas.g.sources.s.fuel=2", "gas.g.soot=0.3", "gas.g.expansion=0"));
    assert_near(cloud_at(&burning, 1).total, 2 * 0.3 * PUFF_VOLUME, 0.04);
}

// What leaves a sphere round a source is what the source swells by.
static void expansion_obeys_the_divergence_theorem(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(
        LOAD(PUFF, "gas.g.sources.s.duration=9", "gas.g.length=8", "gas.g.sources.s.expansion=2"));
    const Gas *gas = played.scene->gases;
    const GasFlow *flow = gas_flow_at(played.player, played.copies.all->pdata[0], gas, 3);
    double flux = 0;
    int count = 0;
    for (size_t i = 0; i < cells_in(flow->bounds) / 8; i++) {
        Vec3d place = place_of(gas, flow->bounds, 2, i);
        double radius = d3_length(place);
        if (radius > 1.1 && radius < 1.7) {
            flux += 4 * G_PI * radius * d3_dot(place, d3_from(flow->velocity[i]));
            count++;
        }
    }
    assert_near(flux / count, 2 * PUFF_VOLUME, 0.05);
}

typedef struct {
    Bricks bricks;
    Solids *solids;
    PressureBrick *cells;
} Problem;

// Of the cell beside one, in the plainest way; *coupling is how much it counts.
static double pressure_beside(const Problem *problem, IntQuad cell, double *coupling) {
    int row = (cell[1] & 7) + 8 * (cell[2] & 7);
    const SolidBrick *solid = solids_brick(problem->solids, cell >> 3);
    int slot = bricks_slot(&problem->bricks, cell >> 3);
    *coupling = solid && solid->rows[row] >> (cell[0] & 7) & 1 ? 0 : slot ? 1 : 2;
    return problem->cells[slot].pressure.rows[row][cell[0] & 7];
}

static double share_left(const Problem *problem) {
    double sums[2] = {0};
    for (int i = BRICK_CELLS; i < problem->bricks.end * BRICK_CELLS; i++) {
        IntQuad cell = problem->bricks.links[i / BRICK_CELLS].place * GAS_BRICK +
                       cell_in_brick(i % BRICK_CELLS);
        double coupling = 0;
        double own = pressure_beside(problem, cell, &coupling);
        if (coupling == 0)
            continue;
        double divergence = problem->cells[i / BRICK_CELLS].divergence.rows[i / 8 % 64][i % 8];
        sums[1] += divergence * divergence;
        for (int side = 0; side < SIDES; side++) {
            double difference = pressure_beside(problem, brick_beside(cell, side), &coupling) - own;
            divergence -= coupling * difference;
        }
        sums[0] += divergence * divergence;
    }
    return sqrt(sums[0] / sums[1]);
}

// The flow is smooth, which relaxation alone would take hundreds of sweeps for.
static void pressure_removes_the_divergence(G_GNUC_UNUSED void **state) {
    IntQuad size = {6, 9, 5};
    Problem problem = {bricks_new(size), .solids = solids_new(size)};
    bricks_mark(&problem.bricks, (Quad){0}, (Quad){47, 30, 39});
    bricks_mark(&problem.bricks, (Quad){9, 0, 9}, (Quad){30, 71, 30});
    bricks_number(&problem.bricks);
    solids_add_floor(problem.solids);
    solids_add_triangle(problem.solids, (Vec3d[]){{2, 9, 3}, {40, 22, 9}, {15, 30, 36}}, NULL);
    solids_finish(problem.solids);
    size_t slots = (size_t)problem.bricks.end;
    g_autofree MotionBrick *motion = g_new0(MotionBrick, slots);
    problem.cells = g_new0(PressureBrick, slots);
    Projector projector = {&problem.bricks, problem.solids, motion, problem.cells, 1};
    for (int slot = 1; slot < problem.bricks.end; slot++) {
        Plane swelling;
        for (int row = 0; row < BRICK_ROWS; row++)
            swelling.rows[row] = lanes_of(1 + hash_unit(1, (uint32_t)slot));
        projection_measure(&projector, slot, &swelling);
    }
    PressureRooms rooms = {0};
    float claimed = pressure_solve(&rooms, &problem.bricks, problem.cells);
    assert_float_equal(share_left(&problem), claimed, 1e-3);
    assert_true(claimed < 0.06);
    pressure_rooms_clear(&rooms);
    g_free(problem.cells);
    solids_release(problem.solids);
    bricks_clear(&problem.bricks);
}

static void nothing_passes_a_thin_holdout(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(
        PUFF, "holdouts.lid={shape: plane, position: [0, 1, 0], rotation: [-70, 0, 0], size: 50}",
        "gas.g.cells=40", "gas.g.sources.s.duration=9", "gas.g.sources.s.velocity=[0, 60, 0]",
        "gas.g.sources.s.position=[0, -1, 0]"));
    const GasState *gas = state_at(&played, 0.5);
    double touching = 0;
    for (size_t i = 0; i < cells_in(gas->bounds); i++) {
        Vec3d place = place_of(played.scene->gases, gas->bounds, 1, i);
        double above = (place.y - 1) * sin(G_PI * 70 / 180) + place.z * cos(G_PI * 70 / 180);
        assert_true(above < 0 || gas->smoke[i] == 0);
        touching += above > -0.4 ? gas->smoke[i] : 0;
    }
    assert_true(touching > 20);
}

static void a_moving_holdout_pushes_smoke(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(
        PUFF, "holdouts.paddle={shape: cube, size: [0.5, 4, 4]}",
        "holdouts.paddle.position={keys: {0: [-1.5, 0, 0], 1: [0.5, 0, 0]}}", "gas.g.cells=48"));
    Cloud cloud = cloud_at(&played, 1);
    assert_true(cloud.centre.x > 0.75);
    assert_true(cloud.total > 0.6 * PUFF_VOLUME);
}

static void a_ground_plane_is_a_floor(G_GNUC_UNUSED void **state) {
    const char *heavy = "gas.g.weight=20";
    const char *small = "gas.g.cells=32";
    assert_int_equal(
        crc_alone(LOAD(PUFF, "holdouts.ground={shape: plane, position: [0, -4, 0], size: 500}",
                       "holdouts.ground.rotation=[-90, 0, 0]", heavy, small),
                  1.5),
        crc_alone(LOAD(PUFF, heavy, small, "gas.g.floor=true"), 1.5));
    g_auto(Played) played = play(LOAD(PUFF, heavy, small, "gas.g.floor=true"));
    Cloud cloud = cloud_at(&played, 2.2);
    assert_true(cloud.centre.y < -3 && cloud.total > PUFF_VOLUME / 2);
}

static void the_wildest_blast_stays_finite(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(
        FIRE, "gas.g.cells=24", "gas.g.buoyancy=1e9", "gas.g.expansion=100", "gas.g.vorticity=10",
        "gas.g.turbulence=1e9", "gas.g.sources.s.expansion=1000", "gas.g.sources.s.fuel=100"));
    assert_true(cloud_at(&played, 0.51).peak < 1e4);
}

// Air rushes in after it through the open bottom.
static void a_blast_dies_down(G_GNUC_UNUSED void **state) {
    g_auto(Played) played =
        play(LOAD(FIRE, "holdouts=null", "gas.g.floor=false", "gas.g.wind=[0, 0, 0]",
                  "gas.g.sources.s.position=[0, 0.5, 0]", "gas.g.sources.s.fuel=2",
                  "gas.g.sources.s.expansion=40", "gas.g.sources.s.duration=0.15"));
    const GasState *gas = state_at(&played, 4);
    for (size_t i = 0; i < cells_in(gas->bounds) / 8; i++)
        assert_true(glms_vec3_norm(gas->velocity[i]) < 3 * 24);
}

static void gas_is_gone_at_the_walls(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(
        LOAD(PUFF, "gas.g.cells=30", "gas.g.sources.s.shape.radius=20", "gas.g.sources.s.smoke=9"));
    const GasState *gas = state_at(&played, 0);
    for (size_t i = 0; i < cells_in(gas->bounds); i++) {
        vec3s place = d3_round(place_of(played.scene->gases, gas->bounds, 1, i));
        if (glms_vec3_max(glms_vec3_abs(place)) > 3.8)
            assert_true(gas->smoke[i] == 0 && gas->heat[i] == 0);
    }
    assert_near(cloud_at(&played, 0).peak, 9, 0.01);
}

static void a_loop_has_no_seam(G_GNUC_UNUSED void **state) {
    g_auto(Played) played = play(LOAD(FIRE, "loop=true", "duration=1", "gas.g.cells=24"));
    assert_int_equal(crc_at(&played, 0.3), crc_at(&played, -1.7));
    Cloud first = cloud_at(&played, 0);
    Cloud last = cloud_at(&played, 0.9999);
    assert_true(first.highest > 4);
    assert_near(last.total, first.total, 0.002);
    assert_near(last.centre.y, first.centre.y, 0.002);
    assert_near(cloud_at(&played, 23.0 / 24).total, first.total, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_volumes),
        cmocka_unit_test(wind_carries_smoke_unchanged_at_any_time),
        cmocka_unit_test(coordinates_move_with_the_flow),
        cmocka_unit_test(renewal_follows_its_keys),
        cmocka_unit_test(rising_smoke_is_conserved),
        cmocka_unit_test(a_warm_ball_accelerates_as_in_theory),
        cmocka_unit_test(smoke_fades_and_fuel_leaves_soot),
        cmocka_unit_test(expansion_obeys_the_divergence_theorem),
        cmocka_unit_test(pressure_removes_the_divergence),
        cmocka_unit_test(nothing_passes_a_thin_holdout),
        cmocka_unit_test(a_moving_holdout_pushes_smoke),
        cmocka_unit_test(a_ground_plane_is_a_floor),
        cmocka_unit_test(the_wildest_blast_stays_finite),
        cmocka_unit_test(a_blast_dies_down),
        cmocka_unit_test(gas_is_gone_at_the_walls),
        cmocka_unit_test(a_loop_has_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
