#include "src/compiler/llvm/clang_repairs.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/TargetInfo.h>

namespace {

// Clang has no pragma for some extensions, and knows others only from OpenCL C 2.0 on. It warns at the name.
struct AcceptExtensionPragmas : clang::PPCallbacks {
  explicit AcceptExtensionPragmas(clang::Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  void PragmaOpenCLExtension(clang::SourceLocation name_start, const clang::IdentifierInfo *name,
                             clang::SourceLocation state_start, unsigned /*state*/) override {
    if (!preprocessor.getTargetInfo().getSupportedOpenCLOpts().lookup(name->getName())) return;
    clang::DiagnosticsEngine &diagnostics = preprocessor.getDiagnostics();
    diagnostics.pushMappings(name_start);
    diagnostics.setSeverity(clang::diag::warn_pragma_unknown_extension, clang::diag::Severity::Ignored, name_start);
    diagnostics.setSeverity(clang::diag::warn_pragma_unsupported_extension, clang::diag::Severity::Ignored, name_start);
    diagnostics.popMappings(state_start);
  }

  clang::Preprocessor &preprocessor;
};

// The code generator folds a swizzle of an lvalue swizzle into one, and so looks up a fourth component of three.
bool reads_past_swizzle(const clang::ExtVectorElementExpr &outer) {
  const auto *inner = llvm::dyn_cast<clang::ExtVectorElementExpr>(outer.getBase()->IgnoreParens());
  return inner && inner->isGLValue() && inner->getNumElements() == 3 &&
         (outer.getAccessor().isStr("hi") || outer.getAccessor().isStr("odd"));
}

struct RepairSwizzles : clang::ASTConsumer {
  explicit RepairSwizzles(clang::ASTContext &context) : context(context) {}

  // A read takes the three components' value first. Nothing as simple serves a write.
  void repair(clang::ExtVectorElementExpr &outer, bool is_read) {
    if (is_read) {
      outer.setBase(clang::ImplicitCastExpr::Create(context, outer.getBase()->getType().getUnqualifiedType(),
                                                    clang::CK_LValueToRValue, outer.getBase(), nullptr,
                                                    clang::VK_PRValue, clang::FPOptionsOverride()));
      return;
    }
    clang::DiagnosticsEngine &diagnostics = context.getDiagnostics();
    diagnostics.Report(outer.getAccessorLoc(),
                       diagnostics.getCustomDiagID(
                           clang::DiagnosticsEngine::Error,
                           "cannot assign to .hi or .odd of a swizzle of three components; name the component"));
  }

  void visit(clang::Stmt *statement, bool is_read) {
    if (!statement) return;
    const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(statement);
    const bool children_are_read =
        (cast && cast->getCastKind() == clang::CK_LValueToRValue) ||
        llvm::isa<clang::UnaryExprOrTypeTraitExpr>(statement) ||
        (is_read && llvm::isa<clang::ParenExpr, clang::ExtVectorElementExpr, clang::ArraySubscriptExpr>(statement));
    for (clang::Stmt *child : statement->children()) visit(child, children_are_read);
    auto *swizzle = llvm::dyn_cast<clang::ExtVectorElementExpr>(statement);
    if (swizzle && reads_past_swizzle(*swizzle)) repair(*swizzle, is_read);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl *declaration : declarations) visit(declaration->getBody(), false);
    return true;
  }

  clang::ASTContext &context;
};

}  // namespace

void pcl::accept_extension_pragmas(clang::Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<AcceptExtensionPragmas>(preprocessor));
}

std::unique_ptr<clang::ASTConsumer> pcl::repair_swizzles(clang::ASTContext &context) {
  return std::make_unique<RepairSwizzles>(context);
}
