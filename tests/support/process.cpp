#include "support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace passerby::test {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

void await(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Process::Process(std::vector<std::string> command, std::vector<std::string> environment) {
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("PASSERBY_")) environment.emplace_back(*variable);
  }
  const std::vector<char*> arguments = null_terminated(command);
  const std::vector<char*> variables = null_terminated(environment);
  const std::string out_path = files_.path("out");
  const std::string err_path = files_.path("err");
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ > 0) return;
  // A test that crashes must not leave its server behind.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open(out_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR), STDOUT_FILENO);
  dup2(open(err_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR), STDERR_FILENO);
  execvpe(arguments.front(), arguments.data(), variables.data());
  _exit(127);
}

Process::~Process() {
  if (has_ended()) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::has_ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

int Process::wait() {
  await("a process to end", [this] { return has_ended(); });
  return status_.value_or(-1);
}

int Process::stop(int signal) {
  if (!has_ended()) kill(id_, signal);
  return wait();
}

Result run_program(std::vector<std::string> command) {
  Process process(std::move(command));
  return {process.wait(), process.out(), process.err()};
}

Result passerby(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), built_program("passerby"));
  return run_program(std::move(arguments));
}

}  // namespace passerby::test
