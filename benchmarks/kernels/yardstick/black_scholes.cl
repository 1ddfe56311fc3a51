// Option pricing: exp, log, sqrt and division.
// global: 1048576
// arg: in f32 1048576 5 30
// arg: in f32 1048576 1 100
// arg: in f32 1048576 0.25 10
// arg: out f32 1048576
// arg: f32 0.02
// arg: f32 0.3
float normal_cdf(float d) {
  float k = 1 / (1 + 0.2316419f * fabs(d));
  float tail = 0.39894228f * exp(-0.5f * d * d) * k *
               (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
  return d > 0 ? 1 - tail : tail;
}
kernel void work(global const float *spot, global const float *strike, global const float *years, global float *call,
                 float rate, float volatility) {
  size_t i = get_global_id(0);
  float spread = volatility * sqrt(years[i]);
  float d = (log(spot[i] / strike[i]) + (rate + 0.5f * volatility * volatility) * years[i]) / spread;
  call[i] = spot[i] * normal_cdf(d) - strike[i] * exp(-rate * years[i]) * normal_cdf(d - spread);
}
