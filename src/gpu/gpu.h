// One thread's use of GL: its programs, and the first thing that went wrong. After a failure the
// calls in program.h and buffer.h do nothing, so callers check once, at the end.
#pragma once

#include <glad/gl.h>

#include "gpu/device.h"
#include "shaders/shared.h"

typedef struct {
    const char *name;
    GLuint handle;
    GHashTable *uniforms; // the names that its source declares
} Program;

void program_free(Program *program);

typedef struct {
    Context *context;
    GHashTable *programs;
    Program *current_program;
    GLint window_starts[STORE_BINDINGS]; // see buffer_bind_window
    GLuint empty_vertex_array;
    GError *error;
} Gpu;

// With FULMEN_GL_DEBUG set, an error or undefined behaviour in GL's debug output is a failure.
bool gpu_open(Gpu *gpu, Device *device, GError **error);
void gpu_close(Gpu *gpu);

void gpu_fail(Gpu *gpu, Status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Turns an error that GL has flagged into a failure. Returns whether all is still well.
bool gpu_check(Gpu *gpu);
