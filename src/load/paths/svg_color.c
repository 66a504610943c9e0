#include "load/paths/svg_color.h"

#include <string.h>

#include "base/color.h"
#include "load/paths/svg_numbers.h"
#include "load/types/css_colors.h"

static const vec3s GREY = {{0.5F, 0.5F, 0.5F}};
// Gradients take their stops from each other, perhaps in a ring.
enum { MOST_GRADIENT_LINKS = 16 };

// "rgb(...)" or "hsl(...)", with or without an alpha.
static vec3s of_function(const char *text) {
    bool is_hsl = g_ascii_strncasecmp(text, "hsl", 3) == 0;
    if (!is_hsl && g_ascii_strncasecmp(text, "rgb", 3) != 0)
        return GREY;
    text += strcspn(text, "(");
    text += *text == '(';
    vec3s color;
    for (int i = 0; i < 3; i++) {
        double number = 0;
        if (!svg_read_number(&text, &number))
            return GREY;
        color.raw[i] = is_hsl && i == 0
                           ? (float)fmod(number, 360)
                           : glm_clamp_zo((float)(number / (is_hsl || *text == '%' ? 100 : 255)));
        text += strspn(text, "%deg");
    }
    if (is_hsl) {
        float reach = color.y * fminf(color.z, 1 - color.z);
        color =
            color_turn_hue((vec3s){{color.z + reach, color.z - reach, color.z - reach}}, color.x);
    }
    for (int i = 0; i < 3; i++)
        color.raw[i] = color.raw[i] < 1 ? color_decode_srgb(color.raw[i]) : 1;
    return color;
}

static vec3s of_text(const char *text) {
    if (*text == '#') {
        size_t count = strspn(text + 1, "0123456789abcdefABCDEF");
        return count < 3 ? GREY : css_color_of_digits(text + 1, count < 6 ? 1 : 2);
    }
    for (const CssColor *color = css_colors; color->name; color++)
        if (g_ascii_strcasecmp(text, color->name) == 0)
            return css_color_of_digits(color->digits, 2);
    return of_function(text);
}

// Returns false if it has no stops.
static bool mean_of_stops(const SvgElement *gradient, vec3s *mean, size_t *bytes) {
    bool found = false;
    float reached = 0;
    vec3s last = {0};
    vec3s sum = {0};
    for (const SvgElement *stop = gradient->first_child; stop; stop = stop->next) {
        const char *text = stop->style[SVG_STOP_COLOR] ? stop->style[SVG_STOP_COLOR] : "black";
        *bytes += sizeof *stop + strlen(text);
        if (!svg_is(stop, "stop"))
            continue;
        vec3s color = of_text(text);
        float offset =
            glm_clamp((float)svg_length(svg_attribute(stop, "offset"), 1, 0), reached, 1);
        sum =
            glms_vec3_muladds(found ? glms_vec3_center(last, color) : color, offset - reached, sum);
        reached = offset;
        last = color;
        found = true;
    }
    *mean = glms_vec3_muladds(last, 1 - reached, sum);
    return found;
}

vec3s svg_color(const SvgDocument *document, const char *paint, size_t *bytes) {
    if (!g_str_has_prefix(paint, "url("))
        return of_text(paint);
    const SvgElement *gradient = svg_referent(document, paint);
    for (int i = 0; gradient && i < MOST_GRADIENT_LINKS; i++) {
        vec3s mean;
        if (mean_of_stops(gradient, &mean, bytes))
            return mean;
        gradient = svg_referent(document, svg_attribute(gradient, "href"));
    }
    return GREY;
}
