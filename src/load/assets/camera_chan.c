#include "load/assets/camera_chan.h"

#include <string.h>

#include "base/rotation.h"
#include "load/assets/asset_text.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

const char *const rotation_order_names[] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx", NULL};

enum { FRAME, TRANSLATION, ROTATION = 4, FOV = 7, MOST_COLUMNS };

typedef struct {
    double numbers[MOST_COLUMNS];
    int count;
    int line;
} Row;

static bool read_row(char *line, Row *row, GError **error) {
    line[strcspn(line, "#")] = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        double number = 0;
        if (!spelling_number(word, &number) || fabs(number) > MOST_MAGNITUDE)
            return error_set(error, STATUS_BAD_INPUT, "'%.60s' is not a number in range%s", word,
                             spelling_number_hint(word));
        if (row->count < MOST_COLUMNS)
            row->numbers[row->count] = number;
        row->count++;
    }
    return true;
}

static bool check_row(const Row *row, const Row *previous, GError **error) {
    if (row->count != FOV && row->count != MOST_COLUMNS)
        return error_set(error, STATUS_BAD_INPUT,
                         "expected 'frame tx ty tz rx ry rz [fov]', not %d numbers", row->count);
    if (previous && previous->count != row->count)
        return error_set(error, STATUS_BAD_INPUT, "%d numbers follow a line of %d", row->count,
                         previous->count);
    if (previous && row->numbers[FRAME] < previous->numbers[FRAME] + 1e-3)
        return error_set(error, STATUS_BAD_INPUT,
                         "frame %g follows frame %g; frames must be in rising order",
                         row->numbers[FRAME], previous->numbers[FRAME]);
    if (row->count > FOV && (row->numbers[FOV] <= 0 || row->numbers[FOV] >= 180))
        return error_set(error, STATUS_BAD_INPUT, "the field of view must lie between 0 and 180");
    return true;
}

static bool read_rows(const char *next, GArray *rows, int *line, GError **error) {
    for (*line = 1; *next; ++*line) {
        const char *start = next;
        g_autofree char *text = g_strndup(start, text_pass_line(&next));
        Row row = {.line = *line};
        if (!read_row(text, &row, error))
            return false;
        if (row.count == 0)
            continue;
        const Row *previous = rows->len ? &g_array_index(rows, Row, rows->len - 1) : NULL;
        if (!check_row(&row, previous, error))
            return false;
        if (rows->len == MOST_CAMERA_KEYS)
            return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %s frames",
                             spelling_words(MOST_CAMERA_KEYS).text);
        g_array_append_val(rows, row);
    }
    return rows->len > 0 || error_set(error, STATUS_BAD_INPUT, "it holds no frames");
}

static vec4s quaternion_of(const double *degrees, RotationOrder order) {
    vec3s angles;
    for (int axis = 0; axis < 3; axis++)
        angles.raw[axis] = (float)remainder(degrees[axis], 360);
    versors turn = turn_from_degrees(angles, rotation_order_names[order]);
    return (vec4s){{turn.x, turn.y, turn.z, turn.w}};
}

static ImportedCamera camera_of(Arena *arena, const GArray *rows, const ChanSettings *settings) {
    int count = (int)rows->len;
    CameraJoint *joint = arena_allocate(arena, 1, sizeof *joint);
    *joint = (CameraJoint){camera_track_new(arena, count), camera_track_new(arena, count),
                           camera_track_fixed(arena, glms_vec4_one())};
    Key *fovs = arena_allocate(arena, rows->len, sizeof *fovs);
    for (int i = 0; i < count; i++) {
        const double *numbers = g_array_index(rows, Row, i).numbers;
        double time = (numbers[FRAME] - settings->frame_at_zero) * settings->frame_seconds;
        joint->translation.samples[i].time = joint->rotation.samples[i].time = time;
        for (int axis = 0; axis < 3; axis++)
            joint->translation.samples[i].value.raw[axis] = (float)numbers[TRANSLATION + axis];
        joint->rotation.samples[i].value = quaternion_of(&numbers[ROTATION], settings->order);
        fovs[i] = (Key){time, glms_vec3_broadcast((float)numbers[FOV])};
    }
    ImportedCamera camera = {.joints = joint, .joint_count = 1};
    if (g_array_index(rows, Row, 0).count > FOV)
        camera.fov = (Value){.form = VALUE_KEYS, .count = count, .keys = fovs, .scalar = true};
    return camera;
}

static int line_needing_order(const GArray *rows) {
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        const double *angles = &row->numbers[ROTATION];
        if ((angles[0] != 0) + (angles[1] != 0) + (angles[2] != 0) > 1)
            return row->line;
    }
    return 0;
}

bool chan_parse(Arena *arena, const AssetFile *file, const ChanSettings *settings, Chan *chan,
                GError **error) {
    g_autofree char *text = asset_text(file, error);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    int line = 1;
    if (!text || !read_rows(text, rows, &line, error)) {
        g_prefix_error(error, "%s:%d: ", file->path, line);
        return false;
    }
    *chan = (Chan){camera_of(arena, rows, settings), line_needing_order(rows)};
    return true;
}
