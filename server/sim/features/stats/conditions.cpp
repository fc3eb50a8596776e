#include "sim/features/stats/conditions.hpp"

namespace passerby::sim {
namespace {

constexpr Impairment being_dead{"dead", phrase("You cannot do that while you are dead.")};
constexpr Impairment being_stunned{"stunned", phrase("You cannot do that while you are stunned.")};

struct OpenTo {
  bool dead;
  bool stunned;
};

constexpr OpenTo open_to(Activity activity) {
  constexpr bool yes = true;
  constexpr bool no = false;
  // NOLINTBEGIN(bugprone-branch-clone): it is a table, with a row for each.
  // clang-format off
  switch (activity) {                     // dead  stunned
    case Activity::idle:             return {yes,  yes};
    case Activity::speak:            return {yes,  yes};
    case Activity::answer:           return {yes,  no};   // a page can offer to revive, and also to teleport
    case Activity::set_course:       return {no,   yes};  // so that a key which is held works when the stun ends
    case Activity::tidy_up:          return {no,   yes};
    case Activity::talk:             return {no,   no};
    case Activity::fight:            return {no,   no};
    case Activity::use_item:         return {no,   no};
    case Activity::change_equipment: return {no,   no};
    case Activity::move_goods:       return {no,   no};
    case Activity::trade:            return {no,   no};
    case Activity::walk:             return {no,   no};
    case Activity::finish_skill:     return {no,   no};
    case Activity::finish_use:       return {yes,  no};
  }
  // clang-format on
  // NOLINTEND(bugprone-branch-clone)
  return {no, no};
}

}  // namespace

const Impairment* impairment_for(Activity activity, const StatBlock& block, world::Marks marks) {
  const OpenTo open = open_to(activity);
  if (marks.dead && !open.dead) return &being_dead;
  return !open.stunned && block.is_stunned() ? &being_stunned : nullptr;
}

}  // namespace passerby::sim
