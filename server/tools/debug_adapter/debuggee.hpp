#pragma once

#include <filesystem>
#include <functional>

#include "content/settings.hpp"
#include "runtime/inspection/json.hpp"
#include "runtime/inspection/onlooker.hpp"
#include "script/program.hpp"

namespace passerby::tools::dap {

/// What `launch` runs: a script, a game's tests or a recording. It does the same each time.
struct Debuggee {
  using Print = std::function<void(const char* category, const std::string& line)>;

  /// Throws `std::runtime_error`, with the game's errors if it has any.
  static Debuggee load(const runtime::Json& arguments, const content::Overrides& overrides);

  /// From its start. Gives whether it went well.
  std::function<bool(runtime::Onlooker&, const Print&)> run;
  std::vector<std::shared_ptr<const script::Program>> programs;
  /// Where the editor has its scripts.
  std::filesystem::path game;
  bool is_a_recording = false;
};

}  // namespace passerby::tools::dap
