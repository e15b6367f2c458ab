#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "io/table/table.hpp"

namespace rankine {

/// An expression in up to four variables, each named by one letter. The threads of a host loop may
/// evaluate it at the same time.
class Formula {
 public:
  /// `origin` is the prefix of every error message. Throws if the text is not a valid formula, or
  /// contains a likely mistake such as a decimal comma.
  Formula(const std::string& text, std::string variables, std::string origin,
          const Tables& tables = {});

  using Values = std::array<double, 4>;

  /// Throws if the value is not finite.
  double operator()(const Values& values = {}) const;

  /// Where a table's argument passes one of its points, as shares of the way between two sets of
  /// values. The arguments are taken to change linearly.
  std::vector<double> kinks(const Values& from, const Values& to) const;

  bool uses_any_of(const std::string& variables) const {
    return used_.find_first_of(variables) != std::string::npos;
  }

  /// Whether a table may have this name.
  static bool is_free_name(const std::string& name);

  bool is_constant() const { return parser_ == nullptr; }

 private:
  struct Parser;

  std::shared_ptr<Parser> parser_;
  double constant_ = 0;
  std::string variables_;
  std::string used_;
  std::string origin_;
};

}  // namespace rankine
