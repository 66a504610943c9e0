// Shaders, presets and templates that the build puts into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // relative to the repository, such as "scenes/storm.yaml"
    const char *text; // followed by a null byte
    size_t size;
} EmbeddedFile;

// Sorted by path; ends with a null path.
extern const EmbeddedFile embedded_files[];

// Returns NULL when there is no such file.
const char *embedded_text(const char *path);

// The text of scenes/NAME.yaml, or NULL.
const char *embedded_preset(const char *name);

// The NAME of each scenes/NAME.yaml. The caller frees the list with g_strfreev.
char **embedded_preset_names(void);
