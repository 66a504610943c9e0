// The uniform blocks that render/stage.c fills in for common/stage.glsl and common/lighting.glsl.
#ifndef FULMEN_STAGE_LAYOUT_H
#define FULMEN_STAGE_LAYOUT_H

LAYOUT(StageBlock) {
    MAT4 to_eye[3];      // from the element's space, at the moments 0, 0.5 and 1
    MAT4 to_shadow_grid; // see render/light/grid_frame.h
    MAT4 to_sun_space;   // see render/light/sun_map.h
    VEC4 sun_levels;     // 1 / the finest map's texel, the least and the most level, and rounding
    VEC4 turn;           // the middle one's rotation
    VEC4 scales;         // what each does to widths
    VEC4 sun_direction, sun_color, ambient;
    VEC2 canvas_size, picture_centre;
    VEC2 shutter; // the first and the last that it sees, in the element's seconds from the frame's
    VEC2 shutter_from_zero; // the same for what is born at the scene's time 0,
    float age_from_zero;    // and how old that is
    FLAG runs_backwards;    // the element's time does
    float pixels_per_unit;  // at depth 1, or everywhere if orthographic
    float near, focus_distance, aperture;
    float camera_turn, camera_travel; // radians and units, while the shutter is open
    FLAG orthographic;
    int flash_count;
    float hue, gain;         // of the effects that hold the element; the hue in sixths of a turn
    float motion_gain;       // from what moves in the slice to what moves in a frame
    int flash_count_for_gas; // the rest are its own
    FLAG has_shadows, has_set_shade;
    float sun_texel_pixels;
    float shadow_bias, shadow_density, forward;
};

LAYOUT(Flashes) {
    VEC4 places[MOST_LIGHTS]; // w is the radius
    VEC4 axes[MOST_LIGHTS];   // w is the blur
    VEC4 colors[MOST_LIGHTS];
};

#endif
