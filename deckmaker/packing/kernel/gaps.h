// Exact gaps between whole outlines. The guarantee rests on these, not on probes or fields.
#pragma once

#include "fields.h"

// Outlines are compared in stretches of this many points, most of which are plainly far apart.
enum { STRETCH = 16 };

// Whether a point in the symbol's own frame is inside it: a ray then crosses its outline an odd
// number of times.
static bool covers(const Symbol *symbol, float x, float y) {
    const float *xs = symbol->outline_x, *ys = symbol->outline_y;
    bool inside = false;
    for (int n = 0, last = symbol->points - 1; n < symbol->points; last = n++)
        inside ^= (ys[n] > y) != (ys[last] > y) && xs[n] > x;
    return inside;
}

static bool covers_start(const Symbol *host, const Symbol *guest, View view) {
    float u = guest->outline_x[0], v = guest->outline_y[0];
    float x = seen_x(view, u, v)[0], y = seen_y(view, u, v)[0];
    return length(x, y) <= 1 && covers(host, x, y);
}

// The least square of a distance between the points of two outlines, in the frame of `theirs`.
// Only stretches whose first points are within `reach` of each other are looked at.
static float least_square(const Symbol *ours, const Symbol *theirs, View view, float reach) {
    Four least = INFINITY;
    for (int first = 0; first < ours->points; first += STRETCH) {
        Four xs[STRETCH / 4], ys[STRETCH / 4];
        for (int n = 0; n < STRETCH; n++) {
            int point = (first + n) % ours->points;
            float x = ours->outline_x[point], y = ours->outline_y[point];
            xs[n / 4][n % 4] = seen_x(view, x, y)[0], ys[n / 4][n % 4] = seen_y(view, x, y)[0];
        }
        if (length(xs[0][0], ys[0][0]) > 1 + reach) continue;
        for (int other = 0; other < theirs->points; other += STRETCH) {
            const float *x = theirs->outline_x + other, *y = theirs->outline_y + other;
            if (length(xs[0][0] - *x, ys[0][0] - *y) > reach) continue;
            for (int m = 0; m < STRETCH && other + m < theirs->points; m++) {
                for (int n = 0; n < STRETCH / 4; n++) {
                    Four dx = xs[n] - x[m], dy = ys[n] - y[m];
                    least = lessers(least, dx * dx + dy * dy);
                }
            }
        }
    }
    return lesser(lesser(least[0], least[1]), lesser(least[2], least[3]));
}

// Exact if it is less than `ample`.
static float gap_between(const Card *card, const Pose *poses, int one, int other, float ample) {
    const Symbol *ours = &card->symbols[one], *theirs = &card->symbols[other];
    const Pose *here = &poses[one], *there = &poses[other];
    float space = length(here->x - there->x, here->y - there->y) - here->radius - there->radius;
    if (space > ample) return space;
    float spacing = greater(ours->spacing * here->radius, theirs->spacing * there->radius);
    float reach = (ample + 2 * STRETCH * spacing) / there->radius;
    View view = view_of(here, there);
    // Outlines run straight between their points, and so may come this much closer than they do.
    float square = least_square(ours, theirs, view, reach) * there->radius * there->radius
        - spacing * spacing / 2;
    // Outlines that do not meet overlap only if one lies wholly inside the other.
    if (square < 0 || covers_start(theirs, ours, view)) return -spacing;
    return covers_start(ours, theirs, view_of(there, here)) ? -spacing : __builtin_sqrtf(square);
}

// Fills a table that is laid out like the card's clearances, all but the column for the walls.
void EXPORTED(measure_gaps)(const Card *card, const Layout *layout, float ample, float *table) {
    int row = card->count + 1;
    for (int one = 0; one < card->count; one++) {
        table[one * row + one] = INFINITY;
        for (int other = 0; other < one; other++) {
            float gap = gap_between(card, layout->poses, one, other, ample);
            table[one * row + other] = table[other * row + one] = gap;
        }
    }
}
