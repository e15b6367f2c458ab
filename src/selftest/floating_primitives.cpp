#include "selftest/layer_primitives.hpp"

namespace rankine::selftest {

template Primitives<float> layer_primitives();
template Primitives<double> layer_primitives();

}  // namespace rankine::selftest
