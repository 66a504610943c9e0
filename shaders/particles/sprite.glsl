// Dresses a particle as a sprite: which way it faces and which frame it shows.

#include "common/lighting.glsl"
#include "particles/appearance.glsl"
#include "particles/exposure.glsl"
#include "raster/write_card.glsl"

// The sprite's own axes in eye space, before it is turned.
mat3 facing_frame(vec3 velocity) {
    mat3 camera = mat3(stage.world_to_eye[1]);
#if defined(FACING_WORLD)
    return camera;
#elif defined(FACING_VELOCITY)
    vec2 up = dot(velocity.xy, velocity.xy) > 1e-12 ? normalize(velocity.xy) : vec2(0, 1);
    return mat3(up.y, -up.x, 0, up, 0, 0, 0, 1);
#else
    return mat3(1);
#endif
}

// FLIPBOOK is the first frame's address, the number of frames and the frames a second.
void choose_frames(inout Card card, Particle p, float age) {
    float count = FLIPBOOK.y, rate = FLIPBOOK.z;
    bool repeats = rate > 0.0 || RANDOM_START == 1;
    float steps = repeats || BLENDS_FRAMES == 0 ? count : count - 1.0;
    float progress =
        rate > 0.0 ? (age + TIE_BREAK) * rate : min(age / p.lifetime, 0.999999) * steps;
    progress = ANIMATED == 1 ? progress : 0.0;
    if (RANDOM_START == 1)
        progress += floor(random(p.birth.key, FOR_FRAME) * count);
    ivec2 shown = (ivec2(progress) + ivec2(0, BLENDS_FRAMES)) % int(count);
    card.frames = int(FLIPBOOK.x) + shown * (int(SPRITE_TEXELS.z) + 1);
    card.frame_blend = BLENDS_FRAMES == 1 ? fract(progress) : 0.0;
}

// The sprite at the middle of the exposure, with its travel still to be filled in.
Card dress(Particle p, Exposure e, Appearance appearance, vec3 light_direction) {
    vec3 eye = to_eye(e.places[1], 0.0);
    // As it looks from the camera, so that flying straight at the lens stretches nothing.
    vec3 velocity = mat3(stage.world_to_eye[1]) * e.velocity;
    velocity.xy -= stage.orthographic ? vec2(0) : eye.xy * velocity.z / min(eye.z, -stage.near);
    mat3 frame = facing_frame(velocity);
    vec4 turn = orientation_at(p, e.ages.y, e.landed);
    vec3 u = rotate(turn, vec3(1, 0, 0)), v = rotate(turn, vec3(0, 1, 0));
    if (MIRRORS == 1 && random(p.birth.key, FOR_MIRROR) < 0.5)
        u = -u;

    Card card;
    card.half_u = u * appearance.size.x / 2.0;
    card.half_v = v * appearance.size.y / 2.0;
#if defined(FACING_VELOCITY)
    float length_now = 2.0 * length(vec2(card.half_u.y, card.half_v.y));
    float stretched = 1.0 + STRETCH.x * length(velocity.xy) / max(length_now, 1e-12);
    card.half_u.y *= stretched;
    card.half_v.y *= stretched;
#endif
    card.half_u = frame * card.half_u;
    card.half_v = frame * card.half_v;
    vec3 light = mat3(stage.world_to_eye[1]) * light_direction;
    card.relief_light = vec2(dot(light, frame * u), dot(light, frame * v));
    choose_frames(card, p, e.ages.y);
    return card;
}

// Multiplies appearance.color by the light that falls on a `lit` particle; returns where it comes
// from.
vec3 illuminate(Particle p, Exposure e, inout Appearance appearance) {
#if LIT
    vec3 sight = towards_camera(e.places[1]);
#if defined(FACING_WORLD)
    vec3 normal = rotate(orientation_at(p, e.ages.y, e.landed), vec3(0, 0, 1));
    Lighting lighting = lighting_at(e.places[1], FACE, dot(normal, sight) < 0.0 ? -normal : normal);
#else
    Lighting lighting = lighting_at(e.places[1], MESH == 1 ? BALL : CLOUD, sight);
#endif
    appearance.color *= lighting.color;
    return lighting.towards;
#else
    return stage.sun_direction.xyz * 0.6;
#endif
}
