#include "effect/lightning/bolt_pen.h"

#include "effect/lightning/bolt_geometry.h"
#include "effect/lightning/lightning.h"

enum { DEEPEST_KINK = 7 };

// A kink grows in as its segment goes from this many pixels to twice as many.
static const float TRUNK_KINK_PIXELS = 5;
static const float BRANCH_KINK_PIXELS = 9;
// Keeps sums of light finite.
static const float MOST_LIGHT = 1e30F;
// The light at a flash's side, over the light on its axis.
static const float THROWN_LIGHT = 0.25F;

Pen pen_at(const Scene *scene, View view, GArray *segments, GArray *lights) {
    return (Pen){.view = view,
                 .aspect = (float)scene->size[0] / (float)scene->size[1],
                 .pixel = 1 / view.pixels_per_unit,
                 .segments = segments,
                 .lights = lights};
}

// The length below which a kink in this line would not show: all of it, if it is out of sight.
static float finest_visible(const Pen *pen, vec3s from, vec3s to, float length, float pixels) {
    vec3s eye = view_to_eye(&pen->view, glms_vec3_center(from, to));
    float depth = glm_max(-eye.z, glm_max(pen->view.near, length / 2));
    float scale = pen->view.orthographic ? 1 : depth;
    // Detail fades beyond a wide margin, as the lens and the shutter can bring things in.
    float edge = 1.3F * pen->view.half_height * scale;
    float outside = glm_max(glm_max(fabsf(eye.x) - edge * pen->aspect, fabsf(eye.y) - edge), eye.z);
    return glm_max(pixels * pen->pixel * scale, outside - 2 * length);
}

// Of the line that leads to node `index`.
static vec3s drift_of(const Pen *pen, const Pose *pose, int index) {
    return glms_vec3_center(pen->drifts[channel_node(pose->channel, index)->parent],
                            pen->drifts[index]);
}

// A segment with all but its place and width.
static BoltSegment blank_segment(const Pen *pen, vec3s drift, vec3s light) {
    return (BoltSegment){.light = glms_vec3_divs(light, (float)pen->copies),
                         .one_of_several = pen->copies > 1,
                         .drift = drift,
                         .moments = {(uint16_t)lroundf(pen->moments[0] * UINT16_MAX),
                                     (uint16_t)lroundf(pen->moments[1] * UINT16_MAX)}};
}

typedef struct {
    GArray *segments;
    BoltSegment blank;
    float jaggedness;
    float finest;
} Brush;

typedef struct {
    vec3s position;
    float width, glow;
} Tip;

// `thinning` spreads the light of the skeleton's straight segment over its longer kinked path,
// so the total is the same at every level of detail.
static void trace(const Brush *brush, const Tip *from, const Tip *to, float length, float thinning,
                  uint32_t key, int depth) {
    float grown = glm_min(length / brush->finest - 1, 1);
    if (!(grown > 0) || depth == DEEPEST_KINK) {
        BoltSegment segment = brush->blank;
        segment.from = from->position;
        segment.to = to->position;
        segment.width[0] = from->width;
        segment.width[1] = to->width;
        segment.light = glms_vec3_scale(segment.light, thinning * (from->glow + to->glow) / 2);
        g_array_append_val(brush->segments, segment);
        return;
    }
    Tip middle = {.position = kink(from->position, to->position, brush->jaggedness * grown, key),
                  .width = (from->width + to->width) / 2,
                  .glow = (from->glow + to->glow) / 2};
    float before = glms_vec3_distance(from->position, middle.position);
    float after = glms_vec3_distance(middle.position, to->position);
    thinning *= length / (before + after);
    trace(brush, from, &middle, before, thinning, hash_mix(key + 1), depth + 1);
    trace(brush, &middle, to, after, thinning, hash_mix(key + 2), depth + 1);
}

// The bolt's full light at its two ends.
typedef struct {
    vec3s start, end;
} Palette;

static Palette palette_of(const Discharge *discharge, double time) {
    const Bolt *bolt = discharge->bolt;
    float intensity = discharge_value(discharge, &bolt->intensity, DRAW_INTENSITY, time).x;
    const Value *colors[] = {&bolt->color, bolt->color_end.form == VALUE_ABSENT ? &bolt->color
                                                                                : &bolt->color_end};
    vec3s lights[2];
    for (int i = 0; i < 2; i++) {
        vec3s color = discharge_value(discharge, colors[i], DRAW_COLOR, time);
        lights[i] = glms_vec3_clamp(glms_vec3_scale(color, intensity), 0, MOST_LIGHT);
    }
    return (Palette){lights[0], lights[1]};
}

static vec3s light_at(const Palette *palette, float distance) {
    return glms_vec3_lerpc(palette->start, palette->end, distance * distance * distance);
}

static float width_of(const Discharge *discharge, double time) {
    return discharge_value(discharge, &discharge->bolt->width, DRAW_WIDTH, time).x;
}

static Tip tip_at(const Pose *pose, int index, float width) {
    return (Tip){pose->points[index], width * channel_node(pose->channel, index)->width,
                 pose->glow[index]};
}

typedef struct {
    const Tip *tips;
    vec3s color, drift;
    float jaggedness;
    float finest; // it is kinked down to this length at the most
    bool is_branch;
    uint32_t key;
} Line;

static void draw_kinked(const Pen *pen, const Line *line) {
    const Tip *tips = line->tips;
    float length = glms_vec3_distance(tips[0].position, tips[1].position);
    if (!((tips[0].glow + tips[1].glow) * glms_vec3_max(line->color) > 0 && length > 0))
        return;
    float visible = finest_visible(pen, tips[0].position, tips[1].position, length,
                                   line->is_branch ? BRANCH_KINK_PIXELS : TRUNK_KINK_PIXELS);
    Brush brush = {.segments = pen->segments,
                   .blank = blank_segment(pen, line->drift, line->color),
                   .jaggedness = line->jaggedness,
                   .finest = glm_max(line->finest, visible)};
    trace(&brush, &tips[0], &tips[1], length, 1, line->key, 0);
}

// Draws the line that leads to node `index`.
static void draw_line(const Pen *pen, const Pose *pose, int index, const Tip tips[2], vec3s color,
                      float finest) {
    draw_kinked(pen,
                &(Line){tips, color, drift_of(pen, pose, index), pose->discharge->bolt->jaggedness,
                        finest, channel_node(pose->channel, index)->generation > 0,
                        hash_child(pose->discharge->key ^ (uint32_t)index, DRAW_CHANNEL)});
}

static vec3s whitened(vec3s light, float share) {
    return glms_vec3_lerp(light, glms_vec3_broadcast(glms_vec3_max(light)), share);
}

static void draw_cores(const Pen *pen, const Pose *pose, const Palette *palette, float width) {
    const Bolt *bolt = pose->discharge->bolt;
    for (int i = 1; i < (int)pose->channel->nodes->len; i++) {
        const ChannelNode *node = channel_node(pose->channel, i);
        // A branch starts with its own width and light.
        bool forks = channel_node(pose->channel, node->parent)->generation != node->generation;
        Tip tips[2] = {tip_at(pose, forks ? i : node->parent, width), tip_at(pose, i, width)};
        tips[0].position = pose->points[node->parent];
        // A weak current is not white-hot.
        vec3s color = whitened(light_at(palette, node->distance),
                               bolt->core * sqrtf(glm_min(node->light, 1)));
        draw_line(pen, pose, i, tips, color, 0.6F * tips[1].width);
    }
}

// Only the trunk's is bright enough to show. A wide brush costs its area for every piece,
// so it takes the trunk in pieces about as long as it is wide.
static void draw_sheath(const Pen *pen, const Pose *pose, const Palette *palette, float width) {
    const Bolt *bolt = pose->discharge->bolt;
    int last = pose->channel->trunk_count - 1;
    float share = 1.3F * width / fmaxf(glms_vec3_distance(pose->ends[0], pose->ends[1]), FLT_MIN);
    int stride = MAX((int)(fminf(share, 0.1F) * (float)last + 0.5F), 1);
    for (int from = 0; from < last; from += stride) {
        int to = MIN(from + stride, last);
        Tip tips[2] = {tip_at(pose, from, width), tip_at(pose, to, width)};
        vec3s light = light_at(palette, channel_node(pose->channel, to)->distance);
        draw_line(pen, pose, to, tips, glms_vec3_scale(light, bolt->sheath / bolt->sheath_width),
                  stride > 1 ? INFINITY : 0.8F * tips[1].width);
    }
}

void pen_draw_channel(const Pen *pen, const Pose *pose) {
    Palette palette = palette_of(pose->discharge, pose->time);
    float width = width_of(pose->discharge, pose->time);
    if (!(width > 0))
        return;
    draw_cores(pen, pose, &palette, width);
    draw_sheath(pen, pose, &palette, width * pose->discharge->bolt->sheath_width);
}

static Tip tip_of(const Knot *knot, float width, float exposure) {
    return (Tip){knot->position, width * knot->width, exposure * knot->glow};
}

// A sheath swells less than its core, or a surge would look like a glass tube.
static Tip sheath_tip_of(const Knot *knot, float width, float exposure) {
    return (Tip){knot->position, width * fminf(sqrtf(knot->width), 3),
                 exposure * fminf(knot->glow, sqrtf(knot->glow))};
}

// As for a channel, in pieces of several knots.
static void draw_thread_sheaths(const Pen *pen, const Bolt *bolt, const Palette *palette,
                                const GArray *knots, float width, float exposure) {
    enum { MOST_KNOTS_A_PIECE = 3 };
    const Knot *all = (const void *)knots->data;
    for (guint from = 0, to = 1; to < knots->len; to++) {
        bool goes_on = to + 1 < knots->len && all[to + 1].kind == KNOT_MAIN;
        if (all[to].kind == KNOT_MAIN && goes_on && to - from < MOST_KNOTS_A_PIECE &&
            glms_vec3_distance(all[from].position, all[to].position) < width / 2)
            continue;
        if (all[to].kind == KNOT_MAIN) {
            Tip tips[] = {sheath_tip_of(&all[from], width, exposure),
                          sheath_tip_of(&all[to], width, exposure)};
            vec3s light = glms_vec3_scale(light_at(palette, all[to].distance),
                                          bolt->sheath / bolt->sheath_width);
            draw_kinked(pen, &(Line){.tips = tips, .color = light, .finest = INFINITY});
        }
        from = to;
    }
}

void pen_draw_threads(const Pen *pen, const Discharge *discharge, double time, const GArray *knots,
                      float exposure) {
    const Bolt *bolt = discharge->bolt;
    Palette palette = palette_of(discharge, time);
    float width = width_of(discharge, time);
    for (guint i = 1; i < knots->len && width > 0; i++) {
        const Knot *knot = &g_array_index(knots, Knot, i);
        if (knot->kind == KNOT_START)
            continue;
        Tip tips[] = {tip_of(knot - 1, width, exposure), tip_of(knot, width, exposure)};
        vec3s light = light_at(&palette, knot->distance);
        float whiteness =
            glm_lerpc(bolt->core * sqrtf(glm_min(knot->glow, 1)), 1, 0.25F * knot->heat);
        draw_kinked(pen, &(Line){.tips = tips,
                                 .color = whitened(light, whiteness),
                                 .jaggedness = 1.3F * bolt->jaggedness,
                                 .finest = 0.6F * tips[1].width,
                                 .key = knot->key});
    }
    if (width > 0)
        draw_thread_sheaths(pen, bolt, &palette, knots, width * bolt->sheath_width, exposure);
}

void pen_draw_ribbon(const Pen *pen, const Pose *pose, float exposure) {
    Palette palette = palette_of(pose->discharge, pose->time);
    float width = width_of(pose->discharge, pose->time);
    for (int i = 1; i < pose->channel->trunk_count; i++) {
        vec3s light = light_at(&palette, channel_node(pose->channel, i)->distance);
        BoltSegment segment =
            blank_segment(pen, drift_of(pen, pose, i), glms_vec3_scale(light, exposure));
        segment.from = pose->points[i - 1];
        segment.to = pose->points[i];
        segment.width[0] = width * pose->glow[i - 1];
        segment.width[1] = width * pose->glow[i];
        segment.flat = true;
        if (segment.width[0] + segment.width[1] > 0 && !glms_vec3_eqv(segment.from, segment.to))
            g_array_append_val(pen->segments, segment);
    }
}

void pen_add_light(const Pen *pen, const Discharge *discharge, double time, FlashLight flash,
                   float distance, float exposure) {
    float share = THROWN_LIGHT * discharge->bolt->flash * exposure;
    if (!(pen->throws_light && flash.radius > 0 && share > 0 && width_of(discharge, time) > 0))
        return;
    Palette palette = palette_of(discharge, time);
    flash.light = glms_vec3_scale(light_at(&palette, distance), share);
    g_array_append_val(pen->lights, flash);
}

void pen_add_lights(const Pen *pen, const Pose *pose, float exposure, int count) {
    FlashLight flash = {.radius = glms_vec3_distance(pose->ends[0], pose->ends[1]) / 4};
    for (int i = 0; i < count && pen->throws_light; i++) {
        float along = ((float)i + 0.25F) / ((float)count - 0.5F);
        flash.position = pose_trunk_point(pose, along);
        float reach = fminf(0.5F / (float)count, fminf(along, 1 - along));
        flash.half_axis = glms_vec3_scale(glms_vec3_sub(pose_trunk_point(pose, along + reach),
                                                        pose_trunk_point(pose, along - reach)),
                                          0.5F);
        pen_add_light(pen, pose->discharge, pose->time, flash, along, exposure / (float)count);
    }
}

vec3s pose_trunk_point(const Pose *pose, float share) {
    for (int i = 1; i < pose->channel->trunk_count; i++) {
        const ChannelNode *node = channel_node(pose->channel, i);
        if (share < node->distance)
            return glms_vec3_lerp(pose->points[i - 1], pose->points[i],
                                  glm_percentc(node[-1].distance, node->distance, share));
    }
    return pose->points[pose->channel->trunk_count - 1];
}
