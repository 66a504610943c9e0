#include "load/paths/path_fields.h"

#include "load/assets/asset_files.h"
#include "load/binding/block.h"
#include "load/binding/mistakes.h"
#include "load/paths/path_shape.h"
#include "load/paths/svg.h"
#include "load/paths/text.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

#define DEFAULT_FONT "DejaVu Sans Bold"

static bool is_text(const Block *block) {
    return block_get(block, "text");
}

static bool is_drawing(const Block *block) {
    return block_get(block, "file");
}

static bool is_points(const Block *block) {
    return block_get(block, "points");
}

static bool is_flat(const Block *block) {
    return !is_points(block);
}

static const Condition with_text = {"with `text`", is_text, NAMES("text")};
static const Condition with_file = {"with a `file`", is_drawing, NAMES("file")};
static const Condition with_points = {"with `points`", is_points, NAMES("points")};
static const Condition when_flat = {"with `text` or a `file`", is_flat, NAMES("points")};

static bool bind_words(Loader *loader, const Field *field, const Node *node, void *member) {
    if (node->type != NODE_TEXT || !*node->text || !g_utf8_validate(node->text, -1, NULL))
        return report_expected(loader, field, node, "text, in quotes if it holds any of , : { [");
    if (g_utf8_strlen(node->text, -1) > MOST_TEXT_CHARACTERS)
        return problems_add(loader->problems, node->place,
                            "the text passes the limit of %d characters", MOST_TEXT_CHARACTERS);
    const char *text = arena_adopt(loader->kept, g_strdup(node->text));
    loader_identify(loader, text, text);
    *(const char **)member = text;
    return true;
}

static const FieldType type_words = {"text", "{'type':['string','number']}", bind_words,
                                     .is_pointer = true};
static const FieldType type_font = {"an installed font's name, or a font file", "{'type':'string'}",
                                    .bind = expect_text};
static const FieldType type_made = {.is_pointer = true};

#define OWNER Path
#define SOURCE(member, type) FIELD_AS(#member, source.member, type)
static const Field path_fields[] = {
    {SOURCE(text, type_words), NULL,
     "Words whose outline is the path. A line break starts a new line."},
    {UNSTORED("font", type_font), DEFAULT_FONT,
     "The font, with its style. No other font ever stands in for it.", .only = &with_text},
    {SOURCE(align, type_choice), "center", "How several lines are lined up with each other.",
     CHOICES("left", "center", "right"), .only = &with_text},
    {SOURCE(line_spacing, type_number), "1.2",
     "The distance from one line to the next, as a multiple of the font's size.", RANGE(0.1, 100),
     .only = &with_text},
    {SOURCE(letter_spacing, type_number), "0",
     "More room between letters, as a fraction of the font's size.", RANGE(-1, 5),
     .only = &with_text},
    {UNSTORED("file", type_file_path), NULL, "An SVG drawing whose lines are the path."},
    {SOURCE(part, type_name), NULL,
     "The name or id of the one layer, group or shape to take from the drawing.",
     .otherwise = "all of it", .only = &with_file},
    {SOURCE(height, type_number), NULL, "The height of the outline's bounds.", "units",
     ABOVE(0, MOST_MAGNITUDE), .otherwise = "1, or as `width` makes it", .only = &when_flat},
    {SOURCE(width, type_number), NULL,
     "The width of the outline's bounds. With `height` too, the path is as large as fits both.",
     "units", ABOVE(0, MOST_MAGNITUDE), .otherwise = "as `height` makes it", .only = &when_flat},
    {SOURCE(capital_height, type_number), NULL,
     "The height of the font's capital H, whatever the text. `width` and `height` are then the "
     "most that the text may take.",
     "units", ABOVE(0, MOST_MAGNITUDE), .otherwise = "as `height` or `width` makes it",
     .only = &with_text},
    {FIELDS_AS("points", source.points, source.point_count, type_vector), NULL,
     "Places that the path joins, in order."},
    {SOURCE(closed, type_bool), "false", "Joins the last point to the first.",
     .only = &with_points},
    {SOURCE(smooth, type_bool), "false", "Makes a curve through the points, without corners.",
     .only = &with_points},
    {SOURCE(position, type_vector), "[0, 0, 0]",
     "Where the centre of text or a drawing is. Points are moved by this much."},
    {SOURCE(rotation, type_angles), "0",
     "Turns the path about X, then Y, then Z, before it is moved.", "degrees"},
    {0},
};
static const Field path_derived[] = {{FIELD(points, type_made)}, {0}};
#undef OWNER

// Each of these three returns the field at which its mistake is to be reported.

static const char *make_from_text(Block *block, Path *path, GError **error) {
    const Node *written = block_get(block, "font");
    const Node *name = written ? written : loader_default(block->loader, DEFAULT_FONT);
    Font font;
    if (!font_find(block->loader, name, &font, error))
        return "font";
    g_auto(Figure) figure = {0};
    if (text_figure(&path->source, &font, name->text, &figure, error))
        path_from_figure(block->loader->kept, path, &figure, error);
    return "text";
}

static const char *make_from_drawing(Block *block, Path *path, GError **error) {
    Loader *loader = block->loader;
    const AssetFile *file = asset_read(loader, asset_path(loader, block_get(block, "file")), error);
    if (!file)
        return "file";
    g_auto(Figure) figure = {0};
    g_autofree char *warning = NULL;
    if (!svg_figure(file->content, file->size, path->source.part, &figure, &warning, error) ||
        !path_from_figure(loader->kept, path, &figure, error))
        g_prefix_error(error, "'%s': ", file->path);
    else if (warning)
        block_warn(block, "file", "'%s': %s", file->path, warning);
    return "file";
}

static const char *make_from_points(Block *block, Path *path, GError **error) {
    path_from_points(block->loader->kept, path, error);
    return "points";
}

bool spend_path_points(Block *block, int count) {
    return (block->loader->spent->path_points += count) <= MOST_SCENE_PATH_POINTS ||
           block_error(block, NULL,
                       "the scene's paths, and the points that travel on them, pass the limit of "
                       "%s corners",
                       spelling_words(MOST_SCENE_PATH_POINTS).text);
}

static void identify_shape(Loader *loader, const Path *path) {
    loader_identify_content(loader, path->points, path->points,
                            (size_t)path->point_count * sizeof *path->points);
    if (!path->inside)
        return;
    loader_identify_content(loader, path->points, path->colors,
                            (size_t)path->inside->triangle_count * sizeof *path->colors);
    loader_identify_content(loader, path->points, path->inside->vertices,
                            (size_t)path->inside->vertex_count * sizeof(MeshVertex));
}

static void finish_path(Block *block) {
    Path *path = block->object;
    if (!block->valid || !spend_path_points(block, 0))
        return;
    if (is_text(block) + is_drawing(block) + is_points(block) != 1) {
        block_error(block, NULL, "a path needs exactly one of 'text', 'file' and 'points'");
        return;
    }
    g_autoptr(GError) error = NULL;
    const char *field = (is_text(block)      ? make_from_text
                         : is_drawing(block) ? make_from_drawing
                                             : make_from_points)(block, path, &error);
    if (error) {
        block_error(block, field, "cannot make the path '%s': %s", path->name, error->message);
    } else if (spend_path_points(block, path->point_count)) {
        identify_shape(block->loader, path);
        loader_identify(block->loader, path, path->name);
        g_hash_table_insert(block->loader->paths, (char *)path->name, path);
    }
}

const Table path_table = {sizeof(Path), path_fields, path_derived, .finish = finish_path};

static bool bind_path_name(Loader *loader, const Field *field, const Node *node, void *member) {
    if (!expect_text(loader, field, node, NULL))
        return false;
    const Path *path = *(const Path **)member = g_hash_table_lookup(loader->paths, node->text);
    // A path that holds a mistake has been reported where it stands.
    const Entry *all = node_find(loader->root, "paths");
    const Entry *own = all ? node_find(all->value, node->text) : NULL;
    if (!path && !(own && own->value->type != NODE_NULL))
        report_unknown(loader, node, "path", closest_name(loader, loader->paths, node->text));
    return path;
}

const FieldType type_path_name = {"the name of a path", "{'type':'string'}", bind_path_name,
                                  .is_pointer = true};
