#include "src/compiler/support/type_names.h"

const char *pcl_number_type_name(pcl_job *job, LLVMTypeRef type, bool is_signed) {
  switch (LLVMGetTypeKind(type)) {
    case LLVMVectorTypeKind:
      return pcl_job_format(job, "%s%u", pcl_number_type_name(job, LLVMGetElementType(type), is_signed),
                            LLVMGetVectorSize(type));
    case LLVMHalfTypeKind: return "half";
    case LLVMFloatTypeKind: return "float";
    case LLVMDoubleTypeKind: return "double";
    default: {
      const unsigned bits = LLVMGetIntTypeWidth(type);
      const char *name = bits == 8 ? "uchar" : bits == 16 ? "ushort" : bits == 32 ? "uint" : "ulong";
      return is_signed ? name + 1 : name;
    }
  }
}
