// Damaged input must be read or refused, and never crash, hang or take all memory. The debug
// preset runs these under the sanitizers.

#include <cstring>
#include <filesystem>
#include <sstream>

#include "io/deck/deck.hpp"
#include "io/files.hpp"
#include "io/gmsh/slab.hpp"
#include "io/table/parse.hpp"
#include "mesh/construct/refine.hpp"
#include "mesh/mesh.hpp"
#include "support.hpp"

namespace rankine {
namespace {

std::string mutate(std::string text, std::mt19937& random) {
  const std::vector<std::string> splices{"-1",
                                         "0",
                                         "99999999999999",
                                         "1e308",
                                         "nan",
                                         "\n",
                                         "[",
                                         "{",
                                         "}",
                                         ",",
                                         ": ",
                                         "&a ",
                                         "*a",
                                         "<<: ",
                                         "\"",
                                         "$End",
                                         "\xff\xff\xff\x7f",
                                         "- ",
                                         "(",
                                         "\t"};
  for (auto edits = 1 + random() % 3; edits > 0 && !text.empty(); --edits) {
    const std::size_t at = random() % text.size();
    switch (random() % 8) {
      case 0: text.resize(at); break;
      case 1: text.erase(at, random() % 12); break;
      case 2: text.insert(at, text.substr(random() % text.size(), random() % 40)); break;
      case 3: text[at] = static_cast<char>(random()); break;
      case 4: text[at] = static_cast<char>('0' + random() % 10); break;
      case 5: text[at] = static_cast<char>(random() % 4); break;
      default: text.replace(at, random() % 3, splices[random() % splices.size()]);
    }
  }
  return text;
}

/// Some mutated files must be accepted and some refused, or the test proves nothing.
template <class Read>
void expect_read_or_refused(const char* folder, const char* ending, int trials, const Read& read) {
  std::map<bool, int> outcomes;
  const auto source = std::filesystem::path(__FILE__).parent_path() / "../..";
  for (const auto& file : std::filesystem::directory_iterator(source / folder)) {
    if (file.path().extension() != ending) continue;
    const std::string original = read_input(file.path(), 1 << 20);
    ASSERT_EQ(refusal([&] { read(original); }), "accepted") << file.path();
    std::mt19937 random(original.size());
    for (int trial = 0; trial < trials; ++trial) {
      const std::string text = mutate(original, random);
      const std::string message = refusal([&] { read(text); });
      ASSERT_THAT(message, testing::AnyOf("accepted", testing::StartsWith("mutant"))) << text;
      ++outcomes[message == "accepted"];
    }
  }
  EXPECT_GT(outcomes[true], trials / 10);
  EXPECT_GT(outcomes[false], trials);
}

TEST(IoMutation, Decks) {
  expect_read_or_refused("inputs", ".yaml", 150,
                         [](const std::string& text) { parse_deck(text, "mutant.yaml", {}); });
}

TEST(IoMutation, Tables) {
  const auto folder = std::filesystem::path(__FILE__).parent_path() / "../data/tables";
  const std::array<TableFormat, 3> formats{
      {{}, {{{std::size_t{1}, std::size_t{2}}}, ','}, {{{"time", "p"}}, {}}}};
  std::map<bool, int> outcomes;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const std::string original = read_input(file.path(), 1 << 20);
    std::mt19937 random(original.size());
    for (std::size_t trial = 0; trial < 300; ++trial) {
      const std::string text = mutate(original, random);
      const std::string message = refusal([&] { parse_table(text, "mutant", formats[trial % 3]); });
      ASSERT_THAT(message, testing::AnyOf("accepted", testing::StartsWith("mutant"))) << text;
      ++outcomes[message == "accepted"];
    }
  }
  EXPECT_GT(outcomes[true], 100);
  EXPECT_GT(outcomes[false], 100);
}

TEST(IoMutation, GmshFiles) {
  expect_read_or_refused("tests/data", ".msh", 500, [](const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> notes;
    const Slab slab = gmsh_slab(Communicator::self(), stream, "mutant.msh", notes);
    const Mesh mesh(Communicator::self(), refine(Communicator::self(), slab));
    EXPECT_GT(mesh.global_cells, 0);
  });
}

}  // namespace
}  // namespace rankine
