#include "engine/io/support/text.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/io/read.hpp"
#include "engine/io/support/calibration.hpp"

namespace blobscope::io {
namespace {

TEST(FileText, NaturalOrderComparesNumbersByValueAndIgnoresCase) {
  std::vector<std::string> names{"s10", "S2", "s1", "s002b", "s99999999999999999999999", "r11"};
  std::ranges::sort(names, natural_less);
  EXPECT_THAT(names, testing::ElementsAre("r11", "s1", "S2", "s002b", "s10", "s99999999999999999999999"));
}

TEST(FileText, ControlCharactersAndBrokenUtf8AreEscaped) {
  EXPECT_EQ(printable("Läsion \x1b[2J\n\xff"), "Läsion \\x1b[2J\\x0a\\xff");
}

TEST(FileText, ANumberMustFillItsText) {
  EXPECT_EQ(to_number<double>(" +1.5 "), 1.5);
  EXPECT_EQ(to_number<double>("1,5"), std::nullopt);
  EXPECT_EQ(to_number<double>("+-1"), std::nullopt);
  EXPECT_EQ(to_number<std::uint8_t>("256"), std::nullopt);
}

TEST(FileText, AStemLosesOnlyItsFormatsEnding) {
  EXPECT_EQ(stem_of("scans/head.v2.NII.GZ"), "head.v2");
  EXPECT_EQ(stem_of("cells.ome.tif"), "cells");
  EXPECT_EQ(stem_of("study/1.2.840/"), "1.2.840");
}

TEST(FileText, UnitsAreKnownByTheirUsualSpellings) {
  for (const char* name : {"um", "Microns", "µm", "μm", "\\u00B5m", "micrometre"}) {
    EXPECT_EQ(unit_named(name).value().factor_to(Unit::um), 1) << name;
  }
  EXPECT_EQ(unit_named("cm").value().factor_to(Unit::mm), 10);
  EXPECT_FALSE(unit_named("ms"));
}

}  // namespace
}  // namespace blobscope::io
