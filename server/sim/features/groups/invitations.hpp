#pragma once

#include "base/pinned.hpp"
#include "sim/core/realm/directory.hpp"

namespace passerby::sim {

/// Who has lately asked whom into one kind of group. Only the last few are remembered, and only while both
/// are online.
class Invitations : Pinned {
 public:
  /// `kind` is "party" or "guild".
  Invitations(Directory& directory, const char* kind);

  /// Notes it and passes it on, unless the inviter is ignored. Throws `Refusal`.
  void add(const Directory::Entry& inviter, const Directory::Entry& invited, const std::string& guild = "");
  /// Throws `Refusal` if there is none.
  void decline(const Directory::Entry& invited, std::string_view inviters_name);
  /// Uses one up, and gives who made it. Throws `Refusal` if there is none.
  Directory::Entry& redeem(CharacterId invited, std::string_view inviters_name);
  void withdraw_all_by(CharacterId inviter);

 private:
  void forget(CharacterId inviter, CharacterId invited);
  void withdraw(CharacterId inviter, CharacterId invited);

  Directory& directory_;
  const char* kind_;
  /// By the invited, oldest first.
  std::map<CharacterId, std::deque<CharacterId>> inviters_;
  /// By the inviter and the invited: the inviter's name.
  std::map<std::pair<CharacterId, CharacterId>, std::string> standing_;
};

}  // namespace passerby::sim
