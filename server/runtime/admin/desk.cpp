#include "runtime/admin/desk.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::size_t most_acts_waiting = 64;

}  // namespace

void Desk::submit(const Act& act, Call call, std::function<void(const Reply&)> answer) {
  Lane& lane = lanes_[raw(act.lane)];
  if (lane.waiting == most_acts_waiting)
    return answer({"busy", done("many commands are waiting; try again")});
  ++lane.waiting;
  lane.threads.post([this, &lane, &act, call = std::move(call), answer = std::move(answer)] {
    reach_.network.post([&lane, answer, reply = perform(act, call)] {
      --lane.waiting;
      answer(reply);
    });
  });
}

void Desk::stop() {
  reach_.is_stopping = true;
  for (Lane& lane : lanes_) lane.threads.join();
}

Reply Desk::perform(const Act& act, const Call& call) {
  const bool is_logged = act.audit == Act::Audit::logged;
  Reply failure;
  try {
    if (call.by.role && *call.by.role < act.least_role)
      throw Refusal("not_allowed",
                    std::string("that takes the role ") + store::role_names[raw(act.least_role)]);
    // First, so that neither a crash nor a full disk can hide an act.
    if (is_logged) reach_.audit_log.note(act, call);
    return {"", act.perform(reach_, call)};
  } catch (const Refusal& refusal) {
    failure = {refusal.code(), done(refusal.what())};
  } catch (const std::exception& error) {
    failure = {"failed", done(error.what())};
  }
  try {
    if (is_logged)
      reach_.audit_log.note(act, call,
                            {{failure.code == "timeout" ? "unanswered" : "failed", failure.body["message"]}});
  } catch (const std::system_error& error) {
    reach_.log.error(error.what());
  }
  return failure;
}

}  // namespace passerby::runtime::admin
