#include "job/gas_setup.h"

#include "effect/gas/settings.h"
#include "job/source_hash.h"

enum { USUAL_CACHE_MEGABYTES = 2000, REPORT_MICROSECONDS = G_USEC_PER_SEC };

struct GasSetup {
    const Listener *listener;
    _Atomic(const Shot *) shot;
    char *folder;
    gint64 reported; // or when the simulation at hand began
};

static void report(void *context, const char *gas, int done, int total) {
    GasSetup *setup = context;
    gint64 now = g_get_monotonic_time();
    if (done == 1)
        setup->reported = now;
    if (now - setup->reported < REPORT_MICROSECONDS || !setup->shot)
        return;
    setup->reported = now;
    shot_notify(setup->shot, setup->listener,
                (Event){EVENT_SIMULATING, .element = gas, .done = done, .total = total});
}

static void warn(void *context, const char *message) {
    const GasSetup *setup = context;
    if (setup->shot)
        shot_warn(setup->shot, setup->listener, message);
}

static char *folder_of(const Request *request) {
    if (!request->gas_cache)
        return g_build_filename(g_get_user_cache_dir(), "fulmen", "gas", NULL);
    return g_str_equal(request->gas_cache, "off") ? NULL : g_strdup(request->gas_cache);
}

GasSetup *gas_setup_new(const Request *request, const Listener *listener) {
    GasSetup *setup = g_new0(GasSetup, 1);
    setup->listener = listener;
    setup->folder = folder_of(request);
    int64_t megabytes = request->gas_cache_size ? request->gas_cache_size : USUAL_CACHE_MEGABYTES;
    gas_configure((GasSettings){
        .folder = setup->folder,
        .most_bytes = megabytes * 1000000,
        .build = source_hash,
        .stop = request->stop,
        .progress = report,
        .warn = warn,
        .context = setup,
    });
    return setup;
}

void gas_setup_free(GasSetup *setup) {
    gas_configure((GasSettings){0});
    g_free(setup->folder);
    g_free(setup);
}

void gas_setup_enter(GasSetup *setup, const Shot *shot) {
    setup->shot = shot;
}
