#include <lua.hpp>
#include <memory>

#include "bench/peers/peer.hpp"
#include "bench/shared_work.hpp"

namespace passerby::bench {
namespace {

// Each yields its first variable, for the checksum. What they call is local, which is Lua's fastest.

constexpr const char* moody = R"(
local random, yield = ...
local mood = 0
while true do
  local roll = random(0, 9) * 3
  mood = mood + roll - 13
  if mood >= 1000 then mood = 0 end
  if mood <= -1000 then mood = 0 end
  if roll + mood ~= 5000 then
    mood = mood - 1
    mood = mood + 1
    yield(mood)
  end
end)";

constexpr const char* summing = R"(
local random, yield = ...
local sum = 0
while true do
  for turn = 1, {} do sum = sum + turn end
  yield(sum)
end)";

int draw(lua_State* lua) {
  auto& random = *static_cast<Random*>(lua_touserdata(lua, lua_upvalueindex(1)));
  lua_pushinteger(lua, random.between(lua_tointeger(lua, 1), lua_tointeger(lua, 2)));
  return 1;
}

std::int64_t resume(lua_State* coroutine, int arguments) {
#if LUA_VERSION_NUM >= 504
  int results = 0;
  const int status = lua_resume(coroutine, nullptr, arguments, &results);
#else
  const int status = lua_resume(coroutine, arguments);
#endif
  if (status != LUA_YIELD) throw std::runtime_error(lua_tostring(coroutine, -1));
  const std::int64_t yielded = lua_tointeger(coroutine, -1);
  lua_pop(coroutine, 1);
  return yielded;
}

}  // namespace

Figures measure_peer(std::string_view workload, const Trial& trial) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  // That also keeps the coroutines, which nothing in Lua refers to.
  lua_gc(lua, LUA_GCSTOP, 0);

  const bool is_loop = workload == "loop";
  Random random(script_seed);
  if (luaL_loadstring(lua, is_loop ? fmt::format(summing, turns_of_loop).c_str() : moody) != 0)
    throw std::runtime_error(lua_tostring(lua, -1));
  lua_pushlightuserdata(lua, &random);
  lua_pushcclosure(lua, draw, 1);
  if (luaL_dostring(lua, "return coroutine.yield") != 0) throw std::runtime_error(lua_tostring(lua, -1));

  const std::size_t kilobytes_before = lua_gc(lua, LUA_GCCOUNT, 0);
  std::vector<lua_State*> coroutines(trial.size);
  for (lua_State*& coroutine : coroutines) {
    coroutine = lua_newthread(lua);
    for (const int function : {1, 2, 3}) lua_pushvalue(lua, function);
    lua_xmove(lua, coroutine, 3);
    lua_pop(lua, 1);
    resume(coroutine, 2);
  }
  const std::size_t bytes = (lua_gc(lua, LUA_GCCOUNT, 0) - kilobytes_before) * 1024;

  std::int64_t sum = 0;
  const auto tick = [&] {
    sum = 0;
    for (lua_State* coroutine : coroutines) sum += resume(coroutine, 0);
  };
  for (int done = 1; done < ticks_before_checksum; ++done) tick();
  const std::int64_t checksum = sum;
  return {{"ns", nanoseconds_each(median_cpu_time(trial.duration, tick),
                                  trial.size * (is_loop ? turns_of_loop : 1))},
          {"bytes", bytes / trial.size},
          {"checksum", checksum}};
}

}  // namespace passerby::bench
