#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.hpp"
#include "world/object_head.hpp"

namespace passerby::world {

/// How a row stands with clients, and what happened to it in this tick apart from moving.
struct Marks {
  /// No client was shown it at the end of the last tick.
  bool unseen : 1 = false;
  bool retired : 1 = false;
  bool hidden : 1 = false;
  bool teleported : 1 = false;
  /// Something that clients show has changed.
  bool restyled : 1 = false;

  [[nodiscard]] bool is_visible() const { return !retired && !hidden; }
};

/// The hot fields of all objects, in dense parallel arrays that systems sweep in order.
class Columns {
 public:
  std::vector<ObjectHead*> object;
  std::vector<Kind> kind;
  std::vector<Marks> marks;
  std::vector<Vec> position;
  /// Per tick.
  std::vector<Vec> velocity;
  /// As they were at the end of the last tick, which is what clients know.
  std::vector<Vec> last_position;
  std::vector<Vec> last_velocity;
  /// Ticks until movement must think about this row again, or 0 if it stands still.
  std::vector<std::uint32_t> coasting;
  std::vector<std::int64_t> hp;

  [[nodiscard]] Row size() const { return static_cast<Row>(object.size()); }

  /// Gives the object the last row.
  void append(ObjectHead& head, Vec at) {
    head.row = size();
    each_column([](auto& column) { column.emplace_back(); });
    object.back() = &head;
    kind.back() = head.kind;
    marks.back().unseen = true;
    position.back() = last_position.back() = at;
  }

  /// Moves the last row into the hole.
  void remove(Row row) {
    object.back()->row = row;
    each_column([row](auto& column) {
      column[row] = column.back();
      column.pop_back();
    });
  }

  /// Ends a tick: the present becomes what clients know.
  void settle() {
    last_position = position;
    last_velocity = velocity;
    for (Marks& row : marks)
      row = {.unseen = !row.is_visible(), .retired = row.retired, .hidden = row.hidden};
  }

 private:
  template <class Operation>
  void each_column(const Operation& operation) {
    [&](auto&... columns) { (operation(columns), ...); }(object, kind, marks, position, velocity,
                                                         last_position, last_velocity, coasting, hp);
  }
};

}  // namespace passerby::world
