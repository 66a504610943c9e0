// Sums particles up as the Blobs of effect/blobs.h, whatever the camera sees of them. An invocation
// takes one of a particle's work.piece_count pieces, and writes its trail's or beam's and its own.

#include "particles/particles.glsl"

STORED(STORE_OUTPUT, vec4, blobs);

const uint FOR_THINNING = 990u;
const float HALF_TURN = 3.14159265;
// What covers wholly is given this opacity, so that its optical depth is finite.
const float MOST_OPACITY = 0.98;

// `sums` are light and coverage, summed over its outline. One that stands for several is larger.
void write_blob(int slot, bool exists, vec3 eye, float radius, vec4 sums, float clearance,
                float reach) {
    radius *= inversesqrt(work.kept_share);
    sums /= work.kept_share;
    float disc = HALF_TURN * radius * radius;
    float opacity = min(sums.a / max(disc, 1e-36), MOST_OPACITY);
    float depth = opacity < 0.01 ? opacity : -log(1.0 - opacity);
    vec3 light = min(sums.rgb * (work.flash / HALF_TURN), 1e24);
    vec4 found = vec4(work.flash > 0.0 ? light : vec3(clearance, reach, 0), depth * disc);
    exists = exists && is_finite(dot(eye, eye) + dot(found, vec4(1)) + disc);
    blobs[slot * BLOB_TEXELS] = vec4(eye, radius);
    blobs[slot * BLOB_TEXELS + 1] = exists ? found : vec4(0);
}

// The mean of its picture over its whole square.
vec4 mean_of_sprite(Particle p, Exposure e) {
    if (!traits.is_card || CARD_FIGURE < FIGURE_IMAGE) {
        bool is_square = traits.is_card && CARD_FIGURE == FIGURE_SQUARE;
        float filled = is_square ? 1.0 : HALF_TURN / 4.0;
        float share = is_square || traits.is_hard || e.stands ? filled : filled / 3.0;
        return vec4(vec3(share), traits.is_opaque ? filled : share);
    }
    Card card;
    choose_frames(card, p, e);
    vec4 mean =
        mix(texelFetch(frames, card.frames.x), texelFetch(frames, card.frames.y), card.frame_blend);
    return CARD_FIGURE == FIGURE_RELIEF ? mean.bbba : mean;
}

// Meshes and sprites that keep their facing count as seen from all sides, on average.
void survey_body(int slot, Particle p, Exposure e, Appearance appearance) {
    vec3 size = appearance.size * stage.scales.y;
    vec2 sides = size.xy * emitter.sprite_aspect;
    if (traits.faces_velocity)
        sides = vec2(sides.x, sides.y + emitter.stretch * length(e.velocity) * stage.scales.y);
    vec4 areas = traits.is_mesh ? vec4(dot(emitter.mesh_areas.xyz / 4.0, size.yzx * size.zxy))
                                : mean_of_sprite(p, e) *
                                      (sides.x * sides.y * (traits.faces_world ? 0.5 : 1.0));
    bool is_even = traits.is_mesh || traits.is_hard || traits.is_opaque || e.stands;
    float outline = is_even ? areas.a : min(1.5 * max(areas.a, areas.g), sides.x * sides.y);
    float reach = traits.is_mesh ? emitter.mesh_reach * max(size.x, max(size.y, size.z))
                                 : length(sides) / 2.0;
    // So that no face that the sun shines on lies in its own shadow.
    float clearance = traits.is_mesh ? 0.6 * reach : traits.faces_world ? reach : 0.0;
    vec3 travel = e.eyes[2] - e.eyes[0];
    write_blob(slot, p.exists, (e.eyes[0] + 4.0 * e.eyes[1] + e.eyes[2]) / 6.0,
               sqrt(outline / HALF_TURN + dot(travel, travel) / 12.0),
               paint_of(appearance) * areas * e.share, clearance, reach + length(travel) / 2.0);
}

// Cuts a trail or a beam into work.trail_slots stretches.
void survey_strip(int slot, Particle p, Cursor cursor, Exposure e, Appearance appearance) {
    int count = work.trail_slots;
    Course course = course_of(p, cursor, e, count, appearance);
    // The round brush's profile has this mean across a line.
    vec4 mean = traits.has_strip ? emitter.strip_picture.mean : vec4(5.0 * HALF_TURN / 32.0);
    float seconds = clamp(e.ages.y - p.first_age, 0.0, emitter.trail_length);
    vec3 from = vec3(0);
    int number = 0;
    do {
        float share = float(number) / float(count), middle = share - 0.5 / float(count);
        vec3 to = traits.is_beam ? mix(course.starts[1], course.ends[1], share)
                                 : passed_at(p, cursor, e.ages.y - seconds * (1.0 - share));
        vec3 place = (from + to) / 2.0;
        Node node = node_at(e, course, mat3(place, place, place),
                            traits.is_beam ? middle : 1.0 - middle, 0.0, vec2(0));
        vec2 halves = vec2(abs(node.half_width), distance(from, to) * stage.scales.y / 2.0);
        if (number > 0)
            write_blob(slot + number - 1, p.exists, node.eye, length(halves),
                       node.color * mean * (4.0 * halves.x * halves.y), 0.0, 2.0 * length(halves));
        from = to;
    } while (++number <= count);
}

void find_middle(Particle p, Cursor cursor, inout Exposure e) {
    vec3 eye =
        to_middle_eye(posed(pose_at_moment(p, e.moments.y), position_at(p, cursor, e.ages.y)));
    e.eyes = mat3(eye, eye, eye);
}

void survey_particle(int place) {
    int pieces = work.piece_count;
    if (place >= work.particle_count * pieces)
        return;
    int slot = place * (work.trail_slots + work.sprite_slots);
    Piece piece = Piece(place / pieces, place % pieces, pieces, false);
    Particle p = conceive(piece.particle);
    p.exists = p.exists && random(p.birth.key, FOR_THINNING) < work.kept_share;
    Exposure e = expose(p, piece, traits.holds);
    // Natively, the blobs begin as zeros.
    if (SKIPS_WORK && !p.exists)
        return;
    give_birth(p);
    Cursor cursor = first_cursor(p);
    Appearance appearance = appearance_during(p, e);
    if (traits.has_trail || traits.is_beam) {
        Particle flying = p;
        Exposure flight = e;
        Appearance in_flight = appearance;
        if (traits.holds)
            keep_to_flight(flying, flight, piece, in_flight);
        survey_strip(slot, flying, cursor, flight, in_flight);
    }
    if (!traits.is_beam) {
        if (traits.is_crowd)
            find_middle(p, cursor, e);
        else
            trace(p, cursor, e);
        if (traits.faces_velocity)
            e.velocity = e.stands ? vec3(0) : velocity_at(p, cursor, e.ages.y);
        survey_body(slot + work.trail_slots, p, e, appearance);
    }
    report_overrun();
}
