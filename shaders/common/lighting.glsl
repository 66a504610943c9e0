// The sun and the lightning flashes, for `lit` particles. All is in the eye space of the middle of
// the shutter's time.

#include "common/stage.glsl"

UNIFORM_TABLE(UNIFORM_LIGHTS, Flashes, flashes);

struct Lighting {
    vec3 color;
    vec3 towards; // the mean direction of the light, as long as its share is directed
};

// A cloud takes light from every side, and a face by its normal. A ball is a whole mesh seen as
// one dot from the direction of its "normal".
const int CLOUD = 0, FACE = 1, BALL = 2;

float share_taken(int form, vec3 normal, vec3 towards) {
    float facing = dot(normal, towards), half_lit = 0.5 + 0.5 * facing;
    // Within 0.02 of a matt sphere's phase law.
    float phase = half_lit * (0.16 + half_lit * 0.507);
    return form == CLOUD ? 1.0 : form == FACE ? max(facing, 0.0) : phase;
}

Lighting lighting_at(vec3 position, int form, vec3 normal, int flash_count) {
    vec3 sun = stage.sun_color.rgb * share_taken(form, normal, stage.sun_direction.xyz);
    Lighting lighting = Lighting(stage.ambient.rgb + sun, stage.sun_direction.xyz * length(sun));
    int flash = 0;
    do {
        vec3 offset = flashes.places[flash].xyz - position;
        float radius = flashes.places[flash].w;
        vec3 light = flashes.colors[flash].rgb / (1.0 + dot(offset, offset) / (radius * radius));
        vec3 axis = flashes.axes[flash].xyz;
        if (form == FACE)
            offset -= axis * clamp(dot(offset, axis) / max(dot(axis, axis), 1e-30), -1.0, 1.0);
        vec3 towards = unit_or_zero(offset);
        lighting.color += light * share_taken(form, normal, towards);
        lighting.towards += towards * length(light);
    } while (++flash < flash_count);
    lighting.towards /= max(length(lighting.color), 1e-9);
    return lighting;
}

Lighting lighting_at(vec3 position, int form, vec3 normal) {
    return lighting_at(position, form, normal, stage.flash_count);
}
