//===- IndexRanges.h - Bounds on integers, in the host's terms --*- C++ -*-===//
//
// Finds what a launch must satisfy for a comparison in the kernel to hold.
//
// Each integer has a form: a polynomial that equals it modulo 2^width, and so
// survives wrap-around. Facts, each of which says that a polynomial is not
// negative, come from dominating branches and from what a symbol stands for.
// A search eliminates the varying symbols with those facts, the latest first,
// until only what the host knows is left.
//
// ScalarEvolution cannot do this job: it has no signed division, and finds few
// trip counts in arithmetic that may wrap.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_ANALYSIS_INDEXRANGES_H
#define JVM2SPIRV_ANALYSIS_INDEXRANGES_H

#include "jvm2spirv/Analysis/Conditions.h"
#include "jvm2spirv/Analysis/Symbols.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
class PHINode;
} // namespace llvm

namespace jvm2spirv {

/// A polynomial of which something is true in launches that meet the needs.
struct Claim {
  Polynomial Value;
  Needs Provided;
};

/// Says that the value is not negative.
struct Fact : Claim {
  /// If set, the fact is only worth using to eliminate this symbol.
  std::optional<SymbolId> Pivot;
};

/// What is known wherever a block runs.
struct BlockFacts {
  std::vector<Fact> Facts;
  /// In a launch that meets any one of these, the block never runs.
  std::vector<Needs> Unreached;
};

/// One of the values that a select or a phi may take, and what then holds.
struct Case {
  Polynomial Value;
  BlockFacts Known;
};

/// Any change to the function makes the analysis stale.
class IndexRanges {
public:
  IndexRanges(llvm::Function &, llvm::DominatorTree &, llvm::LoopInfo &);

  SymbolTable &symbols() { return Symbols; }

  /// Needs under which \p Condition is true whenever \p At runs. Gives nothing
  /// if there are none that an ordinary launch could meet.
  std::optional<Needs> proveTrue(llvm::Value *Condition, llvm::BasicBlock *At);
  /// Likewise, needs under which a binary operator has no signed overflow.
  std::optional<Needs> proveNoWrap(llvm::BinaryOperator &);
  /// Lower bounds on \p P at \p At, over the slice that is being launched.
  std::vector<Claim> getLowerBounds(const Polynomial &P, llvm::BasicBlock *At);

  /// A polynomial that equals the integer, read as signed.
  Polynomial getExact(llvm::Value *);
  /// The same with more of its structure laid open, for some launches only.
  Claim getExpanded(llvm::Value *);
  /// How far a pointer lies from the parameter that it is derived from.
  std::optional<Claim> getByteOffset(llvm::Value *Pointer);
  Polynomial getGlobalId(unsigned Dimension);

private:
  friend class BoundSearch;

  struct Form {
    Polynomial Value;
    bool Exact = false; ///< Else it is only congruent.
  };

  /// What a variable stands for: a value, or the iterations that a loop has
  /// finished. An id has neither, and its facts from the start.
  struct Variable {
    llvm::Value *Source = nullptr;
    const llvm::Loop *Counted = nullptr;
  };

  // IndexForms.cpp
  Form getForm(llvm::Value *);
  std::optional<Form> computeForm(llvm::Value *);
  std::optional<Form> getArithmeticForm(llvm::Instruction &);
  std::optional<Polynomial> getArgument(llvm::Argument &);
  std::optional<Polynomial> getIdOrSize(llvm::Instruction &);
  std::optional<Claim> getMeaning(llvm::Instruction &);
  std::optional<Claim> getDivision(llvm::Instruction &);
  std::optional<Polynomial> getPowerOfTwo(llvm::Value *Count);
  Polynomial getOpaque(llvm::Value *);
  Polynomial getId(unsigned Key, const Polynomial &Count);
  std::optional<Needs> proveFits(const Polynomial &, unsigned Bits,
                                 llvm::BasicBlock *At);

  // IndexFacts.cpp
  const BlockFacts &getFacts(llvm::BasicBlock *);
  void addEdge(BlockFacts &, llvm::BasicBlock *From, llvm::BasicBlock *To);
  void addCondition(BlockFacts &, llvm::Value *, bool Truth);
  void addComparison(BlockFacts &, const Comparison &);
  void addDistinct(BlockFacts &, const Claim &Difference);
  void addFact(BlockFacts &, const Claim &);
  ArrayRef<Fact> getDefinition(SymbolId);
  void defineOperator(SymbolId, std::vector<Fact> &);
  void defineValue(llvm::Instruction &, std::vector<Fact> &);
  ArrayRef<Case> getCases(SymbolId);

  // LoopFacts.cpp
  std::optional<Form> getInductionForm(llvm::PHINode &);
  Polynomial getIterations(const llvm::Loop &);
  SmallVector<Comparison> getTests(const llvm::Loop &);
  bool variesIn(const llvm::Loop &, const Polynomial &);
  std::optional<Claim> limitIterations(const llvm::Loop &, const Comparison &);
  void defineGeometric(llvm::PHINode &, std::vector<Fact> &);

  // PowersOfTwo.cpp
  bool addsWithoutCarry(llvm::Value *Base, llvm::Value *Step,
                        llvm::BasicBlock *At);
  std::optional<Needs> proveByBits(llvm::Value *Condition,
                                   llvm::BasicBlock *At);

  // IndexRanges.cpp
  std::optional<Needs> prove(const Polynomial &, const BlockFacts &);
  std::optional<Needs> proveAll(ArrayRef<Polynomial>, const BlockFacts &);
  std::optional<Needs> proveGoals(ArrayRef<Polynomial>, const BlockFacts &);
  std::optional<Needs> proveCondition(llvm::Value *, const BlockFacts &);
  std::optional<Needs> proveComparison(const Comparison &, const BlockFacts &);

  llvm::DominatorTree &Dominators;
  llvm::LoopInfo &Loops;
  SymbolTable Symbols;
  bool Reducible = true;
  unsigned Depth = 0; ///< Of the recursion over operands.
  unsigned StepsLeft; ///< Keeps the time in step with the function's size.

  llvm::DenseMap<const llvm::Value *, unsigned> Ranks;
  llvm::DenseMap<const llvm::Value *, Form> Forms;
  llvm::DenseMap<const llvm::Value *, Claim> Expansions;
  llvm::DenseMap<const void *, SymbolId> SymbolOf;
  llvm::DenseMap<unsigned, SymbolId> Ids;
  llvm::DenseMap<SymbolId, Variable> Variables;
  // A search holds references into these while they grow.
  std::map<SymbolId, std::vector<Fact>> Definitions, SliceDefinitions;
  std::map<SymbolId, std::vector<Case>> Cases;
  std::map<const llvm::BasicBlock *, BlockFacts> Blocks;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_ANALYSIS_INDEXRANGES_H
