#pragma once

#include <stdexcept>

#include "selftest/selftest.hpp"

namespace rankine::selftest {

inline void require(bool holds, const std::string& what, Index size) {
  if (!holds) throw std::runtime_error(what + " is wrong for " + std::to_string(size) + " items");
}

void check_six_reducers(const Queue& queue, Index size);
void check_exact_sum(const Queue& queue, Index size);
void check_atomics_with_nan(const Queue& queue, Index size);

void check_vector_add(const Queue& queue, Index size);
void check_real3(const Queue& queue, Index size);
void check_nested_loops(const Queue& queue, Index size);
void check_memory_kind(const Queue& queue, Index size, Memory memory);
void check_two_queues(const Queue& queue, Index size);

void check_groups(const Queue& queue, Index size);
std::string check_connectivity(const Queue& queue);

std::string check_cycles_agree(const Queue& queue);
std::string check_bits_match_host(const Queue& queue);

}  // namespace rankine::selftest
