// Hashes the typed scene by walking its tables.
#pragma once

#include "load/binding/loader.h"

// In hex. The caller frees it.
char *compute_fingerprint(Loader *loader, const Scene *scene);

// The same without the list of files: what stands for a scene inside an effect.
char *fingerprint_of_fields(Loader *loader, const Scene *scene);
