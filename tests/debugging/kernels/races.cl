// Data races. cases.py describes the format.

// case: all_write_one_place
kernel void work(global int *a) {
  // fault: work-item (1): data race: write of 4 bytes at offset 0 of argument 0 'a', and the write by work-item (0)
  a[0] = get_global_id(0);
}

// case: increment_without_an_atomic
kernel void work(global int *a) {
  // fault: work-item (1): data race: read of 4 bytes at offset 0
  a[0]++;
}

// case: shift_in_place
// arg: inout i32 65 0 100
kernel void work(global int *a) {
  // fault: work-item (1): data race: write of 4 bytes at offset 4 of argument 0 'a', and the read by work-item (0)
  a[get_global_id(0)] = a[get_global_id(0) + 1];
}

// case: groups_write_one_place
kernel void work(global int *a) {
  // fault: and the write by work-item (0) of another group
  if (get_local_id(0) == 0) a[5] = get_group_id(0);
}

// case: barrier_does_not_reach_other_groups
// arg: out i32 64
// arg: out i32 64
kernel void work(global int *a, global int *b) {
  // fault: work-item (16): data race: write of 4 bytes at offset 64 of argument 0 'a', and the read by work-item (0)
  a[get_global_id(0)] = 7;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_global_id(0) == 0) b[0] = a[16];
}

// case: local_fence_for_global_memory
// arg: out i32 64
// arg: out i32 64
kernel void work(global int *a, global int *b) {
  a[get_global_id(0)] = 7;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (0): data race: read of 4 bytes at offset 4 of argument 0
  b[get_global_id(0)] = a[get_global_id(0) ^ 1];
}

// case: global_fence_for_local_memory
kernel void work(global int *a) {
  local int tile[16];
  tile[get_local_id(0)] = a[get_global_id(0)];
  barrier(CLK_GLOBAL_MEM_FENCE);
  // fault: work-item (0): data race: read of 4 bytes at offset 60 of local variable 'tile'
  a[get_global_id(0)] = tile[15 - get_local_id(0)];
}

// case: missing_barrier_after_writing
kernel void work(global int *a) {
  local int tile[16];
  int id = get_local_id(0);
  tile[id] = a[get_global_id(0)];
  // fault: work-item (1): data race: read of 4 bytes at offset 0 of local variable 'tile'
  a[get_global_id(0)] = tile[id / 2];
}

// case: missing_barrier_after_reading
kernel void work(global int *a) {
  local int tile[16];
  int id = get_local_id(0), sum = 0;
  for (int round = 0; round < 2; round++) {
    if (id == 0) tile[0] = round;
    barrier(CLK_LOCAL_MEM_FENCE);
    // fault: work-item (1): data race: read of 4 bytes at offset 0 of local variable 'tile'
    sum += tile[0];
  }
  a[get_global_id(0)] = sum;
}

// case: fence_for_a_barrier
kernel void work(global int *a) {
  local int first;
  if (get_local_id(0) == 0) first = a[get_global_id(0)];
  mem_fence(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (1): data race: read of 4 bytes at offset 0 of local variable 'first'
  a[get_global_id(0)] = first;
}

// case: reduction_that_trusts_a_warp
// arg: inout i32 64 1 100
// arg: local 64
kernel void work(global int *a, volatile local int *part) {
  int id = get_local_id(0);
  part[id] = a[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 8; step > 0; step /= 2)
    // fault: data race: write of 4 bytes at offset 4 of argument 1 'part'
    if (id < step) part[id] += part[id + step];
  if (id == 0) a[get_global_id(0)] = part[0];
}

// case: scan_with_one_barrier
kernel void work(global int *a) {
  local int sums[16];
  int id = get_local_id(0);
  sums[id] = a[get_global_id(0)];
  for (int step = 1; step < 16; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    // fault: work-item (2): data race: read of 4 bytes at offset 4 of local variable 'sums'
    if (id >= step) sums[id] += sums[id - step];
  }
  a[get_global_id(0)] = sums[id];
}

// case: histogram_without_atomics
// arg: out i32 4
// arg: in u8 64 0 4
kernel void work(global int *bins, global const uchar *values) {
  // fault: data race: read of 4 bytes
  bins[values[get_global_id(0)]] += 1;
}

// case: cleared_by_one_group
kernel void work(global int *a) {
  if (get_global_id(0) == 0) a[0] = 0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  // fault: work-item (16): data race: atomic access of 4 bytes at offset 0 of argument 0 'a', and the write by
  atomic_add(a, 2);
}

// case: plain_read_of_a_counter
// arg: out i32 1
// arg: out i32 64
kernel void work(global int *counter, global int *a) {
  // fault: work-item (1): data race: atomic access of 4 bytes at offset 0 of argument 0 'counter', and the read by
  atomic_inc(counter);
  a[get_global_id(0)] = *counter;
}

// case: atomics_order_nothing
kernel void work(global int *a) {
  int ticket = atomic_inc(a);
  // fault: work-item (1): data race: write of 4 bytes at offset 4
  a[1] = ticket;
}

// case: a_byte_within_a_word
// global: 2
// local: 2
// arg: out i32 1
kernel void work(global int *a) {
  if (get_global_id(0) == 0) a[0] = 0x01020304;
  // fault: work-item (1): data race: write of 1 byte at offset 2
  if (get_global_id(0) == 1) ((global char *)a)[2] = 9;
}

// case: overlapping_vectors
// arg: out i32 131
kernel void work(global int *a) {
  // fault: work-item (1): data race: write of 4 bytes at offset 8
  vstore4((int4)get_global_id(0), 0, a + 2 * get_global_id(0));
}

// case: structs_to_one_place
typedef struct {
  int key, value, extra;
} entry;
kernel void work(global entry *a) {
  entry e = {1, get_global_id(0), 3};
  // fault: work-item (1): data race: write of 12 bytes at offset 0
  a[0] = e;
}

// case: rows_overlap
// global: 8 4
// local: 4 2
kernel void work(global int *a) {
  // fault: data race: write of 4 bytes
  a[get_global_id(1) * 7 + get_global_id(0)] = get_global_id(1);
}

// case: write_after_the_unlock
// global: 4
// local: 1
// arg: out i32 2
kernel void work(global int *a) {
  while (atomic_cmpxchg(a, 0, 1)) continue;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_xchg(a, 0);
  // fault: work-item (1): data race: write of 4 bytes at offset 4
  a[1] = get_global_id(0);
}

// case: read_before_the_copy_ends
// arg: out i32 64
// arg: in i32 64 0 9
kernel void work(global int *a, global const int *b) {
  local int tile[16];
  tile[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t copied = async_work_group_copy(tile, b + 16 * get_group_id(0), 16, 0);
  // fault: work-item (0): data race: read of 4 bytes at offset 0 of local variable 'tile', and the write by an async
  a[get_global_id(0)] = tile[get_local_id(0)];
  wait_group_events(1, &copied);
}

// case: sub_group_barrier_for_the_group
// options: -cl-std=CL2.0
// local: 32
// global: 32
// oclgrind: cannot run it
kernel void work(global int *a) {
  local int first;
  if (get_local_id(0) == 0) first = a[0];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (16): data race: read of 4 bytes at offset 0 of local variable 'first'
  a[get_global_id(0)] = first;
}

// case: pixels_to_one_place
// global: 4
// arg: out_image 4 4
kernel void work(write_only image2d_t image) {
  // fault: work-item (1): data race: write of 4 bytes at offset 20 of argument 0 'image'
  write_imagef(image, (int2)(1, 1), (float4)(get_global_id(0) / 4.0f));
}
