#include "src/compiler/llvm/clang.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "src/compiler/llvm/clang_repairs.h"
#include "src/compiler/llvm/clang_watch.h"

namespace {

struct FoundFile : llvm::vfs::File {
  FoundFile(const std::string &path, const pcl_clang_finding &found)
      : details(path, {found.device, found.inode}, llvm::sys::toTimePoint(found.modified), 0, 0, found.size,
                found.is_folder ? llvm::sys::fs::file_type::directory_file : llvm::sys::fs::file_type::regular_file,
                llvm::sys::fs::all_read),
        text(llvm::MemoryBuffer::getMemBufferCopy({found.text, found.size}, path)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return details; }
  std::error_code close() override { return {}; }

  // Clang reads a file once for each time that it opens it.
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &, int64_t, bool, bool) override {
    if (!text) return std::make_error_code(std::errc::bad_file_descriptor);
    return std::move(text);
  }

  llvm::vfs::Status details;
  std::unique_ptr<llvm::MemoryBuffer> text;
};

struct RequestedFiles : llvm::vfs::FileSystem {
  explicit RequestedFiles(const pcl_clang_request &request) : request(request) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &name) override {
    const std::string path = name.str();
    const pcl_clang_finding found = request.look_up(request.recipient, path.c_str());
    if (found.error) return std::error_code(found.error, std::generic_category());
    return std::make_unique<FoundFile>(path, found);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override {
    const auto file = openFileForRead(path);
    return file ? (*file)->status() : file.getError();
  }

  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &, std::error_code &error) override {
    error = std::make_error_code(std::errc::no_such_file_or_directory);
    return {};
  }

  // Only the files in memory take their folder from this, and the real one may have been deleted.
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return "/"; }
  std::error_code setCurrentWorkingDirectory(const llvm::Twine &) override { return {}; }

  const pcl_clang_request &request;
};

struct WatchClock : clang::PPCallbacks {
  explicit WatchClock(const pcl_clang_request &request) : request(request) {}

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition, clang::SourceRange,
                    const clang::MacroArgs *) override {
    if (!definition.getMacroInfo()->isBuiltinMacro()) return;
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    if (text == "__DATE__" || text == "__TIME__" || text == "__TIMESTAMP__") request.note_clock(request.recipient);
  }

  const pcl_clang_request &request;
};

// Clang limits the number of errors, but not of warnings, which macros can make without end.
struct LimitedPrinter : clang::TextDiagnosticPrinter {
  LimitedPrinter(llvm::raw_ostream &log, clang::DiagnosticOptions &options) : TextDiagnosticPrinter(log, options) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &diagnostic) override {
    if (level >= clang::DiagnosticsEngine::Error || getNumWarnings() < PCL_CLANG_MAX_WARNINGS)
      TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
  }
};

// Clang's EmitLLVMOnlyAction would set up a pass pipeline, and bring every sanitiser into the library.
struct GenerateModule : clang::ASTFrontendAction {
  GenerateModule(llvm::LLVMContext &context, const pcl_clang_request &request, const std::string &diagnostics)
      : context(context), request(request), diagnostics(diagnostics) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef name) override {
    // This replaces the pragmas that crash on purpose or print to stderr.
    compiler.getPreprocessor().AddPragmaHandler("clang", new clang::EmptyPragmaHandler("__debug"));
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<WatchClock>(request));
    pcl::accept_extension_pragmas(compiler.getPreprocessor());
    auto consumer = clang::CreateLLVMCodeGen(compiler, name, context);
    generator = consumer.get();
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(pcl::watch_source(compiler, request, diagnostics));
    consumers.push_back(pcl::repair_swizzles(compiler.getASTContext()));
    consumers.push_back(std::move(consumer));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void EndSourceFileAction() override { module = generator->ReleaseModule(); }

  llvm::LLVMContext &context;
  const pcl_clang_request &request;
  const std::string &diagnostics;
  clang::CodeGenerator *generator = nullptr;
  std::unique_ptr<llvm::Module> module;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(const pcl_clang_request &request) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::makeIntrusiveRefCnt<RequestedFiles>(request));
  overlay->pushOverlay(memory);
  for (const pcl_clang_file &file : llvm::ArrayRef(request.files, request.file_count)) {
    memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBufferCopy({file.text, file.size}, file.path));
  }
  return overlay;
}

std::unique_ptr<llvm::Module> compile(llvm::LLVMContext &context, const pcl_clang_request &request,
                                      std::string &diagnostics) {
  llvm::raw_string_ostream log(diagnostics);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  LimitedPrinter printer(log, invocation->getDiagnosticOpts());
  clang::DiagnosticOptions defaults;
  clang::DiagnosticsEngine argument_errors(clang::DiagnosticIDs::create(), defaults, &printer, false);
  if (!clang::CompilerInvocation::CreateFromArgs(*invocation, {request.arguments, request.argument_count},
                                                 argument_errors)) {
    return nullptr;
  }

  clang::CompilerInstance compiler(invocation);
  compiler.setVirtualFileSystem(make_file_system(request));
  compiler.createDiagnostics(&printer, false);
  compiler.setVerboseOutputStream(log);
  GenerateModule action(context, request, diagnostics);
  return compiler.ExecuteAction(action) ? std::move(action.module) : nullptr;
}

}  // namespace

LLVMModuleRef pcl_run_clang(LLVMContextRef context, const pcl_clang_request *request) {
  std::string diagnostics;
  auto module = compile(*llvm::unwrap(context), *request, diagnostics);
  request->report(request->recipient, diagnostics.c_str());
  return llvm::wrap(module.release());
}
