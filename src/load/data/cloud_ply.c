#include "load/data/cloud_ply.h"

#include <string.h>

#include "load/yaml/spelling.h"

enum { LONGEST_HEADER = 1 << 20, UNUSED = -1 };

typedef enum { ASCII, LOW_BYTE_FIRST, HIGH_BYTE_FIRST, UNKNOWN_FORMAT } Format;
typedef enum { SIGNED, UNSIGNED, REAL } Kind;

typedef struct {
    const char *name, *other_name;
    Kind kind;
    int bytes;
} Type;

static const Type types[] = {
    {"char", "int8", SIGNED, 1},   {"uchar", "uint8", UNSIGNED, 1},
    {"short", "int16", SIGNED, 2}, {"ushort", "uint16", UNSIGNED, 2},
    {"int", "int32", SIGNED, 4},   {"uint", "uint32", UNSIGNED, 4},
    {"float", "float32", REAL, 4}, {"double", "float64", REAL, 8},
};

typedef struct {
    const Type *type;
    const Type *length_type; // NULL unless it is a list
    int number;              // which of a point's it is, or UNUSED
} Property;

typedef struct {
    guint64 count;
    guint first_property, end_property;
} Element;

typedef struct {
    const char *next, *end;
    Format format;
    GArray *elements, *properties; // up to the vertices
    bool has_vertices, is_past_vertices;
} Reader;

static const Type *type_named_as(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(name, types[i].name) || g_str_equal(name, types[i].other_name))
            return &types[i];
    return NULL;
}

static bool add_property(Reader *reader, char **words, guint count) {
    bool is_list = count == 5 && g_str_equal(words[1], "list");
    if ((count != 3 && !is_list) || reader->elements->len == 0)
        return false;
    Property property = {type_named_as(words[count - 2]), is_list ? type_named_as(words[2]) : NULL,
                         UNUSED};
    for (int i = 0; reader->has_vertices && !is_list && i < POINT_NUMBERS; i++)
        if (spelling_find(words[2], cloud_number_names[i]) >= 0)
            property.number = i;
    g_array_append_val(reader->properties, property);
    g_array_index(reader->elements, Element, reader->elements->len - 1).end_property++;
    return property.type && (!is_list || property.length_type);
}

static bool add_element(Reader *reader, char **words, guint count) {
    reader->is_past_vertices = reader->has_vertices;
    if (reader->is_past_vertices)
        return true;
    Element element = {0, reader->properties->len, reader->properties->len};
    if (count != 3 ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXINT64, &element.count, NULL))
        return false;
    g_array_append_val(reader->elements, element);
    reader->has_vertices = g_str_equal(words[1], "vertex");
    return true;
}

// Comments, and whatever follows the vertices, are passed over.
static bool read_header_line(Reader *reader, char *line) {
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian",
                                          NULL};
    char *words[6] = {0};
    guint count = 0;
    char *rest = NULL;
    while (count < G_N_ELEMENTS(words) &&
           (words[count] = strtok_r(count ? NULL : line, " \t", &rest)))
        count++;
    if (count == 0 || reader->is_past_vertices)
        return true;
    if (g_str_equal(words[0], "element"))
        return add_element(reader, words, count);
    if (g_str_equal(words[0], "property"))
        return add_property(reader, words, count);
    if (!g_str_equal(words[0], "format"))
        return true;
    int format = count > 1 ? spelling_find(words[1], formats) : -1;
    reader->format = format < 0 ? UNKNOWN_FORMAT : (Format)format;
    return format >= 0;
}

static bool read_header(Reader *reader, GError **error) {
    const char *limit = reader->next + MIN(reader->end - reader->next, LONGEST_HEADER);
    for (int number = 1;; number++) {
        const char *end = memchr(reader->next, '\n', (size_t)(limit - reader->next));
        g_autofree char *line =
            end ? g_strstrip(g_strndup(reader->next, (gsize)(end - reader->next))) : NULL;
        if (number == 1 && !(line && g_str_has_suffix(line, "ply")))
            return error_set(error, STATUS_BAD_INPUT, "it is not a PLY file");
        if (!line)
            return error_set(error, STATUS_BAD_INPUT, "its header has no end");
        reader->next = end + 1;
        if (g_str_equal(line, "end_header"))
            break;
        if (!read_header_line(reader, line))
            return error_set(error, STATUS_BAD_INPUT, "line %d of its header is damaged", number);
    }
    return (reader->format != UNKNOWN_FORMAT && reader->has_vertices) ||
           error_set(error, STATUS_BAD_INPUT, "its header names no format or no vertices");
}

static bool read_word(Reader *reader, double *number) {
    char word[G_ASCII_DTOSTR_BUF_SIZE * 2];
    while (reader->next < reader->end && g_ascii_isspace(*reader->next))
        reader->next++;
    size_t length = 0;
    while (reader->next < reader->end && !g_ascii_isspace(*reader->next) &&
           length < sizeof word - 1)
        word[length++] = *reader->next++;
    word[length] = 0;
    char *end = NULL;
    *number = g_ascii_strtod(word, &end);
    return length > 0 && length < sizeof word - 1 && end == word + length;
}

static bool read_value(Reader *reader, const Type *type, double *number) {
    if (reader->format == ASCII)
        return read_word(reader, number);
    if (reader->end - reader->next < type->bytes)
        return false;
    uint64_t bits = 0;
    for (int i = 0; i < type->bytes; i++)
        bits = bits << 8 |
               (uint8_t)reader->next[reader->format == HIGH_BYTE_FIRST ? i : type->bytes - 1 - i];
    reader->next += type->bytes;
    if (type->kind != REAL) {
        double range = (double)(UINT64_C(1) << 8 * type->bytes);
        *number = (double)bits - (type->kind == SIGNED && (double)bits >= range / 2 ? range : 0);
    } else if (type->bytes == sizeof(double)) {
        memcpy(number, &bits, sizeof *number);
    } else {
        float single = 0;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        *number = single;
    }
    return true;
}

static bool read_entry(Reader *reader, const Element *element, double numbers[POINT_NUMBERS]) {
    for (guint i = element->first_property; i < element->end_property; i++) {
        const Property *property = &g_array_index(reader->properties, Property, i);
        double length = 1;
        double value = 0;
        if (property->length_type && !(read_value(reader, property->length_type, &length) &&
                                       length >= 0 && length <= G_MAXINT))
            return false;
        for (int left = (int)length; left > 0; left--)
            if (!read_value(reader, property->type, &value))
                return false;
        if (property->number != UNUSED)
            numbers[property->number] = value;
    }
    return true;
}

static bool check_vertices(const Reader *reader, const Element *vertices, CloudPoints *points,
                           GError **error) {
    unsigned found = 0;
    for (guint i = vertices->first_property; i < vertices->end_property; i++) {
        const Property *property = &g_array_index(reader->properties, Property, i);
        found |= property->number == UNUSED ? 0 : 1U << property->number;
        if (property->number >= PLACE_NUMBERS && property->type->bytes == 1)
            points->white = 255;
    }
    if (vertices->count > MOST_CLOUD_POINTS)
        return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %s points",
                         spelling_words(MOST_CLOUD_POINTS).text);
    return (found & 3) == 3 || error_set(error, STATUS_BAD_INPUT, "its vertices have no x and y");
}

static bool read_points(Reader *reader, CloudPoints *points, GError **error) {
    if (!read_header(reader, error))
        return false;
    const Element *element = &g_array_index(reader->elements, Element, 0);
    const Element *vertices = element + reader->elements->len - 1;
    if (!check_vertices(reader, vertices, points, error))
        return false;
    for (; element <= vertices; element++) {
        for (guint64 i = 0; i < element->count && element->end_property > element->first_property;
             i++) {
            double numbers[POINT_NUMBERS] = {0, 0, 0, NAN, NAN, NAN};
            if (!read_entry(reader, element, numbers))
                return error_set(error, STATUS_BAD_INPUT,
                                 "it is damaged or cut short after %u of its %u vertices",
                                 element == vertices ? (guint)i : 0, (guint)vertices->count);
            if (element == vertices && !cloud_points_add(points, numbers, error))
                return false;
        }
    }
    return true;
}

bool cloud_ply_read(const AssetFile *file, CloudPoints *points, GError **error) {
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof(Element));
    g_autoptr(GArray) properties = g_array_new(false, false, sizeof(Property));
    Reader reader = {file->content, file->content + file->size, UNKNOWN_FORMAT, elements,
                     .properties = properties};
    if (read_points(&reader, points, error))
        return true;
    g_prefix_error(error, "%s: ", file->path);
    return false;
}
