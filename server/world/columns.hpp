#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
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
  /// The same for what only newcomers need to be told: the others have seen which way it walked.
  bool stopped : 1 = false;
  bool has_team : 1 = false;
  bool dead : 1 = false;
  /// It has some of `Columns::bends`, and has not been teleported since.
  bool turned : 1 = false;
  /// It is among `Columns::hasty`.
  bool hasty : 1 = false;
  /// It has moved, come or changed since NPCs last began to look around, or before that.
  bool stirred : 1 = false;
  bool had_stirred : 1 = false;
  /// Its turn to look has yet to come.
  bool owes_look : 1 = false;
  /// It saw someone when it last looked.
  bool has_company : 1 = false;

  [[nodiscard]] bool is_visible() const { return !retired && !hidden; }
  /// It can be seen, fought and shot.
  [[nodiscard]] bool is_in_play() const { return is_visible() && has_team && !dead; }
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
  /// How far it looks out for others, or 0 if its script does not care.
  std::vector<Millitiles> sight;

  struct Bend {
    Row row;
    Vec point;
  };

  /// Where rows have turned in this tick, by row and then by time. The first of one that was teleported is
  /// where it set off from.
  std::vector<Bend> bends;
  /// Those who move too far between two of the NPCs' looks for the ends alone to count.
  std::vector<ObjectId> hasty;

  /// Right after movement: calls `visit(from, to)` for each straight leg that the row has walked in this
  /// tick since any teleport. One that stood still has one, of no length.
  template <class Visitor>
  void for_each_leg(Row row, const Visitor& visit) const {
    Vec from = marks[row].teleported ? position[row] : last_position[row];
    if (marks[row].turned) {
      const auto own = std::ranges::equal_range(bends, row, {}, &Bend::row);
      if (marks[row].teleported) from = own.front().point;
      for (const Bend& bend : own) visit(std::exchange(from, bend.point), bend.point);
    }
    visit(from, position[row]);
  }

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
    for (Row row = 0; row < size(); ++row) {
      Marks now = marks[row];
      now.stirred |=
          now.restyled || now.turned || now.unseen == now.is_visible() || position[row] != last_position[row];
      now.unseen = !now.is_visible();
      now.teleported = now.restyled = now.stopped = now.turned = false;
      marks[row] = now;
    }
    last_position = position;
    last_velocity = velocity;
    bends.clear();
  }

 private:
  template <class Operation>
  void each_column(const Operation& operation) {
    [&](auto&... columns) { (operation(columns), ...); }(object, kind, marks, position, velocity,
                                                         last_position, last_velocity, coasting, hp, sight);
  }
};

}  // namespace passerby::world
