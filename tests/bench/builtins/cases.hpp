#pragma once

#include <string>
#include <vector>

#include "script/instruction_set.hpp"
#include "script/literal.hpp"

namespace passerby::bench {

/// One way to use a built-in. Its code may use the variables `n`, `s`, `l` and `ref`, any `Sample`, and the
/// label `next`, which is the statement after. A failure is passed over.
struct Case {
  /// An instruction's name, or else `property hp` or `scope zone`.
  std::string subject;
  /// What each run does first, and what it then does again and again.
  std::string prelude;
  std::string body;
  /// After the body, it jumps to `wrong` if the result is.
  std::string proof;
  /// What each NPC has done before anything is measured. With no body, it is the ticks after this that are.
  std::string earlier;
  std::string declarations;
  /// Each run does the body once, for where the cost is in a run's first use or in its commit.
  bool is_single = false;
  /// A fault is then a wrong result. The others are operands that may well be refused, which takes time too.
  bool must_work = false;
};

/// An operand that is as long, as large or as awkward as some limit allows.
struct Sample {
  std::string name;
  script::Literal value;
};

/// With a `shrink` above 1, the long ones are that many times shorter.
std::vector<Sample> make_samples(std::size_t shrink);

/// Every instruction, property and scope of the set.
std::vector<std::string> subjects_of(const script::InstructionSet& set);

/// Each instruction's example from the manual, as it is and with each sample in each place that it fits. Each
/// property and each scope, read and set.
std::vector<Case> derive_cases(const script::InstructionSet& set, const std::vector<Sample>& samples);

/// Those that take more than long operands: a certain pair of them, or a certain state of the world.
std::vector<Case> contrived_cases();

/// The script, with the handlers `arrive`, for `earlier`, `talk`, which does the body `turns` times, and
/// `chat`, which does it `unrolled` times as often. Each takes `turns`, and then the samples that the case
/// uses.
std::string script_for(const Case& each, const script::InstructionSet& set,
                       const std::vector<Sample>& samples);
constexpr int unrolled = 10;
bool uses(const Case& each, const Sample& sample);

}  // namespace passerby::bench
