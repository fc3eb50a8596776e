#include "protocol/panels.hpp"

namespace passerby::wire {

bool replace_widget(Widgets& widgets, const Widget& replacement) {
  for (Widget& widget : widgets) {
    if (widget.id() == replacement.id()) {
      widget = replacement;
      return true;
    }
    if (widget.has_row() && replace_widget(*widget.mutable_row()->mutable_widgets(), replacement))
      return true;
    if (widget.has_list() && replace_widget(*widget.mutable_list()->mutable_widgets(), replacement))
      return true;
  }
  return false;
}

void keep_up(OpenPanels& open, const ServerMessage& message) {
  if (message.has_welcome()) open.clear();
  if (!message.has_panel()) return;
  const Panel& news = message.panel();
  if (news.state() == "open") open[news.name()] = news;
  if (news.state() == "closed") open.erase(news.name());
  const auto found = open.find(news.name());
  if (news.state() != "update" || found == open.end()) return;
  for (const Widget& widget : news.body()) replace_widget(*found->second.mutable_body(), widget);
}

}  // namespace passerby::wire
