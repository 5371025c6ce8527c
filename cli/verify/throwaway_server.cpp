#include "verify/throwaway_server.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <thread>

#include "base/text.h"
#include "command.h"

namespace evictlab {
namespace {

using namespace std::chrono_literals;

constexpr auto kStartPatience = 20s;
constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr int kCannotRun = 127;

// What a signal handler has to clear away.
std::atomic<pid_t> running_process = 0;
std::atomic<const char*> running_socket = nullptr;
std::atomic<const char*> running_folder = nullptr;

// Safe in a signal handler. The server holds nothing worth an orderly shutdown.
void ClearAway() {
  if (const pid_t process = running_process; process > 0) {
    kill(-process, SIGKILL);  // The whole group, in case the program is a wrapper script.
    running_process = 0;
    waitpid(process, nullptr, 0);
  }
  if (const char* socket = running_socket) unlink(socket);
  if (const char* folder = running_folder) rmdir(folder);
  running_socket = nullptr;
  running_folder = nullptr;
}

void OnEndingSignal(int number) {
  ClearAway();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

// Holds the ending signals back while what they would clear away is half made.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : kEndingSignals) sigaddset(&held, number);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

[[noreturn]] void ThrowErrno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

[[noreturn]] void RefuseProgram(const std::string& program) {
  RefuseUsage(fmt::format(
      "{} is not a program that can be run. --server takes a redis-server or valkey-server binary; "
      "verify never connects to a running server.",
      Printable(program, 200)));
}

}  // namespace

ThrowawayServer::ThrowawayServer(const std::string& program,
                                 const std::vector<std::string>& options)
    : program_(program),
      folder_(std::filesystem::absolute(std::filesystem::temp_directory_path()) /
              "evictlab-XXXXXX"),
      log_(std::tmpfile(), std::fclose) {
  constexpr std::string_view kSocketName = "/socket";
  if (folder_.size() + kSocketName.size() >= sizeof(sockaddr_un::sun_path)) {
    RefuseUsage("The temporary folder's path is too long for a Unix socket. Set a shorter TMPDIR.");
  }
  if (log_ == nullptr) ThrowErrno("Cannot make a temporary file");

  const SignalsHeld held;
  for (const int number : kEndingSignals) {
    // A signal that the caller chose to ignore, as nohup does, stays ignored.
    if (std::signal(number, OnEndingSignal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  if (mkdtemp(folder_.data()) == nullptr) ThrowErrno("Cannot make a temporary folder");
  socket_ = folder_ + std::string(kSocketName);
  running_folder = folder_.c_str();
  running_socket = socket_.c_str();
  try {
    Start(options);
  } catch (...) {
    ClearAway();
    throw;
  }
}

ThrowawayServer::~ThrowawayServer() {
  ClearAway();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void ThrowawayServer::Start(const std::vector<std::string>& options) {
  std::vector<std::string> words{program_, "--port", "0", "--unixsocket", socket_, "--dir",
                                 folder_,  "--save", "",  "--appendonly", "no"};
  words.insert(words.end(), options.begin(), options.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  const pid_t process = fork();
  if (process < 0) ThrowErrno("Cannot start the server");
  if (process == 0) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // For when this program is killed outright.
#endif
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(fileno(log_.get()), STDOUT_FILENO);
    dup2(fileno(log_.get()), STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    execvp(argv[0], argv.data());
    _exit(kCannotRun);
  }
  setpgid(process, process);  // On both sides, since either may run first.
  running_process = process;
}

Connection ThrowawayServer::Connect() {
  const auto deadline = std::chrono::steady_clock::now() + kStartPatience;
  while (std::chrono::steady_clock::now() < deadline) {
    if (auto connection = Connection::Open(socket_)) return std::move(*connection);
    // WNOWAIT keeps the process id ours until ClearAway has used it.
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(running_process.load()), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid != 0) {
      const std::string said = LastLogLine();
      if (ended.si_status == kCannotRun && said.empty()) RefuseProgram(program_);
      RefuseUsage(fmt::format("{} ended instead of serving. {}", Printable(program_, 200),
                              said.empty() ? "Is it a redis-server or valkey-server binary?"
                                           : "It said: " + Printable(said, 300)));
    }
    std::this_thread::sleep_for(5ms);
  }
  RefuseUsage(fmt::format("{} opened no socket in {} s. Is it a redis-server or valkey-server?",
                          Printable(program_, 200), kStartPatience.count()));
}

std::string ThrowawayServer::LastLogLine() const {
  std::rewind(log_.get());
  std::string last;
  for (std::array<char, 1024> line{}; std::fgets(line.data(), line.size(), log_.get());) {
    if (const std::string_view text = Trim(line.data()); !text.empty()) last = text;
  }
  return last;
}

}  // namespace evictlab
