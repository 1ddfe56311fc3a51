// Mends what Clang 22 gets wrong about OpenCL C. Only the other bridges include this.
#ifndef PCL_COMPILER_LLVM_CLANG_REPAIRS_H_
#define PCL_COMPILER_LLVM_CLANG_REPAIRS_H_

#include <clang/AST/ASTConsumer.h>
#include <clang/Lex/Preprocessor.h>

namespace pcl {

// Keeps `#pragma OPENCL EXTENSION` from warning about any extension that -cl-ext turned on.
void accept_extension_pragmas(clang::Preprocessor &preprocessor);

// Must see each declaration before the code generator, which crashes on `v.xyz.hi` and `v.xyz.odd`.
std::unique_ptr<clang::ASTConsumer> repair_swizzles(clang::ASTContext &context);

}  // namespace pcl

#endif  // PCL_COMPILER_LLVM_CLANG_REPAIRS_H_
