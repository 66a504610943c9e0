// Writes the record of a box that is too small for perspective to show within it.
//
// Its outline is then where three strips overlap, each along one direction of its edges. A line
// down each strip parts two of the three faces that are seen.

#include "raster/write_round.glsl"

struct Box {
    vec3 from, to;   // its centre's travel, in eye space
    mat3 half_edges; // each from the centre to a face that is seen
    vec4 color;
    mat3 lights; // on those faces
};

// Across the strip in widths of its edges' ramps; its half width, negative if the box moves the
// other way; and where the faces meet.
vec4 strip_along(vec2 edge, vec2 plus, vec2 minus, vec2 motion, float softness) {
    vec2 across = dot(edge, edge) > 1e-10 ? normalize(vec2(-edge.y, edge.x)) : vec2(1, 0);
    across *= dot(across, plus - minus) < 0.0 ? -1.0 : 1.0;
    float smear = dot(across, motion);
    across /= max(abs(smear), softness);
    vec2 halves = abs(vec2(dot(across, plus), dot(across, minus)));
    return vec4(across, (halves.x + halves.y + 0.5) * (smear < 0.0 ? -1.0 : 1.0),
                halves.x - halves.y);
}

// `softness` is the pixels over which a still edge fades.
void write_box(int slot, Box box, float softness) {
    vec3 eye = (box.from + box.to) / 2.0;
    vec2 slant = stage.orthographic ? vec2(0) : eye.xy / max(-eye.z, stage.near);
    vec2 edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = (box.half_edges[i].xy + slant * box.half_edges[i].z) * vec2(1, -1) *
                   pixels_per_unit_at(eye);
    vec2 start = to_pixel(box.from), motion = to_pixel(box.to) - start;
    softness = length(vec2(softness, 1.7 * defocus_at(eye)));
    float radius =
        max(length(edges[0] + edges[1] - edges[2]),
            max(length(edges[0] - edges[1] + edges[2]), length(edges[1] + edges[2] - edges[0])));

    vec3 brightest = max(box.lights[0], max(box.lights[1], box.lights[2]));
    float reach = length(box.half_edges[0] + box.half_edges[1] + box.half_edges[2]);
    write_head(slot, -max(box.from.z, box.to.z) > stage.near,
               Bounds(start + motion / 2.0, motion / 2.0, radius + softness), eye,
               box.color * vec4(brightest, 1),
               uvec2(pack_figure(FIGURE_BOX, 1.0), floatBitsToUint(1.0)),
               depth_along(box.from, box.to, reach));
    for (int i = 0; i < 3; i++)
        write_texel(
            slot, RECORD_U + i,
            strip_along(edges[i], edges[(i + 1) % 3], edges[(i + 2) % 3], motion, softness));
    uvec4 shades = uvec4(0);
    for (int i = 0; i < 3; i++)
        shades[i] = pack_shade(box.lights[i] / max(brightest, 1e-30));
    records[record_address(slot) + RECORD_BLUR] = shades;
}
