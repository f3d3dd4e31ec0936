//===- CommandLine.h - The flags of the command -----------------*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_JVM2SPIRV_COMMANDLINE_H
#define JVM2SPIRV_TOOLS_JVM2SPIRV_COMMANDLINE_H

#include "Invocation.h"

namespace jvm2spirv {

struct CommandLine {
  enum class Command : uint8_t { Compile, Check, Devices };

  Command Chosen = Command::Compile;
  Invocation Settings; ///< Not for Devices.
  /// The class to compile, or the paths to check.
  std::vector<std::string> Inputs;
  OutputKind Output = OutputKind::Binary;
  std::string OutputFile, InterfaceFile; ///< Empty where not given.
  bool Remarks = false;

  /// Ends the process after --help, --version or a flag that it does not know.
  static Expected<CommandLine> parse(int Argc, char **Argv);
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_JVM2SPIRV_COMMANDLINE_H
