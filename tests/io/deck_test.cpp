#include "io/deck/deck.hpp"

#include <fmt/format.h>

#include "io/deck/formula.hpp"
#include "support.hpp"

namespace rankine {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const char* const clean = R"(mesh:
  box: {cells: [10, 2], min: [0, 0], max: [1, 0.1]}
groups:
  left: {cells: "x < 0.5"}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {material: air, density: 0.125, pressure: 0.1}
  - {group: left, material: air, density: 1, pressure: 1}
boundaries:
  - {type: wall}
time: {end: 0.2}
)";

Deck with(const std::string& old_text, const std::string& new_text) {
  std::string text = clean;
  return parse_deck(text.replace(text.find(old_text), old_text.size(), new_text), "tube.yaml", {});
}

TEST(IoDeck, NamesTheLineTheKeyAndTheCause) {
  const std::vector<std::array<std::string, 4>> cases{
      {"gamma", "gama", ":6: materials.air.gama", "did you mean 'gamma'?"},
      {"time", "tiem", ":12: tiem", "did you mean 'time'?"},
      {"1.4", "1", ":6: materials.air.gamma", "must be above 1"},
      {"1.4", "[1.4]", ":6: materials.air.gamma", "not a list"},
      {"1.4", "fast", ":6: materials.air.gamma", "expected a number"},
      {"1.4", "1,4", ":6: materials.air.4", "decimal comma"},
      {"1.4", "'1,4'", ":6: materials.air.gamma", "decimal point"},
      {"1.4", ".nan", ":6: materials.air.gamma", "not a finite number"},
      {"1.4", "1.4, gamma: 2", ":6: gamma", "duplicate key"},
      {"1.4", "1.4, p_inf: 2", ":6: materials.air.p_inf", "unknown key"},
      {"0.2}", "1/0}", ":12: time.end", "not a finite number"},
      {"0.2}", "}", ":12: time.end", "not nothing"},
      {"end: 0.2", "end:0.2", ":12: time.end:0.2", "needs a space"},
      {"end: 0.2", "cfl: 0.2", ":12: time", "'end' is missing"},
      {"[10, 2]", "[10.5, 2]", ":2: mesh.box.cells[0]", "whole number"},
      {"[10, 2]", "[10, 0]", ":2: mesh.box.cells[1]", "must be from 1"},
      {"[1, 0.1]", "[1, 0,1]", ":2: mesh.box.max", "expected 2 values"},
      {"[1, 0.1]", "[1, 0]", ":2: mesh.box.max[1]", "must be above 0"},
      {"  box", "\tbox", ":2:", "a tab"},
      {"box: ", "box:\u00a0", ":2:", "no-break space"},
      {"x < 0.5", "x = 0.5", ":4: groups.left.cells", "single '='"},
      {"x < 0.5", "0 < x < 0.5", ":4: groups.left.cells", "chains comparisons"},
      {"x < 0.5", "x < 0,5", ":4: groups.left.cells", "decimal point"},
      {"x < 0.5", "t < 0.5", ":4: groups.left.cells", "formula in x, y, z"},
      {"0.125", "-1", ":8: initial[0].density", "must be above 0"},
      {"0.125", "1, specific_energy: 1", ":8: initial[0].pressure", "exactly one of"},
      {"0.125", "1, velocity: [0, 0, 1]", ":8: initial[0].velocity", "the mesh is 2D"},
      {"material: air", "material: ari", ":8: initial[0].material", "did you mean 'air'?"},
      {"wall", "wall, value: 1", ":11: boundaries[0].value", "only pressure and velocity"},
      {"wall", "walls", ":11: boundaries[0].type", "did you mean 'wall'?"},
      {"wall", "w\xe4ll", ":11:", "UTF-8"},
      {"{type: wall}", "&a [*a]", ":11:", "its own anchor"},
      {"time", "---\ntime", ":13:", "has ended"},
      {"time", "execution: {assembly: atomic}\ntime", ":12: execution.assembly", "plain"},
      {"time", "name: a/b\ntime", ":12: name", "without '/'"}};
  for (const auto& c : cases) {
    EXPECT_THAT(refusal([&] { with(c[0], c[1]); }),
                AllOf(StartsWith("tube.yaml" + c[2]), HasSubstr(c[3])))
        << c[1];
  }
}

TEST(IoDeck, ReadsNumbersAsTheirWritersMeant) {
  for (const char* ten : {"010", "1e1", "1.0E+01", "'10'", "+10", "10.", "20/2"}) {
    EXPECT_EQ(with("10", ten).mesh.box.value_or(Box{}).cells[0], 10) << ten;
  }
}

TEST(IoDeck, LineEndsAndMarksChangeNothing) {
  const std::string expected = parse_deck(clean, "tube.yaml", {}).text;
  for (const char* ending : {"\r\n", "\r", "  \n\t\n", " # caf\xe9\n"}) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : std::string_view(clean)) text += c == '\n' ? ending : std::string(1, c);
    EXPECT_EQ(parse_deck(text, "tube.yaml", {}).text, expected);
  }
  EXPECT_EQ(with("0.2}\n", "0.2}").text, expected);
  EXPECT_EQ(with("0.2}\n", "0.2}\n---\n").text, expected);
}

TEST(IoDeck, AMapsOwnKeysWinOverMergedOnes) {
  const Deck deck =
      with("  - {material: air, density: 0.125, pressure: 0.1}\n",
           "  - &base {material: air, density: 2, pressure: 3}\n  - {density: 5, <<: *base}\n");
  EXPECT_EQ(deck.problem.initial[1].density({}), 5);
  EXPECT_EQ(deck.problem.initial[1].pressure_or_energy({}), 3);
}

TEST(IoDeck, NestedAliasesCannotFillTheMemory) {
  std::string text = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 30; ++i) {
    const std::string last = "*a" + std::to_string(i - 1);
    text += fmt::format("a{0}: &a{0} [{1}, {1}, {1}]\n", i, last);
  }
  EXPECT_THAT(refusal([&] { parse_deck(text, "tube.yaml", {}); }), HasSubstr("at most"));
}

TEST(IoDeck, OverridesSetAddAndRemove) {
  const Deck deck = parse_deck(clean, "tube.yaml",
                               {"mesh.box.cells=[9,8]", "output.dumps=7",
                                "initial[0].pressure=null", "initial.0.specific_energy=4"});
  EXPECT_EQ(deck.mesh.box.value_or(Box{}).cells[1], 8);
  EXPECT_EQ(deck.schedule.dumps, 7);
  EXPECT_FALSE(deck.problem.initial[0].is_pressure);
  EXPECT_EQ(parse_deck(deck.text, "other.yaml", {}).text, deck.text);
  for (const char* bad : {"time.end", "time.end=", "time.ends=1", "initial.2.density=1",
                          "time.end.x=1", "time.end=[1"}) {
    EXPECT_THAT(refusal([&] { parse_deck(clean, "tube.yaml", {bad}); }),
                StartsWith(std::string("--set ") + bad));
  }
}

TEST(IoFormula, FollowsTheUsualRules) {
  const auto at = [](const char* text) { return Formula(text, "xyz", "test")({2, 3, 4}); };
  EXPECT_EQ(at("-x^2 + max(y, z)"), 0);
  EXPECT_EQ(at("1 < x && x <= 2 || y == 0"), 1);
  EXPECT_EQ(at("x > 1 ? y != 3 : 7"), 0);
  EXPECT_NEAR(at("log(exp(x)) + cos(pi)"), 1, 1e-15);
  EXPECT_THAT(refusal([&] { at("sqrt(x - y)"); }), HasSubstr("not finite at x, y, z = 2, 3, 4"));
}

TEST(IoFormula, SquaresABracketAsAnyOtherPower) {
  const std::vector<std::pair<const char*, double>> cases{
      {"-(x + 1)^2", -9},      {"1-(y)^2*2", -17},
      {"max(x, y) ^ 2+1", 10}, {"x^(y)^2", 512},
      {"(x)^2^3", 256},        {"(z)^2.5", 32},
      {"(x)^2e1", 1 << 20},    {"(x)^21", 1 << 21},
      {"((x)^2)^2", 16},       {"(y)^2<10 ? (z)^2 : (x)^2", 16},
      {"18/(y)^2", 2},         {"x^-(y - x)^2", 0.5}};
  for (const auto& [text, value] : cases)
    EXPECT_EQ(Formula(text, "xyz", "test")({2, 3, 4}), value) << text;
  EXPECT_THAT(refusal([] { return Formula("(x)'", "xyz", "test"); }), HasSubstr("nor a formula"));
}

}  // namespace
}  // namespace rankine
