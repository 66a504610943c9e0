// The words of render/scan/lanes.h, for code that is both C and GLSL.

#define SHARED
#define UNROLLED
#define Floats vec4
#define Flags bvec4
#define splat(value) vec4(value)
#define lesser min
#define greater max
#define magnitude abs
#define below lessThan
#define not_above lessThanEqual
#define pick(mask, chosen, other) mix(other, chosen, mask)
