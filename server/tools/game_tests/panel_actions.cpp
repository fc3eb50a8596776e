// A test's player at a panel.
#include <fmt/ranges.h>

#include "protocol/client/commands.hpp"
#include "sim/features/items/item_state.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools {
namespace {

using namespace script::parameter;
using script::Call;
using script::Fault;
using script::Outcome;

/// All that can be read in them. An item reads as its key.
std::vector<std::string> texts_in(const wire::Widgets& widgets) {
  std::vector<std::string> texts;
  wire::for_each_widget(widgets, [&](const wire::Widget& each) {
    texts.insert(texts.end(), {each.text().text(), each.button().label(), each.field().label(),
                               each.slot().label(), each.item().item()});
    texts.insert(texts.end(), each.field().choices().begin(), each.field().choices().end());
    if (each.has_bar())
      texts.push_back(fmt::format("{} {}/{}", each.bar().label(), each.bar().value(), each.bar().most()));
  });
  std::erase(texts, "");
  return texts;
}

bool any_has(const std::vector<std::string>& texts, std::string_view part) {
  return std::ranges::any_of(texts,
                             [&](const std::string& each) { return each.find(part) != std::string::npos; });
}

struct FoundWidget {
  const wire::Panel* panel = nullptr;
  const wire::Widget* widget = nullptr;
};

/// The first that fits. With `beside`, it must be in a row that has that text too.
template <class Predicate>
FoundWidget find_widget(TestRun& run, const Predicate& fits, std::string_view beside = {}) {
  FoundWidget found;
  for (const auto& [name, each_panel] : run.stage.player().panels) {
    const auto look_in = [&, &panel = each_panel](const wire::Widgets& widgets) {
      wire::for_each_widget(widgets, [&](const wire::Widget& each) {
        if (found.widget == nullptr && fits(each)) found = {&panel, &each};
      });
    };
    if (beside.empty()) look_in(each_panel.body());
    wire::for_each_widget(each_panel.body(), [&](const wire::Widget& each) {
      if (each.has_row() && any_has(texts_in(each.row().widgets()), beside)) look_in(each.row().widgets());
    });
  }
  return found;
}

Outcome operate(TestRun& run, const Call& call, FoundWidget control, std::uint32_t page = 0) {
  wire::ClientMessage message = client::command::operate(control.panel->name(), control.widget->control());
  message.mutable_panel()->set_page(page);
  const auto& entries = run.stage.player().entries;
  wire::for_each_widget(control.panel->body(), [&](const wire::Widget& each) {
    if (entries.contains(each.control()))
      *message.mutable_panel()->add_entries() = entries.at(each.control());
  });
  return run.act(call, message);
}

Outcome press(TestRun& run, Call& call) {
  const std::string wanted(run.as_text(call.value(0)).view());
  const std::string beside(call.size() > 1 ? run.as_text(call.value(1)).view() : "");
  const auto fits = [&](const wire::Widget& each) {
    return each.has_button() && (each.button().label() == wanted || each.id() == wanted);
  };
  const FoundWidget button = find_widget(run, fits, beside);
  if (button.widget == nullptr)
    return run.keep_waiting(
        fmt::format("no panel has a button \"{}\"{}", wanted, beside.empty() ? "" : " beside that"));
  if (button.widget->control() == 0) throw Fault("the button \"{}\" is disabled", wanted);
  return operate(run, call, button);
}

wire::PanelEvent::Entry entry_for(TestRun& run, const Call& call, const wire::Widget& widget) {
  wire::PanelEvent::Entry entry;
  entry.set_control(widget.control());
  const script::Value& value = call.value(1);
  if (widget.has_slot()) {
    const bool is_a_stack = value.type() == script::Type::record;
    entry.mutable_item()->mutable_item()->assign(
        (is_a_stack ? value.record().at("item") : value).text().view());
    entry.mutable_item()->set_count(call.size() > 2 ? static_cast<std::uint32_t>(call.integer(2)) : 1);
    if (is_a_stack)
      entry.mutable_item()->set_slot(static_cast<std::uint32_t>(value.record().at("slot").integer()));
  } else if (widget.field().kind() == "text") {
    entry.mutable_text()->assign(run.as_text(value).view());
  } else if (const auto& choices = widget.field().choices(); value.type() == script::Type::text) {
    entry.set_number(std::find(choices.begin(), choices.end(), value.text().view()) - choices.begin());
    if (entry.number() == choices.size())
      throw Fault(R"(there is no such choice among ["{}"])", fmt::join(choices, R"(", ")"));
  } else {
    entry.set_number(value.integer());
  }
  return entry;
}

Outcome fill_in(TestRun& run, Call& call) {
  const std::string_view id = call.text(0).view();
  const FoundWidget field = find_widget(run, [&](const wire::Widget& each) {
    return (each.has_field() || each.has_slot()) && each.id() == id;
  });
  if (field.widget == nullptr)
    return run.keep_waiting(fmt::format("no panel has a field or a slot '{}'", id));
  run.stage.player().entries[field.widget->control()] = entry_for(run, call, *field.widget);
  return field.widget->field().notify() || field.widget->slot().notify() ? operate(run, call, field)
                                                                         : Outcome::next();
}

Outcome turn_to(TestRun& run, Call& call) {
  const FoundWidget list = find_widget(run, [](const wire::Widget& each) { return each.list().page() != 0; });
  if (list.widget == nullptr) return run.keep_waiting("no panel has a list that its script pages");
  return operate(run, call, list, static_cast<std::uint32_t>(call.integer(0)));
}

Outcome expect_panel(TestRun& run, Call& call) {
  const wire::OpenPanels& panels = run.stage.player().panels;
  const auto panel = panels.find(call.text(0).view());
  if (panel == panels.end())
    return run.keep_waiting(fmt::format("expected the panel '{}' to be open", call.text(0).view()));
  std::vector<std::string> texts = texts_in(panel->second.body());
  texts.insert(texts.begin(), panel->second.title());
  if (call.size() == 1 || any_has(texts, run.as_text(call.value(1)).view())) return Outcome::next();
  return run.keep_waiting(fmt::format(R"(expected "{}" in the panel, and it shows "{}")",
                                      run.as_text(call.value(1)).view(), fmt::join(texts, R"(", ")")));
}

Outcome expect_closed(TestRun& run, Call& call) {
  if (!run.stage.player().panels.contains(call.text(0).view())) return Outcome::next();
  return run.keep_waiting(fmt::format("expected the panel '{}' to be closed", call.text(0).view()));
}

}  // namespace

void add_panel_actions(script::InstructionSet& set) {
  const TestTopic act(set, "In tests: panels", TestTopic::Time::passes);
  act("press", {input("label or id"), optional(input("text"))}, test_builtin<press>,
      "Presses the first such button, or the one in a row that has the text or the item.",
      R"(chat "/form"; press "Send"; expect_closed "form")");
  act("fill_in", {string("id"), input("value"), optional(number("count"))}, test_builtin<fill_in>,
      "Types into a field, picks a choice, or puts an item or a stack into a slot.",
      R"(chat "/form"; fill_in "word", "Hi"; press "Send"; expect_heard "Hi")");
  act("turn_to", {number("page")}, test_builtin<turn_to>, "Asks for another page of a list.",
      R"(chat "/form"; turn_to 2; expect_heard "2")");
  const TestTopic expect(set, "In tests: panels", TestTopic::Time::stands);
  expect("expect_panel", {string("name"), optional(input("text"))}, test_builtin<expect_panel>,
         "It is open, and shows that text or item. A bar reads as `Label 3/10`.",
         R"(chat "/form"; expect_panel "form", "Send")");
  expect("expect_closed", {string("name")}, test_builtin<expect_closed>, "It is not open.",
         R"(expect_closed "form")");
}

}  // namespace passerby::tools
