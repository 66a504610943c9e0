// What render/particles gives to the kernels in this folder.
#ifndef FULMEN_PARTICLE_LAYOUTS_H
#define FULMEN_PARTICLE_LAYOUTS_H

// The fields that are drawn for each particle: a name, the Value in Emitter, and the key of its
// random values. A new one takes any key far from the others; changing one changes users' pictures.
#define EACH_FIELD(X)                                                                              \
    X(lifetime, lifetime, 0x247916c7U)                                                             \
    X(position, position, 0x284cff2bU)                                                             \
    X(follow, follow, 0xddcb56f9U)                                                                 \
    X(rotation, rotation, 0xbec5310fU)                                                             \
    X(direction, direction, 0x83664cb6U)                                                           \
    X(spread, spread, 0x0be6bd20U)                                                                 \
    X(speed, speed, 0x8cfd636eU)                                                                   \
    X(inherit_velocity, inherit_velocity, 0x58f82091U)                                             \
    X(shape_size, shape.size, 0xdee799f2U)                                                         \
    X(shape_radius, shape.radius, 0x139d0ef9U)                                                     \
    X(shape_thickness, shape.thickness, 0x4e2c6ef9U)                                               \
    X(shape_height, shape.height, 0xdf7ca666U)                                                     \
    X(gravity, gravity, 0x85d10858U)                                                               \
    X(drag, drag, 0x2dec2004U)                                                                     \
    X(wind, wind, 0xee937bc6U)                                                                     \
    X(polynomial, polynomial, 0xe2fd27d8U)                                                         \
    X(orbit_speed, orbit.speed, 0xa15f46a9U)                                                       \
    X(turbulence, turbulence.strength, 0x9314fd7aU)                                                \
    X(floor_bounce, floor.bounce, 0x228ceaddU)                                                     \
    X(floor_friction, floor.friction, 0xc8fde355U)                                                 \
    X(size, size, 0xc5b05a74U)                                                                     \
    X(color, color, 0x395910b9U)                                                                   \
    X(color_end, color_end, 0x4fc13012U)                                                           \
    X(temperature, temperature, 0x2ffae096U)                                                       \
    X(intensity, intensity, 0x2cce67cdU)                                                           \
    X(opacity, opacity, 0xc80cece9U)                                                               \
    X(twinkle_rate, twinkle.rate, 0x6e861e0fU)                                                     \
    X(angle, angle, 0x83e021d8U)                                                                   \
    X(spin, spin, 0x8c7092e9U)                                                                     \
    X(hold_color, sweep.hold.color, 0x4a1f63d5U)                                                   \
    X(hold_intensity, sweep.hold.intensity, 0x97b2c41bU)                                           \
    X(hold_opacity, sweep.hold.opacity, 0x71e85a37U)                                               \
    X(beam_from, beam.from, 0x1a6d92f3U)                                                           \
    X(beam_to, beam.to, 0xb34c07adU)

#define EACH_LIFE_CURVE(X)                                                                         \
    X(size_over_life)                                                                              \
    X(color_over_life)                                                                             \
    X(temperature_over_life)                                                                       \
    X(intensity_over_life)                                                                         \
    X(opacity_over_life)

#define EACH_STRIP_CURVE(X) X(width_along) X(color_along) X(opacity_along)

#define FORM_ZERO 0
#define FORM_CONSTANT 1
#define FORM_NUMBER_RANGE 2
#define FORM_VECTOR_RANGE 3
#define FORM_PICK 4
#define FORM_KEYS 5

#define FORCE_SLOTS 8
#define FLARE_SLOTS 2 // besides its ghosts

#define FIELD_FORM(name, member, key) int name;
#define FIELD_NUMBERS(name, member, key) FieldNumbers name;
#define CURVE_TRAIT(name) bool name;
#define CURVE_TABLE(name) VEC4 name;

// Traits and Forms choose the code. In a shader they are constants, so that what an emitter does
// not use costs nothing. Traits holds only bools, and Forms only ints.
LAYOUT(Traits) {
    bool blurs, camera_blurs, defocus, loops;
    bool has_parent, inherits_color, outward, local_space;
    bool in_line, in_box, in_sphere, in_disc, in_ring, in_cone, on_mesh, on_image, on_surface;
    bool on_path, in_path, on_points, takes_tint;
    bool sweeps, sweeps_outward, is_ragged, holds, holds_in_own_color;
    bool is_attached;         // to its emitter
    bool is_carried, drifts;  // its effect moves, and is or is not attached
    bool is_forever, is_hued; // by its effect
    bool is_forever_in_loop;  // its own scene's or a holder's
    bool has_floor, is_reversed, has_ease, is_stepped;
    bool is_traced, on_rig, lies_down; // see render/tracing/tracing.h
    bool shifts_color, scatters_color, changes_over_life, twinkles;
    bool adds, covers;  // both, if only those that stand cover
    bool is_crowd;      // in a survey: so many that their blur evens out
    bool shows_vectors; // in this dispatch: see particles/vectors.glsl
    bool is_opaque, is_lit, has_shadows, has_set_shade, faces_upright;
    bool is_mesh, is_cube, is_card, is_hard, tilts, faces_world, faces_velocity, is_lit_by_pixel;
    bool is_animated, mirrors, starts_at_random, blends_frames, blends_levels;
    bool has_trail, trail_tapers;
    bool has_strip, is_beam, has_beam_start, strip_tiles, strip_varies, has_flare;
    // What a sub-emitter asks of this one.
    bool on_birth, on_life, on_bounce, on_death, gives_velocity, gives_color;
    EACH_LIFE_CURVE(CURVE_TRAIT)
    EACH_STRIP_CURVE(CURVE_TRAIT)
};

LAYOUT(Forms) {
    int record_texels, card_figure, octaves;
    int attractors, vortices, curls, lorenz_flows, keyed_forces; // a bit for each force
    EACH_FIELD(FIELD_FORM)
};

// A constant, a range's least and its span, or a table (see keys.glsl).
LAYOUT(FieldNumbers) {
    VEC4 first, span;
};

LAYOUT(ForceNumbers) {
    VEC4 position; // or a table
    VEC4 axis;
    float strength, radius, size, speed;
};

// See render/particles/strip_pictures.h.
LAYOUT(StripPicture) {
    UINT address, form;
    float unit; // the light that a sum of 1 stands for
    float padding;
    VEC4 mean;
};

// Lengths are pixels.
LAYOUT(FlareNumbers) {
    StripPicture glare, streak, ghost;
    VEC4 streak_color;
    VEC4 sizes;       // of the glare, the streak and the ghosts
    VEC4 intensities; // of the first two, and of the ghosts
    VEC2 picture, heading;
};

// Where a flare comes from, on the canvas. A radius of 0 is none.
LAYOUT(FlareSource) {
    VEC2 centre, half_travel;
    float radius;
    float nearness, front; // of its centre and of its nearest point
    float padding;
};

LAYOUT(EmitterNumbers) {
    EACH_FIELD(FIELD_NUMBERS)
    EACH_LIFE_CURVE(CURVE_TABLE)
    EACH_STRIP_CURVE(CURVE_TABLE)
    VEC4 shape_table, ease_table, black_body_table, life_change_table;
    VEC4 orbit_axis, floor_position, floor_normal;
    VEC4 mesh_areas, upright_axis, shape_centre;
    VEC4 depths_below, depths_above; // from its centre to the sides of its box, in sizes
    VEC4 sweep_way;                  // its direction, or where it starts
    VEC4 hold_size;                  // w is 0 where `size` serves
    StripPicture strip_picture;
    FlareNumbers flare;
    ForceNumbers forces[FORCE_SLOTS];
    VEC2 sprite_texels, sprite_aspect;
    float sprite_levels, first_frame, frame_count, frame_rate;
    float sprite_corner, sprite_detail, sprite_edge, sprite_radius; // see AtlasEntry
    float mesh_reach;                                               // its farthest vertex
    // The radii in pixels below which a mesh is drawn as a disc, and a cube as a box; and the
    // pixels over which a box's edge fades.
    float disc_pixels, box_pixels, box_softness;
    float period, step, eddy_size, eddy_speed;
    float color_scatter, twinkle_amount, stretch, ripples;
    float trail_length, trail_width, trail_opacity;
    float strip_tile, strip_scroll, strip_twist, strip_spin; // the last two in radians
    float sweep_start, sweep_gain, sweep_seconds, sweep_ragged, sweep_scatter, rag_size;
    float hold_seconds, longest_life, burst;
    float hold_layers; // how many that stand cover each place, or 0 if that is not known
};

#define SEGMENT_TEXELS 3 // and one more for a particle that lies down
#define BOUNCE_TEXELS 2
#define SPOT_TEXELS 3

#define AT_DEATH (-1e30F)

// One dispatch.
LAYOUT(Work) {
    VEC4 air; // where in the noise the effect lies
    int first_particle, particle_count, run_length;
    UINT state_mask;

    int trail_slots, sprite_slots, flare_slots; // all but one may be 0
    int piece_count;                            // or 0, for whole particles

    // The moments in particles' lives that matter, as ages at the frame's time.
    float newest, oldest;

    float settle_ago;           // how long ago the first position is needed, or AT_DEATH
    int first_state, end_state; // the addresses that this dispatch can store to

    int first_path, first_spot; // where those of particle 0 would lie in the runs

    int events_per_parent;
    UINT child_key, child_count; // particles for each event
    float child_delay, child_interval, child_rate, child_duration;

    float flash, kept_share; // see light/survey.glsl
};

#define SHUTTER_POSES 9
#define PAST_POSES 119

// How an attached effect moves: evenly spaced poses while the shutter is open, and then from
// `earliest` to `latest` seconds after the frame's time, on the effect's clock.
LAYOUT(Carriage) {
    VEC4 places[SHUTTER_POSES + PAST_POSES]; // w is the scale
    VEC4 turns[SHUTTER_POSES + PAST_POSES];
    float earliest, latest;
};

#endif
