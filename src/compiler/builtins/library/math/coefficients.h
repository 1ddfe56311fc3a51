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
// Good to 25 bits.
#define LOG_PIECES(piece)                                                                                              \
  look_up(piece, 0x1p0f, 0x1.fffeaap-1f, 0x1.fff6c6p-1f, 0x1.ffe1bp-1f, 0x1.ffb97p-1f, 0x1.ff7954p-1f, 0x1.ff1e2ap-1f, \
          0x1.fea66ap-1f, 0x1.ff411cp-1f, 0x1.ffa1ccp-1f, 0x1.ffd58ap-1f, 0x1.ffef3ep-1f, 0x1.fffa98p-1f,              \
          0x1.fffec6p-1f, 0x1.ffffdep-1f, 0x1p0f),                                                                     \
      look_up(piece, -0x1.fffdd6p-2f, -0x1.ff84d8p-2f, -0x1.fe0e8cp-2f, -0x1.fb6e34p-2f, -0x1.f7a94cp-2f,              \
              -0x1.f2dabap-2f, -0x1.ed2816p-2f, -0x1.e6bd4p-2f, -0x1.0c1dcap-1f, -0x1.06f472p-1f, -0x1.03bc22p-1f,     \
              -0x1.01d172p-1f, -0x1.00c32ep-1f, -0x1.003f1ap-1f, -0x1.000be6p-1f, -0x1.000028p-1f),                    \
      look_up(piece, 0x1.548342p-2f, 0x1.4d13d8p-2f, 0x1.4165c2p-2f, 0x1.33600cp-2f, 0x1.2446bp-2f, 0x1.14df5p-2f,     \
              0x1.05a906p-2f, 0x1.edf308p-3f, 0x1.8d12eep-3f, 0x1.eb3408p-3f, 0x1.17d6cep-2f, 0x1.304612p-2f,          \
              0x1.4112cp-2f, 0x1.4bfdbcp-2f, 0x1.524b4cp-2f, 0x1.551946p-2f),                                          \
      look_up(piece, -0x1.d1eed4p-3f, -0x1.806ec2p-3f, -0x1.41928ep-3f, -0x1.0f6dcp-3f, -0x1.cdffap-4f,                \
              -0x1.8c12a6p-4f, -0x1.55dbd8p-4f, -0x1.2902f8p-4f, -0x1.2bd9f2p-1f, -0x1.080ee6p-1f, -0x1.d35f88p-2f,    \
              -0x1.9f5f24p-2f, -0x1.72b3c2p-2f, -0x1.4c049ap-2f, -0x1.2a93cep-2f, -0x1.0cc43cp-2f)
// Good to 25 bits.
#define LOG2_PIECES(piece)                                                                                             \
  look_up(piece, 0x1.715476p0f, 0x1.71538p0f, 0x1.714dcep0f, 0x1.713e98p0f, 0x1.71219p0f, 0x1.70f35p0f, 0x1.70b19ep0f, \
          0x1.705b06p0f, 0x1.70cac6p0f, 0x1.711074p0f, 0x1.7135d8p0f, 0x1.71485ep0f, 0x1.71509p0f, 0x1.715394p0f,      \
          0x1.71545ep0f, 0x1.715476p0f),                                                                               \
      look_up(piece, -0x1.715294p-1f, -0x1.70fbb8p-1f, -0x1.6fed8ep-1f, -0x1.6e088ep-1f, -0x1.6b509cp-1f,              \
              -0x1.67d8dcp-1f, -0x1.63bda6p-1f, -0x1.5f19b8p-1f, -0x1.82cf26p-1f, -0x1.7b5ebcp-1f, -0x1.76b782p-1f,    \
              -0x1.73f44p-1f, -0x1.726e0ap-1f, -0x1.71af7p-1f, -0x1.716586p-1f, -0x1.715556p-1f),                      \
      look_up(piece, 0x1.eb2ce4p-2f, 0x1.e0897ap-2f, 0x1.cfacdep-2f, 0x1.bb7218p-2f, 0x1.a5aa68p-2f, 0x1.8f70dcp-2f,   \
              0x1.79836ap-2f, 0x1.644698p-2f, 0x1.1e6fc8p-2f, 0x1.62442ap-2f, 0x1.93bd0cp-2f, 0x1.b6f538p-2f,          \
              0x1.cf362ap-2f, 0x1.def7fep-2f, 0x1.e8129ep-2f, 0x1.ebc6d6p-2f),                                         \
      look_up(piece, -0x1.4f5cep-2f, -0x1.1555f8p-2f, -0x1.cfeb06p-3f, -0x1.879446p-3f, -0x1.4d433p-3f,                \
              -0x1.1db422p-3f, -0x1.ed4144p-4f, -0x1.ac6694p-4f, -0x1.b0968ep-1f, -0x1.7d016cp-1f, -0x1.511f9ap-1f,    \
              -0x1.2ba58ap-1f, -0x1.0b674cp-1f, -0x1.def83ap-2f, -0x1.aea284p-2f, -0x1.89b168p-2f)
// Good to 24 bits.
#define LOG10_PIECES(piece)                                                                                           \
  look_up(piece, 0x1.bcb7bp-2f, 0x1.bcb688p-2f, 0x1.bcafaep-2f, 0x1.bc9d5cp-2f, 0x1.bc7a62p-2f, 0x1.bc42b8p-2f,       \
          0x1.bbf3a8p-2f, 0x1.bb8b82p-2f, 0x1.bc12p-2f, 0x1.bc65d6p-2f, 0x1.bc92d2p-2f, 0x1.bca922p-2f, 0x1.bcb3p-2f, \
          0x1.bcb6ap-2f, 0x1.bcb794p-2f, 0x1.bcb7b2p-2f),                                                             \
      look_up(piece, -0x1.bcb47ep-3f, -0x1.bc4ca6p-3f, -0x1.bb07a8p-3f, -0x1.b8bf82p-3f, -0x1.b57916p-3f,             \
              -0x1.b14cacp-3f, -0x1.ac5b7ap-3f, -0x1.a6c694p-3f, -0x1.d1c12p-3f, -0x1.c8cd9ap-3f, -0x1.c3346p-3f,     \
              -0x1.bfe06ep-3f, -0x1.be0a94p-3f, -0x1.bd257cp-3f, -0x1.bccc4p-3f, -0x1.bcb69cp-3f),                    \
      look_up(piece, 0x1.2799c8p-3f, 0x1.214de6p-3f, 0x1.1729dcp-3f, 0x1.0afb12p-3f, 0x1.fbb94cp-4f, 0x1.e0fa22p-4f,  \
              0x1.c6958ep-4f, 0x1.ad093ep-4f, 0x1.58fe2cp-4f, 0x1.aa9e12p-4f, 0x1.e6248cp-4f, 0x1.0848b6p-3f,         \
              0x1.16e318p-3f, 0x1.205afcp-3f, 0x1.25d928p-3f, 0x1.289dp-3f),                                          \
      look_up(piece, -0x1.91b13ap-4f, -0x1.4de41ap-4f, -0x1.1751cep-4f, -0x1.d7822ap-5f, -0x1.91425p-5f,              \
              -0x1.5806aap-5f, -0x1.28fd44p-5f, -0x1.01fa14p-5f, -0x1.04697ap-2f, -0x1.cabecap-3f, -0x1.95f19cp-3f,   \
              -0x1.68cc56p-3f, -0x1.41f7d2p-3f, -0x1.206c04p-3f, -0x1.034572p-3f, -0x1.c681a2p-4f)
// Good to 27 bits.
#define SIN_TERMS -0x1.555544p-3f, 0x1.1106d6p-7f, -0x1.992462p-13f
// Good to 32 bits.
#define COS_TERMS -0x1p-1f, 0x1.55554ap-5f, -0x1.6c0c1ep-10f, 0x1.99e334p-16f
// Good to 25 bits.
#define SINPI_TERMS 0x1.921fb6p1f, -0x1.4abbd8p2f, 0x1.466b26p1f, -0x1.328004p-1f, 0x1.408998p-4f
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
#define EXP2_TABLE                                                                                                \
  0x1p0, 0x1.0b5586cf9890fp0, 0x1.172b83c7d517bp0, 0x1.2387a6e756238p0, 0x1.306fe0a31b715p0, 0x1.3dea64c123422p0, \
      0x1.4bfdad5362a27p0, 0x1.5ab07dd485429p0, 0x1.6a09e667f3bcdp0, 0x1.7a11473eb0187p0, 0x1.8ace5422aa0dbp0,    \
      0x1.9c49182a3f09p0, 0x1.ae89f995ad3adp0, 0x1.c199bdd85529cp0, 0x1.d5818dcfba487p0, 0x1.ea4afa2a490dap0
#define LOG_HIGH_TABLE                                                                                         \
  0.0, -0x1.f0a30cp-5, -0x1.e27076ep-4, -0x1.5ff30708p-3, -0x1.c8ff7c78p-3, -0x1.1675cabcp-2, -0x1.4618bc2p-2, \
      -0x1.739d7f6cp-2, 0x1.26962114p-2, 0x1.f991c6c8p-3, 0x1.a93ed3c8p-3, 0x1.5bf406b8p-3, 0x1.1178e82p-3,    \
      0x1.9335e5dp-4, 0x1.08598b6p-4, 0x1.0415d8ap-5
#define LOG_LOW_TABLE                                                                                \
  0.0, -0x1.162a6617cc971p-37, -0x1.57972f4f544p-35, -0x1.3c9e9e439f105p-34, -0x1.a9a21ac25d81fp-35, \
      0x1.459f1fc63382bp-34, -0x1.c5ec27d0b7b38p-34, 0x1.0bfe58c76cebp-36, -0x1.648db0f882913p-35,   \
      0x1.9d9bcbecca0cep-34, 0x1.5b3c6de57d4efp-36, -0x1.5e127023eb68ap-34, 0x1.3f23def19c5a1p-34,   \
      0x1.652622b8757a9p-34, -0x1.8717e5dd70099p-34, -0x1.8bbbb8fe8c38ap-37
// Good to 56 bits.
#define SHORT_EXP_TERMS                                                                                       \
  0x1.000000000000ap0, 0x1.fffffffffffc2p-2, 0x1.55555554062ap-3, 0x1.55555558111d4p-5, 0x1.11126ea3659c1p-7, \
      0x1.6c15a4cb9d4bep-10
// Good to 56 bits.
#define SHORT_EXP2_TERMS                                                                                         \
  0x1.62e42fefa39fdp-1, 0x1.ebfbdff82c553p-3, 0x1.c6b08d6e8ccacp-5, 0x1.3b2ab6fe2ce18p-7, 0x1.5d89bd6282ea6p-10, \
      0x1.43081492eb942p-13
// Good to 56 bits.
#define SHORT_EXP10_TERMS                                                                                   \
  0x1.26bb1bbb55521p1, 0x1.53524c73cea3fp1, 0x1.0470591ce3518p1, 0x1.2bd760a2477cap0, 0x1.142b61338e037p-1, \
      0x1.a7ec1e320e1dcp-3
// Good to 62 bits.
#define SHORT_LOG1P_TERMS                                                                                         \
  0x1.55555555554e8p-2, -0x1.fffffffffffb2p-3, 0x1.9999999ba68fep-3, -0x1.555555566d97dp-3, 0x1.249230ac85162p-3, \
      -0x1.ffffdefef9e35p-4, 0x1.c8027a8dd194bp-4, -0x1.9a51810499d32p-4
// Good to 52 bits.
#define ERF_PIECES(piece)                                                                                              \
  look_up(piece, 0x1.20dd750429b6dp0, 0x1.13e08c7a16a26p0, 0x1.e57b7477c132bp-1, 0x1.9450bb1ec6057p-1,                 \
          0x1.49c38e4b7a74p-1, 0x1.0ee12190b194ap-1, 0x1.c672068e64fbdp-2, 0x1.8603df090937fp-2, 0x1.5553672d623fcp-2, \
          0x1.2f6827c1b08c7p-2, 0x1.11110f080c546p-2, 0x1.f07c1eda95279p-3, 0x1.c71c71c59c1f2p-3,                      \
          0x1.a41a41a4107d2p-3, 0x1.861861861831p-3, 0x1.6c16c16c16c0bp-3),                                            \
      look_up(piece, 0x1.03860f446e84ap-47, -0x1.09ac3c1b2b126p-2, -0x1.a0cdd9ab3566p-2, -0x1.ad1533f36788fp-2,        \
              -0x1.667ed552b8391p-2, -0x1.0e9e17d6132b7p-2, -0x1.8d734c1fef1dcp-3, -0x1.284241dbd5d39p-3,              \
              -0x1.c6e932c0394c8p-4, -0x1.6793ed0a040bep-4, -0x1.234526458097ep-4, -0x1.e170940df1a6ep-5,              \
              -0x1.948b0f94c6d9ap-5, -0x1.58b3150861808p-5, -0x1.293725bb780c2p-5, -0x1.02e85c089895cp-5),             \
      look_up(piece, -0x1.812746b03c04cp-2, -0x1.276ba5c062663p-2, -0x1.9a7d8dd5fa98ap-4, 0x1.bbf4930fcfcb5p-5,        \
              0x1.d4d9711bbeeccp-4, 0x1.b7e9ea2ad61bp-4, 0x1.4408c71d2d1e7p-4, 0x1.ba09e2a359f64p-5,                   \
              0x1.2e2218ebc107ap-5, 0x1.a9f5181df96aep-6, 0x1.36ac76646f108p-6, 0x1.d2d9631bb9b6dp-7,                  \
              0x1.679809f5cd667p-7, 0x1.1ad4946c8ede8p-7, 0x1.c4e651df63a92p-8, 0x1.703966729b961p-8),                 \
      look_up(piece, 0x1.1a4b6ebad3c5cp-34, 0x1.24d6bbb46107dp-3, 0x1.5acfc2be8a935p-3, 0x1.8a284b2854aa9p-4,          \
              0x1.0946e104822acp-6, -0x1.5d2c61901528ap-6, -0x1.a1de1a059576fp-6, -0x1.3244824951c26p-6,               \
              -0x1.8a39a4ff103e1p-7, -0x1.f70a65d7c1c11p-8, -0x1.4b3ef89efcf49p-8, -0x1.c4afa67cbd519p-9,              \
              -0x1.3fa3698d1d515p-9, -0x1.d021c2acf4efp-10, -0x1.5911015afc32bp-10, -0x1.05d92c67eca1p-10),            \
      look_up(piece, 0x1.ce2f2102d142ap-4, 0x1.01ba55d98a2d6p-4, -0x1.97842b74cb681p-6, -0x1.f10767ce16f26p-5,         \
              -0x1.4bfeaee444919p-5, -0x1.6e17e71e61881p-7, 0x1.7610515cee919p-9, 0x1.4b850d102a138p-8,                \
              0x1.e000ccd0d4d8ep-9, 0x1.2496775f67e0bp-9, 0x1.605c898a59d67p-10, 0x1.b6d7faaf1cf0ep-11,                \
              0x1.1c1df54d9f453p-11, 0x1.7cd3636369dc9p-12, 0x1.06e861cd2ec9bp-12, 0x1.746811855262ep-13),             \
      look_up(piece, 0x1.adfda38a944dp-25, -0x1.7d1fdd65851b3p-5, -0x1.35e003bca206fp-5, -0x1.2f7c09fe1460bp-11,       \
              0x1.1847c307892b4p-6, 0x1.8b92ad9d57ef1p-7, 0x1.c69ab0b3a8daep-9, -0x1.4fd3da705796fp-12,                \
              -0x1.ce5982eca98f2p-11, -0x1.41544be3b8e4p-11, -0x1.72b720a1c3f85p-12, -0x1.a8ccaffdebfcbp-13,           \
              -0x1.f904a450fe2d1p-14, -0x1.387826f44d457p-14, -0x1.909f037dff2b1p-15, -0x1.08d2895338cafp-15),         \
      look_up(piece, -0x1.b82fd76311b12p-6, -0x1.390f074eb077p-7, 0x1.de96c1668d6eep-7, 0x1.d567487ffc181p-7,          \
              0x1.83d6546a197a9p-10, -0x1.167537153aaaep-8, -0x1.733ccc9f86544p-9, -0x1.80ca42651f8f4p-11,             \
              0x1.9226f2c936d97p-15, 0x1.21dbf7360c18fp-13, 0x1.75dfa2862961p-14, 0x1.985b39f4e84f3p-15,               \
              0x1.c07b86cb9de83p-16, 0x1.005e358d8a5ffp-16, 0x1.313c2f1d07755p-17, 0x1.78a3a6bd8f54dp-18),             \
      look_up(piece, 0x1.b5f99fe7b00d2p-18, 0x1.65d14507d080dp-7, 0x1.4ea865090189p-8, -0x1.12da3e82fcacp-8,           \
              -0x1.0fddd8cf7efc3p-8, -0x1.7bfc40b0f2ad2p-12, 0x1.f7c00c1be0b39p-11, 0x1.1a93627ead376p-11,             \
              0x1.df08980cf8b52p-14, -0x1.6631f8421c06ap-17, -0x1.45fbea55b66c5p-16, -0x1.7dfe2e7ffa69ap-17,           \
              -0x1.8cc7cda94bfc3p-18, -0x1.a487a465e88cbp-19, -0x1.d11bbeeea58f9p-20, -0x1.0bd569ec82006p-20),         \
      look_up(piece, 0x1.53c12b2b12e6cp-8, 0x1.cc468776664a1p-11, -0x1.ea1b0372a607bp-9, -0x1.ac29756a0ebaep-10,       \
              0x1.3808af7a94d9bp-10, 0x1.f55b0ffbbf83fp-11, 0x1.20f9e9f4c9bep-16, -0x1.92ef788cc8273p-13,              \
              -0x1.5c1fab2dfbc7cp-14, -0x1.b7119fd9432bap-17, 0x1.2921ff430fdc4p-19, 0x1.453a10faa7ea2p-19,            \
              0x1.59dfd5e53cb53p-20, 0x1.576f94a08f238p-21, 0x1.61594c47d6acep-22, 0x1.7a31d0ccba41ep-23),             \
      look_up(piece, 0x1.436e9ed11c737p-13, -0x1.076f83c4f55f8p-9, -0x1.3fc084a28053cp-12, 0x1.2898276a3daa3p-10,      \
              0x1.6b165d9fef549p-12, -0x1.4c1f9aec788dap-12, -0x1.6856191476464p-13, 0x1.f916a83e75671p-17,            \
              0x1.0ef54907e7f71p-15, 0x1.5521be1f57bc4p-17, 0x1.16d98e0b5e492p-20, -0x1.80f3ad709a579p-22,             \
              -0x1.1d4df9c6d8707p-22, -0x1.168037446736cp-23, -0x1.0cbec5a6f35cp-24, -0x1.0b716b3c2630fp-25),          \
      look_up(piece, -0x1.3ccdfa908ec69p-10, 0x1.3c3f4d5b53d7ap-21, 0x1.525833055b628p-11, 0x1.7645f38d1800ep-16,      \
              -0x1.2f3e8220e90a3p-12, -0x1.53d421d83e6cfp-15, 0x1.26e0b78cf1ac4p-14, 0x1.7c8e2cb6becd8p-16,            \
              -0x1.6c3eba1cb5b0dp-18, -0x1.27df66488aa2cp-18, -0x1.071789a61c3efp-20, -0x1.198c7a4796bd2p-24,          \
              0x1.4ff2613baa334p-25, 0x1.6c8e7ff4c08f8p-25, 0x1.6b755faba53adp-26, 0x1.4008bcbfc42ffp-26),             \
      look_up(piece, 0x1.a2d9e55c9025p-12, 0x1.39f61d552bbf9p-12, -0x1.4bb1a0d8a86d8p-15, -0x1.688595f083a48p-13,      \
              0x1.9d30f6124a49p-16, 0x1.f3c2f16fe9fcfp-15, -0x1.3d1af79c8f30ap-19, -0x1.9fe7f038640f9p-17,             \
              -0x1.dbd17be7cedb2p-20, 0x1.4d12fe06950cap-20, 0x1.f43d40042bef3p-22, 0x1.5b06b3ad58321p-24,             \
              -0x1.43e3abe04f264p-30, -0x1.7d4410cd2a781p-27, -0x1.40ed06195cb2dp-28, -0x1.60087c6f7ee89p-28)
// Good to 57 bits.
#define SIN_TERMS                                                                                                     \
  -0x1.5555555555547p-3, 0x1.111111110f5cbp-7, -0x1.a01a019bbeecdp-13, 0x1.71de3531b3de8p-19, -0x1.ae5e3040063a2p-26, \
      0x1.5d83837e9da9ap-33
// Good to 63 bits.
#define COS_TERMS                                                                                       \
  -0x1p-1, 0x1.5555555555549p-5, -0x1.6c16c16c14c2ep-10, 0x1.a01a019c34a26p-16, -0x1.27e4f7b3b3cc6p-22, \
      0x1.1ee9b37eb50c7p-29, -0x1.8f9251b176fa5p-37
// Good to 54 bits.
#define SINPI_TERMS                                                                                            \
  0x1.921fb54442d18p1, -0x1.4abbce625be39p2, 0x1.466bc67759fccp1, -0x1.32d2cce5e66ebp-1, 0x1.5078346ab7d6fp-4, \
      -0x1.e30741a6ba9a8p-8, 0x1.e8f023f73b57bp-12, -0x1.6f0536efc7098p-16, 0x1.8f9e5a085a085p-21
// Good to 54 bits.
#define ATAN_TERMS                                                                                                 \
  -0x1.5555555555317p-2, 0x1.9999999949583p-3, -0x1.2492490573de3p-3, 0x1.c71c65cca2d67p-4, -0x1.745bc2eb68ccfp-4, \
      0x1.3afc319656c48p-4, -0x1.10050e12f5bebp-4, 0x1.d253a2b2c992p-5, -0x1.651451fec3bbp-5, 0x1.5c471765af65p-6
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
