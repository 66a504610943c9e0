#include "particles/settle.glsl"

void report_bounce(Particle p, Flight flight, float time) {}

void main() {
    settle_particle(invocation_number());
}
