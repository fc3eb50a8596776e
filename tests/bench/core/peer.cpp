#include "bench/core/peer.hpp"

#include <thread>

#include "support/process.hpp"

namespace passerby::bench {

Figures peer_at_its_best(const std::string& name, const std::string& workload, const Trial& trial) {
  const auto run = [&](std::vector<std::string> environment) {
    test::Process peer({test::built_program("passerby_peer_" + name), workload, std::to_string(trial.size),
                        std::to_string(trial.duration.count())},
                       std::move(environment));
    std::this_thread::sleep_for(trial.duration);
    if (peer.wait() != 0) throw std::runtime_error(name + " failed: " + peer.err());
    return Figures::parse(peer.out());
  };
  const Figures plain = run({});
  const Figures huge =
      run({"GLIBC_TUNABLES=glibc.malloc.hugetlb=1", "MALLOC_CONF=thp:always,metadata_thp:always"});
  return huge.at("ns") < plain.at("ns") ? huge : plain;
}

}  // namespace passerby::bench
