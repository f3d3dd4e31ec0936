//===- ChildProcess.cpp - Running a tool as a filter ----------------------===//

#include "ChildProcess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include <array>
#include <csignal>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;
using Clock = std::chrono::steady_clock;

namespace {

/// One of the child's standard streams. Unlike a pipe, a socket can be written
/// without the risk of SIGPIPE.
class Stream {
public:
  enum End : uint8_t { Ours, Theirs };

  Stream() = default;
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  ~Stream() {
    close(Ours);
    close(Theirs);
  }

  bool open() {
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) == 0;
  }
  int get(End E) const { return Ends[E]; }
  void close(End E) {
    if (Ends[E] >= 0)
      ::close(std::exchange(Ends[E], -1));
  }

  /// Sends what fits of \p Rest, and ends the stream after the last of it.
  void send(StringRef &Rest) {
    ssize_t Count = ::send(Ends[Ours], Rest.data(), Rest.size(),
                           MSG_NOSIGNAL | MSG_DONTWAIT);
    if (Count > 0)
      Rest = Rest.drop_front(Count);
    if (Rest.empty() || hasFailed(Count)) {
      // A process that another thread is starting may hold a copy of our end.
      shutdown(Ends[Ours], SHUT_WR);
      close(Ours);
    }
  }

  void receive(std::string &Text) {
    std::array<char, 16384> Buffer{};
    ssize_t Count =
        recv(Ends[Ours], Buffer.data(), Buffer.size(), MSG_DONTWAIT);
    if (Count > 0)
      Text.append(Buffer.data(), Count);
    if (Count == 0 || hasFailed(Count) || Text.size() > MostBytes)
      close(Ours);
  }

private:
  static constexpr size_t MostBytes = size_t(256) << 20;

  static bool hasFailed(ssize_t Count) {
    return Count < 0 && errno != EAGAIN && errno != EINTR;
  }

  std::array<int, 2> Ends = {-1, -1};
};

using Streams = std::array<Stream, 3>;

} // namespace

/// Gives 0 or an error number.
static int spawn(ArrayRef<std::string> Command, Streams &Standard, pid_t &Id) {
  if (!all_of(Standard, [](Stream &S) { return S.open(); }))
    return errno;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (auto [Number, S] : enumerate(Standard))
    posix_spawn_file_actions_adddup2(&Actions, S.get(Stream::Theirs),
                                     static_cast<int>(Number));
  // In a group of its own, Ctrl-C spares it and one signal ends all of it.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<std::string> Words = Command;
  SmallVector<char *> Arguments;
  for (std::string &Word : Words)
    Arguments.push_back(Word.data());
  Arguments.push_back(nullptr);
  // What the JVM preloads, or finds its libraries by, is not for the child.
  std::string Path = "PATH=/usr/bin:/bin";
  std::array<char *, 2> Environment = {Path.data(), nullptr};
  int Code = posix_spawnp(&Id, Arguments[0], &Actions, &Attributes,
                          Arguments.data(), Environment.data());

  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  for (Stream &S : Standard)
    S.close(Stream::Theirs);
  return Code;
}

static void converse(Streams &Standard, StringRef Input, ChildResult &Result,
                     Clock::time_point Deadline) {
  auto &[In, Out, Err] = Standard;
  while (Out.get(Stream::Ours) >= 0 || Err.get(Stream::Ours) >= 0) {
    auto Left =
        std::chrono::ceil<std::chrono::milliseconds>(Deadline - Clock::now());
    if (Left.count() <= 0)
      return;
    std::array<pollfd, 3> Events = {{{In.get(Stream::Ours), POLLOUT, 0},
                                     {Out.get(Stream::Ours), POLLIN, 0},
                                     {Err.get(Stream::Ours), POLLIN, 0}}};
    poll(Events.data(), Events.size(), static_cast<int>(Left.count()));
    if (Events[0].revents)
      In.send(Input);
    if (Events[1].revents)
      Out.receive(Result.Output);
    if (Events[2].revents)
      Err.receive(Result.Errors);
  }
}

/// Gives the child's wait status, or kills it at the deadline.
static std::optional<int> reap(pid_t Id, const ChildResult &Result,
                               Clock::time_point Deadline) {
  int Status = 0;
  for (std::chrono::microseconds Pause(50);; Pause += Pause / 4) {
    pid_t Reaped = waitpid(Id, &Status, WNOHANG);
    if (Reaped == Id)
      return Status;
    // A host that ignores SIGCHLD leaves no status to read.
    if (Reaped < 0 && errno == ECHILD)
      return W_EXITCODE(Result.Errors.empty() ? 0 : 1, 0);
    if (Clock::now() >= Deadline)
      break;
    std::this_thread::sleep_until(std::min(Clock::now() + Pause, Deadline));
  }
  kill(-Id, SIGKILL);
  sys::RetryAfterSignal(-1, waitpid, Id, &Status, 0);
  return std::nullopt;
}

Expected<ChildResult> jvm2spirv::runChild(ArrayRef<std::string> Command,
                                          StringRef Input,
                                          std::chrono::seconds Timeout) {
  const std::string &Program = Command.front();
  Streams Standard;
  pid_t Id = 0;
  if (int Code = spawn(Command, Standard, Id))
    return createStringError("cannot run " + Program + ": " +
                             sys::StrError(Code));

  Clock::time_point Deadline = Clock::now() + Timeout;
  ChildResult Result;
  converse(Standard, Input, Result, Deadline);
  std::optional<int> Status = reap(Id, Result, Deadline);
  if (!Status)
    return createStringError(Program + " did not finish in " +
                             Twine(Timeout.count()) + " s");
  if (WIFSIGNALED(*Status))
    return createStringError(Program + " died of signal " +
                             Twine(WTERMSIG(*Status)));
  Result.Succeeded = WEXITSTATUS(*Status) == 0;
  return Result;
}
