// Characters who need not be in this zone, or online.
#include "sim/core/blueprint.hpp"
#include "sim/core/objects/objects.hpp"
#include "sim/core/scripting/inquiries.hpp"
#include "sim/core/scripting/packed_value.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Value character_id(Run& /*run*/, world::ObjectHead& object) {
  return Value(static_cast<std::int64_t>(with_property<Player>(object, "character_id").record->id()));
}

script::Literal describe_person(const records::Answer::People::Person& person) {
  return script::Literal::Fields{{"id", static_cast<std::int64_t>(person.id())},
                                 {"name", person.name()},
                                 {"online", person.map().empty() ? 0 : 1},
                                 {"map", person.map()}};
}

struct People {
  Inquiries& inquiries;

  Outcome ask_for(Run& run, std::span<const Value> wanted) const {
    constexpr std::size_t most_at_once = 200;
    if (wanted.size() > most_at_once)
      throw Fault("{} characters can be asked for at once at most", most_at_once);
    records::Query query;
    records::ScriptList& list = *query.mutable_people();
    for (const Value& each : wanted)
      *list.add_elements() =
          pack(run, each.type() == script::Type::text ? Value(run.as_name(each)) : Value(each.integer()));
    return inquiries.ask(run, std::move(query));
  }

  records::Answer::People answer_to(Run& run) const {
    records::Answer answer = inquiries.take_answer(run);
    if (!answer.has_people()) throw Fault("the store could not be read");
    return std::move(*answer.mutable_people());
  }

  Outcome find_character(Run& run, Call& call) const {
    if (!call.resumed()) return ask_for(run, {&call.value(1), 1});
    const records::Answer::People found = answer_to(run);
    if (found.people(0).id() == 0) return Outcome::fail("there is no such character");
    call.put(0, run.make_value(describe_person(found.people(0))));
    return Outcome::next();
  }

  Outcome find_characters(Run& run, Call& call) const {
    if (!call.resumed()) return ask_for(run, call.list(1).elements());
    const records::Answer::People found = answer_to(run);
    script::Literal::Elements all;
    for (const records::Answer::People::Person& person : found.people()) {
      if (person.id() != 0) all.push_back(describe_person(person));
    }
    call.put(0, run.make_value(all));
    return Outcome::next();
  }
};

}  // namespace

void add_people(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<People>();
  set.add_property({"character_id", "A player's number for life, which no other character ever has.",
                    getter<character_id>});
  set.begin_topic("Finding");
  set.add({.name = "find_character",
           .parameters = {output("record"), input("name or id")},
           .can_fail = true,
           .waits = true,
           .gives_records = true,
           .summary = "Finds a character, online or not. `map` is empty unless they are online.",
           .example = R"(find_character l, "tester"; print l)",
           .function = builtin<&People::find_character>});
  set.add({.name = "find_characters",
           .parameters = {output("records"), list("names or ids")},
           .waits = true,
           .gives_records = true,
           .summary = "The same for up to 200 at once. Those that there are not are left out.",
           .example = R"(find_characters l, ["Nobody", player.character_id]; length n, l; print n)",
           .function = builtin<&People::find_characters>});
}

}  // namespace passerby::sim
