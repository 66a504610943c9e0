// Plays and measures the first gas of a scene, for tests that use cmocka.
#pragma once

#include <libdeflate.h>

#include "effect/gas/gas.h"
#include "effect/gas/settings.h"
#include "effect/placing/copies.h"
#include "effect/set/vec3d.h"
#include "scene_text.h"

// It has every part of the solver at work. Its cells are 0.125 wide.
static const char FIRE[] =
    "holdouts: {rock: {shape: cube, position: [0.5, 2.3, 0], rotation: [10, 20, 30]}}\n"
    "gas: {g: {position: [0, 3, 0], size: [4, 6, 4], cells: 48, floor: true, wind: [0.3, 0, 0],\n"
    "  sources: {s: {position: [0, 0.7, 0], shape: {type: sphere, radius: 0.5}, fuel: 1}}}}\n";

// Of FIRE at 1.3 s, on every CPU and compiler. Only a change to the solver's model may change it.
static const uint32_t FIRE_CRC = 0x9004eaf8;

typedef struct {
    Scene *scene;
    Lightning *lightning;
    Copies copies;
    GasPlayer *player;
} Played;

// Takes over the scene.
static inline Played play(Scene *scene) {
    Played played = {scene, lightning_new(scene), .player = gas_player_new(scene, NULL, NULL)};
    copies_init(&played.copies, scene, played.lightning, NULL, NULL);
    copies_list(&played.copies, 0);
    return played;
}

static inline void played_clear(Played *played) {
    gas_player_free(played->player);
    copies_clear(&played->copies);
    lightning_free(played->lightning);
    scene_free(played->scene);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Played, played_clear)

static inline const GasState *state_at(Played *played, double time) {
    return gas_state_at(played->player, played->copies.all->pdata[0], played->scene->gases, time);
}

static inline size_t cells_in(GasBounds bounds) {
    return (size_t)bounds.count[0] * (size_t)bounds.count[1] * (size_t)bounds.count[2];
}

static inline uint32_t crc_at(Played *played, double time) {
    const GasState *state = state_at(played, time);
    size_t cells = cells_in(state->bounds);
    assert_true(cells > 0);
    uint32_t crc = libdeflate_crc32(0, &state->bounds, sizeof state->bounds);
    const float *amounts[] = {state->smoke, state->heat, state->flame};
    const vec3s *vectors[] = {state->velocity, state->coordinates[0].offsets,
                              state->coordinates[1].offsets};
    for (int i = 0; i < 3; i++) {
        crc = libdeflate_crc32(crc, amounts[i], cells * sizeof(float));
        crc = libdeflate_crc32(crc, vectors[i], cells / 8 * sizeof(vec3s));
    }
    return crc;
}

// With nothing in memory beforehand. It takes over the scene.
static inline uint32_t crc_alone(Scene *scene, double time) {
    g_auto(Played) played = play(scene);
    return crc_at(&played, time);
}

// Of entry `index` of an array whose cells are `edge` of the grid's wide.
static inline Vec3d place_of(const Gas *gas, GasBounds bounds, int edge, size_t index) {
    vec3s place = gas_corner(gas);
    for (int axis = 0; axis < 3; axis++) {
        size_t count = (size_t)(bounds.count[axis] / edge);
        place.raw[axis] +=
            ((float)bounds.first[axis] + ((float)(index % count) + 0.5F) * (float)edge) * gas->cell;
        index /= count;
    }
    return d3_from(place);
}

typedef struct {
    double total; // smoke times volume
    double peak;
    Vec3d centre;
    double spread; // the root of the mean square distance from there
    double highest;
} Cloud;

static inline Cloud cloud_at(Played *played, double time) {
    const Gas *gas = played->scene->gases;
    const GasState *state = state_at(played, time);
    Cloud cloud = {.highest = -INFINITY};
    for (size_t i = 0; i < cells_in(state->bounds); i++) {
        assert_true(isfinite(state->smoke[i]) && state->smoke[i] >= 0);
        Vec3d place = place_of(gas, state->bounds, 1, i);
        cloud.total += state->smoke[i];
        cloud.peak = fmax(cloud.peak, state->smoke[i]);
        cloud.centre = d3_along(cloud.centre, place, state->smoke[i]);
        cloud.spread += d3_dot(place, place) * state->smoke[i];
        if (state->smoke[i] > 0)
            cloud.highest = fmax(cloud.highest, place.y);
    }
    cloud.centre = d3_scale(cloud.centre, 1 / cloud.total);
    cloud.spread = sqrt(cloud.spread / cloud.total - d3_dot(cloud.centre, cloud.centre));
    cloud.total *= pow(gas->cell, 3);
    return cloud;
}
