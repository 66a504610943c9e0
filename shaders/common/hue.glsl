// As color_turn_hue in base/color.c.

// Round the HSV wheel, by sixths of a turn.
vec3 with_hue_turned(vec3 color, float sixths) {
    float most = max(color.r, max(color.g, color.b));
    float chroma = most - min(color.r, min(color.g, color.b));
    vec3 lead = (color.gbr - color.brg) / max(chroma, 1e-30);
    float hue = most == color.r ? lead.r : most == color.g ? lead.g + 2.0 : lead.b + 4.0;
    vec3 place = mod(vec3(5, 3, 1) + hue + sixths, 6.0);
    return most - chroma * clamp(min(place, 4.0 - place), 0.0, 1.0);
}
