#include "particles/emitter.glsl"
// After it, for HAS_SHADOWS.
#include "light/survey.glsl"

void report_bounce(Particle p, Flight flight, float time) {}

void main() {
    survey_particle(invocation_number());
}
