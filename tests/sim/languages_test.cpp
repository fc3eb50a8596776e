#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

/// Ann reads the game's own language, Bo Spanish and Cy Russian.
class Languages : public TwoTowns {
 protected:
  Languages() {
    folder.write("config/items.json",
                 R"({"bone": {"name": "Bone", "stack": 10}, "axe": {"state": {"name": ""}}})");
    folder.write("config/languages/es.po", R"(
msgid "Good day."
msgstr "Buenos días."

msgid "{name} owes {n}."
msgstr "{n, plural, one {Una moneda} other {# monedas}} debe {name}."

msgid "Found: {ref}"
msgstr "Hallado: {ref}"

msgid "Bone"
msgstr "Hueso"

msgid "Dummy"
msgstr "Muñeco"

msgid "Ann"
msgstr "Ana"

msgid "You need {count} × {item} for that."
msgstr "Te falta {item} × {count}."

#, fuzzy
msgid "Unsure."
msgstr "Dudoso."
)");
    folder.write("config/languages/ru.po", R"(
msgid "{name} owes {n}."
msgstr "{name}: {n, plural, one {# монета} few {# монеты} other {# монет}}."
)");
  }

  void choose() {
    gather();
    order(bo, command::language("es-MX"));
    order(cy, command::language("ru"));
  }

  static std::string notice(LocalPlayer* player) { return player->next(Message::kNotice).notice().text(); }
};

TEST_F(Languages, OneLineReachesEachReaderInTheirOwn) {
  choose();
  go_to_the_inn(cy);
  run_as(*ann,
         R"(set n, 1; announce_world "{name} owes {n}."; set n, 23; announce_world "{name} owes {n}.")");
  for (const auto& [player, one, many] : {std::tuple{ann, "Ann owes 1.", "Ann owes 23."},
                                          {bo, "Una moneda debe Ann.", "23 monedas debe Ann."},
                                          {cy, "Ann: 1 монета.", "Ann: 23 монеты."}}) {
    EXPECT_EQ(notice(player), one);
    EXPECT_EQ(notice(player), many);
  }
}

TEST_F(Languages, ALineThatIsMissingOrUnsureFallsBackWithItsPartsTranslated) {
  choose();
  run_as(*bo, R"(tell "Unsure."; item_name ref, "bone"; tell "Lost: {ref}"; tell "Found: {ref}"
                 join ref, [ref, "Good day."], "/"; tell ref)");
  for (const char* line : {"Unsure.", "Lost: Hueso", "Hallado: Hueso", "Hueso/Buenos días."})
    EXPECT_EQ(notice(bo), line);
}

TEST_F(Languages, SpeechNamesPagesPanelsAndRefusalsAreTranslated) {
  choose();
  run_as(
      *bo,
      R"(shout "Good day."; show_panel "p", "Good day.", [{button: "Bone", id: "b"}]; select n, "Good day.", ["Bone"])");
  EXPECT_EQ(ann->next_chat(), "Good day.");
  EXPECT_EQ(bo->next_chat(), "Buenos días.");
  EXPECT_THAT(bo->next_page().choices(), ElementsAre("Hueso"));
  EXPECT_EQ(bo->view.panels().at("p").body(0).button().label(), "Hueso");
  EXPECT_EQ(bo->see("Dummy").title(), "Muñeco");
  EXPECT_FALSE(ann->see("Dummy").has_title());
  bo->send(command::drop("bone", 4));
  EXPECT_EQ(bo->next(Message::kError).error().message(), "Te falta Hueso × 4.");
  order(bo, command::look());
  EXPECT_EQ(bo->wrong_views, 0);
}

TEST_F(Languages, WhatPlayersTypeIsNever) {
  handlers = R"(.on chat, echo, ref; echo: tell "Found: {ref}"; return)";
  choose();
  run_as(*bo, "return");
  order(bo, command::chat("Good day."));
  EXPECT_EQ(bo->next_chat(), "Good day.");
  EXPECT_EQ(notice(bo), "Hallado: Good day.");
  EXPECT_FALSE(bo->see("Ann").has_title());
}

TEST_F(Languages, AStoredTextIsTranslatedForWhoeverReadsItLater) {
  handlers = ".var zone.motto, 0";
  choose();
  run_as(*ann,
         R"(set n, 2; set zone.motto, "{name} owes {n}."; post_letter "Bo", name, "Good day.", zone.motto
                  give "axe", 1; set_state 0, "name", "Bone")");
  order(ann, command::drop("axe", 1));
  world->crash();
  bo = &join("Bo");
  world->step(10);
  const wire::Letter letter = latest(bo, Message::kMailbox).mailbox().letters().at(0);
  EXPECT_EQ(letter.subject() + " " + letter.text(), "Buenos días. 2 monedas debe Ann.");
  run_as(*bo, "tell zone.motto");
  EXPECT_EQ(notice(bo), "2 monedas debe Ann.");
  EXPECT_EQ(bo->see("Bone").title(), "Hueso");
}

TEST_F(Languages, ScriptsCompareTheSourceWhateverIsRead) {
  choose();
  run_as(
      *bo,
      R"(item_name ref, "bone"; translate n, ref; print [language, ref, n]; ifequal ref, "Bone", same; return
                 same: print "same")");
  order(bo, command::language("tlh"));
  run_as(*bo, "print language");
  EXPECT_THAT(world->log, ElementsAre(R"(["es", "Bone", "Hueso"])", "same", "en"));
}

TEST_F(Languages, AReloadBringsNewLines) {
  choose();
  folder.write("config/languages/de.po", "");
  folder.write("config/languages/ru.po", "msgid \"Dummy\"\nmsgstr \"Чучело\"\n");
  world->reload(folder);
  cy->until("its name",
            [&] { return cy->view.find("Dummy") && cy->view.find("Dummy")->title() == "Чучело"; });
  run_as(*bo, R"(tell "Good day.")");
  EXPECT_EQ(notice(bo), "Buenos días.");
}

}  // namespace
}  // namespace passerby::test
