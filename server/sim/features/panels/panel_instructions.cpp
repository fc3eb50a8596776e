#include <set>

#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/objects/range.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/panels/panels.hpp"
#include "sim/features/panels/widget_builder.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Forgets the controls that it no longer shows, and holds it to its limits.
void finish_panel(Run& run, OpenPanel& panel) {
  constexpr std::size_t most_widgets = 2000;
  constexpr std::size_t most_panel_bytes = std::size_t{64} << 10;
  Controls in_use;
  std::set<std::string_view> fields;
  std::size_t widgets = 0;
  wire::for_each_widget(panel.shown.body(), [&](const wire::Widget& widget) {
    ++widgets;
    if (widget.control() != 0) in_use.insert(panel.controls.extract(widget.control()));
    if ((widget.has_field() || widget.has_slot()) && !fields.insert(widget.id()).second)
      throw Fault("the panel has two fields named '{}'", unicode::printable(widget.id()));
  });
  panel.controls = std::move(in_use);
  run.weigh(widgets * Run::heavy);
  if (widgets > most_widgets || panel.shown.ByteSizeLong() > most_panel_bytes)
    throw Fault("a panel may have {} widgets and {} bytes at most; show a list in pages", most_widgets,
                most_panel_bytes);
}

struct PanelInstructions {
  const Population& population;
  const Looks& looks;
  Panels& panels;

  Outcome show_panel(Run& run, Call& call) const {
    constexpr std::size_t most_open = 8;
    const Player& player = run.player();
    const memory::Text name = run.as_name(call.value(0));
    const Panels::Open old = panels.find(player, name.view());
    if (!old && panels.count_of(player) == most_open)
      throw Fault("a player may have {} panels open at most", most_open);

    const auto panel = std::make_shared<OpenPanel>();
    const Character& owner = *run.task->owner;
    panel->owner = owner.id;
    panel->guest = run.task->guest.view();
    const Npc* npc = as<Npc>(&owner);
    panel->is_tethered = npc != nullptr && npc->role == Role::npc && npc->master != player.id &&
                         range::counter.joins(run.zone(), population, player, owner);
    if (call.size() > 3) panel->memo = call.value(3);
    if (old && old->owner == panel->owner && old->guest == panel->guest) {
      panel->controls = old->controls;
      panel->is_tethered |= old->is_tethered;
    }
    panel->shown.mutable_name()->assign(name.view());
    panel->shown.set_state("open");
    panel->shown.set_title(run.for_player(call.value(1)));
    WidgetBuilder builder(run, looks, panel->controls, panels.last_control());
    for (const Value& each : call.list(2).elements()) *panel->shown.add_body() = builder.build(each);
    finish_panel(run, *panel);
    panels.change(run, panel, panel->shown);
    return Outcome::next();
  }

  Outcome update_panel(Run& run, Call& call) const {
    const Panels::Open old = panels.find(run.player(), call.text(0).view());
    if (!old) return Outcome::fail("the panel is not open");
    run.weigh(old->shown.ByteSizeLong());
    const auto panel = std::make_shared<OpenPanel>(*old);
    wire::Panel news;
    news.set_name(old->shown.name());
    news.set_state("update");
    WidgetBuilder builder(run, looks, panel->controls, panels.last_control());
    for (std::size_t index = 1; index < call.size(); ++index) {
      const wire::Widget& widget = *news.add_body() = builder.build(call.value(index));
      run.take_on(old->shown.ByteSizeLong() / 4);
      if (widget.id().empty() || !wire::replace_widget(*panel->shown.mutable_body(), widget))
        throw Fault("the panel has no widget with the id '{}'", unicode::printable(widget.id()));
    }
    finish_panel(run, *panel);
    panels.change(run, panel, std::move(news));
    return Outcome::next();
  }

  Outcome close_panel(Run& run, Call& call) const {
    if (!panels.find(run.player(), call.text(0).view())) return Outcome::next();
    wire::Panel news;
    news.mutable_name()->assign(call.text(0).view());
    news.set_state("closed");
    panels.change(run, nullptr, std::move(news));
    return Outcome::next();
  }
};

}  // namespace

void add_panels(Blueprint& blueprint) {
  blueprint.add_zone_system<Panels>();
  script::InstructionSet& set = blueprint.add_zone_system<PanelInstructions>();
  const script::Parameter name = name_of(category::panel);
  set.begin_topic("Panels");
  set.add(
      {.name = "show_panel",
       .parameters = {name, prose("title"), list("widgets"), optional(input("memo"))},
       .needs_player = true,
       .summary =
           "Opens a [window](panels.md) for the player, or replaces the one of that name. It does not wait.",
       .example = R"(show_panel "hello", "Bran", ["Good day.", {button: "Bye", id: "bye"}])",
       .function = builtin<&PanelInstructions::show_panel>});
  set.add({.name = "update_panel",
           .parameters = {name, record("widget")},
           .repeated = 1,
           .can_fail = true,
           .needs_player = true,
           .summary = "Replaces the first widget that has the same `id`. It fails if the panel is not open.",
           .example =
               R"(show_panel "work", "", [{bar: 0, id: "done"}]; update_panel "work", {bar: 50, id: "done"})",
           .function = builtin<&PanelInstructions::update_panel>});
  set.add({.name = "close_panel",
           .parameters = {name},
           .needs_player = true,
           .summary = "Closes it, if it is open.",
           .example = R"(close_panel "hello")",
           .function = builtin<&PanelInstructions::close_panel>});
  set.add_event(
      {.name = ".panel",
       .arguments = "name, label[, id, value, fields, memo]",
       .has_player = true,
       .summary = "The player [operates or closes](panels.md#events) a panel that this script has shown.",
       .gives_records = true});
}

}  // namespace passerby::sim
