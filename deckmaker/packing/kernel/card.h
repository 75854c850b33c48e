// One card as the kernel sees it. ../arrangement.py writes these records, so change both.
#pragma once

#include "numbers.h"

#define EXPORTED(name) __attribute__((export_name(#name))) name

enum { MOST_SYMBOLS = 20, MOST_PROBES = 128 };

// The table of fields.py.
typedef const Four *Field;

// Where a body lies, in millimetres. `radius` is that of a symbol's enclosing circle.
typedef struct {
    float x, y, cos, sin, radius;
} Pose;

typedef struct {
    Field field;
    const Four *probe_x, *probe_y;
    const float *outline_x, *outline_y;
    int points;
    float spacing, area;      // At radius 1.
    float rung;               // On the ladder of sizes, as a logarithm.
    float radius, climb, em;  // See sizes.py.
    const Pose *pin;          // If there is one, it overrules the layout.
} Symbol;

typedef struct {
    Field field;
    float radius, area, unit, margin;  // See room.py.
    int spots;                         // A multiple of four.
    const float *spot_x, *spot_y, *spot_depth;
} Room;

typedef struct {
    int count;
    const Symbol *symbols;
    const Room *room;
    // A row for each symbol: the distance to keep from each other one and, last, from the walls.
    const float *clearance;
    float most_turn;
} Card;

// The unknowns of a place. A symbol's radius grows with exp(scale + climb × (rung + drift)).
enum { X, Y, ANGLE, DRIFT };

typedef struct {
    Four places[MOST_SYMBOLS];
    Pose poses[MOST_SYMBOLS + 1];  // These follow from the rest. The room's comes last.
    float scale;
} Layout;
