// Assembles a shader's text from the files under shaders/, which the build embeds.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *text;
    GPtrArray *files; // their names, by the source number that `#line` gives each
} ShaderSource;

bool shader_exists(const char *file);

// The version, `defines`, shared.h and the file, with each `#include "NAME"` expanded once.
ShaderSource shader_source_assemble(const char *file, const char *defines);
void shader_source_clear(ShaderSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShaderSource, shader_source_clear)

// A driver's log with "FILE:LINE" in place of its source numbers. The caller frees it.
char *shader_source_locate(const ShaderSource *source, const char *log);

// Adds the names of the uniforms that it declares, used or not, to a set that frees them.
void shader_source_list_uniforms(const ShaderSource *source, GHashTable *names);
