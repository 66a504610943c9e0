#include "load/paths/svg_shapes.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "load/paths/svg_numbers.h"

// The straight pieces of a whole ellipse.
enum { ELLIPSE_STEPS = 96 };

// Goes on round the unit circle, as `ellipse` places it, up to but without the last point.
static void trace_turn(Outline *outline, Affine ellipse, double from, double turn) {
    int steps = (int)fmin(ceil(fabs(turn) * ELLIPSE_STEPS / (2 * G_PI) - 1e-6), ELLIPSE_STEPS);
    for (int i = 1; i < steps; i++) {
        double angle = from + turn * i / steps;
        outline_line_to(outline, affine_apply(ellipse, (Point){cos(angle), sin(angle)}));
    }
}

// `n` has the radii, their angle and the two flags. It is solved where the ellipse is a unit
// circle.
static void trace_arc(Outline *outline, Point from, Point to, const double n[5]) {
    Point radii = {fabs(n[0]), fabs(n[1])};
    double c = cos(n[2] * G_PI / 180);
    double s = sin(n[2] * G_PI / 180);
    Point half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
    Point chord = {(c * half.x + s * half.y) / radii.x, (c * half.y - s * half.x) / radii.y};
    double reach = hypot(chord.x, chord.y);
    if (reach > 0 && isfinite(reach)) {
        // Radii that are too small grow until they fit.
        double growth = fmax(reach, 1);
        radii = (Point){radii.x * growth, radii.y * growth};
        double half_turn = asin(reach / growth);
        half_turn = (n[3] ? G_PI - half_turn : half_turn) * (n[4] ? 1 : -1);
        double start = atan2(chord.y, chord.x) - copysign(G_PI_2, half_turn) - half_turn;
        Affine ellipse = {c * radii.x, s * radii.x, -s * radii.y, c * radii.y, from.x, from.y};
        trace_turn(outline, affine_within(ellipse, (Affine){1, 0, 0, 1, -cos(start), -sin(start)}),
                   start, 2 * half_turn);
    }
    outline_line_to(outline, to);
}

typedef struct {
    Outline *outline;
    Point at, start;
    Point control; // the last of the curve before
    char last;     // the command before, as a capital
} Cursor;

// An arc's flags are single digits, which need nothing between them.
static bool read_arguments(const char **text, char command, double n[7]) {
    static const char COMMANDS[] = "ZHVMLTSQCA";
    static const int COUNTS[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const char *known = command ? strchr(COMMANDS, command) : NULL;
    for (int i = 0; known && i < COUNTS[known - COMMANDS]; i++) {
        *text = svg_skip(*text);
        bool is_flag = command == 'A' && (i == 3 || i == 4);
        if (is_flag ? **text != '0' && **text != '1' : !svg_read_number(text, &n[i]))
            return false;
        if (is_flag)
            n[i] = *(*text)++ - '0';
    }
    return known;
}

static Point mirrored_control(const Cursor *cursor, const char *after) {
    Point at = cursor->at;
    return strchr(after, cursor->last)
               ? (Point){2 * at.x - cursor->control.x, 2 * at.y - cursor->control.y}
               : at;
}

// Returns where the command ends. Its coordinates count from `base`.
static Point obey(Cursor *cursor, char command, const double n[7], Point base) {
    Outline *outline = cursor->outline;
    Point p[3];
    for (size_t i = 0; i < 3; i++)
        p[i] = (Point){base.x + n[2 * i], base.y + n[2 * i + 1]};
    switch (command) {
    case 'M':
        outline_move(outline, p[0]);
        return cursor->start = p[0];
    case 'Z':
        outline_close(outline);
        return cursor->start;
    case 'C':
        outline_cubic(outline, p[0], cursor->control = p[1], p[2]);
        return p[2];
    case 'S':
        outline_cubic(outline, mirrored_control(cursor, "CS"), p[0], p[1]);
        cursor->control = p[0];
        return p[1];
    case 'Q':
        outline_quadratic(outline, cursor->control = p[0], p[1]);
        return p[1];
    case 'T':
        cursor->control = mirrored_control(cursor, "QT");
        outline_quadratic(outline, cursor->control, p[0]);
        return p[0];
    case 'A':
        p[0] = (Point){base.x + n[5], base.y + n[6]};
        trace_arc(outline, cursor->at, p[0], n);
        return p[0];
    default:
        p[0] = command == 'H'   ? (Point){p[0].x, cursor->at.y}
               : command == 'V' ? (Point){cursor->at.x, base.y + n[0]}
                                : p[0];
        outline_line_to(outline, p[0]);
        return p[0];
    }
}

// `letter` is the command that bare numbers stand for at first.
static bool trace_commands(Outline *outline, const char *text, char letter, GError **error) {
    Cursor cursor = {.outline = outline};
    while (text && *(text = svg_skip(text))) {
        const char *begin = text;
        if (g_ascii_isalpha(*text))
            letter = *text++;
        char command = g_ascii_toupper(letter);
        double n[7] = {0};
        if (!read_arguments(&text, command, n) || (!cursor.last && command != 'M') ||
            text == begin) {
            g_autofree char *near = g_utf8_make_valid(begin, (gssize)strnlen(begin, 24));
            return error_set(error, STATUS_BAD_INPUT, "cannot read its outline at '%s'", near);
        }
        if (cursor.last == 'Z' && command != 'M')
            outline_move(outline, cursor.start);
        cursor.at = obey(&cursor, command, n, letter == command ? (Point){0} : cursor.at);
        cursor.last = command;
        if (command == 'M')
            letter = letter == 'M' ? 'L' : 'l';
    }
    return true;
}

static Point lengths_of(const SvgElement *element, const char *x, const char *y, Point viewport) {
    return (Point){svg_length(svg_attribute(element, x), viewport.x, 0),
                   svg_length(svg_attribute(element, y), viewport.y, 0)};
}

// One radius stands for the other, if that is missing.
static Point radii_of(const SvgElement *element, Point viewport) {
    double x = svg_length(svg_attribute(element, "rx"), viewport.x, -1);
    double y = svg_length(svg_attribute(element, "ry"), viewport.y, -1);
    return (Point){fmax(x < 0 ? y : x, 0), fmax(y < 0 ? x : y, 0)};
}

static void trace_rectangle(Outline *outline, Point corner, Point size, Point radii) {
    if (!(size.x > 0 && size.y > 0))
        return;
    bool is_round = radii.x > 0 && radii.y > 0;
    Point r = is_round ? (Point){fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)} : (Point){0};
    static const Point SIDES[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    outline_move(outline, (Point){corner.x + r.x, corner.y});
    for (int i = 0; i < 4; i++) {
        Affine ellipse = {r.x,
                          0,
                          0,
                          r.y,
                          corner.x + (i < 2 ? size.x - r.x : r.x),
                          corner.y + (i == 1 || i == 2 ? size.y - r.y : r.y)};
        outline_line_to(outline, affine_apply(ellipse, SIDES[i]));
        if (is_round) {
            trace_turn(outline, ellipse, (i - 1) * G_PI_2, G_PI_2);
            outline_line_to(outline, affine_apply(ellipse, SIDES[i + 1]));
        }
    }
    outline_close(outline);
}

static void trace_ellipse(Outline *outline, Point centre, Point radii) {
    if (!(radii.x > 0 && radii.y > 0))
        return;
    outline_move(outline, (Point){centre.x + radii.x, centre.y});
    trace_turn(outline, (Affine){radii.x, 0, 0, radii.y, centre.x, centre.y}, 0, 2 * G_PI);
    outline_close(outline);
}

bool svg_trace_shape(const SvgElement *element, Point viewport, Outline *outline, GError **error) {
    if (svg_is(element, "path"))
        return trace_commands(outline, svg_attribute(element, "d"), 0, error);
    if (svg_is(element, "polyline") || svg_is(element, "polygon")) {
        if (!trace_commands(outline, svg_attribute(element, "points"), 'M', error))
            return false;
        if (svg_is(element, "polygon") && outline->lines->len > 0)
            outline_close(outline);
    } else if (svg_is(element, "rect")) {
        trace_rectangle(outline, lengths_of(element, "x", "y", viewport),
                        lengths_of(element, "width", "height", viewport),
                        radii_of(element, viewport));
    } else if (svg_is(element, "circle")) {
        double radius =
            svg_length(svg_attribute(element, "r"), hypot(viewport.x, viewport.y) / G_SQRT2, 0);
        trace_ellipse(outline, lengths_of(element, "cx", "cy", viewport), (Point){radius, radius});
    } else if (svg_is(element, "ellipse")) {
        trace_ellipse(outline, lengths_of(element, "cx", "cy", viewport),
                      radii_of(element, viewport));
    } else if (svg_is(element, "line")) {
        outline_move(outline, lengths_of(element, "x1", "y1", viewport));
        outline_line_to(outline, lengths_of(element, "x2", "y2", viewport));
    }
    return true;
}
