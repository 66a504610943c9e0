// Fontconfig's own matching never fails: it gives another font. So names are compared here.
#include "load/paths/font.h"

#include <string.h>

#include "base/suggest.h"
#include "load/assets/asset_files.h"
#include "load/paths/font_library.h"
#include "load/yaml/spelling.h"

bool font_is_file(const char *written) {
    static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (spelling_has_extension(written, extensions[i]))
            return true;
    return strchr(written, '/');
}

typedef struct {
    const FontLibrary *library;
    const char *wanted;
    GPtrArray *names; // all that were compared
    const char *path;
    int index, misfit;
} Search;

static const char *text_of(const Search *search, FcPattern *face, const char *property, int n) {
    FcChar8 *text = NULL;
    search->library->FcPatternGetString(face, property, n, &text);
    return (const char *)text;
}

static int number_of(const Search *search, FcPattern *face, const char *property, int otherwise) {
    search->library->FcPatternGetInteger(face, property, 0, &otherwise);
    return otherwise;
}

// Takes over `name`. Ties go by path, so that the order of installing changes nothing.
static void consider(Search *search, FcPattern *face, char *name, int misfit) {
    g_ptr_array_add(search->names, name);
    const char *path = text_of(search, face, FC_FILE, 0);
    if (!path || !spelling_same(name, search->wanted))
        return;
    if (search->path &&
        (misfit > search->misfit || (misfit == search->misfit && strcmp(path, search->path) >= 0)))
        return;
    search->path = path;
    search->index = number_of(search, face, FC_INDEX, 0);
    search->misfit = misfit;
}

// A face goes by its full name, its PostScript name, and its family with its style. A family alone
// means its plainest face.
static void consider_face(Search *search, FcPattern *face) {
    int oddness = abs(number_of(search, face, FC_WEIGHT, 1000) - FC_WEIGHT_REGULAR) +
                  4 * abs(number_of(search, face, FC_WIDTH, 1000) - FC_WIDTH_NORMAL) +
                  4 * number_of(search, face, FC_SLANT, 0);
    const char *name = NULL;
    for (int n = 0; (name = text_of(search, face, FC_FULLNAME, n)); n++)
        consider(search, face, g_strdup(name), oddness);
    name = text_of(search, face, FC_POSTSCRIPT_NAME, 0);
    if (name)
        consider(search, face, g_strdup(name), oddness);
    for (int n = 0; (name = text_of(search, face, FC_FAMILY, n)); n++) {
        consider(search, face, g_strdup(name), oddness);
        const char *style = NULL;
        for (int s = 0; (style = text_of(search, face, FC_STYLE, s)); s++)
            consider(search, face, g_strconcat(name, " ", style, NULL), oddness);
    }
}

static const char *find_installed(const char *name, int *index, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, true);
    Search search = {.library = font_library(error), .wanted = name, .names = names};
    if (!search.library)
        return NULL;
    const FcFontSet *faces = search.library->FcConfigGetFonts(NULL, FcSetSystem);
    for (int i = 0; faces && i < faces->nfont; i++)
        consider_face(&search, faces->fonts[i]);
    *index = search.index;
    if (search.path)
        return search.path;
    const char *nearest = suggest_nearest(name, (const char *const *)names->pdata);
    if (nearest)
        error_set(error, STATUS_BAD_INPUT, "the font '%s' is not installed (did you mean '%s'?)",
                  name, nearest);
    else
        error_set(error, STATUS_BAD_INPUT,
                  "the font '%s' is not installed; give a font file, or a name that "
                  "`fc-list : fullname` prints",
                  name);
    return NULL;
}

bool font_find(Loader *loader, const Node *written, Font *font, GError **error) {
    font->index = 0;
    const char *path = font_is_file(written->text)
                           ? asset_path(loader, written)
                           : find_installed(written->text, &font->index, error);
    font->file = path ? asset_read(loader, path, error) : NULL;
    return font->file;
}
