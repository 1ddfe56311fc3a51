#include "src/compiler/llvm/clang.h"

#include <clang/AST/Expr.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace {

// The real file system without its pipes and devices, which could block or never end.
struct RegularFiles : llvm::vfs::ProxyFileSystem {
  RegularFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override {
    const auto file = status(path);
    if (!file || !file->isRegularFile()) return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(path);
  }

  // Only the files in memory take their folder from this, and the real one may have been deleted.
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return "/"; }
};

// Clang 22's code generator crashes on `v.xyz.hi` and `v.xyz.odd`. It does not run once there is an error.
struct RefuseCrashingSwizzles : clang::ASTConsumer {
  explicit RefuseCrashingSwizzles(clang::DiagnosticsEngine &diagnostics) : diagnostics(diagnostics) {}

  void check(const clang::Stmt *statement) {
    if (!statement) return;
    for (const clang::Stmt *child : statement->children()) check(child);
    const auto *outer = llvm::dyn_cast<clang::ExtVectorElementExpr>(statement);
    const auto *inner = outer ? llvm::dyn_cast<clang::ExtVectorElementExpr>(outer->getBase()->IgnoreParens()) : nullptr;
    if (!inner || inner->getNumElements() != 3) return;
    if (!outer->getAccessor().isStr("hi") && !outer->getAccessor().isStr("odd")) return;
    diagnostics.Report(outer->getAccessorLoc(),
                       diagnostics.getCustomDiagID(
                           clang::DiagnosticsEngine::Error,
                           "assign a swizzle of three components to a variable before taking its .hi or .odd"));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (const clang::Decl *declaration : declarations) check(declaration->getBody());
    return true;
  }

  clang::DiagnosticsEngine &diagnostics;
};

// Clang's EmitLLVMOnlyAction would set up a pass pipeline, and bring every sanitiser into the library.
struct GenerateModule : clang::ASTFrontendAction {
  explicit GenerateModule(llvm::LLVMContext &context) : context(context) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef name) override {
    // This replaces the pragmas that crash on purpose or print to stderr.
    compiler.getPreprocessor().AddPragmaHandler("clang", new clang::EmptyPragmaHandler("__debug"));
    auto consumer = clang::CreateLLVMCodeGen(compiler, name, context);
    generator = consumer.get();
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<RefuseCrashingSwizzles>(compiler.getDiagnostics()));
    consumers.push_back(std::move(consumer));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override { module = generator->ReleaseModule(); }

  llvm::LLVMContext &context;
  clang::CodeGenerator *generator = nullptr;
  std::unique_ptr<llvm::Module> module;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(llvm::ArrayRef<pcl_clang_file> files) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::makeIntrusiveRefCnt<RegularFiles>());
  overlay->pushOverlay(memory);
  for (const pcl_clang_file &file : files) {
    memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy({file.text, file.size}, file.path));
  }
  return overlay;
}

std::unique_ptr<llvm::Module> compile(llvm::LLVMContext &context, const pcl_clang_request &request,
                                      llvm::raw_ostream &log) {
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  clang::TextDiagnosticPrinter printer(log, invocation->getDiagnosticOpts());
  clang::DiagnosticOptions defaults;
  clang::DiagnosticsEngine argument_errors(clang::DiagnosticIDs::create(), defaults, &printer, false);
  if (!clang::CompilerInvocation::CreateFromArgs(*invocation, {request.arguments, request.argument_count},
                                                 argument_errors)) {
    return nullptr;
  }

  clang::CompilerInstance compiler(invocation);
  compiler.setVirtualFileSystem(make_file_system({request.files, request.file_count}));
  compiler.createDiagnostics(&printer, false);
  compiler.setVerboseOutputStream(log);
  GenerateModule action(context);
  return compiler.ExecuteAction(action) ? std::move(action.module) : nullptr;
}

}  // namespace

LLVMModuleRef pcl_run_clang(LLVMContextRef context, const pcl_clang_request *request) {
  std::string diagnostics;
  llvm::raw_string_ostream log(diagnostics);
  auto module = compile(*llvm::unwrap(context), *request, log);
  request->report(request->recipient, diagnostics.c_str());
  return llvm::wrap(module.release());
}
