#include "sim/conditions/conditions.hpp"

#include "sim/stats/modifiers.hpp"

namespace passerby::sim {
namespace {

constexpr Impairment being_dead{"dead", "the dead cannot do that"};
constexpr Impairment being_stunned{"stunned", "that cannot be done while stunned"};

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

/// It has no default, so the compiler asks for a new command's place.
Activity activity_of(const wire::ClientMessage& command) {
  using Command = wire::ClientMessage;
  switch (command.body_case()) {
    case Command::kChat:
    case Command::kCustom:
    case Command::kParty:
    case Command::kGuild: return Activity::speak;
    case Command::kAnswer: return Activity::answer;
    case Command::kMove:
    case Command::kSteer: return Activity::set_course;
    case Command::kDeleteMail:
    case Command::kAbandonQuest: return Activity::tidy_up;
    case Command::kTalk: return Activity::talk;
    case Command::kAttack: return command.attack().target() == 0 ? Activity::idle : Activity::fight;
    case Command::kCast: return Activity::fight;
    case Command::kUse: return Activity::use_item;
    case Command::kEquip:
    case Command::kUnequip: return Activity::change_equipment;
    case Command::kDrop:
    case Command::kPickup:
    case Command::kBuy:
    case Command::kSell:
    case Command::kDeposit:
    case Command::kWithdraw:
    case Command::kMail:
    case Command::kTakeMail: return Activity::move_goods;
    case Command::kTrade:
    case Command::kOffer:
    case Command::kLock:
    case Command::kConfirm: return Activity::trade;
    case Command::kLook:
    case Command::kFarewell:
    case Command::kDecline:
    case Command::kIgnore:
    case Command::kRespawn:
    // The rest never reach a zone.
    case Command::kRegister:
    case Command::kLogin:
    case Command::kLogout:
    case Command::kPing:
    case Command::kCharacters:
    case Command::kCreateCharacter:
    case Command::kPlay:
    case Command::kChangePassword:
    case Command::BODY_NOT_SET: break;
  }
  return Activity::idle;
}

const Impairment* forbids(Activity activity, const Character& character, world::Marks marks) {
  const OpenTo open = open_to(activity);
  if (marks.dead && !open.dead) return &being_dead;
  return !open.stunned && is_stunned(character) ? &being_stunned : nullptr;
}

}  // namespace passerby::sim
