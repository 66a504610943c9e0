#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    void (*turn)(void *context, int number);
    void *context;
    int end, batch;
    atomic_int next, left;
    GMutex mutex;
    GCond finished;
} Loop;

static atomic_int most_threads;

void parallel_set_threads(int threads) {
    most_threads = threads;
}

// Returns whether it ended the loop.
static bool take_part(Loop *loop) {
    int done = 0;
    for (int first = 0; (first = atomic_fetch_add(&loop->next, loop->batch)) < loop->end;)
        for (int number = first; number < MIN(first + loop->batch, loop->end); number++, done++)
            loop->turn(loop->context, number);
    return done > 0 && atomic_fetch_sub(&loop->left, done) == done;
}

static void clear_loop(void *data) {
    Loop *loop = data;
    g_cond_clear(&loop->finished);
    g_mutex_clear(&loop->mutex);
}

static void help(void *data, void *unused) {
    (void)unused;
    Loop *loop = data;
    if (take_part(loop)) {
        g_mutex_lock(&loop->mutex);
        g_cond_signal(&loop->finished);
        g_mutex_unlock(&loop->mutex);
    }
    g_atomic_rc_box_release_full(loop, clear_loop);
}

static int thread_count(void) {
    if (most_threads <= 0)
        most_threads = (int)g_get_num_processors();
    return most_threads;
}

// NULL if its threads cannot be started.
static void *start_helpers(void *unused) {
    (void)unused;
    g_autoptr(GError) error = NULL;
    GThreadPool *pool = g_thread_pool_new(help, NULL, thread_count() - 1, true, &error);
    return error ? NULL : pool;
}

void parallel_for(int first, int end, int batch, void (*turn)(void *context, int number),
                  void *context) {
    static GOnce helpers = G_ONCE_INIT;
    Loop *loop = g_atomic_rc_box_new0(Loop);
    *loop = (Loop){turn, context, end, batch, .next = first, .left = end - first};
    g_mutex_init(&loop->mutex);
    g_cond_init(&loop->finished);
    int wanted = MIN(thread_count(), (end - first) / (BATCHES_A_THREAD * batch)) - 1;
    GThreadPool *pool = wanted > 0 ? g_once(&helpers, start_helpers, NULL) : NULL;
    for (int i = 0; pool && i < wanted; i++)
        g_thread_pool_push(pool, g_atomic_rc_box_acquire(loop), NULL);
    take_part(loop);
    // A helper's last batch usually ends sooner than a sleeper wakes.
    for (int looks = 0; looks < 20000 && loop->left > 0; looks++)
        continue;
    g_mutex_lock(&loop->mutex);
    while (loop->left > 0)
        g_cond_wait(&loop->finished, &loop->mutex);
    g_mutex_unlock(&loop->mutex);
    g_atomic_rc_box_release_full(loop, clear_loop);
}
