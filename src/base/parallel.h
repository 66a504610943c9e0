// Shares a loop among threads. Many are short, so the caller takes part and never waits for a
// helper that has not begun.
#pragma once

// A loop takes one thread for every so many batches.
enum { BATCHES_A_THREAD = 2 };

// For the whole process; 0 is one for each core.
void parallel_set_threads(int threads);

// Calls `turn` for each number from `first` up to but not `end`, in batches of `batch`.
void parallel_for(int first, int end, int batch, void (*turn)(void *context, int number),
                  void *context);
