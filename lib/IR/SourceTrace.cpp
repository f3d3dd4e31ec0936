//===- SourceTrace.cpp - From a debug location to a Java stack ------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace jvm2spirv;

/// Whether a user would look in vain for the class in their own source.
static bool isLibraryClass(StringRef Class) {
  static constexpr llvm::StringLiteral Trees[] = {"java.",
                                                  "jdk.",
                                                  "sun.",
                                                  "org.jvm2spirv.core.",
                                                  "org.jvm2spirv.algorithms.",
                                                  "com.aparapi.internal."};
  static constexpr llvm::StringLiteral Packages[] = {
      "org.jvm2spirv", "com.aparapi", "com.amd.aparapi"};
  return is_contained(Packages, Class.rsplit('.').first) ||
         any_of(Trees, [&](StringRef Tree) { return Class.starts_with(Tree); });
}

std::vector<SourceFrame> jvm2spirv::getTrace(const llvm::DILocation *Location) {
  std::vector<SourceFrame> Trace;
  for (; Location; Location = Location->getInlinedAt()) {
    const llvm::DISubprogram *Method = Location->getScope()->getSubprogram();
    auto [Class, Parameters] = Method->getLinkageName().rsplit('(');
    Parameters.consume_back(")");
    Trace.push_back({Class.str(), Method->getName().str(), Parameters.str(),
                     Location->getFilename().str(), Location->getLine()});
  }
  return Trace;
}

Diagnostic jvm2spirv::diagnoseAt(const llvm::DILocation *Location,
                                 const Twine &Message, const Twine &Help) {
  std::vector<SourceFrame> Trace = getTrace(Location);
  auto IsOfUser = [](const SourceFrame &Frame) {
    return !isLibraryClass(Frame.Class);
  };
  if (llvm::any_of(Trace, IsOfUser)) {
    Trace.erase(Trace.begin(), llvm::find_if(Trace, IsOfUser));
    while (!IsOfUser(Trace.back()))
      Trace.pop_back();
    // The class that the JVM spins for a lambda has no source.
    Trace.erase(
        std::remove_if(Trace.begin() + 1, Trace.end(),
                       [](const SourceFrame &Frame) {
                         return StringRef(Frame.Class).contains("$$Lambda");
                       }),
        Trace.end());
  }
  return {Message.str(), Help.str(), std::move(Trace)};
}
