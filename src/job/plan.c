#include "job/plan.h"

#include "job/contact_sheet.h"
#include "job/layers.h"
#include "job/range.h"
#include "load/scene_file.h"
#include "render/light/sunless_set.h"

static void report_input(const char *path, void *context) {
    const Plan *plan = context;
    shot_notify(plan->shot, plan->listener, (Event){EVENT_INPUT, .path = path});
}

static void report_warning(const char *message, void *context) {
    const Plan *plan = context;
    shot_warn(plan->shot, plan->listener, message);
}

static Scene *load_scene(Plan *plan, const GPtrArray *overrides, GError **error) {
    const Shot *shot = plan->shot;
    if (!shot->text) {
        g_propagate_error(error, g_error_copy(shot->read_error));
        return NULL;
    }
    SceneSource source = {shot->path, shot->text, (const char *const *)overrides->pdata,
                          .paths_tried = {report_input, plan}, .fps = plan->request->fps};
    return scene_load(&source, error);
}

static bool choose_frames(Plan *plan, GError **error) {
    const char *wanted = plan->request->frames;
    plan->frames = wanted ? range_parse(wanted, "frames", MOST_FRAMES, error)
                          : range_new(plan->scene->first_frame, scene_frame_count(plan->scene));
    return plan->frames;
}

// Keeps frames at even steps, and loads the scene again at the size of a cell.
static bool shrink_for_contact_sheet(Plan *plan, GError **error) {
    guint count = MIN(plan->frames->len, (guint)plan->request->contact_cells);
    for (guint i = 0; i < count; i++) {
        guint index = (guint)((i + 0.5) * plan->frames->len / count);
        g_array_index(plan->frames, int, i) = range_at(plan->frames, index);
    }
    g_array_set_size(plan->frames, count);

    int size[2];
    contact_sheet_cell_size(plan->scene->size, (int)count, plan->request->columns, size);
    g_autofree char *resize = g_strdup_printf("size=[%d, %d]", size[0], size[1]);
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_null_terminated(1, NULL, true);
    g_ptr_array_extend(overrides, plan->shot->overrides, NULL, NULL);
    g_ptr_array_add(overrides, resize);
    scene_free(plan->scene);
    plan->scene = load_scene(plan, overrides, error);
    return plan->scene;
}

// The shards take frames in turn, counting on through all shots, so that each gets as many of the
// slow ones as the others.
static GArray *frames_of_shard(const Plan *plan) {
    const Request *request = plan->request;
    if (request->shard_count < 2)
        return g_array_ref(plan->frames);
    GArray *own = range_new(0, 0);
    gint64 earlier_frames = (gint64)plan->shot->index * plan->frames->len;
    for (guint i = 0; i < plan->frames->len; i++)
        if ((earlier_frames + i) % request->shard_count == request->shard - 1)
            g_array_append_vals(own, &g_array_index(plan->frames, int, i), 1);
    return own;
}

static void warn_if_sunless(Plan *plan) {
    const Scene *scene = plan->scene;
    if (!scene_has_set_shade(scene) || glms_vec3_max(scene->light.color) <= 0)
        return;
    // The renderers will share it.
    plan->set = set_geometry_acquire(scene);
    const Holdout *holdout = holdout_closing_out_sun(
        plan->set, scene_frame_time(scene, g_array_index(plan->frames, int, 0)));
    if (!holdout)
        return;
    g_autofree char *message = g_strdup_printf(
        "holdout '%s' keeps the sun from all that the camera sees; if the set is lit from inside, "
        "give it `shades: false`",
        holdout->name);
    report_warning(message, plan);
}

Plan *plan_new(const Request *request, const Shot *shot, const Listener *listener, GError **error) {
    g_autoptr(Plan) plan = g_atomic_rc_box_new0(Plan);
    plan->request = request;
    plan->shot = shot;
    plan->listener = listener;
    plan->scene = load_scene(plan, shot->overrides, error);
    if (!plan->scene || !choose_frames(plan, error) ||
        (request->contact_cells && !shrink_for_contact_sheet(plan, error)))
        return NULL;
    for (const char *const *warning = scene_warnings(plan->scene); *warning; warning++)
        report_warning(*warning, plan);
    warn_if_sunless(plan);
    plan->own_frames = frames_of_shard(plan);
    for (FootageRole role = 0; role < FOOTAGE_COUNT; role++)
        plan->footage[role] =
            footage_new(role, plan->scene, (FootageObserver){report_warning, plan});
    plan->pictures = g_array_new(false, false, sizeof(Picture));
    plan->outputs =
        outputs_choose(request, shot, plan->scene, plan->frames->len, plan->pictures, error);
    return plan->outputs ? g_steal_pointer(&plan) : NULL;
}

Plan *plan_ref(Plan *plan) {
    return g_atomic_rc_box_acquire(plan);
}

static void plan_clear(void *data) {
    Plan *plan = data;
    g_clear_pointer(&plan->set, set_geometry_release);
    g_clear_pointer(&plan->scene, scene_free);
    g_clear_pointer(&plan->frames, g_array_unref);
    g_clear_pointer(&plan->own_frames, g_array_unref);
    g_clear_pointer(&plan->outputs, g_array_unref);
    g_clear_pointer(&plan->pictures, g_array_unref);
    for (int i = 0; i < FOOTAGE_COUNT; i++)
        footage_clear(&plan->footage[i]);
}

void plan_unref(Plan *plan) {
    g_atomic_rc_box_release_full(plan, plan_clear);
}

static Layer first_layer(const Plan *plan, const Output *output) {
    return plan_picture(plan, range_at(output->pictures, 0))->layer;
}

SheetLayout plan_sheet_layout(const Plan *plan, const Output *output) {
    return (SheetLayout){
        .path = output->pattern.before,
        .cell = output->image,
        .measure = layer_measure(first_layer(plan, output)),
        .name = plan->shot->label,
        .numbers = &g_array_index(plan->frames, int, 0),
        .count = (int)plan->frames->len,
        .columns = plan->request->columns,
        .fps = (double)plan->scene->fps.numerator / plan->scene->fps.denominator,
    };
}

int plan_sheet_fade(const Plan *plan, const Output *output) {
    Layer layer = first_layer(plan, output);
    Measure measure = layer_measure(layer);
    bool can_fade =
        measure == MEASURE_LIGHT || measure == MEASURE_OFFSET || measure == MEASURE_SHARES;
    if (!can_fade || layer == LAYER_SHADOW)
        return 0;
    if (plan->request->has_sheet_fade)
        return plan->request->sheet_fade;
    bool has_backdrop = layer == LAYER_ALL && (plan->scene->plate || plan->scene->has_background);
    return has_backdrop ? 0 : SHEET_FADE_AUTO;
}
