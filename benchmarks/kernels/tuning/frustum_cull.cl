// Tests boxes against six planes, and picks a level of detail for those in view.
// small: N=8192
// large: N=524288
// global: N
// outliers: 0.0001
// arg: in f32 6*N -1 1
// arg: in f32 24 -1 1
// arg: out i32 N
kernel void work(global const float *boxes, constant float4 *planes, global int *detail) {
  size_t i = get_global_id(0);
  float3 centre = vload3(2 * i, boxes), reach = fabs(vload3(2 * i + 1, boxes));
  for (int p = 0; p < 6; p++)
    if (dot(planes[p].xyz, centre) + dot(fabs(planes[p].xyz), reach) + fabs(planes[p].w) < 0) {
      detail[i] = -1;
      return;
    }
  detail[i] = min((int)(4 * length(centre)), 5);
}
