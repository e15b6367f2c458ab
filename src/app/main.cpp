#include <span>

#include "app/command_line.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(rankine::run_program(std::span(argv, argc)));
}
