#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/refusal.hpp"
#include "script/vm/journal.hpp"
#include "sim/features/items/container.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// One of a player's containers.
struct Pocket {
  enum class Kind : std::uint8_t { bag, equipment, bank };

  Player* player;
  Kind kind = Kind::bag;

  bool operator==(const Pocket&) const = default;
  [[nodiscard]] records::Container& contents() const;
};

/// What a `Deal` needs of its zone.
struct Inventories {
  const ZoneContext& zone;
  Committer& committer;
  PlayerSaves& saves;
  Stats& stats;
  /// A deal that touched it has been closed.
  Event<Pocket> changed{};

  /// Throws `Refusal` if the game has no such item.
  [[nodiscard]] const world::ItemDefinition& definition(const std::string& item) const;
};

struct Wanted {
  std::string item;
  std::int64_t count = 1;
  std::optional<std::uint32_t> slot;

  static Wanted from(const wire::Selection& selection);
  static Wanted from(const wire::Choice& choice);
};

/// What these would take out of the pocket, which stays as it is. Throws `Refusal` as a deal would.
container::Stacks stacks_meant(Pocket pocket, std::span<const Wanted> all, const Content& content);
/// For a `CommandTable::Entry`, whose message has a `Selection` or a `Choice`.
template <class Selection>
auto stacks_meant_by(const Selection& (wire::ClientMessage::*field)() const, const ZoneContext& zone,
                     Pocket::Kind kind = Pocket::Kind::bag) {
  return [field, &zone, kind](const Command& command) {
    return stacks_meant({&command.player, kind}, std::array{Wanted::from((command.message.*field)())},
                        zone.content());
  };
}

/// Throws `Refusal` if any of them is bound.
void require_unbound(const container::Stacks& stacks, const Content& content);

/// Items on their way.
struct [[nodiscard]] Goods {
  container::Stacks stacks;
  /// Their holder in the ledger; empty if they are new.
  std::string from;
};

/// The one way that players' items change. A deal works on copies, and throws `Refusal` at the first
/// thing that is impossible. If it is closed, all of it happens, with its ledger lines, in one commit.
class Deal {
 public:
  /// Throws `Refusal` if the store is too far behind.
  Deal(Inventories& inventories, std::string cause);

  Goods take(Pocket pocket, const Wanted& wanted);
  /// Makes new items. The caller bounds the count.
  Goods make(const world::ItemDefinition& item, std::int64_t count);
  /// The same, in the player's bag. A single item takes what state the `model` has.
  void create(Player& player, const world::ItemDefinition& item, std::int64_t count,
              const records::Stack* model = nullptr);
  /// This and `hand_over` let nothing that is bound pass to anyone else.
  void put(Pocket pocket, const Goods& goods);
  /// To a holder that is no player, or with none, out of the world.
  void hand_over(const Goods& goods, const std::string& holder);
  void destroy(const Goods& goods) { hand_over(goods, ""); }

  /// The deal's copy, for a change that moves nothing between holders.
  [[nodiscard]] records::Container& draft(Pocket pocket);

  [[nodiscard]] const Content& content() const { return inventories_.zone.content(); }
  [[nodiscard]] std::size_t ledger_lines() const { return lines_.size(); }

  void close();
  /// As part of a script's run: it shows at once, and can be undone.
  void close_within(script::Journal& journal) &&;

 private:
  struct Draft {
    Pocket pocket;
    records::Container contents;
  };

  void enter_in_ledger(const Goods& goods, const std::string& holder);
  void swap_drafts();
  void publish();

  Inventories& inventories_;
  std::string cause_;
  std::uint32_t ids_before_;
  std::deque<Draft> drafts_;
  std::vector<records::LedgerLine> lines_;
};

/// New items, which the caller must enter in the ledger. It also bounds the count.
container::Stacks make_stacks(const world::ItemDefinition& item, std::int64_t count, Committer& committer);

}  // namespace passerby::sim
