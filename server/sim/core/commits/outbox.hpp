#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "base/pinned.hpp"
#include "base/state_hash.hpp"
#include "base/ticks.hpp"
#include "protocol/records.hpp"
#include "sim/core/checkpoint/archive.hpp"

namespace passerby::sim {

/// Delivers envelopes exactly once and in order, over a bus that may drop, repeat and delay them, and
/// through crashes at either end.
///
/// An envelope is stored with the change that caused it, and is sent until its receipt comes. The reader
/// stores how far it has read together with what it did about it, and only then sends the receipt.
class Outbox : Pinned {
 public:
  using Envelopes = std::vector<records::Envelope>;

  Outbox(std::string address, const records::Recovery& stored, TickRate rate);

  /// Returns its sequence number. It leaves once the next commit is stored.
  std::uint64_t send(records::Envelope envelope);

  /// Whether to act on an envelope. Receipts, repeats and those out of turn end here.
  [[nodiscard]] bool accept(const records::Envelope& envelope, Envelopes& replies);

  /// Repeats what has gone unanswered for a while.
  void resend(Tick now, Envelopes& out);

  [[nodiscard]] std::uint64_t last_read_from(const std::string& peer) const;

  /// Whether the peer has acted on the envelope of that sequence number, and stored what it did.
  [[nodiscard]] bool has_receipt(const std::string& peer, std::uint64_t sequence) const;

  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] auto state() const { return std::tie(peers_); }
  void checkpoint(Archive& archive);

  /// Empties what waits for a peer that no longer exists, so that it would do nothing if the peer came back.
  void blank_out(const std::string& peer);

 protected:
  [[nodiscard]] bool has_news() const;
  [[nodiscard]] bool has_unanswered() const;
  void add_to(records::Commit& commit, Tick now);
  /// The last commit that `add_to` was given is stored.
  void on_stored();

 private:
  struct Progress {
    std::uint64_t sent = 0;
    std::uint64_t read = 0;

    bool operator==(const Progress&) const = default;
  };

  struct Peer {
    Progress present;
    /// As of the last commit that was cut, and of the last that was stored.
    Progress cut;
    Progress stored;
    /// The last that the peer has given a receipt for, and the last that the store was told of.
    std::uint64_t delivered = 0;
    std::uint64_t delivered_cut = 0;
    std::deque<records::Envelope> unanswered;
    Tick next_resend;
  };

  /// For one that is about to change.
  Peer& activate(const std::string& name);
  [[nodiscard]] records::Envelope receipt(const std::string& peer, std::uint64_t read) const;

  std::string address_;
  Ticks patience_;
  std::map<std::string, Peer> peers_;
  /// Those of them for whom anything has yet to be stored or answered. The realm has a peer for each zone,
  /// and most are quiet.
  std::map<std::string_view, Peer*> active_;
  /// For the next commit.
  Envelopes to_store_;
};

}  // namespace passerby::sim
