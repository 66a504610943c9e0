#include "job/guides/overlay.h"

enum { MARK_RADIUS = 4, LABEL_GAP = 6, LABEL_TRIES = 9, LARGE_PICTURE = 900 };

static const float SHADE = 0.6F;

typedef struct {
    PixelBox box;
    char *text;
    vec3s color;
} Label;

static void label_clear(void *label) {
    g_free(((Label *)label)->text);
}

void overlay_init(Overlay *overlay, View view, const int size[2]) {
    size_t pixels = (size_t)size[0] * (size_t)size[1];
    *overlay = (Overlay){.to_world = glms_mat4_identity(),
                         .view = view,
                         .width = size[0],
                         .height = size[1],
                         .scale = MAX(size[0], size[1]) > LARGE_PICTURE ? 2 : 1,
                         .ink = g_new0(vec4s, pixels),
                         .shade = g_new0(float, pixels),
                         .labels = g_array_new(false, false, sizeof(Label))};
    g_array_set_clear_func(overlay->labels, label_clear);
}

void overlay_clear(Overlay *overlay) {
    g_free(overlay->ink);
    g_free(overlay->shade);
    g_array_unref(overlay->labels);
}

vec3s overlay_to_eye(const Overlay *overlay, vec3s point) {
    return view_to_eye(&overlay->view, glms_mat4_mulv3(overlay->to_world, point, 1));
}

static vec2s to_pixel(const Overlay *overlay, vec3s eye) {
    return glms_vec2_add(view_to_pixel(&overlay->view, eye),
                         (vec2s){{(float)overlay->width / 2, (float)overlay->height / 2}});
}

// `outside` is how far the pixel's centre lies beyond the ink's edge.
static void touch(Overlay *overlay, int x, int y, float outside) {
    if (x < 0 || y < 0 || x >= overlay->width || y >= overlay->height)
        return;
    size_t at = (size_t)y * (size_t)overlay->width + (size_t)x;
    float cover = overlay->opacity * glm_clamp_zo(0.5F - outside);
    if (cover > overlay->ink[at].w)
        overlay->ink[at] = glms_vec4(overlay->color, cover);
    overlay->shade[at] = fmaxf(overlay->shade[at], overlay->opacity * glm_clamp_zo(1.5F - outside));
}

// Steps along the axis on which the line is longer.
static void stroke(Overlay *overlay, vec2s from, vec2s to, float radius) {
    vec2s way = glms_vec2_sub(to, from);
    int along = fabsf(way.y) > fabsf(way.x);
    int reach = (int)radius + 3;
    int last = (int)fmaxf(from.raw[along], to.raw[along]) + reach;
    float squared = fmaxf(glms_vec2_norm2(way), 1e-12F);
    for (int step = (int)fminf(from.raw[along], to.raw[along]) - reach; step <= last; step++) {
        float share = squared > 1e-6F ? ((float)step - from.raw[along]) / way.raw[along] : 0;
        int middle = (int)(from.raw[!along] + glm_clamp_zo(share) * way.raw[!along]);
        for (int across = middle - reach; across <= middle + reach; across++) {
            int x = along ? across : step;
            int y = along ? step : across;
            vec2s offset = glms_vec2_sub((vec2s){{(float)x + 0.5F, (float)y + 0.5F}}, from);
            vec2s nearest =
                glms_vec2_scale(way, glm_clamp_zo(glms_vec2_dot(offset, way) / squared));
            touch(overlay, x, y, glms_vec2_distance(offset, nearest) - radius);
        }
    }
}

// How far a point lies inside the near plane, and inside each side of the view.
static void insides_of(const Overlay *overlay, vec3s eye, float insides[5]) {
    const View *view = &overlay->view;
    float unit = (view->orthographic ? 1 : -eye.z) / view->pixels_per_unit;
    insides[0] = -eye.z - view->near;
    for (int side = 0; side < 4; side++)
        insides[side + 1] = unit * (float)(side / 2 ? overlay->height : overlay->width) / 2 +
                            (side % 2 ? 1.F : -1.F) * eye.raw[side / 2];
}

static bool is_in_picture(const Overlay *overlay, vec2s pixel) {
    return pixel.x > -2 && pixel.y > -2 && pixel.x < (float)overlay->width + 2 &&
           pixel.y < (float)overlay->height + 2;
}

void overlay_line(Overlay *overlay, vec3s from, vec3s to) {
    vec3s eyes[] = {overlay_to_eye(overlay, from), overlay_to_eye(overlay, to)};
    for (int plane = 0; plane < 5; plane++) {
        float insides[2][5];
        insides_of(overlay, eyes[0], insides[0]);
        insides_of(overlay, eyes[1], insides[1]);
        float first = insides[0][plane];
        float second = insides[1][plane];
        if (first < 0 && second < 0)
            return;
        if (first < 0 || second < 0)
            eyes[second < 0] = glms_vec3_lerp(eyes[0], eyes[1], first / (first - second));
    }
    vec2s ends[] = {to_pixel(overlay, eyes[0]), to_pixel(overlay, eyes[1])};
    // Rounding may leave a line that grazes the lens anywhere.
    if (is_in_picture(overlay, ends[0]) && is_in_picture(overlay, ends[1]))
        stroke(overlay, ends[0], ends[1], 0.4F + 0.25F * (float)overlay->scale);
}

static bool locate(const Overlay *overlay, vec3s point, vec2s *pixel) {
    vec3s eye = overlay_to_eye(overlay, point);
    *pixel = to_pixel(overlay, eye);
    return -eye.z > overlay->view.near && is_in_picture(overlay, *pixel);
}

void overlay_mark(Overlay *overlay, vec3s point, Mark mark) {
    static const vec2s ways[] = {{{1, 0}}, {{0, 1}}, {{-1, 0}}, {{0, -1}}};
    vec2s centre;
    if (!locate(overlay, point, &centre))
        return;
    float scale = (float)overlay->scale;
    if (mark == MARK_DOT)
        stroke(overlay, centre, centre, 2 * scale);
    for (int i = 0; i < 4 && mark != MARK_DOT; i++) {
        vec2s next = mark == MARK_DIAMOND ? ways[(i + 1) % 4] : glms_vec2_zero();
        stroke(overlay, glms_vec2_muladds(ways[i], MARK_RADIUS * scale, centre),
               glms_vec2_muladds(next, MARK_RADIUS * scale, centre), 0.7F * scale);
    }
}

static void fill_letter(PixelBox box, void *overlay) {
    for (int y = box.top - 1; y <= box.bottom; y++)
        for (int x = box.left - 1; x <= box.right; x++)
            touch(overlay, x, y,
                  x < box.left || x == box.right || y < box.top || y == box.bottom ? 0.5F : -1);
}

static bool is_free(const Overlay *overlay, PixelBox box) {
    for (guint i = 0; i < overlay->labels->len; i++) {
        PixelBox other = g_array_index(overlay->labels, Label, i).box;
        if (box.left < other.right && other.left < box.right && box.top < other.bottom &&
            other.top < box.bottom)
            return false;
    }
    return box.top >= 0 && box.bottom <= overlay->height;
}

static bool add_label(Overlay *overlay, int left, int top, const char *text) {
    int width = (lettering_width(text) + 2) * overlay->scale;
    left = MIN(left, overlay->width - width);
    PixelBox box = {left, top, left + width, top + (LETTER_HEIGHT + 1) * overlay->scale};
    if (!is_free(overlay, box))
        return false;
    Label label = {box, g_strdup(text), overlay->color};
    g_array_append_val(overlay->labels, label);
    return true;
}

void overlay_label(Overlay *overlay, vec3s point, const char *text) {
    vec2s pixel;
    if (!locate(overlay, point, &pixel))
        return;
    int line = (LETTER_HEIGHT + 1) * overlay->scale;
    for (int i = 0; i < LABEL_TRIES; i++) {
        int lines_down = i % 2 ? (i + 1) / 2 : -i / 2;
        if (add_label(overlay, (int)pixel.x + LABEL_GAP * overlay->scale,
                      (int)pixel.y + (lines_down - 1) * line, text))
            return;
    }
}

void overlay_note(Overlay *overlay, const char *text) {
    add_label(overlay, LABEL_GAP, overlay->height - (LETTER_HEIGHT + 3) * overlay->scale, text);
}

static void write_label(Overlay *overlay, const Label *label) {
    // Letters stay whole where lines cross them.
    for (int y = label->box.top; y < label->box.bottom; y++)
        for (int x = MAX(label->box.left - 1, 0); x < label->box.right; x++)
            overlay->ink[(size_t)y * (size_t)overlay->width + (size_t)x].w *= 0.2F;
    overlay->color = label->color;
    overlay->opacity = 1;
    lettering_draw(label->text, label->box, overlay->scale, fill_letter, overlay);
}

void overlay_apply(Overlay *overlay, const Image *image, PixelBox area) {
    for (guint i = 0; i < overlay->labels->len; i++)
        write_label(overlay, &g_array_index(overlay->labels, Label, i));
    for (int y = 0; y < overlay->height; y++) {
        for (int x = 0; x < overlay->width; x++) {
            size_t at = (size_t)y * (size_t)overlay->width + (size_t)x;
            vec4s ink = overlay->ink[at];
            guint8 *pixel = image_pixel(image, area.left + x, area.top + y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (guint8)lroundf(
                    glm_lerp((float)pixel[channel] * (1 - SHADE * overlay->shade[at]),
                             G_MAXUINT8 * ink.raw[channel], ink.w));
        }
    }
}
