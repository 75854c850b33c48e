// Random starts for a relaxation: from nothing, or by one change to a layout.
#pragma once

#include "layout.h"
#include "patches.h"

// The share of the room that enclosing circles take at first.
static const float FIRST_FILL = 0.8f;

// Random spots among which each symbol takes the clearest.
enum { TRIES = 30 };

// A change shrinks the card's symbols by this logarithm, which gives them space to rearrange.
static const float DEFLATE = 0.13f;

// Swaps gain more than leaps, but never change the pattern of places.
static const float LEAP_SHARE = 0.07f;

// Swaps with one of the next two rungs, counting round. Like sizes disturb the rest less.
static const float NEAR_SHARE = 0.45f;

static uint64_t state;

// From 0 up to 1, by Knuth's linear congruential generator.
static float random_share(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 40) * 0x1p-24f;
}

static int random_below(int limit) { return (double)random_share() * limit; }

static float random_angle(const Card *card) { return (2 * random_share() - 1) * card->most_turn; }

// Drops the symbols, largest first, each on the clearest of some random spots.
static void scatter(const Card *card, Layout *layout) {
    const Room *room = card->room;
    float circles = 0;
    for (int n = 0; n < card->count; n++) {
        const Symbol *symbol = &card->symbols[n];
        float radius = symbol->radius * exponential(symbol->climb * symbol->rung);
        circles += PI * radius * radius;
        layout->places[n] = (Four){0, 0, random_angle(card), 0};
    }
    layout->scale = logarithm(FIRST_FILL * room->area / circles) / 2;
    constrain(card, layout);
    for (int n = card->count - 1; n >= 0; n--) {
        if (card->symbols[n].pin) continue;
        Pose *pose = &layout->poses[n];
        // Any spot with space enough will do, or the largest would always take the middle.
        float clearest = -INFINITY;
        for (int try = 0; try < TRIES && clearest < pose->radius; try++) {
            int spot = random_below(room->spots);
            float x = room->spot_x[spot], y = room->spot_y[spot], space = room->spot_depth[spot];
            for (int other = 0; other < card->count; other++) {
                const Pose *placed = &layout->poses[other];
                if (other > n || card->symbols[other].pin)
                    space = lesser(space, length(x - placed->x, y - placed->y) - placed->radius);
            }
            if (space > clearest) clearest = space, pose->x = x, pose->y = y;
        }
        layout->places[n].xy = (Four){pose->x, pose->y, 0, 0}.xy;
    }
}

// Two symbols change places, and each takes a new angle.
static void swap(const Card *card, Layout *layout) {
    int one = random_below(card->count), reach = random_share() < NEAR_SHARE ? 2 : card->count - 1;
    int other = (one + 1 + random_below(reach)) % card->count;
    Four here = layout->places[one], there = layout->places[other];
    layout->places[one] = (Four){there[X], there[Y], random_angle(card), here[DRIFT]};
    layout->places[other] = (Four){here[X], here[Y], random_angle(card), there[DRIFT]};
}

// One symbol moves into the widest empty patch.
static void leap(const Card *card, Layout *layout) {
    Patch patch = widest_patch(card, layout->poses);
    Four *place = &layout->places[random_below(card->count)];
    *place = (Four){patch.x, patch.y, random_angle(card), (*place)[DRIFT]};
}

static void change(const Card *card, Layout *layout) {
    (random_share() < LEAP_SHARE ? leap : swap)(card, layout);
    layout->scale -= DEFLATE;
}
