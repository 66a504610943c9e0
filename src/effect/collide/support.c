#include "effect/collide/support.h"

// A surface keeps a ball that would fall back on it within this time. Keys change a holdout's
// velocity in steps that are about so far apart.
static const double KEEPING_SECONDS = 1.0 / 24;
// Friction catches a ball whose slip it could end within this time.
static const double CATCHING_SECONDS = 0.01;
// A ball that has sunk into a surface comes out at this rate, a second.
static const double RISING_RATE = 12;
// A wedge that would shoot a ball out this many times faster than it closes crushes it instead.
static const double MOST_SQUEEZE = 5;

// A velocity must have at least these speeds along the contacts' normals.
typedef struct {
    const Touch *contacts;
    int count;
    double least[MOST_CONTACTS];
} Bounds;

// The nearest vector that has just those speeds for the chosen contacts, which are bits. It is
// false if their normals are not independent.
static bool meet_exactly(const Bounds *bounds, unsigned chosen, Vec3d *vector) {
    Vec3d basis[MOST_CONTACTS];
    int size = 0;
    for (int i = 0; i < bounds->count; i++) {
        if (!(chosen >> i & 1))
            continue;
        Vec3d normal = bounds->contacts[i].normal;
        Vec3d own = normal;
        for (int k = 0; k < size; k++)
            own = d3_along(own, basis[k], -d3_dot(own, basis[k]) / d3_dot(basis[k], basis[k]));
        double square = d3_dot(own, own);
        if (square < 1e-8)
            return false;
        *vector = d3_along(*vector, own, (bounds->least[i] - d3_dot(*vector, normal)) / square);
        basis[size++] = own;
    }
    return true;
}

// Moves a vector to the nearest that keeps the bounds, and returns which of them it meets exactly.
// It is -1 if there is none up to `most` long.
static int keep_within(const Bounds *bounds, double most, Vec3d *vector) {
    int best = -1;
    double least_change = INFINITY;
    Vec3d given = *vector;
    for (unsigned chosen = 0; chosen < 1U << bounds->count && least_change > 0; chosen++) {
        Vec3d tried = given;
        bool keeps = meet_exactly(bounds, chosen, &tried) && d3_dot(tried, tried) <= most * most;
        for (int i = 0; i < bounds->count && keeps; i++)
            keeps = chosen >> i & 1 ||
                    d3_dot(tried, bounds->contacts[i].normal) >= bounds->least[i] - 1e-12 * most;
        Vec3d change = d3_sub(tried, given);
        if (keeps && d3_dot(change, change) < least_change) {
            least_change = d3_dot(change, change);
            best = (int)chosen;
            *vector = tried;
        }
    }
    return best;
}

static double most_speed(const Bounds *bounds, Vec3d given) {
    double fastest = 0;
    for (int i = 0; i < bounds->count; i++)
        fastest = MAX(fastest, fabs(bounds->least[i]));
    return MOST_SQUEEZE * (fastest + d3_length(given));
}

// Of the moving contacts, the one that does least to hold the ball up.
static int crushing_part(const Touch *contacts, int count, Vec3d acceleration) {
    const Touch *worst = NULL;
    for (const Touch *contact = contacts; contact < contacts + count; contact++)
        if (contact->moves &&
            (!worst || d3_dot(contact->normal, acceleration) > d3_dot(worst->normal, acceleration)))
            worst = contact;
    return worst ? worst->id.part : NO_PART;
}

// The flow cannot go into a surface, and lifts the ball out of one if there is room.
static Vec3d flow_along(Vec3d flow, const Touch *contacts, int count, double radius) {
    Bounds bounds = {contacts, .count = count};
    for (int i = 0; i < count; i++)
        bounds.least[i] = contacts[i].distance < 0.98 * radius
                              ? RISING_RATE * (radius - contacts[i].distance)
                              : 0;
    if (keep_within(&bounds, most_speed(&bounds, flow), &flow) < 0)
        keep_within(&(Bounds){contacts, .count = count}, most_speed(&bounds, flow), &flow);
    return flow;
}

static const Touch *most_pressed(const Touch *contacts, int count, unsigned chosen, Vec3d push) {
    const Touch *best = NULL;
    for (int i = 0; i < count; i++)
        if (chosen >> i & 1 &&
            (!best || d3_dot(contacts[i].normal, push) < d3_dot(best->normal, push)))
            best = &contacts[i];
    return best;
}

// Keeps the flight to the chosen contacts, with friction.
static void slide(Support *support, const Bounds *bounds, unsigned chosen, Grip grip) {
    const Bounds level = {bounds->contacts, .count = bounds->count};
    Arc *arc = &support->motion.arc;
    meet_exactly(bounds, chosen, &arc->velocity);
    const Touch *ground = most_pressed(bounds->contacts, bounds->count, chosen, arc->acceleration);
    support->ground = ground;
    Vec3d carried = ground->velocity;
    meet_exactly(bounds, chosen, &carried);
    // What acts on a ball that goes with the surface.
    Vec3d push = d3_along(arc->acceleration, carried, -arc->drag);
    Vec3d free_push = push;
    meet_exactly(&level, chosen, &free_push);
    support->press = d3_dot(push, ground->normal) < 0 ? d3_length(d3_sub(push, free_push)) : 0;

    double friction = ground->id.part == FLOOR_PART ? grip.floor_friction : grip.friction;
    double hold = support->press * 2 * friction / MAX(1 - friction, 1e-4);
    double slope = d3_length(free_push);
    bool holds = slope <= hold + 1e-9 * support->press;
    double slip = d3_length(d3_sub(arc->velocity, carried));
    support->is_held = support->press > 0 && holds &&
                       slip <= (MIN(hold, support->press) + 1e-9 * support->press) *
                                   (grip.was_held ? KEEPING_SECONDS : CATCHING_SECONDS);
    if (support->is_held) {
        *arc = (Arc){arc->position, .velocity = carried};
        return;
    }
    arc->drag += support->press > 0 ? sliding_drag(friction) : 0;
    arc->acceleration =
        d3_along(d3_scale(free_push, holds ? 0 : 1 - hold / slope), carried, arc->drag);
}

Support support_of(const Motion *free, const Touch *contacts, int count, Grip grip) {
    Support support = {*free, .crushing_part = NO_PART};
    Bounds bounds = {contacts, .count = count};
    bool any_moves = false;
    for (int i = 0; i < count; i++) {
        bounds.least[i] = d3_dot(contacts[i].velocity, contacts[i].normal);
        any_moves |= contacts[i].moves;
    }
    Vec3d soon = arc_after(&free->arc, KEEPING_SECONDS).velocity;
    int chosen = keep_within(&bounds, most_speed(&bounds, soon), &soon);
    if (chosen < 0) {
        support.crushing_part = crushing_part(contacts, count, free->arc.acceleration);
        return support;
    }
    if (chosen > 0)
        slide(&support, &bounds, (unsigned)chosen, grip);
    Vec3d *velocity = &support.motion.arc.velocity;
    keep_within(&bounds, most_speed(&bounds, *velocity), velocity);
    Vec3d flow = support.motion.flow = flow_along(free->flow, contacts, count, grip.radius);
    support.is_at_rest = support.is_held && !any_moves && d3_dot(flow, flow) == 0;
    return support;
}
