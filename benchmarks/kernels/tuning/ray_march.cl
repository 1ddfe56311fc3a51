// Sphere tracing of a repeated distance field.
// global: 512 512
// outliers: 0.02
// arg: out f32 262144
float scene(float3 p) {
  float3 q = p - 4 * floor(p / 4) - 2;
  return fmin(length(q) - 0.8f, p.y + 3 + 0.2f * sin(p.x));
}
kernel void work(global float *depth) {
  float3 ray = normalize((float3)(get_global_id(0) / 256.0f - 1, get_global_id(1) / 256.0f - 1, 1.5f));
  float t = 0;
  for (int i = 0; i < 64; i++) {
    float d = scene(ray * t);
    if (d < 0.01f || t > 40) break;
    t += d;
  }
  depth[get_global_id(1) * 512 + get_global_id(0)] = t;
}
