#include "mesh/connectivity.hpp"

namespace rankine {

NumArray<Index> slice_starts(const std::string& label, const NumArray<Index>& lengths, Index slice,
                             int group) {
  const Queue& queue = lengths.queue();
  NumArray<Index> starts(queue, label, (lengths.size() + slice - 1) / slice + 1);
  const auto length = lengths.read();
  const auto sizes = starts.write();
  for_each(
      queue, label, Range(starts.size() - 1), KOKKOS_LAMBDA(Index s) {
        Index longest = 0;
        for (Index i = s * slice; i < lesser((s + 1) * slice, length.size()); ++i)
          longest = greater(length[i], longest);
        sizes[s] = (longest + group - 1) / group * group * slice;
      });
  counts_to_offsets(label, starts);
  return starts;
}

}  // namespace rankine
