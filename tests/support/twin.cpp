#include "support/twin.hpp"

#include <fmt/core.h>

#include "runtime/recording/output_digest.hpp"

namespace passerby::test {

int Twin::usual_percent() {
  const char* given = std::getenv("PASSERBY_CHECKPOINTS");
  return given == nullptr ? 0 : std::stoi(given);
}

void Twin::before_tick(const sim::Zone& original, const sim::ContentRef& content, int percent) {
  const std::optional<std::string> checkpoint =
      percent > 0 && random_.between(1, 100) <= percent ? original.checkpoint() : std::nullopt;
  if (!checkpoint) return;
  zone_.reset();
  zone_.emplace(content, pool_.emplace(content->rules.zone_pages()), *checkpoint);
  age_ = 0;
}

void Twin::follow(const sim::Zone& original, const sim::TickInput& input, const sim::TickOutput& output) {
  if (!zone_) return;
  sim::TickOutput own;
  zone_->step(input, own);
  const char* part = runtime::difference_between(runtime::digest_output(own), runtime::digest_output(output));
  if (part == nullptr && (zone_->state_hash() != original.state_hash() || own.may_sleep != output.may_sleep))
    part = "is";
  if (part != nullptr)
    throw std::runtime_error(fmt::format("what {} {} differs at tick {}, {} after a checkpoint",
                                         original.name(), part, original.census().tick.number, age_));
  ++age_;
}

void Twin::reload(const sim::ContentRef& content) {
  if (zone_) zone_->reload(content);
}

}  // namespace passerby::test
