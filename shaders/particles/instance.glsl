// Writes a mesh particle as an instance for meshes/meshes.vert. Its texels:
//   0  centre and radius on the canvas of all that it sweeps, and nearness (of an opaque
//      one's nearest point). Radius 0 is none
//   1  light and coverage
//   2  place at the exposure's start, and that time    5  orientation at the start
//   3  place at its middle, and pixels of blur         6  orientation at the end
//   4  place at its end, and that time                 7  scale, and the radius again

#include "particles/appearance.glsl"
#include "particles/exposure.glsl"

layout(std430, binding = STORE_EXTRA) writeonly buffer Instances {
    vec4 instances[];
};

// Of the disc that shows as much as the mesh. A cube's outline is known; any other is taken at
// its mean, a quarter of its surface (Cauchy).
float diameter_seen(Particle p, Exposure e, vec3 size) {
    vec4 turn = orientation_at(p, e.ages.y, e.landed);
    vec3 sight = rotate(vec4(-turn.xyz, turn.w), towards_camera(e.places[1]));
    vec3 shares = IS_CUBE == 1 ? abs(sight) : MESH_AREAS.xyz / 4.0;
    return sqrt(dot(shares, size.yzx * size.zxy) * 4.0 / 3.14159265);
}

// Returns false, and writes none, where the mesh is too small or smeared for its shape to show.
bool write_instance(int number, Particle p, Exposure e, Appearance appearance) {
    mat3 eye = eye_places(p, e);
    float reach = max(appearance.size.x, max(appearance.size.y, appearance.size.z)) * MESH_REACH.x;
    // No point of the mesh looks further from its centre than this.
    vec3 nearest = eye[1] + vec3(0, 0, reach);
    vec3 bend = (eye[0] + eye[2]) / 2.0 - eye[1];
    vec3 sweep = abs(eye[2] - eye[0]) / 2.0 + abs(bend);
    nearest.z += sweep.z;
    vec2 slant = stage.orthographic ? vec2(0) : abs(eye[1].xy / min(eye[1].z, -stage.near));
    float blur =
        max(defocus_at(nearest), defocus_at(nearest - vec3(0, 0, 2.0 * (reach + sweep.z))));
    float bound = (reach * length(vec3(slant, 1)) + length(sweep.xy + slant * sweep.z)) *
                      pixels_per_unit_at(nearest) +
                  blur + 1.0;
    bound = -nearest.z > stage.near ? bound : 1e9;

    float pixels = reach * pixels_per_unit_at(eye[1]);
    float spun = radians(length(SPIN(p.birth))) * (e.ages.z - e.ages.x);
    float travel =
        distance(to_pixel(eye[0]), to_pixel(eye[1])) + distance(to_pixel(eye[1]), to_pixel(eye[2]));
    float defocus = defocus_at(eye[1]);
    bool shaped = bound == 1e9 || pixels > max(MESH_REACH.y, max(travel / 12.0, defocus / 3.0));

    vec2 centre = to_pixel(eye[1]);
    vec2 outside = abs(centre - stage.canvas_size / 2.0) - stage.canvas_size / 2.0 - bound;
    bool drawn = p.exists && shaped && outside.x < 0.0 && outside.y < 0.0 &&
                 -eye[1].z + reach + sweep.z > stage.near && reach > 0.0;
    int at = number * INSTANCE_TEXELS;
    instances[at] = vec4(centre, drawn ? bound : 0.0, nearness_of(OPAQUE == 1 ? nearest : eye[1]));
    if (drawn) {
        // Being born or dying while the shutter is open needs time samples as motion does.
        float smear = max(travel + spun * pixels, e.share < 1.0 ? 8.0 : 0.0) + defocus * defocus;
        instances[at + 1] = paint_of(appearance);
        instances[at + 2] = vec4(e.places[0], e.ages.x - p.age);
        instances[at + 3] = vec4(e.places[1], smear);
        instances[at + 4] = vec4(e.places[2], e.ages.z - p.age);
        instances[at + 5] = orientation_at(p, e.ages.x, e.landed);
        instances[at + 6] = orientation_at(p, e.ages.z, e.landed);
        instances[at + 7] = vec4(appearance.size, bound);
    }
    return shaped;
}
