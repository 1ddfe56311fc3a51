// Steers each bird by its neighbours.
// small: N=256
// large: N=4096
// global: N
// outliers: 0.01
// arg: in f32 4*N 0 100
// arg: out f32 2*N
// arg: i32 N
typedef struct {
  float2 at, speed;
} bird;
kernel void work(global const bird *birds, global float2 *steer, int n) {
  int i = get_global_id(0), near = 0;
  float2 centre = 0, away = 0;
  for (int j = 0; j < n; j++) {
    if (j == i) continue;
    float d = distance(birds[i].at, birds[j].at);
    if (d < 8) {
      centre += birds[j].at + birds[j].speed;
      near++;
      if (d < 2) away += (birds[i].at - birds[j].at) / (d + 0.1f);
    }
  }
  steer[i] = near ? centre / near + away : (float2)0;
}
