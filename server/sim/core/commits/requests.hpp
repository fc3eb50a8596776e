#pragma once

#include <functional>
#include <set>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/event.hpp"
#include "sim/core/scripting/task.hpp"

namespace passerby::sim {

/// No other request has had it, so an answer from before a restart fits none.
enum class RequestId : std::uint64_t {};

/// The one way to ask and wait, for a zone, a fiber or the realm.
///
/// An answer is always an input to a later tick, so it is recorded and replayed like any other. Each request
/// is resumed exactly once: by its first answer, or at its deadline by an empty one, which means failure.
class Requests {
 public:
  /// The fiber is null if none was waiting, or it has ended. It is for this to wake. What it captures is not
  /// in the state hash.
  using Resume = std::function<void(const records::Answer& answer, Task* fiber)>;

  /// A kind of `Resume` that goes into checkpoints by its number. `Continuation` is the one to use.
  class Sequel : Pinned {
   public:
    virtual ~Sequel() = default;
    virtual void resume(const records::Answer& answer, Task* fiber, const void* arguments) const = 0;
    virtual void transfer(Archive& archive, std::shared_ptr<void>& arguments) const = 0;

   protected:
    explicit Sequel(Requests& requests) { requests.sequels_.push_back(this); }
  };

  struct Bound {
    void operator()(const records::Answer& answer, Task* fiber) const {
      sequel->resume(answer, fiber, arguments.get());
    }

    const Sequel* sequel = nullptr;
    std::shared_ptr<void> arguments;
  };

  explicit Requests(Committer& committer) : committer_(committer) {}

  /// The caller sends the id with its question, and passes the answer on to `answer`.
  [[nodiscard]] RequestId open(Resume resume, Task* fiber = nullptr, std::optional<Tick> deadline = {});

  void answer(const records::Answer& answer);
  /// For an answer that is only a number, or without one a failure.
  void answer(RequestId request, std::optional<std::uint64_t> number);
  void expire(Tick now);

  /// Just before one is resumed.
  Event<RequestId> answered;

  [[nodiscard]] auto state() const { return std::tie(waiting_, deadlines_); }
  void checkpoint(Archive& archive);

 private:
  struct Waiting {
    [[nodiscard]] auto state() const { return std::tie(fiber, deadline); }

    Resume resume;
    /// One at most. It takes itself out if it ends.
    Queue<Task> fiber;
    std::optional<Tick> deadline;
  };

  Committer& committer_;
  std::vector<const Sequel*> sequels_;
  std::map<RequestId, Waiting> waiting_;
  std::set<std::pair<Tick, RequestId>> deadlines_;
};

}  // namespace passerby::sim
