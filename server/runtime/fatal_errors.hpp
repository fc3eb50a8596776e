#pragma once

#include <exception>
#include <string>

namespace passerby::runtime {

/// For the whole process: running out of memory says so, and a failure of the system that nobody catches, on
/// any thread, ends it with one line and the status 1.
void handle_fatal_errors();

/// Its own text, or a better one for a thread that could not be started.
std::string cause_of(const std::exception& failure);

}  // namespace passerby::runtime
