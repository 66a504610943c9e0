#include "effect/gas/noise.h"

#include "base/hash.h"

enum { MOST_NODES_ACROSS = 6 };

// Three values from -1 to 1.
INLINED Quad node_value(const uint32_t keys[2], Quad weights, IntQuad node) {
    uint32_t number = (uint32_t)(node[0] + 1021 * node[1] + 1042441 * node[2]);
    Quad sum = {0};
    for (int i = 0; i < 2; i++) {
        int32_t bits = (int32_t)(hash_mix(keys[i] + number) >> 1);
        IntQuad parts = (IntQuad){bits, bits >> 10, bits >> 20} & 1023;
        sum += (quad_from_ints(parts) * (2.0F / 1023) - 1) * weights[i];
    }
    return sum;
}

INLINED void add_between_slices(Plane planes[NOISE_PLANES], Lanes slices[][NOISE_PLANES][GAS_BRICK],
                                IntLanes nodes, Lanes shares) {
    for (int plane = 0; plane < NOISE_PLANES; plane++)
        for (int z = 0; z < GAS_BRICK; z++)
#pragma GCC unroll 8
            for (int y = 0; y < GAS_BRICK; y++)
                planes[plane].rows[8 * z + y] +=
                    LERP(slices[nodes[z]][plane][y], slices[nodes[z] + 1][plane][y], shares[z]);
}

WIDE void noise_add(Plane planes[NOISE_PLANES], IntQuad brick, const NoiseTime *time, uint32_t salt,
                    float size, float amount) {
    IntLanes nodes[3];
    Lanes shares[3];
    IntQuad first = {0};
    for (int axis = 0; axis < 3; axis++) {
        Lanes place = (LANE_NUMBERS + (float)(brick[axis] * GAS_BRICK)) / MAX(size, 2) +
                      hash_unit(salt, (uint32_t)axis);
        nodes[axis] = __builtin_convertvector(place, IntLanes);
        Lanes share = place - lanes_from_ints(nodes[axis]);
        shares[axis] = share * share * (3 - 2 * share);
        first[axis] = nodes[axis][0];
        nodes[axis] -= first[axis];
    }
    const uint32_t keys[] = {hash_child(time->keys[0], salt), hash_child(time->keys[1], salt)};
    // Their squares add up to 1, so the pattern is as strong between two as at one.
    Quad weights = {1 - time->share, time->share};
    weights *= amount / sqrtf(weights[0] * weights[0] + weights[1] * weights[1]);
    Lanes across[MOST_NODES_ACROSS];
    for (int i = 0; i <= nodes[0][7] + 1; i++)
        across[i] = lanes_choose(nodes[0] == i, 1 - shares[0],
                                 lanes_choose(nodes[0] == i - 1, shares[0], (Lanes){0}));
    Lanes slices[MOST_NODES_ACROSS][NOISE_PLANES][GAS_BRICK];
    for (int k = 0; k <= nodes[2][7] + 1; k++) {
        Lanes lines[MOST_NODES_ACROSS][NOISE_PLANES];
        for (int j = 0; j <= nodes[1][7] + 1; j++) {
            Lanes sums[NOISE_PLANES] = {0};
            for (int i = 0; i <= nodes[0][7] + 1; i++) {
                Quad value = node_value(keys, weights, first + (IntQuad){i, j, k});
#pragma GCC unroll 3
                for (int plane = 0; plane < NOISE_PLANES; plane++)
                    sums[plane] += across[i] * value[plane];
            }
#pragma GCC unroll 3
            for (int plane = 0; plane < NOISE_PLANES; plane++)
                lines[j][plane] = sums[plane];
        }
        for (int plane = 0; plane < NOISE_PLANES; plane++)
            for (int y = 0; y < GAS_BRICK; y++)
                slices[k][plane][y] =
                    LERP(lines[nodes[1][y]][plane], lines[nodes[1][y] + 1][plane], shares[1][y]);
    }
    add_between_slices(planes, slices, nodes[2], shares[2]);
}
