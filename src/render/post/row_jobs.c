#include "render/post/row_jobs.h"

#include <glib.h>
#include <stdint.h>

enum { LEAST_PIXELS = 1 << 17 };

typedef struct {
    RowJob *job;
    const void *context;
    int top, bottom;
    GThread *thread;
} Share;

static void *run_share(void *data) {
    const Share *share = data;
    share->job(share->context, share->top, share->bottom);
    return NULL;
}

void run_row_jobs(RowJob *job, const void *context, int rows, int row_pixels, int threads) {
    int count = (int)MAX(MIN((int64_t)rows * row_pixels / LEAST_PIXELS, threads), 1);
    g_autofree Share *shares = g_new(Share, count);
    for (int i = count - 1; i >= 0; i--) {
        shares[i] = (Share){job, context, rows * i / count, rows * (i + 1) / count, NULL};
        if (i == 0 || !(shares[i].thread = g_thread_try_new("finish", run_share, &shares[i], NULL)))
            run_share(&shares[i]);
    }
    for (int i = 0; i < count; i++)
        if (shares[i].thread)
            g_thread_join(shares[i].thread);
}
