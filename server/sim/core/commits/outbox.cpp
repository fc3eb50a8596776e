#include "sim/core/commits/outbox.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace passerby::sim {
namespace {

constexpr std::chrono::milliseconds resend_interval{500};
constexpr std::size_t most_resent_at_once = 1024;

}  // namespace

Outbox::Outbox(std::string address, const records::Recovery& stored, TickRate rate)
    : address_(std::move(address)), patience_(rate.covering(resend_interval)) {
  for (const records::Entry& entry : stored.entries()) {
    if (!entry.has_cursor()) continue;
    Peer& peer = peers_[entry.cursor().peer()];
    peer.present = peer.cut = peer.stored = {entry.cursor().sent(), entry.cursor().read()};
  }
  for (const records::Envelope& envelope : stored.outbox())
    activate(envelope.to()).unanswered.push_back(envelope);
}

void Outbox::checkpoint(Archive& archive) {
  std::vector<std::string> active;
  for (const auto& [name, peer] : active_) active.emplace_back(name);
  archive(peers_, to_store_, active);
  for (const std::string& name : active) activate(name);
}

std::uint64_t Outbox::send(records::Envelope envelope) {
  Peer& peer = activate(envelope.to());
  envelope.set_from(address_);
  envelope.set_sequence(++peer.present.sent);
  peer.unanswered.push_back(envelope);
  to_store_.push_back(std::move(envelope));
  return peer.present.sent;
}

bool Outbox::accept(const records::Envelope& envelope, Envelopes& replies) {
  if (envelope.sequence() == 0 && !envelope.has_receipt()) return true;
  if (envelope.has_receipt()) {
    if (has_receipt(envelope.from(), envelope.receipt()) && !active_.contains(envelope.from())) return false;
    Peer& peer = activate(envelope.from());
    peer.delivered = std::max(peer.delivered, envelope.receipt());
    while (!peer.unanswered.empty() && peer.unanswered.front().sequence() <= peer.delivered)
      peer.unanswered.pop_front();
    return false;
  }
  Peer& peer = activate(envelope.from());
  if (envelope.sequence() == peer.present.read + 1) {
    ++peer.present.read;
    return true;
  }
  // A repeat means that our receipt was lost.
  if (envelope.sequence() <= peer.stored.read) replies.push_back(receipt(envelope.from(), peer.stored.read));
  return false;
}

void Outbox::resend(Tick now, Envelopes& out) {
  std::erase_if(active_, [](const auto& entry) {
    const Peer& peer = *entry.second;
    return peer.unanswered.empty() && peer.present == peer.stored && peer.delivered == peer.delivered_cut;
  });
  for (Peer* each : active_ | std::views::values) {
    Peer& peer = *each;
    if (peer.unanswered.empty() || now < peer.next_resend) continue;
    peer.next_resend = now + patience_;
    for (std::size_t index = 0; index < std::min(peer.unanswered.size(), most_resent_at_once); ++index) {
      if (peer.unanswered[index].sequence() <= peer.stored.sent) out.push_back(peer.unanswered[index]);
    }
  }
}

std::uint64_t Outbox::last_read_from(const std::string& peer) const {
  const auto found = peers_.find(peer);
  return found == peers_.end() ? 0 : found->second.present.read;
}

bool Outbox::has_receipt(const std::string& peer, std::uint64_t sequence) const {
  const auto found = peers_.find(peer);
  return found != peers_.end() && found->second.delivered >= sequence;
}

void Outbox::blank_out(const std::string& peer) {
  for (records::Envelope& envelope : peers_[peer].unanswered) {
    if (envelope.body_case() == records::Envelope::BODY_NOT_SET) continue;
    envelope.clear_body();
    to_store_.push_back(envelope);
  }
}

bool Outbox::has_news() const {
  return !to_store_.empty() || std::ranges::any_of(active_, [](const auto& entry) {
    return entry.second->present != entry.second->cut;
  });
}

bool Outbox::has_unanswered() const {
  return std::ranges::any_of(active_, [](const auto& entry) { return !entry.second->unanswered.empty(); });
}

void Outbox::add_to(records::Commit& commit, Tick now) {
  for (records::Envelope& envelope : to_store_) *commit.add_envelopes() = std::move(envelope);
  to_store_.clear();
  for (const auto& [key, each] : active_) {
    const std::string name(key);
    Peer& peer = *each;
    if (std::exchange(peer.delivered_cut, peer.delivered) != peer.delivered) {
      records::Cursor& delivered = *commit.add_delivered();
      delivered.set_peer(name);
      delivered.set_sent(peer.delivered);
    }
    const Progress before = std::exchange(peer.cut, peer.present);
    if (before == peer.present) continue;
    if (before.read != peer.present.read) *commit.add_envelopes() = receipt(name, peer.present.read);
    // The wait for a receipt starts now, unless an older envelope is waiting already.
    if (peer.unanswered.size() == peer.present.sent - before.sent) peer.next_resend = now + patience_;
    records::Entry& entry = *commit.add_entries();
    entry.set_key("cursor/" + name);
    entry.mutable_cursor()->set_peer(name);
    entry.mutable_cursor()->set_sent(peer.present.sent);
    entry.mutable_cursor()->set_read(peer.present.read);
  }
}

void Outbox::on_stored() {
  for (Peer* peer : active_ | std::views::values) peer->stored = peer->cut;
}

Outbox::Peer& Outbox::activate(const std::string& name) {
  auto& [kept_name, peer] = *peers_.try_emplace(name).first;
  active_.try_emplace(kept_name, &peer);
  return peer;
}

records::Envelope Outbox::receipt(const std::string& peer, std::uint64_t read) const {
  records::Envelope envelope = records::envelope_to(peer);
  envelope.set_from(address_);
  envelope.set_receipt(read);
  return envelope;
}

}  // namespace passerby::sim
