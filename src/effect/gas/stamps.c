#include "effect/gas/stamps.h"

// In cells: half the width of a source's soft edge, and half the least thickness of a shape.
static const float SOFTNESS = 0.75F, THINNEST = 1;

static const Emission *emission_of(const Drive *drive, const Stamp *stamp) {
    return &g_array_index(drive->emissions, Emission, stamp->emission);
}

// One that begins just as the piece ends is there at that instant.
static bool is_on(const Emission *emission, Piece piece) {
    return emission->to > piece.from &&
           (emission->from < piece.to ||
            (emission->from == emission->to && emission->to == piece.to));
}

static void stamp_bounds(const Stamp *stamp, float margin, Quad *least, Quad *greatest) {
    Quad from = quad_of_vector(stamp->from);
    Quad to = from + quad_of_vector(stamp->travel);
    float reach = stamp->radius + THINNEST + SOFTNESS + margin;
    *least = quad_min(from, to) - reach;
    *greatest = quad_max(from, to) + reach;
}

// A shape's own box is often far smaller than its ball.
static void tight_bounds(const Drive *drive, const Stamp *stamp, float margin, Quad *least,
                         Quad *greatest) {
    const Emission *emission = emission_of(drive, stamp);
    stamp_bounds(stamp, margin, least, greatest);
    if (emission->type == SHAPE_POINT || emission->type == SHAPE_SPHERE)
        return;
    Quad spare = (Quad){0} + stamp->radius;
    for (int i = 0; i < 3; i++)
        spare -= quad_of_vector(glms_vec3_abs(emission->axes[i])) * emission->half_size.raw[i];
    *least += quad_max(spare, (Quad){0});
    *greatest -= quad_max(spare, (Quad){0});
}

void stamps_mark(const Drive *drive, Piece piece, float margin, Bricks *marks) {
    for (guint i = 0; i < drive->stamps->len; i++) {
        const Stamp *stamp = &g_array_index(drive->stamps, Stamp, i);
        Quad least;
        Quad greatest;
        tight_bounds(drive, stamp, margin, &least, &greatest);
        if (is_on(emission_of(drive, stamp), piece))
            bricks_mark(marks, least, greatest);
    }
}

static void free_list(void *list) {
    if (list)
        g_array_unref(list);
}

GPtrArray *stamps_by_brick(const Drive *drive, Piece piece, const Bricks *bricks) {
    GPtrArray *lists = g_ptr_array_new_with_free_func(free_list);
    g_ptr_array_set_size(lists, bricks->end);
    for (guint i = 0; i < drive->stamps->len; i++) {
        const Stamp *stamp = &g_array_index(drive->stamps, Stamp, i);
        if (!is_on(emission_of(drive, stamp), piece))
            continue;
        Quad least;
        Quad greatest;
        tight_bounds(drive, stamp, 0, &least, &greatest);
        PlaceRange range = places_between(least / GAS_BRICK, greatest / GAS_BRICK, bricks->size);
        EACH_PLACE(place, range.first, range.last) {
            int slot = bricks_slot(bricks, place);
            if (!lists->pdata[slot])
                lists->pdata[slot] = g_array_new(false, false, sizeof(Stamp));
            g_array_append_vals(lists->pdata[slot], stamp, 1);
        }
    }
    return lists;
}

INLINED Lanes length_of(Lanes x, Lanes y, Lanes z) {
    return lanes_sqrt(x * x + y * y + z * z);
}

// To a box round the origin, from how far outside each pair of its faces a point is.
INLINED Lanes to_box(Lanes x, Lanes y, Lanes z) {
    Lanes zero = {0};
    return length_of(lanes_max(x, zero), lanes_max(y, zero), lanes_max(z, zero)) +
           lanes_min(lanes_max(x, lanes_max(y, z)), zero);
}

INLINED Lanes hollowed(const Emission *shape, Lanes distance) {
    if (shape->surface)
        return lanes_abs(distance) - THINNEST;
    return distance;
}

INLINED Lanes to_cone(const Emission *cone, Lanes out, Lanes y) {
    float height = fabsf(cone->height);
    Lanes up = y * copysignf(1, cone->height);
    float slant = MAX(sqrtf(cone->radius * cone->radius + height * height), 1e-6F);
    Lanes side = (out * height - up * cone->radius) / slant;
    return lanes_max(
        hollowed(cone, side) - THINNEST / 2,
        lanes_max(lanes_max(up - height, -up) - THINNEST / 2, out - cone->radius - THINNEST));
}

// Negative inside.
INLINED Lanes distance_to(const Emission *shape, const Stamp *stamp, const Lanes away[3]) {
    if (shape->type == SHAPE_POINT)
        return length_of(away[0], away[1], away[2]) - MAX(stamp->radius, THINNEST);
    Lanes at[3];
    Lanes beyond[3];
    for (int i = 0; i < 3; i++) {
        at[i] =
            away[0] * shape->axes[i].x + away[1] * shape->axes[i].y + away[2] * shape->axes[i].z;
        beyond[i] = lanes_abs(at[i]) - MAX(shape->half_size.raw[i], THINNEST);
    }
    Lanes zero = {0};
    Lanes out = length_of(at[0], zero, at[2]);
    Lanes distance;
    switch (shape->type) {
    case SHAPE_BOX:
        distance = to_box(beyond[0], beyond[1], beyond[2]);
        break;
    case SHAPE_DISC:
        return to_box(out - MAX(shape->radius, THINNEST), beyond[1], beyond[1] - 1e9F);
    case SHAPE_RING:
        distance =
            length_of(out - shape->radius, at[1], zero) - MAX(shape->thickness / 2, THINNEST);
        break;
    case SHAPE_CONE:
        return to_cone(shape, out, at[1]);
    default:
        distance = length_of(at[0], at[1], at[2]) - MAX(shape->radius, THINNEST);
    }
    return hollowed(shape, distance);
}

// How much one emission covers each cell, and the travel of the stamp that covers it most.
typedef struct {
    Plane share, travel[3];
} Cover;

INLINED void add_stamp(Cover *cover, const Emission *emission, const Stamp *stamp, Quad corner) {
    Quad least;
    Quad greatest;
    stamp_bounds(stamp, 0, &least, &greatest);
    PlaceRange rows = places_between(least - corner, greatest - corner, (IntQuad){0} + GAS_BRICK);
    Quad first = corner - quad_of_vector(stamp->from);
    vec3s travel = stamp->travel;
    float per_travel =
        1 / MAX(travel.x * travel.x + travel.y * travel.y + travel.z * travel.z, 1e-6F);
    for (int z = rows.first[2]; z <= rows.last[2]; z++)
        for (int y = rows.first[1]; y <= rows.last[1]; y++) {
            Lanes away[] = {LANE_NUMBERS + first[0], lanes_of(first[1] + (float)y),
                            lanes_of(first[2] + (float)z)};
            Lanes along = lanes_clamp(
                (away[0] * travel.x + away[1] * travel.y + away[2] * travel.z) * per_travel, 0, 1);
            for (int axis = 0; axis < 3; axis++)
                away[axis] -= along * travel.raw[axis];
            Lanes share =
                lanes_clamp(0.5F - distance_to(emission, stamp, away) * (0.5F / SOFTNESS), 0, 1);
            int row = y + 8 * z;
            IntLanes is_more = share > cover->share.rows[row];
            cover->share.rows[row] = lanes_max(share, cover->share.rows[row]);
            for (int axis = 0; axis < 3; axis++)
                cover->travel[axis].rows[row] = lanes_choose(is_more, lanes_of(travel.raw[axis]),
                                                             cover->travel[axis].rows[row]);
        }
}

// Takes all the stamps that have the emission of the first, and returns the next.
INLINED const Stamp *add_stamps(Cover *cover, const Emission *emission, const Stamp *stamp,
                                const Stamp *end, IntQuad place) {
    for (int own = stamp->emission; stamp < end && stamp->emission == own; stamp++)
        add_stamp(cover, emission, stamp, quad_from_ints(place * GAS_BRICK));
    return stamp;
}

WIDE void stamps_cover(const Drive *drive, const GArray *stamps, IntQuad place,
                       Coverage *coverage) {
    const Stamp *stamp = (const Stamp *)stamps->data;
    for (const Stamp *end = stamp + stamps->len; stamp < end;) {
        const Emission *emission = emission_of(drive, stamp);
        if (emission->is_of_particles) {
            stamp++;
            continue;
        }
        Cover cover = {0};
        int index = stamp->emission;
        stamp = add_stamps(&cover, emission, stamp, end, place);
        for (int i = 0; i < BRICK_CELLS; i++)
            if (cover.share.rows[i / 8][i % 8] > coverage->shares[i]) {
                coverage->shares[i] = cover.share.rows[i / 8][i % 8];
                coverage->emissions[i] = index;
            }
    }
}

INLINED void give(const Emission *emission, Piece piece, const Cover *cover,
                  const Plane patches[NOISE_PLANES], Plane planes[QUANTITIES]) {
    float lasts = emission->to - emission->from;
    float overlap =
        (MIN(emission->to, piece.to) - MAX(emission->from, piece.from)) / (piece.to - piece.from);
    float per_travel = lasts > 0 ? 1 / lasts : 0;
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes share = cover->share.rows[row];
        Lanes uneven[NOISE_PLANES];
        for (int i = 0; i < NOISE_PLANES; i++)
            uneven[i] = lanes_clamp(patches[i].rows[row], -1, 1) * emission->noise;
        Lanes rich = share * lanes_clamp(1 + 1.5F * uneven[0], 0, 2);
        Lanes *fuel = &planes[FUEL].rows[row];
        Lanes *smoke = &planes[SMOKE].rows[row];
        Lanes *heat = &planes[HEAT].rows[row];
        *fuel = lanes_max(*fuel, rich * emission->fuel);
        *smoke = lanes_max(*smoke, share * (1 + uneven[1]) * emission->smoke);
        *heat = lanes_max(*heat, lanes_min(rich, share) * emission->heat);
        planes[SWELLING].rows[row] += rich * (emission->expansion * overlap);
        Lanes travel = length_of(cover->travel[0].rows[row], cover->travel[1].rows[row],
                                 cover->travel[2].rows[row]);
        // What stands still does not hold the gas back.
        Lanes grip =
            share * lanes_clamp(travel * per_travel * emission->inherit, emission->grip, 1);
        for (int axis = 0; axis < 3; axis++) {
            Lanes wanted = emission->velocity.raw[axis] * (1 + 0.5F * uneven[2]) +
                           cover->travel[axis].rows[row] * (per_travel * emission->inherit);
            planes[axis].rows[row] = LERP(planes[axis].rows[row], wanted, grip);
        }
    }
}

WIDE void stamps_apply(const Drive *drive, Piece piece, const GArray *stamps, IntQuad place,
                       Plane planes[QUANTITIES]) {
    const Conditions *conditions = &drive->conditions;
    Plane patches[NOISE_PLANES] = {0};
    noise_add(patches, place, &conditions->patches, 1, conditions->length / 4, 1.3F);
    noise_add(patches, place, &conditions->patches, 2, conditions->length / 9, 0.9F);
    const Stamp *stamp = (const Stamp *)stamps->data;
    for (const Stamp *end = stamp + stamps->len; stamp < end;) {
        const Emission *emission = emission_of(drive, stamp);
        Cover cover = {0};
        stamp = add_stamps(&cover, emission, stamp, end, place);
        give(emission, piece, &cover, patches, planes);
    }
}
