#include "src/compiler/llvm/clang_watch.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>

namespace {

pcl_clang_event event_for(const clang::Token &token) {
  switch (token.getKind()) {
    case clang::tok::identifier: return PCL_CLANG_OPERAND;
    case clang::tok::l_brace: return PCL_CLANG_OPEN_BRACE;
    case clang::tok::r_brace: return PCL_CLANG_CLOSE_BRACE;
    case clang::tok::l_paren:
    case clang::tok::l_square: return PCL_CLANG_OPEN_BRACKET;
    case clang::tok::r_paren:
    case clang::tok::r_square: return PCL_CLANG_CLOSE_BRACKET;
    case clang::tok::semi: return PCL_CLANG_SEMICOLON;
    case clang::tok::comma: return PCL_CLANG_COMMA;
    case clang::tok::equal: return PCL_CLANG_EQUALS_SIGN;
    case clang::tok::ampamp:
    case clang::tok::pipepipe: return PCL_CLANG_LOGICAL_OPERATOR;
    case clang::tok::period:
    case clang::tok::arrow: return PCL_CLANG_MEMBER_OPERATOR;
    default: break;
  }
  if (token.isLiteral()) return PCL_CLANG_OPERAND;
  return clang::tok::getPunctuatorSpelling(token.getKind()) ? PCL_CLANG_OPERATOR : PCL_CLANG_KEYWORD;
}

// What a typedef, an array or a pointer is made from, or null.
const clang::Type *inner_type(const clang::Type *type) {
  const clang::Type *meaning = type->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtrOrNull();
  if (meaning != type) return meaning;
  if (const auto *array = llvm::dyn_cast<clang::ArrayType>(type)) return array->getElementType().getTypePtr();
  return type->getPointeeType().getTypePtrOrNull();
}

struct Watch : clang::PPCallbacks {
  Watch(clang::CompilerInstance &compiler, const pcl_clang_request &request, const std::string &diagnostics)
      : preprocessor(compiler.getPreprocessor()),
        types(compiler.getASTContext().getTypes()),
        request(request),
        diagnostics(diagnostics) {}

  void tell(pcl_clang_event event, size_t size, clang::SourceLocation location) const {
    const char *problem = request.watch(request.recipient, event, size);
    if (!problem) return;
    const clang::SourceManager &sources = preprocessor.getSourceManager();
    const std::string place = sources.getExpansionLoc(location).printToString(sources);
    request.report(request.recipient, (diagnostics + place + ": error: " + problem + "\n").c_str());
    request.stop(request.recipient);
  }

  size_t levels_of(const clang::Type *type) const {
    size_t levels = 1;
    for (const clang::Type *inner; (inner = inner_type(type)); type = inner) levels++;
    const auto *record = llvm::dyn_cast<clang::RecordType>(type);
    return levels + (record ? levels_within.lookup(record->getDecl()->getCanonicalDecl()) : 0);
  }

  void see(const clang::RecordDecl &record) {
    size_t levels = 0;
    for (const clang::FieldDecl *field : record.fields())
      levels = std::max(levels, levels_of(field->getType().getTypePtr()));
    levels_within[record.getCanonicalDecl()] = levels;
    tell(PCL_CLANG_TYPE, levels + 1, record.getLocation());
  }

  // The preprocessor counts only the tokens that it hands to the parser.
  void see(const clang::Token &token) {
    while (type_count < types.size()) tell(PCL_CLANG_TYPE, levels_of(types[type_count++]), token.getLocation());
    const bool is_parsed = preprocessor.getTokenCount() != parsed_count;
    parsed_count = preprocessor.getTokenCount();
    tell(is_parsed ? event_for(token) : PCL_CLANG_RAW_TOKEN, token.isAnnotation() ? 0 : token.getLength(),
         token.getLocation());
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, clang::SourceLocation) override {
    if (reason != LexedFileChangeReason::EnterFile) return;
    const clang::SourceManager &sources = preprocessor.getSourceManager();
    tell(PCL_CLANG_FILE, sources.getFileIDSize(file), sources.getLocForStartOfFile(file));
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override {
    tell(PCL_CLANG_EXPANSION, 0, name.getLocation());
  }

  clang::Preprocessor &preprocessor;
  const llvm::SmallVectorImpl<clang::Type *> &types;  // all so far, the newest last
  const pcl_clang_request &request;
  const std::string &diagnostics;
  llvm::DenseMap<const clang::Decl *, size_t> levels_within;
  size_t type_count = 0;
  unsigned parsed_count = 0;
};

struct WatchRecords : clang::ASTConsumer {
  explicit WatchRecords(Watch &watch) : watch(watch) {}

  void HandleTagDeclDefinition(clang::TagDecl *tag) override {
    if (const auto *record = llvm::dyn_cast<clang::RecordDecl>(tag)) watch.see(*record);
  }

  Watch &watch;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> pcl::watch_source(clang::CompilerInstance &compiler,
                                                      const pcl_clang_request &request,
                                                      const std::string &diagnostics) {
  auto owned = std::make_unique<Watch>(compiler, request, diagnostics);
  Watch &watch = *owned;
  clang::Preprocessor &preprocessor = compiler.getPreprocessor();
  preprocessor.addPPCallbacks(std::move(owned));
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher([&watch](const clang::Token &token) { watch.see(token); });
  return std::make_unique<WatchRecords>(watch);
}
