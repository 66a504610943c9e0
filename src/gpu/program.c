#include "gpu/program.h"

#include "gpu/shader_source.h"

static void dump(Gpu *gpu, const char *file, const ShaderSource *source) {
    const char *folder = g_getenv("FULMEN_DUMP_SHADERS");
    if (!folder)
        return;
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *path =
        g_strdup_printf("%s/%08x-%s", folder, g_str_hash(source->text->str), name);
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents(path, source->text->str, -1, &cause))
        gpu_fail(gpu, STATUS_WRITE_FAILED, "FULMEN_DUMP_SHADERS: %s", cause->message);
}

static void attach_stage(Gpu *gpu, Program *program, GLenum stage, const char *extension,
                         const char *defines) {
    g_autofree char *file = g_strconcat(program->name, extension, NULL);
    if (!shader_exists(file))
        return;
    g_auto(ShaderSource) source = shader_source_assemble(file, defines);
    shader_source_list_uniforms(&source, program->uniforms);
    dump(gpu, file, &source);

    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const *)&source.text->str, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        g_autofree char *located = shader_source_locate(&source, log);
        gpu_fail(gpu, STATUS_NO_OPENGL, "the OpenGL driver cannot compile %s:\n%s", file, located);
    }
    glAttachShader(program->handle, shader);
    glDeleteShader(shader);
}

Program *gpu_program(Gpu *gpu, const char *name, const char *defines) {
    g_autofree char *key = g_strconcat(name, "\n", defines, NULL);
    Program *program = g_hash_table_lookup(gpu->programs, key);
    if (program || gpu->error)
        return program;
    program = g_new(Program, 1);
    *program = (Program){name, glCreateProgram(),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    attach_stage(gpu, program, GL_COMPUTE_SHADER, ".comp", defines);
    attach_stage(gpu, program, GL_VERTEX_SHADER, ".vert", defines);
    attach_stage(gpu, program, GL_FRAGMENT_SHADER, ".frag", defines);
    glLinkProgram(program->handle);
    GLint linked = 0;
    glGetProgramiv(program->handle, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2048] = "";
        glGetProgramInfoLog(program->handle, sizeof log, NULL, log);
        gpu_fail(gpu, STATUS_NO_OPENGL, "the OpenGL driver cannot link %s:\n%s", name, log);
        program_free(program);
        return NULL;
    }
    g_hash_table_insert(gpu->programs, g_steal_pointer(&key), program);
    return program;
}

void gpu_use(Gpu *gpu, Program *program) {
    gpu->current_program = program;
    glUseProgram(program ? program->handle : 0);
}

// The driver also gives -1 for a uniform that it has optimised away, which is harmless.
GLint gpu_uniform(Gpu *gpu, const char *name) {
    const Program *program = gpu->current_program;
    if (!program)
        return -1;
    if (!g_hash_table_contains(program->uniforms, name))
        gpu_fail(gpu, STATUS_NO_OPENGL, "shaders/%s has no uniform '%s'", program->name, name);
    return glGetUniformLocation(program->handle, name);
}

void gpu_dispatch_grid(Gpu *gpu, int columns, int rows) {
    if (gpu->error || columns == 0)
        return;
    glUniform4iv(gpu_uniform(gpu, "window_starts"), 1, gpu->window_starts);
    glDispatchCompute((GLuint)(columns + GROUP_SIZE - 1) / GROUP_SIZE, (GLuint)rows, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void gpu_dispatch(Gpu *gpu, int invocations) {
    const int longest_row = 65535 * GROUP_SIZE;
    int rows = invocations / longest_row + 1;
    gpu_dispatch_grid(gpu, (invocations + rows - 1) / rows, rows);
}

void define_int(GString *defines, const char *name, int value) {
    g_string_append_printf(defines, "#define %s %d\n", name, value);
}
