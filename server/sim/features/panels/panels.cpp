#include "sim/features/panels/panels.hpp"

#include "base/unicode.hpp"
#include "sim/core/objects/range.hpp"
#include "sim/features/panels/entries.hpp"

namespace passerby::sim {

void Panels::plug_into(Hooks& hooks) {
  hooks.commands.add(wire::ClientMessage::kPanel, Activity::answer, Affects::others,
                     [this](const Command& command) { obey(command); });
  hooks.phases.conversations.subscribe(this, &Panels::close_strays);
  hooks.players.screen_lost.subscribe(this, &Panels::close_all);
  hooks.players.leaving.subscribe(this, &Panels::close_all);
  hooks.players.left.subscribe([this](Player& player) { screens_.erase(player.id); });
}

Panels::Open Panels::find(const Player& player, std::string_view name) const {
  const auto screen = screens_.find(player.id);
  const Open* found = screen == screens_.end() ? nullptr : find_in(screen->second, name);
  return found == nullptr ? nullptr : *found;
}

std::size_t Panels::count_of(const Player& player) const {
  const auto screen = screens_.find(player.id);
  return screen == screens_.end() ? 0 : screen->second.size();
}

void Panels::change(Run& run, Open panel, wire::Panel news) {
  const Player& player = run.player();
  run.journal().on_undo([this, id = player.id, name = std::make_unique<std::string>(news.name()),
                         old = find(player, news.name())] { put(id, *name, old); });
  put(player.id, news.name(), std::move(panel));
  wire::ServerMessage message;
  *message.mutable_panel() = std::move(news);
  notices_.post(run, Recipients::player(), std::move(message));
}

void Panels::put(ObjectId player, const std::string& name, Open panel) {
  ByName<Open>& screen = screens_[player];
  panel ? void(screen[name] = std::move(panel)) : void(screen.erase(name));
  if (screen.empty()) screens_.erase(player);
}

void Panels::obey(const Command& command) {
  const wire::PanelEvent& event = command.message.panel();
  const Open panel = find(command.player, event.panel());
  if (event.control() == 0) return panel ? close(command.player, panel) : void();
  if (!panel || !panel->controls.contains(event.control())) throw stale_panel();
  const auto& [widget, given] = panel->controls.at(event.control());
  const bool is_silent =
      (widget.has_field() && !widget.field().notify()) || (widget.has_slot() && !widget.slot().notify());
  if (is_silent || (widget.has_list() && (event.page() < 1 || event.page() > widget.list().pages())))
    throw stale_panel();

  const script::Literal entries = entries_of(*panel, command, zone_.content());
  std::optional<script::Value> value = widget.has_list() ? script::Value(std::int64_t{event.page()}) : given;
  if (widget.has_field() || widget.has_slot())
    value = script::Value::from(*entries.field(widget.id()), zone_.arena);
  if (!value || !scheduler_.has_budget()) throw Refusal::busy();
  Task* task = prepare(*panel, command.player, widget.id(), std::move(*value), entries);
  if (task == nullptr)
    throw Refusal("unhandled", "the script that opened this panel has no '.panel' handler for it");
  // At once, so that what a slot was found to hold is still there.
  scheduler_.run(*task);
}

Task* Panels::prepare(const OpenPanel& panel, Player& player, std::string_view id, script::Value value,
                      const script::Literal& entries) {
  const std::string event = ".panel " + unicode::fold(panel.shown.name());
  Character* owner = population_.character(panel.owner);
  if (owner == nullptr || (panel.guest.empty() ? Scheduler::handler_of(owner, event) == nullptr
                                               : !binder_.guest_entry(panel.guest, event)))
    return nullptr;
  const std::optional<memory::Text> name = memory::Text::make(zone_.arena, id);
  const std::optional<script::Value> fields =
      entries.excess().empty() ? script::Value::from(entries, zone_.arena) : std::nullopt;
  if (!name || !fields) throw Refusal::busy();
  scheduler_.spend(24 * std::size_t{fields->bulk().elements} + panel.controls.size());
  const std::array arguments{script::Value(*name), std::move(value), *fields, panel.memo};
  const Cue cue{event, player.id, arguments, player.id};
  Task* task =
      panel.guest.empty() ? scheduler_.create(owner, cue) : binder_.create_guest(*owner, panel.guest, cue);
  if (task == nullptr) throw Refusal::busy();
  task->player = task->instigator = player.id;
  return task;
}

void Panels::close(Player& player, const Open& panel) try {
  put(player.id, panel->shown.name(), nullptr);
  wire::ServerMessage message;
  message.mutable_panel()->set_name(panel->shown.name());
  message.mutable_panel()->set_state("closed");
  dispatcher_.send_in_turn(player, message);
  if (Task* task = prepare(*panel, player, "close", {}, script::Literal::Fields())) scheduler_.run(*task);
} catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the zone's log has been told what it ran out of.
}

void Panels::close_all(Player& player) {
  if (const auto screen = screens_.find(player.id); screen != screens_.end()) {
    for (const auto& [name, panel] : ByName<Open>(screen->second)) close(player, panel);
  }
  // A handler may have opened one again, and the next welcome ends that too.
  screens_.erase(player.id);
}

void Panels::close_strays() {
  const world::Columns& columns = population_.columns();
  std::vector<std::pair<Player*, Open>> strays;
  for (const auto& [id, screen] : screens_) {
    auto& player = static_cast<Player&>(*population_.find(id));
    const bool has_stepped = columns.position[player.row] != columns.last_position[player.row];
    for (const auto& [name, panel] : screen) {
      const world::ObjectHead* owner = population_.find(panel->owner);
      if (owner == nullptr ||
          (panel->is_tethered && has_stepped && !range::counter.joins(zone_, population_, player, *owner)))
        strays.emplace_back(&player, panel);
    }
  }
  for (const auto& [player, panel] : strays) close(*player, panel);
}

}  // namespace passerby::sim
