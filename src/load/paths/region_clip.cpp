#include <algorithm>
#include <cmath>
#include <glib.h>
#include <polyclipping/clipper.hpp>
#include <unordered_map>

extern "C" {
#include "load/paths/region.h"
}

namespace {

using ClipperLib::IntPoint;
using ClipperLib::Path;
using ClipperLib::Paths;

// Clipper works on integers, and is quickest while they are under 2^30.
struct Grid {
    Point origin;
    double scale;

    IntPoint snap(Point point) const {
        return {std::llround((point.x - origin.x) * scale),
                std::llround((point.y - origin.y) * scale)};
    }

    Point restore(IntPoint point) const {
        return {origin.x + double(point.X) / scale, origin.y + double(point.Y) / scale};
    }
};

// A power of two, so that shapes which meet on one grid still meet on the next.
Grid grid_for(const Outline *outline, const Outline *other) {
    Extent own = outline_extent(outline);
    Extent more = other && other->points->len > 0 ? outline_extent(other) : own;
    const Point corners[] = {own.least, own.greatest, more.least, more.greatest};
    Extent all = extent_of(corners, 4);
    double size = std::max({all.greatest.x - all.least.x, all.greatest.y - all.least.y, 1e-30});
    double scale = std::ldexp(1, 28 - std::ilogb(size));
    return {{std::floor(all.least.x * scale) / scale, std::floor(all.least.y * scale) / scale},
            scale};
}

Paths paths_of(const Outline *outline, const Grid &grid, bool as_lines) {
    Paths paths(outline->lines->len);
    for (guint i = 0; i < outline->lines->len; i++) {
        const Polyline *line = outline_line(outline, i);
        for (int k = 0; k < line->count + (as_lines && line->closed); k++)
            paths[i].push_back(grid.snap(outline_points(outline, line)[k % line->count]));
    }
    return paths;
}

// Starts each result at its point that was given first, and sorts the results by those.
void restore_order(Paths &results, const Paths &given, bool as_lines) {
    auto name = [](IntPoint point) { return uint64_t(point.X) << 32 ^ uint64_t(point.Y); };
    std::unordered_map<uint64_t, size_t> ranks;
    for (const Path &path : given)
        for (IntPoint point : path)
            ranks.emplace(name(point), ranks.size());
    auto rank = [&](IntPoint point) {
        auto found = ranks.find(name(point));
        return found == ranks.end() ? SIZE_MAX : found->second;
    };
    auto earlier = [&](IntPoint a, IntPoint b) { return rank(a) < rank(b); };
    auto earliest = [&](Path &path) { return std::min_element(path.begin(), path.end(), earlier); };
    std::vector<std::pair<size_t, Path>> ranked;
    for (Path &path : results) {
        size_t least = rank(*earliest(path));
        if (!as_lines)
            std::rotate(path.begin(), earliest(path), path.end());
        else if (size_t(earliest(path) - path.begin()) * 2 >= path.size())
            std::reverse(path.begin(), path.end());
        ranked.emplace_back(least, std::move(path));
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto &a, const auto &b) { return a.first < b.first; });
    for (size_t i = 0; i < results.size(); i++)
        results[i] = std::move(ranked[i].second);
}

Outline *outline_of(const Paths &paths, const Grid &grid, bool as_lines) {
    Outline *region = outline_new();
    for (const Path &path : paths) {
        for (size_t i = 0; i < path.size(); i++)
            (i ? outline_line_to : outline_move)(region, grid.restore(path[i]));
        if (!as_lines)
            outline_close(region);
    }
    return region;
}

} // namespace

Outline *region_clip(const Outline *outline, RegionOperation operation, const Outline *other) {
    using namespace ClipperLib;
    static const ClipType types[] = {ctUnion,      ctUnion,        ctIntersection,
                                     ctDifference, ctIntersection, ctDifference};
    bool as_lines = operation >= REGION_LINES_IN;
    Grid grid = grid_for(outline, other);
    Paths given = paths_of(outline, grid, as_lines);
    PolyFillType rule = operation == REGION_EVEN_ODD ? pftEvenOdd : pftNonZero;
    Clipper clipper(ioPreserveCollinear);
    Paths results;
    PolyTree tree;
    if (!clipper.AddPaths(given, ptSubject, !as_lines))
        return outline_new();
    if (other)
        clipper.AddPaths(paths_of(other, grid, false), ptClip, true);
    if (!(as_lines ? clipper.Execute(types[operation], tree, rule, pftNonZero)
                   : clipper.Execute(types[operation], results, rule, pftNonZero)))
        return nullptr;
    if (as_lines)
        OpenPathsFromPolyTree(tree, results);
    restore_order(results, given, as_lines);
    return outline_of(results, grid, as_lines);
}

Outline *region_offset(const Outline *lines, Nib nib) {
    using namespace ClipperLib;
    static const JoinType joins[] = {jtMiter, jtRound, jtSquare};
    static const EndType caps[] = {etOpenButt, etOpenRound, etOpenSquare};
    Extent extent = outline_extent(lines);
    g_autoptr(Outline) room = outline_new();
    outline_move(room, {extent.least.x - nib.width, extent.least.y - nib.width});
    Grid grid = grid_for(lines, room);
    double radius = nib.width / 2 * grid.scale;
    ClipperOffset offset(nib.miter_limit, radius / 500);
    Paths paths = paths_of(lines, grid, false);
    for (guint i = 0; i < lines->lines->len; i++) {
        const Path &path = paths[i];
        bool closed = outline_line(lines, i)->closed;
        // Clipper shapes a dot by its join, and SVG by its cap.
        if (size_t(std::count(path.begin(), path.end(), path[0])) < path.size())
            offset.AddPath(path, joins[nib.join], closed ? etClosedLine : caps[nib.cap]);
        else if (nib.cap != CAP_BUTT && (closed || path.size() > 1))
            offset.AddPath(path, nib.cap == CAP_ROUND ? jtRound : jtSquare, caps[nib.cap]);
    }
    Paths results;
    offset.Execute(results, radius);
    return outline_of(results, grid, false);
}
