// What meshes.vert hands to meshes.frag. INTERFACE is `out` in one and `in` in the other.

#if SMOOTH
INTERFACE vec4 color;
#else
flat INTERFACE vec4 color;
#endif
#if LIT_BY_PIXEL
INTERFACE vec3 surface_place;
#if CUBE
flat INTERFACE vec3 surface_normal;
#else
INTERFACE vec3 surface_normal;
#endif
#endif
#if TRANSLUCENT
flat INTERFACE float instance; // rises from back to front
#elif DETAILS
flat INTERFACE float room;
#endif
