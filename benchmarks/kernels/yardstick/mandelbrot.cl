// A loop whose trip count differs per work-item.
// global: 1024 768
// outliers: 0.01
// arg: out i32 786432
// arg: i32 256
kernel void work(global int *steps, int limit) {
  int px = get_global_id(0), py = get_global_id(1);
  float cx = px * 3.0f / get_global_size(0) - 2.1f, cy = py * 2.4f / get_global_size(1) - 1.2f;
  float x = 0, y = 0;
  int i = 0;
  for (; i < limit && x * x + y * y < 4; i++) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  steps[py * get_global_size(0) + px] = i;
}
