#include "job/guides/guides.h"

#include "base/rotation.h"
#include "effect/births/shape_player.h"
#include "effect/placing/copies.h"
#include "job/guides/ground.h"
#include "job/guides/outlines.h"
#include "render/meshes/holdout.h"

static const vec3s HOLDOUT_COLOR = {{1, 0.4F, 0.9F}};
static const vec3s POINT_COLOR = {{1, 0.92F, 0.2F}};
static const vec3s PATH_COLOR = {{1, 0.6F, 0.2F}};
static const vec3s EMITTER_COLOR = {{0.3F, 1, 0.45F}};
static const vec3s BOLT_COLOR = {{0.7F, 0.65F, 1}};
static const vec3s GAS_COLOR = {{1, 0.35F, 0.25F}};
static const vec3s EFFECT_COLOR = {{0.2F, 0.9F, 1}};

// What is inside an effect is fainter and has no name, or a few campfires would hide the picture.
static const float INNER_OPACITY = 0.55F;

struct Guides {
    const Scene *scene;
    Wireframes wireframes;
};

Guides *guides_new(const Scene *scene) {
    Guides *guides = g_new(Guides, 1);
    guides->scene = scene;
    wireframes_init(&guides->wireframes);
    return guides;
}

void guides_free(Guides *guides) {
    wireframes_clear(&guides->wireframes);
    g_free(guides);
}

// One copy of a scene, while its guides are drawn.
typedef struct {
    Overlay *overlay;
    Wireframes *wireframes;
    mat4s to_world;
    double time; // at which its keys are read
    bool is_outermost;
    const Copy *copy;
    double own_time; // before a loop wraps it
    Lightning *lightning;
} Drawing;

static void choose_pen(const Drawing *drawing, vec3s color) {
    drawing->overlay->to_world = drawing->to_world;
    drawing->overlay->color = color;
    drawing->overlay->opacity = drawing->is_outermost ? 1 : INNER_OPACITY;
}

static void write_name(const Drawing *drawing, vec3s place, const char *name) {
    if (drawing->is_outermost)
        overlay_label(drawing->overlay, place, name);
}

static void draw_point(const Drawing *drawing, const NamedPoint *point) {
    vec3s place = value_at(&point->place, drawing->time);
    choose_pen(drawing, POINT_COLOR);
    outline_places(drawing->overlay, &point->place, glms_vec3_zero());
    overlay_mark(drawing->overlay, place, MARK_CROSS);
    write_name(drawing, place, point->name);
}

static void draw_path(const Drawing *drawing, const Path *path) {
    choose_pen(drawing, PATH_COLOR);
    outline_path(drawing->overlay, path);
    overlay_mark(drawing->overlay, path->points[0], MARK_DOT);
    write_name(drawing, path->points[0], path->name);
}

static void draw_shape(const Drawing *drawing, const char *name, const Shape *shape, vec3s place,
                       const Value *rotation) {
    versors turn = turn_from_degrees(typical_value(rotation, drawing->time), "xyz");
    drawing->overlay->to_world =
        glms_mat4_mul(drawing->to_world, placement_matrix((Placement){place, 1, turn}));
    double file_time =
        shape->rig ? shape_file_time(drawing->copy->node, shape, drawing->own_time) : 0;
    write_name(drawing, shape_middle(shape, drawing->time, file_time), name);
    if (shape->rig)
        outline_moving_shape(drawing->overlay, drawing->wireframes, shape, drawing->time,
                             file_time);
    else
        outline_shape(drawing->overlay, drawing->wireframes, shape, drawing->time);
}

static void draw_emitter(const Drawing *drawing, const Emitter *emitter) {
    // A sub-emitter has no place of its own.
    if (emitter->trigger != TRIGGER_NONE)
        return;
    Overlay *overlay = drawing->overlay;
    vec3s followed = value_at(&emitter->follow, drawing->time);
    vec3s place = glms_vec3_add(typical_value(&emitter->position, drawing->time), followed);
    choose_pen(drawing, EMITTER_COLOR);
    outline_places(overlay, &emitter->position, followed);
    if (drawing->is_outermost || emitter->shape.type == SHAPE_POINT)
        overlay_mark(overlay, place, MARK_DOT);
    draw_shape(drawing, emitter->name, &emitter->shape, place, &emitter->rotation);
}

// Where a bolt that seeks has last struck, or will first.
static vec3s struck_place(const Drawing *drawing, const Bolt *bolt, vec3s otherwise) {
    double now = fmax(fmin(drawing->own_time, bolt->end), bolt->start);
    double from = bolt->rate > 0 ? now - 2 / bolt->rate : bolt->start;
    double to = bolt->rate > 0 ? now + 2 / bolt->rate : from + 1 + bolt->leader;
    g_autoptr(GArray) strokes = g_array_new(false, false, sizeof(Stroke));
    lightning_enter(drawing->lightning, drawing->copy);
    lightning_strokes(drawing->lightning, bolt, from, to, strokes);
    for (guint i = 0; i < strokes->len && (i == 0 || g_array_index(strokes, Stroke, i).time <= now);
         i++)
        otherwise = g_array_index(strokes, Stroke, i).impact;
    return otherwise;
}

static void draw_bolt(const Drawing *drawing, const Bolt *bolt) {
    choose_pen(drawing, BOLT_COLOR);
    vec3s last = {0};
    for (int i = -1; i <= bolt->through_count; i++) {
        const Value *stop = i < 0                     ? &bolt->from
                            : i < bolt->through_count ? &bolt->through[i]
                                                      : &bolt->to;
        vec3s place = typical_value(stop, drawing->time);
        if (stop == &bolt->to && bolt->seek > 0)
            place = struck_place(drawing, bolt, place);
        else
            outline_places(drawing->overlay, stop, glms_vec3_zero());
        overlay_mark(drawing->overlay, place, MARK_DOT);
        if (i >= 0)
            overlay_line(drawing->overlay, last, place);
        last = place;
    }
    write_name(drawing, last, bolt->name);
}

static void draw_gas(const Drawing *drawing, const Gas *gas) {
    Overlay *overlay = drawing->overlay;
    choose_pen(drawing, GAS_COLOR);
    write_name(drawing, glms_vec3_muladds(GLMS_YUP, gas->size.y / 2, gas->position), gas->name);
    Shape box = {SHAPE_BOX, .size = {VALUE_CONSTANT, 1, .keys = &(Key){0, gas->size}}};
    overlay->to_world = glms_translate(drawing->to_world, gas->position);
    outline_shape(overlay, drawing->wireframes, &box, 0);
    for (const GasSource *source = gas->sources; source < gas->sources + gas->source_count;
         source++) {
        if (source->emitter)
            continue;
        vec3s place = value_at(&source->position, drawing->time);
        choose_pen(drawing, GAS_COLOR);
        outline_places(overlay, &source->position, glms_vec3_zero());
        overlay_mark(overlay, place, MARK_DOT);
        draw_shape(drawing, source->name, &source->shape, place, &source->rotation);
    }
}

// Where an effect's copies move, and the shape that they are scattered in.
static void draw_range_of_effect(const Drawing *drawing, const Effect *effect) {
    vec3s position = typical_value(&effect->position, drawing->time);
    for (int i = 0; effect->trigger == TRIGGER_NONE && i < MAX(effect->place_count, 1); i++) {
        vec3s place =
            effect->place_count ? value_at(&effect->places[i], drawing->time) : glms_vec3_zero();
        choose_pen(drawing, EFFECT_COLOR);
        outline_places(drawing->overlay, &effect->position, place);
        drawing->overlay->to_world =
            glms_translate(drawing->to_world, glms_vec3_add(position, place));
        outline_shape(drawing->overlay, drawing->wireframes, &effect->shape, 0);
    }
}

static void draw_copy(Overlay *overlay, Wireframes *wireframes, Lightning *lightning,
                      const Copy *copy, double time) {
    const EffectNode *node = copy->node;
    const Scene *scene = node->scene;
    Instant now = copy_instant(copy, time);
    Drawing drawing = {overlay,
                       wireframes,
                       placement_matrix(copy_placement_at(copy, &now)),
                       elements_wrap_time(scene, now.at[node->depth]),
                       node->depth == 0,
                       copy,
                       now.at[node->depth],
                       lightning};
    if (node->depth == 1) {
        choose_pen(&drawing, EFFECT_COLOR);
        overlay->opacity = 1;
        overlay_mark(overlay, glms_vec3_zero(), MARK_DIAMOND);
        overlay_label(overlay, glms_vec3_zero(), node->effect->name);
    }
    for (int i = 0; i < scene->point_count; i++)
        draw_point(&drawing, &scene->points[i]);
    for (int i = 0; i < scene->path_count; i++)
        draw_path(&drawing, &scene->paths[i]);
    for (int i = 0; i < scene->emitter_count; i++)
        draw_emitter(&drawing, &scene->emitters[i]);
    for (int i = 0; i < scene->bolt_count; i++)
        draw_bolt(&drawing, &scene->bolts[i]);
    for (int i = 0; i < scene->gas_count; i++)
        draw_gas(&drawing, &scene->gases[i]);
    for (int i = 0; i < scene->effect_count; i++)
        draw_range_of_effect(&drawing, &scene->effects[i]);
}

static void draw_copies(Guides *guides, Overlay *overlay, double time) {
    Lightning *lightning = lightning_new(guides->scene);
    Copies copies;
    copies_init(&copies, guides->scene, lightning, NULL, NULL);
    copies_list(&copies, time);
    for (guint i = 0; i < copies.all->len; i++) {
        const Copy *copy = copies.all->pdata[i];
        // A loop's repeats stand where the first does.
        if (!copy->is_repeat || copy->node->effect->trigger != TRIGGER_NONE)
            draw_copy(overlay, &guides->wireframes, lightning, copy, time);
    }
    copies_clear(&copies);
    lightning_free(lightning);
}

void guides_draw(Guides *guides, double time, const Image *image, PixelBox area) {
    const Scene *scene = guides->scene;
    g_auto(Overlay) overlay;
    overlay_init(&overlay, view_at(scene, time), scene->size);
    ground_draw(&overlay);
    overlay.color = HOLDOUT_COLOR;
    overlay.opacity = 1;
    for (int i = 0; i < scene->holdout_count; i++) {
        const Holdout *holdout = &scene->holdouts[i];
        double file_time = holdout->rig ? holdout_rig_time(scene, holdout, time) : 0;
        for (int k = 0; k < holdout->part_count; k++) {
            overlay.to_world = holdout_part_to_world(scene, holdout, &holdout->parts[k], time);
            outline_part(&overlay, &guides->wireframes, holdout->rig, &holdout->parts[k],
                         file_time);
        }
        const RigPart *last = &holdout->parts[holdout->part_count - 1];
        overlay_label(&overlay, part_middle(holdout->rig, last, file_time), holdout->name);
    }
    draw_copies(guides, &overlay, time);
    overlay_apply(&overlay, image, area);
}
