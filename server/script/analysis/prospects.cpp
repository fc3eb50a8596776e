#include "script/analysis/prospects.hpp"

#include "script/analysis/flow.hpp"

namespace passerby::script {
namespace {

bool matters_unwatched(const Flow& flow, Address address) {
  const Instruction& step = flow.program.code[address];
  const bool is_field = step.detail >= flow.set.properties().size();
  switch (step.op) {
    case Op::store_self:
    case Op::get_shared:
    case Op::set_shared:
    case Op::add_shared: return true;
    case Op::get_property: return !is_field && flow.set.properties()[step.detail].reading_matters;
    case Op::set_property: return is_field || flow.set.properties()[step.detail].setting_matters;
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
