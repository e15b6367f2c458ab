#include "io/deck/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <muParser.h>

#include <charconv>
#include <cmath>
#include <mutex>
#include <numbers>
#include <optional>
#include <regex>
#include <vector>

#include "accel/error.hpp"
#include "accel/system/host_loops.hpp"
#include "io/deck/user_text.hpp"

namespace rankine {
namespace {

/// Parses a decimal number with correct rounding. A leading zero does not mean octal: 010 is ten.
std::optional<double> plain_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// Finds what muparser would accept with a meaning that the writer did not have in mind.
std::optional<std::string> find_likely_mistake(const std::string& text) {
  // For each depth of brackets, whether the current operand already has a comparison.
  std::vector<bool> compared{false};
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '(') compared.push_back(false);
    if (c == ')' && compared.size() > 1) compared.pop_back();
    if (c == ',' && compared.size() == 1) return "has a comma; a decimal point is written 1.5";
    if (std::string_view(",&|?:").find(c) != std::string::npos) compared.back() = false;
    if (std::string_view("<>=!").find(c) == std::string::npos) continue;
    if (text[i + 1] == '=') {
      ++i;
    } else if (c == '=') {
      return "has a single '='; a comparison is written ==";
    }
    if (compared.back()) return "chains comparisons; write 0 < x && x < 1";
    compared.back() = true;
  }
  return std::nullopt;
}

}  // namespace

struct ThreadParser {
  struct Lookup {
    const Table* table;
    double argument;
  };
  struct Caller {
    const Table* table;
    std::vector<Lookup>* lookups;
  };

  ThreadParser(const std::string& text, const std::string& variables, const Tables& tables) {
    callers.reserve(tables.size());
    for (const auto& [name, table] : tables) {
      const auto look_up = +[](void* data, double argument) {
        const Caller& caller = *static_cast<Caller*>(data);
        caller.lookups->push_back({caller.table, argument});
        return (*caller.table)(argument);
      };
      parser.DefineFunUserData(name, look_up, &callers.emplace_back(Caller{table.get(), &lookups}));
    }
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineFun(
        "pow", +[](double base, double power) { return std::pow(base, power); });
    parser.DefineFun(
        "floor", +[](double value) { return std::floor(value); });
    for (std::size_t i = 0; i < variables.size(); ++i)
      parser.DefineVar(variables.substr(i, 1), &values.at(i));
    parser.SetExpr(text);
    parser.Eval();  // The first evaluation compiles the text, and finds its faults.
    // muparser squares a bracket with pow, which takes longer than the rest of a usual load.
    static const std::regex squared(R"(\)\s*\^\s*2(?![\w.]|\s*\^))");
    parser.DefinePostfixOprt(
        "'", +[](double value) { return value * value; });
    parser.SetExpr(std::regex_replace(text, squared, ")'"));
    parser.Eval();
  }

  mu::Parser parser;
  Formula::Values values{};
  std::vector<Caller> callers;
  std::vector<Lookup> lookups;  ///< Those of the last evaluation.
};

/// A muparser object holds its own stack, so each thread makes one when it first needs it.
struct Formula::Parser {
  ThreadParser& of_this_thread(const std::string& variables) {
    std::unique_ptr<ThreadParser>& own = threads[host_thread_index()];
    if (own) return *own;
    static std::mutex guard;  // muparser's objects share their locale.
    const std::lock_guard lock(guard);
    own = std::make_unique<ThreadParser>(text, variables, tables);
    return *own;
  }

  std::string text;
  Tables tables;
  std::array<std::unique_ptr<ThreadParser>, max_host_threads> threads;
};

Formula::Formula(const std::string& text, std::string variables, std::string origin,
                 const Tables& tables)
    : variables_(std::move(variables)), origin_(std::move(origin)) {
  if (text.size() >= mu::MaxLenExpression) {
    throw bad_input(
        fmt::format("{}: the formula is too long: it has {} characters, and the limit is {}",
                    origin_, text.size(), mu::MaxLenExpression - 1));
  }
  const std::string shown = abridged(text);
  if (const auto number = plain_number(text)) {
    constant_ = *number;
  } else if (const auto special =
                 text.starts_with('.') ? plain_number(text.substr(1)) : std::nullopt;
             special && !std::isfinite(*special)) {
    constant_ = *special;  // YAML's .nan and .inf, which are rejected below as not finite.
  } else if (const auto mistake = find_likely_mistake(text)) {
    throw bad_input(fmt::format("{}: '{}' {}", origin_, shown, *mistake));
  } else {
    try {
      parser_ = std::make_shared<Parser>();
      parser_->text = text;
      parser_->tables = tables;
      const mu::Parser& parser = parser_->of_this_thread(variables_).parser;
      constant_ = parser.Eval();
      for (const auto& [name, address] : parser.GetUsedVar()) used_ += name;
      if (used_.empty()) parser_.reset();
    } catch (const mu::Parser::exception_type& error) {
      if (variables_.empty())
        throw bad_input(fmt::format("{}: expected a number, not '{}'", origin_, shown));
      throw bad_input(fmt::format("{}: '{}' is neither a number nor a formula in {}: {}", origin_,
                                  shown, fmt::join(variables_, ", "), abridged(error.GetMsg())));
    }
  }
  if (is_constant() && !std::isfinite(constant_)) {
    throw bad_input(fmt::format("{}: '{}' is not a finite number", origin_, shown));
  }
}

double Formula::operator()(const Values& values) const {
  if (is_constant()) return constant_;
  ThreadParser& own = parser_->of_this_thread(variables_);
  own.values = values;
  own.lookups.clear();
  const double result = own.parser.Eval();
  if (std::isfinite(result)) return result;
  throw bad_input(fmt::format(
      "{}: the formula is not finite at {} = {:.6g}", origin_, fmt::join(variables_, ", "),
      fmt::join(values.begin(), values.begin() + std::ssize(variables_), ", ")));
}

std::vector<double> Formula::kinks(const Values& from, const Values& to) const {
  if (is_constant() || parser_->tables.empty()) return {};
  const auto lookups_at = [&](const Values& values) {
    (*this)(values);
    return parser_->of_this_thread(variables_).lookups;
  };
  const auto first = lookups_at(from);
  const auto last = lookups_at(to);
  std::vector<double> shares;
  for (std::size_t i = 0;
       i < std::min(first.size(), last.size()) && first[i].table == last[i].table; ++i) {
    const auto& points = first[i].table->points;
    const auto [low, high] = std::minmax(first[i].argument, last[i].argument);
    auto point =
        std::ranges::upper_bound(points, low, {}, [](const auto& pair) { return pair[0]; });
    for (; point != points.end() && (*point)[0] < high; ++point)
      shares.push_back(((*point)[0] - first[i].argument) / (last[i].argument - first[i].argument));
  }
  return shares;
}

bool Formula::is_free_name(const std::string& name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || name.size() > 60 || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, is_plain))
    return false;
  const ThreadParser known("0", "xyzt", {});
  return !known.parser.GetFunDef().contains(name) && !known.parser.GetConst().contains(name) &&
         !known.parser.GetVar().contains(name);
}

}  // namespace rankine
