#include "runtime/fatal_errors.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>
#include <system_error>

#include "memory/mapping.hpp"

namespace passerby::runtime {
namespace {

class OutOfMemory : public std::bad_alloc {
 public:
  [[nodiscard]] const char* what() const noexcept override {
    static const std::string text = "out of memory" + memory::hint_at_limit();
    return text.c_str();
  }
};

[[noreturn]] void exit_for(const char* cause) {
  std::fprintf(stderr, "error: %s\n", cause);
  std::_Exit(EXIT_FAILURE);
}

[[noreturn]] void say_last_words() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc& failure) {
    exit_for(failure.what());
  } catch (const std::runtime_error& failure) {
    exit_for(cause_of(failure).c_str());
  } catch (const std::exception& bug) {
    std::fprintf(stderr, "internal error: %s\n", bug.what());
  }
  // A bug is worth a core dump.
  std::abort();
}

}  // namespace

void handle_fatal_errors() {
  // Its text is made now, while there is memory for it.
  static_cast<void>(OutOfMemory().what());
  std::set_new_handler([] { throw OutOfMemory(); });
  std::set_terminate(say_last_words);
}

std::string cause_of(const std::exception& failure) {
  // It is all that std::thread says.
  const std::system_error of_a_thread(std::make_error_code(std::errc::resource_unavailable_try_again));
  if (std::string_view(failure.what()) != of_a_thread.what()) return failure.what();
  return "cannot start a thread, for lack of memory or at the limit on processes" + memory::hint_at_limit();
}

}  // namespace passerby::runtime
