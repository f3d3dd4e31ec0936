//===- ObjectGraph.h - The objects that a kernel can meet -------*- C++ -*-===//
//
// An abstract object stands for all the objects that are stored alike. Its
// number is the tag that a reference carries at run time.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LINK_OBJECTGRAPH_H
#define JVM2SPIRV_LIB_FRONTEND_LINK_OBJECTGRAPH_H

#include "Program.h"
#include "jvm2spirv/Shape/ShapeQuery.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace llvm {
class CallBase;
} // namespace llvm

namespace jvm2spirv::frontend {

using ObjectId = unsigned;
using ObjectSet = SmallVector<ObjectId, 2>; ///< Sorted.

/// Says whether \p Into grew.
bool unite(ObjectSet &Into, ArrayRef<ObjectId> From);

inline constexpr ObjectId NullObject = 0, UnknownObject = 1, KernelObject = 2;

enum class ObjectKind : uint8_t {
  Null,
  Unknown, ///< What a call that is not inlined yet, or a refusal, gives.
  Host,    ///< The object at Step, or the arrays Level deep in a nested one.
  Row,     ///< The rows of the table of Class.
  Fresh,   ///< What Site allocates, or the arrays Level deep in that.
  Literal, ///< The one object of Class that Text names.
};

struct AbstractObject {
  ObjectKind Kind;
  StringRef Class;
  int Step = NoObject;
  unsigned Level = 0;
  llvm::CallBase *Site = nullptr;
  StringRef Text;
  /// The fields that the kernel writes, or for a Row touches, and the objects
  /// that it stores there. An array's elements are the null field.
  llvm::SmallMapVector<const FieldInfo *, ObjectSet, 2> Cells;

  bool isArray() const { return Class.starts_with("["); }
  StringRef elementDescriptor() const { return Class.drop_front(); }
};

class ObjectGraph {
public:
  ObjectGraph(Program &, ShapeQuery &);

  ShapeQuery &Query;
  bool Changed = false; ///< Set when a cell grows.

  const AbstractObject &operator[](ObjectId Id) const { return Objects[Id]; }
  ObjectId size() const { return Objects.size(); }

  ObjectId host(int Step, unsigned Level = 0);
  ObjectId row(StringRef Class);
  ObjectId fresh(llvm::CallBase &Site, unsigned Level = 0);
  ObjectId literal(StringRef Class, StringRef Text);
  /// What the host has at a step.
  ObjectId atStep(int Step);
  /// The step that reads a reference field of a host object, or a static.
  int stepOf(int Parent, const FieldInfo &);
  /// The step that gives a string literal a row. Nothing for any other object.
  std::optional<int> stepOfLiteral(const AbstractObject &);
  /// The Memory at \p Index in the columns of a StructArray.
  ObjectId columnOf(ObjectId Columns, unsigned Index);
  /// The objects that a handle of this declared type can name.
  ObjectSet inTables(StringRef Descriptor);

  Form formOf(const AbstractObject &Host) const;
  /// Whether the object is an Aparapi kernel, whose fields are a work-item's
  /// own.
  bool hasPrivateFields(ObjectId Id) const {
    return Id == KernelObject && IsAparapi;
  }
  /// Whether a field of a host object, or a static, is written.
  bool isWritten(int Step, const FieldInfo &);
  /// Whether a store into the object must be of a handle.
  bool holdsHandles(ObjectId) const;
  /// Whether the host can make the object from a row of a table.
  bool canBecomeRow(const AbstractObject &Fresh) const;
  /// Whether \p Fresh may turn out to be one of the rows of \p Row.
  bool mayBecome(ObjectId Fresh, ObjectId Row) const;
  /// Whether objects that two different tags name can be one object in Java.
  bool mayBeInterned(ObjectId, ObjectId) const;

  /// The objects that a field, or with none an element, may hold.
  ObjectSet read(ObjectId, const FieldInfo *);
  void write(ObjectId, const FieldInfo *, ArrayRef<ObjectId> Stored);
  void writeStatic(const FieldInfo &);
  /// Turns host objects into rows if one reference walks along their links.
  void tableLinkedObjects(ArrayRef<ObjectId>);

private:
  ObjectId intern(AbstractObject);
  ObjectSet readHostElement(const AbstractObject &);
  void addCell(ObjectId, const FieldInfo *, ArrayRef<ObjectId> Stored);
  void escape(ArrayRef<ObjectId>);

  Program &P;
  bool IsAparapi;
  bool KernelEscapes = false;
  std::deque<AbstractObject> Objects;
  std::map<std::tuple<int, unsigned, const void *, StringRef, StringRef>,
           ObjectId>
      Ids;
  llvm::SmallMapVector<const FieldInfo *, bool, 2> WrittenStatics;
};

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LINK_OBJECTGRAPH_H
