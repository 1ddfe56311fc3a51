// The kernels of self_test.c.
#define CHECK(name) kernel void name(global const uint *in, global uint *out)
#define ID ((uint)get_global_id(0))
#define COUNT ((uint)get_global_size(0))

// From 0 to 1.
float fraction(uint bits) { return (bits >> 8) * 0x1p-24f; }

CHECK(store) { out[ID] = ID; }

CHECK(copy) { out[ID] = in[ID]; }

CHECK(integers) {
  uint a = in[ID], b = in[COUNT - 1 - ID];
  out[ID] = a * b + a / (b >> 12 | 1) + (int)a % 1000 + mul_hi(a, b) + rotate(a, b) + clz(b >> 9) + min((int)a, (int)b);
}

CHECK(floats) {
  float x = fraction(in[ID]), y = fraction(in[COUNT - 1 - ID]) + 1;
  out[ID] = as_uint(x * y + x / y + sqrt(y) + floor(8 * x) + fmax(x, 0.5f));
}

CHECK(maths) {
  float x = fraction(in[ID]);
  out[ID] = as_uint(exp(x) + log(x + 1) + sin(3 * x) + pow(x + 1, 1.5f) + atan(x));
}

CHECK(diverge) {
  uint steps = 0;
  for (uint n = in[ID] >> 24; n > 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
  if (steps % 3) out[ID] = steps;
}

CHECK(bytes) {
  global uchar *to = (global uchar *)out;
  to[ID] = ((global const char *)in)[ID + 1];
  if (ID % 3) to[COUNT + ID] = ID;
  ((global short *)out)[COUNT + (ID ^ 5)] = ((global const ushort *)in)[ID + 1];
}

CHECK(scatter) { out[ID * 5 % COUNT] = in[in[ID] % COUNT]; }

CHECK(reread) {
  volatile global uint *mine = out + ID;
  for (uint i = 0; i < 3; i++) *mine = *mine * 3 + in[ID];
}

CHECK(private_array) {
  uint table[40];
  for (uint i = 0; i < 40; i++) table[i] = in[ID] ^ i * i;
  table[in[ID] % 40] += 7;
  out[ID] = table[in[ID] % 37] + table[ID % 40];
}

CHECK(scan) {
  local uint sums[256];
  uint id = get_local_id(0);
  sums[id] = in[ID];
  for (uint step = 1; step < 256; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint left = id >= step ? sums[id - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[id] += left;
  }
  out[ID] = sums[id];
}

CHECK(count) {
  atomic_inc(out + (in[ID] >> 26));
  atomic_max(out + 64, in[ID]);
}

CHECK(longs) {
  ulong wide = upsample(in[ID], in[COUNT - 1 - ID]) * 0x9e3779b97f4a7c15;
  out[ID] = (wide >> ID % 64) + wide / (ID + 3);
}
