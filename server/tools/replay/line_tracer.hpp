#pragma once

#include <functional>
#include <string>
#include <vector>

#include "script/vm/tracer.hpp"
#include "sim/zone.hpp"

namespace passerby::tools {

/// Writes out each statement that the objects of one name run, with the variables that it changed.
class LineTracer : public script::Tracer {
 public:
  LineTracer(const sim::Zone& zone, const std::string& name, std::function<void(const std::string&)> write);

  void on_start(const script::Fiber& fiber, const script::Subject& subject) override;
  void on_step(script::Address address, std::int64_t spent) override;
  void on_stop(script::Stop stop, std::int64_t spent) override;

 private:
  /// Each as `name = value`.
  [[nodiscard]] std::vector<std::string> variables() const;
  void finish_statement();

  const sim::Zone& zone_;
  std::string name_key_;
  std::function<void(const std::string&)> write_;

  /// Null in another object's run.
  const script::Fiber* fiber_ = nullptr;
  const script::Value* self_variables_ = nullptr;
  std::vector<std::string> before_;
  std::string statement_;
};

}  // namespace passerby::tools
