#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/interest/dispatcher.hpp"
#include "sim/core/realm/realm_output.hpp"
#include "sim/features/vetting/command_records.hpp"
#include "sim/features/vetting/vetting.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct VettingInstructions {
  Audience& audience;
  Dispatcher& dispatcher;
  Vetting& vetting;

  Outcome refuse(Run& run, Call& call) const {
    const memory::Text reason = run.as_text(call.value(0));
    if (unicode::length(reason.view()) > most_message_characters)
      throw Fault("a reason may have {} characters at most", most_message_characters);
    const std::string code(call.size() > 1 ? run.as_name(call.value(1)).view() : "");
    // A client library would take these to be about its connection.
    constexpr std::array reserved{"replaced", "kicked", "banned", "logged_out", "bad_session"};
    if (std::ranges::count(reserved, code) > 0) throw Fault("the code '{}' is the server's own", code);
    const Refusal refusal(code.empty() ? "refused" : code, reason.phrase());
    run.weigh(Run::heavy + Translations::weight_of(reason.phrase().gloss));
    if (vetting.refuse(run, refusal)) return Outcome::abort();
    // At once, since all that waits for the end of this run is about to be dropped.
    std::ignore = dispatcher.prepare_personal(run, reason.view().size());
    audience.send_to(run.player(), refusal_message(refusal, run.zone().content(), run.player().language),
                     Overflow::Address::personal);
    return Outcome::abort();
  }

  Outcome amend(Run& run, Call& call) const {
    run.charge_for(call.value(0));
    run.weigh((10 + 10 * std::size_t{call.value(0).bulk().elements}) * Run::heavy);
    return vetting.amend(run, command_fields_from(run, call.value(0)));
  }
};

/// New characters are the business of the start map's scripts.
struct Proposals {
  const ContentRef& content;
  RealmOutput& output;

  void plug_into(RealmHooks& hooks) const {
    hooks.envelopes[records::Envelope::kProposal].subscribe([this](const records::Envelope& envelope) {
      output.envelopes.emplace_back(envelope).set_to(records::address::zone(content->start.zone));
    });
  }
};

std::string objection_to_following(std::string_view kind) {
  return kind == "create_character" || kind == "register" ? "a new character's first event is 'login'"
                                                          : objection_to_vetting(kind);
}

}  // namespace

void add_vetting(Blueprint& blueprint) {
  blueprint.add_realm_system<Proposals>();
  blueprint.add_zone_system<Witnesses>();
  blueprint.add_zone_system<Vetting>();
  script::InstructionSet& set = blueprint.add_zone_system<VettingInstructions>();
  set.begin_topic("Rules");
  set.add({.name = "refuse",
           .parameters = {prose("reason"), optional(string("code"))},
           .diverts = true,
           .summary = "Does what `abort` does, and tells the player why. In a `.before` handler, it [refuses "
                      "the command](rules.md).",
           .example = R"(refuse "Not today.")",
           .function = builtin<&VettingInstructions::refuse>});
  set.add({.name = "amend",
           .parameters = {record("fields")},
           .summary = "In a `.before` handler: changes those fields of the command.",
           .example = R"(return; .before chat, hush; hush: amend {text: "..."})",
           .function = builtin<&VettingInstructions::amend>});
  set.add_event({.name = ".before",
                 .arguments = "command, label[, record]",
                 .has_player = true,
                 .summary = "A client has sent that command, and [it waits for this handler](rules.md). On "
                            "the scripts of its items, the player and the zone.",
                 .check = objection_to_vetting,
                 .gives_records = true});
  set.add_event({.name = ".after",
                 .arguments = "command, label[, record]",
                 .has_player = true,
                 .summary = "It has been obeyed. On the same.",
                 .check = objection_to_following,
                 .gives_records = true});
}

}  // namespace passerby::sim
