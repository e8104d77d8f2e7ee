#include "base/source_file.h"

#include <doctest/doctest.h>

#include <random>

#include "base/utf8.h"

namespace gfxasm::test::base_source_file {

TEST_CASE("columns are counted in bytes or UTF-16 units or code points") {
  const SourceFile file("k.s", "a\r\nb\r/* é😀\xE9 */ x\n");
  const Offset x = file.text().find('x');
  CHECK(file.position_of(x, ColumnUnit::Byte) == Position{2, 14});
  CHECK(file.position_of(x, ColumnUnit::Utf16) == Position{2, 11});
  CHECK(file.position_of(x, ColumnUnit::CodePoint) == Position{2, 10});
  CHECK(file.offset_of({0, 99}, ColumnUnit::Utf16) == 1);
  CHECK(file.offset_of({99, 0}, ColumnUnit::Utf16) == file.text().size());
}

TEST_CASE("every character's position leads back to it") {
  const std::vector<std::string> pieces{"a", "\t", "\n", "\r\n", "\rz", "é", "😀", "−", "\xE9 ", "\xF0\x9F "};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    std::vector<Offset> starts;
    while (starts.size() < 20) {
      starts.push_back(text.size());
      text += pieces[random() % pieces.size()];
    }
    const SourceFile file("k.s", text);
    for (const ColumnUnit unit : {ColumnUnit::Byte, ColumnUnit::Utf16, ColumnUnit::CodePoint}) {
      for (const Offset start : starts) REQUIRE(file.offset_of(file.position_of(start, unit), unit) == start);
    }
  }
}

TEST_CASE("text cannot send commands to a terminal") {
  CHECK(printable("a\x1b[2J\té\xE9\xC2\x9B") == "a\uFFFD[2J\té\uFFFD\uFFFD");
}

}  // namespace gfxasm::test::base_source_file
