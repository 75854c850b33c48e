// Relaxation: pressure inflates the symbols while springs push them apart.
//
// It descends the energy `springs - pressure × log(inked area)`. High pressure squeezes symbols
// past each other; as it falls, the overlaps fade and a snug layout is left.
#pragma once

#include "contacts.h"
#include "layout.h"
#include "patches.h"

// See `Schedule` in ../arrangement.py.
typedef struct {
    int steps, probes;
    float stride[2], pressure[2];
    int steps_per_list;
    float spread;
} Schedule;

// Adam's memories of the force and of its square are short, since contacts come and go quickly.
static const float MOMENTUM = 0.65f, SMOOTHING = 0.66f;

// How far each unknown moves in a stride of 1 mm. Angle and drift are divided by the radius.
static const float TURN_RATE = 1.4f, DRIFT_RATE = 0.6f, SCALE_RATE = 0.015f;

// Strides that a probe is expected to travel on one list. Most steps cancel out.
static const float REACH = 2.8f;

// Even at a crawl, a probe far from its symbol's centre moves with every turn and swell.
static const float LEAST_REACH = 0.4f;

// Kingma and Ba's rule: follow the mean force, divided by its root mean square.
typedef struct {
    Four mean, square;
} Adam;

static inline Four direction(Adam *adam, Four force) {
    adam->mean += (1 - MOMENTUM) * (force - adam->mean);
    adam->square += (1 - SMOOTHING) * (force * force - adam->square);
    return adam->mean / __builtin_elementwise_sqrt(adam->square + 1e-12f);
}

static Four rates_of(const Pose *pose, float unit) {
    // Where a wide gap leaves symbols minute, they must not spin and swell without bound.
    float lever = greater(pose->radius / unit, 5);
    return (Four){unit, unit, TURN_RATE / lever, DRIFT_RATE / lever};
}

// The pressure for a whole card, such that springs yield alike on every card.
static float weight(const Card *card, float pressure) {
    return pressure * card->count / 2 * card->room->unit * card->room->unit;
}

static float ink_of(const Card *card, const Pose *poses, int n) {
    return card->symbols[n].area * poses[n].radius * poses[n].radius;
}

static float inked_area(const Card *card, const Pose *poses) {
    float area = 0;
    for (int n = 0; n < card->count; n++) area += ink_of(card, poses, n);
    return area;
}

// The factor that takes a value from its first to its last in so many steps.
static float decay(const float ends[2], int steps) {
    return exponential(logarithm(ends[1] / ends[0]) / (steps - 1));
}

void EXPORTED(relax)(const Card *card, Layout *layout, const Schedule *schedule) {
    int count = card->count;
    const Pose *poses = layout->poses;
    float unit = card->room->unit, stride = schedule->stride[0], pressure = schedule->pressure[0];
    float slowing = decay(schedule->stride, schedule->steps);
    float easing = decay(schedule->pressure, schedule->steps);
    Four rates[MOST_SYMBOLS], pulls[MOST_SYMBOLS], forces[MOST_SYMBOLS + 1];
    Adam adams[MOST_SYMBOLS], scale_adam = {};
    constrain(card, layout);
    for (int n = 0; n < count; n++) rates[n] = rates_of(&poses[n], unit), adams[n] = (Adam){};

    for (int step = 0; step < schedule->steps; step++, stride *= slowing, pressure *= easing) {
        if (step % schedule->steps_per_list == 0) {
            find_contacts(card, poses, schedule->probes, (REACH * stride + LEAST_REACH) * unit);
            find_pulls(card, poses, schedule->spread * unit, pulls);
        }
        // Pressure acts on the logarithm of a symbol's size with twice its share of the ink.
        float inflation = 2 * weight(card, pressure) / inked_area(card, poses), swelling = 0;
        for (int n = 0; n < count; n++)
            forces[n] = pulls[n] + (Four){0, 0, 0, inflation * ink_of(card, poses, n)};
        add_spring_forces(poses, forces);
        for (int n = 0; n < count; n++) {
            if (card->symbols[n].pin) continue;
            swelling += forces[n][DRIFT];
            layout->places[n] += stride * rates[n] * direction(&adams[n], forces[n]);
        }
        layout->scale += stride * SCALE_RATE * direction(&scale_adam, swelling)[0];
        constrain(card, layout);
    }
}

// The logarithm of the inked area, less what it owes to overlaps at the schedule's end.
static float fullness(const Card *card, const Layout *layout, const Schedule *schedule) {
    find_contacts(card, layout->poses, schedule->probes, 0);
    float owed = spring_energy(layout->poses) / weight(card, schedule->pressure[1]);
    return logarithm(inked_area(card, layout->poses)) - owed;
}
