// How code that also runs natively (see render/particles/native.cpp) declares what it is given.

#ifdef GL_core_profile
#define CONSTANT const
// For a small function that rounds a lot, which newer CPUs do in one instruction.
#define ROUNDS_OFTEN
#define FETCHED(unit, type, name) layout(binding = unit) uniform type name
#define SAMPLED(unit, name) FETCHED(unit, sampler3D, name)

#define STORED(index, type, name)                                                                  \
    layout(std430, binding = index) writeonly buffer name##_block {                                \
        type name[];                                                                               \
    }

#define UNIFORM_TABLE(index, type, name)                                                           \
    layout(std140, binding = index) uniform name##_block {                                         \
        type name;                                                                                 \
    }

// Copied once at the start: within any `if` or loop, llvmpipe reads a uniform lane by lane.
#define UNIFORMS(index, type, name)                                                                \
    UNIFORM_TABLE(index, type, given_##name);                                                      \
    type name = given_##name
#endif
