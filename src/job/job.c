#include "job/job.h"

#include <math.h>

#include "effect/placing/strokes.h"
#include "job/claims.h"
#include "job/gas_setup.h"
#include "job/pipeline.h"
#include "job/range.h"
#include "job/resume.h"

typedef struct {
    const Request *request;
    const Listener *listener;
    GPtrArray *shots;
    GPtrArray *planned_shots; // those with no mistake
    Plan *first_plan;         // the others are made again in turn, or all assets would be in memory
    Pipeline *pipeline;       // opened by the first frame to be drawn
    GasSetup *gas;
    int status;
} Job;

// A shot that has been loaded, and waits for its turn.
typedef struct {
    const Shot *shot;
    Plan *plan;
    GArray *pending; // the frames to draw
    Run *run;
    GError *error;
} Turn;

typedef struct {
    // May be NULL. Returns how many turns, this one included, are worth preparing at once.
    int (*prepare)(Job *job, Turn *turn);
    bool (*take)(Job *job, Turn *turn, GError **error);
} ShotWork;

static void turn_free(void *data) {
    Turn *turn = data;
    g_clear_pointer(&turn->run, run_free);
    g_clear_pointer(&turn->pending, g_array_unref);
    g_clear_pointer(&turn->plan, plan_unref);
    g_clear_error(&turn->error);
    g_free(turn);
}

void request_clear(Request *request) {
    g_clear_pointer(&request->overrides, g_ptr_array_unref);
}

static void job_clear(Job *job) {
    g_clear_pointer(&job->pipeline, pipeline_free);
    g_clear_pointer(&job->gas, gas_setup_free);
    g_clear_pointer(&job->first_plan, plan_unref);
    g_clear_pointer(&job->planned_shots, g_ptr_array_unref);
    g_clear_pointer(&job->shots, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static void fail_shot(Job *job, const Shot *shot, const GError *error) {
    job->status = MAX(job->status, error->code);
    if (!request_is_stopped(job->request))
        shot_notify(shot, job->listener, (Event){EVENT_ERROR, .error = error});
}

// The files are reported first, so that a watch also sees a missing one arrive.
static bool check_footage(const Plan *plan, GError **error) {
    for (const Footage *footage = plan->footage; footage < plan->footage + FOOTAGE_COUNT;
         footage++) {
        for (guint i = 0; footage_is_sequence(footage) && i < plan->frames->len; i++) {
            g_autofree char *path = footage_path(footage, range_at(plan->frames, i));
            shot_notify(plan->shot, plan->listener, (Event){EVENT_INPUT, .path = path});
        }
        if (!footage_check(footage, plan->frames, error))
            return false;
    }
    return true;
}

// Finds every mistake that can be found before anything is drawn.
static bool survey(Job *job, GError **error) {
    const char *frames = job->request->frames;
    g_autoptr(GArray) range = frames ? range_parse(frames, "frames", MOST_FRAMES, error) : NULL;
    if ((frames && !range) || !(job->shots = shots_new(job->request, error)))
        return false;
    job->planned_shots = g_ptr_array_new();
    g_autoptr(Claims) claims = claims_new();
    for (guint i = 0; i < job->shots->len && !request_is_stopped(job->request); i++) {
        Shot *shot = job->shots->pdata[i];
        claims_add_scene(claims, shot);
        g_autoptr(GError) failure = NULL;
        g_autoptr(Plan) plan = plan_new(job->request, shot, job->listener, &failure);
        if (!plan || !check_footage(plan, &failure)) {
            fail_shot(job, shot, failure);
            continue;
        }
        claims_add_plan(claims, plan);
        g_ptr_array_add(job->planned_shots, shot);
        if (!job->first_plan)
            job->first_plan = g_steal_pointer(&plan);
    }
    for (const char *const *path = job->request->other_files; path && *path; path++)
        claims_add_file(claims, job->shots->pdata[0], *path);
    return claims_check(claims, error);
}

// Each stroke is reported with the frame that is nearest to it in time.
typedef struct {
    const Shot *shot;
    const Listener *listener;
    int frame;
} StrokeReport;

static void report_stroke(const char *name, const Stroke *stroke, void *context) {
    const StrokeReport *report = context;
    shot_notify(report->shot, report->listener,
                (Event){EVENT_STROKE, .frame = report->frame, .element = name, .stroke = stroke});
}

static void report_strokes(const Plan *plan, const Listener *listener) {
    g_autoptr(Lightning) lightning = lightning_new(plan->scene);
    Copies copies;
    copies_init(&copies, plan->scene, lightning, NULL, NULL);
    for (guint i = 0; i < plan->own_frames->len && !request_is_stopped(plan->request); i++) {
        StrokeReport report = {plan->shot, listener, range_at(plan->own_frames, i)};
        strokes_of_frame(&copies, scene_frame_time(plan->scene, report.frame), report_stroke,
                         &report);
    }
    copies_clear(&copies);
}

static int prepare_render(Job *job, Turn *turn) {
    turn->pending = resume_pending_frames(turn->plan);
    if (turn->pending->len == 0 ||
        (!job->pipeline && !(job->pipeline = pipeline_new(job->request, &turn->error))))
        return 0;
    turn->run = run_new(job->pipeline, turn->plan, turn->pending, job->listener);
    return job->planned_shots->len > 1 ? run_draw_ahead(turn->run) : 0;
}

static bool render_shot(Job *job, Turn *turn, GError **error) {
    const Plan *plan = turn->plan;
    const GArray *pending = turn->pending;
    Event counts = {EVENT_START, .done = (int)(plan->own_frames->len - pending->len),
                    .total = (int)pending->len};
    shot_notify(plan->shot, job->listener, counts);
    if (job->request->report_strokes)
        report_strokes(plan, job->listener);
    if (turn->run && !run_finish(turn->run, error))
        return false;
    resume_report_leftovers(plan, job->listener);
    counts.type = EVENT_FINISH;
    shot_notify(plan->shot, job->listener, counts);
    return true;
}

// Returns how many of the output's files are current.
static int verify_output(Job *job, const Plan *plan, const Output *output, int *total) {
    static const char *const faults[] = {
        [FRAME_MISSING] = "missing", [FRAME_BROKEN] = "broken", [FRAME_STALE] = "stale"};
    bool whole_shot = output->type != OUTPUT_FILES;
    guint count = whole_shot ? 1 : plan->own_frames->len;
    int current = 0;
    for (guint i = 0; i < count && !request_is_stopped(job->request); i++) {
        int frame = range_at(plan->own_frames, i);
        g_autofree char *path = NULL;
        FrameState state = resume_inspect(plan, output, frame, &path);
        if (state == FRAME_CURRENT)
            current++;
        else
            shot_notify(plan->shot, job->listener,
                        (Event){EVENT_FAULT, .path = path, .frame = frame, .whole_shot = whole_shot,
                                .fault = faults[state]});
    }
    *total += (int)count;
    return current;
}

static bool verify_shot(Job *job, Turn *turn, GError **error) {
    const Plan *plan = turn->plan;
    for (guint i = 0; i < plan->outputs->len; i++)
        if (!resume_can_inspect(plan_output(plan, i)))
            return error_set(error, STATUS_BAD_INPUT,
                             "cannot verify '%s': videos, raw frames and streams keep no record "
                             "of what they were made from",
                             plan_output(plan, i)->pattern.before);
    Event counts = {.type = EVENT_VERIFIED};
    for (guint i = 0; i < plan->outputs->len; i++)
        counts.done += verify_output(job, plan, plan_output(plan, i), &counts.total);
    if (counts.done < counts.total)
        job->status = MAX(job->status, STATUS_DIFFERENT);
    resume_report_leftovers(plan, job->listener);
    shot_notify(plan->shot, job->listener, counts);
    return true;
}

// The shots that remain would fail in the same way.
static bool is_hopeless(const Job *job) {
    return (job->status == STATUS_NO_OPENGL && !job->pipeline) ||
           (job->request->stream && ferror(job->request->stream));
}

// Returns as ShotWork.prepare does.
static int add_turn(Job *job, ShotWork work, const Shot *shot, GPtrArray *turns) {
    Turn *turn = g_new(Turn, 1);
    *turn = (Turn){shot, .plan = g_steal_pointer(&job->first_plan)};
    g_ptr_array_add(turns, turn);
    if (!turn->plan)
        turn->plan = plan_new(job->request, shot, job->listener, &turn->error);
    return turn->plan && work.prepare ? work.prepare(job, turn) : 0;
}

static bool run(const Request *request, const Listener *listener, ShotWork work, GError **error) {
    g_auto(Job) job = {.request = request, .listener = listener};
    if (!survey(&job, error))
        return false;
    job.gas = gas_setup_new(request, listener);
    g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func(turn_free);
    int ahead = 0;
    for (guint next = 0; !is_hopeless(&job) && !request_is_stopped(request);) {
        while (next < job.planned_shots->len && (int)turns->len < MAX(ahead, 1))
            ahead = add_turn(&job, work, job.planned_shots->pdata[next++], turns);
        if (turns->len == 0)
            break;
        Turn *turn = turns->pdata[0];
        gas_setup_enter(job.gas, turn->shot);
        if (turn->error || !work.take(&job, turn, &turn->error))
            fail_shot(&job, turn->shot, turn->error);
        g_ptr_array_remove_index(turns, 0);
    }
    if (request_is_stopped(request))
        job.status = MAX(job.status, STATUS_DIFFERENT);
    return !job.status || error_set(error, (Status)job.status, "%s", "");
}

bool job_render(const Request *request, const Listener *listener, GError **error) {
    return run(request, listener, (ShotWork){prepare_render, render_shot}, error);
}

bool job_verify(const Request *request, const Listener *listener, GError **error) {
    return run(request, listener, (ShotWork){NULL, verify_shot}, error);
}
