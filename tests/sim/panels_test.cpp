#include "protocol/panels.hpp"

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Panels : public TwoTowns {
 protected:
  Panels() {
    handlers = R"(.panel form, note, id, value, fields, memo
                  note: print "{id} {value} {fields} {memo}"; return)";
  }

  void show(const std::string& widgets) { run_as(*ann, R"(show_panel "form", "Title", )" + widgets + ", 9"); }

  [[nodiscard]] wire::Widget widget(const std::string& id) const {
    wire::Widget found;
    wire::for_each_widget(ann->view.panels().at("form").body(), [&](const wire::Widget& each) {
      if (each.id() == id) found = each;
    });
    return found;
  }

  [[nodiscard]] wire::ClientMessage press(const std::string& id) const {
    return command::operate("form", widget(id).control());
  }

  wire::PanelEvent::Entry& enter(wire::ClientMessage& event, const std::string& id) const {
    wire::PanelEvent::Entry& entry = *event.mutable_panel()->add_entries();
    entry.set_control(widget(id).control());
    return entry;
  }
};

TEST_F(Panels, AHandlerGetsTheButtonsValueAndEveryField) {
  gather();
  show(R"([{input: "word", value: "hi"}, [{number: "count", most: 5}, {choice: "pick", choices: ["a", "b"]}],
           {button: "Go", id: "go", value: [1, "x"]}])");
  wire::ClientMessage event = press("go");
  enter(event, "count").set_number(5);
  enter(event, "pick").set_number(1);
  EXPECT_EQ(order(ann, event), "");
  EXPECT_THAT(world->log, ElementsAre(R"(go [1, "x"] {count: 5, pick: 1, word: "hi"} 9)"));
}

TEST_F(Panels, NothingThatWasNotOfferedReachesTheScript) {
  gather();
  run_as(*ann, R"(give "bone", 2; give "snack", 1)");
  show(
      R"([{input: "word", least: 0, most: 3}, {number: "count", least: 1, most: 5}, {choice: "pick", choices: ["a"]},
           {slot: "goods", items: ["bone"]}, {list: [], id: "lots", page: 1, pages: 2},
           {button: "Go", id: "go"}, {button: "No", id: "off", disabled: 1}])");
  const auto with = [&](const std::string& id, const auto& fill) {
    wire::ClientMessage event = press("go");
    fill(enter(event, id));
    return order(ann, event);
  };
  const auto goods = [](const char* item, std::uint32_t count) {
    return [=](wire::PanelEvent::Entry& entry) { *entry.mutable_item() = command::drop(item, count).drop(); };
  };
  EXPECT_EQ(with("word", [](auto& entry) { entry.set_text("four"); }), "bad_answer");
  EXPECT_EQ(with("count", [](auto& entry) { entry.set_number(0); }), "bad_answer");
  EXPECT_EQ(with("pick", [](auto& entry) { entry.set_number(1); }), "bad_answer");
  EXPECT_EQ(with("goods", goods("snack", 1)), "bad_answer");
  EXPECT_EQ(with("goods", goods("bone", 3)), "not_enough");
  EXPECT_EQ(with("go", [](auto&) {}), "stale_panel");
  EXPECT_EQ(widget("off").control(), 0U);
  EXPECT_EQ(order(ann, press("word")), "stale_panel");
  EXPECT_EQ(order(ann, command::operate("form", 999)), "stale_panel");
  EXPECT_EQ(order(bo, press("go")), "stale_panel");
  wire::ClientMessage turn = press("lots");
  turn.mutable_panel()->set_page(3);
  EXPECT_EQ(order(ann, turn), "stale_panel");
  EXPECT_THAT(world->log, IsEmpty());

  EXPECT_EQ(with("goods", goods("bone", 2)), "");
  EXPECT_THAT(world->log, ElementsAre(HasSubstr(R"(count: 2, item: "bone")")));
}

TEST_F(Panels, ALateClickFitsOnlyAButtonThatStillMeansTheSame) {
  gather();
  show(R"([{button: "Buy", id: "a", value: 1}, {button: "Buy", id: "b", value: 2}])");
  const wire::ClientMessage same = press("a");
  const wire::ClientMessage changed = press("b");
  show(R"([{button: "Buy", id: "b", value: 3}, {button: "Buy", id: "a", value: 1}])");
  EXPECT_EQ(order(ann, changed), "stale_panel");
  EXPECT_EQ(order(ann, same), "");
  run_as(*ann, R"(close_panel "form")");
  EXPECT_EQ(order(ann, same), "stale_panel");
  EXPECT_THAT(world->log, ElementsAre("a 1 {} 9"));
}

TEST_F(Panels, AnUpdateSendsOneWidgetAndIsUndoneWithItsRun) {
  gather();
  show(R"(["Text", [{bar: 1, id: "work"}], {button: "Go", id: "go"}])");
  run_as(*ann, R"(update_panel "form", {bar: 60, id: "work"})");
  EXPECT_EQ(latest(ann, Message::kPanel).panel().body_size(), 1);
  run_as(*ann, R"(update_panel "form", {text: "Gone", id: "go"}; close_panel "form"; abort)");
  EXPECT_EQ(widget("work").bar().value(), 60);
  EXPECT_EQ(order(ann, press("go")), "");
}

TEST_F(Panels, ItsScriptIsToldWhenThePlayerClosesItOrLeaves) {
  gather();
  show("[]");
  EXPECT_EQ(order(ann, command::operate("form", 0)), "");
  EXPECT_THAT(ann->view.panels(), IsEmpty());
  show("[]");
  go_to_the_inn(ann);
  EXPECT_THAT(ann->view.panels(), IsEmpty());
  EXPECT_EQ(times_logged("close 0 {} 9"), 2);
}

TEST_F(Panels, AnNpcsClosesWhenThePlayerWalksAway) {
  folder.script("clerk", R"(.on talk, serve; serve: show_panel "form", "", [])");
  draw({{"npc", "Clerk", {3, 2}, {{"script", "clerk"}}}});
  gather();
  order(ann, command::talk(ann->see("Clerk").id()));
  EXPECT_EQ(ann->view.panels().size(), 1U);
  ann->send(command::move(20, 2));
  ann->until("it to close", [&] { return ann->view.panels().empty(); });
}

TEST_F(Panels, AMistakeInOneIsNamed) {
  faults_are_meant = true;
  gather();
  for (const auto& [widgets, fault] :
       std::map<std::string, std::string>{{R"([{buton: "Go"}])", "a widget needs one of the fields"},
                                          {R"([{button: "Go", id: "go", valeu: 1}])", "did you mean 'value'"},
                                          {R"([{button: "Go"}])", "needs an 'id'"},
                                          {R"([{input: "a"}, {slot: "a"}])", "two fields named 'a'"},
                                          {R"([{item: "moon"}])", "no item 'moon'"}}) {
    show(widgets);
    EXPECT_TRUE(world->has_logged(fault)) << fault;
  }
  run_as(
      *ann,
      R"(set ref, []; more: push ref, ""; add n, 1; ifless n, 700, more; show_panel "form", "", [ref, ref, ref])");
  EXPECT_TRUE(world->has_logged("show a list in pages"));
  EXPECT_THAT(ann->view.panels(), IsEmpty());
}

}  // namespace
}  // namespace passerby::test
