// Forces between the 100 particles of a box and those of its neighbours, in doubles, summed in global memory.
// small: B=2 NEAR=1
// large: B=128 NEAR=9
// global: 128*B
// local: 128
// arg: f64 0.5
// arg: in i32 NEAR*B 0 B
// arg: in f64 400*B 0.1 1
// arg: in f64 100*B 0.1 1
// arg: out f64 400*B
// arg: i32 NEAR
#define PER_BOX 100
#define DOT(a, b) ((a).x * (b).x + (a).y * (b).y + (a).z * (b).z)
typedef struct {
  double v, x, y, z;
} four;
kernel void work(double alpha, global int *neighbours, global four *places, global double *charges, global four *forces,
                 int near) {
  local four home[PER_BOX], other[PER_BOX];
  local double charge[PER_BOX];
  int box = get_group_id(0), tx = get_local_id(0), first = box * PER_BOX;
  double a2 = 2 * alpha * alpha;
  for (int i = tx; i < PER_BOX; i += 128) home[i] = places[first + i];
  for (int k = 0; k < near; k++) {
    int start = neighbours[box * near + k] * PER_BOX;
    for (int i = tx; i < PER_BOX; i += 128) {
      other[i] = places[start + i];
      charge[i] = charges[start + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = tx; i < PER_BOX; i += 128)
      for (int j = 0; j < PER_BOX; j++) {
        double potential = exp(-a2 * (home[i].v + other[j].v - DOT(home[i], other[j]))), scale = 2 * potential;
        forces[first + i].v += charge[j] * potential;
        forces[first + i].x += charge[j] * scale * (home[i].x - other[j].x);
        forces[first + i].y += charge[j] * scale * (home[i].y - other[j].y);
        forces[first + i].z += charge[j] * scale * (home[i].z - other[j].z);
      }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
