#include "store/postgres/leases.hpp"

#include "store/sql/tables.hpp"

namespace passerby::store::postgres {

Leases::Leases(const Address& address, NodeId self)
    : self_(self), session_(address.session), renewals_(address), database_(address), exclusion_(address) {}

std::string Leases::world_id() {
  return write([&] {
    const sql::Query row = database_.query("SELECT id FROM world");
    return row->step() ? row->bytes(0) : throw StoreError("the table `world` is empty");
  });
}

void Leases::renew(const records::NodeCard& card, std::chrono::seconds term) {
  const std::scoped_lock lock(renewal_mutex_);
  renewals_.write([&] {
    renewals_.run(
        "INSERT INTO nodes VALUES (?1, ?2, clock_timestamp() + ?3 * interval '1 second', ?4) "
        "ON CONFLICT (id) DO UPDATE SET expires = excluded.expires, card = ?4",
        self_, session_, term.count(), sql::Blob{card.SerializeAsString()});
  });
}

ClusterState Leases::cluster_state() {
  const std::scoped_lock lock(mutex_);
  return database_.read([&] {
    ClusterState cluster_state;
    for (const sql::Query row = database_.query("SELECT id, card FROM nodes"); row->step();)
      cluster_state.nodes[static_cast<NodeId>(row->integer(0))] = sql::parsed<records::NodeCard>(row, 1);
    for (const sql::Query row = database_.query("SELECT owner, node, placed_on FROM leases"); row->step();)
      cluster_state.leases[row->bytes(0)] = {
          row->is_null(1) ? std::nullopt : std::optional(static_cast<NodeId>(row->integer(1))),
          row->bytes(2)};
    return cluster_state;
  });
}

std::vector<std::string> Leases::expel_the_silent() {
  return write([&] {
    std::vector<std::string> names;
    if (!database_.query("SELECT 1 FROM nodes WHERE expires < clock_timestamp()")->step()) return names;
    // One that froze in the middle of a transaction still holds its locks.
    database_.run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN nodes ON application_name = session "
        "WHERE expires < clock_timestamp() AND id != ? AND usename = session_user",
        self_);
    database_.take_turn();
    for (const sql::Query row =
             database_.query("SELECT id, card FROM nodes WHERE expires < clock_timestamp() FOR UPDATE");
         row->step();) {
      remove(static_cast<NodeId>(row->integer(0)));
      names.push_back(sql::parsed<records::NodeCard>(row, 1).name());
    }
    return names;
  });
}

void Leases::offer(const std::vector<std::string>& owners) {
  write([&] {
    database_.take_turn();
    database_.run(
        "INSERT INTO leases SELECT owner FROM owners WHERE owner LIKE 'zone/%' ON CONFLICT DO NOTHING");
    for (const std::string& owner : owners)
      database_.run("INSERT INTO leases VALUES (?) ON CONFLICT DO NOTHING", owner);
  });
}

std::optional<records::Recovery> Leases::take(const std::string& owner,
                                              const std::vector<std::string>& former_names) {
  return write([&]() -> std::optional<records::Recovery> {
    database_.take_turn();
    const char* taking =
        "UPDATE leases SET node = ?1 WHERE owner = ?2 AND coalesce(node, ?1) = ?1 "
        "AND EXISTS (SELECT 1 FROM nodes WHERE id = ?1) RETURNING 1";
    if (!database_.query(taking, self_, owner)->step()) return std::nullopt;
    return sql::claim(database_, owner, former_names);
  });
}

void Leases::release(const std::string& owner, const std::optional<records::Handover>& handover) {
  write([&] {
    database_.take_turn();
    const char* releasing = "UPDATE leases SET node = NULL WHERE owner = ? AND node = ? RETURNING 1";
    if (!database_.query(releasing, owner, self_)->step()) return;
    sql::fence(database_, owner);
    if (handover) sql::leave_handover(database_, owner, *handover);
  });
}

void Leases::place(const std::string& owner, const std::string& node_name) {
  write([&] { database_.run("UPDATE leases SET placed_on = ? WHERE owner = ?", node_name, owner); });
}

void Leases::leave() {
  write([&] {
    database_.take_turn();
    remove(self_);
  });
}

void Leases::unless_another_does(const std::function<void()>& work) {
  exclusion_.write([&] {
    if (sql::only_integer(exclusion_.query("SELECT pg_try_advisory_xact_lock(?)", Lock::moving)) != 0) work();
  });
}

void Leases::remove(NodeId node) {
  for (const sql::Query row = database_.query("SELECT owner FROM leases WHERE node = ?", node); row->step();)
    sql::fence(database_, row->bytes(0));
  database_.run("DELETE FROM nodes WHERE id = ?", node);
}

}  // namespace passerby::store::postgres
