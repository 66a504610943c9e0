#include "load/assets/mesh_space.h"

#include <string.h>

#include "load/yaml/spelling.h"

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix) {
    mat4s rows;
    memcpy(&rows, matrix, sizeof rows);
    return glms_mat4_transpose(rows);
}

// NAN if the model has no such number.
static double setting_of(const struct aiScene *model, const char *name) {
    const struct aiMetadata *settings = model->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (!g_str_equal(settings->mKeys[i].data, name))
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return NAN;
}

// An FBX file's root has no transform of its own. Only some versions of assimp put the axes there,
// so what they put is not used.
static bool fbx_transform(const struct aiScene *model, mat4s *transform, GError **error) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double centimetres = setting_of(model, "UnitScaleFactor");
    if (!(centimetres > 0 && centimetres < FLT_MAX))
        return error_set(error, STATUS_BAD_INPUT, "its UnitScaleFactor must be above 0");
    *transform = (mat4s){.m33 = 1};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        double axis = setting_of(model, names[row][0]);
        if (!(axis >= 0 && axis <= 2) || used & 1U << (int)axis)
            return error_set(
                error, STATUS_BAD_INPUT,
                "its CoordAxis, UpAxis and FrontAxis must be 0, 1 and 2 in some order");
        used |= 1U << (int)axis;
        transform->raw[(int)axis][row] =
            (float)copysign(centimetres / 100, setting_of(model, names[row][1]));
    }
    return true;
}

// Takes the `unit` of the first element, and stops the parser.
static void take_unit(GMarkupParseContext *context, const char *element, const char **names,
                      const char **values, void *unit, GError **stop) {
    (void)context;
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], "unit"))
            *(char **)unit = g_strdup(values[i]);
    g_set_error_literal(stop, G_MARKUP_ERROR, G_MARKUP_ERROR_UNKNOWN_ELEMENT, element);
}

// The formats for 3D printers are XML with Z up, in millimetres unless the root names a unit.
static bool print_transform(const char *xml, size_t size, mat4s *transform, GError **error) {
    static const char *const units[] = {"micron", "millimeter", "centimeter", "inch",
                                        "foot",   "feet",       "meter",      NULL};
    static const float metres[] = {1e-6F, 0.001F, 0.01F, 0.0254F, 0.3048F, 0.3048F, 1};
    g_autofree char *unit = NULL;
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){.start_element = take_unit}, 0, &unit, NULL);
    const char *markup = memchr(xml, '<', size); // past a byte order mark
    if (markup)
        g_markup_parse_context_parse(parser, markup, xml + size - markup, NULL);
    int index = spelling_find(unit ? unit : "millimeter", units);
    if (index < 0)
        return error_set(error, STATUS_BAD_INPUT, "unknown unit '%.60s'", unit);
    float scale = metres[index];
    mat4s upright = {.m00 = scale, .m12 = -scale, .m21 = scale, .m33 = 1};
    *transform = glms_mat4_mul(upright, *transform);
    return true;
}

// glTF is always in metres with Y up, assimp converts COLLADA, and OBJ, PLY and STL cannot say.
bool mesh_root_transform(const struct aiScene *model, const AssetFile *file, mat4s *transform,
                         GError **error) {
    *transform = matrix_from_assimp(&model->mRootNode->mTransformation);
    if (spelling_has_extension(file->path, ".fbx"))
        return fbx_transform(model, transform, error);
    if (spelling_has_extension(file->path, ".amf"))
        return print_transform(file->content, file->size, transform, error);
    return true;
}
