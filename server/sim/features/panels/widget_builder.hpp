#pragma once

#include "sim/core/scripting/builtin.hpp"
#include "sim/features/looks/looks.hpp"
#include "sim/features/panels/open_panel.hpp"

namespace passerby::sim {

/// Turns what a script says of a widget into what its player is sent, in their language. Throws
/// `script::Fault`.
class WidgetBuilder {
 public:
  /// A control that is the same as one of `controls` gets its number, so a click that is on its way still
  /// fits. Any other is added to them, with the number after `last_number`.
  WidgetBuilder(Run& run, const Looks& looks, Controls& controls, std::uint32_t& last_number);

  [[nodiscard]] wire::Widget build(const Value& description);

 private:
  class Fields;
  struct Kind;

  void build_text(const Fields& fields, wire::Widget& widget);
  void build_icon(const Fields& fields, wire::Widget& widget);
  void build_item(const Fields& fields, wire::Widget& widget);
  void build_figure(const Fields& fields, wire::Widget& widget);
  void build_bar(const Fields& fields, wire::Widget& widget);
  void build_button(const Fields& fields, wire::Widget& widget);
  void build_input(const Fields& fields, wire::Widget& widget);
  void build_number(const Fields& fields, wire::Widget& widget);
  void build_choice(const Fields& fields, wire::Widget& widget);
  void build_slot(const Fields& fields, wire::Widget& widget);
  void build_row(const Fields& fields, wire::Widget& widget);
  void build_list(const Fields& fields, wire::Widget& widget);

  wire::Widget::Field& begin_field(const Fields& fields, const char* kind, wire::Widget& widget);
  void build_all(const Value& list, google::protobuf::RepeatedPtrField<wire::Widget>& widgets);
  void number(wire::Widget& widget, const Value& value = {});
  [[nodiscard]] std::string label_in(const Fields& fields);

  Run& run_;
  const Looks& looks_;
  Controls& controls_;
  std::uint32_t& last_number_;
  /// By all that the player or the script could tell two controls apart by.
  std::map<std::string, std::uint32_t> numbers_;
};

}  // namespace passerby::sim
