#include <cstdio>

#include "accel/num_array.hpp"
#include "comm/session.hpp"

using namespace rankine;

int main() {
  const Session session;  // Starts MPI and Kokkos.
  const Queue queue;      // On the fastest back end of this build.

  // An array lives where its queue runs, and starts as zeros.
  const NumArray<int> squares(queue, "squares", 5);

  // A kernel captures views, which are cheap to copy and say what it may change.
  const auto square = squares.write();
  for_each(
      queue, "square", Range(5), KOKKOS_LAMBDA(Index i) { square[i] = i * i; });

  const NumArray<int, 2> sums(queue, "sums", {3, 5});
  const auto known = squares.read();
  const auto sum = sums.write();
  for_each(
      queue, "add", Range(3), Range(5),
      KOKKOS_LAMBDA(Index i, Index j) { sum(i, j) = known[i] + known[j]; });

  // This waits for the queue, and copies.
  int printed = 0;
  for (const int value : sums.to_host())
    std::printf("%2d%c", value, ++printed % 5 == 0 ? '\n' : ' ');
}
