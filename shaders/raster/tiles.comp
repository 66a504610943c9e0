// The tile rasteriser. An invocation keeps ROWS rows of one block in registers, walks the list of
// the records that touch the block, and stores once.

#include "raster/blend.glsl"

// A job is a block's corner (x | y << 16), its part of `entries`, and its BLOCK_ flags.
layout(binding = FETCH_JOBS) uniform isamplerBuffer jobs;
layout(binding = FETCH_INPUT) uniform isamplerBuffer entries;
layout(binding = FETCH_CANVAS) uniform samplerBuffer old_canvas;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Canvas {
    vec4 canvas[];
};
uniform int job_count;

// What is behind would have to be 10,000 times white to show.
const float OPAQUE_BELOW = 1e-7;
const int PARTS = BLOCK_SIDE / ROWS;

void main() {
    int number = invocation_number();
    ivec4 job = texelFetch(jobs, min(number / PARTS, job_count - 1));
    ivec2 corner = ivec2(job.x & 0xffff, (job.x >> 16) + number % PARTS * ROWS);

    // Reading brings all lanes' rows into the cache at once; stores would wait for each in turn.
    uint prefetched = 1u;
    for (int y = 0; y < ROWS; y++)
        prefetched |=
            floatBitsToUint(texelFetch(old_canvas, row_address(corner + ivec2(0, y)) + 1).x);

    // From the front: the light so far, and how much of what is behind still shows.
    mat4 sums[ROWS];
    vec4 shown[ROWS], shown_to_group[ROWS];
    uint group = ~0u;
    float most_shown = 1.0;
    Obstacles obstacles[ROWS];
    ivec2 slots = slots_at(corner);
    for (int y = 0; y < ROWS; y++) {
        sums[y] = mat4(0);
        shown[y] = shown_to_group[y] = vec4(1);
        obstacles[y] = obstacles_at(slots, corner.y + y);
        veil_obstacles(obstacles[y], float(corner.x) + vec4(0.5, 1.5, 2.5, 3.5),
                       float(corner.y + y) + 0.5);
    }

    // Several records a turn: their fetches overlap, and the sums leave memory less often.
    // Not a `do` loop, as elsewhere: zink miscompiles that here.
    for (int entry = job.z; entry > job.y && most_shown > 0.0; entry -= AT_ONCE) {
        int addresses[AT_ONCE];
        Record taken[AT_ONCE];
        for (int k = 0; k < AT_ONCE; k++)
            addresses[k] = texelFetch(entries, max(entry - 1 - k, job.y)).x;
        for (int k = 0; k < AT_ONCE; k++) {
            taken[k] = record_at(addresses[k]);
            taken[k].color = k == 0 || entry - k > job.y ? taken[k].color : vec4(0);
        }
        for (int y = 0; y < ROWS; y++)
            for (int k = 0; k < AT_ONCE; k++) {
                vec2 offset = vec2(corner) + 0.5 - taken[k].centre;
                Offsets at = Offsets(offset.x + vec4(0, 1, 2, 3), offset.y + float(y));
                vec4 covered;
                bool joins = WITH_GROUPS == 1 &&
                             taken[k].group == (k == 0 ? group : taken[max(k - 1, 0)].group);
                shown_to_group[y] = joins ? shown_to_group[y] : shown[y];
                sums[y] += blend_of(taken[k], at, obstacles[y], shown_to_group[y], covered);
                shown[y] = WITH_GROUPS == 1 ? max(shown[y] - covered, 0.0) : shown[y] - covered;
            }
        group = taken[AT_ONCE - 1].group;
#if WITH_COVERS
        // The walk ends once the block is opaque. A pixel that is so before then would sink to
        // denormal numbers, on which some CPUs are 100 times slower.
        vec4 open = vec4(0);
        for (int y = 0; y < ROWS; y++) {
            shown[y] = mix(shown[y], vec4(0), lessThan(shown[y], vec4(OPAQUE_BELOW)));
            open = max(open, WITH_GROUPS == 1 ? shown_to_group[y] : shown[y]);
        }
        most_shown = max(max(open.x, open.y), max(open.z, open.w));
#endif
    }

    for (int y = 0; y < ROWS; y++) {
        if (WITH_HOLES + WITH_GROUPS + WITH_SET + WITH_GAS + MESH_LAYERS == 0)
            sums[y][3] = 1.0 - shown[y];
        if (ANY_LIT == 1)
            sums[y] += matrixCompMult(
                in_every_channel(shown[y]),
                fetch_canvas_row(old_canvas, corner + ivec2(0, y), (job.w & BLOCK_LIT) != 0));
    }
    // The width is even, so the second test never holds. It only keeps the reads alive.
    if (number / PARTS >= job_count || prefetched == uint(canvas_width))
        return;
    for (int y = 0; y < ROWS; y++)
        STORE_ROW(canvas, corner + ivec2(0, y), sums[y])
}
