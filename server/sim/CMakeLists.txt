passerby_library(sim passerby_world passerby_script passerby_protocol Boost::headers)
target_precompile_headers(passerby_sim PRIVATE <algorithm> <chrono> <deque> <ranges> <boost/intrusive/list.hpp> <fmt/core.h>
                          <protocol/records.hpp> <protocol/wire.hpp>)
