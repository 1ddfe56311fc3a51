// Faults that bounds checks alone find too. cases.py describes the format.

// case: write_past_the_end
kernel void work(global int *a) {
  // fault: work-item (63): out-of-bounds write of 4 bytes at offset 256 of argument 0 'a', which has 256 bytes
  a[get_global_id(0) + 1] = 1;
}

// case: read_before_the_start
// arg: out i32 64
// arg: in i32 64 0 9
kernel void work(global int *a, global const int *b) {
  int i = get_global_id(0);
  // fault: work-item (0): out-of-bounds read of 4 bytes at offset -4 of argument 1 'b'
  a[i] = b[i - 1];
}

// case: unsigned_index_wraps
// arg: out i32 64
// arg: in i32 64 0 9
kernel void work(global int *a, global const int *b) {
  uint i = get_global_id(0);
  // fault: work-item (0): out-of-bounds read of 4 bytes at offset 17179869180 of argument 1
  a[i] = b[i - 1];
}

// case: missing_guard
// arg: out f32 50
kernel void work(global float *a) {
  // fault: work-item (50): out-of-bounds write of 4 bytes at offset 200
  a[get_global_id(0)] = 2.5f;
}

// case: width_for_height
// global: 8 4
// arg: out i32 32
kernel void work(global int *a) {
  int x = get_global_id(0), y = get_global_id(1);
  // fault: work-item (4, 0): out-of-bounds write of 4 bytes at offset 128
  a[x * 8 + y] = x;
}

// case: loop_runs_once_too_often
// arg: out i32 64
// arg: in i32 256 0 9
// arg: i32 4
kernel void work(global int *a, global const int *b, int n) {
  int i = get_global_id(0), sum = 0;
  // fault: work-item (63): out-of-bounds read of 4 bytes at offset 1024 of argument 1
  for (int k = 0; k <= n; k++) sum += b[i * n + k];
  a[i] = sum;
}

// case: index_from_data
// arg: out i32 64
// arg: in i32 64 1000 2000
kernel void work(global int *a, global const int *b) {
  // fault: work-item (0): out-of-bounds read of 4 bytes
  a[get_global_id(0)] = b[b[get_global_id(0)]];
}

// case: vector_straddles_the_end
// arg: out f32 255
kernel void work(global float4 *a) {
  // fault: work-item (63): out-of-bounds write of
  a[get_global_id(0)] = (float4)(1, 2, 3, 4);
}

// case: vload_past_the_end
// arg: out i32 64
// arg: in i32 66 0 9
kernel void work(global int *a, global const int *b) {
  // fault: work-item (63): out-of-bounds read of 4 bytes at offset 264 of argument 1
  int4 v = vload4(0, b + get_global_id(0));
  a[get_global_id(0)] = v.x + v.y + v.z + v.w;
}

// case: vstore_past_the_end
// arg: out f32 191
kernel void work(global float *a) {
  // fault: work-item (63): out-of-bounds write of 4 bytes at offset 764
  vstore3((float3)(1, 2, 3), get_global_id(0), a);
}

// case: half_past_the_end
// arg: out u16 63
kernel void work(global half *a) {
  // fault: work-item (63): out-of-bounds write of 2 bytes at offset 126
  vstore_half(1.5f, get_global_id(0), a);
}

// case: struct_past_the_end
// arg: out i32 190
typedef struct {
  int x, y, z;
} point;
kernel void work(global point *a) {
  int i = get_global_id(0);
  point p = {i, 2 * i, 3 * i};
  // fault: work-item (63): out-of-bounds write of
  a[i] = p;
}

// case: atomic_past_the_end
kernel void work(global int *a) {
  // fault: work-item (32): out-of-bounds atomic access of 4 bytes at offset 256
  atomic_inc(&a[2 * get_global_id(0)]);
}

// case: in_a_helper
int get(global const int *p, int i) {
  // fault: work-item (0): out-of-bounds read of 4 bytes at offset 256
  return p[i];
}
kernel void work(global int *a) { a[get_global_id(0)] = get(a + 64, get_global_id(0)); }

// case: chosen_pointer
// arg: out i32 64
// arg: out i32 32
kernel void work(global int *a, global int *b) {
  int i = get_global_id(0);
  global int *p = i % 2 ? b : a;
  // fault: work-item (33): out-of-bounds write of 4 bytes at offset 132 of argument 1 'b'
  p[i] = i;
}

// case: swapped_pointers
// global: 1
// arg: out i32 8
// arg: out i32 4
// arg: i32 6
kernel void work(global int *a, global int *b, int n) {
  for (int i = 0; i < n; i++) {
    // fault: work-item (0): out-of-bounds write of 4 bytes at offset 20 of argument 1 'b'
    a[i] = i;
    global int *other = a;
    a = b, b = other;
  }
}

// case: walking_pointer
// global: 1
// arg: inout i32 64 1 9
kernel void work(global int *a) {
  // fault: work-item (0): out-of-bounds write of 4 bytes at offset 256
  for (global int *p = a + 1; p <= a + 63 + a[0] / a[0]; p++) *p = 0;
}

// case: pointer_in_a_struct
// arg: out i32 64
// arg: out i32 16
typedef struct {
  global int *rows[2];
} view;
kernel void work(global int *a, global int *b) {
  int i = get_global_id(0);
  view v = {{a, b}};
  // fault: work-item (17): out-of-bounds write of 4 bytes at offset 68 of argument 1 'b'
  v.rows[i & 1][i] = i;
}

// case: pointer_through_an_integer
kernel void work(global int *a) {
  // fault: work-item (60): out-of-bounds write of 4 bytes at offset 256 of argument 0
  *(global int *)((ulong)a + 16 + 4 * get_global_id(0)) = 1;
}

// case: wild_pointer
// global: 1
// arg: u64 4096
kernel void work(ulong address) {
  // fault: work-item (0): out-of-bounds write of 4 bytes at address 0x1000
  *(global int *)address = 1;
}

// case: local_variable_past_the_end
kernel void work(global int *a) {
  local int tile[16];
  tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (15): out-of-bounds read of 4 bytes at offset 64 of local variable 'tile', which has 64 bytes
  a[get_global_id(0)] = tile[get_local_id(0) + 1];
}

// case: local_argument_too_small
// arg: out i32 64
// arg: local 32
// arg: local 64
kernel void work(global int *a, local int *small, local int *large) {
  // fault: work-item (8): out-of-bounds write of 4 bytes at offset 32 of argument 1 'small', which has 32 bytes
  small[get_local_id(0)] = 1;
  large[get_local_id(0)] = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = small[0] + large[1];
}

// case: constant_argument_past_the_end
// arg: out i32 64
// arg: in i32 8 0 9
kernel void work(global int *a, constant int *weights) {
  // fault: work-item (8): out-of-bounds read of 4 bytes at offset 32 of argument 1 'weights'
  a[get_global_id(0)] = weights[get_local_id(0)];
}

// case: constant_table_past_the_end
constant int table[5] = {3, 1, 4, 1, 5};
kernel void work(global int *a) {
  // fault: work-item (5): out-of-bounds read of 4 bytes at offset 20 of constant variable 'table'
  a[get_global_id(0)] = table[get_global_id(0) % 6];
}

// case: private_array_past_the_end
// arg: inout i32 64 0 4
kernel void work(global int *a) {
  int i = get_global_id(0), counts[4] = {0, 0, 0, 0};
  // fault: work-item (4): out-of-bounds write of 4 bytes at offset 16 of a private variable, which has 16 bytes
  counts[i % 5] = 1;
  a[i] = counts[a[i]];
}

// case: copy_past_the_end
// arg: out i32 64
// arg: in i32 60 0 9
kernel void work(global int *a, global const int *b) {
  local int tile[16];
  // fault: work-item (60): out-of-bounds read of 4 bytes at offset 240 of argument 1
  event_t copied = async_work_group_copy(tile, b + 16 * get_group_id(0), 16, 0);
  wait_group_events(1, &copied);
  a[get_global_id(0)] = tile[get_local_id(0)];
}

// case: result_through_a_pointer
// arg: inout f32 64 0 9
// arg: out f32 63
kernel void work(global float *a, global float *whole) {
  // fault: work-item (63): out-of-bounds write of 4 bytes at offset 252 of argument 1
  a[get_global_id(0)] = fract(a[get_global_id(0)], whole + get_global_id(0));
}

// case: write_to_read_only
// arg: read_only i32 64 0 9
kernel void work(global int *a) {
  // fault: work-item (0): write of 4 bytes at offset 0 of argument 0 'a', which is read-only
  a[get_global_id(0)] = 1;
}

// case: atomic_on_read_only
// arg: read_only i32 64 0 9
kernel void work(global int *a) {
  // fault: work-item (0): atomic access of 4 bytes at offset 8 of argument 0 'a', which is read-only
  atomic_add(a + 2, 5);
}

// case: constant_index_of_a_private_array
// options: -w
kernel void work(global int *a) {
  int values[4] = {1, 2, 3, 4};
  // fault: work-item (0): out-of-bounds write of 4 bytes at offset 16 of a private variable
  values[4] = 5;
  a[get_global_id(0)] = values[0];
}

// case: constant_index_through_a_helper
constant int table[3] = {3, 1, 4};
int get(constant int *p, int i) {
  // fault: work-item (0): out-of-bounds read of 4 bytes at offset 12 of constant variable 'table'
  return p[i];
}
kernel void work(global int *a) { a[get_global_id(0)] = get(table, 3); }

// case: generic_pointer_past_the_end
// options: -cl-std=CL2.0
void put(int *p, int i) {
  // fault: work-item (15): out-of-bounds write of 4 bytes at offset 60 of local variable 'tile'
  p[i] = i;
}
kernel void work(global int *a) {
  local int tile[15];
  put(get_group_id(0) ? (int *)a : (int *)tile, get_global_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) == 0) a[0] = tile[1];
}

// case: program_variable_past_the_end
// options: -cl-std=CL2.0
global int totals[8];
kernel void work(global int *a) {
  // fault: work-item (8): out-of-bounds atomic access of 4 bytes at offset 32 of
  atomic_add(&totals[get_local_id(0)], a[0]);
}

// case: past_the_end_in_a_sub_group
// options: -cl-std=CL2.0
// oclgrind: cannot run it
kernel void work(global int *a) {
  // fault: work-item (62): out-of-bounds write of 4 bytes at offset 256
  a[get_global_id(0) + 2] = sub_group_reduce_add((int)get_global_id(0));
}

// case: others_wait_for_the_group_that_fails
// global: 4
// local: 1
// arg: out i32 8
// oclgrind: cannot run it
kernel void work(global int *a) {
  int group = get_group_id(0);
  while (group && !atomic_add(&a[group - 1], 0)) continue;
  // fault: work-item (0): out-of-bounds write of 4 bytes at offset 32
  if (group == 0) a[8] = 1;
  atomic_inc(&a[group]);
}
