#include "selftest/layer_primitives.hpp"

namespace rankine::selftest {

template Primitives<std::int32_t> layer_primitives();
template Primitives<std::int64_t> layer_primitives();

}  // namespace rankine::selftest
