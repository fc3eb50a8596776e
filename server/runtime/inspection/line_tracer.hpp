#pragma once

#include <functional>

#include "runtime/inspection/onlooker.hpp"
#include "runtime/inspection/vantage.hpp"

namespace passerby::runtime {

/// Writes out each statement that is run, with the variables and the counts in the player's bag that it
/// changed.
class LineTracer : public Onlooker {
 public:
  /// For the objects of that name, or with "" for all.
  LineTracer(const std::string& name, std::function<void(const std::string&)> write);

  [[nodiscard]] bool has_traced() const { return has_traced_; }

  void turn_to(sim::Zone& zone) override { zone_ = &zone; }
  void on_start(const script::Fiber& fiber, const script::Subject& subject) override;
  void on_step(script::Address address, std::int64_t spent) override;
  void on_fault(const std::string& message) override { fault_ = message; }
  void on_stop(script::Stop stop, std::int64_t spent) override;

 private:
  [[nodiscard]] Json look() const;
  void finish_statement();

  std::string name_key_;
  std::function<void(const std::string&)> write_;
  sim::Zone* zone_ = nullptr;
  bool has_traced_ = false;

  /// Nothing in another object's run.
  std::optional<Vantage> run_;
  Json before_;
  std::string statement_;
  /// A `world.` variable that it writes, whose new value only the realm will know.
  std::string asked_;
  std::string fault_;
};

}  // namespace passerby::runtime
