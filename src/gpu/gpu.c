#include "gpu/gpu.h"

#include <string.h>

void program_free(Program *program) {
    glDeleteProgram(program->handle);
    g_hash_table_unref(program->uniforms);
    g_free(program);
}

// The compiler's messages reach the user through its log, with their files named.
static void GLAPIENTRY fail_on_message(GLenum source, GLenum type, G_GNUC_UNUSED GLuint id,
                                       G_GNUC_UNUSED GLenum severity, G_GNUC_UNUSED GLsizei length,
                                       const GLchar *message, const void *gpu) {
    // gpu_check() has advice for this one.
    if (strstr(message, "GL_OUT_OF_MEMORY"))
        return;
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER && type != GL_DEBUG_TYPE_PERFORMANCE &&
        type != GL_DEBUG_TYPE_OTHER)
        gpu_fail((Gpu *)gpu, STATUS_NO_OPENGL, "OpenGL's debug output: %s", message);
}

bool gpu_open(Gpu *gpu, Device *device, GError **error) {
    *gpu = (Gpu){.context = context_new(device, error)};
    if (!gpu->context)
        return false;
    gpu->programs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_free);
    if (g_getenv("FULMEN_GL_DEBUG")) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(fail_on_message, gpu);
    }
    // Vertices are fetched by their number, but a core context draws nothing without an array.
    glCreateVertexArrays(1, &gpu->empty_vertex_array);
    glBindVertexArray(gpu->empty_vertex_array);
    return true;
}

void gpu_close(Gpu *gpu) {
    g_hash_table_unref(gpu->programs);
    g_clear_error(&gpu->error);
    context_free(gpu->context);
}

void gpu_fail(Gpu *gpu, Status status, const char *format, ...) {
    if (gpu->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(&gpu->error, status, "%s", message);
}

bool gpu_check(Gpu *gpu) {
    GLenum flagged = glGetError();
    if (flagged == GL_OUT_OF_MEMORY)
        gpu_fail(gpu, STATUS_NO_OPENGL,
                 "OpenGL ran out of memory; try a smaller --size or fewer --threads");
    else if (flagged != GL_NO_ERROR)
        gpu_fail(gpu, STATUS_NO_OPENGL, "the OpenGL driver reported error 0x%x", flagged);
    return !gpu->error;
}
