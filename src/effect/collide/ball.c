#include "effect/collide/ball.h"

#include "effect/set/triangle.h"

// Within one stretch of time. After these a ball waits for the next.
enum { MOST_HITS = 64 };

// A ball that slides looks this often whether it still lies on anything.
static const double SLIDING_SECONDS = 1.0 / 24;
// Hops that rise for less than this would come ever faster without end.
static const double SHORTEST_RISE = 0.01;
// A ball that slides skips over the facets of a curved surface. Such a skip is no bounce if it is
// this short, and lands this flat.
static const double SKIP_SECONDS = 0.1, SKIP_SINE = 0.35;
// A surface that curves or turns against a small ball would stop it ever more often, so after a few
// hits it skips off at this slope for each further one.
enum { FREE_HITS = 3, STEEPEST_SKIPS = 12 };
static const double SKIP_SLOPE = 0.015;
// How near, in radii, a ball may come in flight, and while it slides.
static const double CLOSEST_IN_FLIGHT = 0.999, CLOSEST_IN_CONTACT = 0.9;

// A ball's way through one pose.
typedef struct {
    Ball *ball;
    const Course *course;
    const BallStep *step;
    Surroundings around;
    double until;
    int hits;
} Passage;

Surroundings surroundings_at(const Course *course, const SetSpan *span, double set_time) {
    return (Surroundings){span->pose, set_span_share(span, set_time), .holdouts = course->holdouts,
                          .ignored_part = NO_PART};
}

static void report(const Passage *passage, const Arc *arc) {
    passage->course->report_arc(passage->ball, arc, passage->course->data);
}

static void wait_until(Passage *passage, double time) {
    passage->around.share += passage->around.pace * (time - passage->ball->time);
    passage->ball->time = time;
}

static void stand(const Passage *passage) {
    if (!passage->ball->keeps_arc)
        report(passage, &(Arc){.position = passage->ball->position});
    passage->ball->keeps_arc = true;
}

// From a triangle's own axes, at a place on it, to the world.
static Affine frame_on(const Surroundings *around, TriangleId id, Vec3d weights, double share) {
    SetTriangle triangle = set_triangle(around->pose, id);
    Vec3d corners[3];
    corners_at(&triangle, share, corners);
    Vec3d along = d3_unit(d3_sub(corners[1], corners[0]));
    Vec3d normal = d3_unit(triangle_normal(corners));
    return (Affine){{along, d3_cross(normal, along), normal}, triangle_blend(corners, weights)};
}

static Anchor anchor_to(const Surroundings *around, const Touch *touch, Vec3d position) {
    vec3s weights = d3_round(touch->weights);
    Affine frame = frame_on(around, touch->id, d3_from(weights), around->share);
    Vec3d offset = d3_sub(position, frame.shift);
    return (Anchor){
        touch->id, weights,
        d3_round((Vec3d){d3_dot(offset, frame.columns[0]), d3_dot(offset, frame.columns[1]),
                         d3_dot(offset, frame.columns[2])})};
}

static Vec3d anchored_place(const Surroundings *around, const Anchor *anchor, double share) {
    Affine frame = frame_on(around, anchor->id, d3_from(anchor->weights), share);
    return affine_point(&frame, d3_from(anchor->offset));
}

static void stay_stuck(Passage *passage) {
    Ball *ball = passage->ball;
    const Surroundings *around = &passage->around;
    double seconds = passage->until - ball->time;
    if (ball->anchor.id.part < around->pose->geometry->still_count) {
        stand(passage);
    } else {
        Vec3d from = anchored_place(around, &ball->anchor, around->share);
        Affine frame =
            frame_on(around, ball->anchor.id, d3_from(ball->anchor.weights), around->share);
        ball->up = d3_round(d3_unit(d3_sub(from, frame.shift)));
        ball->position =
            anchored_place(around, &ball->anchor, around->share + around->pace * seconds);
        report(passage,
               &(Arc){from, .velocity = d3_scale(d3_sub(ball->position, from), 1 / seconds)});
    }
    wait_until(passage, passage->until);
}

static void end_flight(const Passage *passage, const Touch *touch) {
    Ball *ball = passage->ball;
    ball->state = passage->course->on_hit == HIT_KILL ? BALL_IS_DEAD : BALL_IS_STUCK;
    ball->anchor = anchor_to(&passage->around, touch, ball->position);
    ball->landed = fminf(ball->landed, (float)ball->time);
    ball->velocity = touch->velocity;
    ball->up = d3_round(touch->normal);
    passage->course->report_bounce(ball, passage->course->data);
}

static void skip_off(const Passage *passage, const Touch *touch, Vec3d flow) {
    Ball *ball = passage->ball;
    Vec3d slip = d3_sub(ball->velocity, touch->velocity);
    double slope = SKIP_SLOPE * MIN(passage->hits - FREE_HITS, STEEPEST_SKIPS);
    double rise = slope * d3_length(slip);
    rise += slope * d3_length(flow) - MIN(d3_dot(flow, touch->normal), 0);
    ball->velocity =
        d3_along(d3_along(touch->velocity, slip, sqrt(1 - slope * slope)), touch->normal, rise);
    ball->state = rise > 0 ? BALL_FLIES : ball->state;
}

// Each hit lets a ball a little nearer, so after many it is moved back as far as there is room.
static void back_off(const Passage *passage, const Touch *touch) {
    Ball *ball = passage->ball;
    Surroundings frozen = passage->around;
    frozen.pace = 0;
    Arc way = {ball->position, .velocity = d3_scale(touch->normal, ball->radius - touch->distance)};
    double share = touch_first(&frozen, &way, 1, ball->radius, 0.5, &(Touch){0});
    ball->position = d3_along(way.position, way.velocity, isfinite(share) ? share / 2 : 1);
}

static void bounce(const Passage *passage, const Touch *touch, Vec3d flow) {
    Ball *ball = passage->ball;
    Material material = touch->id.part == FLOOR_PART ? ball->on_floor : ball->on_set;
    Vec3d slip = d3_sub(ball->velocity, touch->velocity);
    double approach = -d3_dot(slip, touch->normal);
    double press = MAX(-d3_dot(passage->step->acceleration, touch->normal), 0);
    double away = ball->time - ball->touched;
    bool skips =
        away < SKIP_SECONDS && approach <= MAX(press * SKIP_SECONDS, SKIP_SINE * d3_length(slip));
    double rebound = skips ? 0 : material.bounce * MAX(approach, 0);
    double drift = d3_dot(flow, touch->normal);
    bool stays = rebound + MIN(drift, 0) <= press * SHORTEST_RISE;
    if (approach > 0) {
        double kept = !skips      ? 1 - material.friction
                      : press > 0 ? exp(-sliding_drag(material.friction) * away)
                                  : 1;
        slip = d3_scale(d3_along(slip, touch->normal, approach), kept);
        ball->velocity = d3_along(d3_add(touch->velocity, slip), touch->normal,
                                  rebound > press * SHORTEST_RISE ? rebound : 0);
    }
    ball->state = stays ? BALL_TOUCHES : BALL_FLIES;
    if (skips && passage->hits > FREE_HITS)
        skip_off(passage, touch, flow);
    if (passage->hits > FREE_HITS && touch->distance < ball->radius / 2)
        back_off(passage, touch);
    ball->touched = stays ? ball->time : ball->touched;
    if (!skips && approach - drift > 0)
        passage->course->report_bounce(ball, passage->course->data);
}

// Leaves out what the ball is about to hit, so that it bounces off that.
static int keep_gentle(const Ball *ball, Touch *contacts, int count, Vec3d acceleration) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Vec3d slip = d3_sub(ball->velocity, contacts[i].velocity);
        double gentle = d3_length(acceleration) * SKIP_SECONDS + SKIP_SINE * d3_length(slip);
        if (i == 0 || contacts[i].distance <= ball->radius ||
            -d3_dot(slip, contacts[i].normal) <= gentle)
            contacts[kept++] = contacts[i];
    }
    return kept;
}

// A ball that is crushed lets the moving part through, and finds its way out of it later.
static void lean(Passage *passage, Motion *motion) {
    Ball *ball = passage->ball;
    Surroundings *around = &passage->around;
    Touch contacts[MOST_CONTACTS];
    // Whatever else it has come near, it will hit.
    int count = ball->lies_on_one &&
                        touch_again(around, ball->anchor.id, ball->position, ball->radius, contacts)
                    ? 1
                    : touch_all(around, ball->position, ball->radius, contacts);
    ball->lies_on_one = count == 1 && contacts->id.part != FLOOR_PART;
    ball->anchor.id = count == 1 ? contacts->id : ball->anchor.id;
    count = keep_gentle(ball, contacts, count, motion->arc.acceleration);
    Grip grip = {ball->radius, ball->on_set.friction, ball->on_floor.friction, ball->is_held};
    Support support = support_of(motion, contacts, count, grip);
    if (support.crushing_part != NO_PART) {
        around->parts = around->ignored_part == NO_PART ? PARTS_ALL : PARTS_STILL;
        around->ignored_part = support.crushing_part;
        around->leaves_solids = ball->was_crushed = true;
        lean(passage, motion);
        return;
    }
    *motion = support.motion;
    ball->is_held = support.is_held;
    ball->is_supported = support.press > 0;
    // Going over an edge does not tip it.
    if (ball->is_supported && (touch_is_on_face(support.ground) || isinf(ball->landed)))
        ball->up = d3_round(support.ground->normal);
    ball->landed = ball->is_supported ? fminf(ball->landed, (float)ball->time) : ball->landed;
    ball->state = count == 0 ? BALL_FLIES : support.is_at_rest ? BALL_RESTS : BALL_TOUCHES;
}

// Goes on until `end` or the first hit, and returns whether there was one.
static bool travel(Passage *passage, const Motion *motion, double end, Touch *touch) {
    Ball *ball = passage->ball;
    Arc arc = arc_with_flow(motion->arc, motion->flow);
    bool flies = ball->state == BALL_FLIES;
    if (!ball->keeps_arc)
        report(passage, &arc);
    double seconds = touch_first(&passage->around, &arc, end - ball->time, ball->radius,
                                 flies ? CLOSEST_IN_FLIGHT : CLOSEST_IN_CONTACT, touch);
    bool hits = isfinite(seconds);
    arc = arc_after(&arc, hits ? seconds : end - ball->time);
    ball->position = arc.position;
    ball->velocity = d3_sub(arc.velocity, motion->flow);
    wait_until(passage, hits ? ball->time + seconds : end);
    ball->touched = flies ? ball->touched : ball->time;
    if (hits) {
        ball->lies_on_one = flies && touch->id.part != FLOOR_PART;
        ball->anchor.id = touch->id;
    }
    ball->keeps_arc = !hits && (flies || ball->state == BALL_RESTS);
    return hits;
}

// A ball that slides on one still face, and is on it yet by a time, need not look before then.
static bool keeps_to_face(const Passage *passage, const Motion *motion, double seconds) {
    const Ball *ball = passage->ball;
    if (!ball->lies_on_one || ball->anchor.id.part >= passage->around.pose->geometry->still_count)
        return false;
    Arc arc = arc_with_flow(motion->arc, motion->flow);
    return touch_again(&passage->around, ball->anchor.id, arc_after(&arc, seconds).position,
                       ball->radius, &(Touch){0});
}

static bool move_once(Passage *passage, Touch *touch) {
    Ball *ball = passage->ball;
    const BallStep *step = passage->step;
    Motion motion = {{ball->position, ball->velocity, step->acceleration, step->drag}, step->flow};
    if (ball->state == BALL_FLIES)
        ball->is_supported = ball->is_held = false;
    else
        lean(passage, &motion);
    // Equal steps leave no sliver at the end.
    double left = passage->until - ball->time;
    double end = ball->state == BALL_TOUCHES && left > 1.001 * SLIDING_SECONDS &&
                         !keeps_to_face(passage, &motion, left)
                     ? ball->time + left / ceil(left / SLIDING_SECONDS - 0.001)
                     : passage->until;
    if (!travel(passage, &motion, end, touch))
        return false;
    if (passage->course->on_hit != HIT_BOUNCE && touch->id.part != FLOOR_PART)
        end_flight(passage, touch);
    else
        bounce(passage, touch, motion.flow);
    return true;
}

// It goes with what it last hit, as far as the things that stand still allow.
static void give_up(Passage *passage, Touch *last) {
    Ball *ball = passage->ball;
    Surroundings *around = &passage->around;
    Vec3d velocity = ball->velocity;
    Motion motion = {.arc = {ball->position, last->velocity}};
    Vec3d carried;
    if (last->moves &&
        set_carry(around->pose, last->id.part, ball->position, around->share, &carried))
        motion.arc.velocity = d3_scale(carried, around->pace);
    around->parts = PARTS_STILL;
    ball->state = BALL_FLIES;
    bool is_stopped = travel(passage, &motion, passage->until, &(Touch){0});
    ball->was_crushed |= is_stopped && last->moves;
    stand(passage);
    wait_until(passage, passage->until);
    ball->velocity = velocity;
    ball->state = BALL_TOUCHES;
    ball->keeps_arc = false;
}

static void pass_through(Passage *passage) {
    Ball *ball = passage->ball;
    if (ball->state == BALL_RESTS &&
        (!passage->step->is_steady || touch_is_near(&passage->around, ball->position,
                                                    passage->until - ball->time, ball->radius)))
        ball->state = BALL_TOUCHES;
    if (ball->state == BALL_RESTS) {
        wait_until(passage, passage->until);
        ball->touched = ball->time;
    }
    ball->keeps_arc &= ball->state != BALL_TOUCHES;
    Touch touch = {0};
    while (ball->time < passage->until && ball->state != BALL_IS_DEAD) {
        if (ball->state == BALL_IS_STUCK)
            stay_stuck(passage);
        else if (passage->hits == MOST_HITS)
            give_up(passage, &touch);
        else
            passage->hits += move_once(passage, &touch);
    }
}

static void lift_onto_floor(Ball *ball, const Plane *floor) {
    double height = d3_dot(d3_sub(ball->position, floor->position), floor->normal);
    if (height < -ball->radius / 2 && ball->state != BALL_IS_STUCK) {
        ball->position = d3_along(ball->position, floor->normal, -height);
        ball->keeps_arc = false;
    }
}

// All that a ball can reach in a step if it hits only what stands still.
static Box reach_of(const Ball *ball, const BallStep *step) {
    double seconds = step->until - ball->time;
    double speed = d3_length(ball->velocity) + d3_length(step->flow) +
                   d3_length(step->acceleration) * seconds / 2;
    double reach = ball->state == BALL_RESTS && step->is_steady ? 0 : speed * seconds;
    reach += 2 * ball->radius + 1e-6 * d3_length(ball->position);
    Vec3d extent = {reach, reach, reach};
    return (Box){d3_round(d3_sub(ball->position, extent)),
                 d3_round(d3_add(ball->position, extent))};
}

// Whether nothing that can move comes near in the whole step, which can then be taken at once.
static bool is_undisturbed(const Ball *ball, const Course *course, const BallStep *step) {
    Box reach = reach_of(ball, step);
    bool backwards = step->set_pace < 0;
    double end = step->set_time + step->set_pace * (step->until - ball->time);
    for (double time = step->set_time;;) {
        SetSpan span = set_player_span(course->player, time, backwards);
        if (set_pose_moves_in(span.pose, reach))
            return false;
        time = backwards ? span.from : span.to;
        if (backwards ? time <= end + 1e-10 : time >= end - 1e-10)
            return true;
    }
}

void ball_advance(Ball *ball, const Course *course, const BallStep *step) {
    if (step->floor)
        lift_onto_floor(ball, step->floor);
    ball->keeps_arc &= step->is_steady;
    double start = ball->time;
    bool is_alone = step->set_pace != 0 && is_undisturbed(ball, course, step);
    double pace = is_alone ? 0 : step->set_pace;
    while (ball->time < step->until && ball->state != BALL_IS_DEAD) {
        double set_time = step->set_time + pace * (ball->time - start);
        SetSpan span = set_player_span(course->player, set_time, step->set_pace < 0);
        double left = pace != 0 ? ((pace < 0 ? span.from : span.to) - set_time) / pace : INFINITY;
        double until = MAX(ball->time + left, ball->time * (1 + DBL_EPSILON));
        Passage passage = {
            ball, course, step, surroundings_at(course, &span, set_time),
            .until = until < step->until - 1e-9 * (step->until - start) ? until : step->until};
        passage.around.pace = pace * set_span_pace(&span);
        passage.around.floor = step->floor;
        passage.around.parts = is_alone ? PARTS_STILL : PARTS_ALL;
        passage.around.leaves_solids = ball->was_crushed;
        pass_through(&passage);
    }
}
