// cglm's value types (vec3s, mat4s, versors) and its glms_ functions.
#pragma once

// Aligned types would need aligned allocations for every struct that holds one.
#define CGLM_ALL_UNALIGNED

// Under flags such as -march=native, cglm would align matrices further than malloc does, and fuse
// multiply-adds, which changes frames.
#pragma push_macro("__AVX__")
#pragma push_macro("__FMA__")
#undef __AVX__
#undef __FMA__
#include <cglm/struct.h>
#pragma pop_macro("__AVX__")
#pragma pop_macro("__FMA__")
