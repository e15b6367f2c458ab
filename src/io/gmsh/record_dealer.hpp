#pragma once

#include <algorithm>

#include "io/gmsh/contents.hpp"
#include "io/gmsh/scanner.hpp"

namespace rankine {

/// Cuts each list of records in a file into one piece for each rank.
struct RecordDealer {
  RecordDealer(GmshScanner& scanner, const GmshShare& own_share) : in(scanner), share(own_share) {}

  /// Calls `parse()` for the records that are to be parsed. In a binary file, each has `bytes`
  /// bytes.
  template <class Parse>
  void read(GlobalId count, GlobalId bytes, const Parse& parse) {
    const GlobalId piece = count / share.ranks + 1;
    for (; count > 0; count -= std::min(piece, count)) {
      keeping = turn++ % share.ranks == share.rank;
      if (share.skips && !keeping) {
        in.skip_records(std::min(piece, count), bytes);
        continue;
      }
      for (GlobalId left = std::min(piece, count); left > 0; --left) {
        const std::int64_t line = in.start_record();
        parse();
        if (share.skips) in.end_record(line);
      }
    }
  }

  GmshScanner& in;
  GmshShare share;
  GlobalId turn = 0;     ///< The number of pieces that have been dealt to the ranks.
  bool keeping = false;  ///< Whether the record that is being parsed is this rank's.
};

}  // namespace rankine
