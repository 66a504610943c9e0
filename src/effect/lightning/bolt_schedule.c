// Time is cut into numbered slots that hold one discharge each, so any of them is had at once.
#include "effect/lightning/bolt_schedule.h"

#include "base/hash.h"
#include "effect/lightning/bolt_geometry.h"
#include "effect/lightning/bolt_set.h"
#include "effect/placing/timeline.h"

// The slots of one strand of one link.
typedef struct {
    Discharge common;
    double origin;  // when slot 0 opens
    double span;    // seconds after the origin in which discharges begin
    double seconds; // of a slot; 0 when there is only one
    double lead;    // the share of a slot by which this strand snaps early
    int64_t cycle;  // the slots after which an unbroken loop repeats, else 0
} Track;

static int link_count(const Bolt *bolt) {
    return bolt->through_count + 1;
}

// On a path, one discharge has all the strands.
static int track_count(const Bolt *bolt) {
    return bolt->along ? 1 : bolt->strands * link_count(bolt);
}

static Track track_of(const Scene *scene, const Bolt *bolt, int number) {
    Track track = {.common = {.scene = scene,
                              .bolt = bolt,
                              .id = number,
                              .key = hash_child(hash_element(scene->seed, bolt->name), number),
                              .strand = number / link_count(bolt),
                              .link = number % link_count(bolt)},
                   .seconds = bolt->rate > 0 ? 1 / bolt->rate : 0};
    double delay = track.common.link * bolt->hop;
    track.origin = bolt->start + delay;
    if (bolt->type == BOLT_ARC) {
        track.span = bolt->duration - delay;
        track.lead = number > 0 ? hash_unit(track.common.key, DRAW_TIME) : 0;
    } else {
        track.span = bolt->rate > 0 ? bolt->end - bolt->start : 0;
    }
    double period = elements_period(scene);
    if (period > 0 && track.span >= period) {
        track.cycle = MAX(1, llround(bolt->rate * period));
        track.seconds = period / (double)track.cycle;
    }
    return track;
}

static Discharge slot_discharge(const Track *track, int64_t slot) {
    const Bolt *bolt = track->common.bolt;
    int64_t own = track->cycle ? (slot % track->cycle + track->cycle) % track->cycle : slot;
    Discharge discharge = track->common;
    discharge.id += own * track_count(bolt);
    discharge.key = hash_child(hash_child(discharge.key, (uint32_t)own), (uint32_t)(own >> 32));

    double within = bolt->type == BOLT_ARC ? -track->lead : hash_unit(discharge.key, DRAW_TIME);
    double opens = ((double)slot + within) * track->seconds;
    double earliest = track->cycle ? -INFINITY : 0;
    discharge.birth = track->origin + fmax(opens, earliest);
    discharge.first_birth = elements_wrap_time(
        discharge.scene, track->origin + fmax(((double)own + within) * track->seconds, earliest));
    if (bolt->type != BOLT_ARC) {
        discharge.death = discharge.birth + bolt->duration;
        return discharge;
    }
    double closes = track->seconds > 0 ? ((double)(slot + 1) + within) * track->seconds : INFINITY;
    discharge.death = track->origin + (track->cycle ? closes : fmin(closes, track->span));
    return discharge;
}

// How long after its slot has closed a discharge may live.
static double tail_seconds(const Bolt *bolt) {
    return bolt->type == BOLT_ARC ? 0 : bolt->duration;
}

// Appends the discharges of one run through the track, which is `shift` seconds late.
static void append_run(const Track *track, double shift, double from, double to,
                       GArray *discharges) {
    double first = 0;
    double last = 0;
    if (track->seconds > 0) {
        double begin = from - shift - tail_seconds(track->common.bolt) - track->origin;
        first = floor(begin / track->seconds) - 1;
        last = floor((to - shift - track->origin) / track->seconds) + 2;
    }
    if (!track->cycle) {
        first = fmax(first, 0);
        last = track->seconds > 0 ? fmin(last, ceil(track->span / track->seconds)) : 0;
    }
    if (first > last)
        return;
    for (int64_t slot = (int64_t)first; slot <= (int64_t)last; slot++) {
        Discharge discharge = slot_discharge(track, slot);
        // The margin drops a path that only rounding would begin before the arc is over.
        if (!track->cycle && track->span > 0 &&
            discharge.birth - track->origin >= track->span * (1 - 1e-9))
            break;
        discharge.birth += shift;
        discharge.death += shift;
        if (discharge.birth <= to && discharge.death >= from)
            g_array_append_val(discharges, discharge);
    }
}

void discharges_between(const Scene *scene, const Bolt *bolt, double from, double to,
                        GArray *discharges) {
    double period = elements_period(scene);
    for (int number = 0; number < track_count(bolt); number++) {
        Track track = track_of(scene, bolt, number);
        if (track.span < 0)
            continue;
        if (period == 0 || track.cycle) {
            append_run(&track, 0, from, to, discharges);
            continue;
        }
        double ending = track.origin + track.span + tail_seconds(bolt);
        int64_t last = (int64_t)floor((to - track.origin) / period) + 1;
        for (int64_t run = (int64_t)floor((from - ending) / period); run <= last; run++)
            append_run(&track, (double)run * period, from, to, discharges);
    }
}

Discharge discharge_with_id(const Scene *scene, const Bolt *bolt, int64_t id) {
    Track track = track_of(scene, bolt, (int)(id % track_count(bolt)));
    return slot_discharge(&track, id / track_count(bolt));
}

double discharge_growth_time(const Discharge *discharge) {
    double period = discharge->set ? elements_period(discharge->scene) : 0;
    double first = discharge->first_birth;
    return period > 0 ? first + period * floor((discharge->birth - first) / period + 1e-6) : first;
}

vec3s discharge_value(const Discharge *discharge, const Value *value, Draw draw, double time) {
    return value_draw(value, elements_wrap_time(discharge->scene, time),
                      hash_child(discharge->key, draw));
}

float discharge_phase(const Discharge *discharge, uint32_t key, double rate, double time) {
    double period = elements_period(discharge->scene);
    if (period > 0 && rate > 0)
        rate = fmax(1, round(rate * period)) / period;
    double turns = rate * (time - discharge->birth) + hash_unit(key, 0);
    return (float)(2 * G_PI * (turns - floor(turns)));
}

float discharge_flicker(const Discharge *discharge, double time) {
    static const double rates[] = {4.3, 7.1, 10.9};
    uint32_t key = hash_child(discharge->key, DRAW_FLICKER);
    float swing = 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(rates); i++)
        swing += sinf(discharge_phase(discharge, hash_child(key, i), rates[i], time));
    return 1 + discharge->bolt->flicker * swing / 3;
}

// Point `index` of the chain from `from` through `through` to `to`.
static vec3s chain_point(const Discharge *discharge, int index, double time) {
    const Bolt *bolt = discharge->bolt;
    const Value *value = index == 0                  ? &bolt->from
                         : index == link_count(bolt) ? &bolt->to
                                                     : &bolt->through[index - 1];
    // Links snap at different times, so a point that two of them share is drawn only once.
    bool shared = index > 0 && index < link_count(bolt);
    uint32_t key = shared ? hash_element(discharge->scene->seed, bolt->name) : discharge->key;
    return value_draw(value, elements_wrap_time(discharge->scene, time),
                      hash_child(hash_child(key, DRAW_TARGET), index));
}

// Strands share out the cone along a sunflower spiral, so that they never bunch, and drift.
static vec3s fanned_out(const Discharge *discharge, vec3s offset, double time) {
    const Bolt *bolt = discharge->bolt;
    uint32_t key = hash_child(discharge->key, DRAW_AIM);
    float ring = ((float)discharge->strand + hash_unit(key, 0)) / (float)bolt->strands;
    float polar = acosf(1 - ring * (1 - cosf(glm_rad(bolt->spread))));
    float scatter = 2 * GLM_PIf / sqrtf((float)bolt->strands);
    float azimuth = GOLDEN_ANGLE * (float)discharge->strand + scatter * hash_unit(key, 1);
    float drift = sinf(discharge_phase(discharge, key, bolt->writhe_speed / 7, time));
    azimuth += 4 * bolt->writhe * drift;
    return glms_vec3_scale(tilted(direction_of(offset), polar, azimuth), glms_vec3_norm(offset));
}

static void written_ends(const Discharge *discharge, int target, double time, vec3s ends[2]) {
    const Bolt *bolt = discharge->bolt;
    ends[0] = chain_point(discharge, discharge->link, time);
    ends[1] = target ? discharge_value(discharge, &bolt->targets[target - 1], DRAW_TARGET, time)
                     : chain_point(discharge, discharge->link + 1, time);
    if (bolt->type == BOLT_ARC) {
        vec3s offset = glms_vec3_sub(ends[1], ends[0]);
        float reach = discharge_value(discharge, &bolt->reach, DRAW_REACH, time).x;
        if (bolt->spread > 0)
            offset = fanned_out(discharge, offset, time);
        if (bolt->spread > 0 || reach != 1)
            ends[1] = glms_vec3_muladds(offset, reach, ends[0]);
        return;
    }
    vec3s shift = glms_vec3_scale(random_in_cube(hash_child(discharge->key, DRAW_REGION)), 0.5F);
    for (int i = 0; i < 2; i++)
        ends[i] = glms_vec3_muladd(shift, bolt->region, ends[i]);
}

void discharge_ends(const Discharge *discharge, int target, double time, vec3s ends[2]) {
    written_ends(discharge, target, time, ends);
    const Bolt *bolt = discharge->bolt;
    if (!discharge->set || bolt->seek == 0 || target > 0 || discharge->link < bolt->through_count)
        return;
    vec3s at_birth[2];
    written_ends(discharge, 0, discharge_growth_time(discharge), at_birth);
    bolt_seek(discharge, at_birth, time, &ends[1]);
}
