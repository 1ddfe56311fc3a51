// Sphere tracing of a repeated distance field.
// small: N=16
// large: N=384
// global: N N
// outliers: 0.02
// arg: out f32 N*N
float scene(float3 p) {
  float3 q = p - 4 * floor(p / 4) - 2;
  return fmin(length(q) - 0.8f, p.y + 3 + 0.2f * sin(p.x));
}
kernel void work(global float *depth) {
  float centre = get_global_size(0) / 2;
  float3 ray = normalize((float3)(get_global_id(0) / centre - 1, get_global_id(1) / centre - 1, 1.5f));
  float t = 0;
  for (int i = 0; i < 64; i++) {
    float d = scene(ray * t);
    if (d < 0.01f || t > 40) break;
    t += d;
  }
  depth[get_global_id(1) * get_global_size(0) + get_global_id(0)] = t;
}
