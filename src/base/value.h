// A number, vector or colour that may be constant, random or animated.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/ease.h"
#include "base/vector.h"

typedef enum { VALUE_ABSENT, VALUE_CONSTANT, VALUE_RANGE, VALUE_PICK, VALUE_KEYS } ValueForm;

typedef struct {
    double time; // scene seconds, or the share of a life; only VALUE_KEYS has it
    vec3s value; // a number fills all three components
} Key;

typedef struct {
    ValueForm form;
    int count;       // 1 for a constant, 2 (min, max) for a range, else the picks or the keys
    const Key *keys; // in order of time, no two at the same one
    Ease ease;       // between each two keys
    bool smooth;     // a spline through the keys, not straight lines
    bool closed;     // the spline is a ring: its last key is its first
    bool scalar;     // a range draws one number for all three components
} Value;

// A constant or keyed value at a time. An absent one is zero.
vec3s value_at(const Value *value, double time);

static inline float value_number_at(const Value *value, double time) {
    return value_at(value, time).x;
}

// A value of any form, with `key` choosing among ranges and picks.
vec3s value_draw(const Value *value, double time, uint32_t key);

// The least and the greatest that each component gets, overshoot included.
void value_bounds(const Value *value, vec3s *least, vec3s *greatest);

// Whether any component is ever other than zero.
bool value_is_used(const Value *value);

// Straight-line keys that stay within a 20,000th of each span's extent of a keyed value,
// unless that would take over a million. A jump is two keys at one time. The caller frees the
// result with g_free.
Key *value_flatten(const Value *value, int *count);
