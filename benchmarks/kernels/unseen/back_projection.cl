// Reconstructs a slice from a fan-beam scan, by summing each view's weighted and interpolated reading.
// small: N=32 V=24 D=64
// large: N=384 V=120 D=1024
// global: N N
// local: 16 16
// arg: in f32 V*D 0 1
// arg: inout f32 N*N 0 1
// arg: i32 V
// arg: i32 D
// arg: f32 3
// outliers: 0.001
kernel void work(global const float *readings, global float *slice, int views, int detectors, float source_distance) {
  int column = get_global_id(0), row = get_global_id(1), n = get_global_size(0);
  float x = 2.0f * column / n - 1, y = 2.0f * row / n - 1, sum = 0;
  if (x * x + y * y > 1.001f) return;
  for (int view = 0; view < views; view++) {
    float c, s = sincos(2 * M_PI_F * view / views, &c);
    float magnification = source_distance / (source_distance - (x * c + y * s));
    float place = ((y * c - x * s) * magnification * 0.45f + 0.5f) * detectors, whole = floor(place);
    int cell = convert_int(whole);
    if (cell < 0 || cell + 1 >= detectors) continue;
    global const float *line = readings + view * detectors;
    sum += magnification * magnification * (line[cell] + (place - whole) * (line[cell + 1] - line[cell]));
  }
  slice[row * n + column] += sum * M_PI_F / views;
}
