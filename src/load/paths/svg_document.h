// An SVG file as a tree of elements, each with the style that is written for it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The properties that decide what is drawn.
typedef enum {
    SVG_FILL,
    SVG_FILL_OPACITY,
    SVG_FILL_RULE,
    SVG_STROKE,
    SVG_STROKE_OPACITY,
    SVG_STROKE_WIDTH,
    SVG_STROKE_LINECAP,
    SVG_STROKE_LINEJOIN,
    SVG_STROKE_MITERLIMIT,
    SVG_COLOR,
    SVG_CLIP_RULE,
    SVG_VISIBILITY,
    SVG_INHERITED_COUNT, // those above pass from an element to its children
    SVG_DISPLAY = SVG_INHERITED_COUNT,
    SVG_OPACITY,
    SVG_CLIP_PATH,
    SVG_STOP_COLOR,
    SVG_PROPERTY_COUNT,
} SvgProperty;

typedef struct SvgElement {
    const char *tag;         // empty for the elements of other programs
    const char **attributes; // names without their namespace, and values, in turn; ends with NULL
    const char *style[SVG_PROPERTY_COUNT]; // NULL where nothing is written
    int line;
    bool has_words; // more than white space lies within it
    struct SvgElement *parent, *first_child, *last_child, *next;
} SvgElement;

typedef struct {
    GPtrArray *elements; // the root comes first
    GHashTable *by_id;
    GStringChunk *texts;
} SvgDocument;

// Takes gzip too. It never opens another file or an address.
SvgDocument *svg_document_parse(const char *bytes, size_t size, GError **error);
void svg_document_free(SvgDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgDocument, svg_document_free)

// NULL if it is not written.
const char *svg_attribute(const SvgElement *element, const char *name);

static inline bool svg_is(const SvgElement *element, const char *tag) {
    return g_str_equal(element->tag, tag);
}

// The element that "#id" or "url(#id)" names, or NULL.
const SvgElement *svg_referent(const SvgDocument *document, const char *reference);

// Fills in each element's `style` from its attributes, the style sheets and its `style` attribute.
void svg_apply_styles(SvgDocument *document, char *sheets);
