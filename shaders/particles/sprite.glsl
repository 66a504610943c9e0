// Dresses a particle as a sprite: which way it faces and which frame it shows.

#include "common/lighting.glsl"
#include "particles/pieces.glsl"

mat3 upright_frame(Exposure e) {
    vec3 up = to_eye(vec4(rotate(e.turns[1], emitter.upright_axis.xyz), 0), e.moments.y);
    vec3 axis = unit_or_zero(up), right = cross(axis, towards_camera(e.eyes[1]));
    // Seen from straight above, it is edge-on whichever way it turns.
    right = dot(right, right) > 1e-12 ? normalize(right) : frame_about(axis)[0];
    float scale = scale_at(e.moments.y);
    return mat3(right * scale, up, cross(right, axis) * scale);
}

// The sprite's own axes in eye space, before it is turned.
mat3 facing_frame(vec2 velocity, float moment) {
    if (traits.faces_world)
        return mat3(to_eye(vec4(1, 0, 0, 0), moment), to_eye(vec4(0, 1, 0, 0), moment),
                    to_eye(vec4(0, 0, 1, 0), moment));
    if (!traits.faces_velocity)
        return mat3(scale_at(moment));
    vec2 up = dot(velocity, velocity) > 1e-24 ? normalize(velocity) : vec2(0, 1);
    return mat3(up.y, -up.x, 0, up, 0, 0, 0, 1) * scale_at(moment);
}

// Frames that do not blend are like those of a film, and the shutter sees only one.
void choose_frames(inout Card card, Particle p, Exposure e) {
    float age = clamp(traits.blends_frames ? e.ages.y : p.age, 0.0, p.lifetime) + TIE_BREAK;
    float count = emitter.frame_count, rate = emitter.frame_rate;
    bool repeats = rate > 0.0 || traits.starts_at_random;
    float steps = repeats || !traits.blends_frames ? count : count - 1.0;
    float progress = rate > 0.0 ? age * rate : min(age / p.lifetime, 0.999999) * steps;
    progress = traits.is_animated ? progress : 0.0;
    if (traits.starts_at_random)
        progress += floor(random(p.birth.key, FOR_FRAME) * count);
    ivec2 shown = (ivec2(progress) + ivec2(0, traits.blends_frames)) % int(count);
    card.frames = int(emitter.first_frame) + shown * (int(emitter.sprite_levels) + 1);
    card.frame_blend = traits.blends_frames ? fract(progress) : 0.0;
}

// Gives a `lit` card its light, and returns where that comes from.
vec3 illuminate(inout Card card, Particle p, Exposure e, vec4 turn, float radius) {
    if (!traits.is_lit)
        return stage.sun_direction.xyz * 0.6;
    vec3 place = to_middle_eye(e.places[1]), sight = towards_camera(place);
    if (traits.faces_world) {
        card.normal = rotate(then(turn, stage.turn), vec3(0, 0, 1));
        card.normal *= dot(card.normal, sight) < 0.0 ? -1.0 : 1.0;
    }
    // Those that stand on a mesh are shaded as its surface is.
    bool is_surface = traits.on_mesh && !traits.is_mesh && !traits.faces_world && e.stands;
    if (is_surface) {
        card.normal =
            rotate(then(then(p.rotation, e.turns[1]), stage.turn), unit_or_zero(p.point.outward));
        card.normal *= dot(card.normal, sight) < 0.0 ? -1.0 : 1.0;
    }
    bool is_face = traits.faces_world || is_surface;
    Lighting lighting = lighting_at(place, radius,
                                    is_face          ? FACE
                                    : traits.is_mesh ? BALL
                                                     : CLOUD,
                                    is_face ? card.normal : sight);
    card.light = lighting.color;
    card.color *= vec4(traits.is_lit_by_pixel || traits.is_mesh ? vec3(1) : lighting.color, 1);
    return lighting.towards;
}

// The sprite at the middle of the exposure.
Card dress(Particle p, Exposure e, Appearance appearance) {
    vec3 eye = e.eyes[1];
    float depth = max(-eye.z, stage.near), scale = scale_at(e.moments.y);
    // As it looks from the camera, so that flying straight at the lens stretches nothing.
    vec3 velocity = to_eye(vec4(e.velocity, 0), e.moments.y);
    velocity += vec3(stage.orthographic ? vec2(0) : eye.xy * velocity.z / depth, 0);
    mat3 frame = traits.faces_upright ? upright_frame(e) : facing_frame(velocity.xy, e.moments.y);
    vec4 turn = orientation_at(p, e, 1);
    vec3 u = rotate(turn, vec3(1, 0, 0)), v = rotate(turn, vec3(0, 1, 0));
    if (traits.mirrors && random(p.birth.key, FOR_MIRROR) < 0.5)
        u = -u;

    Card card;
    card.from = e.eyes[0];
    card.to = e.eyes[2];
    card.color = paint_of(appearance);
    card.light = vec3(1);
    card.half_u = u * appearance.size.x * emitter.sprite_aspect.x / 2.0;
    card.half_v = v * appearance.size.y * emitter.sprite_aspect.y / 2.0;
    if (traits.faces_velocity) {
        // Its apparent speed has no limit near the lens, but it cannot have come from further than
        // the vanishing point.
        float seconds = stage.orthographic
                            ? emitter.stretch
                            : min(emitter.stretch, depth / max(abs(velocity.z), 1e-30));
        float length_now = 2.0 * scale * length(vec2(card.half_u.y, card.half_v.y));
        float stretched = 1.0 + seconds * length(velocity.xy) / max(length_now, 1e-20);
        card.half_u.y *= stretched;
        card.half_v.y *= stretched;
    }
    card.half_u = frame * card.half_u;
    card.half_v = frame * card.half_v;
    // A puff that the camera flies through thins away, where a flat picture would vanish at once.
    if (CARD_FIGURE >= FIGURE_IMAGE && !traits.faces_world && !stage.orthographic)
        card.color *= smoothstep(0.0, max(appearance.size.x * scale / 4.0, stage.near), depth);
    vec3 light = illuminate(card, p, e, turn,
                            min(appearance.size.x, appearance.size.y) * stage.scales.y / 2.0);
    card.relief_light = vec2(dot(light, frame * u), dot(light, frame * v)) / scale;
    card.frame_blend = 0.0;
    if (traits.is_card)
        choose_frames(card, p, e);
    return card;
}
