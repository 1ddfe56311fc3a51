// Misalignment, unwritten memory, divergence and the like. cases.py describes the format.

// case: misaligned_int
// arg: out u8 260
kernel void work(global char *a) {
  // fault: work-item (0): misaligned write of 4 bytes at offset 1 of argument 0 'a', where its type needs a multiple of 4
  ((global int *)(a + 1))[get_global_id(0)] = 1;
}

// case: misaligned_vector
// arg: out f32 64
// arg: in f32 260 0 9
kernel void work(global float *a, global const float *b) {
  // fault: work-item (0): misaligned read of 16 bytes at offset 8 of argument 1
  float4 v = ((global const float4 *)(b + 2))[get_global_id(0)];
  a[get_global_id(0)] = dot(v, v);
}

// case: misaligned_in_local_memory
// arg: out i32 64
// arg: local 160
kernel void work(global int *a, local int *words) {
  // fault: work-item (0): misaligned write of 8 bytes at offset 4 of argument 1
  ((local long *)(words + 1))[get_local_id(0)] = a[get_global_id(0)];
}

// case: misaligned_atomic
kernel void work(global char *a) {
  // fault: work-item (0): misaligned atomic access of 4 bytes at offset 2
  atomic_inc((global int *)(a + 2));
}

// case: read_of_write_only
// arg: write_only i32 64
kernel void work(global int *a) {
  // fault: work-item (0): read of 4 bytes at offset 0 of argument 0 'a', which is write-only
  a[get_global_id(0)] += 1;
}

// case: read_and_write_past_the_end
// arg: out i32 60
// arg: in i32 62 0 9
kernel void work(global int *a, global const int *b) {
  // fault: work-item (62): out-of-bounds read
  int value = b[get_global_id(0)];
  // fault: work-item (60): out-of-bounds write
  a[get_global_id(0)] = value;
}

// case: search_that_never_ends
// global: 1
// oclgrind: cannot run it
kernel void work(global int *a) {
  uint i = 0;
  // fault: work-item (0): out-of-bounds read of 4 bytes at offset 256
  while (a[i] != -1) i++;
  a[0] = i;
}

// case: column_past_its_row
kernel void work(global int *a) {
  local int grid[4][4];
  int id = get_local_id(0);
  grid[id / 4][id % 4] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (4): out-of-bounds read at index 4 of an array of 4 within local variable 'grid'
  a[get_global_id(0)] = grid[0][id % 5];
}

// case: field_past_its_array
// arg: out i32 320
typedef struct {
  int values[4], count;
} list;
kernel void work(global list *a) {
  // fault: work-item (4): out-of-bounds write at index 4 of an array of 4 within argument 0 'a'
  a[get_global_id(0)].values[get_global_id(0) % 5] = 1;
}

// case: pixel_below_the_image
// global: 4 4
// arg: out_image 4 4
kernel void work(write_only image2d_t image) {
  // fault: work-item (0, 3): out-of-bounds write at y = 4 of argument 0 'image', which has 4 pixels that way
  write_imagef(image, (int2)(get_global_id(0), get_global_id(1) + 1), (float4)1);
}

// case: local_memory_never_written
// arg: out i32 64
// arg: local 64
kernel void work(global int *a, local int *tile) {
  // fault: work-item (0): uninitialised read of 4 bytes at offset 0 of argument 1 'tile'
  a[get_global_id(0)] = tile[get_local_id(0)];
}

// case: local_memory_half_written
kernel void work(global int *a) {
  local int tile[16];
  if (get_local_id(0) < 8) tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (8): uninitialised read of 4 bytes at offset 32 of local variable 'tile'
  a[get_global_id(0)] = tile[get_local_id(0)];
}

// case: written_only_by_the_first_group
kernel void work(global int *a) {
  local int tile[16];
  if (get_group_id(0) == 0) tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (16): uninitialised read of 4 bytes at offset 60
  a[get_global_id(0)] = tile[15 - get_local_id(0)];
}

// case: counter_never_cleared
kernel void work(global int *a) {
  local int count;
  // fault: work-item (0): uninitialised atomic access of 4 bytes at offset 0 of local variable 'count'
  a[get_global_id(0)] = atomic_inc(&count);
}

// case: component_never_written
// arg: out f32 64
// arg: local 256
kernel void work(global float *a, local float4 *tile) {
  tile[get_local_id(0)].xyz = (float3)(1, 2, 3);
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (0): uninitialised read of 4 bytes at offset 252
  a[get_global_id(0)] = tile[15 - get_local_id(0)].w;
}

// case: field_never_written
typedef struct {
  int x, y, z;
} point;
kernel void work(global int *a) {
  local point points[16];
  points[get_local_id(0)].x = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (0): uninitialised read of 4 bytes at offset 184
  point p = points[15 - get_local_id(0)];
  a[get_global_id(0)] = p.x + p.y;
}

// case: barrier_for_half_the_group
kernel void work(global int *a) {
  // fault: work-item (0): divergent barrier: work-item (8) does not reach it
  if (get_local_id(0) < 8) barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = 1;
}

// case: return_before_a_barrier
// arg: out i32 64
// arg: i32 60
kernel void work(global int *a, int n) {
  if (get_global_id(0) >= n) return;
  // fault: work-item (48): divergent barrier: work-item (60) does not reach it
  barrier(CLK_GLOBAL_MEM_FENCE);
  a[get_global_id(0)] = 1;
}

// case: barrier_in_an_uneven_loop
kernel void work(global int *a) {
  for (int i = get_local_id(0); i < 24; i += 16) {
    a[get_global_id(0)] += i;
    // fault: work-item (0): divergent barrier: work-item (8) does not reach it
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// case: a_barrier_in_each_branch
kernel void work(global int *a) {
  if (get_local_id(0) % 2 == 0) {
    barrier(CLK_LOCAL_MEM_FENCE);
    a[get_global_id(0)] = 1;
  } else {
    a[get_global_id(0)] = 2;
    // fault: work-item (1): divergent barrier: work-item (0) waits at another, at
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

// case: collective_for_half_the_group
// options: -cl-std=CL2.0
// oclgrind: cannot run it
kernel void work(global int *a) {
  // fault: work-item (0): divergent barrier: work-item (4) does not reach it
  if (get_local_id(0) < 4) a[get_global_id(0)] = work_group_reduce_add(1);
}

// case: copies_that_differ
// arg: out i32 64
// arg: in i32 64 0 9
kernel void work(global int *a, global const int *b) {
  local int tile[16];
  // fault: work-item (1): divergent asynchronous copy: work-item (0) does not start the same
  event_t copied = async_work_group_copy(tile, b + get_local_id(0), 16, 0);
  wait_group_events(1, &copied);
  a[get_global_id(0)] = tile[get_local_id(0)];
}

// case: copy_without_a_wait
kernel void work(global int *a) {
  local int tile[16];
  tile[get_local_id(0)] = 5;
  barrier(CLK_LOCAL_MEM_FENCE);
  // fault: work-item (0): the group ends without waiting for its asynchronous copy
  async_work_group_copy(a + 16 * get_group_id(0), tile, 16, 0);
}
