// Loads scenes from text, for tests that use cmocka.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "load/scene_file.h"

// The text, then any overrides. A mistake fails the test.
#define LOAD(...) load_with_overrides((const char *const[]){__VA_ARGS__, NULL})

static inline Scene *load_with_overrides(const char *const *words) {
    g_autoptr(GBytes) text = g_bytes_new(words[0], strlen(words[0]));
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_load(&(SceneSource){"test.yaml", text, .overrides = words + 1}, &error);
    if (!scene)
        g_error("%s", error->message);
    return scene;
}

static inline void assert_vector(vec3s got, double x, double y, double z) {
    assert_float_equal(got.x, x, 1e-5);
    assert_float_equal(got.y, y, 1e-5);
    assert_float_equal(got.z, z, 1e-5);
}
