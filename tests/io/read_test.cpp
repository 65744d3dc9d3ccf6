// What the window relies on and the command line does not show.

#include "engine/io/read.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>

#include "tests/io/in_folder.hpp"

namespace blobscope::io {
namespace {

namespace fs = std::filesystem;

class Reading : public InFolder {
 protected:
  ~Reading() override { std::setlocale(LC_ALL, "C"); }

  const fs::path head = fs::path(BLOBSCOPE_DATASETS) / "head_mri_t1.nii.gz";
};

TEST_F(Reading, ProgressRisesToOne) {
  std::vector<double> seen;
  read_image(fs::path(BLOBSCOPE_DATASETS) / "coins.png",
             {.progress = [&](double done) { seen.push_back(done); }});
  ASSERT_GT(seen.size(), 10U);
  EXPECT_TRUE(std::ranges::is_sorted(seen));
  EXPECT_EQ(seen.back(), 1);
}

TEST_F(Reading, CanBeCancelled) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THAT([&] { read_image(head, {.stop = source.get_token()}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("cancelled")));
}

TEST_F(Reading, AnOpenChoiceCarriesItsAnswers) {
  const auto path =
      save("a.nrrd", "NRRD0004\ntype: uint8\ndimension: 4\nsizes: 1 1 1 3\nencoding: raw\n\nabc");
  try {
    read_image(path);
    FAIL() << "no choice was asked for";
  } catch (const ChoiceNeeded& choice) {
    EXPECT_EQ(choice.kind, ChoiceNeeded::Kind::time);
    EXPECT_THAT(choice.choices, testing::ElementsAre("time point 0", "time point 1", "time point 2"));
  }
  EXPECT_EQ(read_image(path, {.time = 2}).image->values<std::uint8_t>()[0], 'c');
}

TEST_F(Reading, ARawFileAsksForItsLayout) {
  EXPECT_THROW(read_image(save("a.raw", "abcd")), RawLayoutNeeded);
}

TEST_F(Reading, ADecimalCommaLocaleChangesNothing) {
  // Compiled here, since few machines have such a locale installed.
  save("map", "CHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
  save("rules", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
  const auto command = "cd '" + folder.string() + "' && localedef -c -f ./map -i ./rules ./comma 2>/dev/null";
  std::ignore = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  setenv("LOCPATH", folder.c_str(), 1);
  const bool switched = std::setlocale(LC_NUMERIC, "comma") != nullptr;
  unsetenv("LOCPATH");
  if (!switched) GTEST_SKIP() << "localedef could not make a locale";
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");

  const auto source = read_image(
      save("a.nrrd",
           "NRRD0004\ntype: float\ndimension: 2\nsizes: 1 1\nspacings: 1.5 0.25\nencoding: ascii\n\n2.75"));
  EXPECT_EQ(source.image->geometry.voxel_size(2), 0.375);
  EXPECT_EQ(source.image->values<float>()[0], 2.75F);
}

}  // namespace
}  // namespace blobscope::io
