// Ray tracing with reflections: float3 geometry and nested divergence.
// global: 640 480
// outliers: 0.01
// arg: in f32 128 -1 1
// arg: out f32 307200
// arg: i32 32
kernel void work(constant float4 *spheres, global float *light, int count) {
  int x = get_global_id(0), y = get_global_id(1);
  float3 origin = (float3)(0, 0, -3), ray = normalize((float3)(x - 320, y - 240, 600));
  float total = 0, weight = 1;
  for (int bounce = 0; bounce < 3; bounce++) {
    float nearest = INFINITY;
    int hit = -1;
    for (int s = 0; s < count; s++) {
      float3 to = spheres[s].xyz - origin;
      float along = dot(to, ray), radius = 0.2f + 0.1f * spheres[s].w;
      float inside = along * along - dot(to, to) + radius * radius;
      if (inside < 0) continue;
      float t = along - sqrt(inside);
      if (t > 0.001f && t < nearest) nearest = t, hit = s;
    }
    if (hit < 0) break;
    origin += nearest * ray;
    float3 normal = normalize(origin - spheres[hit].xyz);
    total += weight * fmax(0.0f, -normal.z);
    ray -= 2 * dot(ray, normal) * normal;
    weight *= 0.5f;
  }
  light[y * 640 + x] = total;
}
