#include "load/paths/svg.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "load/paths/painting.h"
#include "load/paths/svg_color.h"
#include "load/paths/svg_numbers.h"
#include "load/paths/svg_shapes.h"
#include "load/yaml/spelling.h"
#include "scene/path.h"

// The page cuts this share of its size beyond its edge, so that a line on the edge stays.
static const double PAGE_MARGIN = 1e-4;

typedef struct {
    const SvgDocument *document;
    const char *part;
    Painting *painting;
    GError **error; // the painting's
    int visits;
    size_t bytes; // of the attributes read, which <use> multiplies
    bool found_part;
    char *warning;
} Walk;

// What an element takes over from those around it.
typedef struct {
    Affine placing;
    Point viewport;
    const char *style[SVG_INHERITED_COUNT];
    const Outline *clip;
    Outline *gathered_clip; // within a <clipPath>, where its shapes go
    bool is_wanted;
    int depth;
} Context;

static void visit(Walk *walk, const SvgElement *element, const SvgElement *user, Context context);

static bool is_word(const char *value, const char *word) {
    return value && g_ascii_strcasecmp(value, word) == 0;
}

static bool is_zero(const char *value) {
    return svg_length(value, 1, 1) <= 0;
}

static bool is_shown(const Context *context) {
    const char *visibility = context->style[SVG_VISIBILITY];
    return context->is_wanted && !is_word(visibility, "hidden") && !is_word(visibility, "collapse");
}

static void leave_out(Walk *walk, const SvgElement *element, const char *what) {
    if (!walk->warning)
        walk->warning = g_strdup_printf("line %d has %s", element->line, what);
}

static void leave_out_picture(Walk *walk, const SvgElement *element) {
    leave_out(walk, element, "a picture, which has no outline to draw; trace it into shapes");
}

// NULL if it paints nothing.
static const char *paint_of(const Context *context, SvgProperty paint, SvgProperty opacity) {
    const char *value = context->style[paint];
    value = is_word(value, "currentColor") ? context->style[SVG_COLOR] : value;
    return is_word(value, "none") || is_word(value, "transparent") ||
                   is_zero(context->style[opacity])
               ? NULL
               : value;
}

// Figma saves a picture as a rectangle that is filled with one.
static bool paints_picture(const Walk *walk, const char *paint) {
    const SvgElement *pattern =
        paint && g_str_has_prefix(paint, "url(") ? svg_referent(walk->document, paint) : NULL;
    const SvgElement *content = pattern ? pattern->first_child : NULL;
    if (content && svg_is(content, "use"))
        content = svg_referent(walk->document, svg_attribute(content, "href"));
    return content && svg_is(content, "image");
}

static RegionOperation rule_of(const char *value) {
    return is_word(value, "evenodd") ? REGION_EVEN_ODD : REGION_NONZERO;
}

static Outline *transformed(const Outline *outline, Affine placing) {
    Outline *copy = outline_new();
    outline_append(copy, outline);
    Point *points = (void *)copy->points->data;
    for (guint i = 0; i < copy->points->len; i++)
        points[i] = affine_apply(placing, points[i]);
    return copy;
}

// It is widened before it is transformed, as a transform stretches the nib too.
static Outline *stroke_of(Walk *walk, const Outline *traced, const Context *context) {
    const char *const *style = context->style;
    double diagonal = hypot(context->viewport.x, context->viewport.y) / G_SQRT2;
    Nib nib = {svg_length(style[SVG_STROKE_WIDTH], diagonal, 1),
               fmin(svg_length(style[SVG_STROKE_MITERLIMIT], 1, 4), 1000),
               is_word(style[SVG_STROKE_LINECAP], "round")    ? CAP_ROUND
               : is_word(style[SVG_STROKE_LINECAP], "square") ? CAP_SQUARE
                                                              : CAP_BUTT,
               is_word(style[SVG_STROKE_LINEJOIN], "round")   ? JOIN_ROUND
               : is_word(style[SVG_STROKE_LINEJOIN], "bevel") ? JOIN_BEVEL
                                                              : JOIN_MITER};
    RegionWork *work = &walk->painting->inks.work;
    g_autoptr(Outline) own = region_of_stroke(work, traced, nib);
    g_autoptr(Outline) placed = transformed(own, context->placing);
    // A mirror has put its inside on the right.
    return region_make(work, placed, REGION_NONZERO, NULL);
}

static void draw_shape(Walk *walk, const SvgElement *element, const Context *context) {
    g_autoptr(Outline) traced = outline_new();
    bool is_traced = svg_trace_shape(element, context->viewport, traced, walk->error);
    g_autoptr(Outline) shape = transformed(traced, context->placing);
    if (is_traced)
        outline_check(shape, walk->error);
    if (*walk->error)
        g_prefix_error(walk->error, "the <%s> in line %d: ", element->tag, element->line);
    if (*walk->error || shape->points->len < 2)
        return;
    walk->bytes += shape->points->len;
    if (context->gathered_clip) {
        g_autoptr(Outline) region =
            region_make(&walk->painting->work, shape, rule_of(context->style[SVG_CLIP_RULE]), NULL);
        outline_append(context->gathered_clip, region);
        return;
    }
    Brushwork brushwork = {.paint = paint_of(context, SVG_FILL, SVG_FILL_OPACITY),
                           .rule = rule_of(context->style[SVG_FILL_RULE]),
                           .clip = context->clip};
    if (paints_picture(walk, brushwork.paint)) {
        leave_out_picture(walk, element);
        brushwork.paint = NULL;
    }
    if (brushwork.paint)
        brushwork.color = svg_color(walk->document, brushwork.paint, &walk->bytes);
    const char *stroke_paint = paint_of(context, SVG_STROKE, SVG_STROKE_OPACITY);
    g_autoptr(Outline) stroke = NULL;
    if (stroke_paint && !is_zero(context->style[SVG_STROKE_WIDTH])) {
        brushwork.stroke = stroke = stroke_of(walk, traced, context);
        brushwork.stroke_color = svg_color(walk->document, stroke_paint, &walk->bytes);
    }
    painting_add(walk->painting, shape, brushwork);
}

static bool read_view_box(const SvgElement *element, double box[4]) {
    const char *text = svg_attribute(element, "viewBox");
    for (int i = 0; i < 4; i++)
        if (!text || !svg_read_number(&text, &box[i]))
            return false;
    return box[2] > 0 && box[3] > 0;
}

static void shift_by_position(const SvgElement *element, Context *context) {
    Affine shift = {1,
                    0,
                    0,
                    1,
                    svg_length(svg_attribute(element, "x"), context->viewport.x, 0),
                    svg_length(svg_attribute(element, "y"), context->viewport.y, 0)};
    context->placing = affine_within(context->placing, shift);
}

// The size of an <svg> or a <symbol>, which a <use> of it may replace.
static double side_of(const SvgElement *element, const SvgElement *user, const char *name,
                      double whole) {
    double own = svg_length(svg_attribute(element, name), whole, whole);
    return user ? svg_length(svg_attribute(user, name), whole, own) : own;
}

static void enter_viewport(const SvgElement *element, const SvgElement *user, Context *context) {
    if (element->parent)
        shift_by_position(element, context);
    Point size = {side_of(element, user, "width", context->viewport.x),
                  side_of(element, user, "height", context->viewport.y)};
    double box[4];
    bool has_box = read_view_box(element, box);
    if (has_box && size.x > 0 && size.y > 0)
        context->placing = affine_within(
            context->placing, svg_fit(box, size, svg_attribute(element, "preserveAspectRatio")));
    context->viewport = has_box ? (Point){box[2], box[3]} : size;
}

// The clip for all within an element that has a clip path of its own; otherwise NULL.
static Outline *narrowed_clip(Walk *walk, const SvgElement *element, Context context) {
    const SvgElement *path = svg_referent(walk->document, element->style[SVG_CLIP_PATH]);
    if (!path || !svg_is(path, "clipPath") || context.gathered_clip)
        return NULL;
    if (is_word(svg_attribute(path, "clipPathUnits"), "objectBoundingBox")) {
        leave_out(walk, path, "a clip path in objectBoundingBox units, which is not applied");
        return NULL;
    }
    g_autoptr(Outline) shapes = outline_new();
    context.gathered_clip = shapes;
    context.is_wanted = true;
    visit(walk, path, element, context);
    return region_make(&walk->painting->work, shapes, context.clip ? REGION_WITHIN : REGION_NONZERO,
                       context.clip);
}

// Illustrator puts its private data first in a <switch>, behind an extension.
static void visit_children(Walk *walk, const SvgElement *element, const Context *context) {
    for (const SvgElement *child = element->first_child; child && !*walk->error;
         child = child->next) {
        bool is_choice = svg_is(element, "switch");
        if (is_choice && (!*child->tag || svg_attribute(child, "requiredExtensions")))
            continue;
        visit(walk, child, NULL, *context);
        if (is_choice)
            return;
    }
}

static void visit_used(Walk *walk, const SvgElement *use, Context context) {
    const SvgElement *used = svg_referent(walk->document, svg_attribute(use, "href"));
    shift_by_position(use, &context);
    if (used)
        visit(walk, used, use, context);
    else if (is_shown(&context))
        leave_out(walk, use, "a <use> of something that is not in this file");
}

// `user` is the element that refers to this one, if that is how it was reached.
static void draw(Walk *walk, const SvgElement *element, const SvgElement *user, Context context) {
    bool has_viewport = svg_is(element, "svg") || (user && svg_is(element, "symbol"));
    if (has_viewport)
        enter_viewport(element, user, &context);
    if (has_viewport || svg_is(element, "g") || svg_is(element, "a") || svg_is(element, "switch") ||
        (user && context.gathered_clip && svg_is(element, "clipPath")))
        visit_children(walk, element, &context);
    else if (svg_is(element, "use"))
        visit_used(walk, element, context);
    else if (!is_shown(&context))
        return;
    else if ((svg_is(element, "text") || svg_is(element, "flowRoot")) && element->has_words)
        leave_out(walk, element,
                  "live text, which cannot be drawn; convert it to outlines, or use `text`");
    else if (svg_is(element, "image"))
        leave_out_picture(walk, element);
    else
        draw_shape(walk, element, &context);
}

static bool is_named(const SvgElement *element, const char *name) {
    return name && (g_strcmp0(svg_attribute(element, "id"), name) == 0 ||
                    g_strcmp0(svg_attribute(element, "label"), name) == 0 ||
                    g_strcmp0(svg_attribute(element, "data-name"), name) == 0);
}

static bool within_limits(Walk *walk, const SvgElement *element, int depth) {
    for (const char **text = element->attributes; *text; text++)
        walk->bytes += strlen(*text);
    if (depth > MOST_DRAWING_DEPTH)
        return error_set(walk->error, STATUS_BAD_INPUT,
                         "the <%s> in line %d holds itself, or lies deeper than the limit of %d "
                         "elements",
                         element->tag, element->line, MOST_DRAWING_DEPTH);
    if (++walk->visits > MOST_DRAWING_ELEMENTS || walk->bytes > 2 * (size_t)MOST_DRAWING_BYTES)
        return error_set(walk->error, STATUS_BAD_INPUT,
                         "with every <use> expanded, it passes the limit of %s elements or %d MB",
                         spelling_words(MOST_DRAWING_ELEMENTS).text, 2 * MOST_DRAWING_BYTES >> 20);
    return true;
}

static void visit(Walk *walk, const SvgElement *element, const SvgElement *user, Context context) {
    if (*walk->error || !within_limits(walk, element, ++context.depth))
        return;
    bool is_part = is_named(element, walk->part);
    walk->found_part |= is_part;
    context.is_wanted |= is_part;
    if (!is_part &&
        (is_word(element->style[SVG_DISPLAY], "none") || is_zero(element->style[SVG_OPACITY])))
        return;
    for (int i = 0; i < SVG_INHERITED_COUNT; i++)
        context.style[i] = element->style[i] ? element->style[i] : context.style[i];
    if (!svg_read_transforms(svg_attribute(element, "transform"), &context.placing)) {
        error_set(walk->error, STATUS_BAD_INPUT, "the <%s> in line %d: cannot read its transform",
                  element->tag, element->line);
        return;
    }
    g_autoptr(Outline) clip = narrowed_clip(walk, element, context);
    context.clip = clip ? clip : context.clip;
    if (!*walk->error)
        draw(walk, element, user, context);
}

// What lies beside the page is not shown. Returns NULL if the file gives no size.
static Outline *page_of(const SvgElement *root, Context *context) {
    double box[4];
    if (read_view_box(root, box))
        context->viewport = (Point){box[2], box[3]};
    Point size = {side_of(root, NULL, "width", context->viewport.x),
                  side_of(root, NULL, "height", context->viewport.y)};
    if (!(size.x > 0 && size.y > 0))
        return NULL;
    Outline *page = outline_new();
    double margin = PAGE_MARGIN * fmin(size.x, size.y);
    for (int i = 0; i < 4; i++)
        (i ? outline_line_to : outline_move)(
            page, (Point){i < 2 ? -margin : size.x + margin, i % 3 ? -size.y - margin : margin});
    outline_close(page);
    return page;
}

bool svg_figure(const char *bytes, size_t size, const char *part, Figure *figure, char **warning,
                GError **error) {
    g_autoptr(SvgDocument) document = svg_document_parse(bytes, size, error);
    if (!document)
        return false;
    const SvgElement *root = document->elements->pdata[0];
    g_auto(Painting) painting = painting_new();
    Walk walk = {document, part, &painting, .error = &painting.work.error};
    Context context = {.placing = {1, 0, 0, -1, 0, 0},
                       .style = {[SVG_FILL] = "black", [SVG_COLOR] = "black"},
                       .is_wanted = !part};
    g_autoptr(Outline) page = page_of(root, &context);
    context.clip = page;
    if (page && outline_check(page, walk.error))
        painting.page_area = outline_area(page);
    visit(&walk, root, NULL, context);
    painting_finish(&painting, figure);
    *warning = walk.warning;
    if (!region_work_check(&painting.work, error))
        return false;
    if (part && !walk.found_part)
        return error_set(error, STATUS_BAD_INPUT, "it shows no layer, group or shape named '%s'",
                         part);
    return figure->lines->lines->len > 0 ||
           error_set(error, STATUS_BAD_INPUT, "%s",
                     *warning ? *warning : "it has no visible shape on its page");
}
