// Each kernel writes rows of results for print_bits.c, one column for each work-item.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define ROW(bits) out[row++ * get_global_size(0) + column] = (bits)
#define BEGIN                                                 \
  const int column = get_global_id(0) - get_global_offset(0); \
  int row = 0

constant float special[16] = {0.0f,
                              -0.0f,
                              1,
                              -1,
                              INFINITY,
                              -INFINITY,
                              __builtin_nanf("1"),
                              -__builtin_nansf("2"),
                              FLT_MIN,
                              -1e-42f,
                              FLT_MAX,
                              0x1p31f,
                              -0x1p31f,
                              0x1p32f,
                              0x1p63f,
                              0.5f};

static ulong scramble(ulong x) {
  x = (x ^ x >> 31) * 0x9E3779B97F4A7C15;
  return (x ^ x >> 29) * 0xBF58476D1CE4E5B9;
}

// Every pair of special values, then moderate numbers and arbitrary bits in turn.
#define OPERAND(type, bits, which)                                                           \
  (column < 256 ? (type)special[column >> 4 * which & 15]                                    \
   : column & 1 ? as_##type((bits)(scramble(2 * column + which) >> (64 - 8 * sizeof(bits)))) \
                : (type)((int)(scramble(2 * column + which) >> 32) * 0x1p-28f))

#define BASIC(T, U)                                   \
  BEGIN;                                              \
  const T x = OPERAND(T, U, 0), y = OPERAND(T, U, 1); \
  ROW(as_##U(x *y + x));                              \
  ROW(as_##U(-(x / y - x)));                          \
  ROW(as_##U(fma(x, y, x)));                          \
  ROW(as_##U(sqrt(x)));                               \
  ROW(as_##U(fmin(x, y)));                            \
  ROW(as_##U(fmax(x, y)));                            \
  ROW(as_##U(copysign((T)1, x *y)));                  \
  ROW(as_##U(floor(x) + rint(y)));                    \
  ROW((uint)(int)x ^ (ulong)(uint)y << 32);           \
  ROW((long)x ^ (ulong)y);                            \
  ROW((uchar)x ^ (ushort)(short)y << 8)

#define FUNCTIONS(U)      \
  ROW(as_##U(rsqrt(x)));  \
  ROW(as_##U(exp(x)));    \
  ROW(as_##U(log(x)));    \
  ROW(as_##U(sin(x)));    \
  ROW(as_##U(pow(x, y))); \
  ROW(as_##U(fmod(x, y)))

kernel void floats(global ulong *out) {
  BASIC(float, uint);
  FUNCTIONS(uint);
  ROW(as_uint(atan2(x, y)));
  ROW(as_uint(native_rsqrt(x) + half_recip(y)));
  ROW(as_uint(native_exp(x / 8) + native_log(y)));
  ROW(as_ulong(normalize((float2)(x, y))));
  ROW(as_ushort((half)x));
  ROW(as_uint((float)scramble(column)));
  float sum = 0;
  for (int i = 0; i < (column & 7); i++) sum += x * i - y;
  ROW(as_uint(sum));
}

kernel void doubles(global ulong *out) {
  BASIC(double, ulong);
  FUNCTIONS(ulong);
  ROW(as_uint((float)x) ^ (ulong)as_ushort((half)y) << 32);
}

kernel void halves(global ulong *out) { BASIC(half, ushort); }

// What the option promises, for operands that the compiler cannot see. Each row must be zeros.
kernel void promises(global ulong *out) {
  BEGIN;
  const float zero = as_float((uint)out[column]), huge = zero + 1e20f, nan = as_float(as_uint(zero) | 0xFF800123);
  const float4 moved = (float4)(zero, 1, 2, nan);
  float4 added = moved;
  added.xyz += 1;
  ROW(as_uint(zero / zero) != 0x7FC00000 || as_uint(nan * (zero + 1)) != 0x7FC00000 ||
      as_uint(-(nan + 1)) != 0xFFC00000);
  ROW(as_uint(added.w) != 0xFF800123 || as_uint(column & 1 ? nan : nan + 1) != (column & 1 ? 0xFF800123 : 0x7FC00000));
  ROW(as_uint(fmin(zero, -zero)) != 1U << 31 || as_uint(fmax(-zero, zero)) != 0 || fmin(nan, huge) != huge);
  ROW((int)huge != INT_MAX || (int)-huge != INT_MIN || (uint)-huge != 0 || (ulong)huge != ULONG_MAX || (int)nan != 0);
  float known = -1e20f;
  ROW((int)known != INT_MIN || (uchar)huge != 255);
  ROW(mad(zero + 0x1.001p0f, zero + 0x1.001p0f, -1) != 0x1p-11f);
}
