// Writes a mesh particle as an instance for meshes/meshes.vert. Its texels:
//   0  centre and radius on the canvas of all that it sweeps, and nearness (of an opaque
//      one's nearest point). Radius 0 is none
//   1  light and coverage
//   2  place at the exposure's start, and that moment    5  orientation at the start
//   3  place at its middle, and pixels of blur           6  orientation at the end
//   4  place at its end, and that moment                 7  scale
//   8  velocity and growth, and 9 spin: for the layer of motion alone
// All is in the eye space of the middle of the shutter's time.

#include "common/lighting.glsl"
#include "particles/vectors.glsl"
#include "raster/write_box.glsl"

STORED(STORE_EXTRA, vec4, instances); // or the sources of flares

// Of the disc that shows as much as the mesh. A cube's outline is known; any other is taken at
// its mean, a quarter of its surface (Cauchy).
float diameter_seen(Particle p, Exposure e, vec3 size) {
    vec4 turn = then(orientation_at(p, e, 1), stage.turn);
    vec3 sight = rotate(undoing(turn), towards_camera(e.eyes[1]));
    vec3 shares = traits.is_cube ? abs(sight) : emitter.mesh_areas.xyz / 4.0;
    return sqrt(dot(shares, size.yzx * size.zxy) * 4.0 / 3.14159265);
}

bool keeps_box_shape(float pixels, float defocus) {
    return pixels > max(emitter.disc_pixels, 3.0 * defocus);
}

// For a mesh that has no instance.
void write_small_mesh(int slot, Particle p, Exposure e, vec3 size, vec4 paint, vec3 mean_light) {
    float scale = scale_at(e.moments.y);
    float pixels = max(size.x, max(size.y, size.z)) * scale * emitter.mesh_reach *
                   pixels_per_unit_at(e.eyes[1]);
    bool at_lens = !stage.orthographic && 4.0 * pixels > stage.pixels_per_unit;
    if (!traits.is_cube || at_lens || !keeps_box_shape(pixels, defocus_at(e.eyes[1]))) {
        write_round(slot, e.eyes[0], e.eyes[2], diameter_seen(p, e, size) * scale, true,
                    paint * vec4(mean_light, 1), false);
        return;
    }
    Box box = Box(e.eyes[0], e.eyes[2], mat3(1), paint, mat3(vec3(1), vec3(1), vec3(1)));
    vec4 turn = orientation_at(p, e, 1);
    for (int i = 0; i < 3; i++) {
        vec3 axis = rotate(turn, box.half_edges[i]), seen = to_eye(vec4(axis, 0), e.moments.y);
        float side = dot(seen, towards_camera(e.eyes[1])) < 0.0 ? -1.0 : 1.0;
        box.half_edges[i] = seen * (side * size[i] / 2.0);
        if (traits.is_lit)
            box.lights[i] =
                lighting_at(to_middle_eye(e.places[1]), 0.0, FACE, rotate(stage.turn, axis * side))
                    .color;
    }
    write_box(slot, box, emitter.box_softness);
}

// No point of the mesh looks further from its centre than this, in pixels.
float bound_of(mat3 eye, float reach, vec3 sweep, vec3 nearest) {
    vec2 slant = stage.orthographic ? vec2(0) : abs(eye[1].xy / min(eye[1].z, -stage.near));
    float blur =
        max(defocus_at(nearest), defocus_at(nearest - vec3(0, 0, 2.0 * (reach + sweep.z))));
    return (reach * length(vec3(slant, 1)) + length(sweep.xy + slant * sweep.z)) *
               pixels_per_unit_at(nearest) +
           blur + 1.0;
}

// Samples follow a parabola and a part of a turn, with one size and colour.
int instance_pieces(Particle p, Exposure e, Piece piece, float scale, float travel) {
    float bend = length(e.places[0] + e.places[2] - 2.0 * e.places[1]) * stage.scales.y * scale;
    float of_size =
        2.0 * emitter.mesh_reach * growth_of(p, e) * scale / max(least_step(), travel / 8.0) - 0.5;
    float pieces = max(max(pieces_for_light(p, e), of_size),
                       max(max(spin_of(p, e), pieces_for_orbit(p, e) / 2.0), sqrt(bend) / 2.0));
    return whole_pieces(at_most(pieces, MOST_PIECES_OF_PERSPECTIVE, piece), piece);
}

// Writes none where the mesh is too small or smeared for its shape to show. Returns how many pieces
// it wants instead.
int write_instance(int number, Particle p, Exposure e, inout Piece piece, Appearance appearance) {
    mat3 eye = e.eyes;
    vec3 size = appearance.size * stage.scales.y;
    float reach = max(size.x, max(size.y, size.z)) * emitter.mesh_reach;
    vec3 sweep = abs(eye[2] - eye[0]) / 2.0 + abs((eye[0] + eye[2]) / 2.0 - eye[1]);
    vec3 nearest = eye[1] + vec3(0, 0, reach + sweep.z);
    float zoomed =
        reach * max(stage.scales.x, max(stage.scales.y, stage.scales.z)) / stage.scales.y;
    bool at_lens = -nearest.z <= stage.near;
    vec2 centre = at_lens ? stage.picture_centre : to_pixel(eye[1]);
    float bound = at_lens ? 1e9 : min(bound_of(eye, zoomed, sweep, nearest), 1e9);

    float scale = pixels_per_unit_at(vec3(0, 0, min(eye[1].z, -reach)));
    float pixels = reach * scale, defocus = confusion_at(eye[1]) * scale;
    // In the whole shutter's time.
    float travel =
        float(piece.count) * (at_lens ? 2.0 * length(sweep) * scale
                                      : distance(to_pixel(eye[0]), to_pixel(eye[1])) +
                                            distance(to_pixel(eye[1]), to_pixel(eye[2])));
    // A small cube is a record, which is drawn many times faster, but has no normals.
    bool is_box = traits.is_cube && !(traits.shows_vectors && show == SHOW_NORMAL) &&
                  pixels < emitter.box_pixels && keeps_box_shape(pixels, defocus) &&
                  (stage.orthographic || pixels * reach < -eye[1].z / 2.0);
    if (piece.count == 1)
        piece.has_shape =
            !is_box && pixels > max(emitter.disc_pixels, max(travel / 12.0, defocus / 3.0));
    bool seen = p.exists && piece.has_shape && reach > 0.0 && appearance.opacity > 0.0 &&
                (!passes_unseen(eye, 2.0 * zoomed, reach, 1.0) || pieces_for_orbit(p, e) > 2.0) &&
                is_finite(centre.x + centre.y + bound + travel);
    int wanted = traits.blurs && seen ? instance_pieces(p, e, piece, scale, travel) : 1;
    vec2 outside = abs(centre - stage.canvas_size / 2.0) - stage.canvas_size / 2.0 - bound;
    bool drawn = seen && wanted == 1 && !e.changes_state && outside.x < 0.0 && outside.y < 0.0;

    vec4 paint = paint_of(appearance);
    int at = number * INSTANCE_TEXELS;
    instances[at] =
        vec4(centre, drawn ? bound : 0.0, nearness_of(paint.a == 1.0 ? nearest : eye[1]));
    if (drawn) {
        // Being seen for only a part of the time needs samples as motion does.
        float smear =
            max(travel + spin_of(p, e) * float(piece.count) * pixels,
                e.share < 1.0
                    ? clamp(6.0 * (stage.shutter.y - stage.shutter.x) / p.lifetime, 8.0, 90.0)
                    : 0.0) +
            defocus * defocus;
        instances[at + 1] = paint;
        // Its start is the earlier in the shutter.
        int first = stage.runs_backwards ? 1 : 0;
        instances[at + 2 + 2 * first] = vec4(to_middle_eye(e.places[0]), e.moments.x);
        instances[at + 3] = vec4(to_middle_eye(e.places[1]), smear);
        instances[at + 4 - 2 * first] = vec4(to_middle_eye(e.places[2]), e.moments.z);
        instances[at + 5 + first] = then(orientation_at(p, e, 0), stage.turn);
        instances[at + 6 - first] = then(orientation_at(p, e, 2), stage.turn);
        instances[at + 7] = vec4(size, 0);
        if (traits.shows_vectors) {
            Motion motion = motion_of(p, e);
            instances[at + 8] = vec4(motion.velocity, motion.growth);
            instances[at + 9] = vec4(motion.spin, 0);
        }
    }
    return wanted;
}
