// The search for a good arrangement: scatter, relax, then hop from one arrangement to a better.
#pragma once

#include "moves.h"
#include "relax.h"

// Each hop is a race between rival starts. Most come to nothing, and that shows early, so the first
// round is rough and quick. The last can tell whether the winner beats the arrangement so far.
enum { RIVALS = 10 };

static const struct Round {
    int rivals;
    Schedule schedule;
} ROUNDS[] = {
    {RIVALS, {.steps = 18, .probes = 12, .stride = {2.5f, 1.15f}, .pressure = {78, 60}, 6}},
    {3, {.steps = 18, .probes = 20, .stride = {1.05f, 0.7f}, .pressure = {42, 30}, 6}},
    {1, {.steps = 30, .probes = 32, .stride = {0.6f, 0.2f}, .pressure = {27, 8}, 6}},
};

// Fullness worth giving up to narrow the widest empty patch by a millimetre.
static const float PATCH_COST = 0.008f;

typedef struct {
    Layout layout;
    float merit;
} Candidate;

typedef void Move(const Card *card, Layout *layout);

static Candidate *weakest(Candidate *rivals, int count) {
    Candidate *found = rivals;
    for (int n = 1; n < count; n++)
        if (rivals[n].merit < found->merit) found = &rivals[n];
    return found;
}

// The winner of a race. If it is below the bar already, its patches are not looked at.
static Candidate hop(const Card *card, const Layout *start, Move move, float bar) {
    Candidate rivals[RIVALS];
    int left = RIVALS;
    for (int n = 0; n < left; n++) {
        rivals[n].layout = *start;
        move(card, &rivals[n].layout);
    }
    for (const struct Round *round = ROUNDS; left > 1; round++) {
        for (; left > round->rivals; left--) *weakest(rivals, left) = rivals[left - 1];
        for (int n = 0; n < left; n++) {
            relax(card, &rivals[n].layout, &round->schedule);
            rivals[n].merit = fullness(card, &rivals[n].layout, &round->schedule);
        }
    }
    Candidate winner = rivals[0];
    if (winner.merit > bar)
        winner.merit -= PATCH_COST * greater(widest_patch(card, winner.layout.poses).excess, 0);
    return winner;
}

// Basin hopping: it moves on to any trial that clears a bar, and remembers its best.
void EXPORTED(search)(const Card *card, Layout *layout, int hops, float daring, uint64_t seed) {
    state = seed;
    Candidate current = hop(card, layout, scatter, -INFINITY), best = current;
    for (int done = 1; done <= hops; done++) {
        float bar = current.merit - daring * (hops - done) / hops;
        Candidate trial = hop(card, &current.layout, change, bar);
        if (trial.merit > bar) current = trial;
        if (current.merit > best.merit) best = current;
    }
    *layout = best.layout;
}
