#pragma once

#include <set>

#include "sim/core/commits/continuation.hpp"
#include "sim/core/commits/store_queries.hpp"
#include "sim/core/objects/components.hpp"
#include "sim/features/mail/mail.hpp"

namespace passerby::sim {

/// Fetches the letters that wait in the store for this zone's players. Each leaves the store in the commit
/// that has it in their mailbox, or its items in their bag.
class Collector {
 public:
  Collector(const Population& population, StoreQueries& store, Inventories& inventories, Mail& mail)
      : population_(population), store_(store), inventories_(inventories), mail_(mail) {}

  void plug_into(Hooks& hooks);
  /// It finds all that the commit which is being gathered leaves for them.
  void collect(Player& player);

  [[nodiscard]] auto state() const { return std::tie(to_retry_, next_retry_); }

 private:
  struct Fetching {
    std::uint32_t queries = 0;
    /// While any is under way, since it may bring these again.
    std::vector<std::uint64_t> collected;
  };

  void on_notice(const records::Envelope& notice);
  void on_answer(Player& player, const records::Answer& answer);
  /// False if it must go on waiting.
  bool accept(Player& player, records::Letter letter);
  /// The stacks that do not fit the bag stay in it. Gives whether there are none.
  bool unpack(Player& player, records::Letter& parcel);
  bool put_in_bag(Player& player, container::Stacks stacks);
  void retry();

  const Population& population_;
  StoreQueries& store_;
  Inventories& inventories_;
  Mail& mail_;
  Component<Player, Fetching> fetching_;
  /// Those for whom the store could not be read.
  std::set<ObjectId> to_retry_;
  Tick next_retry_;
  Continuation<ObjectId> after_query_{store_.requests(),
                                      [this](const records::Answer& answer, Task*, ObjectId stay) {
                                        if (Player* still_here = as<Player>(population_.find(stay)))
                                          on_answer(*still_here, answer);
                                      }};
};

}  // namespace passerby::sim
