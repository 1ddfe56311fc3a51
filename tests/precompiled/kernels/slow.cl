kernel void churn(global int *out, int n) {
  float x = get_global_id(0);
  for (int i = 0; i < n; i++) x = sin(x) * 3.7f + 0.1f;
  out[get_global_id(0)] = as_int(x);
}
