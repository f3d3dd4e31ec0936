//===- CacheTest.cpp - The files and the keys of the kernel cache ---------===//

#include "jvm2spirv/Cache/KernelCache.h"
#include <csignal>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <map>
#include <sys/resource.h>
#include <thread>

using namespace jvm2spirv;
namespace fs = std::filesystem;

namespace {

class Cache : public testing::Test {
protected:
  using Answers = std::map<std::string, std::string>;

  Cache() {
    std::string Pattern = testing::TempDir() + "cache-XXXXXX";
    Root = mkdtemp(Pattern.data());
    Folder = Root / "kernels";
  }
  ~Cache() override { fs::remove_all(Root); }

  FileStore files(uint64_t MaxBytes = 1 << 30) const {
    return {Folder, MaxBytes};
  }
  fs::path pathOf(const std::string &Key) const {
    return Folder / (Key + ".j2s");
  }
  size_t fileCount() const {
    return std::distance(fs::directory_iterator(Folder), {});
  }

  /// Stands for a compile that reads K, asks for a shape, and reads what that
  /// names.
  void store(Answers World, const std::string &Code) {
    KernelCache Kernels(files(), "1", Request);
    Kernels.record({Question::Kind::Class, "K"}, World["K"]);
    Kernels.record({Question::Kind::Class, "Missing"}, "");
    Kernels.record({Question::Kind::Shape, "reach"}, World["reach"]);
    Kernels.record({Question::Kind::Class, World["reach"]},
                   World[World["reach"]]);
    Kernels.store({Code});
  }

  std::string find(Answers World, StringRef Version = "1") {
    Asked.clear();
    auto Found = llvm::cantFail(
        KernelCache(files(), Version, Request).find([&](const Question &What) {
          Asked += What.Text + " ";
          return Expected<std::string>(World[What.Text]);
        }));
    return Found ? Found->Code : "miss";
  }

  fs::path Root, Folder;
  CompileRequest Request{"K"};
  std::string Asked;
  const std::string Key = digestOf({"key"});
};

TEST_F(Cache, KeysOnEveryAnswerAndOption) {
  const std::string Code("a\0b", 3);
  Answers First = {{"K", "k"}, {"reach", "A"}, {"A", "a"}};
  Answers Second = {{"K", "k"}, {"reach", "B"}, {"B", "b"}};
  store(First, Code);
  store(Second, "second");
  EXPECT_EQ(find(Second), "second");
  EXPECT_EQ(find(First), Code);
  EXPECT_EQ(Asked, "K Missing reach A ");
  for (const char *Changed : {"A", "reach", "Missing", "K"}) {
    Answers World = First;
    World[Changed] = "changed";
    EXPECT_EQ(find(World), "miss") << Changed;
  }
  EXPECT_EQ(Asked, "K Missing ")
      << "a reach of the old class must not be asked";
  EXPECT_EQ(find(First, "2"), "miss");
  Request.Options.Checks = false;
  EXPECT_EQ(find(First), "miss");
}

TEST_F(Cache, IsPrivate) {
  files().write(Key, "contents");
  EXPECT_EQ(fs::status(Folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(pathOf(Key)).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(files().read(Key), "contents");
  fs::permissions(pathOf(Key), fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(files().read(Key), std::nullopt);
}

TEST_F(Cache, IgnoresDamagedEntries) {
  for (size_t Length : {0, 10, 40, 47}) {
    files().write(Key, "contents");
    fs::resize_file(pathOf(Key), Length);
    EXPECT_EQ(files().read(Key), std::nullopt) << Length;
  }
  std::string Other = digestOf({"other"});
  files().write(Other, "contents");
  fs::rename(pathOf(Other), pathOf(Key));
  EXPECT_EQ(files().read(Key), std::nullopt);
}

TEST_F(Cache, LeavesNothingWhenTheDiskIsFull) {
  rlimit Old = {};
  getrlimit(RLIMIT_FSIZE, &Old);
  rlimit Small = {100, Old.rlim_max};
  auto *Handler = signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &Small);
  files().write(Key, std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &Old);
  signal(SIGXFSZ, Handler);
  EXPECT_EQ(fileCount(), 0U);
}

TEST_F(Cache, DoesWithoutAFolder) {
  std::ofstream(Folder) << "a file is in the way";
  files().write(Key, "contents");
  EXPECT_EQ(files().read(Key), std::nullopt);
}

TEST_F(Cache, KeepsToItsLimitAndToItsOwnFiles) {
  FileStore Small = files(10 * 4096);
  Small.write(Key, "in use");
  std::ofstream(Folder / "notes.txt") << "the user's";
  for (int I = 0; I != 40; ++I) {
    fs::last_write_time(pathOf(Key), fs::file_time_type::clock::now() +
                                         std::chrono::hours(1));
    Small.write(digestOf({std::to_string(I)}), "contents");
  }
  EXPECT_EQ(fileCount(), 11U);
  EXPECT_EQ(Small.read(Key), "in use");
  EXPECT_TRUE(fs::exists(Folder / "notes.txt"));
}

TEST_F(Cache, ReadersSeeWholeEntries) {
  const std::string Long(1 << 16, 'a'), Short = "b";
  files().write(Key, Long);
  std::jthread Writer([&](const std::stop_token &Stop) {
    for (int I = 0; !Stop.stop_requested(); ++I)
      files().write(Key, I % 2 ? Long : Short);
  });
  for (int I = 0; I != 200; ++I) {
    std::optional<std::string> Found = files().read(Key);
    ASSERT_TRUE(Found == Long || Found == Short);
  }
}

} // namespace
