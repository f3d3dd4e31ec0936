//===- Descriptor.cpp - Field and method descriptors ----------------------===//

#include "jvm2spirv/ClassFile/Descriptor.h"
#include <algorithm>

using namespace jvm2spirv;

static constexpr size_t MaxDimensions = 255, MaxParameterSlots = 255;

static StringRef primitiveName(char Letter) {
  static constexpr std::pair<char, const char *> Names[] = {
      {'Z', "boolean"}, {'B', "byte"}, {'C', "char"},  {'S', "short"},
      {'I', "int"},     {'J', "long"}, {'F', "float"}, {'D', "double"}};
  for (auto [Key, Name] : Names)
    if (Key == Letter)
      return Name;
  return {};
}

/// Takes one field descriptor off the front of \p Text. Empty if there is none.
static StringRef takeField(StringRef &Text) {
  size_t Last = Text.find_first_not_of('[');
  if (Last > MaxDimensions)
    return {};
  if (Text[Last] == 'L') {
    size_t End = Text.find_first_of(";[", Last);
    if (End == StringRef::npos || End == Last + 1 || Text[End] != ';')
      return {};
    Last = End;
  } else if (primitiveName(Text[Last]).empty()) {
    return {};
  }
  StringRef Field = Text.take_front(Last + 1);
  Text = Text.drop_front(Last + 1);
  return Field;
}

bool jvm2spirv::isFieldDescriptor(StringRef Text) {
  return !takeField(Text).empty() && Text.empty();
}

bool jvm2spirv::isMethodDescriptor(StringRef Text) {
  if (!Text.consume_front("("))
    return false;
  for (size_t Slots = 0; !Text.consume_front(")");) {
    StringRef Parameter = takeField(Text);
    Slots += slotsOf(Parameter);
    if (Parameter.empty() || Slots > MaxParameterSlots)
      return false;
  }
  return Text == "V" || isFieldDescriptor(Text);
}

MethodDescriptor jvm2spirv::splitMethodDescriptor(StringRef Text) {
  MethodDescriptor Parts;
  Text = Text.drop_front();
  for (StringRef Next; !(Next = takeField(Text)).empty();)
    Parts.Parameters.push_back(Next);
  Parts.Result = Text.drop_front();
  return Parts;
}

unsigned MethodDescriptor::parameterSlots() const {
  unsigned Slots = 0;
  for (StringRef Parameter : Parameters)
    Slots += slotsOf(Parameter);
  return Slots;
}

StringRef jvm2spirv::classOfDescriptor(StringRef Descriptor) {
  return Descriptor.starts_with("L") ? Descriptor.drop_front().drop_back()
                                     : Descriptor;
}

std::string jvm2spirv::descriptorOfClass(StringRef Class) {
  return Class.starts_with("[") ? Class.str() : ("L" + Class + ";").str();
}

std::string jvm2spirv::sourceNameOfDescriptor(StringRef Descriptor) {
  if (Descriptor == "V")
    return "void";
  StringRef Element = Descriptor.ltrim('[');
  std::string Name = isReference(Element)
                         ? binaryNameOfClass(classOfDescriptor(Element))
                         : primitiveName(Element.front()).str();
  for (size_t I = Element.size(); I < Descriptor.size(); ++I)
    Name += "[]";
  return Name;
}

std::string jvm2spirv::sourceParameters(StringRef Descriptor) {
  std::string Text;
  for (StringRef Parameter : splitMethodDescriptor(Descriptor).Parameters)
    Text += (Text.empty() ? "" : ", ") + sourceNameOfDescriptor(Parameter);
  return Text;
}

std::string jvm2spirv::binaryNameOfClass(StringRef Class) {
  std::string Name = Class.str();
  std::replace(Name.begin(), Name.end(), '/', '.');
  return Name;
}

StringRef jvm2spirv::takeGenericType(StringRef &Rest) {
  size_t End = std::min(Rest.find_first_not_of('['), Rest.size());
  if (Rest.substr(End).starts_with("L") || Rest.substr(End).starts_with("T"))
    for (int Depth = 0; End < Rest.size() && (Depth || Rest[End] != ';'); ++End)
      Depth += (Rest[End] == '<') - (Rest[End] == '>');
  StringRef First = Rest.take_front(End + 1);
  Rest = Rest.substr(End + 1);
  return First;
}
