// What EXR's ZIP deflates: a chunk's even bytes and then its odd ones, each as a step from the one
// before. Sizes are even.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { NO_STEP = 128 };

void zip_take_steps(const uint8_t *chunk, size_t size, uint8_t *steps);

// For `count` pairs of bytes within a chunk. The steps to the first pair are left out.
void zip_take_later_steps(const uint8_t *pairs, size_t count, uint8_t *even, uint8_t *odd);

// Spoils `steps`.
void zip_undo_steps(uint8_t *steps, size_t size, uint8_t *chunk);
