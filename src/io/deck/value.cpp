#include "io/deck/value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/deck/user_text.hpp"

namespace rankine {

Tree& Value::tree() const {
  Tree* tree = root_;
  for (const std::size_t index : child_indices_) tree = &tree->children[index];
  return *tree;
}

Value Value::child(std::size_t index) const {
  Value result = *this;
  result.child_indices_.push_back(index);
  result.path_ += is_list() ? fmt::format("[{}]", index)
                            : fmt::format("{}{}", path_.empty() ? "" : ".", abridged(result.key()));
  return result;
}

std::string Value::origin() const { return tree().location + (path_.empty() ? "" : ": ") + path_; }

void Value::require(Tree::Kind kind) const {
  Tree& found = tree();
  if (found.kind == Tree::Kind::nothing && kind != Tree::Kind::scalar) found.kind = kind;
  if (found.kind == kind) return;
  const std::array<const char*, 4> names{"nothing", "a single value", "a list", "a map of keys"};
  throw fault(fmt::format("expected {}, not {}", names[static_cast<int>(kind)],
                          found.kind == Tree::Kind::scalar
                              ? fmt::format("'{}'", abridged(found.text))
                              : names[static_cast<int>(found.kind)]));
}

std::vector<Value> Value::entries() const {
  require(Tree::Kind::map);
  std::vector<Value> all;
  for (std::size_t i = 0; i < tree().children.size(); ++i) all.push_back(child(i));
  return all;
}

const Value& Value::keys(const std::vector<std::string>& allowed) const {
  for (const Value& entry : entries()) {
    if (std::ranges::count(allowed, entry.key()) > 0) continue;
    const bool empty = entry.tree().kind == Tree::Kind::nothing;
    if (empty && entry.key().find_first_of("0123456789") == 0) {
      throw entry.fault("unknown key; is this a decimal comma? A decimal point is written 1.5");
    }
    if (empty && entry.key().find_first_of(":)") != std::string::npos) {
      throw entry.fault("unknown key; a colon needs a space after it, and a formula needs quotes");
    }
    throw entry.fault("unknown key; " + suggestion(entry.key(), allowed));
  }
  return *this;
}

std::optional<Value> Value::find(const std::string& key) const {
  require(Tree::Kind::map);
  const Tree* found = tree().find(key);
  if (found == nullptr) return std::nullopt;
  return child(found - tree().children.data());
}

Value Value::operator[](const std::string& key) const {
  if (const auto found = find(key)) return *found;
  throw fault(fmt::format("the key '{}' is missing", key));
}

Value Value::get(const std::string& key, const std::string& otherwise) const {
  if (!find(key))
    tree().children.push_back({Tree::Kind::scalar, tree().location, key, otherwise, {}});
  return (*this)[key];
}

Value Value::section(const std::string& key) const {
  if (!find(key)) tree().children.push_back({Tree::Kind::nothing, tree().location, key, {}, {}});
  return (*this)[key];
}

Value Value::one_of(const std::vector<std::string>& choices) const {
  std::vector<Value> given = entries();
  std::erase_if(given,
                [&](const Value& entry) { return std::ranges::count(choices, entry.key()) == 0; });
  if (given.size() == 1) return given[0];
  throw(given.empty() ? *this : given[1])
      .fault(fmt::format("give exactly one of: {}", fmt::join(choices, ", ")));
}

std::vector<Value> Value::items() const {
  require(Tree::Kind::list);
  std::vector<Value> all;
  for (std::size_t i = 0; i < tree().children.size(); ++i) all.push_back(child(i));
  return all;
}

std::vector<Value> Value::components() const {
  std::vector<Value> all = items();
  if (all.size() == 2 || all.size() == 3) return all;
  throw fault(fmt::format(
      "expected one value for each axis, not {}{}", all.size(),
      all.size() > 3 ? "; is there a decimal comma, or a formula without quotes?" : ""));
}

const std::string& Value::text() const {
  require(Tree::Kind::scalar);
  return tree().text;
}

std::size_t Value::choice(const std::vector<std::string>& choices) const {
  const auto chosen = std::ranges::find(choices, text());
  if (chosen != choices.end()) return chosen - choices.begin();
  throw fault(fmt::format("'{}' is unknown; {}", abridged(text()), suggestion(text(), choices)));
}

Formula Value::formula(const std::string& variables) const {
  return {text(), variables, origin(), tables_ != nullptr ? *tables_ : Tables()};
}

double Value::above(double bound) const {
  if (number() > bound) return number();
  throw fault(fmt::format("must be above {:g}, not {}", bound, abridged(text())));
}

double Value::at_least(double least) const {
  if (number() >= least) return number();
  throw fault(fmt::format("must be at least {:g}, not {}", least, abridged(text())));
}

double Value::within(double least, double most) const {
  if (least <= number() && number() <= most) return number();
  throw fault(fmt::format("must be from {:g} to {:g}, not {}", least, most, abridged(text())));
}

GlobalId Value::integer(GlobalId least, GlobalId most) const {
  if (number() != std::floor(number()))
    throw fault("expected a whole number, not " + abridged(text()));
  return static_cast<GlobalId>(within(static_cast<double>(least), static_cast<double>(most)));
}

}  // namespace rankine
