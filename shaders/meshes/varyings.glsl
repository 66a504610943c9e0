// What meshes.vert hands to meshes.frag. INTERFACE is `out` in one and `in` in the other.

#if SMOOTH
INTERFACE vec4 color;
#else
flat INTERFACE vec4 color;
#endif
#if BY_PIXEL
INTERFACE vec3 surface_place;
// Its velocity for SHOW_MOTION, and otherwise its normal.
#if CUBE && SHOW != SHOW_MOTION
flat INTERFACE vec3 surface_vector;
#else
INTERFACE vec3 surface_vector;
#endif
#endif
#if TRANSLUCENT
flat INTERFACE float instance; // rises from back to front
#elif DETAILS
flat INTERFACE float room;
#endif
