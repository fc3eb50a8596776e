#include "script/analysis/prospects.hpp"

#include "script/analysis/flow.hpp"

namespace passerby::script {
namespace {

bool reading_matters(const Flow& flow, std::uint16_t property) {
  return property < flow.set.properties().size() && flow.set.properties()[property].reading_matters;
}

bool setting_matters(const Flow& flow, std::uint16_t property) {
  return property >= flow.set.properties().size() || flow.set.properties()[property].setting_matters;
}

bool matters_unwatched(const Flow& flow, Address address) {
  const Instruction& step = flow.program.code[address];
  switch (step.op) {
    case Op::store_self:
    case Op::set_shared:
    case Op::add_shared: return true;
    case Op::get_shared:
      return flow.set.scopes()[flow.program.shared_variables[step.b.index].scope].set != nullptr;
    case Op::get_property: return reading_matters(flow, step.detail);
    case Op::set_property: return setting_matters(flow, step.detail);
    case Op::get_field: return step.property_at_end() && reading_matters(flow, *step.property_at_end());
    case Op::set_field:
      return step.a.bank == Bank::self ||
             (step.property_at_end() && setting_matters(flow, *step.property_at_end()));
    case Op::builtin: {
      const Unwatched kind = flow.builtin_at(address)->unwatched;
      // A failure that nothing catches is a fault.
      return kind == Unwatched::matters || (kind == Unwatched::fails && step.target == no_address);
    }
    default: return false;
  }
}

}  // namespace

std::vector<Prospect> find_prospects(const Program& program, const InstructionSet& language) {
  const Flow flow(program, language, Flow::Players::absent);
  const Flow::Set matters = flow.leading_to([&](Address address) { return matters_unwatched(flow, address); },
                                            Flow::Calls::entered);
  const Flow::Set is_endless = flow.leading_to_a_loop();
  std::vector<Prospect> prospects;
  for (Address address = 0; address < flow.size(); ++address)
    prospects.push_back(matters[address]      ? Prospect::matters
                        : is_endless[address] ? Prospect::idles
                                              : Prospect::ends);
  return prospects;
}

bool is_idling(const Fiber& fiber) {
  const Program& program = fiber.image->program();
  bool matters = false;
  bool idles = false;
  const auto consider = [&](Address address) {
    matters |= program.prospects[address] == Prospect::matters;
    idles |= program.prospects[address] == Prospect::idles;
  };
  consider(fiber.next);
  for (const Frame* frame = fiber.frame.get(); frame != nullptr; frame = frame->outer.get()) {
    consider(frame->call + 1);
    if (const Address on_failure = program.code[frame->call].target; on_failure != no_address)
      consider(on_failure);
  }
  return idles && !matters;
}

}  // namespace passerby::script
