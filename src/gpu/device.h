// Headless OpenGL 4.5 through EGL.
#pragma once

#include "base/error.h"

typedef struct Device Device;
typedef struct Context Context;

// `choice` is "auto", "cpu", "gpu" or an index from device_list. A software driver gets `threads`
// threads. It sets environment variables, so call it before starting any thread.
// On failure the message says what was tried and what to install.
Device *device_open(const char *choice, int threads, GError **error);
void device_close(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_close)

const char *device_name(const Device *device);
bool device_is_software(const Device *device);

typedef struct {
    bool usable, software;
    char description[256]; // the renderer and its GL version, or why it is not usable
} DeviceInfo;

// A DeviceInfo for each device, in index order. Fails, as device_open does, when none is usable.
GArray *device_list(GError **error);

// A context that is current on the calling thread until that thread frees it.
Context *context_new(Device *device, GError **error);
void context_free(Context *context);
