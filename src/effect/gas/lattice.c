#include "effect/gas/lattice.h"

#include "base/hash.h"

// In seconds: for a loop's gas to build up, and for its end to join its start.
static const double SETTLING = 3, JOINING = 1.5;

// Times are rounded differently from steps.
static const double TIE_STEPS = 1e-5;

static int steps_in(double seconds, double step) {
    return (int)fmin(fmax(floor(seconds / step + 0.499), 1), MOST_GAS_STEPS);
}

Lattice lattice_of(const Take *take, const Gas *gas) {
    double period = fabs(elements_period(take->scene));
    double renewal = value_number_at(&gas->renewal, 0);
    if (!(period > 0))
        return (Lattice){gas->start, gas->step, .cycle = steps_in(renewal, gas->step), .resets = 1,
                         .renewal = gas->renewal.form == VALUE_KEYS ? &gas->renewal : NULL};
    Lattice lattice = {.period = MAX(steps_in(period, gas->step), 2)};
    lattice.is_closed = isinf(take->births.opens) && isinf(take->births.closes);
    lattice.step = period / lattice.period;
    lattice.joining = MIN(steps_in(JOINING, lattice.step), lattice.period);
    lattice.first = lattice.joining + steps_in(fmax(SETTLING, -gas->start), lattice.step);
    lattice.origin = -lattice.first * lattice.step;
    lattice.cycle = lattice.period;
    lattice.resets = 2 * MIN(steps_in(period, 2 * renewal), lattice.period / 2);
    return lattice;
}

static double wrapped(double value, double period) {
    return period > 0 ? value - period * floor(value / period) : value;
}

double lattice_place(const Lattice *lattice, double time) {
    double place = (time - lattice->origin) / lattice->step - lattice->first;
    // Rounding makes the same instant of every period, and of every frame rate, the same number.
    place = fabs(place - round(place)) < TIE_STEPS ? round(place)
                                                   : floor(place * 0x1p16 + 0.499) * 0x1p-16;
    return lattice->first + wrapped(place, lattice->is_closed ? lattice->period : 0);
}

Interval lattice_interval(const Lattice *lattice, int number) {
    double before = wrapped(number - 1 - lattice->first, lattice->period);
    double zero = lattice->period > 0 ? 0 : lattice->origin;
    return (Interval){zero + before * lattice->step, zero + (before + 1) * lattice->step};
}

static double smooth(double share) {
    return share * share * (3 - 2 * share);
}

float lattice_pull(const Lattice *lattice, int number) {
    int left = lattice->first + lattice->period - number;
    if (left >= lattice->joining || !lattice->is_closed)
        return 0;
    return (float)(1 - smooth((double)left / lattice->joining) /
                           smooth((left + 1.0) / lattice->joining));
}

NoiseTime lattice_noise(const Lattice *lattice, double place, uint32_t key, float speed) {
    double changes = place * lattice->step * speed;
    double in_period = 0;
    if (lattice->period > 0) {
        in_period = speed > 0 ? steps_in(lattice->period * lattice->step * speed, 1) : 0;
        changes = wrapped(place - lattice->first, lattice->period) * in_period / lattice->period;
    }
    double whole = floor(changes);
    return (NoiseTime){{hash_child(key, (uint32_t)(int64_t)whole),
                        hash_child(key, (uint32_t)(int64_t)wrapped(whole + 1, in_period))},
                       (float)(changes - whole)};
}

static double step_of_reset(const Lattice *lattice, double reset) {
    return floor(reset * lattice->cycle / lattice->resets);
}

// A reset of coordinates, with its step and that of the next.
typedef struct {
    double number, from, to;
} Reset;

static Reset even_reset_before(const Lattice *lattice, double place) {
    double number = ceil((floor(place) + 1) * lattice->resets / lattice->cycle) - 1;
    return (Reset){number, step_of_reset(lattice, number), step_of_reset(lattice, number + 1)};
}

static Reset keyed_reset_before(const Lattice *lattice, double place) {
    Reset reset = {.number = -1};
    do {
        double time = lattice->origin + reset.to * lattice->step;
        int steps = steps_in(value_number_at(lattice->renewal, time), lattice->step);
        reset = (Reset){reset.number + 1, reset.to, reset.to + steps};
    } while (reset.to <= MIN(place, MOST_GAS_STEPS));
    return reset;
}

ResetTurn lattice_resets(const Lattice *lattice, double place) {
    place = wrapped(place - lattice->first, lattice->period);
    Reset reset =
        lattice->renewal ? keyed_reset_before(lattice, place) : even_reset_before(lattice, place);
    ResetTurn turn = {(int)wrapped(reset.number, 2), place == reset.from,
                      .share = (float)((place - reset.from) / (reset.to - reset.from))};
    turn.counts[turn.latest] = (int)reset.number;
    turn.counts[!turn.latest] =
        (int)wrapped(reset.number - 1, lattice->period > 0 ? lattice->resets : 0);
    return turn;
}
