#pragma once

#include <map>
#include <memory>

#include "sim/core/hooks.hpp"
#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/messages/notices.hpp"
#include "sim/features/panels/open_panel.hpp"

namespace passerby::sim {

/// The windows that scripts have opened on players' screens. Each event is checked against the panel as it
/// was last shown, so a handler gets only what an honest client could have sent.
class Panels {
 public:
  using Open = std::shared_ptr<const OpenPanel>;

  Panels(ZoneContext& zone, const Population& population, Scheduler& scheduler, ScriptBinder& binder,
         Dispatcher& dispatcher, const Notices& notices)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        binder_(binder),
        dispatcher_(dispatcher),
        notices_(notices) {}

  void plug_into(Hooks& hooks);

  /// Null if it is not open.
  [[nodiscard]] Open find(const Player& player, std::string_view name) const;
  [[nodiscard]] std::size_t count_of(const Player& player) const;
  /// As part of a run: changes what the fiber's player has open under the name of the news, and sends them
  /// that.
  void change(Run& run, Open panel, wire::Panel news);
  /// Counted for the whole zone, so that no late event can fit a later control.
  [[nodiscard]] std::uint32_t& last_control() { return last_control_; }

  [[nodiscard]] auto state() const { return std::tie(screens_, last_control_); }

 private:
  void put(ObjectId player, const std::string& name, Open panel);
  /// A client's command. It throws `Refusal`.
  void obey(const Command& command);
  /// A sleeping task for the handler. Null if there is none. Throws `Refusal`.
  Task* prepare(const OpenPanel& panel, Player& player, std::string_view id, script::Value value,
                const script::Literal& entries);
  /// Not by its script, which is told with the id `close`.
  void close(Player& player, const Open& panel);
  void close_all(Player& player);
  /// Those whose owner has gone, or whose player has walked away.
  void close_strays();

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  ScriptBinder& binder_;
  Dispatcher& dispatcher_;
  const Notices& notices_;
  /// By player, for those who have any, and then by name.
  std::map<ObjectId, ByName<Open>> screens_;
  std::uint32_t last_control_ = 0;
};

}  // namespace passerby::sim
