// Arithmetic. WebAssembly has no sine or logarithm, and these short series give the same bits on
// every processor.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <wasm_simd128.h>

#define PI 3.14159265f
#define INFINITY __builtin_inff()

// Four numbers that one instruction works on.
typedef float Four __attribute__((ext_vector_type(4)));

static inline Four lessers(Four a, Four b) { return (Four)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
static inline Four greaters(Four a, Four b) { return (Four)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
static inline float lesser(float a, float b) { return lessers(a, b)[0]; }
static inline float greater(float a, float b) { return greaters(a, b)[0]; }
static inline float within(float x, float low, float high) { return lesser(greater(x, low), high); }
static inline float length(float x, float y) { return __builtin_sqrtf(x * x + y * y); }
static inline float total(Four parts) { return (parts[0] + parts[2]) + (parts[1] + parts[3]); }

typedef struct {
    Four first, second, third, fourth;
} Rows;

// In shuffles that processors have one instruction for.
static inline Rows transposed(Four a, Four b, Four c, Four d) {
    v128_t ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    v128_t cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    v128_t ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    v128_t cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    return (Rows){
        (Four)wasm_i64x2_shuffle(ab_low, cd_low, 0, 2),
        (Four)wasm_i64x2_shuffle(ab_low, cd_low, 1, 3),
        (Four)wasm_i64x2_shuffle(ab_high, cd_high, 0, 2),
        (Four)wasm_i64x2_shuffle(ab_high, cd_high, 1, 3),
    };
}

static inline Four totals(Four a, Four b, Four c, Four d) {
    Rows rows = transposed(a, b, c, d);
    return (rows.first + rows.second) + (rows.third + rows.fourth);
}

// The cosine and the sine, from a series for half of the angle.
static inline void turn(Four angle, Four *cos, Four *sin) {
    Four x = angle / 2 - PI * __builtin_elementwise_roundeven(angle / (2 * PI)), square = x * x;
    Four c = 1 + square * (-1 / 2.f + square * (1 / 24.f - square / 720));
    Four s = x * (1 + square * (-1 / 6.f + square / 120));
    Four norm = c * c + s * s;
    *cos = (c * c - s * s) / norm;
    *sin = 2 * c * s / norm;
}

static inline Four exponentials(Four power) {
    Four halvings = __builtin_elementwise_roundeven(power * 1.44269504f);
    Four x = power - halvings * 0.69314718f;
    Four rest = 1 + x * (1 + x * (1 / 2.f + x * (1 / 6.f + x * (1 / 24.f + x * (1 / 120.f)))));
    return rest * (Four)((wasm_i32x4_trunc_sat_f32x4((v128_t)halvings) + 127) << 23);
}

static inline float exponential(float power) { return exponentials(power)[0]; }

static float logarithm(float value) {
    // A float's bits, read as a whole number, are nearly its logarithm. Halley's method goes on.
    float guess = (__builtin_bit_cast(int32_t, value) * 0x1p-23f - 127) * 0.69314718f;
    for (int n = 0; n < 2; n++) {
        float reached = exponential(guess);
        guess += 2 * (value - reached) / (value + reached);
    }
    return guess;
}
