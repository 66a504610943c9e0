// Loads one bolt and measures what it draws.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "effect/lightning/lightning.h"
#include "load/scene_file.h"

typedef struct {
    Scene *scene;
    const Bolt *bolt;
    Lightning *lightning;
    GArray *segments, *lights, *strokes;
} BoltRig;

// `settings` are lines of the scene, and `fields` the inside of the bolt's map.
static inline Scene *load_bolt(const char *settings, const char *fields, GError **error) {
    char *text = g_strdup_printf("lightning: {bolt: {%s}}\n%s\n", fields, settings);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    return scene_load(&(SceneSource){.path = "bolt.yaml", .text = bytes}, error);
}

static inline BoltRig rig_of(const char *settings, const char *fields) {
    g_autoptr(GError) error = NULL;
    Scene *scene = load_bolt(settings, fields, &error);
    if (!scene)
        g_error("%s: %s", fields, error->message);
    return (BoltRig){.scene = scene,
                     .bolt = scene->bolts,
                     .lightning = lightning_new(scene),
                     .segments = g_array_new(false, false, sizeof(BoltSegment)),
                     .lights = g_array_new(false, false, sizeof(FlashLight)),
                     .strokes = g_array_new(false, false, sizeof(Stroke))};
}

static inline BoltRig rig_seeded(int seed, const char *fields) {
    g_autofree char *settings = g_strdup_printf("seed: %d", seed);
    return rig_of(settings, fields);
}

static inline void rig_clear(BoltRig *rig) {
    lightning_free(rig->lightning);
    scene_free(rig->scene);
    g_array_unref(rig->segments);
    g_array_unref(rig->lights);
    g_array_unref(rig->strokes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BoltRig, rig_clear)

// Returns the number of segments.
static inline int draw_at(const BoltRig *rig, double time) {
    Scene sharp = *rig->scene;
    sharp.shutter = 0;
    Shutter shutter = shutter_at(&sharp, time);
    lightning_draw(rig->lightning, rig->bolt, &shutter, g_array_set_size(rig->segments, 0),
                   g_array_set_size(rig->lights, 0));
    return (int)rig->segments->len;
}

// Returns their number.
static inline int find_strokes(const BoltRig *rig, double from, double to) {
    lightning_strokes(rig->lightning, rig->bolt, from, to, g_array_set_size(rig->strokes, 0));
    return (int)rig->strokes->len;
}

static inline const BoltSegment *segment_at(const BoltRig *rig, int index) {
    return &g_array_index(rig->segments, BoltSegment, index);
}

static inline const Stroke *stroke_at(const BoltRig *rig, int index) {
    return &g_array_index(rig->strokes, Stroke, index);
}

// Blue light times area, which the picture's total is in proportion to.
static inline double segment_light(const BoltSegment *segment) {
    return (double)segment->light.b * glms_vec3_distance(segment->from, segment->to) *
           (segment->width[0] + segment->width[1]) / 2;
}

static inline double light_at(const BoltRig *rig, double time) {
    double light = 0;
    for (int i = draw_at(rig, time) - 1; i >= 0; i--)
        light += segment_light(segment_at(rig, i));
    return light;
}

// Stands for all that a frame shows.
static inline char *frame_digest(const BoltRig *rig, double time) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (int i = draw_at(rig, time) - 1; i >= 0; i--)
        g_checksum_update(sum, (const guchar *)segment_at(rig, i), offsetof(BoltSegment, flat));
    for (guint i = 0; i < rig->lights->len; i++)
        g_checksum_update(sum, (const guchar *)&g_array_index(rig->lights, FlashLight, i),
                          sizeof(FlashLight));
    return g_strdup(g_checksum_get_string(sum));
}

static inline void require_between(const char *what, double value, double least, double most) {
    if (!(value >= least && value <= most))
        fail_msg("%s is %.9g, not from %.9g to %.9g", what, value, least, most);
}

#define assert_between(value, least, most) require_between(#value, value, least, most)
#define assert_close(value, wanted, margin)                                                        \
    require_between(#value, value, (wanted) - (margin), (wanted) + (margin))
#define assert_at(point, x, y, z)                                                                  \
    assert_close(glms_vec3_distance(point, (vec3s){{x, y, z}}), 0, 1e-4)
