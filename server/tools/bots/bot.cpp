#include "tools/bots/bot.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/ids.hpp"
#include "protocol/client/commands.hpp"
#include "store/accounts/tickets.hpp"

namespace passerby::tools {

namespace command = client::command;

constexpr std::size_t most_turns_awaited = 64;

Bot::Bot(boost::asio::io_context& context, const SwarmPlan& plan, std::size_t number, SwarmTally& tally,
         Directory& directory)
    : plan_(plan),
      tally_(tally),
      directory_(directory),
      name_(plan.name_of(number)),
      random_(Seed{scramble(raw(plan.seed)) ^ scramble(number + 1)}),
      client_(context, plan.server,
              {.on_message = [this](const wire::ServerMessage& message) { on_message(message); },
               .on_close =
                   [this](const std::string& reason) {
                     ++tally_.disconnects;
                     // An error that came just before says more.
                     if (!tally_.last_problem.starts_with(name_ + ": "))
                       tally_.last_problem = name_ + ": " + reason;
                   },
               .on_frame =
                   [this](std::string_view frame) {
                     return plan_.form == wire::Form::json && !view_ && skim_json(frame);
                   }},
              plan.form),
      inputs_(random_.between(0, 2 * plan.inputs_per_second)) {
  if (number < plan.checkers) view_.emplace();
  knock();
}

void Bot::act() {
  if (!has_entered()) return;
  ++inputs_;
  if (std::exchange(hindered_, false) || inputs_ % plan_.inputs_per_second == 0) {
    // Neither part is near 0, so a part of the velocity that is 0 shows a wall.
    const auto part = [this] {
      return static_cast<std::int32_t>(random_.between(5, 60) * (random_.between(0, 1) * 2 - 1));
    };
    dx_ = part();
    dy_ = part();
    if (turns_.size() == most_turns_awaited) turns_.erase(turns_.begin());
    last_turn_ = turns_.emplace_back(Turn{dx_, dy_, std::chrono::steady_clock::now()});
  }
  client_.send(command::steer(dx_, dy_));
  ++tally_.inputs;
  if (view_ && inputs_ % (2 * plan_.inputs_per_second) == 0) client_.send(command::look());
}

void Bot::knock() {
  if (plan_.ticket_secret.empty()) {
    client_.send(has_account_ ? command::log_in(name_, plan_.password)
                              : command::sign_up(name_, plan_.password));
    return;
  }
  const auto expiry =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + std::chrono::minutes(10);
  client_.send(command::log_in_with_ticket(
      store::sign_ticket({SwarmPlan::ticket_subject(name_), name_, expiry}, plan_.ticket_secret,
                         plan_.ticket_issuer, plan_.ticket_audience)));
}

void Bot::on_message(const wire::ServerMessage& message) {
  if (view_) view_->apply(message);
  switch (message.body_case()) {
    case wire::ServerMessage::kWelcome:
      directory_.erase(std::exchange(id_, message.welcome().id()));
      directory_[id_] = this;
      timed_.clear();
      ++tally_.welcomes;
      break;
    case wire::ServerMessage::kSnapshot: watch_own_pace(message.snapshot()); break;
    case wire::ServerMessage::kView: check(message.view()); break;
    case wire::ServerMessage::kError: on_error(message.error()); break;
    default: break;
  }
}

/// To parse all of a crowd's snapshots would take many cores, so a bot that checks nothing reads only its own
/// part.
bool Bot::skim_json(std::string_view line) {
  if (!line.starts_with(R"({"snapshot")")) return false;
  ++tally_.snapshots;
  const std::size_t own = line.find(fmt::format(R"({{"id":{},)", id_));
  if (own == std::string_view::npos) return true;
  const auto number = [&](std::string_view key) {
    double value = 0;
    std::from_chars(line.data() + line.find(key, own) + key.size(), line.data() + line.size(), value);
    return value;
  };
  wire::Entity self;
  self.set_vx(number(R"("vx":)"));
  self.set_vy(number(R"("vy":)"));
  time_turn(self);
  return true;
}

void Bot::on_error(const wire::Error& error) {
  if (error.code() == "in_transit") return;
  if (error.code() == "name_taken" && !std::exchange(has_account_, true)) {
    knock();
    return;
  }
  ++tally_.errors;
  tally_.last_problem = name_ + ": " + error.message();
}

void Bot::watch_own_pace(const wire::Snapshot& snapshot) {
  ++tally_.snapshots;
  for (const wire::Entity& entity : snapshot.update()) {
    if (entity.id() != id_) {
      if (view_) time_others_turn(entity);
      continue;
    }
    time_turn(entity);
  }
}

bool Bot::Turn::shows_in(const wire::Entity& walker) const {
  constexpr double rounding = 0.01;
  return std::abs(walker.vx() * dy - walker.vy() * dx) < rounding * (walker.vx() * dx + walker.vy() * dy);
}

/// One that meets a wall does not show in the direction, and is not timed.
void Bot::time_turn(const wire::Entity& self) {
  hindered_ = self.vx() == 0 || self.vy() == 0;
  if (hindered_) return turns_.clear();
  const auto shown = std::ranges::find_if(turns_, [&](const Turn& turn) { return turn.shows_in(self); });
  if (shown == turns_.end()) return;
  tally_.delays.add(std::chrono::steady_clock::now() - shown->sent);
  turns_.erase(turns_.begin(), shown + 1);
}

void Bot::time_others_turn(const wire::Entity& other) {
  const auto found = directory_.find(other.id());
  if (found == directory_.end()) return;
  const Turn& turn = found->second->last_turn_;
  if (turn.shows_in(other) && std::exchange(timed_[other.id()], turn.sent) != turn.sent)
    tally_.others_delays.add(std::chrono::steady_clock::now() - turn.sent);
}

void Bot::check(const wire::View& truth) {
  ++tally_.views_checked;
  if (!view_ || !view_->agrees_with(truth)) {
    ++tally_.views_wrong;
    tally_.last_problem = name_ + ": its view differs from the server's";
  }
  for (const wire::Entity& entity : truth.objects()) {
    ++tally_.objects_seen;
    tally_.objects_moving += entity.vx() != 0 || entity.vy() != 0 ? 1 : 0;
  }
}

}  // namespace passerby::tools
