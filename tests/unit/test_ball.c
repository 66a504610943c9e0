// Balls in closed rooms of many kinds, at every step of their way.
#include "base/hash.h"
#include "effect/collide/ball.h"
#include "effect/set/triangle.h"
#include "tests/unit/scene_text.h"

enum { BALLS = 150, STEPS = 12 };

static void ignore_arc(G_GNUC_UNUSED const Ball *ball, G_GNUC_UNUSED const Arc *arc,
                       G_GNUC_UNUSED void *data) {}

static void ignore_bounce(G_GNUC_UNUSED const Ball *ball, G_GNUC_UNUSED void *data) {}

static Vec3d random_vector(uint32_t key, double length) {
    return d3_scale(
        (Vec3d){hash_unit(key, 0) - 0.5, hash_unit(key, 1) - 0.5, hash_unit(key, 2) - 0.5}, length);
}

// Radii and speeds span several powers of ten.
static Ball random_ball(uint32_t key) {
    return (Ball){.velocity = random_vector(key, pow(10, 4 * hash_unit(key, 3))),
                  .touched = -INFINITY,
                  .radius = pow(10, -1 - 4 * hash_unit(key, 4)),
                  .on_set = {key % 3 ? hash_unit(key, 5) : 0, key % 5 ? hash_unit(key, 6) / 2 : 0}};
}

static void count_crossing(const SetTriangle *triangle, Probe *probe, void *crossings) {
    Vec3d corners[3];
    Vec3d weights;
    corners_at(triangle, probe->shares[0], corners);
    *(int *)crossings +=
        triangle_crossing(corners, probe->from, d3_sub(probe->to, probe->from), &weights) <= 1;
}

// A ray from inside meets the wall once. No edge lies along this one.
static bool is_in_room(const SetPose *pose, Vec3d point, double share) {
    Probe probe = {point, d3_add(point, (Vec3d){2.718281828, 9.092974268, 3.151592653}),
                   .shares = {share, share}, .end = 1};
    int crossings = 0;
    set_probe(pose, &probe, count_crossing, &crossings);
    return crossings == 1;
}

static bool stays_inside(SetPlayer *player, uint32_t key) {
    Course course = {player, .report_arc = ignore_arc, .report_bounce = ignore_bounce};
    Ball ball = random_ball(key);
    for (int i = 1; i <= STEPS; i++) {
        BallStep step = {(double)i / STEPS,
                         {0, -30, 0},
                         random_vector(hash_child(key, (uint32_t)i), key % 2 ? 8 : 0),
                         key % 4 ? 0 : 3,
                         .set_time = ball.time,
                         .set_pace = 1};
        ball_advance(&ball, &course, &step);
        SetSpan span = set_player_span(player, ball.time, false);
        if (!is_in_room(span.pose, ball.position, set_span_share(&span, ball.time)))
            return false;
    }
    return true;
}

static void no_ball_leaves_a_room(void **state) {
    (void)state;
    static const char *const rooms[] = {
        "size: 3, rotation: [10, 20, 30]",
        "size: [5, 0.3, 2], rotation: [45, 0, 35]",
        "size: 3, position: {keys: {0.1: [0, 0, 0], 0.11: [600, 300, 0], 1: [0, 0, 0]}}",
        "size: 3, rotation: {keys: {0: [0, 0, 0], 1: [90, 200, 400]}}",
        "size: 3, rotation: {keys: {0: [0, 0, 0], 1: [900, 2000, 4000]}}",
        "size: {keys: {0: 3, 0.3: [6, 0.5, 2], 0.6: 1}}",
    };
    int escapes = 0;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(rooms); i++) {
        g_autofree char *text = g_strdup_printf("holdouts: {room: {shape: %s, %s}}",
                                                i % 2 ? "sphere" : "cube", rooms[i / 2]);
        g_autoptr(Scene) scene = LOAD(text);
        g_autoptr(SetPlayer) player = set_player_new(scene);
        for (uint32_t key = 0; key < BALLS; key++)
            if (!stays_inside(player, key)) {
                print_error("ball %u leaves %s\n", key, text);
                escapes++;
            }
    }
    assert_int_equal(escapes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_ball_leaves_a_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
