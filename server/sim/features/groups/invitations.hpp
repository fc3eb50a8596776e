#pragma once

#include "base/pinned.hpp"
#include "sim/core/realm/directory.hpp"

namespace passerby::sim {

/// Who has lately asked whom into one kind of group. Only the last few are remembered, and only while the
/// invited is online.
class Invitations : Pinned {
 public:
  explicit Invitations(Directory& directory) : directory_(directory) {
    directory.left.subscribe([this](CharacterId invited) { inviters_.erase(invited); });
  }

  /// Notes it and passes it on, unless the inviter is ignored. Throws `Refusal`.
  void add(const Directory::Entry& inviter, const Directory::Entry& invited,
           const wire::Invitation& invitation);
  /// Uses one up, and gives who made it. Throws `Refusal` if there is none.
  Directory::Entry& redeem(CharacterId invited, std::string_view inviters_name);
  void withdraw_all_by(CharacterId inviter);

 private:
  Directory& directory_;
  std::map<CharacterId, std::deque<CharacterId>> inviters_;
};

}  // namespace passerby::sim
