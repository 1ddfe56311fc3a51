// What differs between platforms: layouts, calls, atomics, and arithmetic that an instruction set may lack.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define ID get_global_id(0)

kernel void saxpy(global float *y, global const float *x) { y[ID] += 3 * x[ID]; }

kernel void brighten(global uchar *out, global const uchar *in) { out[ID] = add_sat(in[ID], (uchar)40); }

typedef struct mixed {
  int tag;
  float4 vector;
  char letter;
  long number;
} mixed;

constant mixed table[] = {{1, (float4)(2), 3, 4}, {5, (float4)(6, 7, 8, 9), 10, 11}};

kernel void read_structs(global long *out, global const mixed *in) {
  const mixed own = in[ID], shared = table[own.tag];
  out[ID] = own.vector.y + own.letter + own.number + shared.vector.w + shared.number + sizeof(mixed) + sizeof(size_t);
}

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void sum(global long *totals, global const int *in) {
  local int parts[64];
  const size_t item = get_local_id(0);
  parts[item] = in[ID];
  for (size_t step = 32; step; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) parts[item] += parts[item + step];
  }
  const int of_sub_group = sub_group_reduce_add(in[ID]);
  if (!item) atom_add(&totals[0], (long)parts[0] << 20);
  if (!get_sub_group_local_id()) atomic_add((global int *)&totals[1], of_sub_group);
}

kernel void diverge(global long *out, global const long *in) {
  const long x = in[ID];
  int steps = 0, digits[10] = {0};
  for (uint n = x % 1000 + 1002; n != 1; steps++) {
    digits[n % 10]++;
    n = n % 2 ? 3 * n + 1 : n / 2;
  }
  out[ID] =
      x / steps + (ulong)x % (ID + 1) + (int)x / (steps - 200) + digits[ID % 10] + (long)(float)x + (long)(double)x;
}

kernel void exact_floats(global float8 *out, global const float *in) {
  const float x = in[ID], y = in[ID ^ 1];
  out[ID] = (float8)(floor(x), ceil(x), trunc(x), rint(x), round(x), fmin(x, y), fmax(x, y), sqrt(x));
}

kernel void exact_doubles(global double8 *out, global const double *in) {
  const double x = in[ID], y = in[ID ^ 1];
  out[ID] = (double8)(floor(x), ceil(x), trunc(x), rint(x), round(x), fmin(x, y), fmax(x, y), sqrt(x));
}

kernel void fuse(global double *out, global const double *in) {
  const double3 x = vload3(ID, in);
  out[2 * ID] = fma(x.s0, x.s1, x.s2);
  out[2 * ID + 1] = fma((float)x.s0, (float)x.s1, (float)x.s2);
}

kernel void approximate(global float8 *out, global const float *in) {
  const float x = in[ID];
  out[ID] = (float8)(rsqrt(x), log(x), sin(x), exp(1 / (1 + x)), pow(x, 0.3f), atan(x), cbrt(x), fmod(x, 0.7f));
}

kernel void near_underflow(global float4 *out, global const float2 *in) {
  const float2 x = in[ID];
  int quotient;
  out[ID] = (float4)(fmod(x.x, x.y), remainder(x.x, x.y), remquo(x.x, x.y, &quotient),
                     hypot(0x1p-63f, x.y > 0 ? 0x3p-65f : x.x));
}

kernel void load_halves(global float *out, global const half *in) { out[ID] = vload_half(ID, in); }

kernel void store_halves(global half *out, global const double *in) {
  vstore_half((float)in[ID], 2 * ID, out);
  vstore_half(in[ID], 2 * ID + 1, out);
}

kernel void use_halves(global half4 *out, global const half *in) {
  const half x = in[ID];
  out[ID] = (half4)(x * x, -floor(x), fmax(fabs(x), 2.0h), (half)(isnormal(x) + (x < 1)));
}

kernel void halve(global float *out, global const float *in) { out[ID] = in[ID] * 0.5f; }

kernel void swap_channels(write_only image2d_t out, read_only image2d_t in) {
  const int2 at = (int2)(ID, 0);
  write_imagef(out, at, read_imagef(in, at).wzyx);
}

kernel void print(global int *status, global const float *in) {
  *status = printf("kernel: %s %d %ld %.2f %.1v2hlf\n", "text", -1, 1L << 40, in[0], vload2(0, in));
}
