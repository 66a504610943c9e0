// The sun and the light that elements throw, for `lit` particles. All is in the eye space of the
// middle of the shutter's time. render/light/face_light.h has the same for a FACE.

#include "common/stage.glsl"
#include "light/set_shade.glsl"

UNIFORM_TABLE(UNIFORM_LIGHTS, Flashes, flashes);

// See render/light/shadows.h.
SAMPLED(FETCH_WARP, shadow_warp);
SAMPLED(FETCH_SUN_DEPTHS, sun_depths);
SAMPLED(FETCH_SHADE, shade_shares);

// They are constants in the programs that a software driver spends its time in.
#if defined(CANVAS_SHADOWS)
#define HAS_SHADOWS bool(CANVAS_SHADOWS)
#define HAS_SET_SHADE bool(CANVAS_SET_SHADE)
#elif !defined(HAS_SHADOWS)
#define HAS_SHADOWS stage.has_shadows
#define HAS_SET_SHADE stage.has_set_shade
#endif

struct Lighting {
    vec3 color;
    vec3 towards; // the mean direction of the light, as long as its share is directed
};

// The shares of each sort of light that get through to a place.
struct Shade {
    vec3 flashes;
    float ambient, sun;
};

Shade shade_at(vec3 position) {
    if (!HAS_SHADOWS)
        return Shade(vec3(1), 1.0, 1.0);
    vec3 offsets = (stage.to_shadow_grid * vec4(position, 1)).xyz;
    vec3 squashed = 0.5 + 0.5 * offsets / (1.0 + abs(offsets));
    vec3 place = vec3(textureLod(shadow_warp, vec3(squashed.x, 0, 0), 0.0).x,
                      textureLod(shadow_warp, vec3(squashed.y, 0, 0), 0.0).y,
                      textureLod(shadow_warp, vec3(squashed.z, 0, 0), 0.0).z);
    vec4 shares = textureLod(shade_shares, place, 0.0);
    float depth = textureLod(sun_depths, place - vec3(0, 0, stage.shadow_bias), 0.0).x;
    return Shade(shares.rgb, shares.a, exp(-stage.shadow_density * depth));
}

// How a cloud shares out light, given the cosine between the ways to the light and to the camera.
// Its mean is 1. The part that goes forwards follows Henyey and Greenstein, with g = 0.6.
float phase_of(float cosine) {
    if (!HAS_SHADOWS)
        return 1.0;
    float root = inversesqrt(1.36 + 1.2 * cosine);
    return mix(1.0, 0.64 * root * root * root, stage.forward);
}

// A cloud takes light from every side, and a face by its normal. A ball is a whole mesh seen as
// one dot from the direction of its "normal".
const int CLOUD = 0, FACE = 1, BALL = 2;

// `towards` is shorter than 1 for a light that is spread out, and `blur` makes up the rest. Such a
// light sets slowly behind a face's horizon.
float share_taken(int form, vec3 normal, vec3 towards, float blur) {
    float facing = dot(normal, towards), half_lit = 0.5 + 0.5 * facing;
    float rounding = max(blur - abs(facing), 0.0);
    // Within 0.02 of a matt sphere's phase law.
    float phase = half_lit * (0.16 + half_lit * 0.507);
    return form == CLOUD  ? phase_of(facing)
           : form == FACE ? max(facing, 0.0) + rounding * rounding / max(4.0 * blur, 1e-30)
                          : phase;
}

// `radius` is that of a particle that is lit as a whole.
Lighting lighting_at(vec3 position, float radius, int form, vec3 normal, int flash_count) {
    Shade shade = shade_at(position);
    if (HAS_SET_SHADE)
        shade.sun *= sun_past_set(position, radius);
    if (form == CLOUD)
        normal = towards_camera(position);
    vec3 sun =
        stage.sun_color.rgb * shade.sun * share_taken(form, normal, stage.sun_direction.xyz, 0.0);
    Lighting lighting =
        Lighting(stage.ambient.rgb * shade.ambient + sun, stage.sun_direction.xyz * length(sun));
    int flash = 0;
    do {
        vec3 offset = flashes.places[flash].xyz - position;
        float core = flashes.places[flash].w, blur = flashes.axes[flash].w;
        vec3 light =
            flashes.colors[flash].rgb * shade.flashes / (1.0 + dot(offset, offset) / (core * core));
        vec3 axis = flashes.axes[flash].xyz;
        if (form == FACE)
            offset -= axis * clamp(dot(offset, axis) / max(dot(axis, axis), 1e-30), -1.0, 1.0);
        float per_length = inversesqrt(max(dot(offset, offset) + blur * blur, 1e-30));
        vec3 towards = offset * per_length;
        lighting.color += light * share_taken(form, normal, towards, blur * per_length);
        lighting.towards += towards * length(light);
    } while (++flash < flash_count);
    lighting.towards /= max(length(lighting.color), 1e-9);
    return lighting;
}

Lighting lighting_at(vec3 position, float radius, int form, vec3 normal) {
    return lighting_at(position, radius, form, normal, stage.flash_count);
}
