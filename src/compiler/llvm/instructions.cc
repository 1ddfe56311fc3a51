#include "src/compiler/llvm/instructions.h"

#include <llvm/IR/FMF.h>
#include <llvm/IR/Instruction.h>

void pcl_clear_fast_math_flags(LLVMValueRef inst) {
  llvm::unwrap<llvm::Instruction>(inst)->copyFastMathFlags(llvm::FastMathFlags());
}
