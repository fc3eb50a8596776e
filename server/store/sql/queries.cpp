#include "base/names.hpp"
#include "store/rows/chores.hpp"
#include "store/rows/tables.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

records::Answer::People find_people(Database& database, const records::ScriptList& wanted) {
  records::Answer::People found;
  for (const records::ScriptValue& each : wanted.elements()) {
    records::Answer::People::Person& person = *found.add_people();
    if (const Query row =
            each.has_text()
                ? database.query("SELECT id, name FROM characters WHERE name_key = ?", name_key(each.text()))
                : database.query("SELECT id, name FROM characters WHERE id = ?", each.integer());
        row->step()) {
      person.set_id(row->integer(0));
      person.set_name(row->bytes(1));
    }
    const std::optional<records::Seat> seat = read_seat(database, CharacterId{person.id()});
    if (seat && seat->occupant() == person.id()) person.set_map(seat->map());
  }
  return found;
}

records::Answer::Refusals read_refusals(Database& database, const std::string& owner) {
  records::Answer::Refusals all;
  for (const Query row = database.query("SELECT cause FROM refusals WHERE owner = ? ORDER BY id", owner);
       row->step();)
    *all.add_refusals() = parsed<records::Answer::Refusals::Refusal>(row, 0);
  return all;
}

records::Home read_home(Database& database, const records::Query::Owners& owners) {
  records::Home home;
  for (const std::string& owner : owners.names()) {
    home.set_owner(owner);
    for (records::Entry& entry : read_entries(database, owner)) *home.add_entries() = std::move(entry);
    if (!home.entries().empty()) break;
  }
  return home;
}

void load_character(Database& database, CharacterId id, records::Answer& answer) {
  *answer.mutable_character() = read_character(database, id);
  answer.mutable_character()->set_has_letters_waiting(
      database.query("SELECT 1 FROM letters WHERE recipient = ? LIMIT 1", id)->step());
  if (std::optional<records::Guild> guild = read_guild_of(database, id))
    *answer.mutable_guild() = std::move(*guild);
}

}  // namespace

std::vector<records::Answer> answer_queries(Database& database, std::span<const records::Query> queries) {
  rows::Tables tables(database);
  std::vector<records::Answer> answers;
  for (const records::Query& query : queries) {
    records::Answer& answer = answers.emplace_back(failure_of(query));
    switch (query.question_case()) {
      case records::Query::kCharacter:
        load_character(database, CharacterId{query.character()}, answer);
        break;
      case records::Query::kPeople: *answer.mutable_people() = find_people(database, query.people()); break;
      case records::Query::kRows: *answer.mutable_rows() = tables.answer(query.rows()); break;
      case records::Query::kRefusals:
        *answer.mutable_refusals() = read_refusals(database, query.refusals());
        break;
      case records::Query::kLetters:
        *answer.mutable_letters() = read_letters(database, query.letters());
        break;
      case records::Query::kRound:
        *answer.mutable_letters() = read_unannounced_letters(database);
        answer.mutable_letters()->set_has_chores(rows::has_chores(database, query.round()));
        break;
      case records::Query::kGuildName:
        answer.set_number(is_guild_name_taken(database, query.guild_name()) ? 1 : 0);
        break;
      case records::Query::kHome: *answer.mutable_home() = read_home(database, query.home()); break;
      case records::Query::kHttp:
      case records::Query::QUESTION_NOT_SET: break;
    }
  }
  return answers;
}

}  // namespace passerby::store::sql
