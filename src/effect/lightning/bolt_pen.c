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

// A segment of the line that leads to node `index`, with all but its place and width.
static BoltSegment blank_segment(const Pen *pen, const Pose *pose, int index, vec3s light) {
    int parent = channel_node(pose->channel, index)->parent;
    return (BoltSegment){.light = glms_vec3_divs(light, (float)pen->copies),
                         .one_of_several = pen->copies > 1,
                         .drift = glms_vec3_center(pen->drifts[parent], pen->drifts[index]),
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

static Palette palette_of(const Pose *pose) {
    const Discharge *discharge = pose->discharge;
    const Bolt *bolt = discharge->bolt;
    float intensity = discharge_value(discharge, &bolt->intensity, DRAW_INTENSITY, pose->time).x;
    const Value *colors[] = {&bolt->color, bolt->color_end.form == VALUE_ABSENT ? &bolt->color
                                                                                : &bolt->color_end};
    vec3s lights[2];
    for (int i = 0; i < 2; i++) {
        vec3s color = discharge_value(discharge, colors[i], DRAW_COLOR, pose->time);
        lights[i] = glms_vec3_clamp(glms_vec3_scale(color, intensity), 0, MOST_LIGHT);
    }
    return (Palette){lights[0], lights[1]};
}

static vec3s light_at(const Palette *palette, float distance) {
    return glms_vec3_lerpc(palette->start, palette->end, distance * distance * distance);
}

static float width_of(const Pose *pose) {
    const Discharge *discharge = pose->discharge;
    return discharge_value(discharge, &discharge->bolt->width, DRAW_WIDTH, pose->time).x;
}

static Tip tip_at(const Pose *pose, int index, float width) {
    return (Tip){pose->points[index], width * channel_node(pose->channel, index)->width,
                 pose->glow[index]};
}

// Draws the line that leads to node `index`, kinked down to a length of `finest` at the most.
static void draw_line(const Pen *pen, const Pose *pose, int index, const Tip tips[2], vec3s color,
                      float finest) {
    float length = glms_vec3_distance(tips[0].position, tips[1].position);
    if (!((tips[0].glow + tips[1].glow) * glms_vec3_max(color) > 0 && length > 0))
        return;
    float pixels =
        channel_node(pose->channel, index)->generation ? BRANCH_KINK_PIXELS : TRUNK_KINK_PIXELS;
    Brush brush = {.segments = pen->segments,
                   .blank = blank_segment(pen, pose, index, color),
                   .jaggedness = pose->discharge->bolt->jaggedness,
                   .finest = glm_max(finest, finest_visible(pen, tips[0].position, tips[1].position,
                                                            length, pixels))};
    trace(&brush, &tips[0], &tips[1], length, 1,
          hash_child(pose->discharge->key ^ (uint32_t)index, DRAW_CHANNEL), 0);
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
        vec3s light = light_at(palette, node->distance);
        vec3s color = glms_vec3_lerp(light, glms_vec3_broadcast(glms_vec3_max(light)),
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
    Palette palette = palette_of(pose);
    float width = width_of(pose);
    if (!(width > 0))
        return;
    draw_cores(pen, pose, &palette, width);
    draw_sheath(pen, pose, &palette, width * pose->discharge->bolt->sheath_width);
}

void pen_draw_ribbon(const Pen *pen, const Pose *pose, float exposure) {
    Palette palette = palette_of(pose);
    float width = width_of(pose);
    for (int i = 1; i < pose->channel->trunk_count; i++) {
        vec3s light = light_at(&palette, channel_node(pose->channel, i)->distance);
        BoltSegment segment = blank_segment(pen, pose, i, glms_vec3_scale(light, exposure));
        segment.from = pose->points[i - 1];
        segment.to = pose->points[i];
        segment.width[0] = width * pose->glow[i - 1];
        segment.width[1] = width * pose->glow[i];
        segment.flat = true;
        if (segment.width[0] + segment.width[1] > 0 && !glms_vec3_eqv(segment.from, segment.to))
            g_array_append_val(pen->segments, segment);
    }
}

void pen_add_lights(const Pen *pen, const Pose *pose, float exposure, int count) {
    float share = THROWN_LIGHT * pose->discharge->bolt->flash * exposure / (float)count;
    Palette palette = palette_of(pose);
    FlashLight flash = {.radius = glms_vec3_distance(pose->ends[0], pose->ends[1]) / 4};
    if (!(pen->throws_light && flash.radius > 0 && share > 0 && width_of(pose) > 0))
        return;
    for (int i = 0; i < count; i++) {
        float along = ((float)i + 0.25F) / ((float)count - 0.5F);
        flash.position = pose_trunk_point(pose, along);
        float reach = fminf(0.5F / (float)count, fminf(along, 1 - along));
        flash.half_axis = glms_vec3_scale(glms_vec3_sub(pose_trunk_point(pose, along + reach),
                                                        pose_trunk_point(pose, along - reach)),
                                          0.5F);
        flash.light = glms_vec3_scale(light_at(&palette, along), share);
        g_array_append_val(pen->lights, flash);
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
