// The one migration that SQL cannot do, since it must read the stored messages.
#include <ctime>

#include "store/sql/scan.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

/// Its wait starts now, so that no upgrade sends letters back.
void move_letter(Database& database, records::Letter letter) {
  if (address(database, letter)) return keep_letter(database, letter, std::time(nullptr), true);
  post_letter(database, std::move(letter), records::address::realm);
}

}  // namespace

void move_letters_and_guilds_to_tables(Database& database) {
  // By reader and sender.
  std::map<std::pair<std::string, std::string>, std::uint64_t> read;
  // Keys have the ids in decimal, which is not their order.
  std::map<std::uint64_t, std::string> letter_keys;
  scan(database, {"entries", {"owner", "key", "entry"}, "ttb", 2}, [&](const Rows& row) {
    const auto entry = parsed<records::Entry>(row, 2);
    if (entry.has_cursor()) read[{row.bytes(0), entry.cursor().peer()}] = entry.cursor().read();
    if (entry.has_letter()) letter_keys[entry.letter().id()] = entry.key();
    if (entry.has_guild()) write_guild(database, entry.guild());
  });
  for (const auto& [id, key] : letter_keys) {
    if (const Query row = database.query("SELECT entry FROM entries WHERE owner = ? AND key = ?",
                                         records::address::realm, key);
        row->step())
      move_letter(database, parsed<records::Entry>(row, 0).letter());
  }
  database.run(
      "DELETE FROM entries WHERE owner = ? AND (key LIKE 'letter/%' OR key LIKE 'guild/%' OR key LIKE "
      "'deleted/%')",
      records::address::realm);

  std::vector<records::Envelope> on_their_way;
  scan(database, {"outbox", {"owner", "recipient", "sequence", "envelope"}, "ttib", 3}, [&](const Rows& row) {
    if (auto envelope = parsed<records::Envelope>(row, 3); envelope.has_letter())
      on_their_way.push_back(std::move(envelope));
  });
  for (records::Envelope& envelope : on_their_way) {
    if (envelope.sequence() > read[{envelope.to(), envelope.from()}])
      move_letter(database, envelope.letter());
    envelope.clear_body();
    database.run("UPDATE outbox SET envelope = ? WHERE owner = ? AND recipient = ? AND sequence = ?",
                 Blob{envelope.SerializeAsString()}, envelope.from(), envelope.to(), envelope.sequence());
  }
}

}  // namespace passerby::store::sql
