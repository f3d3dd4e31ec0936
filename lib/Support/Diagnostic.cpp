//===- Diagnostic.cpp - Why a kernel was refused --------------------------===//

#include "jvm2spirv/Support/Diagnostic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace jvm2spirv;

char DiagnosticError::ID;
char InternalError::ID;

/// The trace of a deep call chain keeps its two ends.
static constexpr size_t NotesAtEachEnd = 8;

static void printPlace(raw_ostream &OS, const SourceFrame &Frame) {
  OS << (Frame.File.empty() ? Frame.Class : Frame.File);
  if (Frame.Line)
    OS << ':' << Frame.Line;
}

void Diagnostic::print(raw_ostream &OS, StringRef Severity) const {
  if (!Trace.empty()) {
    printPlace(OS, Trace.front());
    OS << ": ";
  }
  OS << Severity << ": " << Message << '\n';
  for (auto [I, Frame] : enumerate(Trace)) {
    if (I >= NotesAtEachEnd && I + NotesAtEachEnd < Trace.size()) {
      if (I == NotesAtEachEnd)
        OS << "  note: " << Trace.size() - 2 * NotesAtEachEnd
           << " more calls\n";
      continue;
    }
    if (Frame.Method.empty())
      continue;
    OS << "  note: " << (I ? "called from " : "in ") << Frame.Class << '.'
       << Frame.Method << '(' << Frame.Parameters << ") at ";
    printPlace(OS, Frame);
    OS << '\n';
  }
  if (!Help.empty())
    OS << "  help: " << Help << '\n';
}

void DiagnosticError::log(raw_ostream &OS) const {
  std::string Text;
  raw_string_ostream Stream(Text);
  for (const Diagnostic &D : Diagnostics)
    D.print(Stream);
  OS << StringRef(Text).rtrim('\n');
}

std::error_code DiagnosticError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

void InternalError::log(raw_ostream &OS) const {
  OS << "internal error: " << Message
     << "\n  help: this is a bug in jvm2spirv; report it with the output of "
        "`jvm2spirv -cp PATH CLASS --emit=llvm-raw`";
}

std::error_code InternalError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}
