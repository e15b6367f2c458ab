#pragma once

#include <stdexcept>
#include <string>

namespace rankine {

enum class ExitCode {
  success = 0,
  system_failure = 1,
  bad_input = 2,
  breakdown = 3,
  verification_failed = 4,
  stopped_early = 75,
};

/// A failure to report to the user, with the exit code that goes with it.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

inline Error bad_input(const std::string& message) { return {ExitCode::bad_input, message}; }

inline Error system_failure(const std::string& message) {
  return {ExitCode::system_failure, message};
}

}  // namespace rankine
