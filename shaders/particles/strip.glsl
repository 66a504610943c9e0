// A trail that shows a picture, or a beam: a flat strip that faces the camera along its length.
// Its nodes run from a trail's tail to its head, and from a beam's start to its end, which is from
// the picture's left to its right.

#include "common/lighting.glsl"
#include "particles/vectors.glsl"
#include "raster/write_strip.glsl"

const float MOST_PIECES_OF_STRIP = 12.0;
// In pixels. A node that is closer to the last has no direction to speak of.
const float LEAST_SEGMENT = 0.25;

// What holds for all of a strip's nodes.
struct Course {
    mat3 starts, ends; // of a beam, through the exposure
    float tail, span;  // of a trail: the age at its first node, and its length in seconds
    float origin;      // how far from the first node the particle is
    float travel;      // of a trail's head, in the exposure
    float scrolled, half_width;
    vec4 color;
};

struct Node {
    vec3 eye;
    vec2 smear;
    float half_width;
    vec4 color, vector;
    vec2 marks, slide; // as in write_strip.glsl
};

// Of a beam's end that does not follow the particle.
mat3 places_during(Particle p, Exposure e, bool is_start) {
    mat3 places = mat3(0);
    int i = 0;
    do {
        Birth now = at_age(p, i == 0 ? e.ages.x : i == 1 ? e.ages.y : e.ages.z);
        Pose pose = pose_at_moment(p, i == 0 ? e.moments.x : i == 1 ? e.moments.y : e.moments.z);
        places = mat3(places[1], places[2],
                      posed(pose, is_start ? DRAW(beam_from, now) : DRAW(beam_to, now)));
    } while (++i < 3);
    return places;
}

float node_age(Exposure e, Course course, float share) {
    return e.ages.z - (e.ages.z - course.tail) * (1.0 - share);
}

// Tiles are counted from the head, so the trail is measured before it is drawn.
void measure_trail(Particle p, Cursor cursor, Exposure e, int segments, inout Course course) {
    vec3 last = vec3(0);
    float last_age = course.tail;
    int node = 0;
    do {
        float age = max(node_age(e, course, float(node) / float(segments)), last_age);
        vec3 place = passed_at(p, cursor, age);
        vec2 before = clamp((e.ages.xy - last_age) / max(age - last_age, 1e-20), 0.0, 1.0);
        float step = node == 0 ? 0.0 : distance(last, place);
        course.origin += step * before.y;
        course.travel += step * (1.0 - before.x);
        last = place;
        last_age = age;
    } while (++node <= segments);
}

Course course_of(Particle p, Cursor cursor, Exposure e, int segments, Appearance appearance) {
    Course course;
    course.starts = course.ends = mat3(0);
    course.origin = course.travel = 0.0;
    course.tail = max(e.ages.x - emitter.trail_length, p.first_age);
    course.span = clamp(e.ages.y - p.first_age, 1e-12, max(emitter.trail_length, 1e-12));
    course.scrolled = fract(emitter.strip_scroll * e.ages.y +
                            (traits.strip_varies ? random(p.birth.key, FOR_STRIP) : 0.0));
    course.half_width = appearance.size.x * (traits.is_beam ? 1.0 : emitter.trail_width) *
                        scale_at(e.moments.y) / 2.0;
    course.color = paint_of(appearance) * (traits.is_beam ? 1.0 : emitter.trail_opacity) * e.share;
    if (traits.is_beam) {
        Exposure traced = e;
        if (!traits.has_beam_start)
            trace(p, cursor, traced);
        course.starts = traits.has_beam_start ? places_during(p, e, true) : traced.places;
        course.ends = places_during(p, e, false);
    } else if (traits.strip_tiles) {
        measure_trail(p, cursor, e, segments, course);
    }
    return course;
}

#define ALONG(name, along, otherwise)                                                              \
    (traits.name##_along ? max(curve_at(emitter.name##_along, along), 0.0) : vec3(otherwise))

// `along` runs from 0 at the particle to 1 at the far end, and `way` is the distance from there.
Node node_at(Exposure e, Course course, mat3 places, float along, float way, vec2 slide) {
    Node node;
    node.vector = vec4(0);
    node.eye = to_eye(places[1], e.moments.y);
    node.smear = traits.blurs && (traits.is_beam || traits.camera_blurs)
                     ? smear_between(to_eye(places[0], e.moments.x), to_eye(places[2], e.moments.z))
                     : vec2(0);
    // Where it shows for only a part of the exposure, this is the middle of that part.
    float seen =
        (clamp(along - slide.x / 2.0, 0.0, 1.0) + clamp(along + slide.x / 2.0, 0.0, 1.0)) / 2.0;
    float taper = traits.trail_tapers ? 1.0 - seen : 1.0;
    node.half_width = course.half_width * ALONG(width, seen, taper).x *
                      cos(emitter.strip_twist * seen + mod(emitter.strip_spin * e.ages.y, TAU));
    vec3 light =
        traits.is_lit
            ? lighting_at(to_middle_eye(places[1]), abs(node.half_width), CLOUD, vec3(0)).color
            : vec3(1);
    vec3 tint = ALONG(color, seen, 1.0);
    if (traits.is_hued && traits.color_along)
        tint =
            with_hue_turned(with_hue_turned(course.color.rgb, 6.0 - stage.hue) * tint, stage.hue);
    else
        tint *= course.color.rgb;
    node.color = vec4(tint * light, course.color.a) * min(ALONG(opacity, seen, taper).x, 1.0);
    float per_tile = traits.strip_tiles ? 1.0 / (emitter.strip_tile * e.scale) : 0.0;
    float on_picture = (traits.strip_tiles ? way * per_tile : along) - course.scrolled;
    node.marks = vec2(along, traits.is_beam ? on_picture : 1.0 - on_picture);
    node.slide = vec2(slide.x, (traits.strip_tiles ? slide.y * per_tile : slide.x) -
                                   emitter.strip_scroll * e.seconds);
    return node;
}

Node beam_node(Particle p, Exposure e, Course course, float share) {
    mat3 places = mat3(mix(course.starts[0], course.ends[0], share),
                       mix(course.starts[1], course.ends[1], share),
                       mix(course.starts[2], course.ends[2], share));
    Node node = node_at(e, course, places, share,
                        share * distance(course.starts[1], course.ends[1]), vec2(0));
    if (traits.shows_vectors)
        node.vector = strip_vector(p, e, places[1], places[2] - places[0], course.half_width);
    return node;
}

// A trail lies still along its path, and its picture slides.
Node trail_node(Particle p, Exposure e, Course course, vec3 place, float age, float way) {
    float along = (e.ages.y - age) / course.span;
    // A young trail grows, and its end stays where it was born.
    bool grows = e.ages.y - p.first_age < emitter.trail_length && age < e.ages.x;
    return node_at(
        e, course, mat3(place, place, place), along, course.origin - way,
        vec2(e.seconds / course.span * (grows ? max(1.0 - along, 0.0) : 1.0), course.travel));
}

StripEnd end_between(Node first, Node last, float share, vec3 eye) {
    return StripEnd(to_pixel(eye), vec2(0),
                    mix(first.half_width, last.half_width, share) * pixels_per_unit_at(eye),
                    length(vec2(1, 1.73 * defocus_at(eye))), mix(first.smear, last.smear, share),
                    mix(first.color, last.color, share), mix(first.marks, last.marks, share),
                    nearness_of(eye));
}

// Cut square at both ends. Returns whether any of it is in view.
bool segment_between(Node first, Node last, out StripSegment s) {
    vec3 from = first.eye, to = last.eye;
    float radius = max(abs(first.half_width), abs(last.half_width));
    vec2 span = clip_to_view(from, to, radius);
    s.first = end_between(first, last, span.x, from);
    s.last = end_between(first, last, span.y, to);
    s.first.cut = s.last.cut = unit_or_zero(vec3(s.last.pixel - s.first.pixel, 0)).xy;
    s.slide = (first.slide + last.slide) / 2.0;
    s.vector = traits.is_beam ? (first.vector + last.vector) / 2.0 : last.vector;
    s.eye = (from + to) / 2.0;
    s.fades = fades_for(s.eye, radius);
    s.ends_strip = bvec2(false);
    return span.x < span.y;
}

// Gives both one cut, unless the strip folds straight back.
void join(inout StripSegment earlier, inout StripSegment later) {
    vec2 sum = earlier.last.cut + later.first.cut;
    if (earlier.last.pixel == later.first.pixel && dot(sum, sum) > 0.01)
        earlier.last.cut = later.first.cut = normalize(sum);
}

// Blur across the strip and along it is exact. Pieces are for what changes its shape or its light.
float strip_pieces(Particle p, Exposure e, Course course) {
    float pieces = max(pieces_for_light(p, e), abs(emitter.strip_spin) * e.seconds / 0.3);
    if (!traits.is_beam)
        return max(pieces, (8.0 + abs(emitter.strip_twist)) * e.seconds / course.span);
    float bend = max(length(course.starts[0] + course.starts[2] - 2.0 * course.starts[1]),
                     length(course.ends[0] + course.ends[2] - 2.0 * course.ends[1]));
    return max(pieces, sqrt(bend * pixels_per_unit_at(to_eye(course.ends[1], e.moments.y))));
}

// Returns how many pieces it wants instead. Leaves `kept` as write_trail does.
int write_strip(int slot, int segments, Particle p, inout Cursor kept, Exposure e, Piece piece,
                Appearance appearance) {
    Course course = course_of(p, kept, e, segments, appearance);
    float pieces = strip_pieces(p, e, course);
    Cursor cursor = kept;
    // A segment waits until the next has said how their joint is cut.
    StripSegment waiting, next;
    bool is_waiting = false, has_begun = false;
    Node joint, node;
    vec3 last_place = vec3(0);
    float age = course.tail, way = 0.0;
    int number = 0;
    do {
        float share = min(float(number) / float(segments), 1.0);
        if (traits.is_beam) {
            node = beam_node(p, e, course, share);
        } else {
            float last_age = age;
            age = max(node_age(e, course, share), age);
            vec3 place = passed_at(p, cursor, age);
            if (age < e.ages.x - 2.0 * GLANCE)
                kept = cursor;
            way += number == 0 ? 0.0 : distance(last_place, place);
            node = trail_node(p, e, course, place, age, way);
            if (traits.shows_vectors)
                node.vector =
                    strip_vector(p, e, place, trail_travel(e, place - last_place, age - last_age),
                                 course.half_width);
            last_place = place;
        }
        if (number == 0)
            joint = node;
        bool in_view = segment_between(joint, node, next);
        if (number == 0)
            waiting = next;
        bool is_over = number > segments;
        bool is_short = in_view && !(distance(next.first.pixel, next.last.pixel) >= LEAST_SEGMENT);
        if (is_short && is_waiting) {
            waiting.last.marks = joint.marks = node.marks;
        } else if (is_waiting && in_view) {
            join(waiting, next);
        }
        waiting.ends_strip = bvec2(waiting.ends_strip.x, is_over);
        if (number >= 2)
            write_strip_segment(slot + number - 2, p.exists && is_waiting && (!is_short || is_over),
                                waiting, emitter.strip_picture);
        if (!is_short) {
            next.ends_strip = bvec2(!has_begun, false);
            waiting = next;
            is_waiting = in_view;
            has_begun = number > 0;
            joint = node;
            if (in_view)
                pieces = max(pieces, length(node.smear) / (5.0 * least_step()));
        }
    } while (++number <= segments + 1);

    if (!traits.blurs || !p.exists || piece.count > 1 || !(pieces > 1.0))
        return 1;
    do
        write_empty(slot + --segments);
    while (segments > 0);
    return whole_pieces(min(pieces, MOST_PIECES_OF_STRIP), piece);
}
