#include "load/paths/text.h"

#include "load/paths/font_library.h"
#include "load/paths/region.h"

// The font's size in Pango's units: fine, yet the longest line stays within an int.
enum { EM = 32 * PANGO_SCALE };
// The usual height of a capital.
static const double LETTER_EMS = 0.72;

typedef struct {
    const FontLibrary *library;
    const PathSource *source;
    const char *font_name;
    hb_draw_funcs_t *drawing;
    Outline *glyphs;
    Point origin;          // of the glyph that is being drawn
    GArray *right_to_left; // a bool for each line
    double capital_height;
} Typesetter;

static Point from_glyph(const Typesetter *setter, float x, float y) {
    return (Point){setter->origin.x + x, setter->origin.y + y};
}

// HarfBuzz fixes these parameters.
#define DRAW_CALLBACK(name, ...)                                                                   \
    static void name(G_GNUC_UNUSED hb_draw_funcs_t *drawing, void *setter,                         \
                     G_GNUC_UNUSED hb_draw_state_t *state, ##__VA_ARGS__,                          \
                     G_GNUC_UNUSED void *unused)

DRAW_CALLBACK(on_move, float x, float y) {
    outline_move(((Typesetter *)setter)->glyphs, from_glyph(setter, x, y));
}

DRAW_CALLBACK(on_line, float x, float y) {
    outline_line_to(((Typesetter *)setter)->glyphs, from_glyph(setter, x, y));
}

DRAW_CALLBACK(on_cubic, float x1, float y1, float x2, float y2, float x, float y) {
    outline_cubic(((Typesetter *)setter)->glyphs, from_glyph(setter, x1, y1),
                  from_glyph(setter, x2, y2), from_glyph(setter, x, y));
}

DRAW_CALLBACK(on_close) {
    outline_close(((Typesetter *)setter)->glyphs);
}

static bool report_character(const Typesetter *setter, gunichar character, const char *lack,
                             GError **error) {
    char text[8] = "?";
    if (g_unichar_isprint(character))
        g_unichar_to_utf8(character, text);
    return error_set(error, STATUS_BAD_INPUT, "the font '%s' has no %s '%s' (U+%04X)",
                     setter->font_name, lack, text, character);
}

static void measure_capital(Typesetter *setter, hb_font_t *font) {
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t ink = {0};
    if (setter->library->hb_font_get_nominal_glyph(font, 'H', &glyph) &&
        setter->library->hb_font_get_glyph_extents(font, glyph, &ink) && ink.y_bearing > 0)
        setter->capital_height = ink.y_bearing;
}

// Draws a run of glyphs, and moves the pen past it.
static bool draw_run(Typesetter *setter, const PangoGlyphItem *run, Point *pen, GError **error) {
    const FontLibrary *library = setter->library;
    PangoFont *pango_font = run->item->analysis.font;
    hb_font_t *font = pango_font ? library->pango_font_get_hb_font(pango_font) : NULL;
    if (font)
        measure_capital(setter, font);
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        setter->origin =
            (Point){pen->x + info->geometry.x_offset, pen->y - info->geometry.y_offset};
        pen->x += info->geometry.width;
        if (info->glyph == PANGO_GLYPH_EMPTY)
            continue;
        gunichar character = g_utf8_get_char(setter->source->text + run->item->offset +
                                             run->glyphs->log_clusters[i]);
        if (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG)
            return report_character(setter, info->glyph & ~PANGO_GLYPH_UNKNOWN_FLAG, "character",
                                    error);
        if (!font || info->glyph == 0)
            return report_character(setter, character, "character", error);
        guint before = setter->glyphs->points->len;
        library->hb_font_get_glyph_shape(font, info->glyph, setter->drawing, setter);
        hb_glyph_extents_t ink = {0};
        if (before == setter->glyphs->points->len && before <= MOST_PATH_POINTS &&
            library->hb_font_get_glyph_extents(font, info->glyph, &ink) && ink.width && ink.height)
            return report_character(setter, character, "outline, only a picture, for", error);
    }
    return true;
}

static bool draw_lines(Typesetter *setter, PangoLayout *layout, GError **error) {
    const PathSource *source = setter->source;
    for (const GSList *link = setter->library->pango_layout_get_lines_readonly(layout); link;
         link = link->next) {
        const PangoLayoutLine *line = link->data;
        guint first = setter->glyphs->points->len;
        Point pen = {0, -(double)source->line_spacing * EM * setter->right_to_left->len};
        for (const GSList *run = line->runs; run; run = run->next)
            if (!draw_run(setter, run->data, &pen, error))
                return false;
        for (guint i = first; i < setter->glyphs->points->len; i++)
            g_array_index(setter->glyphs->points, Point, i).x -= pen.x * source->align / 2;
        bool right_to_left = line->resolved_dir == PANGO_DIRECTION_RTL;
        g_array_append_val(setter->right_to_left, right_to_left);
    }
    return true;
}

// Pango is given one face and none of the machine's rules, so it has nothing else to fall back on.
static FcPattern *keep_one_face(const FontLibrary *library, FcConfig *config, const Font *font) {
    library->FcConfigAppFontAddFile(config, (const FcChar8 *)font->file->path);
    FcFontSet *faces = library->FcConfigGetFonts(config, FcSetApplication);
    int count = faces ? faces->nfont : 0;
    FcPattern *kept = NULL;
    for (int i = 0; i < count; i++) {
        int index = -1;
        FcChar8 *family = NULL;
        library->FcPatternGetInteger(faces->fonts[i], FC_INDEX, 0, &index);
        library->FcPatternGetString(faces->fonts[i], FC_FAMILY, 0, &family);
        if (!kept && family && index == font->index)
            kept = faces->fonts[0] = faces->fonts[i];
        else
            library->FcPatternDestroy(faces->fonts[i]);
        faces->nfont = kept != NULL;
    }
    return kept;
}

static bool lay_out(Typesetter *setter, FcConfig *config, FcPattern *face, GError **error) {
    const FontLibrary *library = setter->library;
    PangoFontMap *map = library->pango_ft2_font_map_new();
    library->pango_fc_font_map_set_config((PangoFcFontMap *)map, config);
    PangoContext *context = library->pango_font_map_create_context(map);
    library->pango_context_set_round_glyph_positions(context, false);
    // The user's locale would choose among a font's local letter forms.
    library->pango_context_set_language(context, library->pango_language_from_string("en"));
    PangoLayout *layout = library->pango_layout_new(context);
    PangoFontDescription *description =
        library->pango_fc_font_description_from_pattern(face, false);
    library->pango_font_description_set_absolute_size(description, EM);
    library->pango_layout_set_font_description(layout, description);
    PangoAttrList *attributes = library->pango_attr_list_new();
    int spacing = (int)lroundf(setter->source->letter_spacing * EM);
    if (spacing != 0)
        library->pango_attr_list_insert(attributes,
                                        library->pango_attr_letter_spacing_new(spacing));
    library->pango_layout_set_attributes(layout, attributes);
    library->pango_layout_set_text(layout, setter->source->text, -1);
    bool drawn = draw_lines(setter, layout, error);
    library->pango_attr_list_unref(attributes);
    library->pango_font_description_free(description);
    library->g_object_unref(layout);
    library->g_object_unref(context);
    // Pango 1.50 would otherwise keep its reference to the configuration for ever.
    library->pango_fc_font_map_set_config((PangoFcFontMap *)map, NULL);
    library->g_object_unref(map);
    return drawn;
}

static bool draw_glyphs(Typesetter *setter, const Font *font, GError **error) {
    const FontLibrary *library = setter->library;
    setter->drawing = library->hb_draw_funcs_create();
    library->hb_draw_funcs_set_move_to_func(setter->drawing, on_move, NULL, NULL);
    library->hb_draw_funcs_set_line_to_func(setter->drawing, on_line, NULL, NULL);
    library->hb_draw_funcs_set_cubic_to_func(setter->drawing, on_cubic, NULL, NULL);
    library->hb_draw_funcs_set_close_path_func(setter->drawing, on_close, NULL, NULL);
    FcConfig *config = library->FcConfigCreate();
    FcPattern *face = keep_one_face(library, config, font);
    bool drawn = face ? lay_out(setter, config, face, error)
                      : error_set(error, STATUS_BAD_INPUT, "'%s' is not a font", font->file->path);
    library->FcConfigDestroy(config);
    library->hb_draw_funcs_destroy(setter->drawing);
    return drawn;
}

// When a contour is written, and from which of its points.
typedef struct {
    guint index;
    double line, edge;
    int start;
} Turn;

static int earlier_turn(const void *first, const void *second) {
    const Turn *a = first;
    const Turn *b = second;
    double difference = a->line != b->line ? a->line - b->line : a->edge - b->edge;
    return (difference > 0) - (difference < 0);
}

// A hand goes along each line the way it is read, and starts a letter at its upper corner.
static Turn turn_of(const Typesetter *setter, const Outline *merged, guint index) {
    const Polyline *line = outline_line(merged, index);
    const Point *points = outline_points(merged, line);
    Extent extent = extent_of(points, line->count);
    double drop = LETTER_EMS / 2 - (extent.least.y + extent.greatest.y) / 2 / EM;
    Turn turn = {.index = index,
                 .line = fmin(fmax(round(drop / setter->source->line_spacing), 0),
                              setter->right_to_left->len - 1)};
    bool backwards = g_array_index(setter->right_to_left, bool, (guint)turn.line);
    turn.edge = backwards ? -extent.greatest.x : extent.least.x;
    for (int i = 1; i < line->count; i++)
        if ((backwards ? -1 : 1) * (points[i].x - points[turn.start].x) <
            points[i].y - points[turn.start].y)
            turn.start = i;
    return turn;
}

static Outline *in_order_of_writing(const Typesetter *setter, const Outline *merged) {
    g_autoptr(GArray) turns = g_array_new(false, false, sizeof(Turn));
    for (guint i = 0; i < merged->lines->len; i++) {
        Turn turn = turn_of(setter, merged, i);
        g_array_append_val(turns, turn);
    }
    g_array_sort(turns, earlier_turn);
    Outline *written = outline_new();
    for (guint i = 0; i < turns->len; i++) {
        const Turn *turn = &g_array_index(turns, Turn, i);
        const Polyline *line = outline_line(merged, turn->index);
        for (int k = 0; k < line->count; k++)
            (k ? outline_line_to : outline_move)(
                written, outline_points(merged, line)[(turn->start + k) % line->count]);
        outline_close(written);
    }
    return written;
}

bool text_figure(const PathSource *source, const Font *font, const char *font_name, Figure *figure,
                 GError **error) {
    g_autoptr(Outline) glyphs = outline_new();
    g_autoptr(GArray) right_to_left = g_array_new(false, false, sizeof(bool));
    Typesetter setter = {font_library(error),
                         source,
                         font_name,
                         .glyphs = glyphs,
                         .right_to_left = right_to_left,
                         .capital_height = LETTER_EMS * EM};
    if (!setter.library || !draw_glyphs(&setter, font, error))
        return false;
    RegionWork work = {0};
    Outline *merged = region_make(&work, glyphs, REGION_NONZERO, NULL);
    figure_add_patch(figure, merged, glms_vec3_one());
    figure->lines = in_order_of_writing(&setter, merged);
    figure->letter_size = LETTER_EMS * EM;
    figure->capital_height = setter.capital_height;
    return region_work_check(&work, error) &&
           (figure->lines->lines->len > 0 ||
            error_set(error, STATUS_BAD_INPUT, "the text has nothing but spaces"));
}
