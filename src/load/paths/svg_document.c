#include "load/paths/svg_document.h"

#include <expat.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/error.h"
#include "load/yaml/spelling.h"
#include "scene/path.h"

#define SVG_NAMESPACE "http://www.w3.org/2000/svg|"

typedef struct {
    XML_Parser parser;
    SvgDocument *document;
    SvgElement *open;
    GString *sheets;
} Reading;

void svg_document_free(SvgDocument *document) {
    for (guint i = 0; i < document->elements->len; i++)
        g_free(((SvgElement *)document->elements->pdata[i])->attributes);
    g_ptr_array_unref(document->elements);
    g_hash_table_unref(document->by_id);
    g_string_chunk_free(document->texts);
    g_free(document);
}

const char *svg_attribute(const SvgElement *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (g_str_equal(pair[0], name))
            return pair[1];
    return NULL;
}

const SvgElement *svg_referent(const SvgDocument *document, const char *reference) {
    if (reference && g_str_has_prefix(reference, "url("))
        reference += 4 + strspn(reference + 4, " '\"");
    if (!reference || *reference != '#')
        return NULL;
    g_autofree char *id = g_strndup(reference + 1, strcspn(reference + 1, "'\")"));
    return g_hash_table_lookup(document->by_id, id);
}

// Other programs' attributes are dropped, but for a link and the name of an Inkscape layer.
static const char **copy_attributes(GStringChunk *texts, const char **given) {
    const char **copy = g_new0(const char *, g_strv_length((char **)given) + 1);
    for (const char **next = copy; *given; given += 2) {
        const char *bar = strrchr(*given, '|');
        if (bar && !g_str_equal(bar, "|href") && !g_str_equal(bar, "|label"))
            continue;
        *next++ = g_string_chunk_insert_const(texts, bar ? bar + 1 : *given);
        *next++ = g_strstrip(g_string_chunk_insert(texts, given[1]));
    }
    return copy;
}

static void on_start(void *context, const char *name, const char **attributes) {
    Reading *reading = context;
    SvgDocument *document = reading->document;
    if (g_str_has_prefix(name, SVG_NAMESPACE))
        name += strlen(SVG_NAMESPACE);
    SvgElement *parent = reading->open;
    SvgElement *element = reading->open = g_new(SvgElement, 1);
    *element = (SvgElement){
        .tag = strchr(name, '|') ? "" : g_string_chunk_insert_const(document->texts, name),
        .attributes = copy_attributes(document->texts, attributes),
        .line = (int)XML_GetCurrentLineNumber(reading->parser),
        .parent = parent};
    g_ptr_array_add(document->elements, element);
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    }
    const char *id = svg_attribute(element, "id");
    if (id && !g_hash_table_contains(document->by_id, id))
        g_hash_table_insert(document->by_id, (char *)id, element);
    if (document->elements->len > MOST_DRAWING_ELEMENTS)
        XML_StopParser(reading->parser, false);
}

static void on_end(void *context, const char *name) {
    (void)name;
    Reading *reading = context;
    SvgElement *closed = reading->open;
    reading->open = closed->parent;
    if (reading->open)
        reading->open->has_words |= closed->has_words;
}

static void on_text(void *context, const char *text, int length) {
    Reading *reading = context;
    if (svg_is(reading->open, "style"))
        g_string_append_len(reading->sheets, text, length);
    for (int i = 0; i < length && !reading->open->has_words; i++)
        reading->open->has_words = !g_ascii_isspace(text[i]);
}

// Stops one byte past the limit. Returns NULL if the stream is damaged.
static char *unpack(const char *bytes, size_t *size) {
    g_autofree char *text = g_malloc(MOST_DRAWING_BYTES + 1);
    z_stream stream = {.next_in = (const Bytef *)bytes,
                       .avail_in = (uInt)*size,
                       .next_out = (Bytef *)text,
                       .avail_out = MOST_DRAWING_BYTES + 1};
    inflateInit2(&stream, MAX_WBITS + 16);
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    *size = stream.total_out;
    inflateEnd(&stream);
    return whole ? g_steal_pointer(&text) : NULL;
}

// Expat reads no external entity unless it is given a handler, and bounds the growth of the others.
static bool read_xml(SvgDocument *document, const char *text, size_t size, GError **error) {
    if (size > MOST_DRAWING_BYTES)
        return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %d MB for a drawing",
                         MOST_DRAWING_BYTES >> 20);
    g_autoptr(GString) sheets = g_string_new(NULL);
    XML_Parser parser = XML_ParserCreateNS(NULL, '|');
    Reading reading = {parser, document, NULL, sheets};
    XML_SetUserData(parser, &reading);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_Parse(parser, text, (int)size, true);
    enum XML_Error code = XML_GetErrorCode(parser);
    int line = (int)XML_GetCurrentLineNumber(parser);
    XML_ParserFree(parser);
    if (code == XML_ERROR_ABORTED)
        return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %s elements",
                         spelling_words(MOST_DRAWING_ELEMENTS).text);
    if (document->elements->len == 0 || !svg_is(document->elements->pdata[0], "svg"))
        return error_set(error, STATUS_BAD_INPUT, "it is not an SVG file%s%s", code ? ": " : "",
                         code ? XML_ErrorString(code) : "");
    if (code != XML_ERROR_NONE)
        return error_set(error, STATUS_BAD_INPUT, "line %d is broken XML: %s", line,
                         XML_ErrorString(code));
    svg_apply_styles(document, sheets->str);
    return true;
}

SvgDocument *svg_document_parse(const char *bytes, size_t size, GError **error) {
    bool is_packed = size > 2 && memcmp(bytes, "\x1f\x8b", 2) == 0;
    g_autofree char *unpacked = is_packed ? unpack(bytes, &size) : NULL;
    if (is_packed && !unpacked) {
        error_set(error, STATUS_BAD_INPUT, "its compressed data is damaged or cut short");
        return NULL;
    }
    g_autoptr(SvgDocument) document = g_new(SvgDocument, 1);
    *document = (SvgDocument){g_ptr_array_new_with_free_func(g_free),
                              g_hash_table_new(g_str_hash, g_str_equal), g_string_chunk_new(4096)};
    return read_xml(document, is_packed ? unpacked : bytes, size, error)
               ? g_steal_pointer(&document)
               : NULL;
}
