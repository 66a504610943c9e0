// The end of render/particles/native.cpp, which has the kernels.
#pragma once

#include "render/tracing/native_particle.h"

namespace {

struct Subject {
    glsl::Invocation kernel;
    glsl::Invocation::Particle p;
};

Subject &subject_of(NativeParticle *particle) {
    return *reinterpret_cast<Subject *>(particle);
}

template <int N> void put(float *numbers, glsl::Vector<float, N> vector) {
    std::memcpy(numbers, vector.components, sizeof vector.components);
}

glsl::vec3 vector_of(const float numbers[3]) {
    return {numbers[0], numbers[1], numbers[2]};
}

double seconds_of(glsl::vec2 clock) {
    return static_cast<double>(clock[0]) + clock[1];
}

} // namespace

NativeParticle *native_particle_new(const NativeBindings *bindings) {
    return reinterpret_cast<NativeParticle *>(new Subject{glsl::Invocation(*bindings), {}});
}

void native_particle_free(NativeParticle *particle) {
    delete &subject_of(particle);
}

NativeBirth native_conceive(NativeParticle *particle, int number) {
    auto &[kernel, p] = subject_of(particle);
    p = kernel.conceive(number);
    return {p.exists,
            p.birth.key,
            p.age,
            p.lifetime,
            p.first_age,
            p.last_age,
            seconds_of(p.birth.clock),
            seconds_of(p.placing.clock)};
}

int native_spot(NativeParticle *particle, float weights[2]) {
    auto &[kernel, p] = subject_of(particle);
    glsl::vec4 draws = kernel.shape_draws(p.birth, p.number);
    put(weights, kernel.triangle_weights(draws));
    return (kernel.triangle_entry(draws) - kernel.table_address(kernel.emitter.shape_table)) / 4;
}

NativeLaunch native_launch(NativeParticle *particle) {
    auto &[kernel, p] = subject_of(particle);
    kernel.give_birth(p);
    NativeLaunch launch;
    put(launch.position, p.position);
    put(launch.velocity, p.velocity);
    put(launch.acceleration, p.acceleration);
    put(launch.outward, kernel.rotate(p.rotation, p.point.outward));
    put(launch.size, kernel.size_at_birth(p));
    launch.drag = p.drag;
    return launch;
}

void native_step(NativeParticle *particle, float position[3], float velocity[3], int number) {
    auto &[kernel, p] = subject_of(particle);
    auto flight = kernel.launch(p);
    flight.position = vector_of(position);
    flight.velocity = vector_of(velocity);
    kernel.take_step(p, flight, number, kernel.emitter.step);
    put(position, flight.position);
    put(velocity, flight.velocity);
}

void native_displace(NativeParticle *particle, float position[3], float turn[4], float time,
                     float age, bool is_stirred) {
    auto &[kernel, p] = subject_of(particle);
    auto flight = kernel.launch(p);
    flight.position = vector_of(position);
    glsl::vec3 place = is_stirred ? kernel.displaced(p, flight, time) : flight.position;
    put(position, kernel.carried_by_emitter(p, place, age));
    put(turn,
        kernel.then(kernel.orbit_turn(p, is_stirred ? time : 0), kernel.turn_since_birth(p, age)));
}
