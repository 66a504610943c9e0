#include "load/types/number_types.h"

#include <math.h>
#include <string.h>

#include "base/suggest.h"
#include "load/binding/mistakes.h"
#include "load/types/css_colors.h"
#include "load/types/named_points.h"
#include "load/types/value_forms.h"
#include "load/yaml/spelling.h"

#define NUMBERS(least)                                                                             \
    "{'type':'array','items':{'type':'number'},'maxItems':3,'minItems':" #least "}"
#define NUMBER_OR(other) "{'anyOf':[{'type':'number'}," other "]}"

static bool is_slip_for_keyword(const Field *field, const Node *node) {
    return field->keyword && !spelling_same(node->text, field->keyword) &&
           suggest_nearest(node->text, NAMES(field->keyword));
}

static bool read_uniform(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    if (is_slip_for_keyword(field, node))
        return report_unknown(loader, node, field->name, field->keyword);
    double number = 0;
    if (field->keyword && g_ascii_isalpha(*node->text) && !spelling_number(node->text, &number)) {
        g_autofree char *wanted = g_strjoin(" or ", field->type->noun, field->keyword, NULL);
        return report_expected(loader, field, node, wanted);
    }
    if (!read_number(loader, field, node, &number))
        return false;
    *value = glms_vec3_broadcast((float)number);
    return true;
}

static bool read_components(Loader *loader, const Field *field, const Node *node, int fewest,
                            vec3s *value) {
    if (node->type != NODE_LIST || node->count < fewest || node->count > 3)
        return report_expected(loader, field, node, field->type->noun);
    *value = glms_vec3_zero();
    bool valid = true;
    for (int i = 0; i < node->count; i++) {
        double number = 0;
        if (read_number(loader, field, node->entries[i].value, &number))
            value->raw[i] = (float)number;
        else
            valid = false;
    }
    return valid;
}

static bool read_vector(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    if (is_slip_for_keyword(field, node))
        return report_unknown(loader, node, field->name, field->keyword);
    return read_components(loader, field, node, 2, value);
}

static bool read_position(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    const Value *point = find_point(loader, node);
    if (!point && g_ascii_isalpha(*node->text))
        return report_unknown(loader, node, "point",
                              closest_name(loader, loader->points, node->text));
    if (!point)
        return read_vector(loader, field, node, value);
    if (point->form == VALUE_KEYS)
        return problems_add(loader->problems, node->place,
                            "point '%.60s' moves, but a fixed place is needed here%s", node->text,
                            field->keys_hint ? field->keys_hint : "");
    *value = value_at(point, 0);
    return point->form != VALUE_ABSENT;
}

static bool read_axis(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    if (!read_vector(loader, field, node, value))
        return false;
    if (glms_vec3_norm(*value) < 1e-6F)
        return problems_add(loader->problems, node->place,
                            "'%s' is a direction, so it cannot be zero", field->name);
    *value = glms_vec3_normalize(*value);
    return true;
}

static bool read_extent(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    return (node->type == NODE_TEXT ? read_uniform : read_vector)(loader, field, node, value);
}

static bool read_size(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    bool valid = read_extent(loader, field, node, value);
    spread_numbers(&type_size, node->count, value);
    return valid;
}

static bool read_angles(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    if (node->type != NODE_TEXT)
        return read_components(loader, field, node, 3, value);
    bool valid = read_uniform(loader, field, node, value);
    spread_numbers(&type_angles, 1, value);
    return valid;
}

static bool read_span(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    bool valid = read_extent(loader, field, node, value);
    if (node->type == NODE_TEXT)
        value->y = value->z = 0;
    return valid;
}

static bool is_hex_color(const char *digits) {
    size_t length = strlen(digits);
    return (length == 3 || length == 6) && strspn(digits, "0123456789abcdefABCDEF") == length;
}

static const char *css_color_digits(Loader *loader, const Field *field, const Node *node) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const CssColor *color = css_colors; color->name; color++) {
        if (spelling_same(node->text, color->name))
            return color->digits;
        g_ptr_array_add(names, (char *)color->name);
    }
    if (problems_overflow(loader->problems))
        return NULL;
    g_ptr_array_add(names, (char *)field->keyword);
    g_autofree char *marked = is_hex_color(node->text) ? g_strconcat("#", node->text, NULL) : NULL;
    const char *meant =
        marked ? marked : suggest_nearest(node->text, (const char *const *)names->pdata);
    g_autofree char *wanted = g_strjoin(" or ", field->type->noun, field->keyword, NULL);
    if (meant)
        report_unknown(loader, node, "colour", meant);
    else
        report_expected(loader, field, node, wanted);
    return NULL;
}

static bool read_color(Loader *loader, const Field *field, const Node *node, vec3s *value) {
    if (node->type != NODE_TEXT)
        return read_components(loader, field, node, 3, value);
    bool is_hex = *node->text == '#' && is_hex_color(node->text + 1);
    const char *digits = is_hex ? node->text + 1 : css_color_digits(loader, field, node);
    if (!digits)
        return false;
    *value = css_color_of_digits(digits, strlen(digits) / 3);
    return true;
}

static const char *number_hint(const Field *field, const Node *node) {
    bool is_pair = node->type == NODE_LIST && node->count == 2;
    return is_pair && field->forms & RANDOM ? "; a range is {min: A, max: B}" : NULL;
}

static const char *color_hint(const Field *field, const Node *node) {
    (void)field;
    if (node->type == NODE_BLANK)
        return "; put a colour in quotes, as # begins a comment";
    if (node->type == NODE_LIST && node->count == 4)
        return "; a colour has no alpha, and decimals take a point, not a comma";
    return node->type == NODE_TEXT ? "" : NULL; // no hint about numbers fits
}

static const char *direction_hint(const Field *field, const Node *node) {
    (void)field;
    static const char *const hints[] = {"; left is [-1, 0, 0]", "; right is [1, 0, 0]",
                                        "; up is [0, 1, 0]", "; down is [0, -1, 0]"};
    int index = spelling_find(node->text, NAMES("left", "right", "up", "down"));
    return index < 0 ? NULL : hints[index];
}

const FieldType type_number = {"a number",           "{'type':'number'}", bind_quantity,
                               .read = read_uniform, .hint = number_hint, .spreads_number = true};
const FieldType type_vector = {"[x, y, z]", NUMBERS(2), bind_quantity, .read = read_vector,
                               .hint = direction_hint};
const FieldType type_axis = {"a direction [x, y, z]", NUMBERS(2), bind_quantity, .read = read_axis,
                             .hint = direction_hint};
const FieldType type_position = {"[x, y, z] or a point's name",
                                 "{'anyOf':[{'type':'string'}," NUMBERS(2) "]}", bind_quantity,
                                 .read = read_position, .takes_points = true};
const FieldType type_size = {"a number, [x, y] or [x, y, z]", NUMBER_OR(NUMBERS(2)), bind_quantity,
                             .read = read_size, .spreads_number = true};
const FieldType type_extent = {"a number, [x, y] or [x, y, z]", NUMBER_OR(NUMBERS(2)),
                               bind_quantity, .read = read_extent, .spreads_number = true};
const FieldType type_span = {"[x, y, z], or one number for x alone", NUMBER_OR(NUMBERS(2)),
                             bind_quantity, .read = read_span};
const FieldType type_angles = {"[x, y, z], or one number for z alone", NUMBER_OR(NUMBERS(3)),
                               bind_quantity, .read = read_angles};
const FieldType type_color = {
    "a colour (\"#rrggbb\", a CSS name or [r, g, b])",
    "{'anyOf':[{'type':'string','pattern':'^(#([0-9a-fA-F]{3}){1,2}|[a-zA-Z]+)$'}," NUMBERS(3) "]}",
    bind_quantity,
    .read = read_color,
    .hint = color_hint,
    .never_negative = true};

bool spread_numbers(const FieldType *type, int count, vec3s *value) {
    if (count == 1 && type->spreads_number)
        *value = glms_vec3_broadcast(value->x);
    else if (count == 1 && type == &type_angles)
        *value = (vec3s){{0, 0, value->x}};
    else if (count == 2 && type == &type_size)
        value->z = value->x;
    if (count == 1)
        return type->spreads_number || type == &type_angles || type == &type_span;
    return type != &type_number && (count == 3 || (type != &type_angles && type != &type_color));
}

static bool read_integer(Loader *loader, const Field *field, const Node *node, int64_t *integer) {
    double number = 0;
    if (!read_number(loader, field, node, &number))
        return false;
    // A double would round the last digits of a long seed.
    gint64 exact = 0;
    if (g_ascii_string_to_signed(node->text, 10, G_MININT64, G_MAXINT64, &exact, NULL))
        *integer = exact;
    else if (number == floor(number) && fabs(number) < 0x1p53)
        *integer = (int64_t)number;
    else
        return report_expected(loader, field, node, type_integer.noun);
    return true;
}

static bool bind_integer(Loader *loader, const Field *field, const Node *node, void *member) {
    int64_t integer = 0;
    if (!read_integer(loader, field, node, &integer))
        return false;
    if (field->storage == STORE_INT)
        *(int *)member = (int)integer;
    else
        *(int64_t *)member = integer;
    return true;
}

const FieldType type_integer = {"a whole number", "{'type':'integer'}", .bind = bind_integer};

static bool bind_pixels(Loader *loader, const Field *field, const Node *node, void *member) {
    g_auto(GStrv) parts = g_strsplit_set(node->text, "xX", 3);
    bool is_list = node->type == NODE_LIST;
    if ((is_list ? (guint)node->count : g_strv_length(parts)) != 2)
        return report_expected(loader, field, node, field->type->noun);
    int64_t sides[2] = {0};
    bool valid = true;
    for (int i = 0; i < 2; i++) {
        const Node *side = is_list ? node->entries[i].value
                                   : node_new_text(loader->scratch, node->place, parts[i]);
        valid &= read_integer(loader, field, side, &sides[i]);
        ((int *)member)[i] = (int)sides[i];
    }
    g_autoptr(GError) error = NULL;
    return valid && (image_check_size(sides[0], sides[1], &error) ||
                     problems_add(loader->problems, node->place, "%s", error->message));
}

const FieldType type_pixels = {
    "[width, height]",
    "{'anyOf':[{'type':'string','pattern':'^[0-9]+x[0-9]+$'},{'type':'array',"
    "'items':{'type':'integer'},'minItems':2,'maxItems':2}]}",
    .bind = bind_pixels};

// The simplest fraction, so that 23.976, 23.98 and 48000/2002 are all 24000/1001.
static FrameRate frame_rate_of(double rate) {
    static const int ntsc_bases[] = {24, 30, 48, 60, 120};
    for (size_t i = 0; i < G_N_ELEMENTS(ntsc_bases); i++)
        if (fabs(rate - ntsc_bases[i] / 1.001) < 0.005)
            return (FrameRate){ntsc_bases[i] * 1000, 1001};
    int denominator = 1;
    while (denominator < 10000 && fabs(remainder(rate * denominator, 1)) > 1e-7)
        denominator++;
    return (FrameRate){(int)lround(rate * denominator), denominator};
}

static bool bind_frame_rate(Loader *loader, const Field *field, const Node *node, void *member) {
    double rate = 0;
    if (!read_number(loader, field, node, &rate))
        return false;
    *(FrameRate *)member = frame_rate_of(rate);
    return true;
}

const FieldType type_frame_rate = {"a number or a fraction", "{'type':'number'}",
                                   .bind = bind_frame_rate};
