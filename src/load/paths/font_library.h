// The calls into Pango, HarfBuzz and Fontconfig. Linking those would add a third to the start-up
// time of every command, so they are loaded when a scene first has text.
#pragma once

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

#define FONT_CALLS(X)                                                                              \
    X(FcConfigAppFontAddFile)                                                                      \
    X(FcConfigCreate)                                                                              \
    X(FcConfigDestroy)                                                                             \
    X(FcConfigGetFonts)                                                                            \
    X(FcPatternDestroy)                                                                            \
    X(FcPatternGetInteger)                                                                         \
    X(FcPatternGetString)                                                                          \
    X(g_object_unref)                                                                              \
    X(hb_draw_funcs_create)                                                                        \
    X(hb_draw_funcs_destroy)                                                                       \
    X(hb_draw_funcs_set_close_path_func)                                                           \
    X(hb_draw_funcs_set_cubic_to_func)                                                             \
    X(hb_draw_funcs_set_line_to_func)                                                              \
    X(hb_draw_funcs_set_move_to_func)                                                              \
    X(hb_font_get_glyph_extents)                                                                   \
    X(hb_font_get_nominal_glyph)                                                                   \
    X(hb_font_get_glyph_shape)                                                                     \
    X(pango_attr_letter_spacing_new)                                                               \
    X(pango_attr_list_insert)                                                                      \
    X(pango_attr_list_new)                                                                         \
    X(pango_attr_list_unref)                                                                       \
    X(pango_context_set_language)                                                                  \
    X(pango_context_set_round_glyph_positions)                                                     \
    X(pango_fc_font_description_from_pattern)                                                      \
    X(pango_fc_font_map_set_config)                                                                \
    X(pango_font_description_free)                                                                 \
    X(pango_font_description_set_absolute_size)                                                    \
    X(pango_font_get_hb_font)                                                                      \
    X(pango_font_map_create_context)                                                               \
    X(pango_ft2_font_map_new)                                                                      \
    X(pango_language_from_string)                                                                  \
    X(pango_layout_get_lines_readonly)                                                             \
    X(pango_layout_new)                                                                            \
    X(pango_layout_set_attributes)                                                                 \
    X(pango_layout_set_font_description)                                                           \
    X(pango_layout_set_text)

typedef struct {
#define DECLARE_CALL(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    FONT_CALLS(DECLARE_CALL)
#undef DECLARE_CALL
} FontLibrary;

const FontLibrary *font_library(GError **error);
