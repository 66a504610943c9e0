#include "load/paths/svg_numbers.h"

#include <math.h>
#include <string.h>

Affine affine_within(Affine outer, Affine inner) {
    Point origin = affine_apply(outer, (Point){inner.e, inner.f});
    return (Affine){outer.a * inner.a + outer.c * inner.b,
                    outer.b * inner.a + outer.d * inner.b,
                    outer.a * inner.c + outer.c * inner.d,
                    outer.b * inner.c + outer.d * inner.d,
                    origin.x,
                    origin.y};
}

const char *svg_skip(const char *text) {
    while (g_ascii_isspace(*text) || *text == ',')
        text++;
    return text;
}

bool svg_read_number(const char **text, double *number) {
    const char *start = svg_skip(*text);
    const char *digits = start + (*start == '-' || *start == '+');
    // strtod would also take words and hexadecimal numbers.
    if (!g_ascii_isdigit(digits[*digits == '.']) || g_ascii_tolower(digits[1]) == 'x')
        return false;
    char *end = NULL;
    *number = g_ascii_strtod(start, &end);
    *text = end;
    return true;
}

double svg_length(const char *text, double whole, double otherwise) {
    const struct {
        const char *name;
        double pixels;
    } units[] = {{"", 1},           {"px", 1},  {"pt", 96.0 / 72}, {"pc", 16}, {"mm", 96 / 25.4},
                 {"cm", 96 / 2.54}, {"in", 96}, {"em", 16},        {"ex", 8},  {"%", whole / 100}};
    double number = 0;
    if (!text || !svg_read_number(&text, &number))
        return otherwise;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(text, units[i].name) == 0)
            return number * units[i].pixels;
    return otherwise;
}

static bool make_transform(const char *name, const double n[6], int count, Affine *m) {
    double angle = n[0] * G_PI / 180;
    if (g_str_equal(name, "matrix") && count == 6)
        *m = (Affine){n[0], n[1], n[2], n[3], n[4], n[5]};
    else if (g_str_equal(name, "translate") && count <= 2)
        *m = (Affine){1, 0, 0, 1, n[0], n[1]};
    else if (g_str_equal(name, "scale") && count <= 2)
        *m = (Affine){n[0], 0, 0, n[count - 1], 0, 0};
    else if (g_str_equal(name, "rotate") && (count == 1 || count == 3))
        *m = affine_within((Affine){cos(angle), sin(angle), -sin(angle), cos(angle), n[1], n[2]},
                           (Affine){1, 0, 0, 1, -n[1], -n[2]});
    else if (g_str_equal(name, "skewX") && count == 1)
        *m = (Affine){1, 0, tan(angle), 1, 0, 0};
    else if (g_str_equal(name, "skewY") && count == 1)
        *m = (Affine){1, tan(angle), 0, 1, 0, 0};
    else
        return false;
    return true;
}

bool svg_read_transforms(const char *text, Affine *m) {
    if (!text || g_str_equal(text, "none"))
        return true;
    while (*(text = svg_skip(text))) {
        size_t length = strcspn(text, "( ");
        g_autofree char *name = g_strndup(text, length);
        text = svg_skip(text + length);
        if (*text++ != '(')
            return false;
        double numbers[6] = {0};
        int count = 0;
        while (count < 6 && svg_read_number(&text, &numbers[count]))
            count++;
        text = svg_skip(text);
        Affine step;
        if (*text++ != ')' || count == 0 || !make_transform(name, numbers, count, &step))
            return false;
        *m = affine_within(*m, step);
    }
    return true;
}

Affine svg_fit(const double box[4], Point size, const char *preserve) {
    preserve = preserve ? preserve : "";
    Point scale = {size.x / box[2], size.y / box[3]};
    if (!strstr(preserve, "none"))
        scale.x = scale.y = (strstr(preserve, "slice") ? fmax : fmin)(scale.x, scale.y);
    Point share = {strstr(preserve, "xMin")   ? 0
                   : strstr(preserve, "xMax") ? 1
                                              : 0.5,
                   strstr(preserve, "YMin")   ? 0
                   : strstr(preserve, "YMax") ? 1
                                              : 0.5};
    return (Affine){scale.x,
                    0,
                    0,
                    scale.y,
                    (size.x - box[2] * scale.x) * share.x - box[0] * scale.x,
                    (size.y - box[3] * scale.y) * share.y - box[1] * scale.y};
}
