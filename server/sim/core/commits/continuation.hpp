#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/requests.hpp"

namespace passerby::sim {

/// Makes the `Resume`s of a zone, which a checkpoint must be able to hold as it cannot a closure. It is a
/// member of the system that asks, and its arguments are what a closure would capture.
template <class... Arguments>
class Continuation : public Requests::Sequel {
 public:
  using Body = std::function<void(const records::Answer&, Task*, const Arguments&...)>;

  Continuation(Requests& requests, Body body) : Sequel(requests), body_(std::move(body)) {}

  [[nodiscard]] Requests::Resume operator()(Arguments... arguments) const {
    return Requests::Bound{this, std::make_shared<Tuple>(std::move(arguments)...)};
  }

 private:
  using Tuple = std::tuple<Arguments...>;

  void resume(const records::Answer& answer, Task* fiber, const void* arguments) const override {
    std::apply([&](const auto&... each) { body_(answer, fiber, each...); },
               *static_cast<const Tuple*>(arguments));
  }

  void transfer(Archive& archive, std::shared_ptr<void>& arguments) const override {
    if (archive.is_reading()) arguments = std::make_shared<Tuple>();
    archive(*static_cast<Tuple*>(arguments.get()));
  }

  Body body_;
};

}  // namespace passerby::sim
