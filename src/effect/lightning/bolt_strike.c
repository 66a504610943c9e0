// A flash over time: the stepped leader, the return strokes and the continuing glow.
// Light is a share of the bolt's intensity, and energy is that times seconds.
#include "effect/lightning/bolt_types.h"

#include "base/hash.h"

// A first stroke, all within one frame at 24 fps, shows as `intensity`.
static const double STROKE_ENERGY = 1.0 / 24;
// A stroke dies away within this time, with most of its light in the first quarter.
static const double STROKE_SECONDS = 0.032;
// A stroke takes this share of the leader's time to run up the channel.
static const double CLIMB_SHARE = 0.15;
// Strokes stay within this share of a flash, which leaves the last one time to fade.
static const double STROKE_ROOM = 0.9;

enum { LEADER_STEPS = 14, GLOW_SAMPLES = 6 };

static double leader_seconds(const Bolt *bolt) {
    return fmin(bolt->leader, bolt->duration / 2);
}

// A third of real flashes have one stroke, and the mean is 3 to 4.
static int natural_stroke_count(uint32_t key) {
    int count = 1;
    while (count < MOST_STROKES && hash_unit(key, (uint32_t)count) < (count == 1 ? 0.667F : 0.76F))
        count++;
    return count;
}

int strike_strokes(const Discharge *discharge, Stroke strokes[MOST_STROKES]) {
    const Bolt *bolt = discharge->bolt;
    double born = discharge->first_birth;
    uint32_t key = hash_child(discharge->key, DRAW_STROKES);
    bool natural = bolt->strokes.form == VALUE_ABSENT;
    int count =
        natural ? natural_stroke_count(key) : (int)lroundf(value_draw(&bolt->strokes, born, key).x);
    count = CLAMP(count, 1, MOST_STROKES);

    double room = STROKE_ROOM * (bolt->duration - leader_seconds(bolt));
    double after[MOST_STROKES] = {0};
    for (int i = 1; i < count; i++) {
        uint32_t gap = hash_child(hash_child(discharge->key, DRAW_INTERVAL), i);
        after[i] = after[i - 1] + value_draw(&bolt->interval, born, gap).x;
        if (natural && after[i] > room)
            count = i;
    }
    // Strokes that were asked for are hurried rather than dropped.
    double hurry = after[count - 1] > room ? room / after[count - 1] : 1;
    for (int i = 0; i < count; i++) {
        uint32_t own = hash_child(hash_child(discharge->key, DRAW_STRENGTH), i);
        strokes[i] = (Stroke){.time = discharge->birth + leader_seconds(bolt) + hurry * after[i],
                              .strength = i ? 0.3F + 0.4F * hash_unit(own, 0) : 1,
                              .key = own,
                              .flash = discharge->id};
    }
    return count;
}

// The frame's time, in seconds since the flash's first stroke.
typedef struct {
    double opens, closes;
} Window;

// The share of a pulse's energy that is still to come `age` seconds after it began.
static double pulse_left(double age, double seconds) {
    if (age <= 0)
        return 1;
    double left = age < seconds ? 1 - age / seconds : 0;
    return left * left * left * left;
}

// The share of a pulse's energy that falls in the window.
static double pulse(Window window, double begins, double seconds) {
    return pulse_left(window.opens - begins, seconds) - pulse_left(window.closes - begins, seconds);
}

// Branches carry no continuing current, so they only cool: for this long.
static double cooling_seconds(double lasts) {
    return fmin(0.6 * lasts, 0.4);
}

typedef struct {
    const Bolt *bolt;
    uint32_t key;
    Window window;
    double leader, climb; // seconds
    double lasts;         // from the first stroke to the end
    int stroke_count;     // of those that reach into the window
    struct {
        double begins, energy;
        bool first;
    } strokes[MOST_STROKES];
    double afterglow;
    double glow_energy;
    float beading; // 0 to 1: how far the dying channel has broken up
} Flash;

static double continuing_glow(const Discharge *discharge, const Flash *flash) {
    double from = fmax(flash->window.opens, flash->climb / 2);
    double step = (fmin(flash->window.closes, flash->lasts) - from) / GLOW_SAMPLES;
    double energy = 0;
    for (int i = 0; step > 0 && i < GLOW_SAMPLES; i++) {
        double age = from + (i + 0.5) * step;
        double spent = age / flash->lasts;
        energy += step * (1 - spent) * (1 - spent * spent) *
                  discharge_flicker(discharge, discharge->birth + age);
    }
    return flash->afterglow * energy;
}

static Flash flash_during(const Discharge *discharge, double time, double seconds) {
    const Bolt *bolt = discharge->bolt;
    Flash flash = {.bolt = bolt, .key = discharge->key, .leader = leader_seconds(bolt)};
    double first = discharge->birth + flash.leader;
    flash.window = (Window){time - seconds / 2 - first, time + seconds / 2 - first};
    flash.lasts = bolt->duration - flash.leader;
    flash.climb = CLIMB_SHARE * flash.leader;
    flash.afterglow = discharge_value(discharge, &bolt->afterglow, DRAW_AFTERGLOW, time).x;
    flash.glow_energy = continuing_glow(discharge, &flash);
    if (flash.lasts > 0)
        flash.beading = glm_smoothstep(0.55F, 1, (float)((time - first) / flash.lasts));

    Stroke strokes[MOST_STROKES];
    int count = strike_strokes(discharge, strokes);
    for (int i = 0; i < count; i++) {
        double begins = strokes[i].time - first;
        if (begins > flash.window.closes ||
            begins + 2 * flash.climb + STROKE_SECONDS < flash.window.opens)
            continue;
        flash.strokes[flash.stroke_count].begins = begins;
        flash.strokes[flash.stroke_count].energy = STROKE_ENERGY * strokes[i].strength;
        flash.strokes[flash.stroke_count++].first = i == 0;
    }
    return flash;
}

// The seconds that the leader takes to reach each node. The caller frees them.
static double *leader_arrivals(const Flash *flash, const Channel *channel) {
    double *arrivals = g_new(double, channel->nodes->len);
    for (int i = 0; i < (int)channel->nodes->len; i++) {
        const ChannelNode *node = channel_node(channel, i);
        // Limbs step out of time with one another, but none before the one that it grows from.
        float lag = node->generation ? hash_unit(flash->key, (uint32_t)(node->fork * 1024)) : 0;
        float reached = floorf(fminf(node->distance, 0.999F) * LEADER_STEPS + lag) - lag;
        arrivals[i] = fmax(reached * flash->leader / LEADER_STEPS, i ? arrivals[node->parent] : 0);
    }
    return arrivals;
}

// The leader's tip flares at each step and leaves a dim trail until the return stroke.
static double leader_energy(const Flash *flash, const ChannelNode *node, double arrival) {
    double step = flash->leader / LEADER_STEPS;
    double arrives = arrival - flash->leader;
    double lit = fmin(flash->window.closes, flash->climb) - fmax(flash->window.opens, arrives);
    double flare = 2 * step * pulse(flash->window, arrives, 2 * step);
    return flash->bolt->leader_intensity * sqrtf(node->light) * (fmax(lit, 0) + flare);
}

// A stroke runs up the trunk, and the first one also out along each branch that it passes.
static double stroke_energy(const Flash *flash, const ChannelNode *node) {
    double delay = flash->climb * fmin(1 - node->fork + node->distance - node->fork, 2);
    double energy = 0;
    for (int i = 0; i < flash->stroke_count; i++) {
        if (node->generation > 0 && !flash->strokes[i].first)
            continue;
        double begins = fmin(flash->strokes[i].begins + delay, flash->lasts);
        energy += flash->strokes[i].energy *
                  pulse(flash->window, begins, fmin(STROKE_SECONDS, flash->lasts - begins));
    }
    return energy;
}

static double glow_energy(const Flash *flash, const ChannelNode *node, int index) {
    if (node->generation == 0)
        return flash->glow_energy *
               (1 + flash->beading * 0.9F * (2 * hash_unit(flash->key, (uint32_t)index) - 1));
    // A pulse starts at four times its mean, so this starts as bright as the trunk's glow.
    double seconds = cooling_seconds(flash->lasts) * (0.45F + 0.55F * sqrtf(node->light));
    return flash->afterglow * seconds / 4 * pulse(flash->window, flash->climb, seconds);
}

void strike_draw(const Pen *pen, Pose *pose, double seconds) {
    const Channel *channel = pose->channel;
    Flash flash = flash_during(pose->discharge, pose->time, seconds);
    bool has_leader = flash.window.opens < flash.climb && flash.leader > 0;
    g_autofree double *arrivals = has_leader ? leader_arrivals(&flash, channel) : NULL;
    float trunk_glow = 0;
    for (int i = 0; i < (int)channel->nodes->len; i++) {
        const ChannelNode *node = channel_node(channel, i);
        double energy = (arrivals ? leader_energy(&flash, node, arrivals[i]) : 0) +
                        node->light * (stroke_energy(&flash, node) + glow_energy(&flash, node, i));
        pose->glow[i] = (float)(energy / seconds);
        if (node->generation > 0)
            pose->glow[i] *= flash.bolt->branch_intensity;
        else
            trunk_glow += pose->glow[i];
    }
    pen_draw_channel(pen, pose);
    pen_add_lights(pen, pose, trunk_glow / (float)channel->trunk_count, 3);
}
