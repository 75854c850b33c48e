// Where symbols press on each other and on the walls, and the forces that result.
//
// A contact is a probe of one symbol, the prober, in the field of another body, the obstacle. If it
// falls short of its clearance it acts as a spring, whose energy is half the shortfall squared.
#pragma once

#include "fields.h"

// Two symbols probe each other, but walls have no probes, so their springs count twice.
static const float WALL_STIFFNESS = 2;

typedef struct {
    int prober, obstacle;
    Field field;
    float clearance, stiffness;
    int first, end;  // Its contacts, in fours.
} Pair;

// The probes near enough to an obstacle to touch it within the next few steps.
static struct {
    int count;
    Pair pairs[MOST_SYMBOLS * MOST_SYMBOLS];
    Four x[MOST_SYMBOLS * MOST_SYMBOLS * MOST_PROBES / 4];
    Four y[MOST_SYMBOLS * MOST_SYMBOLS * MOST_PROBES / 4];
} contacts;

// Lists the probes that are `near` the obstacle, and returns how many fours they take.
static int list_probes(const Symbol *symbol, const Pair *pair, View view, int probes, float near) {
    float *xs = (float *)&contacts.x[pair->first], *ys = (float *)&contacts.y[pair->first];
    int count = 0;
    for (int n = 0; n < probes / 4; n++) {
        Four x = symbol->probe_x[n], y = symbol->probe_y[n];
        int hits = wasm_i32x4_bitmask(distances_in(pair->field, view, x, y) < near);
        for (; hits; hits &= hits - 1, count++) {
            int probe = 4 * n + __builtin_ctz(hits);
            xs[count] = ((const float *)symbol->probe_x)[probe];
            ys[count] = ((const float *)symbol->probe_y)[probe];
        }
    }
    // Spare places hold "not a number", which never falls short of anything.
    for (; count % 4; count++) xs[count] = ys[count] = __builtin_nanf("");
    return count / 4;
}

// Lists which of each symbol's first `probes` are within `reach` of falling short.
static void find_contacts(const Card *card, const Pose *poses, int probes, float reach) {
    int walls = card->count, end = 0;
    contacts.count = 0;
    for (int prober = 0; prober < card->count; prober++) {
        for (int obstacle = 0; obstacle <= walls; obstacle++) {
            const Pose *ours = &poses[prober], *theirs = &poses[obstacle];
            float clearance = card->clearance[prober * (walls + 1) + obstacle];
            Pair pair = {prober, obstacle, card->room->field, clearance, WALL_STIFFNESS, end};
            if (obstacle != walls) {
                float apart = length(ours->x - theirs->x, ours->y - theirs->y);
                float space = apart - ours->radius - theirs->radius;
                if (obstacle == prober || space > clearance + reach) continue;
                pair.field = card->symbols[obstacle].field;
                pair.stiffness = 1;
            }
            float near = (clearance + reach) / theirs->radius;
            end += list_probes(&card->symbols[prober], &pair, view_of(ours, theirs), probes, near);
            pair.end = end;
            if (end > pair.first) contacts.pairs[contacts.count++] = pair;
        }
    }
}

static inline Four where(v128_t chosen, Four values) { return (Four)(chosen & (v128_t)values); }

static float spring_energy(const Pose *poses) {
    Four energy = 0;
    for (const Pair *pair = contacts.pairs; pair < contacts.pairs + contacts.count; pair++) {
        const Pose *obstacle = &poses[pair->obstacle];
        View view = view_of(&poses[pair->prober], obstacle);
        for (int n = pair->first; n < pair->end; n++) {
            Four distance = distances_in(pair->field, view, contacts.x[n], contacts.y[n]);
            Four shortfall = greaters(0, pair->clearance - distance * obstacle->radius);
            energy += pair->stiffness / 2 * shortfall * shortfall;
        }
    }
    return total(energy);
}

// Adds how fast the energy falls with each body's x, y, angle and the logarithm of its size.
static void add_spring_forces(const Pose *poses, Four *forces) {
    for (const Pair *pair = contacts.pairs; pair < contacts.pairs + contacts.count; pair++) {
        const Pose *obstacle = &poses[pair->obstacle];
        View view = view_of(&poses[pair->prober], obstacle);

        // The springs as the obstacle sees them: in its units, and about its centre.
        Four push_x = 0, push_y = 0, twist = 0, stretch = 0, swell = 0;
        float radius = obstacle->radius, clearance = pair->clearance / radius;
        for (int n = pair->first; n < pair->end; n++) {
            Four x = seen_x(view, contacts.x[n], contacts.y[n]);
            Four y = seen_y(view, contacts.x[n], contacts.y[n]);
            Planes planes = look_up(pair->field, x, y);
            v128_t is_short = planes.distance < clearance;
            Four shortfall = where(is_short, clearance - planes.distance);
            Four along_x = shortfall * planes.slope_x, along_y = shortfall * planes.slope_y;
            push_x += along_x;
            push_y += along_y;
            twist += where(is_short, x * along_y - y * along_x);
            stretch += where(is_short, x * along_x + y * along_y);
            swell += shortfall * planes.height;
        }

        // Turn the push to the card's axes, and take the prober's moments about its own centre.
        Four x = obstacle->cos * push_x - obstacle->sin * push_y;
        Four y = obstacle->sin * push_x + obstacle->cos * push_y;
        Four own_twist = twist - (view.e * push_y - view.f * push_x);
        Four own_swell = stretch - (view.e * push_x + view.f * push_y);
        float strength = pair->stiffness * radius;
        forces[pair->prober] += strength * totals(x, y, radius * own_twist, radius * own_swell);
        forces[pair->obstacle] -= strength * totals(x, y, radius * twist, -radius * swell);
    }
}
