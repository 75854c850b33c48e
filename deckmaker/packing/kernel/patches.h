// Empty patches: what makes a full card look lopsided. They are sampled at the room's spots.
#pragma once

#include "fields.h"

// A patch no wider than this passes for ordinary space between symbols.
static const float UNNOTICED = 10;

// The empty circle about a spot.
typedef struct {
    float x, y;
    float excess;  // By how much it is wider than what goes unnoticed.
    int nearest;   // The symbol.
} Patch;

// Those about four spots, from `first` on.
static void find_patches(const Card *card, const Pose *poses, int first, Patch patches[4]) {
    const Room *room = card->room;
    Four x = *(const Four *)&room->spot_x[first], y = *(const Four *)&room->spot_y[first];
    Four least = INFINITY;
    v128_t nearest = {};
    for (int n = 0; n < card->count; n++) {
        Four distances = distances_from(card->symbols[n].field, &poses[n], x, y);
        nearest = wasm_v128_bitselect(wasm_i32x4_splat(n), nearest, distances < least);
        least = lessers(least, distances);
    }
    Four radius = lessers(least, *(const Four *)&room->spot_depth[first] + room->margin);
    Four excess = 2 * radius / room->unit - UNNOTICED;
    for (int n = 0; n < 4; n++) patches[n] = (Patch){x[n], y[n], excess[n], nearest[n]};
}

static Patch widest_patch(const Card *card, const Pose *poses) {
    Patch patches[4], widest = {.excess = -INFINITY};
    for (int first = 0; first < card->room->spots; first += 4) {
        find_patches(card, poses, first, patches);
        for (int n = 0; n < 4; n++)
            if (patches[n].excess > widest.excess) widest = patches[n];
    }
    return widest;
}

// A force on each symbol: every patch draws the symbol nearest to it.
static void find_pulls(const Card *card, const Pose *poses, float strength, Four *pulls) {
    Patch patches[4];
    for (int n = 0; n < card->count; n++) pulls[n] = 0;
    for (int first = 0; strength && first < card->room->spots; first += 4) {
        find_patches(card, poses, first, patches);
        for (const Patch *patch = patches; patch < patches + 4; patch++) {
            float dx = patch->x - poses[patch->nearest].x, dy = patch->y - poses[patch->nearest].y;
            float pull = strength * greater(patch->excess, 0) / (length(dx, dy) + 1e-6f);
            pulls[patch->nearest] += (Four){pull * dx, pull * dy, 0, 0};
        }
    }
}
