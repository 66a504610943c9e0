#include "particles/emitter.glsl"
// After it, for HAS_SHADOWS.
#include "particles/particles.glsl"

void report_bounce(Particle p, Flight flight, float time) {}

void main() {
    evaluate_particle(invocation_number());
}
