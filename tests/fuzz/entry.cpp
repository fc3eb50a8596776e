#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

/// `run.sh` sets both variables.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using passerby::fuzz::Target;
  static const Target& target = *std::ranges::find(
      passerby::fuzz::targets, std::string_view(std::getenv("FUZZ_TARGET")), &Target::name);
  target.feed({reinterpret_cast<const char*>(bytes), size}, std::getenv("FUZZ_SCRATCH"));
  return 0;
}
