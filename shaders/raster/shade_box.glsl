// A small box (see write_box.glsl), with its motion blur in closed form.

#include "raster/read_record.glsl"

// A moving box holds a pixel from when the last strip reaches it until the first one leaves it. The
// same sum makes a still box's edges smooth.
mat4 box_shares(Record record, Offsets at) {
    vec4 strips[3] = {record.u, record.v, record.w};
    vec4 reached = vec4(1), not_left = vec4(1);
    vec4 on_plus[3], on_minus[3];
    for (int i = 0; i < 3; i++) {
        float half_width = abs(strips[i].z);
        vec4 across = strips[i].x * at.x + strips[i].y * at.y;
        vec4 ahead = strips[i].z < 0.0 ? -across : across;
        reached = min(reached, half_width - ahead);
        not_left = min(not_left, half_width + ahead);
        vec4 past_middle = across + (0.5 - strips[i].w);
        on_plus[i] = between(past_middle, half_width - across);
        on_minus[i] = between(1.0 - past_middle, half_width + across);
    }
    mat4 shares = in_every_channel(max(reached + not_left - 1.0, 0.0));
#if WITH_LIT_BOXES
    vec4 sum = vec4(0);
    mat4 shade = mat4(0);
    for (int face = 0; face < 3; face++) {
        vec4 share = min(on_plus[(face + 2) % 3], on_minus[(face + 1) % 3]) + 1e-5;
        shade += outerProduct(share, vec4(unpack_shade(record.shades[face]), 0));
        sum += share;
    }
    for (int channel = 0; channel < 3; channel++)
        shares[channel] = shade[channel] * (shares[3] / sum);
#endif
    return shares;
}
