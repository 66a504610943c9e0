// Shares a loop among threads. The solver has many short ones, so the caller takes part and never
// waits for a helper that has not begun.
#pragma once

// For the whole process; 0 is one for each core.
void parallel_set_threads(int threads);

// Calls `turn` for each number from `first` up to but not `end`, in batches of `batch`.
void parallel_for(int first, int end, int batch, void (*turn)(void *context, int number),
                  void *context);
