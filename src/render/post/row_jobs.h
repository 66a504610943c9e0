// Shares a pass's rows among threads.
#pragma once

// For the rows from `top` on, and before `bottom`.
typedef void RowJob(const void *context, int top, int bottom);

// Returns when all is done. Uses fewer threads where the rows have too few pixels to be worth it.
void run_row_jobs(RowJob *job, const void *context, int rows, int row_pixels, int threads);
