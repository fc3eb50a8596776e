#include "memory/mapping.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace passerby::memory {

std::string hint_at_limit() {
  for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
      return fmt::format(
          "; ulimit -{} allows {} MiB of address space, and each zone reserves zone_memory_mb of it", flag,
          limit.rlim_cur >> 20);
  }
  return "";
}

Mapping::Mapping(std::size_t bytes) : bytes_(std::max<std::size_t>(bytes, 1)) {
  void* block =
      mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (block == MAP_FAILED) {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("cannot reserve {} KiB: {}{}", bytes >> 10, cause, hint_at_limit()));
  }
  begin_ = static_cast<std::byte*>(block);
}

Mapping::~Mapping() {
  munmap(begin_, bytes_);
}

}  // namespace passerby::memory
