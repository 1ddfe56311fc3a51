// The nearest of 16 centres for points of 16 features.
// small: N=1024
// large: N=131072
// global: N
// outliers: 0.001
// arg: in f32 16*N 0 1
// arg: in f32 256 0 1
// arg: out i32 N
// arg: i32 16
// arg: i32 16
kernel void work(global const float *points, global const float *centres, global int *nearest, int count,
                 int features) {
  int i = get_global_id(0), best = 0;
  float least = FLT_MAX;
  for (int c = 0; c < count; c++) {
    float distance = 0;
    for (int f = 0; f < features; f++) {
      float d = points[i * features + f] - centres[c * features + f];
      distance += d * d;
    }
    if (distance < least) least = distance, best = c;
  }
  nearest[i] = best;
}
