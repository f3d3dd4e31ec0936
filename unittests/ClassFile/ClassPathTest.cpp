//===- ClassPathTest.cpp - Loading, resolution and selection --------------===//

#include "TestClasses.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include <map>

using namespace jvm2spirv;
using namespace testing;

namespace {

class Linking : public Test {
protected:
  /// The class that declares the method that the call resolves to.
  std::string resolved(StringRef Class, StringRef Name,
                       StringRef Descriptor = "()V") {
    return owner(Classes.resolve(MethodEntry{Class, Name, Descriptor}));
  }
  std::string selected(StringRef Receiver, StringRef Class, StringRef Name) {
    return owner(Classes.select(
        Receiver, must(Classes.resolve(MethodEntry{Class, Name, "()V"}))));
  }
  template <typename T> static std::string owner(Expected<const T &> Member) {
    return Member ? Member->Owner->Name.str() : errorOf(std::move(Member));
  }

  ClassPath Classes = testClasses();
};

/// Empty classes, each with the superclass that the map gives.
struct Hierarchy : ClassSource {
  std::map<std::string, std::string> Supers;

  Expected<std::optional<std::vector<uint8_t>>> read(StringRef Name) override {
    if (!Supers.count(Name.str()))
      return std::nullopt;
    std::vector<uint8_t> Bytes = {0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 52, 0, 5};
    uint8_t Index = 1;
    for (const std::string &Text : {Name.str(), Supers[Name.str()]}) {
      Bytes.insert(Bytes.end(), {1, 0, uint8_t(Text.size())});
      Bytes.insert(Bytes.end(), Text.begin(), Text.end());
      Bytes.insert(Bytes.end(), {7, 0, Index});
      Index += 2;
    }
    Bytes.insert(Bytes.end(), {0, 0, 0, 2, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0});
    return Bytes;
  }
};

} // namespace

TEST_F(Linking, ResolvesFields) {
  EXPECT_EQ(owner(Classes.resolve(FieldEntry{"Linking", "inherited", "I"})),
            "Base");
  EXPECT_EQ(owner(Classes.resolve(FieldEntry{"Linking", "SHARED", "[I"})),
            "Top");
  EXPECT_EQ(owner(Classes.resolve(FieldEntry{"Linking", "inherited", "J"})),
            "cannot find field Linking.inherited of type long");
}

TEST_F(Linking, ResolvesMethods) {
  EXPECT_EQ(resolved("Linking", "greet"), "Left");
  EXPECT_EQ(resolved("Base", "work"), "Top");
  EXPECT_EQ(resolved("Right", "hashCode", "()I"), "java/lang/Object");
  EXPECT_EQ(resolved("[I", "clone", "()Ljava/lang/Object;"),
            "java/lang/Object");
  EXPECT_THAT(resolved("Right", "finalize"), HasSubstr("cannot find method"));
  EXPECT_THAT(resolved("Right", "alone"), HasSubstr("cannot find method"));
  EXPECT_EQ(resolved("Linking", "<init>", "(I)V"),
            "cannot find method Linking.<init>(int) that returns void");
}

TEST_F(Linking, SelectsMethods) {
  EXPECT_EQ(selected("Linking", "Top", "greet"), "Left");
  EXPECT_EQ(selected("Base", "Right", "greet"), "Top");
  EXPECT_EQ(selected("Linking", "Top", "work"), "Linking");
  EXPECT_EQ(selected("Linking", "Base", "secret"), "Base");
  EXPECT_EQ(selected("[I", "java/lang/Object", "notify"), "java/lang/Object");
  EXPECT_EQ(selected("Base", "Top", "work"),
            "Base does not implement Top.work()");
}

TEST_F(Linking, OverridingRespectsPackages) {
  EXPECT_EQ(selected("far/Far", "near/Near", "hidden"), "near/Near");
  EXPECT_EQ(selected("far/Far", "near/Near", "opened"), "far/Far");
  EXPECT_EQ(selected("near/Near$Back", "near/Near", "hidden"),
            "near/Near$Back");
}

TEST_F(Linking, FollowsTheRulesOfCasts) {
  using Cast = std::pair<const char *, const char *>;
  for (auto [From, To] :
       {Cast("Linking", "Right"), Cast("[[LLinking;", "[[LTop;"),
        Cast("[[I", "[Ljava/lang/Object;"), Cast("[I", "java/lang/Cloneable")})
    EXPECT_TRUE(must(Classes.isAssignable(From, To))) << From << ' ' << To;
  for (auto [From, To] :
       {Cast("Base", "Left"), Cast("[I", "[J"), Cast("Top", "[LTop;"),
        Cast("[I", "[Ljava/lang/Object;"), Cast("[LTop;", "Top")})
    EXPECT_FALSE(must(Classes.isAssignable(From, To))) << From << ' ' << To;
}

TEST_F(Linking, FindsAClassUnderAparapisOldPackage) {
  EXPECT_EQ(&must(Classes.load("com/aparapi/Kernel")),
            &must(Classes.load("com/amd/aparapi/Kernel")));
}

TEST_F(Linking, NamesDoNotLeaveAFolder) {
  EXPECT_THAT(errorOf(Classes.load("near/../Base")), HasSubstr("cannot find"));
}

TEST_F(Linking, RefusesImpossibleHierarchies) {
  auto Source = std::make_unique<Hierarchy>();
  Source->Supers = {{"Hen", "Egg"},
                    {"Egg", "Hen"},
                    {"Orphan", "a/Gone"},
                    {"Wrong", "Top"},
                    {"C1", "java/lang/Object"}};
  for (unsigned I = 1; I < 100 * MaxHierarchyDepth; ++I)
    Source->Supers["C" + std::to_string(I + 1)] = "C" + std::to_string(I);
  Classes.append(std::move(Source));

  EXPECT_EQ(errorOf(Classes.load("Hen")),
            "cannot load class Hen: it is its own supertype");
  EXPECT_EQ(errorOf(Classes.load("Orphan")),
            "cannot find class a.Gone on the class path; it is a supertype of "
            "Orphan");
  EXPECT_THAT(errorOf(Classes.load("Wrong")), HasSubstr("Top is not a class"));
  EXPECT_THAT(errorOf(Classes.load("C25000")), HasSubstr("deeper than 256"));
  EXPECT_EQ(errorOf(Classes.load("C256")), "no error");
  EXPECT_THAT(errorOf(Classes.load("C257")), HasSubstr("deeper than 256"));
}
