// The distance fields of fields.py: how they are measured, and read at four points at once.
#pragma once

#include "card.h"

enum { CELLS = 80 };
static const float SPAN = 1.4f;

// From the centre of each cell to the nearest of the points, row after row.
void EXPORTED(measure_field)(const float *xs, const float *ys, int points, Four *distances) {
    const float cell = 2 * SPAN / CELLS;
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column += 8) {
            float y = (row + 0.5f) * cell - SPAN;
            // Two at a time, or each comparison would wait for the one before.
            Four x = (column + (Four){0.5f, 1.5f, 2.5f, 3.5f}) * cell - SPAN;
            Four left = INFINITY, right = INFINITY;
            for (int n = 0; n < points; n++) {
                Four dy = y - (Four)ys[n], dx = x - xs[n], further = dx + 4 * cell;
                left = lessers(left, dx * dx + dy * dy);
                right = lessers(right, further * further + dy * dy);
            }
            *distances++ = __builtin_elementwise_sqrt(left);
            *distances++ = __builtin_elementwise_sqrt(right);
        }
    }
}

// The planes that touch the signed distance near the points, and that distance.
typedef struct {
    Four slope_x, slope_y, height, distance;
} Planes;

// Added to a small number, this rounds it and leaves it in the low bits, faster than a conversion.
static const float ROUNDER = 0x1.8p23f;

static inline v128_t cell_along(Four coordinate) {
    Four cell = coordinate * (CELLS / (2 * SPAN)) + (CELLS - 1) / 2.f;
    return (v128_t)(lessers(CELLS - 1, greaters(0, cell)) + ROUNDER) & 0xff;
}

static inline Planes look_up(Field field, Four x, Four y) {
    v128_t cells = cell_along(y) * CELLS + cell_along(x);
    Rows rows = transposed(field[cells[0]], field[cells[1]], field[cells[2]], field[cells[3]]);
    Planes planes = {rows.first, rows.second, rows.third};
    planes.distance = planes.slope_x * x + planes.slope_y * y + planes.height;
    return planes;
}

// How one body sees another: the other's (x, y) lies at (ax - by + e, bx + ay + f) in its field.
typedef struct {
    float a, b, e, f;
} View;

static inline View view_of(const Pose *seen, const Pose *from) {
    float shrink = 1 / from->radius, cos = from->cos * shrink, sin = from->sin * shrink;
    float dx = seen->x - from->x, dy = seen->y - from->y;
    return (View){
        .a = (seen->cos * cos + seen->sin * sin) * seen->radius,
        .b = (seen->sin * cos - seen->cos * sin) * seen->radius,
        .e = dx * cos + dy * sin,
        .f = dy * cos - dx * sin,
    };
}

static inline Four seen_x(View view, Four x, Four y) { return view.a * x - view.b * y + view.e; }
static inline Four seen_y(View view, Four x, Four y) { return view.b * x + view.a * y + view.f; }

static inline Four distances_in(Field field, View view, Four x, Four y) {
    return look_up(field, seen_x(view, x, y), seen_y(view, x, y)).distance;
}

// From a body to points of the card, in millimetres.
static inline Four distances_from(Field field, const Pose *pose, Four x, Four y) {
    const Pose card = {.cos = 1, .radius = 1};
    return distances_in(field, view_of(&card, pose), x, y) * pose->radius;
}
