#include "load/paths/painting.h"

#include <math.h>

#include "load/yaml/spelling.h"

// Areas that differ by less than this share are the same.
static const double AREA_TOLERANCE = 1e-3;

typedef struct {
    Outline *region;
    Extent extent;
} Ink;

static void ink_free(void *ink) {
    outline_free(((Ink *)ink)->region);
    g_free(ink);
}

Painting painting_new(void) {
    return (Painting){.lines = outline_new(),
                      .inks = g_ptr_array_new_with_free_func(ink_free),
                      .run = outline_new()};
}

void painting_clear(Painting *painting) {
    g_clear_error(&painting->work.error);
    outline_free(painting->background);
    outline_free(painting->lines);
    outline_free(painting->run);
    g_ptr_array_unref(painting->inks);
}

static bool is_white(const char *paint) {
    static const char *const whites[] = {
        "white", "#fff", "#ffffff", "rgb(255,255,255)", "rgb(100%,100%,100%)", NULL};
    return spelling_find(paint, whites) >= 0;
}

static void add_ink(Painting *painting, Outline *region) {
    Ink ink = {region, outline_extent(region)};
    g_ptr_array_add(painting->inks, g_memdup2(&ink, sizeof ink));
}

static bool overlap(Extent a, Extent b) {
    return a.least.x < b.greatest.x && b.least.x < a.greatest.x && a.least.y < b.greatest.y &&
           b.least.y < a.greatest.y;
}

// Takes out the inks that may lie under a region, as one region.
static Outline *lift_inks(Painting *painting, const Outline *over) {
    Extent extent = outline_extent(over);
    g_autoptr(Outline) under = outline_new();
    painting->work.steps += painting->inks->len;
    for (guint i = painting->inks->len; i-- > 0;) {
        const Ink *ink = painting->inks->pdata[i];
        if (overlap(ink->extent, extent)) {
            outline_append(under, ink->region);
            g_ptr_array_remove_index_fast(painting->inks, i);
        }
    }
    return region_make(&painting->work, under, REGION_NONZERO, NULL);
}

// White is a hole where it lies on other paint, as that is how many logos are drawn.
static void lay_paint(Painting *painting, const Outline *region, const char *paint) {
    RegionWork *work = &painting->work;
    if (work->error)
        return;
    if (!is_white(paint)) {
        Outline *copy = outline_new();
        outline_append(copy, region);
        add_ink(painting, copy);
        return;
    }
    g_autoptr(Outline) under = lift_inks(painting, region);
    add_ink(painting, region_make(work, under, REGION_WITHOUT, region));
    Outline *beyond = region_make(work, region, REGION_WITHOUT, under);
    if (outline_area(beyond) > AREA_TOLERANCE * outline_area(region))
        add_ink(painting, beyond);
    else
        outline_free(beyond);
}

static void end_run(Painting *painting) {
    if (painting->run->lines->len == 0)
        return;
    g_autoptr(Outline) run = g_steal_pointer(&painting->run);
    painting->run = outline_new();
    g_autoptr(Outline) merged = region_make(&painting->work, run, REGION_NONZERO, NULL);
    outline_append(painting->lines, merged);
    lay_paint(painting, merged, painting->run_paint);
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

void painting_add(Painting *painting, const Outline *shape, Brushwork brushwork) {
    g_autoptr(Outline) region = brushwork.paint ? filled_by(painting, shape, &brushwork) : NULL;
    if (brushwork.stroked) {
        end_run(painting);
        add_stroke(painting, shape, brushwork.clip);
        if (region)
            lay_paint(painting, region, brushwork.paint);
        return;
    }
    if (!region)
        return;
    if (painting->lines->lines->len + painting->run->lines->len == 0 && painting->page_area > 0 &&
        outline_area(region) >= (1 - AREA_TOLERANCE) * painting->page_area) {
        outline_free(painting->background);
        painting->background = g_steal_pointer(&region);
        return;
    }
    if (!painting->run_paint || g_ascii_strcasecmp(brushwork.paint, painting->run_paint) != 0)
        end_run(painting);
    painting->run_paint = brushwork.paint;
    outline_append(painting->run, region);
}

void painting_finish(Painting *painting, Figure *figure) {
    end_run(painting);
    if (painting->lines->lines->len == 0 && painting->background) {
        outline_append(painting->lines, painting->background);
        add_ink(painting, g_steal_pointer(&painting->background));
    }
    g_autoptr(Outline) all = outline_new();
    for (guint i = 0; i < painting->inks->len; i++)
        outline_append(all, ((Ink *)painting->inks->pdata[i])->region);
    figure->inside = painting->inks->len > 1
                         ? region_make(&painting->work, all, REGION_NONZERO, NULL)
                         : g_steal_pointer(&all);
    figure->lines = g_steal_pointer(&painting->lines);
    if (!painting->work.error)
        outline_check(figure->lines, &painting->work.error);
}
