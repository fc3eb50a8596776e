#include "sim/core/blueprint.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/players/player_set.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/mail/mail.hpp"
#include "sim/features/quests/definitions.hpp"

namespace passerby::sim {
namespace {

/// For a repeated field whose elements have a name. One under the present name stays, and then so does the
/// old one. Gives whether anything changed.
template <class Elements, class Name>
bool rename_among(Elements& elements, const Renames::Table& table, const Name& name_of,
                  const std::string& prefix = "") {
  bool has_changed = false;
  for (int index = elements.size(); !table.empty() && index-- > 0;) {
    std::string& name = *std::invoke(name_of, elements[index]);
    const std::string* now =
        name.starts_with(prefix) ? find_in(table, std::string_view(name).substr(prefix.size())) : nullptr;
    if (now == nullptr) continue;
    const auto has_it = [&](auto& each) { return *std::invoke(name_of, each) == prefix + *now; };
    if (now->empty()) {
      elements.DeleteSubrange(index, 1);
    } else if (std::any_of(elements.begin(), elements.end(), has_it)) {
      continue;
    } else {
      name = prefix + *now;
    }
    has_changed = true;
  }
  return has_changed;
}

/// Brings characters into line with `config/renames.json`, each when a zone has them.
struct Renamer {
  const Population& population;
  Inventories& inventories;
  Mail& mail;
  /// They may have picked up, or been sent, something under its old name.
  PlayerSet suspects{};

  void plug_into(Hooks& hooks) {
    suspects.plug_into(hooks);
    hooks.players.updating.subscribe(this, &Renamer::update);
    hooks.phases.after_scripts.subscribe(
        [this] { suspects.drain(population, [this](Player& player) { update(player); }); });
    inventories.changed.subscribe([this](Pocket pocket) {
      if (!renames().items.empty() || !renames().state.empty()) suspects.add(*pocket.player);
    });
    mail.arriving.subscribe(
        [this](records::Letter& letter) { rename_stacks(*letter.mutable_stacks(), records::holder::post); });
  }

  [[nodiscard]] const Renames& renames() const { return inventories.zone.content().renames; }

  void update(Player& player) const {
    records::Character& record = *player.record;
    bool has_changed = rename_items(player);
    has_changed |= rename_quests(record);
    has_changed |= rename_among(*record.mutable_variables(), renames().variables_of("player"),
                                &records::Variable::mutable_name);
    if (record.has_shared())
      has_changed |= rename_among(*record.mutable_shared()->mutable_variables(),
                                  renames().variables_of("account"), &records::Variable::mutable_name);
    if (has_changed) inventories.saves.mark_unsaved(player);
  }

  bool rename_items(Player& player) const {
    if (renames().items.empty() && renames().state.empty()) return false;
    records::Character& record = *player.record;
    const std::string holder = records::holder::character(record.id());
    bool has_changed = rename_stacks(*record.mutable_bag()->mutable_stacks(), holder);
    has_changed |= rename_stacks(*record.mutable_equipment()->mutable_stacks(), holder);
    if (has_changed)
      inventories.saves.tell_once_stored(player, inventory_message(player, inventories.zone.content()));
    has_changed |= rename_stacks(*record.mutable_shared()->mutable_bank()->mutable_stacks(),
                                 records::holder::bank(record.account()));
    for (records::Letter& letter : *record.mutable_letters())
      has_changed |= rename_stacks(*letter.mutable_stacks(), records::holder::post);
    return has_changed;
  }

  /// In the ledger, the old items are destroyed and the new ones made.
  bool rename_stacks(google::protobuf::RepeatedPtrField<records::Stack>& stacks,
                     const std::string& holder) const {
    bool has_changed = false;
    for (int index = stacks.size(); index-- > 0;) {
      records::Stack& stack = stacks[index];
      if (const std::string* now = find_in(renames().items, stack.item())) {
        has_changed = true;
        inventories.committer.note(
            records::ledger_line(stack, holder, "", now->empty() ? "retirement" : "rename"));
        if (now->empty()) {
          stacks.DeleteSubrange(index, 1);
          continue;
        }
        stack.set_item(*now);
        inventories.committer.note(records::ledger_line(stack, "", holder, "rename"));
      }
      if (const Renames::Table* of_state = find_in(renames().state, stack.item()))
        has_changed |= rename_among(*stack.mutable_state(), *of_state, &records::StateField::mutable_name);
    }
    return has_changed;
  }

  bool rename_quests(records::Character& record) const {
    bool has_changed = rename_among(*record.mutable_quests(), renames().quests, &records::Quest::mutable_key);
    has_changed |= rename_among(*record.mutable_lockouts(), renames().quests, &records::Lockout::mutable_name,
                                std::string(QuestDefinition::lockout_prefix));
    for (records::Quest& quest : *record.mutable_quests())
      has_changed |=
          rename_among(*quest.mutable_progress(), renames().maps, &records::StateField::mutable_name,
                       Objective{.kind = Objective::Kind::visit}.key());
    return has_changed;
  }

  [[nodiscard]] auto state() const { return std::tie(suspects); }
};

}  // namespace

void add_migrations(Blueprint& blueprint);

void add_renames(Blueprint& blueprint) {
  blueprint.add_zone_system<Renamer>();
  add_migrations(blueprint);
}

}  // namespace passerby::sim
