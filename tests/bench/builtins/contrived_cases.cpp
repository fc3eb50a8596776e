#include <fmt/format.h>

#include "bench/builtins/cases.hpp"

namespace passerby::bench {
namespace {

/// The pattern so many times, with a number in place of each `{0}`.
std::string numbered(int count, std::string_view pattern) {
  std::string code;
  for (int number = 0; number < count; ++number) code += fmt::format(fmt::runtime(pattern), number) + ';';
  return code;
}

std::vector<Case> of_flow() {
  return {
      {.subject = "call",
       .body = "call same, long_list",
       .proof = "ifnotequal result, long_list, wrong",
       .declarations = ".routine same, given; return given"},
      {.subject = "call",
       .body = "call wide",
       .declarations = ".routine wide;" + numbered(200, ".local v{0}") + "return"},
      {.subject = "set", .prelude = "set l, {a: {b: {c: {d: 1}}}}", .body = "add l.a.b.c.d, 1"},
      {.subject = "set", .prelude = "set l, {a: wide_record}", .body = "set copy, l; set copy.a.b, 1"},
      {.subject = "get", .prelude = "set l, wide_record", .body = R"(get n, l, "1")"},
      {.subject = "put", .prelude = "set l, wide_record", .body = R"(put l, "", 1; remove l, "")"},
      {.subject = "return", .body = "set n, 1", .is_single = true},
      {.subject = "iffail", .body = "get n, [], 0"},
      {.subject = "div",
       .body = "set n, huge_number; div n, 1024",
       .proof = "ifnotequal n, 1073741824, wrong"},
      {.subject = "set", .body = "set self.kept, long_text", .declarations = ".var self.kept"},
      {.subject = "set", .body = R"(set s, "{huge_number} {self}")"},
      {.subject = "set", .body = R"(set s, "{saved_list}")"},
      {.subject = "set",
       .body = "set l, [n, n, n, n, n, n, n, n]",
       .proof = "length n, l; ifnotequal n, 8, wrong"},
  };
}

std::vector<Case> of_strings_and_lists() {
  const char* is_sorted = "get n, l, 0; get s, l, 1; ifgreater n, s, wrong; pop n, l; ifgreater s, n, wrong";
  return {
      {.subject = "ifcontains", .body = R"(ifcontains long_text, "aaab", wrong)"},
      {.subject = "ifcontains", .body = R"(ifcontains long_text, "aabaa", wrong)"},
      {.subject = "ifcontains", .body = "ifcontains long_text, odd_needle, wrong"},
      {.subject = "index_of",
       .prelude = R"(set s, "{greek_text}!")",
       .body = R"(index_of n, s, "!")",
       .proof = "length l, greek_text; ifnotequal n, l, wrong"},
      {.subject = "slice", .body = "slice s, greek_text, -2", .proof = R"(ifnotequal s, "ΣΣ", wrong)"},
      {.subject = "slice", .body = "slice l, long_list, 0", .proof = "ifnotequal l, long_list, wrong"},
      {.subject = "slice", .body = "slice l, word_list, 0"},
      {.subject = "sort", .body = "set l, long_list; sort l", .proof = is_sorted},
      {.subject = "sort", .body = "set l, word_list; sort l", .proof = is_sorted},
      {.subject = "insert", .prelude = "set l, word_list", .body = "insert l, 0, 1; remove l, 0"},
      {.subject = "split",
       .body = R"(split l, saved_text, "")",
       .proof = R"(join s, l, ""; ifnotequal s, saved_text, wrong)"},
      {.subject = "split", .body = R"(split l, saved_text, "s")"},
      {.subject = "split", .body = R"(split l, long_text, "aabaa")"},
      {.subject = "replace",
       .body = R"(set s, long_text; replace s, "a", "")",
       .proof = R"(ifnotequal s, "", wrong)"},
      {.subject = "join", .body = R"(join s, odd_blanks, "")", .proof = R"(ifnotequal s, "", wrong)"},
      {.subject = "join", .body = R"(join s, saved_list, ",")"},
      {.subject = "pad", .body = R"(pad s, "", 60000)", .proof = "length n, s; ifnotequal n, 60000, wrong"},
      {.subject = "trim", .body = "set s, odd_spaces; trim s", .proof = R"(ifnotequal s, "", wrong)"},
      {.subject = "ifalike", .body = R"(ifalike odd_marks, "a", wrong)"},
      {.subject = "ifalike", .body = R"(ifalike odd_ligatures, "a", wrong)"},
  };
}

std::vector<Case> of_the_map() {
  const std::string door = "unblock MIDDLE, MIDDLE; ifreachable EDGE, 0, next; block MIDDLE, MIDDLE;";
  return {
      {.subject = "block", .body = door + "ifreachable EDGE, 0, wrong"},
      {.subject = "unblock", .body = "random n, 50, EDGE; random s, 50, EDGE; block n, s; unblock n, s"},
      {.subject = "ifsees_tile", .body = "ifsees_tile 12, EDGE, next"},
      {.subject = "walk", .body = "random n, 0, 60; walk n, 60"},
      {.subject = "steer", .body = "steer 1, 1; steer -1, -1", .earlier = "set speed, 1000"},
      {.subject = "teleport", .body = "random n, 0, 15; teleport self, n, 7"},
      // The NPCs look at a crowd that a wall hides, whenever the door has moved.
      {.subject = "property base_sight",
       .earlier =
           "set base_sight, 64; swing: unblock MIDDLE, 0; wait 1ms; block MIDDLE, 0; wait 1ms; jump swing",
       .declarations = ".on see, ring"},
      {.subject = "fire", .body = R"(fire "arrow", 0, 1000)"},
      {.subject = "fire", .body = R"(fire "bolt", 0, 1000)"},
      {.subject = "fire", .body = R"(fire "bolt", 90)"},
      {.subject = "keep_firing", .earlier = R"(keep_firing "arrow", 1ms, 0, 1000)"},
      {.subject = "keep_firing", .earlier = R"(keep_firing "bolt", 1ms, 0, 1000)"},
      {.subject = "keep_firing", .earlier = R"(keep_firing "ember", 1ms, 0, 1000)"},
      {.subject = "keep_firing", .earlier = R"(keep_firing "ember", 1ms, 0)"},
  };
}

std::vector<Case> of_characters() {
  const std::string with_full_bag = R"(count_item n, "sword"; ifgreater n, 0, ring; give "sword", 38)";
  const std::string with_foes =
      "npcs_near l, 64; more: for_each ref, n, l, ring; threaten self, n, ref; ifless n, 256, more";
  const std::string with_lockouts = R"(iflocked "0", ring; more: lock n, 1h; add n, 1; ifless n, 100, more)";
  std::vector<Case> cases{
      {.subject = "give", .body = R"(give "gold", 1; take "gold", 1)", .earlier = with_full_bag},
      {.subject = "give", .body = R"(give "sword", 40; take "sword", 40)"},
      {.subject = "finish_quest",
       .body = R"(start_quest "chore"; advance_quest "chore", "bell"; finish_quest "chore")"},
      {.subject = "abandon_quest", .body = R"(start_quest "errand"; abandon_quest "errand")"},
      {.subject = "send_mail", .body = R"(send_mail name, "Thanks", line_text)", .is_single = true},
      {.subject = "kill", .body = R"(spawn_kind ref, "wolf"; kill ref)"},
      {.subject = "spawn", .body = R"(spawn ref, "Rat", "roomy")"},
      {.subject = "select", .prelude = "slice l, word_list, 0, 10000", .body = R"(select n, "Which?", l)"},
      {.subject = "send", .prelude = "slice l, saved_list, 0, 2500", .body = R"(send "list", l)"},
      {.subject = "call_for_help", .body = "call_for_help player, 64", .declarations = ".on help, ring"},
      {.subject = "time_left",
       .body = "time_left n, last",
       .earlier = numbered(100, "start_timer t{0}, 1h") + "start_timer last, 1h"},
      {.subject = "scope zone",
       .prelude = "set zone.kept, []",
       .body = "push zone.kept, 1",
       .proof = "length n, zone.kept; ifnotequal n, turns, wrong",
       .declarations = ".var zone.kept"},
      {.subject = "scope player",
       .body = "add player.v199, 1",
       .earlier = numbered(200, "set player.v{0}, 1"),
       .declarations = numbered(200, ".var player.v{0}"),
       .is_single = true},
  };
  for (const auto& [earlier, bodies] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {with_full_bag,
            {R"(count_item n, "gold")", R"(room_for n, "sword")", R"(find_slot n, "gold")", "item_in s, 37",
             R"(get_state n, 37, "refine")", R"(set_state 37, "refine", 1)", "find_serial n, 1"}},
           {with_foes,
            {"top_threat ref", "list_foes l", "threaten self, 1, player", "forget player", "attack"}},
           {with_lockouts, {R"(lock "well", 1h)", R"(iflocked "well", next)"}}}) {
    for (const std::string& body : bodies)
      cases.push_back({.subject = body.substr(0, body.find(' ')), .body = body, .earlier = earlier});
  }
  return cases;
}

}  // namespace

std::vector<Case> contrived_cases() {
  std::vector<Case> cases;
  for (const std::vector<Case>& group : {of_flow(), of_strings_and_lists(), of_the_map(), of_characters()}) {
    for (const Case& each : group) cases.emplace_back(each).must_work = true;
  }
  return cases;
}

}  // namespace passerby::bench
