// Each kernel must give the same bits from source, SPIR-V and SPIR. It runs as 2 groups of 32 work-items.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define KERNEL(name) kernel void name(global uint *restrict out, const global uint *in, IMAGES)
#define IMAGES read_only image2d_t picture, write_only image2d_t canvas, sampler_t sampler
#define ID get_global_id(0)
#define START                                              \
  const uint u = in[ID], v = in[ID + 64];                  \
  const int i = u, j = v;                                  \
  const float x = (i % 1000) / 64.0f, y = v % 999 + 0.25f; \
  const float4 f4 = (float4)(x, y, -x, 1);                 \
  const int4 i4 = (int4)(i, j, i >> 9, j >> 20);           \
  out += ID * 64
#define PUT(value) *out++ = (value)
#define PUT_FLOAT(value) PUT(as_uint(value))
#define PUT_VECTOR(value) vstore4(as_uint4(value), 0, out), out += 4

KERNEL(work_items) {
  START;
  PUT(get_work_dim()), PUT(get_global_size(0)), PUT(get_local_id(0)), PUT(get_local_size(0)), PUT(get_group_id(0));
  PUT(get_num_groups(0)), PUT(get_global_offset(0)), PUT(get_enqueued_local_size(0)), PUT(get_global_linear_id());
  PUT(get_local_linear_id()), PUT(get_local_size(u % 3)), PUT(get_global_id(1));
}

KERNEL(integers) {
  START;
  PUT(i / (j | 1)), PUT(u % (v | 1)), PUT(i % 7), PUT(i >> j), PUT(u >> v), PUT(u << v), PUT(~u ^ (v & 77));
  PUT(i < j), PUT(u < v), PUT(abs(i)), PUT(abs_diff(i, j)), PUT(abs_diff(u, v)), PUT(add_sat(i, j)), PUT(sub_sat(u, v));
  PUT(hadd(i, j)), PUT(rhadd(u, v)), PUT(clamp(i, -99, 1 << 29)), PUT(clz(u >> 5)), PUT(ctz(u)), PUT(popcount(u));
  PUT(mad_hi(i, j, 3)), PUT(mul_hi(u, v)), PUT(mad_sat(i, j, 5)), PUT(min(i, j)), PUT(max(u, v)), PUT(rotate(u, v));
  PUT(mad24(i >> 9, j >> 9, 1)), PUT(upsample((short)i, (ushort)j)), PUT(((ulong)u * v) >> 31),
      PUT(bitselect(u, v, ~u));
  PUT_VECTOR(i4 > 0 ? i4 : -i4.wzyx);
  PUT_VECTOR(select(i4, i4.yyxx, i4.zwxy));
  PUT_VECTOR(shuffle2(i4, i4 * 3, as_uint4(i4)));
  PUT(any(i4)), PUT(all(i4)), PUT(i4[u % 4]);
}

KERNEL(reals) {
  START;
  int exponent;
  float whole;
  PUT_FLOAT(x / y), PUT_FLOAT(fmod(y, x)), PUT_FLOAT(sin(x)), PUT_FLOAT(pow(y, x)), PUT_FLOAT(pown(x, j % 5));
  PUT_FLOAT(ldexp(x, i % 9)), PUT_FLOAT(frexp(x, &exponent)), PUT(exponent), PUT_FLOAT(fract(x, &whole));
  PUT_FLOAT(whole), PUT_FLOAT(remquo(y, x, &exponent)), PUT(exponent), PUT(ilogb(y)), PUT_FLOAT(native_exp(x));
  PUT_FLOAT(half_log(y)), PUT_FLOAT(mix(x, y, 0.25f)), PUT_FLOAT(smoothstep(0.0f, 9.0f, x)), PUT_FLOAT(max(x, y));
  PUT_FLOAT(dot(f4, f4.wzyx)), PUT_FLOAT(length(f4.xyz)), PUT_FLOAT((float)sqrt((double)y)), PUT_FLOAT((half)x * 3.0f);
  PUT_VECTOR(cross(f4, f4.yzxw));
  PUT_VECTOR(clamp(f4, -1.0f, 2.0f));
  PUT_VECTOR(fmax(f4, x));
  const float any_float = as_float(u % 3 ? u : u | 0x7F800000) * (v % 2 ? 1 : 0x1p-100f);
  PUT(isnan(any_float)), PUT(isinf(any_float)), PUT(isfinite(any_float)), PUT(isnormal(any_float)), PUT(signbit(x));
  PUT(any_float != y), PUT(any_float >= y), PUT(isunordered(any_float, y)), PUT(islessgreater(any_float, y));
}

KERNEL(conversions) {
  START;
  PUT((int)x), PUT((uint)y), PUT((char)i), PUT((ushort)i), PUT_FLOAT((float)i), PUT_FLOAT((float)u);
  PUT(convert_int_rte(x)), PUT(convert_int_rtn(x)), PUT(convert_uchar_sat(y)), PUT(convert_char_sat(u >> 24));
  PUT(convert_uint_sat(i)), PUT(convert_int_sat(u)), PUT_FLOAT(convert_float_rtp(i)), PUT_FLOAT(convert_float_rtz(u));
  PUT(as_uint(convert_uchar4_sat_rte(f4))), PUT(as_ulong(i4.xy) >> 17), PUT(as_uchar4(u).z);
  vstore_half_rtz(y / 3, 0, (global half *)out++);
  vstorea_half4(f4, 0, (global half *)(out + 1));
  out += 3;
  PUT_FLOAT(vload_half(1, (global half *)(out - 2)));
  PUT_VECTOR((uint4)(vload3(ID, in), 0));
}

typedef struct record {
  char tag;
  float4 position;
  short counts[3];
} record;

constant record records[] = {{1, (float4)(1, 2, 3, 4), {5, 6, 7}}, {2, (float4)(0), {8, 9, 10}}};

static record bumped(record r, int which) {
  r.counts[which]++;
  return r;
}

static uint first_of(const uint *generic_pointer) { return *generic_pointer; }

KERNEL(memory_and_control) {
  START;
  record r = records[u % 2];
  const record s = bumped(r, v % 3);
  PUT(r.counts[v % 3]), PUT(s.counts[v % 3]), PUT(s.tag), PUT_FLOAT(s.position.y);
  uint table[9] = {0};
  for (uint n = 0; n < v % 20; n++) {
    if (n == u % 16) break;
    table[(n * u) % 9] += n;
  }
  PUT(table[u % 9]), PUT(first_of(table + 2)), PUT(first_of(in + 1));
  switch (u % 6) {
    case 0:
    case 2: PUT(11); break;
    case 3: PUT(v);
    default: PUT(12);
  }
}

KERNEL(groups) {
  START;
  local uint shared[32], total;
  if (get_local_id(0) == 0) total = 0;
  event_t copied = async_work_group_copy(shared, in, 32, 0);
  wait_group_events(1, &copied);
  PUT(shared[31 - get_local_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&total, u);
  atomic_xor(&shared[0], v);
  atomic_min((local int *)&shared[1], i);
  atomic_max(&shared[2], u);
  barrier(CLK_LOCAL_MEM_FENCE);
  PUT(total), PUT(shared[0]), PUT(shared[1]), PUT(shared[2]);
  atomic_cmpxchg(out, 0, u);
  atomic_cmpxchg(out++, 0, v);
  PUT(work_group_reduce_add(u)), PUT(work_group_scan_inclusive_min(i)), PUT(work_group_broadcast(u, 3));
  PUT(get_sub_group_local_id()), PUT(get_sub_group_size()), PUT(get_num_sub_groups()), PUT(get_sub_group_id());
  PUT(sub_group_reduce_max(u)), PUT_FLOAT(sub_group_scan_exclusive_add(x)), PUT(sub_group_broadcast(u, 5));
  PUT(sub_group_shuffle(u, v % 16)), PUT(sub_group_shuffle_xor(u, 1)), PUT(sub_group_ballot(i > 0).x);
  PUT(sub_group_non_uniform_reduce_xor(u)), PUT(sub_group_clustered_reduce_add(u, 4)), PUT(sub_group_elect());
}

// An optimiser rewrites each of these.
KERNEL(indices) {
  START;
  const int lane = get_local_id(0), divisor = v % 50 + 1;
  long16 widest = (long16)(i);
  PUT(widest[u % 16]), PUT(in[lane + 2]), PUT(in[3 * lane]), PUT(in[40 - lane]);
  PUT(i / 20), PUT(i % 20), PUT(lane + i % 20), PUT(i / divisor), PUT(i % divisor), PUT(u / 7), PUT(u % 7);
  uint sum = 0;
  for (int n = ID; n < 200 + divisor; n += get_global_size(0)) sum += in[n];
  PUT(sum);
  for (int n = 0; n < divisor; n++) sum = sum * 3 + in[lane + 4 * n] + in[(int)ID + n];
  PUT(sum);
}

constant sampler_t repeating = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

KERNEL(images) {
  START;
  PUT_VECTOR(read_imagef(picture, repeating, (float2)(x, y)));
  PUT_VECTOR(read_imagef(picture, sampler, (int2)(i % 11, j % 11)));
  PUT_VECTOR(read_imagef(picture, (int2)(u % 8, v % 4)));
  PUT(get_image_width(picture)), PUT(get_image_dim(picture).y), PUT(get_image_channel_order(picture));
  write_imagei(canvas, (int2)(ID % 8, ID / 8), i4 >> 23);
}
