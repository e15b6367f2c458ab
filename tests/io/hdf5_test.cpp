#include <gtest/gtest.h>

#include "io/hdf5/handle.hpp"

namespace rankine::hdf5 {
namespace {

TEST(IoHdf5, TheCornersOfFortyMillionCellsGoInPiecesThatMpiCanCount) {
  constexpr std::size_t rows = 40'000'000;
  constexpr std::size_t row_bytes = 8 * sizeof(std::int64_t);
  std::size_t done = 0;
  in_pieces(rows, row_bytes, [&](std::size_t first, std::size_t piece) {
    EXPECT_EQ(first, done);
    EXPECT_LT(piece * row_bytes, std::size_t{1} << 31);
    done += piece;
  });
  EXPECT_EQ(done, rows);
}

}  // namespace
}  // namespace rankine::hdf5
