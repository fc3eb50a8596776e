#include "sim/features/panels/widget_builder.hpp"

#include <fmt/ranges.h>
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "sim/core/interest/notice.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/items/item_state.hpp"
#include "sim/features/items/scripted_deals.hpp"

namespace passerby::sim {
namespace {

/// What it holds at first, and which page it is, make no other control of it.
std::string identity_of(const Control& control) {
  wire::Widget essence = control.widget;
  essence.clear_control();
  if (essence.has_list()) essence.mutable_list()->Clear();
  if (essence.has_field()) {
    essence.mutable_field()->clear_text();
    essence.mutable_field()->clear_number();
  }
  std::string identity = essence.SerializeAsString();
  control.value.append_to(identity += static_cast<char>(control.value.type()));
  return identity;
}

std::uint32_t small_count(std::int64_t number) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(number, 0, UINT32_MAX));
}

}  // namespace

/// Of the record that describes one widget.
class WidgetBuilder::Fields {
 public:
  Fields(const script::Record& record, std::string_view kind) : record_(record), kind_(kind) {}

  /// The one that says which kind it is.
  [[nodiscard]] const Value& main() const { return record_.at(kind_); }
  [[nodiscard]] const Value* find(std::string_view name) const { return record_.find(name); }
  [[nodiscard]] std::int64_t number(std::string_view name, std::int64_t otherwise = 0) const {
    return find(name) != nullptr ? find(name)->integer() : otherwise;
  }

 private:
  const script::Record& record_;
  std::string_view kind_;
};

struct WidgetBuilder::Kind {
  std::string_view name;
  /// Beside that and `id`.
  std::array<std::string_view, 5> fields;
  void (WidgetBuilder::*build)(const Fields&, wire::Widget&);

  void require_known_fields(const script::Record& record) const {
    for (std::size_t index = 0; index < record.size(); ++index) {
      const std::string_view key = record.key_at(index).text().view();
      if (key != name && key != "id" && (key.empty() || std::ranges::count(fields, key) == 0))
        throw Fault("a widget '{}' has no field '{}'{}", name, unicode::printable(key),
                    Guess(key).consider_all(fields).hint());
    }
  }
};

WidgetBuilder::WidgetBuilder(Run& run, const Looks& looks, Controls& controls, std::uint32_t& last_number)
    : run_(run), looks_(looks), controls_(controls), last_number_(last_number) {
  for (const auto& [its_number, control] : controls) {
    run.weigh(Run::heavy);
    run.weigh(control.value);
    numbers_.emplace(identity_of(control), its_number);
  }
}

wire::Widget WidgetBuilder::build(const Value& description) {
  static constexpr std::array<Kind, 12> kinds{
      {{"button", {"value", "disabled"}, &WidgetBuilder::build_button},
       {"input", {"label", "value", "least", "most", "notify"}, &WidgetBuilder::build_input},
       {"number", {"label", "value", "least", "most", "notify"}, &WidgetBuilder::build_number},
       {"choice", {"label", "value", "choices", "notify"}, &WidgetBuilder::build_choice},
       {"item", {"count"}, &WidgetBuilder::build_item},
       {"slot", {"label", "items", "notify"}, &WidgetBuilder::build_slot},
       {"list", {"per_page", "page", "pages"}, &WidgetBuilder::build_list},
       {"row", {}, &WidgetBuilder::build_row},
       {"bar", {"label", "most"}, &WidgetBuilder::build_bar},
       {"look", {}, &WidgetBuilder::build_figure},
       {"icon", {}, &WidgetBuilder::build_icon},
       {"text", {"style"}, &WidgetBuilder::build_text}}};
  run_.charge(1);
  run_.take_on(2 * Run::heavy);
  wire::Widget widget;
  if (description.type() == script::Type::list) {
    build_all(description, *widget.mutable_row()->mutable_widgets());
  } else if (description.type() != script::Type::record) {
    widget.mutable_text()->set_text(run_.for_player(description));
  } else {
    const script::Record& record = description.record();
    const auto* kind =
        std::ranges::find_if(kinds, [&](const Kind& each) { return record.find(each.name) != nullptr; });
    if (kind == kinds.end())
      throw Fault("a widget needs one of the fields {}",
                  fmt::join(kinds | std::views::transform(&Kind::name), ", "));
    kind->require_known_fields(record);
    if (const Value* id = record.find("id")) widget.mutable_id()->assign(run_.as_name(*id).view());
    (this->*kind->build)(Fields(record, kind->name), widget);
  }
  return widget;
}

void WidgetBuilder::build_text(const Fields& fields, wire::Widget& widget) {
  constexpr std::array styles{"", "heading", "quiet", "price"};
  const std::string_view style = fields.find("style") != nullptr ? fields.find("style")->text().view() : "";
  if (std::ranges::count(styles, style) == 0)
    throw Fault(R"(a text's style is "heading", "quiet" or "price")");
  widget.mutable_text()->set_text(run_.for_player(fields.main()));
  widget.mutable_text()->mutable_style()->assign(style);
}

void WidgetBuilder::build_icon(const Fields& fields, wire::Widget& widget) {
  const memory::Text name = run_.as_name(fields.main());
  const std::size_t slash = name.view().find('/');
  widget.mutable_icon()->mutable_group()->assign(
      slash == std::string_view::npos ? "icons" : name.view().substr(0, slash));
  widget.mutable_icon()->mutable_key()->assign(name.view().substr(slash + 1));
}

/// An item's key, or a stack as any instruction gives one.
void WidgetBuilder::build_item(const Fields& fields, wire::Widget& widget) {
  const Content& content = run_.zone().content();
  const bool is_a_stack = fields.main().type() == script::Type::record;
  const script::Record none;
  const Fields of_stack(is_a_stack ? fields.main().record() : none, "item");
  records::Stack stack;
  stack.mutable_item()->assign((is_a_stack ? of_stack.main() : fields.main()).text().view());
  stack.set_count(small_count(fields.number("count", of_stack.number("count", 1))));
  const world::ItemDefinition* item = definition_of(stack, content);
  // A row may hold one that the game has dropped.
  if (item == nullptr && !is_a_stack)
    throw Fault("the game has no item '{}'", unicode::printable(stack.item()));
  if (const Value* state = of_stack.find("state"); state != nullptr && item != nullptr) {
    run_.weigh(Run::heavy * state->record().size());
    put_state(stack, *item, *state->to_literal().fields(), Strangers::are_passed_over);
  }
  run_.weigh(3 * Run::heavy);
  *widget.mutable_item() = describe(stack, content, run_.player().language);
  of_stack.number("bound") != 0 ? widget.mutable_item()->set_bound(true)
                                : widget.mutable_item()->clear_bound();
}

void WidgetBuilder::build_figure(const Fields& fields, wire::Widget& widget) {
  if (fields.main().type() == script::Type::object) {
    *widget.mutable_figure() = looks_.figure_of(run_.character(fields.main().object()));
    return;
  }
  const Looks::Layers layers = Looks::layers_in(run_, fields.main());
  widget.mutable_figure()->mutable_look()->Assign(layers.begin(), layers.end());
}

void WidgetBuilder::build_bar(const Fields& fields, wire::Widget& widget) {
  wire::Widget::Bar& bar = *widget.mutable_bar();
  bar.set_label(label_in(fields));
  bar.set_value(static_cast<double>(fields.main().integer()));
  bar.set_most(static_cast<double>(fields.number("most", 100)));
}

void WidgetBuilder::build_button(const Fields& fields, wire::Widget& widget) {
  if (widget.id().empty()) throw Fault("a button needs an 'id', which its event will have");
  widget.mutable_button()->set_label(run_.for_player(fields.main()));
  if (fields.number("disabled") == 0)
    number(widget, fields.find("value") != nullptr ? *fields.find("value") : Value());
}

wire::Widget::Field& WidgetBuilder::begin_field(const Fields& fields, const char* kind,
                                                wire::Widget& widget) {
  widget.mutable_id()->assign(run_.as_name(fields.main()).view());
  wire::Widget::Field& field = *widget.mutable_field();
  field.set_kind(kind);
  field.set_label(label_in(fields));
  field.set_notify(fields.number("notify") != 0);
  return field;
}

void WidgetBuilder::build_input(const Fields& fields, wire::Widget& widget) {
  constexpr std::int64_t usual_length = 100;
  wire::Widget::Field& field = begin_field(fields, "text", widget);
  field.set_most(std::clamp<std::int64_t>(fields.number("most", usual_length), 0, most_message_characters));
  field.set_least(std::clamp<std::int64_t>(fields.number("least"), 0, field.most()));
  if (const Value* value = fields.find("value")) field.set_text(run_.for_player(*value));
  number(widget);
}

void WidgetBuilder::build_number(const Fields& fields, wire::Widget& widget) {
  wire::Widget::Field& field = begin_field(fields, "number", widget);
  field.set_least(fields.number("least"));
  field.set_most(fields.number("most", INT32_MAX));
  if (field.least() > field.most())
    throw Fault("the range from {} to {} is empty", field.least(), field.most());
  field.set_number(std::clamp(fields.number("value"), field.least(), field.most()));
  number(widget);
}

void WidgetBuilder::build_choice(const Fields& fields, wire::Widget& widget) {
  wire::Widget::Field& field = begin_field(fields, "choice", widget);
  const Value* choices = fields.find("choices");
  if (choices == nullptr || choices->list().size() == 0)
    throw Fault("a choice needs 'choices', a list that is not empty");
  run_.charge(choices->list().size());
  for (const Value& choice : choices->list().elements()) field.add_choices(run_.for_player(choice));
  field.set_most(field.choices_size() - 1);
  field.set_number(std::clamp<std::int64_t>(fields.number("value"), 0, field.most()));
  number(widget);
}

void WidgetBuilder::build_slot(const Fields& fields, wire::Widget& widget) {
  widget.mutable_id()->assign(run_.as_name(fields.main()).view());
  wire::Widget::Slot& slot = *widget.mutable_slot();
  slot.set_label(label_in(fields));
  slot.set_notify(fields.number("notify") != 0);
  if (const Value* items = fields.find("items")) {
    run_.charge(items->list().size());
    for (const Value& item : items->list().elements()) slot.add_items()->assign(item.text().view());
  }
  number(widget);
}

void WidgetBuilder::build_row(const Fields& fields, wire::Widget& widget) {
  build_all(fields.main(), *widget.mutable_row()->mutable_widgets());
}

void WidgetBuilder::build_list(const Fields& fields, wire::Widget& widget) {
  wire::Widget::List& list = *widget.mutable_list();
  list.set_per_page(small_count(fields.number("per_page")));
  if (fields.find("page") != nullptr) {
    if (widget.id().empty()) throw Fault("a list that has a 'page' needs an 'id', which its event will have");
    list.set_page(std::max(small_count(fields.number("page")), 1U));
    list.set_pages(std::max(small_count(fields.number("pages")), list.page()));
    number(widget);
  }
  build_all(fields.main(), *list.mutable_widgets());
}

void WidgetBuilder::build_all(const Value& list, google::protobuf::RepeatedPtrField<wire::Widget>& widgets) {
  for (const Value& each : list.list().elements()) *widgets.Add() = build(each);
}

void WidgetBuilder::number(wire::Widget& widget, const Value& value) {
  run_.charge_for(value);
  run_.weigh(value);
  run_.weigh(2 * Run::heavy);
  Control control{widget, value};
  const std::uint32_t usual = numbers_.try_emplace(identity_of(control), last_number_ + 1).first->second;
  // Values that print alike may still differ.
  const bool is_known = controls_.contains(usual) && controls_.at(usual).value == value;
  widget.set_control(is_known ? usual : ++last_number_);
  controls_[widget.control()] = std::move(control);
}

std::string WidgetBuilder::label_in(const Fields& fields) {
  return fields.find("label") != nullptr ? run_.for_player(*fields.find("label")) : "";
}

}  // namespace passerby::sim
