#include "app/bench/measure.hpp"
#include "support.hpp"

namespace rankine::bench {
namespace {

TEST(AppBench, KeepsItsBoxNearACubeAndNearTheSize) {
  EXPECT_EQ(arrange_tiles(7'000'000), (Tiles{6, 6, 6}));
  EXPECT_EQ(arrange_tiles(tile_cells / 2), (Tiles{1, 1, 1}));
  EXPECT_EQ(arrange_tiles(GlobalId{8} * 216 * tile_cells), (Tiles{12, 12, 12}));
  for (GlobalId tiles = 20; tiles < 5'000'000; tiles += tiles / 17) {
    const Tiles box = arrange_tiles(tiles * tile_cells);
    EXPECT_LE(std::ranges::max(box), 2 * std::ranges::min(box) + 1);
    EXPECT_NEAR(static_cast<double>(count_of(box)) / static_cast<double>(tiles), 1, 0.12) << tiles;
  }
}

// The command refuses such a change, so it is planted in the deck.
TEST(AppBench, ASlightlyWrongSchemeFailsEveryCase) {
#ifndef NDEBUG
  GTEST_SKIP() << "the three cases take ten minutes with the sanitizers";
#endif
  for (const Case& problem : cases()) {
    const char* in_single = problem.name == "solid"
                                ? "materials.copper.strength.yield_stress=0.00404"
                                : "scheme.hourglass=1.05";
    const char* planted = sizeof(Real) == sizeof(double) ? "scheme.hourglass=1.001" : in_single;
    const Deck deck = parse_deck(deck_text(problem, {1, 1, 1}), "planted.yaml", {planted});
    const Json result = measure(world(), problem, deck, {{1, 1, 1}, least_repeats}, {});
    EXPECT_EQ(result["verified"], false) << problem.name;
    EXPECT_TRUE(result["zone_cycles_per_second"].is_null());
    EXPECT_GT(result["error"], problem.tolerance({6, 6, 6})) << "at a GPU's default size";
  }
}

}  // namespace
}  // namespace rankine::bench
