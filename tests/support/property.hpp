#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace passerby::test {

/// Checks a RapidCheck property from a fixed seed, so that a failure is the same on every machine.
template <class Property>
void for_all(Property property, int cases = 100) {
  const rc::detail::TestParams parameters = [&] {
    rc::detail::TestParams fixed;
    fixed.seed = 1;
    fixed.maxSuccess = cases;
    return fixed;
  }();
  const rc::detail::TestResult result =
      rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

/// Uniform from `low` to `high`, both included, however small the case is.
template <class Number>
Number any_between(Number low, Number high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Number>(low, high + 1));
}

}  // namespace passerby::test
