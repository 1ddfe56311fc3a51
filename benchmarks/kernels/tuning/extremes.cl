// The least and greatest of a strided picture and where the least is, by a grid-stride loop and a tree of odd size.
// small: W=250 H=120
// large: W=2000 H=1500
// global: 768
// local: 96
// arg: in f32 (W+6)*H -100 100
// arg: i32 4*(W+6)
// arg: i32 8
// arg: i32 W
// arg: i32 W*H
// arg: out f32 16
// arg: out i32 8
#define GROUP 96
#define ALIGNED 64
#define MERGE(to, from)                                                          \
  if (least[from] < least[to]) least[to] = least[from], place[to] = place[from]; \
  most[to] = max(most[to], most[from])
kernel void work(global const uchar *in, int step, int offset, int cols, int total, global float *values,
                 global int *places) {
  local float least[GROUP], most[GROUP];
  local int place[GROUP];
  int lid = get_local_id(0), gid = get_group_id(0), found = -1;
  float low = FLT_MAX, high = -FLT_MAX;
  for (int id = get_global_id(0), grain = get_num_groups(0) * GROUP; id < total; id += grain) {
    float value = *(global const float *)(in + mad24(id / cols, step, mad24(id % cols, (int)sizeof(float), offset)));
    if (value < low) low = value, found = id;
    high = max(high, value);
  }
  least[lid] = low, most[lid] = high, place[lid] = found;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid >= ALIGNED) {
    MERGE(lid - ALIGNED, lid);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int size = ALIGNED >> 1; size > 0; size >>= 1) {
    if (lid < size) {
      MERGE(lid, lid + size);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0) values[2 * gid] = least[0], values[2 * gid + 1] = most[0], places[gid] = place[0];
}
