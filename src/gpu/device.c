#include "gpu/device.h"

#include <glad/gl.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 64 };

struct Device {
    EGLDisplay display;
    DeviceInfo info;
    // The context that proved the device, kept so that the first renderer need not make another.
    EGLContext spare;
};

struct Context {
    EGLDisplay display;
    EGLContext handle;
};

// A way to reach a driver: one of EGL's devices, or the surfaceless platform.
typedef struct {
    EGLenum platform;
    void *native;
    bool software;
} Candidate;

// Hardware first, then the software device, then whatever the surfaceless platform picks.
static int find_candidates(Candidate candidates[MOST_DEVICES + 1]) {
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint device_count = 0;
    if (!query_devices || !query_string || !query_devices(MOST_DEVICES, devices, &device_count))
        device_count = 0;
    int count = 0;
    for (int software = 0; software <= 1; software++)
        for (int i = 0; i < device_count; i++) {
            const char *extensions = query_string(devices[i], EGL_EXTENSIONS);
            if ((extensions && strstr(extensions, "EGL_MESA_device_software")) == software)
                candidates[count++] = (Candidate){EGL_PLATFORM_DEVICE_EXT, devices[i], software};
        }
    candidates[count++] = (Candidate){EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, false};
    return count;
}

static EGLContext create_context(EGLDisplay display) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 5,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static bool make_current(EGLDisplay display, EGLContext context) {
    eglBindAPI(EGL_OPENGL_API);
    return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

// Goes as far as a current context, since drivers list devices that they cannot draw with.
static Device *try_candidate(const Candidate *candidate) {
    Device *device = g_new0(Device, 1);
    DeviceInfo *info = &device->info;
    device->display = eglGetPlatformDisplay(candidate->platform, candidate->native, NULL);
    const char *failure = NULL;
    if (!device->display || !eglInitialize(device->display, NULL, NULL))
        failure = "no driver starts";
    else if (!(device->spare = create_context(device->display)) ||
             !make_current(device->display, device->spare) || !gladLoadGL(eglGetProcAddress))
        failure = "no OpenGL 4.5 core context";
    if (failure) {
        g_snprintf(info->description, sizeof info->description, "%s: %s (EGL error 0x%x)",
                   !candidate->native    ? "surfaceless platform"
                   : candidate->software ? "software device"
                                         : "hardware device",
                   failure, (unsigned)eglGetError());
        return device;
    }
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    info->usable = true;
    info->software = candidate->software || strstr(renderer, "llvmpipe");
    g_snprintf(info->description, sizeof info->description, "%s, OpenGL %s", renderer,
               (const char *)glGetString(GL_VERSION));
    make_current(device->display, EGL_NO_CONTEXT);
    return device;
}

static void report_no_device(GError **error, const char *choice, const char *tried) {
    error_set(error, STATUS_NO_OPENGL,
              "no usable OpenGL 4.5 device for --device %s. Tried:\n%s"
              "Without a GPU, install Mesa: apt install libegl-mesa0 libgl1-mesa-dri "
              "(Fedora: mesa-libEGL mesa-dri-drivers). With one, install its driver's EGL library.",
              choice,
              *tried ? tried : "  nothing: there is no such device; see `fulmen devices`\n");
}

Device *device_open(const char *choice, int threads, GError **error) {
    bool only_cpu = strcmp(choice, "cpu") == 0;
    bool only_gpu = strcmp(choice, "gpu") == 0;
    gint64 index = -1;
    if (!only_cpu && !only_gpu && strcmp(choice, "auto") != 0 &&
        !g_ascii_string_to_signed(choice, 10, 0, G_MAXINT, &index, NULL)) {
        error_set(error, STATUS_BAD_INPUT, "--device takes auto, cpu, gpu or an index, not '%s'",
                  choice);
        return NULL;
    }
    // With none, llvmpipe draws on the calling thread.
    g_autofree char *pool_size = g_strdup_printf("%d", threads > 1 ? threads : 0);
    g_setenv("LP_NUM_THREADS", pool_size, true);

    Candidate candidates[MOST_DEVICES + 1];
    int count = find_candidates(candidates);
    g_autoptr(GString) tried = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        bool known_hardware = candidates[i].native && !candidates[i].software;
        if ((index >= 0 && i != index) || (only_cpu && known_hardware))
            continue;
        Device *device = try_candidate(&candidates[i]);
        const DeviceInfo *info = &device->info;
        if (info->usable && !(info->software ? only_gpu : only_cpu))
            return device;
        g_string_append_printf(tried, "  %d: %s%s\n", i, info->description,
                               !info->usable ? ""
                               : only_gpu    ? ": not a GPU"
                                             : ": not a software driver");
        device_close(device);
    }
    report_no_device(error, choice, tried->str);
    return NULL;
}

void device_close(Device *device) {
    if (device->spare)
        eglDestroyContext(device->display, device->spare);
    if (device->display)
        eglTerminate(device->display);
    g_free(device);
}

const char *device_name(const Device *device) {
    return device->info.description;
}

bool device_is_software(const Device *device) {
    return device->info.software;
}

GArray *device_list(GError **error) {
    Candidate candidates[MOST_DEVICES + 1];
    int count = find_candidates(candidates);
    g_autoptr(GArray) infos = g_array_new(false, false, sizeof(DeviceInfo));
    g_autoptr(GString) tried = g_string_new(NULL);
    bool any_usable = false;
    // The surfaceless platform only repeats a listed device, if there is one.
    for (int i = 0; i < count && (candidates[i].native || !any_usable); i++) {
        g_autoptr(Device) device = try_candidate(&candidates[i]);
        g_array_append_val(infos, device->info);
        g_string_append_printf(tried, "  %d: %s\n", i, device->info.description);
        any_usable |= device->info.usable;
    }
    if (any_usable)
        return g_steal_pointer(&infos);
    report_no_device(error, "auto", tried->str);
    return NULL;
}

Context *context_new(Device *device, GError **error) {
    Context *context = g_new(Context, 1);
    context->display = device->display;
    context->handle = __atomic_exchange_n(&device->spare, EGL_NO_CONTEXT, __ATOMIC_ACQ_REL);
    if (!context->handle)
        context->handle = create_context(device->display);
    if (context->handle && make_current(device->display, context->handle))
        return context;
    error_set(error, STATUS_NO_OPENGL, "%s gives no further OpenGL context (EGL error 0x%x)",
              device_name(device), (unsigned)eglGetError());
    context_free(context);
    return NULL;
}

void context_free(Context *context) {
    make_current(context->display, EGL_NO_CONTEXT);
    if (context->handle)
        eglDestroyContext(context->display, context->handle);
    eglReleaseThread();
    g_free(context);
}
