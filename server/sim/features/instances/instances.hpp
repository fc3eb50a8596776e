#pragma once

#include <map>
#include <vector>

#include "sim/core/commits/store_queries.hpp"
#include "sim/features/variables/world_variables.hpp"

namespace passerby::sim {

/// Private copies of maps. Each map of one is put into a room: a zone that has an address and a place in the
/// store for good, and is used again. So however many instances come and go, nothing piles up. They are not
/// stored, and end with the realm unless it is handed over.
///
/// A **home** is an instance of one map whose room stores its entries under the home's own name. So it must
/// be in one room at a time, and is read only once the room that had it last has stored everything and said
/// so.
class Instances {
 public:
  Instances(const ContentRef& content, Committer& committer, StoreQueries& store, RealmOutput& output,
            const Directory& directory, WorldVariables& variables)
      : content_(content),
        committer_(committer),
        store_(store),
        output_(output),
        directory_(directory),
        variables_(variables) {}

  void plug_into(RealmHooks& hooks);

 private:
  void recover(const records::Recovery& stored);
  void hand_over(records::Handover& handover) const;
  void take_over(const records::Handover& handover);

  void on_request(const std::string& from, const records::InstanceRequest& request);
  void on_vacated(const std::string& from, std::uint64_t order);
  void on_opened(const std::string& from, const records::Opened& opened);
  void close(std::uint64_t instance);
  void close_expired();
  /// A request waits, for a while, for rooms that are being opened or cleared.
  void answer_requests();

  struct Spot {
    std::string room;
    records::Place place;
  };

  /// The character is to go there: at once, or if their connection is lost, when they come back within the
  /// grace period. The instance stays open for them that long.
  void expect(CharacterId character, const records::Visit& visit);

  /// Where they are expected, if the instance still exists. After this they no longer are.
  [[nodiscard]] std::optional<Spot> claim_spot(CharacterId character);
  struct Room {
    std::string name;
    /// 0 if it has none.
    std::uint64_t instance = 0;
    /// The sequence number of the last order: to furnish it, or if it has no instance, to vacate it. 0 when
    /// it is free.
    std::uint64_t order = 0;
    /// Until it is free: the owner of the home that it was given, if any. An earlier realm may have given it
    /// any.
    std::string home;
    bool may_have_any_home = false;

    void set_free() { *this = {std::move(name)}; }
  };

  struct Instance {
    static constexpr Tick never{INT64_MAX};

    std::string key;
    CharacterId founder{};
    /// By map, the room's index.
    std::map<std::string, std::size_t> rooms;
    Tick ends;
    Ticks longest_idle;
    Tick last_used;
    std::size_t expected = 0;
  };

  struct Expectation {
    records::Visit visit;
    Tick ends;
  };

  struct Request {
    std::string from;
    records::InstanceRequest asked;
    Tick expires;
  };

  /// Gives its id, or 0 if too few rooms are free.
  std::uint64_t find_or_make(const records::InstanceRequest& request);
  std::uint64_t make(const std::string& key, const records::InstanceRequest& request,
                     const records::Home* home);
  /// Null until it is in no room, and has been read.
  const records::Home* read_home(const std::string& key, const records::InstanceRequest& request);
  /// Fewer, if there are not so many.
  [[nodiscard]] std::vector<std::size_t> free_rooms(std::size_t wanted) const;
  /// Adds rooms until so many are free or soon will be. False if that would take more than the game allows.
  bool provide_rooms(std::size_t wanted);
  void close_surplus_of(CharacterId founder);
  [[nodiscard]] bool is_occupied(const Instance& instance) const;
  void vacate(Room& room);
  [[nodiscard]] Room* room_at(const std::string& address);

  const ContentRef& content_;
  Committer& committer_;
  StoreQueries& store_;
  RealmOutput& output_;
  const Directory& directory_;
  WorldVariables& variables_;
  Tick now_;
  std::vector<Room> rooms_;
  std::vector<Request> requests_;
  std::map<std::uint64_t, Instance> instances_;
  std::map<CharacterId, Expectation> expected_;
  /// By owner and maps.
  std::map<std::string, std::uint64_t> by_key_;
  /// By the same key: the homes that requests wait for. Each is empty until the store has answered.
  std::map<std::string, std::optional<records::Home>> homes_read_;
};

}  // namespace passerby::sim
