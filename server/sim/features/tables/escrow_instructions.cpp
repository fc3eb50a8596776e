// The steps of a transaction that move items, or begin a letter.
#include "sim/core/blueprint.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/items/scripted_deals.hpp"
#include "sim/features/tables/operands.hpp"
#include "sim/features/tables/transactions.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;
using records::Transfer;

struct Escrows {
  Inventories& inventories;
  Mail& mail;
  Transactions& transactions;

  void aim(Transfer& transfer, Transfer::Destination destination) const {
    if (destination == Transfer::DESTINATION_LETTER && !transactions.has_begun_a_letter())
      throw Fault("there is no 'post_letter' before this in its run");
    transfer.set_destination(destination);
  }

  Outcome fail(Run& run, const char* reason) const {
    transactions.cancel(run);
    return Outcome::fail(reason);
  }

  /// The operands end in an item, a count and perhaps a slot.
  template <Transfer::Destination Destination, bool IsDonation = false>
  Outcome from_bag(Run& run, Call& call) const {
    constexpr const char* too_few = "the bag holds fewer, they are bound, or the count is below 1";
    constexpr std::size_t first = Destination == Transfer::DESTINATION_ROW ? 2 : 0;
    records::Step step = first > 0 ? step_on_row(run, call) : records::Step();
    Transfer& transfer = *step.mutable_transfer();
    aim(transfer, Destination);
    const world::ItemDefinition& item = item_named(run, call, first);
    Wanted wanted{item.key, call.integer(first + 1)};
    if (call.size() > first + 2)
      wanted.slot = static_cast<std::uint32_t>(std::min<std::uint64_t>(call.integer(first + 2), UINT32_MAX));
    const Outcome taken = make_deal(run, inventories, call, too_few, [&](Deal& deal) {
      Goods goods = deal.take({&run.player()}, wanted);
      if (Destination != Transfer::DESTINATION_UNSPECIFIED)
        require_unbound(goods.stacks, run.zone().content());
      for (records::Stack& stack : goods.stacks) *transfer.add_stacks() = std::move(stack);
    });
    if (taken.kind == Outcome::Kind::fail) return fail(run, too_few);
    transfer.set_character(run.player().record->id());
    transfer.set_most_in_stack(item.stack);
    transfer.set_is_donation(IsDonation);
    transactions.add(run, call, std::move(step));
    return Outcome::next();
  }

  template <Transfer::Destination Destination>
  Outcome from_row(Run& run, Call& call) const {
    records::Step step = step_on_row(run, call);
    Transfer& transfer = *step.mutable_transfer();
    aim(transfer, Destination);
    if (Destination == Transfer::DESTINATION_BAG) transfer.set_character(run.player().record->id());
    if (call.size() > 2) {
      const std::string& item = item_named(run, call, 2).key;
      if (call.integer(3) < 1) throw Fault("a count must be 1 or more");
      run.weigh(run.zone().content().renames.items.size());
      for (std::string& name : former_names(run.zone().content().renames.items, item))
        transfer.add_names(std::move(name));
      transfer.add_names(item);
      transfer.set_count(call.integer(3));
      if (call.size() > 4) transfer.set_item_id(call.integer(4));
    }
    transactions.add(run, call, std::move(step));
    return Outcome::next();
  }

  template <Transfer::Destination Destination>
  Outcome from_nowhere(Run& run, Call& call) const {
    constexpr std::int64_t most_stacks = 64;
    const world::ItemDefinition& item = item_named(run, call, 0);
    const std::int64_t count = call.integer(1);
    if (count < 1 || count > most_stacks * item.stack)
      throw Fault("the count must be from 1 to {}, which is {} stacks", most_stacks * item.stack,
                  most_stacks);
    records::Step step;
    Transfer& transfer = *step.mutable_transfer();
    aim(transfer, Destination);
    transfer.set_are_new(true);
    if (Destination == Transfer::DESTINATION_BAG) transfer.set_character(run.player().record->id());
    for (records::Stack& stack : make_stacks(item, count, inventories.committer))
      *transfer.add_stacks() = std::move(stack);
    charge_for_stacks(run, transfer.stacks().size());
    transactions.add(run, call, std::move(step));
    return Outcome::next();
  }

  Outcome post_letter(Run& run, Call& call) const {
    records::Step step;
    records::Letter& letter = *step.mutable_letter() = or_fault([&] {
      return mail.write(run.as_name(call.value(1)).phrase(), run.as_text(call.value(2)).phrase(),
                        run.as_text(call.value(3)).phrase());
    });
    if (call.value(0).type() == script::Type::text) {
      letter.mutable_to_name()->assign(run.as_name(call.value(0)).view());
    } else {
      letter.set_to(call.integer(0));
    }
    transactions.add(run, call, std::move(step));
    return Outcome::next();
  }
};

}  // namespace

void add_escrow_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Escrows>();
  const script::Parameter item = name_of(category::item);
  const std::vector of_bag{item, number("count"), optional(number("slot"))};
  const std::vector of_row{name_of(category::table), input("key"), optional(item), number("count"),
                           optional(number("id"))};
  set.begin_topic("Items in transactions");
  set.add(
      {.name = "escrow",
       .parameters = {of_row[0], of_row[1], item, of_bag[1], of_bag[2]},
       .can_fail = true,
       .needs_player = true,
       .summary = "Moves items from the player's bag [into a row](tables.md#items-in-rows). If the bag holds "
                  "fewer, it "
                  "fails, and the whole transaction is refused.",
       .example =
           R"(give "gold", 5; put_row "scores", 1, {}; escrow "scores", 1, "gold", 3; get_row l, "scores", 1; print l.items)",
       .function = builtin<&Escrows::from_bag<Transfer::DESTINATION_ROW>>});
  set.add(
      {.name = "donate",
       .parameters = {of_row[0], of_row[1], item, of_bag[1], of_bag[2]},
       .can_fail = true,
       .needs_player = true,
       .summary = "The same, but they become nobody's, as in a guild's bank. They stack with others' gifts, "
                  "and end with the row.",
       .example =
           R"(give "gold", 5; put_row "scores", 1, {}; donate "scores", 1, "gold", 3; confirm; count_item n, "gold"; print n)",
       .function = builtin<&Escrows::from_bag<Transfer::DESTINATION_ROW, true>>});
  set.add({.name = "spend",
           .parameters = of_bag,
           .can_fail = true,
           .needs_player = true,
           .summary = "Destroys items of the player's bag, or fails likewise. Unlike after `take`, they come "
                      "back if the "
                      "transaction is refused.",
           .example = R"(give "gold", 5; spend "gold", 3; confirm; count_item n, "gold"; print n)",
           .function = builtin<&Escrows::from_bag<Transfer::DESTINATION_UNSPECIFIED>>});
  set.add({.name = "release",
           .parameters = of_row,
           .needs_player = true,
           .summary = "Moves a row's items, or so many of one, into the player's bag. An `id` picks one "
                      "single item. What does not fit "
                      "comes by letter.",
           .example = R"(release "scores", 1, "gold", 3; confirm; iffail no)",
           .function = builtin<&Escrows::from_row<Transfer::DESTINATION_BAG>>});
  set.add({.name = "discard",
           .parameters = of_row,
           .summary = "The same, but they are destroyed.",
           .example = R"(discard "scores", 1)",
           .function = builtin<&Escrows::from_row<Transfer::DESTINATION_UNSPECIFIED>>});
  set.add({.name = "grant",
           .parameters = {item, number("count")},
           .needs_player = true,
           .summary = "Gives the player new items, unless the transaction is refused. What does not fit "
                      "comes by letter.",
           .example = R"(grant "gold", 5; confirm; count_item n, "gold"; print n)",
           .function = builtin<&Escrows::from_nowhere<Transfer::DESTINATION_BAG>>});
  set.add({.name = "post_letter",
           .parameters = {input("name or id"), prose("from"), prose("subject"), prose()},
           .summary = "Sends a letter to any character. The transaction is refused if there is none such.",
           .example = R"(post_letter "Nobody", name, "Hello", "Are you there?"; confirm; iffail no)",
           .function = builtin<&Escrows::post_letter>});
  set.add({.name = "enclose",
           .parameters = of_bag,
           .can_fail = true,
           .needs_player = true,
           .summary = "Puts items from the player's bag into that letter. It fails as `escrow` does.",
           .example = R"(post_letter "Tester", name, "Rent", ""; enclose "gold", 5; iffail no)",
           .function = builtin<&Escrows::from_bag<Transfer::DESTINATION_LETTER>>});
  set.add({.name = "enclose_row",
           .parameters = of_row,
           .summary = "Puts a row's items into it, or so many of one.",
           .example = R"(post_letter "Tester", name, "Yours", ""; enclose_row "scores", 1)",
           .function = builtin<&Escrows::from_row<Transfer::DESTINATION_LETTER>>});
  set.add({.name = "enclose_new",
           .parameters = {item, number("count")},
           .summary = "Puts new items into it.",
           .example = R"(post_letter "Tester", name, "A prize", ""; enclose_new "sword", 1)",
           .function = builtin<&Escrows::from_nowhere<Transfer::DESTINATION_LETTER>>});
}

}  // namespace passerby::sim
