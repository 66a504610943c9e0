#include "cli/events.h"

#include "cli/print.h"

static json_t *describe_file(const Event *event) {
    return json_pack("{s:o, s:o*, s:s*}", "path", json_of_bytes(event->path), "frame",
                     event->whole_shot ? NULL : json_integer(event->frame), "fault", event->fault);
}

static json_t *describe_stroke(const Event *event) {
    const Stroke *stroke = event->stroke;
    return json_pack("{s:o, s:i, s:f, s:[f,f,f], s:f, s:I}", "bolt", json_of_bytes(event->element),
                     "frame", event->frame, "time", stroke->time, "position",
                     (double)stroke->impact.x, (double)stroke->impact.y, (double)stroke->impact.z,
                     "strength", (double)stroke->strength, "flash", (json_int_t)stroke->flash);
}

static json_t *describe(const Event *event) {
    switch (event->type) {
    case EVENT_START:
    case EVENT_FINISH:
        return json_pack("{s:i, s:i}", "frames", event->total, "skipped", event->done);
    case EVENT_STROKE:
        return describe_stroke(event);
    case EVENT_FRAME:
        return json_pack("{s:i, s:i, s:i}", "frame", event->frame, "done", event->done, "total",
                         event->total);
    case EVENT_SIMULATING:
        return json_pack("{s:o, s:i, s:i}", "gas", json_of_bytes(event->element), "done",
                         event->done, "total", event->total);
    case EVENT_VERIFIED:
        return json_pack("{s:i, s:i}", "current", event->done, "total", event->total);
    case EVENT_WARNING:
        return json_pack("{s:o}", "message", json_of_bytes(event->message));
    case EVENT_ERROR:
        return json_pack("{s:i, s:o}", "status", event->error->code, "message",
                         json_of_bytes(event->error->message));
    default:
        return describe_file(event);
    }
}

void events_print(const Event *event) {
    static const char *const names[] = {
        [EVENT_START] = "start",   [EVENT_STROKE] = "stroke",         [EVENT_FILE] = "file",
        [EVENT_FRAME] = "frame",   [EVENT_FAULT] = "fault",           [EVENT_LEFTOVER] = "leftover",
        [EVENT_FINISH] = "finish", [EVENT_VERIFIED] = "verified",     [EVENT_WARNING] = "warning",
        [EVENT_ERROR] = "error",   [EVENT_SIMULATING] = "simulating",
    };
    if (!names[event->type])
        return;
    json_t *line = json_pack("{s:s, s:o, s:o}", "event", names[event->type], "scene",
                             json_of_bytes(event->scene), "shot", json_of_bytes(event->shot));
    json_object_update_new(line, describe(event));
    print_json_line(line);
}
