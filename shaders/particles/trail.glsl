// A particle's trail, as the mean of the trails that it has while the shutter is open.

#include "common/lighting.glsl"
#include "particles/vectors.glsl"

const float MOST_PIECES_OF_TRAIL = 12.0;

// With blur, the last segment is the one that the head sweeps over. An even trail's first is the
// same for its tail.
float trail_age(Particle p, Exposure e, int node, int segments) {
    float tail = max(e.ages.x - emitter.trail_length, p.first_age);
    // Counted from the head, so that the head is exact.
    if (!traits.blurs)
        return e.ages.y - (e.ages.y - tail) * (1.0 - float(node) / float(segments));
    int first = traits.trail_tapers ? 0 : 1;
    float last_tail = e.ages.z - emitter.trail_length;
    float within = mix(traits.trail_tapers ? tail : max(min(e.ages.x, last_tail), p.first_age),
                       max(e.ages.x, last_tail), float(node - first) / float(segments - 1 - first));
    return node == 0 ? tail : node == segments ? e.ages.z : within;
}

// The node that is nearest to a bounce moves there, unless it bounds what the shutter sweeps over.
float node_age_of_trail(Particle p, Exposure e, int node, int segments) {
    float age = trail_age(p, e, node, segments);
    if (!traits.is_traced)
        return age;
    int first = traits.blurs && !traits.trail_tapers ? 2 : 1;
    int last = segments - (traits.blurs ? 2 : 1);
    float from = mix(trail_age(p, e, node - 1, segments), age, node == first ? 0.0 : 0.5);
    float to = mix(trail_age(p, e, node + 1, segments), age, node == last ? 0.0 : 0.5);
    return node < first || node > last ? age : bounce_between(p, from, to, age);
}

// The width and the light at the place that the particle passed at `age`.
vec2 trail_shape(Particle p, Exposure e, float age) {
    vec2 seen = vec2(max(e.ages.x, age), min(e.ages.z, age + emitter.trail_length));
    float seconds = e.ages.z - e.ages.x;
    float present = seconds > 0.0 ? clamp((seen.y - seen.x) / seconds, 0.0, 1.0) : 1.0;
    vec2 along = clamp(1.0 - (seen - age) / clamp(seen - p.first_age, 1e-12, emitter.trail_length),
                       0.0, 1.0);
    float taper = traits.trail_tapers ? sqrt((dot(along, along) + along.x * along.y) / 3.0) : 1.0;
    return vec2(taper, taper * present);
}

// Returns how many pieces it wants instead, if the camera smears it or its light changes.
// Leaves `kept` just short of the exposure, so that the steps along the trail are taken only once.
int write_trail(int slot, int segments, Particle p, inout Cursor kept, Exposure e, Piece piece,
                Appearance appearance) {
    vec4 color = p.exists ? paint_of(appearance) * emitter.trail_opacity * e.share : vec4(0);
    float width = appearance.size.x * emitter.trail_width * scale_at(e.moments.y);
    float pieces = pieces_for_light(p, e);
    Cursor cursor = kept;
    float age = trail_age(p, e, 0, segments);
    vec3 from = passed_at(p, cursor, age);
    vec2 from_shape = trail_shape(p, e, age);
    mat3 last_segment = mat3(0);
    int segment = 0;
    do {
        float from_age = age;
        age = max(node_age_of_trail(p, e, segment + 1, segments), age);
        vec3 to = passed_at(p, cursor, age);
        vec2 to_shape = trail_shape(p, e, age);
        if (age < e.ages.x - 2.0 * GLANCE)
            kept = cursor;
        Smear smear = Smear(vec2(0), piece.count > 1);
        vec3 tail = to_eye(from, e.moments.y), head = to_eye(to, e.moments.y);
        if (traits.camera_blurs) {
            mat3 middle = mat3(to_eye((from + to) / 2.0, e.moments.x), head,
                               to_eye((from + to) / 2.0, e.moments.z));
            smear.pixels = smear_between(middle[0], middle[2]);
            float step = max(1.5 * least_step(), width / 2.0 * pixels_per_unit_at(head));
            if (!passes_unseen(middle, width, 0.0, 1.0))
                pieces = max(pieces, distance(to_pixel(middle[0]), to_pixel(middle[2])) / step);
        }
        vec3 light = traits.is_lit
                         ? lighting_at(to_middle_eye(to), width / 2.0, CLOUD, vec3(0)).color
                         : vec3(1);
        vec2 widths = vec2(from_shape.x, to_shape.x), gains = vec2(from_shape.y, to_shape.y);
        if (traits.blurs) {
            // Its light is not linear between the ends, so Simpson's rule gives the total.
            vec2 halfway = trail_shape(p, e, (from_age + age) / 2.0);
            gains *= (dot(widths, gains) + 4.0 * halfway.x * halfway.y) /
                     max(6.0 * mean_product(widths, gains), 1e-9);
        }
        if (traits.shows_vectors)
            record_vector = strip_vector(p, e, (from + to) / 2.0,
                                         trail_travel(e, to - from, age - from_age), width / 2.0);
        write_line(slot + segment, tail, head, widths * width, gains,
                   from == to ? vec4(0) : color * vec4(light, 1), smear);
        from = to;
        from_shape = to_shape;
        last_segment = mat3(tail, (tail + head) / 2.0, head);
    } while (++segment < segments);
    if (traits.blurs && traits.is_traced) {
        // The head must not cut the corner of a bounce.
        float age_of_bounce = bounce_between(p, e.ages.x, e.ages.z, e.ages.z);
        vec3 corner = to_eye(passed_at(p, cursor, age_of_bounce), e.moments.y);
        vec3 even = mix(last_segment[0], last_segment[2],
                        (age_of_bounce - e.ages.x) / max(e.ages.z - e.ages.x, 1e-20));
        if (age_of_bounce < e.ages.z && !passes_unseen(last_segment, width, 0.0, 1.0))
            pieces = max(pieces, distance(to_pixel(corner), to_pixel(even)) / least_step());
    }
    // A head that looms is blurred unevenly.
    if (!stage.orthographic && !passes_unseen(last_segment, width, 0.0, 1.0))
        pieces = max(pieces, 3.0 * abs(last_segment[0].z - last_segment[2].z) /
                                 max(-max(last_segment[0].z, last_segment[2].z), stage.near));

    if (!traits.blurs || !p.exists || piece.count > 1 || !(pieces > 1.0))
        return 1;
    do
        write_empty(slot + --segment);
    while (segment > 0);
    return whole_pieces(min(pieces, MOST_PIECES_OF_TRAIL), piece);
}
