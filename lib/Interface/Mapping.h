//===- Mapping.h - One list of keys, read and written -----------*- C++ -*-===//
//
// A record lists its keys once, in a function template over a Reader or a
// Writer, so that the two directions cannot drift apart.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_INTERFACE_MAPPING_H
#define JVM2SPIRV_LIB_INTERFACE_MAPPING_H

#include "jvm2spirv/Interface/Shape.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <optional>

namespace jvm2spirv::mapping {

namespace json = llvm::json;
using llvm::StringLiteral;

/// An enumeration's names in JSON, in the order of its values.
template <typename Enum> ArrayRef<StringLiteral> names();

template <> inline ArrayRef<StringLiteral> names<AddressSpace>() {
  static constexpr StringLiteral Names[] = {"private", "global", "constant",
                                            "local"};
  return Names;
}

template <typename T> constexpr bool IsVector = false;
template <typename T> constexpr bool IsVector<std::vector<T>> = true;
template <typename T> constexpr bool IsOptional = false;
template <typename T> constexpr bool IsOptional<std::optional<T>> = true;
using Triple = std::array<unsigned, 3>;

template <typename T> json::Value write(const T &Value) {
  if constexpr (std::is_enum_v<T>) {
    return names<T>()[static_cast<size_t>(Value)];
  } else if constexpr (std::is_same_v<T, std::string>) {
    return json::isUTF8(Value) ? Value : json::fixUTF8(Value);
  } else if constexpr (IsOptional<T>) {
    return Value ? write(*Value) : nullptr;
  } else if constexpr (IsVector<T> || std::is_same_v<T, Triple>) {
    json::Array Elements;
    for (const auto &Element : Value)
      Elements.push_back(write(Element));
    return Elements;
  } else {
    return Value;
  }
}

inline bool fail(json::Path Path, StringLiteral Message) {
  Path.report(Message);
  return false;
}

template <typename T>
bool read(const json::Value &From, T &To, json::Path Path) {
  if constexpr (std::is_enum_v<T>) {
    const auto *Name = llvm::find(names<T>(), From.getAsString().value_or(""));
    if (Name == names<T>().end())
      return fail(Path, "unknown name");
    To = static_cast<T>(Name - names<T>().begin());
    return true;
  } else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, unsigned>) {
    std::optional<int64_t> Number = From.getAsInteger();
    if (!Number || !std::in_range<T>(*Number))
      return fail(Path, "expected an integer in range");
    To = static_cast<T>(*Number);
    return true;
  } else if constexpr (std::is_same_v<T, json::Value>) {
    To = From;
    return true;
  } else if constexpr (IsOptional<T>) {
    return read(From, To.emplace(), Path);
  } else if constexpr (IsVector<T> || std::is_same_v<T, Triple>) {
    const json::Array *Elements = From.getAsArray();
    if (!Elements)
      return fail(Path, "expected an array");
    if constexpr (IsVector<T>)
      To.resize(Elements->size());
    if (To.size() != Elements->size())
      return fail(Path, "expected three numbers");
    for (size_t I = 0; I != To.size(); ++I)
      if (!read((*Elements)[I], To[I], Path.index(I)))
        return false;
    return true;
  } else {
    return fromJSON(From, To, Path);
  }
}

class Writer {
public:
  template <typename T> void required(StringLiteral Key, const T &Value) {
    Result[Key] = write(Value);
  }
  /// Leaves the key out if it holds \p Default.
  template <typename T>
  void optional(StringLiteral Key, const T &Value, const T &Default = T()) {
    bool IsDefault = false;
    if constexpr (IsVector<T>)
      IsDefault = Value.empty();
    else
      IsDefault = Value == Default;
    if (!IsDefault)
      required(Key, Value);
  }
  /// Always written, for the reader's convenience, but not required.
  template <typename T> void usual(StringLiteral Key, const T &Value) {
    required(Key, Value);
  }
  json::Value take() { return std::move(Result); }

private:
  json::Object Result;
};

class Reader {
public:
  Reader(const json::Value &From, json::Path Path)
      : From(From.getAsObject()), Path(Path),
        Good(this->From || fail(Path, "expected an object")) {}

  template <typename T> void required(StringLiteral Key, T &Value) {
    if (Good && !From->get(Key))
      Good = fail(Path.field(Key), "missing value");
    usual(Key, Value);
  }
  template <typename T>
  void optional(StringLiteral Key, T &Value, const T &Default = T()) {
    Value = Default;
    usual(Key, Value);
  }
  template <typename T> void usual(StringLiteral Key, T &Value) {
    if (const json::Value *Found = Good ? From->get(Key) : nullptr)
      Good = read(*Found, Value, Path.field(Key));
  }
  bool good() const { return Good; }

private:
  const json::Object *From;
  json::Path Path;
  bool Good;
};

} // namespace jvm2spirv::mapping

/// Defines toJSON and fromJSON for TYPE from `map##TYPE(IO, Record)`.
#define JVM2SPIRV_DEFINE_JSON(TYPE)                                            \
  llvm::json::Value toJSON(const TYPE &Record) {                               \
    mapping::Writer IO;                                                        \
    map##TYPE(IO, Record);                                                     \
    return IO.take();                                                          \
  }                                                                            \
  bool fromJSON(const llvm::json::Value &From, TYPE &Record,                   \
                llvm::json::Path Path) {                                       \
    mapping::Reader IO(From, Path);                                            \
    Record = {};                                                               \
    map##TYPE(IO, Record);                                                     \
    return IO.good();                                                          \
  }

#endif // JVM2SPIRV_LIB_INTERFACE_MAPPING_H
