#include "load/paths/font_library.h"

#include <dlfcn.h>

#include "base/error.h"

static FontLibrary library;

// Returns what went wrong, or NULL.
static void *load_library(void *unused) {
    (void)unused;
    void *handle = dlopen("libpangoft2-1.0.so.0", RTLD_LAZY);
    bool found = handle;
#define LOAD_CALL(name) found = found && (library.name = dlsym(handle, #name));
    FONT_CALLS(LOAD_CALL)
#undef LOAD_CALL
    return found ? NULL : g_strdup(dlerror());
}

const FontLibrary *font_library(GError **error) {
    static GOnce once = G_ONCE_INIT;
    const char *failure = g_once(&once, load_library, NULL);
    if (failure)
        error_set(error, STATUS_BAD_INPUT, "text needs the Pango library: %s", failure);
    return failure ? NULL : &library;
}
