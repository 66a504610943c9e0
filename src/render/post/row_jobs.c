#include "render/post/row_jobs.h"

#include <glib.h>
#include <stdint.h>

#include "base/parallel.h"

enum { LEAST_PIXELS = 1 << 17 };

typedef struct {
    RowJob *job;
    const void *context;
    int rows, shares;
} Sharing;

static void run_share(void *context, int share) {
    const Sharing *sharing = context;
    sharing->job(sharing->context, sharing->rows * share / sharing->shares,
                 sharing->rows * (share + 1) / sharing->shares);
}

void run_row_jobs(RowJob *job, const void *context, int rows, int row_pixels, int threads) {
    int count = (int)MIN((int64_t)rows * row_pixels / LEAST_PIXELS, threads);
    int shares = count > 1 ? MIN(count * BATCHES_A_THREAD, rows) : 1;
    parallel_for(0, shares, 1, run_share, &(Sharing){job, context, rows, shares});
}
