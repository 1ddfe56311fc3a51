// Kernels that come close to a fault, and have none. cases.py describes the format.

// case: all_write_the_same_value
kernel void work(global int *a) {
  local int found;
  a[0] = 7;
  found = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) == 5) a[1] = found;
}

// case: all_write_the_same_struct
typedef struct {
  char tag;
  int value;
} entry;
kernel void work(global entry *a) {
  entry e;
  e.tag = 1, e.value = 2;
  a[0] = e;
}

// case: neighbouring_bytes
// arg: out u8 64
kernel void work(global uchar *a) { a[get_global_id(0)] += get_global_id(0); }

// case: words_and_then_bytes
kernel void work(global int *a) {
  local int words[16];
  words[get_local_id(0)] = a[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  ((local char *)words)[get_local_id(0)] ^= 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = words[15 - get_local_id(0)];
}

// case: a_component_each
// arg: out f32 128
kernel void work(global float4 *a) {
  int i = get_global_id(0);
  if (i % 2)
    a[i / 2].x = i;
  else
    a[i / 2].zw = (float2)(i, i);
}

// case: vectors_of_three
// arg: inout f32 256 0 9
// arg: inout f32 192 0 9
kernel void work(global float3 *padded, global float *packed) {
  local float3 tile[16];
  int i = get_global_id(0), id = get_local_id(0);
  tile[id].x = 1, tile[id].yz = padded[i].xy;
  barrier(CLK_LOCAL_MEM_FENCE);
  padded[i] = tile[15 - id] + vload3(i, packed);
  vstore3(tile[id], i, packed);
}

// case: three_components_of_four
// arg: out f32 64
kernel void work(global float *a) {
  local float4 tile[16];
  tile[get_local_id(0)].xyz = (float3)(1, 2, 3);
  barrier(CLK_LOCAL_MEM_FENCE);
  float4 v = 2 * tile[15 - get_local_id(0)];
  a[get_global_id(0)] = length(v.xyz);
}

// case: structs_with_padding
// arg: out i64 192
typedef struct {
  char tag;
  long value;
  short extra;
} entry;
kernel void work(global entry *a) {
  local entry first[16], second[16];
  int id = get_local_id(0);
  first[id].tag = 1, first[id].value = 2, first[id].extra = 3;
  barrier(CLK_LOCAL_MEM_FENCE);
  entry e = first[15 - id];
  e.value += e.tag;
  second[id] = e;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = id % 2 ? second[15 - id] : first[0];
}

// case: packed_fields_and_unaligned_vloads
// arg: inout u8 320 0 256
// arg: in f32 68 0 9
typedef struct __attribute__((packed)) {
  char tag;
  int value;
} entry;
kernel void work(global entry *a, global const float *b) { a[get_global_id(0)].value += vload4(0, b + get_global_id(0)).w; }

// case: pointers_beyond_their_buffer
// arg: out i32 64
// arg: in i32 64 0 9
kernel void work(global int *a, global const int *b) {
  global const int *from_one = b - 1, *end = b + 64;
  int i = get_global_id(0), sum = from_one[i + 1] + end[-1 - i];
  for (global const int *p = b + i; p < end; p += 16) sum += *p;
  a[i] = sum + (i < 63 ? b[i + 1] : 0) + (i > 0 && b[i - 1]);
}

// case: chosen_and_stored_pointers
// arg: out i32 64
// arg: in i32 32 0 9
// arg: in i32 64 0 9
kernel void work(global int *a, global const int *small, global const int *large) {
  global const int *local ends[2];
  int i = get_global_id(0), own[3] = {1, 2, 3}, other[5] = {4, 5, 6, 7, 8};
  if (get_local_id(0) == 0) ends[0] = small + 32, ends[1] = large + 64;
  barrier(CLK_LOCAL_MEM_FENCE);
  int *choices[] = {own, other};
  global const int *perhaps = i % 3 ? 0 : large;
  a[i] = (i < 32 ? small : large)[i] + ends[i / 32][-1 - i] + choices[i % 2][2 + 2 * (i % 2)] + (perhaps ? perhaps[i] : 0);
}

// case: aligned_by_arithmetic
// arg: out i32 80
kernel void work(global char *a) { ((global int *)(((ulong)(a + 1) + 15) & ~15UL))[get_global_id(0)] = 1; }

// case: struct_that_ends_in_any_number
// arg: inout i32 65 0 9
typedef struct {
  int count, values[1];
} list;
kernel void work(global list *a) { a->values[get_global_id(0)] = a->count; }

// case: grid_as_one_line
kernel void work(global int *a) {
  local int grid[4][4];
  local int *line = &grid[0][0];
  line[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = grid[get_local_id(0) % 4][get_local_id(0) / 4];
}

// case: struct_argument
// arg: out i32 64
// arg: i32 1 2 3 4
typedef struct {
  int values[4];
} four;
kernel void work(global int *a, four f) {
  f.values[get_global_id(0) % 4] += 1;
  a[get_global_id(0)] = f.values[get_global_id(0) / 16];
}

// case: atomics_after_a_barrier
// arg: out i32 4
kernel void work(global int *a) {
  local int count, largest;
  if (get_local_id(0) == 0) count = 0, atomic_xchg(&largest, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&count), atomic_max(&largest, get_local_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(a + get_local_id(0) % 4, count + largest);
}

// case: appending_by_ticket
// arg: out i32 65
kernel void work(global int *a) { a[1 + atomic_inc(a)] = get_global_id(0); }

// case: global_memory_within_a_group
kernel void work(global int *a) {
  int value = a[get_global_id(0) ^ 1];
  barrier(CLK_GLOBAL_MEM_FENCE);
  a[get_global_id(0)] = value;
}

// case: last_group_sums
// arg: out i32 6
kernel void work(global int *a) {
  local int is_last;
  if (get_local_id(0) == 0) {
    a[2 + get_group_id(0)] = 1 + get_group_id(0);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    is_last = atomic_inc(a) == 3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_last && get_local_id(0) < 4) atomic_add(a + 1, a[2 + get_local_id(0)]);
}

// case: one_signals_for_its_group
// arg: out i32 66
kernel void work(global int *a) {
  a[2 + get_global_id(0)] = 3;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0 && atomic_inc(a) == 3)
    for (int i = 0; i < 64; i++) a[1] += a[2 + i];
}

// case: under_a_lock
// arg: out i32 2
kernel void work(global int *a) {
  while (atomic_cmpxchg(a, 0, 1)) continue;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  a[1]++;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_xchg(a, 0);
}

// case: release_and_acquire
// options: -cl-std=CL2.0
// arg: out i32 4
// arg: out i32 64
kernel void work(global atomic_int *ready, global int *sums) {
  int i = get_global_id(0), group = get_group_id(0);
  bool leads = get_local_id(0) == 0;
  while (leads && group && !atomic_load_explicit(&ready[group - 1], memory_order_acquire)) continue;
  barrier(CLK_GLOBAL_MEM_FENCE);
  sums[i] = i + (group ? sums[i - 16] : 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (leads) atomic_store_explicit(&ready[group], 1, memory_order_release);
}

// case: copies_in_and_out
// arg: inout i32 256 0 9
kernel void work(global int4 *a) {
  local int4 tile[16];
  global int4 *part = a + 16 * get_group_id(0);
  event_t copied = async_work_group_copy(tile, part, 8, 0);
  async_work_group_strided_copy(tile + 8, part, 8, 2, copied);
  wait_group_events(1, &copied);
  tile[15 - get_local_id(0)] += 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  copied = async_work_group_copy(part, tile, 16, 0);
  wait_group_events(1, &copied);
}

// case: collectives
// options: -cl-std=CL2.0
// global: 70
// local: 32
// arg: out i32 70
kernel void work(global int *a) {
  int i = get_global_id(0);
  a[i] = work_group_scan_inclusive_add(i) + work_group_reduce_max((float)i) + work_group_broadcast(i, 1);
}

// case: within_a_sub_group
// options: -cl-std=CL2.0
// global: 8 8
// local: 8 4
kernel void work(global int *a) {
  local int tile[32];
  int id = get_local_linear_id();
  tile[id] = sub_group_scan_inclusive_add(id);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_linear_id()] = tile[id ^ 15];
}

// case: generic_pointers_and_program_variables
// options: -cl-std=CL2.0
global int table[4] = {1, 2, 3, 4};
global int *global last = &table[3];
int get(const int *p) { return to_local(p) ? p[1] : p[0]; }
kernel void work(global int *a) {
  local int tile[17];
  int own = 5, id = get_local_id(0);
  tile[id + 1] = id;
  a[get_global_id(0)] = get(tile + id) + get(&own) + get(id % 2 ? (int *)&own : (int *)last) + table[id % 4];
}

// case: images_and_maths
// global: 8 8
// arg: image 8 8
// arg: image 4 4
// arg: out_image 8 8
constant sampler_t edges = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
kernel void work(read_only image2d_t in, read_only image2d_t small, write_only image2d_t out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 whole, colour = read_imagef(in, at) + read_imagef(small, edges, convert_float2(at - 2));
  write_imagef(out, at, fract(sin(1e9f * colour) + lgamma(colour), &whole) + whole);
}

// case: printing
// global: 2
constant char words[2][4] = {"one", "two"};
kernel void work(global int *a) {
  if (a[0] < 0) printf("%s %v2d\n", words[get_global_id(0)], (int2)a[1]);
}
