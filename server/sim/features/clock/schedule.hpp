#pragma once

#include <bitset>
#include <chrono>
#include <optional>
#include <string_view>

#include "script/program.hpp"

namespace passerby::sim {

using LocalMinute = std::chrono::local_time<std::chrono::minutes>;

/// Certain minutes of each week, such as `mon-fri 9,18:30` or `*:*/15`.
class Schedule {
 public:
  /// The text is in small letters. Nothing if it is not a schedule.
  static std::optional<Schedule> parse(std::string_view text);

  [[nodiscard]] bool includes(LocalMinute minute) const;
  /// Such a one keeps its pace when summer time ends, while one for a set hour must not run twice.
  [[nodiscard]] bool is_for_every_hour() const { return hours_.count() == 24; }

 private:
  using Field = std::bitset<60>;

  /// From Monday.
  Field days_;
  Field hours_;
  Field minutes_;
};

}  // namespace passerby::sim
