//===- InterfaceTest.cpp - The interface as JSON, and its expressions -----===//

#include "jvm2spirv/Interface/KernelInterface.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace jvm2spirv;
using testing::HasSubstr;

namespace {

std::optional<int64_t> valueOf(StringRef Text) {
  auto Argument = [](StringRef Name) {
    return Name == "n" ? std::optional<int64_t>(7) : std::nullopt;
  };
  return evaluate(cantFail(json::parse<LaunchExpr>(Text)),
                  {Argument, {10, 20, 30}, {2, 4, 5}, {0, 8, 0}, {9, 11, 29}});
}

template <typename T> std::string errorOf(StringRef Text) {
  return toString(json::parse<T>(Text).takeError());
}

TEST(LaunchExpr, Evaluates) {
  EXPECT_EQ(valueOf(R"(["add", ["argument", "n"], ["globalSize", 1], 1])"), 28);
  EXPECT_EQ(valueOf(R"(["sub", ["last", 1], ["first", 1]])"), 3);
  EXPECT_EQ(valueOf(R"(["div", -7, ["localSize", 0]])"), -3);
  EXPECT_EQ(valueOf(R"(["rem", -9223372036854775808, -1])"), 0);
  EXPECT_EQ(valueOf(R"(["shr", -8, 1])"), -4);
  EXPECT_EQ(valueOf(R"(["signed", 255, 8])"), -1);
  EXPECT_EQ(valueOf(R"(["unsigned", -1, 32])"), 4294967295);
  EXPECT_EQ(valueOf(R"(["select", ["less", 1, 2], 5, ["div", 1, 0]])"), 5);
}

TEST(LaunchExpr, CallsFunctions) {
  EXPECT_EQ(valueOf(R"(["call", "bitCount", -1])"), 64);
  EXPECT_EQ(valueOf(R"(["call", "toLong", ["call", "ceil",
                        ["call", "sqrt", ["call", "fromLong", 17]]]])"),
            5);
  EXPECT_EQ(valueOf(R"(["call", "toLong",
                        ["call", "fdiv", ["call", "fromLong", 1], 0]])"),
            INT64_MAX);
  EXPECT_THAT(errorOf<LaunchExpr>(R"(["call", "sqrt", 1, 2])"),
              HasSubstr("number of operands"));
}

TEST(LaunchExpr, HasNoValueWhenInexact) {
  for (const char *Text :
       {R"(["add", 9223372036854775807, 1])",
        R"(["mul", 4294967296, 4294967296])",
        R"(["div", -9223372036854775808, -1])", R"(["rem", 1, 0])",
        R"(["shl", 3, 62])", R"(["shr", 1, 64])", R"(["unsigned", -1, 64])",
        R"(["and", 0, ["argument", "m"]])"})
    EXPECT_EQ(valueOf(Text), std::nullopt) << Text;
}

TEST(KernelInterface, SurvivesARoundTrip) {
  json::Value Original = cantFail(json::parse(R"({
    "version": 1, "class": "a/\u00c4\"", "method": "run",
    "observesGroup": true, "fastMath": true,
    "arguments": [{"name": "a", "kind": "scratch", "type": "double",
                   "addressSpace": "local", "path": "a", "object": 0, "table": "T",
                   "owner": "O", "field": "f", "dimension": 2,
                   "size": ["max", 1, ["argument", "n"]], "reads": true, "writes": true}],
    "entries": [{"name": "k", "when": 1, "coarsening": [4, 1, 1],
                 "preferredGroup": [8, 2, 1], "canFail": true,
                 "loopsOnData": true, "privateBytes": 64,
                 "footprints": [{"argument": "a", "begin": ["first", 0], "end": 9,
                                 "overwritten": true, "provided": 1}]}],
    "sites": [{"words": 2, "recipe": {"word": 1, "type": "int"}}],
    "structs": [{"class": "S", "members": [{"path": "x", "type": "char", "count": 3,
                                            "column": 1, "offset": 2, "stride": 8}]}],
    "reach": {"steps": [{"parent": 0, "owner": "O", "field": "f", "index": 3,
                         "addressSpace": "constant", "elements": true,
                         "rearranged": true, "tabled": true}],
              "links": [{"table": "T", "owner": "O", "field": "f"}], "tables": ["T"]},
    "shape": {"objects": [{"form": "constant", "class": "C", "sameAs": 0, "large": true,
                           "bits": -9223372036854775807, "elementClass": "E"}],
              "tables": ["T"], "kernelInTables": true}})"));
  auto Kernel =
      cantFail(json::parse<KernelInterface>(formatv("{0}", Original).str()));
  EXPECT_EQ(formatv("{0}", toJSON(Kernel)).str(),
            formatv("{0}", Original).str());
}

TEST(KernelInterface, NamesWhatIsWrong) {
  EXPECT_THAT(errorOf<KernelInterface>(R"({"version": 2})"),
              HasSubstr("unknown version"));
  EXPECT_THAT(errorOf<KernelInterface>(
                  R"({"version": 1, "arguments": [{"name": "a"}]})"),
              HasSubstr("arguments[0].kind"));
  EXPECT_THAT(errorOf<Shape>(R"({"objects": [{"form": "round"}]})"),
              HasSubstr("unknown name"));
  EXPECT_THAT(errorOf<LaunchExpr>(R"(["sub", 1, 2, 3])"),
              HasSubstr("number of operands"));
  EXPECT_THAT(errorOf<LaunchExpr>(R"(["first", 3])"), HasSubstr("dimension"));
}

} // namespace
