#pragma once

#include "sim/zone.hpp"

namespace passerby::test {

/// A zone that is read back from another's checkpoint, and must then do exactly as that one does.
class Twin {
 public:
  /// 0, unless PASSERBY_CHECKPOINTS says otherwise. With it, every test of a world is one of checkpoints too.
  static int usual_percent();

  explicit Twin(Seed seed) : random_(seed) {}

  /// By that chance, it is made anew.
  void before_tick(const sim::Zone& original, const sim::ContentRef& content, int percent);
  /// Throws if the state or the output differs.
  void follow(const sim::Zone& original, const sim::TickInput& input, const sim::TickOutput& output);
  void reload(const sim::ContentRef& content);

 private:
  Random random_;
  std::optional<memory::Pool> pool_;
  std::optional<sim::Zone> zone_;
  std::int64_t age_ = 0;
};

}  // namespace passerby::test
