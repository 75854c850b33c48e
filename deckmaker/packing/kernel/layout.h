// The limits on a layout, and the poses that follow from it.
#pragma once

#include "card.h"

// How far a symbol may stray from its rung to fill a space, as a logarithm: about 15%.
static const float MOST_DRIFT = 0.14f;

// The em on the standard card, in millimetres. Beyond it a digit reads as a shape.
static const float LARGEST_TYPE = 20;

// The end rungs are fixed. The others stay near their places, and in order.
static void keep_to_ladder(const Card *card, Four *places) {
    int top = card->count - 1;
    float sizes[MOST_SYMBOLS];
    for (int n = 1; n < top; n++) {
        float size = card->symbols[n].rung + within(places[n][DRIFT], -MOST_DRIFT, MOST_DRIFT);
        size = within(size, 0, card->symbols[top].rung);
        int at = n;
        for (; at > 1 && sizes[at - 1] > size; at--) sizes[at] = sizes[at - 1];
        sizes[at] = size;
    }
    for (int n = 1; n < top; n++) places[n][DRIFT] = sizes[n] - card->symbols[n].rung;
    places[0][DRIFT] = places[top][DRIFT] = 0;
}

static void limit_type(const Card *card, Layout *layout) {
    float excess = 1;
    for (int n = 0; n < card->count; n++) {
        float type = card->symbols[n].pin ? 0 : layout->poses[n].radius * card->symbols[n].em;
        excess = greater(excess, type / (LARGEST_TYPE * card->room->unit));
    }
    if (excess == 1) return;
    layout->scale -= logarithm(excess);
    for (int n = 0; n < card->count; n++)
        if (!card->symbols[n].pin) layout->poses[n].radius /= excess;
}

// Brings the unknowns within their limits, and the poses up to date.
void EXPORTED(constrain)(const Card *card, Layout *layout) {
    keep_to_ladder(card, layout->places);
    Four angles[MOST_SYMBOLS / 4] = {}, sizes[MOST_SYMBOLS / 4] = {};
    for (int n = 0; n < card->count; n++) {
        const Symbol *symbol = &card->symbols[n];
        Four *place = &layout->places[n];
        if (card->most_turn < PI)
            (*place)[ANGLE] = within((*place)[ANGLE], -card->most_turn, card->most_turn);
        ((float *)angles)[n] = (*place)[ANGLE];
        ((float *)sizes)[n] = layout->scale + symbol->climb * (symbol->rung + (*place)[DRIFT]);
    }
    Four cos[MOST_SYMBOLS / 4], sin[MOST_SYMBOLS / 4];
    for (int n = 0; 4 * n < card->count; n++) {
        turn(angles[n], &cos[n], &sin[n]);
        sizes[n] = exponentials(sizes[n]);
    }
    for (int n = 0; n < card->count; n++) {
        const Symbol *symbol = &card->symbols[n];
        layout->poses[n] = symbol->pin ? *symbol->pin : (Pose){
            .x = layout->places[n][X],
            .y = layout->places[n][Y],
            .cos = ((float *)cos)[n],
            .sin = ((float *)sin)[n],
            .radius = symbol->radius * ((float *)sizes)[n],
        };
    }
    layout->poses[card->count] = (Pose){.cos = 1, .radius = card->room->radius};
    limit_type(card, layout);
}
