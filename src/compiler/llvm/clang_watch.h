// Tells a request what Clang reads. Only the other bridges include this.
#ifndef PCL_COMPILER_LLVM_CLANG_WATCH_H_
#define PCL_COMPILER_LLVM_CLANG_WATCH_H_

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>

#include <string>

#include "src/compiler/llvm/clang.h"

namespace pcl {

// The consumer must be the first to see each declaration. `diagnostics` holds what has been printed so far.
std::unique_ptr<clang::ASTConsumer> watch_source(clang::CompilerInstance &compiler, const pcl_clang_request &request,
                                                 const std::string &diagnostics);

}  // namespace pcl

#endif  // PCL_COMPILER_LLVM_CLANG_WATCH_H_
