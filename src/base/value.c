#include "base/value.h"

#include <glib.h>

#include "base/curve.h"
#include "base/hash.h"

// Catmull-Rom: the slope between a key's neighbours, times the span's length.
static vec3s tangent(const Value *value, int index, double span_seconds) {
    const Key *keys = value->keys;
    int last = value->count - 1;
    bool at_seam = value->closed && (index == 0 || index == last);
    const Key *before = &keys[at_seam ? last - 1 : MAX(index - 1, 0)];
    const Key *after = &keys[at_seam ? 1 : MIN(index + 1, last)];
    double seconds = after->time - before->time + (at_seam ? keys[last].time - keys[0].time : 0);
    return glms_vec3_scale(glms_vec3_sub(after->value, before->value),
                           (float)(span_seconds / seconds));
}

static vec3s within_span(const Value *value, int span, double share) {
    const Key *from = &value->keys[span];
    const Key *to = from + 1;
    float u = (float)ease_apply(value->ease, share);
    HermiteWeights weights = hermite_weights(u);
    float blend = value->smooth ? weights.change : u;
    vec3s result = glms_vec3_muladds(glms_vec3_sub(to->value, from->value), blend, from->value);
    if (value->smooth) {
        double seconds = to->time - from->time;
        result = glms_vec3_muladds(tangent(value, span, seconds), weights.leaving, result);
        result = glms_vec3_muladds(tangent(value, span + 1, seconds), weights.arriving, result);
    }
    return result;
}

vec3s value_at(const Value *value, double time) {
    if (value->form == VALUE_ABSENT)
        return glms_vec3_zero();
    const Key *keys = value->keys;
    if (value->form != VALUE_KEYS || time <= keys[0].time)
        return keys[0].value;
    if (time >= keys[value->count - 1].time)
        return keys[value->count - 1].value;
    int span = last_at_most(&keys->time, sizeof *keys, value->count, time);
    return within_span(value, span,
                       (time - keys[span].time) / (keys[span + 1].time - keys[span].time));
}

vec3s value_draw(const Value *value, double time, uint32_t key) {
    if (value->form == VALUE_PICK)
        return value->keys[hash_child(key, 0) % (uint32_t)value->count].value;
    if (value->form != VALUE_RANGE)
        return value_at(value, time);
    vec3s drawn;
    for (uint32_t axis = 0; axis < 3; axis++)
        drawn.raw[axis] = glm_lerp(value->keys[0].value.raw[axis], value->keys[1].value.raw[axis],
                                   hash_unit(key, value->scalar ? 0 : axis));
    return drawn;
}

// Halving stops at 4,096 pieces a span, or sooner for the keys of a long table, whose spans are
// short.
enum { DEEPEST_SPLIT = 12, MOST_PIECES = 1 << 20 };

typedef struct {
    const Value *value;
    int span;
    float tolerance;
    int deepest;
    GArray *keys;
} Flattening;

static void append_share(Flattening *flat, double share, vec3s value) {
    const Key *from = &flat->value->keys[flat->span];
    Key key = {share == 1 ? from[1].time : from->time + share * (from[1].time - from->time), value};
    g_array_append_val(flat->keys, key);
}

static void flatten_piece(Flattening *flat, double from, double to, int depth) {
    vec3s first = within_span(flat->value, flat->span, from);
    vec3s last = within_span(flat->value, flat->span, to);
    bool straight = true;
    // Uneven probes, as an S-curve crosses its chord in the middle.
    for (int i = 0; straight && i < 3; i++) {
        float probe = 0.21F + 0.31F * (float)i;
        vec3s exact = within_span(flat->value, flat->span, from + probe * (to - from));
        straight = glms_vec3_distance(exact, glms_vec3_lerp(first, last, probe)) <= flat->tolerance;
    }
    if (straight || depth == flat->deepest) {
        append_share(flat, to, last);
        return;
    }
    flatten_piece(flat, from, (from + to) / 2, depth + 1);
    flatten_piece(flat, (from + to) / 2, to, depth + 1);
}

Key *value_flatten(const Value *value, int *count) {
    Flattening flat = {.value = value, .keys = g_array_new(false, false, sizeof(Key))};
    flat.deepest = CLAMP(ilogb((double)MOST_PIECES / value->count), 1, DEEPEST_SPLIT);
    g_array_append_val(flat.keys, value->keys[0]);
    for (flat.span = 0; flat.span < value->count - 1; flat.span++) {
        vec3s first = value->keys[flat.span].value;
        vec3s last = value->keys[flat.span + 1].value;
        if (value->ease == EASE_HOLD)
            append_share(&flat, 1, first);
        if (value->ease == EASE_HOLD || (value->ease == EASE_LINEAR && !value->smooth)) {
            append_share(&flat, 1, last);
            continue;
        }
        float extent = glms_vec3_distance(first, last) +
                       glms_vec3_distance(first, within_span(value, flat.span, 0.5));
        flat.tolerance = extent / 20000 + glms_vec3_norm(first) * 4 * FLT_EPSILON;
        flatten_piece(&flat, 0, 1, 0);
    }
    *count = (int)flat.keys->len;
    return (Key *)(void *)g_array_free(flat.keys, false);
}

void value_bounds(const Value *value, vec3s *least, vec3s *greatest) {
    int count = value->count;
    g_autofree Key *flat = value->form == VALUE_KEYS ? value_flatten(value, &count) : NULL;
    const Key *keys = flat ? flat : value->keys;
    *least = *greatest = value_at(value, 0);
    for (int i = 0; i < count; i++) {
        *least = glms_vec3_minv(*least, keys[i].value);
        *greatest = glms_vec3_maxv(*greatest, keys[i].value);
    }
}

bool value_is_used(const Value *value) {
    for (int i = 0; i < value->count; i++)
        if (!glms_vec3_eq(value->keys[i].value, 0))
            return true;
    return false;
}
