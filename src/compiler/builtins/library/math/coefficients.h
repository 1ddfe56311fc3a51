// Written by coefficients.sollya, which says what each list approximates. Terms start at the lowest degree.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_MATH_COEFFICIENTS_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_MATH_COEFFICIENTS_H_

#include "src/compiler/builtins/library/builtin.h"

#if BITS == 32
#define LN2_PARTS 0x1.62e4p-1f, 0x1.7f7d1cp-20f
#define LOG10_2_PARTS 0x1.344p-2f, 0x1.3509f8p-18f
#define THIRD_PARTS 0x1.555556p-2f, -0x1.555556p-27f
#define PI_FUSED_PARTS 0x1.921fb6p1f, -0x1.777a5cp-24f, -0x1.ee59dap-49f
#define PI_SHORT_PARTS 0x1.92p1f, 0x1.fb4p-11f, 0x1.444p-23f, 0x1.68cp-38f, 0x1.1a6264p-53f
// Good to 23 bits.
#define EXP_TERMS 0x1.fffff6p-1f, 0x1.fffdc4p-2f, 0x1.555a7ap-3f, 0x1.573acep-5f, 0x1.0fa386p-7f
// Good to 23 bits.
#define EXP2_TERMS 0x1.62e42ap-1f, 0x1.ebf9bap-3f, 0x1.c6b69ap-5f, 0x1.3ceaf8p-7f, 0x1.5bfd58p-10f
// Good to 28 bits.
#define EXP10_TERMS 0x1.26bb1cp1f, 0x1.535248p1f, 0x1.046f9ap1f, 0x1.2bdbdap0f, 0x1.156bbcp-1f, 0x1.a4985p-3f
// Good to 26 bits.
#define EXPM1_TERMS 0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555714p-5f, 0x1.1227a4p-7f, 0x1.6b766cp-10f
// Good to 24 bits.
#define LOG1P_TERMS                                                                                                  \
  -0x1.fffffap-2f, 0x1.5556f4p-2f, -0x1.0004bp-2f, 0x1.98d2aap-3f, -0x1.535a14p-3f, 0x1.31837ep-3f, -0x1.251642p-3f, \
      0x1.65f522p-4f
// Good to 30 bits.
#define ATANH_TERMS 0x1.55557ap-2f, 0x1.995ed8p-3f, 0x1.31e03cp-3f
// Good to 27 bits.
#define WIDE_SIN_TERMS -0x1.55554cp-3f, 0x1.110ed8p-7f, -0x1.9f704cp-13f, 0x1.5db5d8p-19f
// Good to 18 bits.
#define NATIVE_EXP2_TERMS 0x1.62e12cp-1f, 0x1.ec0374p-3f, 0x1.c9fc74p-5f, 0x1.3a03c8p-7f
// Good to 19 bits.
#define NATIVE_LOG2_TERMS \
  0x1.71548ep0f, -0x1.71569p-1f, 0x1.ec294ep-2f, -0x1.6fff76p-2f, 0x1.2ece4cp-2f, -0x1.13c5cap-2f, 0x1.5f607cp-3f
// Good to 19 bits.
#define NATIVE_SINPI_TERMS 0x1.921f9cp1f, -0x1.4ab62p2f, 0x1.459468p1f, -0x1.1de236p-1f
// Good to 18 bits.
#define SRGB_DECODE_TERMS \
  0x1.fc53c4p2f, 0x1.622704p8f, -0x1.09d846p8f, 0x1.51d91p8f, -0x1.277e76p8f, 0x1.28f106p7f, -0x1.009a8ep5f
// Good to 13 bits.
#define SRGB_ENCODE_TERMS -0x1.07dff8p1f, 0x1.753db6p5f, 0x1.283e6p8f, -0x1.868cccp6f, 0x1.9db9f2p4f
#define ERF_TANGENT_TERMS                                                                                          \
  0x1.20dd7p0f, 0x1.5e72a6p-2f, 0x1.493c4ap-4f, 0x1.a457bep-7f, 0x1.3d03dp-10f, 0x1.d6f3c8p-13f, -0x1.4b61fap-17f, \
      0x1.864576p-19f
// Good to 27 bits.
#define SIN_TERMS -0x1.555544p-3f, 0x1.1106d6p-7f, -0x1.992462p-13f
// Good to 32 bits.
#define COS_TERMS -0x1p-1f, 0x1.55554ap-5f, -0x1.6c0c1ep-10f, 0x1.99e334p-16f
// Good to 25 bits.
#define ATAN_TERMS                                                                                                   \
  -0x1.5554dcp-2f, 0x1.9978eep-3f, -0x1.230abp-3f, 0x1.b4dfdcp-4f, -0x1.3553f4p-4f, 0x1.61f756p-5f, -0x1.0c23fep-6f, \
      0x1.7ec1c4p-9f
// Good to 27 bits.
#define ASIN_TERMS 0x1.5555c8p-3f, 0x1.330206p-4f, 0x1.747b72p-5f, 0x1.8c415ap-6f, 0x1.5959aap-5f
#define ERFC_PIVOT 0x1p1f
// Good to 25 bits.
#define ERFC_TERMS                                                                                                \
  0x1.058672p0f, -0x1.5fd38ep-1f, 0x1.1e2db8p-2f, -0x1.2a7c12p-5f, -0x1.604624p-6f, 0x1.a5d1p-8f, 0x1.8e40a4p-9f, \
      -0x1.7e80b6p-11f, -0x1.13595cp-11f, -0x1.6e04dp-15f
// Good to 27 bits.
#define RECIPROCAL_GAMMA_TERMS                                                                                      \
  0x1.2788dp-1f, -0x1.4fcf46p-1f, -0x1.581834p-5f, 0x1.55148cp-3f, -0x1.59852p-5f, -0x1.3c80c4p-7f, 0x1.d162f2p-8f, \
      -0x1.122d8ep-10f
#else
#define LN2_PARTS 0x1.62e42ffp-1, -0x1.718432a1b0e26p-35
#define LOG10_2_PARTS 0x1.3441350ap-2, -0x1.0c0219dc1da99p-39
#define THIRD_PARTS 0x1.5555555555555p-2, 0x1.5555555555555p-56
#define PI_FUSED_PARTS 0x1.921fb54442d18p1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109
#define PI_SHORT_PARTS 0x1.921fb544p1, 0x1.0b4611a6p-33, 0x1.3198a2ep-68, 0x1.b839a252049c1p-103
// Good to 57 bits.
#define EXP_TERMS                                                                                 \
  0x1p0, 0x1.000000000000cp-1, 0x1.555555555551bp-3, 0x1.555555554fe59p-5, 0x1.111111111fa15p-7,  \
      0x1.6c16c185ee646p-10, 0x1.a01a01558744ep-13, 0x1.a0199603d82adp-16, 0x1.71dec61c52252p-19, \
      0x1.28b0b201cfb16p-22, 0x1.ae14986d3cc45p-26
// Good to 57 bits.
#define EXP2_TERMS                                                                                               \
  0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5a6p-3, 0x1.c6b08d704a12cp-5, 0x1.3b2ab6fb9fda6p-7, 0x1.5d87fe789e96fp-10, \
      0x1.4309130f6cbdcp-13, 0x1.ffcbfc6685f09p-17, 0x1.62bfc6596b96ap-20, 0x1.b52522bc15a1fp-24,                \
      0x1.e61d4332c281dp-28, 0x1.e973179a976cap-32
// Good to 57 bits.
#define EXP10_TERMS                                                                                                  \
  0x1.26bb1bbb55516p1, 0x1.53524c73cea76p1, 0x1.0470591de2b43p1, 0x1.2bd7609fd5312p0, 0x1.1429ffd2216d5p-1,          \
      0x1.a7ed70a108e8ap-3, 0x1.16e4dee47c5f6p-4, 0x1.41165fa615e5dp-6, 0x1.4899f5cfd1c58p-8, 0x1.2f73157669e06p-10, \
      0x1.f73b5e8fb06bp-13
// Good to 61 bits.
#define EXPM1_TERMS                                                                                \
  0x1p-1, 0x1.5555555555559p-3, 0x1.555555555554dp-5, 0x1.111111110f652p-7, 0x1.6c16c16c1aa9dp-10, \
      0x1.a01a01b00574cp-13, 0x1.a01a018e4dad2p-16, 0x1.71ddf808bedabp-19, 0x1.27e5126fa5f2cp-22,  \
      0x1.af5f3a8cb3097p-26, 0x1.1f1bd414b4f67p-29
// Good to 56 bits.
#define ERF_TERMS                                                                                                \
  0x1.20dd750429b6dp0, -0x1.812746b0379b2p-2, 0x1.ce2f21a0408d1p-4, -0x1.b82ce311ee09bp-6, 0x1.565bccf7e2856p-8, \
      -0x1.c02db0149d904p-11, 0x1.f9a2b75531772p-14, -0x1.f4ca204c771c5p-17, 0x1.b97e44280cfb9p-20,              \
      -0x1.5bfe76384471fp-23, 0x1.d6e3ddfeb1f27p-27, -0x1.ab15c51d2eac9p-31
// Good to 59 bits.
#define TWICE_ATANH_TERMS                                                                                       \
  0x1.5555555555592p-1, 0x1.999999997ff56p-2, 0x1.24924941dc8fdp-2, 0x1.c71c5218af5e8p-3, 0x1.74663bfea740ap-3, \
      0x1.39a200e7a9a1dp-3, 0x1.2f02cbb5432bdp-3
// Good to 66 bits.
#define ATANH_LATER_TERMS                                                                                       \
  0x1.9999999999b2fp-3, 0x1.2492492457f38p-3, 0x1.c71c722d3e692p-4, 0x1.745ce9f07ab64p-4, 0x1.3b1ee9c77ddcbp-4, \
      0x1.0f801c1948467p-4, 0x1.0e40eb74fb17bp-4
// Good to 57 bits.
#define SIN_TERMS                                                                                                     \
  -0x1.5555555555547p-3, 0x1.111111110f5cbp-7, -0x1.a01a019bbeecdp-13, 0x1.71de3531b3de8p-19, -0x1.ae5e3040063a2p-26, \
      0x1.5d83837e9da9ap-33
// Good to 63 bits.
#define COS_TERMS                                                                                       \
  -0x1p-1, 0x1.5555555555549p-5, -0x1.6c16c16c14c2ep-10, 0x1.a01a019c34a26p-16, -0x1.27e4f7b3b3cc6p-22, \
      0x1.1ee9b37eb50c7p-29, -0x1.8f9251b176fa5p-37
// Good to 57 bits.
#define ATAN_TERMS                                                                                                     \
  -0x1.5555555555526p-2, 0x1.99999999955b4p-3, -0x1.249249237f57dp-3, 0x1.c71c717fcf76dp-4, -0x1.745d11ae74c7ap-4,     \
      0x1.3b13669a2a047p-4, -0x1.110e5126fd02dp-4, 0x1.e1bba66c1a4b8p-5, -0x1.ae5e72c0e6984p-5, 0x1.82dad79d1736p-5,   \
      -0x1.59a3ff2ac6667p-5, 0x1.2c2e5ccfd4e26p-5, -0x1.e9fa0da6643e9p-6, 0x1.683cc98472e13p-6, -0x1.c78fcd542af16p-7, \
      0x1.d7b927bbdceedp-8, -0x1.7a399ad4364a2p-9, 0x1.b3facbcd7bb8ap-11, -0x1.3f364d4b9695cp-13,                      \
      0x1.bbed9f7b04237p-17
// Good to 55 bits.
#define ASIN_TERMS                                                                                                  \
  0x1.555555555539p-3, 0x1.333333336e80fp-4, 0x1.6db6db427a4f8p-5, 0x1.f1c72c38fb342p-6, 0x1.6e89f440197a8p-6,      \
      0x1.1c6be1a68770dp-6, 0x1.c6fdc1aaa5945p-7, 0x1.8ec2fca600889p-7, 0x1.abcf5cd7ef634p-8, 0x1.3ff4a9908df4ep-6, \
      -0x1.09d328335d279p-6, 0x1.056d6c811f925p-5
#define ERFC_PIVOT 0x1p2
// Good to 53 bits.
#define ERFC_TERMS                                                                                               \
  0x1.18932bf08e154p0, -0x1.f3fe31ecb49c2p-1, 0x1.8be202d26c755p-1, -0x1.14eacb1ad01eep-1, 0x1.52cac2370e6aap-2, \
      -0x1.645fd8a4c76dfp-3, 0x1.38dbd2c95fc59p-4, -0x1.b00c052677582p-6, 0x1.908f46d62cb7bp-8,                  \
      -0x1.269b5f23100dap-12, -0x1.dd282906fe84p-12, 0x1.72ce3793b9192p-13, -0x1.e81a55741b40dp-19,              \
      -0x1.3c7e9d97c8916p-16, 0x1.3b3d3670ac8b9p-18, 0x1.808430c40d552p-20, -0x1.c806c0f9dd20fp-21,              \
      -0x1.75a070293dadfp-24, 0x1.0c7259948eab6p-23, 0x1.5193aae1acdb3p-27, -0x1.e2c7a5088f7fbp-27,              \
      -0x1.8a0eb6e4bcebap-29
// Good to 62 bits.
#define RECIPROCAL_GAMMA_TERMS                                                                                     \
  0x1.2788cfc6fb619p-1, -0x1.4fcf4026afa2ep-1, -0x1.5815e8fa270cfp-5, 0x1.5512320b44009p-3, -0x1.59af103c3234ap-5, \
      -0x1.3b4af2848dbdbp-7, 0x1.d919c5268918p-8, -0x1.317112c92da22p-10, -0x1.c364fc136ab84p-13,                  \
      0x1.0c8a776334a43p-13, -0x1.51cf18b35664ap-16, -0x1.4fa9a511aaaf5p-20, 0x1.304afc24f3e2fp-20,                \
      -0x1.b9ea4e4f4195cp-23, 0x1.4df19c2fc24ccp-28, 0x1.662250cd17fd5p-28
#endif

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_MATH_COEFFICIENTS_H_
