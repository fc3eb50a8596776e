#include <gtest/gtest.h>

#include "base/names.hpp"

namespace passerby {
namespace {

TEST(LookAlike, NamesThatCannotBeToldApartAreOne) {
  for (const auto& [name, twin] : {std::pair{"Ann", "\u0410nn"},
                                   {"ANN", "\u0430nn"},
                                   {"Bob", "\u0412ob"},
                                   {"bob", "B0b"},
                                   {"Nora", "\u039Dora"},
                                   {"mary", "\u041Cary"},
                                   {"Tom", "Torn"},
                                   {"Bill", "BiII"},
                                   {"Bill", "Bi11"},
                                   {"Ivan", "\u0456van"},
                                   {"Coco", "\u0421\u043E\u0441\u043E"},
                                   {"Zo\u00EB", "Zo\u0451"},
                                   {"O'Neil", "O\u2019Neil"},
                                   {"Ann", "\u0410n\u200Dn"},
                                   {"\u30ED\u30AB", "\u53E3\u529B"}}) {
    EXPECT_TRUE(look_alike(name, twin)) << name << " and " << twin;
    EXPECT_TRUE(look_alike(twin, name)) << twin << " and " << name;
  }
}

TEST(LookAlike, NamesThatReadDifferentlyAreTwo) {
  for (const auto& [name, other] : {std::pair{"Ann", "Anne"},
                                    {"Ann", "\u0410\u043D\u043D"},
                                    {"Zoe", "Zo\u00EB"},
                                    {"Ali", "All"},
                                    {"Bot1", "Bot11"},
                                    {"\u8DEF\u4EBA\u7532", "\u8DEF\u4EBA\u4E59"}})
    EXPECT_FALSE(look_alike(name, other)) << name << " and " << other;
}

}  // namespace
}  // namespace passerby
