#include "render/particles/native.h"

#include "image/wide.h"
#include "render/particles/glsl.hpp"

// As common/bindings.glsl has them for a shader.
#define CONSTANT static constexpr
#define FETCHED(unit, type, name) type name = {bound.fetched[unit], bound.fetched_texels[unit]}
#define SAMPLED(unit, name) const Voxels *name = static_cast<const Voxels *>(bound.fetched[unit])
#define STORED(index, type, name) type *name = static_cast<type *>(bound.stored[index])
#define UNIFORMS(index, type, name)                                                                \
    const type &name = *static_cast<const type *>(bound.uniforms[index])
#define UNIFORM_TABLE UNIFORMS
#define ROUNDS_OFTEN WIDE __attribute__((flatten))

namespace glsl {
namespace {

// A shader's globals are its members.
struct Invocation {
    const NativeBindings &bound;

    explicit Invocation(const NativeBindings &bindings) : bound(bindings) {
        std::memcpy(&traits, bound.traits, sizeof traits);
        std::memcpy(&forms, bound.forms, sizeof forms);
        first_texel = 0;
        show = bound.show;
    }

    static int in_window(int /* binding */, int texel) {
        return texel;
    }

#include <shared.h>

#include <particles/events.glsl>
#include <particles/particles.glsl>
#include <particles/settle.glsl>

#include <light/survey.glsl>
};

} // namespace
} // namespace glsl

void native_run(Kernel kernel, const NativeBindings *bindings, int invocations) {
    glsl::Invocation invocation(*bindings);
    for (int number = 0; number < invocations; number++)
        if (kernel == KERNEL_PARTICLES)
            invocation.evaluate_particle(number);
        else if (kernel == KERNEL_EVENTS)
            invocation.find_events(number);
        else if (kernel == KERNEL_SURVEY)
            invocation.survey_particle(number);
        else
            invocation.settle_particle(number);
}

#include "render/tracing/native_particle.hpp"
