#pragma once

#include <map>
#include <string>

#include "protocol/wire.hpp"

// The server and its clients keep a panel up to date in the same way.
namespace passerby::wire {

using Widgets = google::protobuf::RepeatedPtrField<Widget>;

/// Each before those that it holds.
template <class Visitor>
void for_each_widget(const Widgets& widgets, const Visitor& visit) {
  for (const Widget& widget : widgets) {
    visit(widget);
    for_each_widget(widget.has_row() ? widget.row().widgets() : widget.list().widgets(), visit);
  }
}

/// The first that has its id. False if none has.
bool replace_widget(Widgets& widgets, const Widget& replacement);

/// By name.
using OpenPanels = std::map<std::string, Panel, std::less<>>;

/// For any message: a `panel` opens, changes or closes one, and a `welcome` closes all.
void keep_up(OpenPanels& open, const ServerMessage& message);

}  // namespace passerby::wire
