#include "load/paths/painting.h"

#include <math.h>

// Areas that differ by less than this share are the same.
static const double AREA_TOLERANCE = 1e-3;

Painting painting_new(void) {
    return (Painting){.lines = outline_new(), .inks = inks_new(), .run = outline_new()};
}

void painting_clear(Painting *painting) {
    g_clear_error(&painting->work.error);
    outline_free(painting->background);
    outline_free(painting->lines);
    outline_free(painting->run);
    inks_clear(&painting->inks);
}

// White is a hole where it lies on other paint, as that is how many logos are drawn.
static bool cuts(vec3s color) {
    return glms_vec3_eq(color, 1);
}

static void end_run(Painting *painting) {
    if (painting->run->lines->len == 0)
        return;
    g_autoptr(Outline) run = g_steal_pointer(&painting->run);
    painting->run = outline_new();
    g_autoptr(Outline) merged = region_make(&painting->work, run, REGION_NONZERO, NULL);
    outline_append(painting->lines, merged);
}

// Most clips are a rectangle round everything, which needs no cutting.
static bool may_cut(const Outline *clip, const Outline *shape) {
    if (!clip)
        return false;
    if (clip->points->len == 0 || clip->points->len > 8)
        return true;
    Extent box = outline_extent(clip);
    Extent own = outline_extent(shape);
    double box_area = (box.greatest.x - box.least.x) * (box.greatest.y - box.least.y);
    return outline_area(clip) < (1 - 1e-6) * box_area || own.least.x < box.least.x ||
           own.least.y < box.least.y || own.greatest.x > box.greatest.x ||
           own.greatest.y > box.greatest.y;
}

// A stroke that nothing cuts keeps its start, its direction and its closing.
static void add_stroke(Painting *painting, const Outline *shape, const Outline *clip) {
    for (guint i = 0; i < shape->lines->len && !painting->work.error; i++) {
        g_autoptr(Outline) line = outline_new();
        outline_append_line(line, shape, outline_line(shape, i));
        if (line->points->len < 2)
            continue;
        g_autoptr(Outline) lost =
            may_cut(clip, line) ? region_make(&painting->work, line, REGION_LINES_OUT, clip) : NULL;
        g_autoptr(Outline) kept = lost && lost->lines->len > 0
                                      ? region_make(&painting->work, line, REGION_LINES_IN, clip)
                                      : NULL;
        outline_append(painting->lines, kept ? kept : line);
    }
}

static Outline *filled_by(Painting *painting, const Outline *shape, const Brushwork *brushwork) {
    g_autoptr(Outline) whole = region_make(&painting->work, shape, brushwork->rule, NULL);
    return may_cut(brushwork->clip, whole)
               ? region_make(&painting->work, whole, REGION_WITHIN, brushwork->clip)
               : g_steal_pointer(&whole);
}

// A white stroke round a coloured fill is its border, and no cut.
static void lay_stroke(Inks *inks, const Brushwork *brushwork, bool has_fill) {
    g_autoptr(Outline) cut =
        may_cut(brushwork->clip, brushwork->stroke)
            ? region_make(&inks->work, brushwork->stroke, REGION_WITHIN, brushwork->clip)
            : NULL;
    inks_add(inks, cut ? cut : brushwork->stroke, brushwork->stroke_color,
             cuts(brushwork->stroke_color) && (!has_fill || cuts(brushwork->color)));
}

void painting_add(Painting *painting, const Outline *shape, Brushwork brushwork) {
    g_autoptr(Outline) region = brushwork.paint ? filled_by(painting, shape, &brushwork) : NULL;
    if (brushwork.stroke) {
        end_run(painting);
        add_stroke(painting, shape, brushwork.clip);
        if (region)
            inks_add(&painting->inks, region, brushwork.color, cuts(brushwork.color));
        lay_stroke(&painting->inks, &brushwork, region && region->points->len > 0);
        return;
    }
    if (!region)
        return;
    if (painting->lines->lines->len + painting->run->lines->len == 0 && painting->page_area > 0 &&
        outline_area(region) >= (1 - AREA_TOLERANCE) * painting->page_area) {
        outline_free(painting->background);
        painting->background = g_steal_pointer(&region);
        painting->background_color = brushwork.color;
        return;
    }
    if (!painting->run_paint || g_ascii_strcasecmp(brushwork.paint, painting->run_paint) != 0)
        end_run(painting);
    painting->run_paint = brushwork.paint;
    outline_append(painting->run, region);
    inks_add(&painting->inks, region, brushwork.color, cuts(brushwork.color));
}

void painting_finish(Painting *painting, Figure *figure) {
    end_run(painting);
    if (painting->lines->lines->len == 0 && painting->background) {
        outline_append(painting->lines, painting->background);
        inks_add(&painting->inks, painting->background, painting->background_color, false);
    }
    figure->lines = g_steal_pointer(&painting->lines);
    if (!painting->work.error && outline_check(figure->lines, &painting->work.error))
        inks_finish(&painting->inks, figure);
}
