#include "runtime/login/ticket_keys.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <regex>
#include "base/refusal.hpp"
#include "base/source_file.hpp"
#include "base/spelling.hpp"
#include "net/http_client.hpp"

namespace passerby::runtime {
namespace {

using Freshness = store::TicketRules::Freshness;

constexpr std::chrono::minutes fetched_keys_last{5};
/// On average, after a few at once.
constexpr std::chrono::seconds between_fetches{10};
constexpr int fetches_at_once = 4;

/// For the log, since either may be a secret.
std::string without_user_and_query(const std::string& url) {
  return std::regex_replace(url, std::regex(R"((://)[^/]*@|\?.*)"), "$1");
}

/// Whoever could change the keys on their way could log in as anyone.
void require_safe(const std::string& url, const char* what) {
  if (!net::is_private_url(url))
    throw std::runtime_error(fmt::format("{} must begin with https://, unless it is on loopback", what));
}

}  // namespace

std::unique_ptr<TicketKeys> TicketKeys::named_by(const content::Settings& settings, Log& log) {
  const bool by_discovery = settings.ticket_secret.empty() && !settings.ticket_issuer.empty();
  if (settings.ticket_keys.empty() && !by_discovery) return nullptr;
  auto keys = std::make_unique<TicketKeys>(settings.ticket_keys, settings.ticket_issuer, log);
  if (keys->is_a_file()) {
    keys->read();
    return keys;
  }
  settings.ticket_keys.empty() ? require_safe(settings.ticket_issuer, "without ticket_keys, ticket_issuer")
                               : require_safe(settings.ticket_keys, "a URL in ticket_keys");
  if (settings.ticket_issuer.empty() || settings.ticket_audience.empty())
    throw std::runtime_error(
        "a provider's keys also sign the tickets of its other customers, so set both ticket_issuer and "
        "ticket_audience, which is your client id");
  return keys;
}

TicketKeys::TicketKeys(std::string source, std::string issuer, Log& log)
    : source_(std::move(source)), issuer_(std::move(issuer)), log_(log) {}

std::shared_ptr<const store::jose::Keys> TicketKeys::get(Freshness freshness) {
  refresh(freshness);
  if (auto keys = kept()) return keys;
  throw Refusal("unavailable", phrase("Your login cannot be checked just now. Try again."));
}

std::shared_ptr<const store::jose::Keys> TicketKeys::kept() const {
  const std::scoped_lock lock(mutex_);
  return keys_;
}

void TicketKeys::refresh(Freshness freshness) {
  const std::shared_ptr<const store::jose::Keys> before = kept();
  const bool is_needed = freshness == Freshness::newest || !before;
  std::unique_lock lock(reading_, std::defer_lock);
  if (is_needed || is_a_file()) lock.lock();
  if ((!lock && !lock.try_lock()) || kept() != before) return;

  const net::Clock::time_point now = net::Clock::now();
  if (!is_a_file()) {
    if ((!is_needed && now < due_) || booked_until_ > now + (fetches_at_once - 1) * between_fetches) return;
    booked_until_ = std::max(booked_until_, now) + between_fetches;
  }
  try {
    read();
    due_ = now + fetched_keys_last;
    problem_.clear();
  } catch (const std::runtime_error& error) {
    if (std::exchange(problem_, error.what()) != error.what())
      log_.error(problem_ + (before ? "; the old ones stay" : ""));
  }
}

void TicketKeys::read() try {
  constexpr std::size_t most_bytes = 1 << 20;
  std::string text = is_a_file() ? std::string(SourceFile::read(source_, most_bytes).text())
                                 : fetch(source_.empty() ? discover() : source_);
  if (text == text_ && kept()) return;
  auto keys = std::make_shared<const store::jose::Keys>(store::jose::public_keys_in(text));
  text_ = std::move(text);
  log_.info("tickets are checked against " + counted(keys->size(), "key"));
  const std::scoped_lock lock(mutex_);
  keys_ = std::move(keys);
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("cannot read the keys for tickets from {}: {}",
                                       without_user_and_query(source_.empty() ? issuer_ : source_),
                                       error.what()));
}

std::string TicketKeys::discover() const {
  const std::string root = issuer_.ends_with('/') ? issuer_ : issuer_ + '/';
  nlohmann::json provider =
      nlohmann::json::parse(fetch(root + ".well-known/openid-configuration"), nullptr, false);
  if (!provider.is_object() || !provider["issuer"].is_string() || !provider["jwks_uri"].is_string())
    throw std::runtime_error("it is no OpenID Connect provider; name its keys in ticket_keys");
  if (provider["issuer"] != issuer_)
    throw std::runtime_error("it calls itself " + provider["issuer"].dump() +
                             ", so that must be ticket_issuer");
  require_safe(provider["jwks_uri"], "its jwks_uri");
  return provider["jwks_uri"];
}

std::string TicketKeys::fetch(const std::string& url) const {
  net::HttpAnswer answer = net::call_http({.url = url,
                                           .patience = std::chrono::seconds(4),
                                           .gives_up = [this] { return is_stopping_.load(); },
                                           .most_answer_bytes = std::size_t{1} << 20});
  if (answer.status != 200)
    throw std::runtime_error(fmt::format("{} has the status {}", without_user_and_query(url), answer.status));
  return std::move(answer.body);
}

}  // namespace passerby::runtime
