// Asks the kernels' own code about one particle at a time, so that a path that is traced on the
// CPU is born and steered just as any other.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "render/particles/native.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct NativeParticle NativeParticle;

// The bindings must outlive it.
NativeParticle *native_particle_new(const NativeBindings *bindings);
void native_particle_free(NativeParticle *particle);

// As particles/spawn.glsl has them.
typedef struct {
    bool exists;
    uint32_t key;
    float age, lifetime, first_age, last_age;
    double clock, placing;
} NativeBirth;

// The other functions are then about this particle.
NativeBirth native_conceive(NativeParticle *particle, int number);

// The triangle of a mesh shape on which it is born, and the weights of the last two corners.
int native_spot(NativeParticle *particle, float weights[2]);

typedef struct {
    float position[3], velocity[3], acceleration[3], outward[3], size[3];
    float drag;
} NativeLaunch;

// The two that follow need this first.
NativeLaunch native_launch(NativeParticle *particle);

// One whole step under its forces.
void native_step(NativeParticle *particle, float position[3], float velocity[3], int number);

// Moves a place on its flight to where that shows, and gives the turn on the way. Without
// `is_stirred`, only an attached emitter moves it.
void native_displace(NativeParticle *particle, float position[3], float turn[4], float time,
                     float age, bool is_stirred);

#ifdef __cplusplus
}
#endif
